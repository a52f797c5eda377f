"""Estimating how tall text is on a phone, and paging lines and cards by that height.

Heights are counted in lines of a phone's screen. Nothing is stored: a page's buttons carry a page number, and
their rule draws the whole card again. `list_pages` is for lists that have the same number of items on a page.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil

from bot.common.list_pages import ListPage
from bot.core import limits
from bot.core.card import Card, Control, Menu, Section, Shortcut, ShortcutMenu
from bot.core.text import BOLD, CODE, MENTION, dotted, plain

SCREEN_HEIGHT = 24  # lines, for a whole card with its buttons
CONTROL_ROW_HEIGHT = 2  # lines, for a row of buttons or for a menu

_PAGE_HEIGHT = 19  # lines, for the text of a card that has a title, a footer and one row of buttons
_LINE_WIDTH = 34  # characters
_PADDING_OF_CODE = 3  # characters
_CODE_SPAN = re.compile(f"{CODE}([^{CODE}]*){CODE}")
_BOLD_SPAN = re.compile(f"{BOLD}([^{BOLD}]*){BOLD}")
_BOLD_LETTERS_FOR_AN_EXTRA = 10  # Ten bold letters are as wide as eleven plain letters.
_BUTTONS_IN_A_ROW = 3
_LEAST_ROOM = 8  # lines of text on a page, however many controls the card has
_MENTION = re.compile(f"{MENTION}.*?{MENTION}")
_TYPICAL_NAME = "@somebody"  # stands in for a mention, which Discord shows as a name
# A word with the spaces after it. A word that is longer than any name, as in Chinese, is taken in pieces.
_WORD = re.compile(rf"{MENTION}.*?{MENTION}\s*|[^\s{MENTION}]{{1,{2 * limits.NAME}}}\s*|\s+")
# A figure such as `HP 9/18`, which the renderer keeps on one line, or else one word.
_UNBROKEN = re.compile(r"\S+(?: [+-]?\d\S*)?")


# Heights


def height_of(lines: Iterable[str]) -> int:
    """How many lines of a phone's screen some lines of a card take, once they have wrapped."""
    return sum(height_of_text(line) for line in lines)


def height_of_text(text: str) -> int:
    """How many lines of a phone's screen one text takes."""
    text = _MENTION.sub(_TYPICAL_NAME, text)
    text = _CODE_SPAN.sub(_as_one_word, text)
    text = _BOLD_SPAN.sub(_widened, text)
    return sum(_wrapped_height(line) for line in plain(text).splitlines())


def _as_one_word(code_span: re.Match[str]) -> str:
    """A word as wide as some code or a command, which has padding and is not split between lines."""
    return "x" * (len(code_span[1]) + _PADDING_OF_CODE)


