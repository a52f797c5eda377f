"""The GM notes: what only the GM knows, with a button beside each secret that the GM might now tell."""

from math import ceil
from typing import NamedTuple

from bot.common.list_pages import page_of
from bot.common.party import group_name
from bot.core.card import Card, Row, Tone
from bot.core.tables.table import STARTER
from bot.core.text import bold, code, dotted, italic, listing, plain
from bot.core.turn import Turn
from bot.games.winters_bones.gm import actions, horror_dossier
from bot.games.winters_bones.map.map_card import GM_MAP
from bot.games.winters_bones.road.encounters import Encounter, Encounters
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Horror, Secrets
from bot.games.winters_bones.state.world import (
    Calendar,
    WorldMap,
    day_of_season,
    present_groups,
    today,
    whereabouts,
)

TURN_PAGE = "notes-page"  # the name of the shortcut, which carries the index of a page

# The measures of a phone's screen, by which the notes are shared out among pages.
_LINES_ON_A_PAGE = 19
_CHARACTERS_IN_A_LINE = 30
_LINES_FOR_BUTTONS = 3


class _Note(NamedTuple):
    """Rows that stay together on a page."""

    rows: list[Row]
    is_urgent: bool = False
    is_from_starter_table: bool = False


def notes(turn: Turn, page_index: int = 0) -> Card | None:
    """A page of the GM notes, or None if the notes would be empty. Whatever is urgent comes first."""
    all_notes = [*_hex_notes(turn), *_insect_notes(turn), *_encounter_notes(turn), *_horror_notes(turn)]
    if not all_notes:
        return None
    all_notes.sort(key=lambda note: note.is_urgent, reverse=True)
    page = page_of(_share_out(all_notes), page_index, size=1)

    card = Card("GM notes", tone=Tone.SECRET, controls=page.buttons(TURN_PAGE), secret=True)
    for note in page.items[0]:
        card.rows += note.rows
        if note.is_from_starter_table:
            card.hint = f"The encounters are from a {STARTER}."
    card.footer = dotted(turn.campaign.one(Calendar).date, page.position)
    if turn.campaign.one(WorldMap).hexes:
        card.controls.append(GM_MAP)
    return card


def turn_page(turn: Turn, page_index: str) -> Card:
    turn.require_gm("read the GM notes")
    return notes(turn, int(page_index)) or Card("GM notes", ["Nothing is left."], secret=True)


# Pages


def _share_out(all_notes: list[_Note]) -> list[list[_Note]]:
    """Fill each page in turn. A note that is longer than a page has a page to itself."""
    pages: list[list[_Note]] = []
    lines_left = 0
    for note in all_notes:
        lines = sum(_lines_taken(row) for row in note.rows)
        if lines > lines_left:
            pages.append([])
            lines_left = _LINES_ON_A_PAGE
        pages[-1].append(note)
        lines_left -= lines
    return pages


def _lines_taken(row: Row) -> int:
    """About how many lines a row takes on a phone."""
    lines = sum(ceil(len(line) / _CHARACTERS_IN_A_LINE) for line in plain(row.text).splitlines())
    if row.controls:
        lines += _LINES_FOR_BUTTONS
    return lines


# What is hidden where the mice are, or have been


def _hex_notes(turn: Turn) -> list[_Note]:
    groups_by_hex: dict[str, list[str]] = {}
    for group in present_groups(turn):
        hex_name = whereabouts(turn, group)
        if hex_name:
            groups_by_hex.setdefault(hex_name, []).append(group_name(group))
    journeyed = [encounter.hex for encounter in turn.campaign.one(Encounters).latest if encounter.hex]

    hex_notes = []
    for hex_name in dict.fromkeys([*groups_by_hex, *journeyed]):
        hidden = _hidden_in(turn, hex_name)
        if not hidden:
            continue
        heading = f"They passed {hex_name}"
        if hex_name in groups_by_hex:
            heading = f"{listing(groups_by_hex[hex_name])} at {hex_name}"
        hex_notes.append(_Note([Row(bold(heading)), *hidden], is_urgent=hex_name in groups_by_hex))
    return hex_notes


def _hidden_in(turn: Turn, hex_name: str) -> list[Row]:
    """A row each for the hidden Echo, the unfound site and the Horrors in a hex."""
    secrets = turn.campaign.one(Secrets)
    rows = []
    if hex_name in secrets.echoes:
        text = f"A hidden Echo at {hex_name}"
        if turn.campaign.one(Calendar).season != "winter":
            text += ", closed until winter"
        rows.append(Row(text, [actions.echo_action(turn, hex_name).button]))
    if hex_name in secrets.sites:
        text = f"An unfound site: {secrets.sites[hex_name]}"
        rows.append(Row(text, [actions.site_action(turn, hex_name).button]))
    for horror in secrets.horrors:
        if horror.hex != hex_name:
            continue
        if horror.surfaced:
            rows.append(Row(f"{secrets.label(horror)} is there."))
        else:
            rows.append(Row(f"{secrets.label(horror)} is still below."))
    return rows


def _insect_notes(turn: Turn) -> list[_Note]:
    """The surfaced Horrors in each hex that an Entomancer's Knack has set insects to watch today."""
    secrets = turn.campaign.one(Secrets)
    surfaced = [horror for horror in secrets.horrors if horror.surfaced]
    insect_notes = []
    for mouse in turn.in_play(Mouse):
        if mouse.watching and mouse.knack_day == today(turn, mouse.group):
            seen = [secrets.label(horror) for horror in surfaced if horror.hex == mouse.watching]
            text = f"{mouse.name}'s insects watch {mouse.watching}: {listing(seen) or 'no Horror'} there."
            insect_notes.append(_Note([Row(text)], is_urgent=True))
    return insect_notes


# Encounters and Horrors


def _encounter_notes(turn: Turn) -> list[_Note]:
    """The latest encounters, newest first. Today's encounters are urgent until they are read aloud."""
    current_days = {today(turn, group) for group in present_groups(turn)}
    return [
        _encounter_note(turn, encounter, is_today=encounter.day in current_days)
        for encounter in reversed(turn.campaign.one(Encounters).latest)
    ]


def _encounter_note(turn: Turn, encounter: Encounter, *, is_today: bool) -> _Note:
    day = day_of_season(turn, encounter.day)
    heading = dotted(bold(f"Encounter on day {day}"), encounter.hex, encounter.working)
    buttons = [action.button for action in actions.encounter_actions(turn, encounter)]
    is_untold = bool(buttons)
    if not is_untold:
        heading = dotted(heading, "read aloud")
    rows = [Row(heading), Row(encounter.text, buttons)]
    return _Note(rows, is_urgent=is_today and is_untold, is_from_starter_table=encounter.starter)


def _horror_notes(turn: Turn) -> list[_Note]:
    horrors = turn.campaign.one(Secrets).horrors
    if not horrors and turn.campaign.one(Calendar).season == "winter":
        return [_Note([Row(f"No Horror is placed. If this winter has any, use {code('/horror add')}.")])]
    return [_horror_note(turn, horror) for horror in horrors]


def _horror_note(turn: Turn, horror: Horror) -> _Note:
    horror_actions = actions.horror_actions(turn, horror)
    text = horror_dossier.summary(turn, horror)
    if not horror.surfaced:
        text += f"\n{italic(horror.harbingers[horror.triggered])}"
    row = Row(text, [action.button for action in horror_actions])
    return _Note([row], is_urgent=any(action.is_urgent for action in horror_actions))
