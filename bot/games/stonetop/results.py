"""Results: what a rule did, as facts that a prompt can store and that a card words later.

A rule that changes a sheet returns a small subclass of `Result`, which is defined beside that rule. A result
refers to a sheet by its id, so a card follows a change of name, and erasure needs no search through text.
"""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import PlainSerializer, PlainValidator

from bot.core.documents import Model
from bot.core.erased_user import ErasedUser
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop.state import Sheet

_RESULTS_BY_KIND: dict[str, type["Result"]] = {}


class Result(Model):
    kind: ClassVar[str]  # stored with the result, so never renamed

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if cls.kind in _RESULTS_BY_KIND:
            raise TypeError(f"Two results have the kind {cls.kind}.")
        _RESULTS_BY_KIND[cls.kind] = cls

    def words(self, turn: Turn) -> str:
        """The result as a card says it, such as `HP 5 → 3/18`."""
        raise NotImplementedError

    def lines(self, turn: Turn) -> list[str]:
        """The result where it has a card's whole width. Most results take one line."""
        return [self.words(turn)]

    def forget(self, erased_user: ErasedUser) -> None:
        """Let go of an erased user's sheets. A result that still refers to any of them is then dropped."""


def _load(stored: object) -> Result:
    if isinstance(stored, Result):
        return stored
    if not isinstance(stored, dict):
        raise ValueError("a result must be an object")
    fields = dict(stored)
    kind = str(fields.pop("kind", ""))
    if kind not in _RESULTS_BY_KIND:
        raise ValueError("that kind of result is unknown")
    return _RESULTS_BY_KIND[kind].model_validate(fields)


def _dump(result: Result) -> dict[str, Any]:
    return {"kind": result.kind, **result.model_dump(mode="json")}


# The type of a field that stores any result.
AnyResult = Annotated[Result, PlainValidator(_load), PlainSerializer(_dump)]


def in_one_line(turn: Turn, results: Iterable[Result]) -> str:
    return dotted(*(result.words(turn) for result in results))


def in_lines(turn: Turn, results: Iterable[Result]) -> list[str]:
    lines = []
    for result in results:
        lines += [line for line in result.lines(turn) if line]
    return lines


def without_erased(results: Iterable[Result], erased_user: ErasedUser) -> list[Result]:
    """The results that refer to none of an erased user's sheets."""
    kept = []
    for result in results:
        result.forget(erased_user)
        if not erased_user.is_in(result.model_dump_json()):
            kept.append(result)
    return kept


def name_of(turn: Turn, sheet_id: str) -> str:
    """The present name of a sheet that a result refers to."""
    sheet = turn.campaign.find(Sheet, sheet_id)
    if sheet is None:
        return "Someone"
    return sheet.name


class OnSheet(Result):
    """Results on somebody else's sheet, which the card puts under that name."""

    kind = "on sheet"

    who: str
    results: list[AnyResult]

    def words(self, turn: Turn) -> str:
        return f"{name_of(turn, self.who)}: {in_one_line(turn, self.results)}"


class OnMember(Result):
    """Results for one member of a group follower."""

    kind = "on member"

    member: str  # the member's name
    results: list[AnyResult]

    def words(self, turn: Turn) -> str:
        return f"{self.member}: {in_one_line(turn, self.results)}"
