"""Showing a long help card a page at a time, so that each page fits on a phone.

Nothing is stored. A page's buttons carry a page number, and their rule looks the text up again.
"""

from dataclasses import replace

from bot.common.text_pages import CONTROL_ROW_HEIGHT, height_of, page_of_prose
from bot.core.card import Card, Section
from bot.core.text import bold

# A phone's screen, counted in lines of text.
_LINES_ON_A_WHOLE_CARD = 22
_LINES_ON_A_PAGE = 20  # A page also has its number, and a row of buttons.


def page(card: Card, shortcut: str, argument_start: str, index: int) -> Card:
    """The card itself if the card fits on a phone, and otherwise its page at `index`.

    The page's buttons run `shortcut`, with an argument that is `argument_start` and then a page's index.
    """
    lines = [*card.lines]
    for section in card.sections:
        lines += _section_lines(section)
    taken_by_menus = CONTROL_ROW_HEIGHT * len(card.controls)
    if height_of(lines) <= _LINES_ON_A_WHOLE_CARD - taken_by_menus:
        return card

    shown = page_of_prose(lines, index, _LINES_ON_A_PAGE - taken_by_menus)
    controls = [*card.controls, *shown.buttons(shortcut, argument_start)]
    return replace(card, lines=list(shown.items), sections=[], footer=shown.position, controls=controls)


def _section_lines(section: Section) -> list[str]:
    """The section's title is joined to its first line, so that no page ends with a title."""
    heading = "\n".join([bold(section.title), *section.lines[:1]])
    return [heading, *section.lines[1:]]
