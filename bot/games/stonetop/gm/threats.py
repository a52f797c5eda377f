"""/threat, and the buttons of a threat's cards.

Each rule first refuses anybody but a GM, so that no refusal tells a player whether a threat exists.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.core import fields, limits, names
from bot.core.card import Card, Tone
from bot.core.refusal import Refusal
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.gm import threat_cards, threat_fields
from bot.games.stonetop.gm.threat import LONGEST_PHRASE, MOST_THREATS, Threat


@dataclass(frozen=True)
class NewThreat:
    """The options of `/threat add`, as they were typed."""

    name: str
    type_name: str = ""
    instinct: str = ""
    portents: str = ""
    doom: str = ""
    notes: str = ""


def add(turn: Turn, new: NewThreat) -> Card:
    turn.require_gm("write up a threat")
    if len(turn.campaign.ids(Threat)) >= MOST_THREATS:
        raise Refusal(f"A campaign can hold {MOST_THREATS} threats. Make room with {code('/threat remove')}.")
    threat = Threat(
        name=threat_fields.free_name(turn, new.name),
        type_key=threat_fields.read_type(new.type_name),
        instinct=threat_fields.read_text(new.instinct, "An instinct", LONGEST_PHRASE),
        portents=threat_fields.read_portents(new.portents),
        doom=threat_fields.read_doom(new.doom),
        notes=threat_fields.read_text(new.notes, "Notes", limits.NOTE),
    )
    turn.campaign.add(threat)
    return threat_cards.threat_card(threat, "New threat")


def show(turn: Turn, typed: str | None) -> Card:
    """The named threat's write-up. With no name, the list of threats."""
    turn.require_gm("see the threats")
    if typed is None:
        return threat_cards.list_card(turn)
    return threat_cards.threat_card(_threat_called(turn, typed))


def correct(turn: Turn, typed: str, field: str, value: str) -> Card:
    """`/threat set`."""
    turn.require_gm("change a threat")
    threat = _threat_called(turn, typed)
    line = fields.set_field(threat_fields.threat_fields(turn, threat), field, value, by=None)
    card = Card(dotted("Threat revised", threat.name), [line], tone=Tone.SECRET, secret=True)
    card.controls = [threat_cards.show_button(threat)]
    return card


def remove(turn: Turn, typed: str) -> Card:
    """Remove a threat, whose name must be typed in full."""
    turn.require_gm("remove a threat")
    threat_id = names.exactly(typed, turn.campaign.names(Threat), "threat")
    threat = turn.campaign.get(Threat, threat_id)
    turn.campaign.remove(threat)
    lines = ["It is a threat no more."]
    return Card(dotted("Threat removed", threat.name), lines, tone=Tone.SECRET, secret=True)


def advance(turn: Turn, typed: str) -> Card:
    turn.require_gm("advance a threat")
    return _advance(turn, _threat_called(turn, typed))


def _advance(turn: Turn, threat: Threat) -> Card:
    """Bring the next grim portent to pass or, once no portent is left, the doom."""
    milestone = threat.next_milestone
    if milestone is None:
        raise Refusal(
            f"{threat.name} cannot advance. {threat_cards.what_comes_next(threat)} "
            f"{code('/threat set')} gives it further portents or a new doom."
        )
    milestone.passed = True
    threat.advanced_at = turn.campaign.clock

    card = Card(dotted("Threat advances", threat.name), [milestone.text], tone=Tone.SECRET, secret=True)
    if milestone is threat.doom:
        card.outcome = "The doom has come"
        card.hint = "A doom changes things for good. Revise the threat, or remove it."
    else:
        card.outcome = f"Grim portent {threat.progress}"
        card.lines.append(threat_cards.what_comes_next(threat))
        card.hint = "The players have been told nothing. Show them a sign of it."
    card.controls = [threat_cards.show_button(threat)]
    return card


def _threat_called(turn: Turn, typed: str) -> Threat:
    threat_id = names.resolve(typed, turn.campaign.names(Threat), "threat", threat_cards.HOW_TO_ADD)
    return turn.campaign.get(Threat, threat_id)


# Buttons


def threat_with_id(turn: Turn, threat_id: str) -> Threat:
    """The threat that a button is for. Refuses anybody but a GM."""
    turn.require_gm("see the threats")
    threat = turn.campaign.find(Threat, threat_id)
    if threat is None:
        raise Refusal(f"That threat is gone. {code('/threat show')} lists the threats that are left.")
    return threat


def press_advance(turn: Turn, argument: str) -> Card:
    """Advance a threat, unless its portents have changed since the button was made, as on a double click."""
    threat_id, _, progress_shown = argument.partition(":")
    threat = threat_with_id(turn, threat_id)
    if progress_shown != threat_cards.progress_key(threat):
        raise Refusal(
            f"{threat.name} has advanced or been revised since that card. "
            f"{code('/threat show')} has the threat as it stands."
        )
    return _advance(turn, threat)


def turn_page(turn: Turn, argument: str) -> Card:
    threat_id, _, page_index = argument.partition(":")
    return threat_cards.threat_card(threat_with_id(turn, threat_id), page_index=int(page_index))


def turn_list_page(turn: Turn, page_index: str) -> Card:
    turn.require_gm("see the threats")
    return threat_cards.list_card(turn, int(page_index))


# Autocomplete


def suggested(turn: Turn, *_: object) -> Iterable[str]:
    """The names of the threats for a GM, and nothing for anybody else."""
    if not turn.is_gm:
        return []
    return turn.campaign.names(Threat)


def suggested_values(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    """What the `value` of `/threat set` suggests. Only a threat's type has a fixed list."""
    if names.same(options.get("field", ""), "Type"):
        return threat_fields.type_names()
    return []