def _widened(bold_span: re.Match[str]) -> str:
    """Bold text with extra letters at its end, which stand for the greater width of bold type."""
    return bold_span[1] + "x" * (len(bold_span[1]) // _BOLD_LETTERS_FOR_AN_EXTRA)


def _wrapped_height(line: str) -> int:
    height = 1
    width_used = 0  # on the line that is being filled
    for word in _UNBROKEN.findall(line):
        width = _width_of(word)
        if width_used and width_used + width > _LINE_WIDTH:
            height += 1
            width_used = 0
        extra_lines = (width - 1) // _LINE_WIDTH  # for a word that is longer than a whole line
        height += extra_lines
        width_used += width - extra_lines * _LINE_WIDTH + len(" ")
    return height


def _width_of(word: str) -> int:
    """A Chinese character or an emoji is as wide as two letters."""
    if word.isascii():
        return len(word)
    # Unicode classes such characters as wide (W) or full-width (F).
    return len(word) + sum(unicodedata.east_asian_width(character) in "WF" for character in word)


# Paging lines


def cut_to_height(text: str, most_lines: int) -> list[str]:
    """Cut text between words, into pieces that each take at most `most_lines`."""
    if height_of_text(text) <= most_lines:
        return [text]
    pieces = [""]
    for word in _WORD.findall(text):
        if pieces[-1] and height_of_text(pieces[-1] + word.rstrip()) > most_lines:
            pieces.append("")
        pieces[-1] += word
    return [piece.strip() for piece in pieces if piece.strip()]


def with_tall_lines_cut(lines: Iterable[str], most_height: int) -> list[str]:
    """The lines that are not blank. A line that is taller than `most_height` becomes several lines."""
    pieces = []
    for line in lines:
        if line.strip():
            pieces += cut_to_height(line, most_height)
    return pieces


def in_pages(lines: Sequence[str], most_height: int) -> list[list[str]]:
    """Divide lines into pages, of which there is at least one. A line that is too tall has its own page."""
    pages: list[list[str]] = [[]]
    height_left = most_height
    for line in lines:
        height = height_of_text(line)
        if height > height_left and pages[-1]:
            pages.append([])
            height_left = most_height
        pages[-1].append(line)
        height_left -= height
    return pages


def page_of_lines(lines: Sequence[str], index: int, most_height: int) -> ListPage[str]:
    """The page at `index`. If the text has since become too short, this is its last page."""
    pages = in_pages(lines, most_height)
    index = min(index, len(pages) - 1)
    return ListPage(pages[index], index, len(pages))


def page_of_prose(lines: Sequence[str], index: int, most_height: int = _PAGE_HEIGHT) -> ListPage[str]:
    """Like `page_of_lines`, except that a line which is too tall runs on to the next page."""
    return page_of_lines(with_tall_lines_cut(lines, most_height), index, most_height)


def page_index_of(lines: Sequence[str], position: int, most_height: int) -> int:
    """The index of the page that has the line at `position`."""
    return len(in_pages(lines[: position + 1], most_height)) - 1


# Paging a whole card


def paged(card: Card, index: int, shortcut: str, argument_start: str = "") -> Card:
    """One page of a card's lines and sections. Previous and Next are shortcuts, as in `ListPage.buttons`.

    Those buttons run `shortcut`, with an argument that is `argument_start` and then a page's index.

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


def cut_to_one_page(card: Card, read_all: Shortcut) -> Card:
    """Cut a card that reports a change down to what fits on a phone.

    If anything is left out, the card gets the button `read_all`. The history keeps the whole card.
    """
    body = [Section("", card.lines), *card.sections]
    undo_button = Shortcut("Undo", "")  # stands in for the button that the runner adds
    room = _room_on(card, [*card.controls, undo_button])
    if len(_fill_pages(body, room, room)) == 1:
        return card

    controls = [*card.controls, read_all]
    room = _room_on(card, [*controls, undo_button])
    first_page = _fill_pages(body, room, room)[0]
    return replace(card, lines=[], sections=first_page, controls=controls, logged=card.record())


def _room_on(card: Card, controls: list[Control]) -> int:
    """The lines that a card has left for its body, after its title, small print and controls."""
    menu_count = sum(isinstance(control, Menu | ShortcutMenu) for control in controls)
    button_count = len(controls) - menu_count
    control_rows = menu_count + ceil(button_count / _BUTTONS_IN_A_ROW)
    fixed_text = height_of([card.title, card.footer, card.hint])
    return max(SCREEN_HEIGHT - fixed_text - control_rows * CONTROL_ROW_HEIGHT, _LEAST_ROOM)


def _fill_pages(sections: list[Section], first_room: int, later_room: int) -> list[list[Section]]:
    """Share sections out among pages. A section that runs on to the next page has its title there again."""
    pages: list[list[Section]] = [[]]
    room_left = first_room
    for section in sections:
        title_height = height_of_text(section.title)
        part = None  # the part of this section that is on the last page
        for line in with_tall_lines_cut(section.lines, later_room - title_height):
            needed = height_of_text(line)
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
            room_left -= height_of_text(line)
    return pages
