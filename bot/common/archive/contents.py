"""A whole campaign, as an export holds it. docs/data.md describes the format."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, AwareDatetime, Field, PlainSerializer

from bot.core.documents import Model
from bot.core.text import clip

FORMAT = 3  # the version of the file's layout; each document has a version of its own
# A campaign's clock is a counter that rises with each turn, and that numbers the history's entries. An id
# holds the clock in eight digits, so an import refuses a clock that would leave little room for more turns.
LAST_TICK = 50_000_000
USER_ID_LIMIT = 2**63  # A database column holds only numbers below this.

MOST_ROWS = 400_000  # in the history, counting each entry and each character that an entry is about
MOST_UNPACKED = 64 * 2**20  # bytes
MOST_VALUES = 4_000_000  # JSON values in the whole file
# A piece is one document or one entry. Each value costs far more in memory than it does in the file.
MOST_IN_A_PIECE = 8 * 2**20  # characters
MOST_VALUES_IN_A_PIECE = 500_000

Json = dict[str, Any]
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,40}$")]  # an id, a kind, or a game's key
Version = Annotated[int, Field(ge=1)]
Tick = Annotated[int, Field(ge=1, le=LAST_TICK)]  # a value of the campaign's clock
# A Discord id. It is written as a string, and read from a string or a number: see `discord_ids.py`.
Snowflake = Annotated[int, Field(ge=0, lt=USER_ID_LIMIT), PlainSerializer(str, str, when_used="json")]
Moment = Annotated[
    AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
Heading = Annotated[str, AfterValidator(lambda text: clip(text, 1000))]
Prose = Annotated[str, AfterValidator(lambda text: clip(text, 50_000))]


class ExportedDocument(Model):
    """A document, in the version in which it was stored."""

    kind: Key
    version: Version
    body: Json


class Image(Model):
    """One document before and after an entry changed it, for undo. None means that it did not exist."""

    key: Key
    kind: Key
    version: Version
    before: Json | None
    after: Json | None

    def with_bodies(self, convert: Callable[[Json], Json]) -> Self:
        """A copy of the image, in which `convert` has been applied to the document before and after."""
        converted = self.model_copy()
        if self.before is not None:
            converted.before = convert(self.before)
        if self.after is not None:
            converted.after = convert(self.after)
        return converted


class ExportedEntry(Model):
    """An entry in the history. `Record` in `bot/core/recording.py` explains the flags."""

    number: Tick
    at: Moment
    actor_id: Snowflake | None = None
    actor_name: Heading = ""
    title: Heading
    text: Prose = ""
    dice: list[tuple[int, int]] = Field(default=[], fail_fast=True)  # sides and face
    events: list[Json] = Field(default=[], fail_fast=True)
    about: dict[Key, Heading] = Field(default={}, max_length=1000)  # characters by id, with their names then
    secret: bool = False
    guarded: bool = False
    undoable: bool = True
    undone: bool = False
    reverts: Tick | None = None  # the number of the entry that this entry undid
    answers: Key | None = None  # the id of the prompt that this entry answered
    images: Annotated[list[Image], Field(fail_fast=True)] | None = None


class Outline(Model):
    """The top level of a file. Its two lists are read separately, and are empty here."""

    game: Key
    clock: Tick
    documents: list[ExportedDocument]
    history: list[ExportedEntry]  # oldest first


def compact(body: Json) -> str:
    """A document's body as JSON, spaced as the database holds it."""
    return json.dumps(body, ensure_ascii=False, separators=(",", ":"))


def values_in(data: bytes) -> int:
    """Estimate how many values some JSON holds. Each inner value follows a bracket or a comma."""
    return data.count(b"[") + data.count(b"{") + data.count(b",")


def is_oversized(piece: str) -> bool:
    """Whether the JSON of one document or entry is more than an import is sure to take."""
    if len(piece) > MOST_IN_A_PIECE:
        return True
    if len(piece) <= MOST_VALUES_IN_A_PIECE:  # Each value takes at least one character.
        return False
    return values_in(piece.encode()) >= MOST_VALUES_IN_A_PIECE
