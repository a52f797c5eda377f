"""The GM notes: what only the GM knows, and a button for each secret that the GM might now tell."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.common.party import group_name
from bot.core.card import GM_NOTES, Card, Control, Section, Shortcut, Tone
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, listing
from bot.core.turn import Turn
from bot.games.winters_bones.gm import horror_dossier, horrors
from bot.games.winters_bones.gm.map_secrets import reveal_echo, reveal_site
from bot.games.winters_bones.map.map_card import GM_MAP
from bot.games.winters_bones.road.encounters import Encounters
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Horror, Secrets
from bot.games.winters_bones.state.world import Calendar, WorldMap, present_groups, today, whereabouts
from bot.games.winters_bones.tables import describe_working

KEY_PATTERN = "[a-z]+:[A-Z0-9]+:[0-9a-f]{8}"  # what a button of the notes carries; see `_key`

_MOST_BUTTONS = 20  # urgent actions come first, and the rest appear as the GM deals with the first
_LONGEST_NAME = 40  # on a button


# The card


def notes(turn: Turn) -> Card | None:
    """The GM notes, or None if the notes would be empty."""
    sections = [
        Section("Where the mice are", _secrets_near_the_mice(turn) + _insect_reports(turn)),
        Section("Encounters", _encounter_lines(turn)),
        *_horror_sections(turn),
    ]
    if not any(section.lines for section in sections):
        return None

    urgent_first = sorted(_actions(turn), key=lambda action: action.is_urgent, reverse=True)
    controls: list[Control] = []
    for action in urgent_first[:_MOST_BUTTONS]:
        controls.append(Shortcut(action.label, "tell", action.key))  # a press calls `tell` with the key
    if turn.campaign.one(WorldMap).hexes:
        controls.append(GM_MAP)
    date = turn.campaign.one(Calendar).date
    return Card("GM notes", [date], sections=sections, tone=Tone.SECRET, controls=controls, secret=True)


def _occupied_hexes(turn: Turn) -> dict[str, str]:
    """The hex of each group that is on the map, by group."""
    hexes = {}
    for group in present_groups(turn):
        hex_name = whereabouts(turn, group)
        if hex_name:
            hexes[group] = hex_name
    return hexes


def _passed_hexes(turn: Turn) -> list[str]:
    """The hexes that the latest journeys went through, and that no group is in now."""
    occupied = _occupied_hexes(turn).values()
    passed = []
    for encounter in turn.campaign.one(Encounters).latest:
        if encounter.hex and encounter.hex not in occupied and encounter.hex not in passed:
            passed.append(encounter.hex)
    return passed


def _secrets_near_the_mice(turn: Turn) -> list[str]:
    lines = []
    for group, hex_name in _occupied_hexes(turn).items():
        hidden = _hidden_in(turn, hex_name)
        if hidden:
            lines.append(f"{group_name(group)} at {hex_name}, with {listing(hidden)}.")
    for hex_name in _passed_hexes(turn):
        hidden = _hidden_in(turn, hex_name)
        if hidden:
            lines.append(f"They passed {hex_name}, with {listing(hidden)}.")
    return lines


def _hidden_in(turn: Turn, hex_name: str) -> list[str]:
    """Words for the hidden Echo, the unfound site and the Horrors in a hex."""
    secrets = turn.campaign.one(Secrets)
    hidden = []
    if hex_name in secrets.echoes:
        if turn.campaign.one(Calendar).season == "winter":
            hidden.append("a hidden Echo")
        else:
            hidden.append("a hidden Echo (closed until winter)")
    if hex_name in secrets.sites:
        hidden.append(f"the unfound site {secrets.sites[hex_name]}")
    for horror in secrets.horrors:
        if horror.hex != hex_name:
            continue
        if horror.surfaced:
            hidden.append(secrets.label(horror))
        else:
            hidden.append(f"{secrets.label(horror)} (still below)")
    return hidden


def _insect_reports(turn: Turn) -> list[str]:
    """The surfaced Horrors in each hex that an Entomancer's Knack has set insects to watch today."""
    secrets = turn.campaign.one(Secrets)
    surfaced = [horror for horror in secrets.horrors if horror.surfaced]
    lines = []
    for mouse in turn.in_play(Mouse):
        if mouse.watching and mouse.knack_day == today(turn, mouse.group):
            seen = [secrets.label(horror) for horror in surfaced if horror.hex == mouse.watching]
            lines.append(
                f"{mouse.name}'s insects watch {mouse.watching}: {listing(seen) or 'no Horror'} there."
            )
    return lines


