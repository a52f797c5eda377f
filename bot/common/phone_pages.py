"""Paging a card whose lines differ in length, so that each page fits on a phone.

Heights are estimates, counted in lines of a phone's screen. Nothing is stored: a page's buttons carry a page
number, and their rule draws the whole card again.
"""

import re
import unicodedata
from dataclasses import replace
from math import ceil

from bot.common.list_pages import ListPage
from bot.core import limits
from bot.core.card import Card, Control, Menu, Section, Shortcut, ShortcutMenu
from bot.core.text import MENTION, dotted, plain

SCREEN_HEIGHT = 24  # lines, for a whole card with its buttons
CONTROL_ROW_HEIGHT = 2  # lines, for a row of buttons or for a menu

_LINE_WIDTH = 34  # characters
_BUTTONS_IN_A_ROW = 3
_LEAST_ROOM = 8  # lines of text on a page, however many controls the card has
_MENTION = re.compile(f"{MENTION}.*?{MENTION}")
_TYPICAL_NAME = "@somebody"  # stands in for a mention, which Discord shows as a name
# A word with the spaces after it. A word that is longer than any name, as in Chinese, is taken in pieces.
_WORD = re.compile(rf"{MENTION}.*?{MENTION}\s*|[^\s{MENTION}]{{1,{2 * limits.NAME}}}\s*|\s+")
# A figure such as `HP 9/18`, which the renderer keeps on one line, or else one word.
_UNBROKEN = re.compile(r"\S+(?: [+-]?\d\S*)?")


def height_of(text: str) -> int:
    """How many lines some text takes on a phone."""
    shown = plain(_MENTION.sub(_TYPICAL_NAME, text))
    return sum(_wrapped_height(line) for line in shown.splitlines())


def _wrapped_height(line: str) -> int:
    height = 1
    used = 0
    for word in _UNBROKEN.findall(line):
        width = _width_of(word)
        if used and used + width > _LINE_WIDTH:
            height += 1
            used = 0
        extra_lines = (width - 1) // _LINE_WIDTH  # for a word that is longer than a whole line
        height += extra_lines
        used += width - extra_lines * _LINE_WIDTH + len(" ")
    return height


def _width_of(word: str) -> int:
    """A Chinese character or an emoji is as wide as two letters."""
    if word.isascii():
        return len(word)
    return len(word) + sum(unicodedata.east_asian_width(character) in "WF" for character in word)


def cut_to_height(text: str, most_lines: int) -> list[str]:
    """Cut text between words, into pieces that each take at most `most_lines`."""
    if height_of(text) <= most_lines:
        return [text]
    pieces = [""]
    for word in _WORD.findall(text):
        if pieces[-1] and height_of(pieces[-1] + word.rstrip()) > most_lines:
            pieces.append("")
        pieces[-1] += word
    return [piece.strip() for piece in pieces if piece.strip()]


def paged(card: Card, index: int, shortcut: str, argument_start: str = "") -> Card:
    """One page of a card's lines and sections. Previous and Next are shortcuts, as in `ListPage.buttons`.

    The rule of the shortcut should make its page private. The first press then leaves a public card as it is
    for everyone else, and later presses turn the private copy in place.
    """
    body = [Section("", card.lines), *card.sections]
    room = _room_on(card, card.controls)
    if len(_fill_pages(body, room, room)) == 1:
        return card

    # Only the first page has the card's own controls. Every page has a line that says which page it is.
    next_button = Shortcut("Next", shortcut)
    first_room = _room_on(card, [next_button, *card.controls]) - 1
    later_room = _room_on(card, [next_button]) - 1
    pages = _fill_pages(body, first_room, later_room)
    index = min(index, len(pages) - 1)
    page = ListPage(pages[index], index, len(pages))
    controls = page.buttons(shortcut, argument_start)
    if index == 0:
        controls = [*card.controls, *controls]
    footer = dotted(page.position, card.footer)
    return replace(card, lines=[], sections=list(page.items), footer=footer, controls=controls)


def _room_on(card: Card, controls: list[Control]) -> int:
    """The lines that a card has left for its body, after its title, small print and controls."""
    menu_count = sum(isinstance(control, Menu | ShortcutMenu) for control in controls)
    button_count = len(controls) - menu_count
    control_rows = menu_count + ceil(button_count / _BUTTONS_IN_A_ROW)
    fixed_text = sum(height_of(text) for text in (card.title, card.footer, card.hint))
    return max(SCREEN_HEIGHT - fixed_text - control_rows * CONTROL_ROW_HEIGHT, _LEAST_ROOM)


def _fill_pages(sections: list[Section], first_room: int, later_room: int) -> list[list[Section]]:
    """Share sections out among pages. A section that runs on to the next page has its title there again."""
    pages: list[list[Section]] = [[]]
    room_left = first_room
    for section in sections:
        title_height = height_of(section.title)
        part = None  # the part of this section that is on the last page
        for line in _lines_to_place(section, later_room - title_height):
            needed = height_of(line)
            if part is None:
                needed += title_height
            if needed > room_left and pages[-1]:
                pages.append([])
                room_left = later_room
                part = None
            if part is None:
                part = Section(section.title, [])
                pages[-1].append(part)
                room_left -= title_height
            part.lines.append(line)
            room_left -= height_of(line)
    return pages


def _lines_to_place(section: Section, most_lines: int) -> list[str]:
    lines = []
    for line in section.lines:
        if line.strip():
            lines += cut_to_height(line, most_lines)
    return lines
