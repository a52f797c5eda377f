"""Finding the arcanum that a button, an open choice or an effect refers to."""

from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.content.arcanum import Arcanum, arcanum_behind
from bot.games.stonetop.effects.effect import ApplicableEffect, Effect
from bot.games.stonetop.held_arcana import HeldArcanum, arcana_in_play, held_arcana
from bot.games.stonetop.members import stored_sheet
from bot.games.stonetop.state import Sheet


def find_by_item(turn: Turn, item_id: str) -> HeldArcanum | None:
    """The arcanum that is the item with this id, whoever has the item now."""
    for held in arcana_in_play(turn):
        if held.item.id == item_id:
            return held
    return None


def get_by_item(turn: Turn, item_id: str) -> HeldArcanum:
    held = find_by_item(turn, item_id)
    if held is None:
        raise Refusal(f"Nobody has that arcanum now. {code('/arcanum show')} lists what is in play.")
    return held


def require_control(turn: Turn, held: HeldArcanum) -> None:
    """Refuse unless the bearer is in play, and the actor may act for the bearer."""
    turn.controlled_character(Sheet, held.bearer.name)


def arcanum_of(effect: Effect) -> Arcanum:
    """The arcanum in whose file an effect is written."""
    arcanum = arcanum_behind(effect.source)
    if arcanum is None:
        raise ValueError(f"{effect.full_id} has a key that only an arcanum's effect can have.")
    return arcanum


def find_by_effect(turn: Turn, applicable: ApplicableEffect) -> HeldArcanum | None:
    """The copy of an effect's arcanum that the effect's holder has, or that a follower's leader has."""
    holder = stored_sheet(applicable.sheet)
    sheets = [holder]
    leader = turn.campaign.find(Sheet, holder.leader or "")
    if leader:
        sheets.append(leader)
    for sheet in sheets:
        for held in held_arcana(turn, sheet):
            if held.arcanum.id == arcanum_of(applicable.effect).id:
                return held
    return None


def why_not_held(turn: Turn, applicable: ApplicableEffect) -> str:
    """The obstacle to an effect that changes the arcanum itself, if the holder no longer has the arcanum."""
    if find_by_effect(turn, applicable):
        return ""
    return f"{applicable.sheet.name} no longer has {arcanum_of(applicable.effect).name}."


def get_by_effect(turn: Turn, applicable: ApplicableEffect) -> HeldArcanum:
    held = find_by_effect(turn, applicable)
    if held is None:
        raise Refusal(why_not_held(turn, applicable))
    return held