def _encounter_lines(turn: Turn) -> list[str]:
    """The latest encounters, newest first. Today's encounters are in bold."""
    current_days = {today(turn, group) for group in present_groups(turn)}
    lines = []
    for encounter in reversed(turn.campaign.one(Encounters).latest):
        origin = dotted(
            f"Day {encounter.day}", encounter.hex, describe_working(encounter.working, encounter.starter)
        )
        text = encounter.text
        if encounter.day in current_days:
            text = bold(text)
        lines.append(f"{origin}: {text}")
    return lines


def _horror_sections(turn: Turn) -> list[Section]:
    sections = []
    for horror in turn.campaign.one(Secrets).horrors:
        lines = [horror_dossier.status_line(turn, horror)]
        if horror.lingering:
            lines.append(bold("Summer has come. Does it stay?"))
        sections.append(Section(horror_dossier.heading(turn, horror), lines))
    if not sections and turn.campaign.one(Calendar).season == "winter":
        advice = f"None is placed. If this winter has any, use {code('/horror add')}."
        sections.append(Section("Horrors", [advice]))
    return sections


# The buttons


@dataclass(frozen=True)
class Action:
    """Something that the GM can do with a button of the notes."""

    label: str
    key: str  # what the button carries, from `_key`
    perform: Callable[[], Card]
    is_urgent: bool = False


def _key(verb: str, subject: str | int, state: str = "") -> str:
    """Say which action a button is for, by facts alone, as in `harbinger:2:5f3a09c1`.

    `subject` is a hex's name or a Horror's number. The last part is a checksum of the subject's `state`.
    Performing an action ends the action or changes that state, so a second or a stale press finds no action.
    """
    checksum = zlib.crc32(state.encode())
    return f"{verb}:{subject}:{checksum:08x}"


def _horror_key(verb: str, horror: Horror) -> str:
    return _key(verb, horror.number, state=horror.model_dump_json())


def tell(turn: Turn, key: str) -> Card:
    """Perform the action whose button was pressed."""
    turn.require_gm("use the GM notes")
    for action in _actions(turn):
        if action.key == key:
            card = action.perform()
            card.controls.append(GM_NOTES)
            return card
    raise Refusal(f"That is done already, or things have changed. {code('/pending')} has fresh GM notes.")


def _actions(turn: Turn) -> list[Action]:
    actions = []
    for hex_name in dict.fromkeys(_occupied_hexes(turn).values()):
        actions += _hex_actions(turn, hex_name, is_urgent=True)
    for hex_name in _passed_hexes(turn):
        actions += _hex_actions(turn, hex_name, is_urgent=False)
    for horror in turn.campaign.one(Secrets).horrors:
        actions += _horror_actions(turn, horror)
    return actions


def _hex_actions(turn: Turn, hex_name: str, *, is_urgent: bool) -> list[Action]:
    secrets = turn.campaign.one(Secrets)
    actions = []
    if hex_name in secrets.echoes:
        label = f"Reveal the Echo at {hex_name}"
        key = _key("echo", hex_name)
        actions.append(Action(label, key, partial(reveal_echo, turn, hex_name), is_urgent))
    if hex_name in secrets.sites:
        label = f"Reveal {clip(secrets.sites[hex_name], _LONGEST_NAME)}"
        key = _key("site", hex_name, state=secrets.sites[hex_name])
        actions.append(Action(label, key, partial(reveal_site, turn, hex_name), is_urgent))
    return actions


def _horror_actions(turn: Turn, horror: Horror) -> list[Action]:
    name = clip(turn.campaign.one(Secrets).label(horror), _LONGEST_NAME)
    if horror.lingering:
        stay = partial(_stay_for_summer, horror)
        go = partial(horrors.dismiss, turn, horror)
        return [
            Action(f"Stays: {name}", _horror_key("stay", horror), stay, is_urgent=True),
            Action(f"Goes: {name}", _horror_key("go", horror), go, is_urgent=True),
        ]
    if not horror.surfaced:
        key = _horror_key("harbinger", horror)
        trigger = partial(horrors.trigger_harbinger, turn, horror)
        if horror.due <= today(turn):
            return [Action(f"Harbinger: {name}", key, trigger, is_urgent=True)]
        return [Action(f"Early harbinger: {name}", key, trigger)]
    if not horror.revealed:
        reveal = partial(horrors.reveal, turn, horror)
        return [Action(f"Reveal {name}", _horror_key("reveal", horror), reveal)]
    return []


def _stay_for_summer(horror: Horror) -> Card:
    horror.lingering = False
    return Card(f"{horror.name} stays", ["It haunts the summer too."], tone=Tone.SECRET, secret=True)
