"""Showing lines of very different lengths a few at a time, so that their card fits on a phone.

`list_pages` puts the same number of items on each page. Here a page takes as many lines as its height allows.
"""

import textwrap
from collections.abc import Iterable, Sequence

from bot.common.list_pages import ListPage
from bot.core.text import plain

_CHARACTERS_ACROSS_A_PHONE = 32


def height_of(lines: Iterable[str]) -> int:
    """About how many lines of a phone's screen the text takes, once the text has wrapped."""
    return sum(len(textwrap.wrap(plain(line), _CHARACTERS_ACROSS_A_PHONE)) for line in lines)


def in_pages(lines: Sequence[str], most_height: int) -> list[list[str]]:
    """Divide lines into pages, of which there is at least one. A line that is too tall has its own page."""
    pages: list[list[str]] = [[]]
    height_left = most_height
    for line in lines:
        height = height_of([line])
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


def page_index_of(lines: Sequence[str], position: int, most_height: int) -> int:
    """The index of the page that has the line at `position`."""
    return len(in_pages(lines[: position + 1], most_height)) - 1
