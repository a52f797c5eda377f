"""Showing a long list a few lines at a time, so that its card fits on a phone.

Nothing is stored. A page's buttons carry a page number, and their rule reads the list again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from bot.core.card import Control, Shortcut
from bot.core.text import plain

T = TypeVar("T")

# About how much text a phone shows of a card that also has a title and a row of buttons.
_CHARACTERS_ACROSS = 30
_LINES_DOWN = 18


@dataclass(frozen=True)
class ListPage(Generic[T]):
    """One page of a list."""

    items: Sequence[T]
    index: int  # 0 for the first page
    page_count: int

    @property
    def position(self) -> str:
        """Words such as "Page 2 of 3". They are empty if the whole list fits on one page."""
        if self.page_count == 1:
            return ""
        return f"Page {self.index + 1} of {self.page_count}"

    def buttons(self, shortcut: str, argument_start: str = "") -> list[Control]:
        """Previous and Next, where there is such a page. Each button's argument ends with a page's index."""
        buttons: list[Control] = []
        if self.index > 0:
            buttons.append(Shortcut("Previous", shortcut, f"{argument_start}{self.index - 1}", in_place=True))
        if self.index + 1 < self.page_count:
            buttons.append(Shortcut("Next", shortcut, f"{argument_start}{self.index + 1}", in_place=True))
        return buttons


def page_of(items: Sequence[T], index: int, size: int) -> ListPage[T]:
    """The page of `size` items at `index`. If the list has since become too short, this is its last page."""
    page_count = max(ceil(len(items) / size), 1)
    index = min(index, page_count - 1)
    start = index * size
    return ListPage(items[start : start + size], index, page_count)


def page_of_lines(lines: Sequence[str], index: int, lines_down: int = _LINES_DOWN) -> ListPage[str]:
    """The page at `index` of lines that differ in length. A long line counts as all that it wraps to."""
    pages: list[list[str]] = [[]]
    room = lines_down
    for line in lines:
        height = height_on_a_phone(line)
        if pages[-1] and height > room:
            pages.append([])
            room = lines_down
        pages[-1].append(line)
        room -= height
    index = min(index, len(pages) - 1)
    return ListPage(pages[index], index, len(pages))


def height_on_a_phone(text: str) -> int:
    """About how many lines a text wraps to."""
    return sum(ceil(len(line) / _CHARACTERS_ACROSS) for line in plain(text).splitlines())
