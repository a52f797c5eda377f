"""The lines that an earlier release stored in an open choice, which cannot be turned back into facts."""

from collections.abc import Iterable

from bot.core.turn import Turn
from bot.core.upgrading import Body
from bot.games.stonetop.results import Result


class EarlierWords(Result):
    """One stored line. Only an upgrade makes this result, so that an old card still says all that it said."""

    kind = "earlier words"

    text: str
    about: list[str] = []  # the sheets that the line may name; erasing any of them drops the line

    def words(self, turn: Turn) -> str:
        return self.text


def as_results(lines: Iterable[str], about: Iterable[str | None] = ()) -> list[Body]:
    """Stored lines, as the body of a list of results. `about` is the ids of the sheets that they may name."""
    sheet_ids = [sheet_id for sheet_id in about if sheet_id]
    return [{"kind": EarlierWords.kind, "text": line, "about": sheet_ids} for line in lines if line]
