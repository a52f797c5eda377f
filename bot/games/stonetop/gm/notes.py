"""The GM notes: what the rules leave for the GM to act on."""

from typing import NamedTuple

from bot.common import text_pages
from bot.core.card import Card, Row, Tone
from bot.core.text import bold, code, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import PROVISIONS
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.load import BANDS, band, cumbersome_gear, effect_of_load
from bot.games.stonetop.gm import threat_cards
from bot.games.stonetop.gm.threat import Threat
from bot.games.stonetop.members import on_the_road
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.assets import loan_lines
from bot.games.stonetop.steading.dues import Due
from bot.games.stonetop.steading_state import Steading

TURN_PAGE = "notes-page"  # the name of the shortcut, which carries the index of a page

_PAGE_HEIGHT = 18  # lines on a phone


class Stirring(NamedTuple):
    """A reason for the GM to look over the threats."""

    words: str
    since: int  # the campaign's clock when the reason arose


def notes(turn: Turn, page_index: int = 0) -> Card | None:
    """A page of the GM notes, or None if the notes would be empty. Threats that stir come first."""
    stirrings = _stirrings(turn)
    lines = [stirring.words for stirring in stirrings]
    rows = []
    if stirrings:
        rows = _threat_rows(turn, since=max(stirring.since for stirring in stirrings))
    rows += [Row(reminder) for reminder in _reminders(turn) if reminder]
    if not rows:
        return None

    room = _PAGE_HEIGHT - text_pages.height_of(lines)
    page = threat_cards.page_of_rows(rows, page_index, room)
    return Card(
        "GM notes",
        lines,
        rows=list(page.items),
        footer=page.position,
        tone=Tone.SECRET,
        controls=page.buttons(TURN_PAGE),
        secret=True,
    )


def turn_page(turn: Turn, page_index: str) -> Card:
    turn.require_gm("read the GM notes")
    card = notes(turn, int(page_index))
    if card is None:
        return Card("GM notes", ["Nothing is left."], tone=Tone.SECRET, secret=True)
    return card


# Threats (Book I, pp. 291 and 491)


def _stirrings(turn: Turn) -> list[Stirring]:
    """The reasons that hold now.

    A season's roll is a reason until the season ends. A homecoming is a reason until the season ends or the
    party leaves again.
    """
    steading = turn.campaign.one(Steading)
    stirrings = []
    if steading.threats == "one stirs":
        words = f"{bold('A threat stirs')} this {steading.season}. Advance one, or bring in a new one."
        stirrings.append(Stirring(words, steading.season_began))
    elif steading.threats == "abound":
        words = f"{bold('Threats abound')} this {steading.season}. Advance several, or bring in new ones."
        stirrings.append(Stirring(words, steading.season_began))

    at_home = [who for who in turn.in_play(Sheet) if not on_the_road(turn, who)]
    last_homecoming = max((who.came_home for who in at_home), default=0)
    if last_homecoming > steading.season_began:
        words = f"{bold('Home again.')} Did a threat advance while they were away?"
        stirrings.append(Stirring(words, last_homecoming))
    return stirrings


def _threat_rows(turn: Turn, since: int) -> list[Row]:
    """A row for each threat. The row says so if the threat has advanced after the clock read `since`."""
    threats = turn.campaign.all(Threat)
    if not threats:
        return [Row(f"You keep no threat yet. {threat_cards.HOW_TO_ADD}")]
    rows = []
    for threat in threats:
        if threat.advanced_at > since:
            rows.append(threat_cards.threat_row(threat, remark="Has advanced already"))
        else:
            rows.append(threat_cards.threat_row(threat))
    return rows


# Everything else


def _reminders(turn: Turn) -> list[str]:
    everyone = turn.in_play(Sheet)
    lines = _hunger_reminders(everyone)
    for who in everyone:
        load_band = band(turn, who)
        if load_band in ("heavy", "overloaded"):
            lines.append(f"{bold(who.name)} is {load_band}: {BANDS[load_band]}.")
        elif cumbersome_gear(turn, who):
            lines.append(f"{bold(who.name)} is {effect_of_load(turn, who)}.")
    for who in everyone:
        if inventory.uses(who, PROVISIONS):
            lines.append(f"{bold(who.name)} carries provisions, which may spoil or draw beasts.")
    lines += loan_lines(turn.campaign.one(Steading))
    for due in turn.campaign.all(Due):
        lines.append(f"Still owed: {due.owed}. See {code('/pending')}.")
    return lines


def _hunger_reminders(everyone: list[Sheet]) -> list[str]:
    hungry = [who for who in everyone if who.hunger]
    lines = [f"{bold(who.name)}: {plural(who.hunger, 'day')} without food." for who in hungry]
    if hungry:
        lines.append("As it goes on: Defy Danger, then debilities, then harder moves.")
    return lines
