"""Cutting a campaign's rows into batches, each of which is small enough for one short transaction.

A row's weight is the number of characters that the row holds, plus `ROW_WEIGHT`.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, func, select

from bot.store.schema import documents, entries, subjects

T = TypeVar("T")

BATCH_WEIGHT = 250_000
ROW_WEIGHT = 500  # stands for the work that any row takes, however short the row is
ENTRY_TEXT_COLUMNS = ("title", "text", "dice", "events", "images")
_ENTRIES_WEIGHED_AT_ONCE = 4000


class Span(NamedTuple):
    """A batch of entries in the history, given by the numbers of its first and last entries."""

    first: int
    last: int
    entry_count: int

    def rows_in(self, table: Table, campaign_id: str) -> ColumnElement[bool]:
        """The condition that picks this span's rows out of `entries` or `subjects`."""
        return (table.c.campaign_id == campaign_id) & table.c.number.between(self.first, self.last)


def batched(things_with_weights: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    """Group things in order. A batch ends as soon as its weight reaches `BATCH_WEIGHT`."""
    batch: list[T] = []
    total_weight = 0
    for thing, weight in things_with_weights:
        batch.append(thing)
        total_weight += weight
        if total_weight >= BATCH_WEIGHT:
            yield batch
            batch = []
            total_weight = 0
    if batch:
        yield batch


def document_batches(db: Connection, campaign_id: str) -> list[list[str]]:
    """The keys of all of a campaign's documents, sorted and in batches."""
    query = select(documents.c.key, func.length(documents.c.body) + ROW_WEIGHT)
    rows = db.execute(query.where(documents.c.campaign_id == campaign_id))
    return list(batched(sorted((key, weight) for key, weight in rows)))


def count_entries(db: Connection, campaign_id: str, *, secrets: bool = True) -> int:
    """The number of entries in a campaign's history. Secret entries count only with `secrets`."""
    query = select(func.count()).where(entries.c.campaign_id == campaign_id)
    if not secrets:
        query = query.where(~entries.c.secret)
    return db.scalar(query) or 0


def spans_after(db: Connection, campaign_id: str, number: int) -> list[Span]:
    """The next few batches of the entries after entry `number`, oldest first."""
    return _spans(db, campaign_id, entries.c.number > number, entries.c.number.asc())


def spans_before(db: Connection, campaign_id: str, number: int) -> list[Span]:
    """The next few batches of the entries before entry `number`, newest first."""
    return _spans(db, campaign_id, entries.c.number < number, entries.c.number.desc())


def _spans(
    db: Connection, campaign_id: str, condition: ColumnElement[bool], order: ColumnElement[int]
) -> list[Span]:
    query = select(entries.c.number, _entry_weight()).where(entries.c.campaign_id == campaign_id, condition)
    rows = db.execute(query.order_by(order).limit(_ENTRIES_WEIGHED_AT_ONCE)).all()
    spans = []
    for numbers in batched((number, weight) for number, weight in rows):
        spans.append(Span(min(numbers), max(numbers), len(numbers)))
    return spans


def _entry_weight() -> ColumnElement[int]:
    """In SQL, the weight of an entry together with its rows in `subjects`."""
    subject_count = select(func.count()).where(
        subjects.c.campaign_id == entries.c.campaign_id, subjects.c.number == entries.c.number
    )
    row_count = subject_count.scalar_subquery() + 1  # with the entry's own row
    weight: ColumnElement[int] = row_count * ROW_WEIGHT
    for name in ENTRY_TEXT_COLUMNS:
        weight += func.coalesce(func.length(entries.c[name]), 0)
    return weight
