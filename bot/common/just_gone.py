"""A command that is typed twice must not take a second, different thing.

`Gem` is enough to name a Gem crown. But once the Gem itself is sold, the same word would sell the crown.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from bot.core import names
from bot.core.documents import Character
from bot.core.refusal import Refusal
from bot.core.text import listing
from bot.core.turn import Turn

C = TypeVar("C", bound=Character)

_CHANGES_SEARCHED = 5  # the latest changes to the sheet


def refuse_if_just_gone(turn: Turn, who: C, typed: str, held_by: Callable[[Turn, C], Iterable[str]]) -> None:
    """Refuse a part of a name, if that part better fits something that has only just left the sheet.

    `held_by` lists the names to search on a sheet, such as the sheet's items or its conditions.
    """
    held_now = list(held_by(turn, who))
    if names.in_full(typed, held_now):
        return
    partial_matches = names.matches(typed, held_now)
    if not partial_matches:
        return
    # A label may have figures in brackets after its name, and the figures are left out of this comparison.
    namesakes = [label for label in partial_matches if names.same(label.partition(" (")[0], typed)]
    if len(namesakes) > 1:
        return  # `Pike` is still held, as `Pike (d6)` and `Pike (d8)`, and the caller asks which is meant
    for earlier_sheet in _earlier_sheets(turn, who):
        best_matches = names.matches(typed, [*held_now, *held_by(turn, earlier_sheet)])
        best_match_is_gone = set(best_matches).isdisjoint(held_now)
        if best_match_is_gone:
            raise Refusal(
                f"{who.name} no longer has {best_matches[0]}. "
                f"If you mean {listing(partial_matches, 'or')}, name it in full."
            )


def _earlier_sheets(turn: Turn, who: C) -> Iterator[C]:
    """The sheet as it was before each of its latest changes, newest first."""
    for entry in turn.journal.entries(limit=_CHANGES_SEARCHED, secrets=False, about=who.id, kept=True):
        for image in turn.journal.changes(entry) or ():
            if image.key != who.id:
                continue
            before, _after = turn.campaign.sides(image)
            if isinstance(before, type(who)):
                yield before
