"""Saves: a d20 under the skill. Every save in the game goes through `make_save`."""

from dataclasses import dataclass
from enum import Enum
from functools import partial

from bot.common.fights.fight_card import note_initiative
from bot.core import names
from bot.core.card import Card, Tone
from bot.core.dice.notation import Modifier
from bot.core.dice.source import roll_dice
from bot.core.events import Rolled
from bot.core.game_parts import Check
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, faces, tidy
from bot.core.turn import Turn
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import FEATS, INITIATIVE, SAVES, SKILLS, npc_save_named, save_named
from bot.games.winters_bones.state.world import HouseRules


class Verdict(Enum):
    CRITICAL_SUCCESS = "Critical success"
    SUCCESS = "Success"
    FAILURE = "Failure"
    CRITICAL_FAILURE = "Critical failure"


@dataclass(frozen=True)
class Edge:
    """The options that every save takes."""

    upper_hand: bool = False
    banked: bool = False


NO_EDGE = Edge()
_SURE = 20  # the margin of a banked success, which beats any roll


@dataclass(frozen=True)
class Npc:
    name: str
    rating: int
    remark: str = ""  # for the card, when a mouse has the same name


def npc(turn: Turn, name: str, rating: int) -> Npc:
    if not 1 <= rating <= 20:
        raise Refusal(f"An NPC's {code('rating')} runs from 1 to 20, so it cannot be {rating}.")
    for mouse in turn.in_play(Mouse):
        if names.matches(name, [mouse.name]):
            turn.subjects.add(mouse.id)
            return Npc(
                tidy(name),
                rating,
                f"⚠ This is an NPC with a rating of {rating}, and not {mouse.name}'s sheet. "
                f"To roll for the mouse, leave out {code('rating')}.",
            )
    return Npc(tidy(name), rating)


@dataclass(frozen=True)
class Save:
    outcome: Verdict
    kept: int  # 0 for a banked success, which beats any roll
    working: str
    remark: str = ""

    @property
    def passed(self) -> bool:
        return self.outcome in (Verdict.CRITICAL_SUCCESS, Verdict.SUCCESS)

    @property
    def line(self) -> str:
        return dotted(f"{self.working}: {bold(self.outcome.value)}", self.remark)

    @property
    def tone(self) -> Tone:
        return Tone.GOOD if self.passed else Tone.BAD


def outcome_of(face: int, rating: int, *, equal_succeeds: bool = False) -> Verdict:
    if face == 1:
        return Verdict.CRITICAL_SUCCESS
    if face == 20:
        return Verdict.CRITICAL_FAILURE
    return Verdict.SUCCESS if face < rating or (equal_succeeds and face == rating) else Verdict.FAILURE


def make_save(turn: Turn, who: Mouse | Npc, save: str, edge: Edge = NO_EDGE) -> Save:
    """`save` is a skill, or a feat such as Stealth."""
    skill = FEATS.get(save, save)
    rating = who.rating if isinstance(who, Npc) else who.rating(skill)
    if edge.banked:
        require_banked(who).banked = False
        _take_place(turn, who, save, _SURE)
        return Save(Verdict.SUCCESS, 0, f"{skill} {rating} · banked success spent")

    knack = _knack_for(who, save)
    rolled = roll_dice(turn.dice, 2 if edge.upper_hand or knack else 1, 20)
    kept = min(rolled)
    equal_succeeds = turn.campaign.one(HouseRules).equal_succeeds
    outcome = outcome_of(kept, rating, equal_succeeds=equal_succeeds)

    roller = who.id if isinstance(who, Mouse) else ""
    margin = rating - kept - (not equal_succeeds)
    turn.note(Rolled(who=roller, what=save, total=kept, outcome=outcome.value, margin=margin))
    _take_place(turn, who, save, margin)
    dice = f"d20 {faces(rolled)}"
    if len(rolled) == 2:
        cause = f"Upper Hand: {knack}" if knack else "Upper Hand"
        dice = f"2d20 {faces(rolled, [1 - rolled.index(kept)])} ({cause})"
    remark = ""
    if kept == 1 and isinstance(who, Mouse):
        remark = "one success is banked already" if who.banked else "a success is banked"
        who.banked = True
    elif kept == 20:
        remark = "the GM says how badly it goes"
    elif kept == rating and not equal_succeeds:
        remark = "equal is not under"
    return Save(outcome, kept, f"{dice} against {skill} {rating}", remark)


def _take_place(turn: Turn, who: Mouse | Npc, save: str, margin: int) -> None:
    if save == INITIATIVE and isinstance(who, Mouse):
        note_initiative(turn, who, margin)


def require_banked(who: Mouse | Npc) -> Mouse:
    if isinstance(who, Npc):
        raise Refusal(f"Only a player's mouse banks successes. Leave out {code('banked')} for an NPC.")
    if not who.banked:
        raise Refusal(f"{who.name} has no banked success: rolling a 1 banks one. Leave out {code('banked')}.")
    return who


def _knack_for(who: Mouse | Npc, save: str) -> str:
    """The Knack that gives the Upper Hand on this save, if any."""
    return who.called.knack.name if isinstance(who, Mouse) and who.called.feat == save else ""


def save_for(who: Mouse | Npc, typed: str) -> str:
    return npc_save_named(typed) if isinstance(who, Npc) else save_named(typed)


def save(turn: Turn, who: Mouse | Npc, skill: str, edge: Edge = NO_EDGE) -> Card:
    skill = save_for(who, skill)
    made = make_save(turn, who, skill, edge)
    feat = who.called.feat if isinstance(who, Mouse) else ""
    overlooked = FEATS.get(feat) == skill and edge == NO_EDGE
    return Card(
        f"{skill} save · {who.name}",
        [who.remark if isinstance(who, Npc) else "", made.line],
        tone=made.tone,
        footer=f"For {feat.lower()}, /save skill:{feat} gives your Knack's Upper Hand." if overlooked else "",
    )


def modifiers(turn: Turn, mouse: Mouse | None) -> dict[str, Modifier]:
    return {skill: Modifier(mouse.rating(skill)) for skill in SKILLS} if mouse else {}


def checks(turn: Turn, mouse: Mouse | None) -> dict[str, Check]:
    if mouse is None:
        return {}
    equal_succeeds = turn.campaign.one(HouseRules).equal_succeeds

    def word(rating: int, face: int) -> str:
        return outcome_of(face, rating, equal_succeeds=equal_succeeds).value

    def check(save: str) -> Check:
        skill, knack = FEATS.get(save, save), _knack_for(mouse, save)
        return Check(
            f"{save} save · {mouse.name}",
            "2d20kl1" if knack else "d20",
            [outcome.value for outcome in Verdict],
            partial(word, mouse.rating(skill)),
            [f"{skill} {mouse.rating(skill)}", *([f"Upper Hand: {knack}"] if knack else [])],
        )

    return {save: check(save) for save in SAVES}
