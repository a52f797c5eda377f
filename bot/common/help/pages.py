"""Showing a long help card a page at a time, so that each page fits on a phone.

Nothing is stored. A page's buttons carry a page number, and their rule looks the text up again.
"""

import re
import textwrap
from dataclasses import replace

from bot.common.list_pages import page_of
from bot.core.card import Card, Section
from bot.core.text import CODE, bold, plain

# A phone's screen, counted in characters and in lines of text.
_CHARACTERS_IN_A_LINE = 32
_LINES_ON_A_WHOLE_CARD = 22
_LINES_ON_A_PAGE = 20  # A page also has its number, and a row of buttons.
_LINES_FOR_A_MENU = 2
_PADDING_OF_CODE = 3  # characters

_CODE_SPAN = re.compile(f"{CODE}([^{CODE}]*){CODE}")


def page(card: Card, shortcut: str, argument_start: str, index: int) -> Card:
    """The card itself if the card fits on a phone, and otherwise its page at `index`.

    The page's buttons run `shortcut`, with an argument that is `argument_start` and then a page's index.
    """
    lines = [*card.lines]
    for section in card.sections:
        lines += _section_lines(section)
    taken_by_menus = _LINES_FOR_A_MENU * len(card.controls)
    if sum(_height(line) for line in lines) <= _LINES_ON_A_WHOLE_CARD - taken_by_menus:
        return card

    shown = page_of(_in_pages(lines, _LINES_ON_A_PAGE - taken_by_menus), index, size=1)
    [page_lines] = shown.items
    controls = [*card.controls, *shown.buttons(shortcut, argument_start)]
    return replace(card, lines=page_lines, sections=[], footer=shown.position, controls=controls)


def _section_lines(section: Section) -> list[str]:
    """The section's title is joined to its first line, so that no page ends with a title."""
    heading = "\n".join([bold(section.title), *section.lines[:1]])
    return [heading, *section.lines[1:]]


def _height(line: str) -> int:
    """How many of a phone's lines the text takes."""
    parts = plain(_CODE_SPAN.sub(_as_one_word, line)).split("\n")
    return sum(len(textwrap.wrap(part, _CHARACTERS_IN_A_LINE)) for part in parts)


def _as_one_word(code_span: re.Match[str]) -> str:
    """A word as wide as some code or a command, which has padding and is not split between lines."""
    return "x" * (len(code_span[1]) + _PADDING_OF_CODE)


def _in_pages(lines: list[str], room: int) -> list[list[str]]:
    """Share the lines out in order, so that each page takes at most `room` of a phone's lines."""
    pages: list[list[str]] = [[]]
    room_left = room
    for line in lines:
        for piece in _pieces(line, room):
            if pages[-1] and _height(piece) > room_left:
                pages.append([])
                room_left = room
            pages[-1].append(piece)
            room_left -= _height(piece)
    return pages


def _pieces(line: str, room: int) -> list[str]:
    """A line that is taller than a page, such as a long homebrew letter, is cut between two words."""
    if _height(line) <= room:
        return [line]
    wrapped = textwrap.wrap(line, _CHARACTERS_IN_A_LINE, break_on_hyphens=False)
    return [" ".join(wrapped[start : start + room]) for start in range(0, len(wrapped), room)]
