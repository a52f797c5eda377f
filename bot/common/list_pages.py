"""Showing a long list a few lines at a time, so that its card fits on a phone.

Nothing is stored. A page's buttons carry a page number, and their rule reads the list again. `text_pages` is
for lines that differ much in length.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from bot.core.card import Control, Shortcut

T = TypeVar("T")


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
