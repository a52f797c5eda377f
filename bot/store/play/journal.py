"""One campaign's journal, in the database. `bot/core/journal.py` says what each query means to a rule."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Row, exists, insert, select, update

from bot.core import events
from bot.core.campaign import Change
from bot.core.events import Event
from bot.core.journal import JournalEntry
from bot.core.recording import Record
from bot.core.turn import Actor
from bot.store.play.read_budget import ReadBudget
from bot.store.schema import dialect_insert, entries, subjects

# Each field of a `JournalEntry` is a column, except `kept`: whether the entry still has undo images.
_HAS_IMAGES = entries.c.images.is_not(None).label("kept")
_ENTRY_COLUMNS = [entries.c[field.name] for field in fields(JournalEntry) if field.name != _HAS_IMAGES.name]
_SELECT_ENTRIES = select(_HAS_IMAGES, *_ENTRY_COLUMNS)
_IS_FREE_ROLL = ~entries.c.undoable & (entries.c.dice != "[]")  # The entry has dice, and nothing to undo.
_INSERT_SUBJECTS = insert(subjects)
_MOST_SEARCHED = 100  # the most entries that `touching_after` returns, in the search for what blocks an undo


class AlreadyApplied(Exception):
    """Discord delivered an interaction twice. The first delivery has the reply."""


class StoredJournal:
    def __init__(
        self, db: Connection, campaign_id: str, budget: ReadBudget | None = None, length: int = 0
    ) -> None:
        """`length` is about how many entries there are.

        Some searches have no index, and may pass over every entry in their range. Such a search is charged
        to the read budget as one character for each of those entries.
        """
        self._db = db
        self._campaign_id = campaign_id
        self._budget = budget or ReadBudget(limited=False)
        self._length = length

    def entries(
        self,
        *,
        limit: int,
        secrets: bool,
        before: int | None = None,
        about: str | None = None,
        kept: bool = False,
    ) -> list[JournalEntry]:
        query = _SELECT_ENTRIES.where(self._in_campaign())
        number = entries.c.number
        if about is not None:
            of_entry = (subjects.c.campaign_id == entries.c.campaign_id) & (subjects.c.number == number)
            query = query.join(subjects, of_entry).where(subjects.c.key == about)
            number = subjects.c.number  # The same number, but the subjects' index can sort by this column.
        if before is not None:
            query = query.where(number < before)
        if kept:
            query = query.where(entries.c.undoable, _HAS_IMAGES)
        if not secrets:
            query = query.where(~entries.c.secret)
        return self._all(query.order_by(number.desc()).limit(limit))

    def last_change(self, actor_id: int | None = None, *, kept: bool = False) -> JournalEntry | None:
        # A change "stands" for as long as it is not undone. An undo or a redo has `reverts` set.
        is_standing_change = entries.c.undoable & ~entries.c.undone & entries.c.reverts.is_(None)
        # A redo reverts an undo, which had reverted a change. The redo counts while that change stands.
        undo = entries.alias()
        change = entries.alias()
        is_standing_redo = exists().where(
            undo.c.campaign_id == self._campaign_id,
            undo.c.number == entries.c.reverts,
            change.c.campaign_id == self._campaign_id,
            change.c.number == undo.c.reverts,
            ~change.c.undone,
        )
        is_erased = entries.c.actor_id.is_(None) & entries.c.images.is_(None)
        conditions: list[ColumnElement[bool]] = [is_standing_change | is_standing_redo, ~is_erased]
        if kept:
            conditions.append(entries.c.images.is_not(None))
        if actor_id is not None:
            conditions.append(entries.c.actor_id == actor_id)
        self._budget.spend(self._length)
        return self._newest(*conditions)

    def last_action(self, actor_id: int) -> JournalEntry | None:
        return self._newest(entries.c.actor_id == actor_id, ~_IS_FREE_ROLL)

    def about(self, entry: JournalEntry) -> list[str]:
        query = select(subjects.c.key).where(
            subjects.c.campaign_id == self._campaign_id, subjects.c.number == entry.number
        )
        return list(self._db.scalars(query))

    def rolled_after(self, entry: JournalEntry, actor_id: int) -> bool:
        roll = self._newest(_IS_FREE_ROLL, entries.c.number > entry.number, entries.c.actor_id == actor_id)
        return roll is not None

    def touching_after(self, entry: JournalEntry, key: str) -> list[JournalEntry]:
        has_image_of_document = entries.c.images.contains(f'["{key}"')  # Each image begins with its key.
        query = _SELECT_ENTRIES.where(
            self._in_campaign(), entries.c.number > entry.number, has_image_of_document
        )
        self._budget.spend(self._length - entry.number)
        return self._all(query.order_by(entries.c.number.desc()).limit(_MOST_SEARCHED))

    def entry(self, number: int) -> JournalEntry | None:
        return self._newest(entries.c.number == number)

    def by_interaction(self, interaction_id: int) -> JournalEntry | None:
        return self._first(
            _SELECT_ENTRIES.where(self._in_campaign(), entries.c.interaction_id == interaction_id)
        )

    def changes(self, entry: JournalEntry) -> list[Change] | None:
        query = select(entries.c.images).where(self._in_campaign(), entries.c.number == entry.number)
        images = self._db.scalar(query)
        self._budget.spend(len(images or ""))
        return load_images(images)

    def answer_after(self, entry: JournalEntry, prompts: Collection[str]) -> JournalEntry | None:
        self._budget.spend(self._length - entry.number)
        return self._newest(
            entries.c.number > entry.number, entries.c.answers.in_(prompts), ~entries.c.undone
        )

    def append(self, actor: Actor, record: Record, interaction_id: int | None) -> None:
        """Add a turn's entry, and mark the earlier entries that the turn undid or redid."""
        row = {
            "campaign_id": self._campaign_id,
            "number": record.number,
            "interaction_id": interaction_id,
            "at": datetime.now(UTC),
            "actor_id": actor.id,
            "actor_name": actor.name,
            "title": record.title,
            "text": record.text,
            "dice": json.dumps(record.dice),
            "events": events.dump(record.events),
            "secret": record.secret,
            "guarded": record.guarded,
            "undoable": record.undoable,
            "undone": False,
            "reverts": record.reverts,
            "answers": record.answers,
            "images": dump_images(record.images),
            "posts": None,
        }
        if self._db.execute(_insert_entry(self._db.dialect.name), row).rowcount == 0:
            raise AlreadyApplied
        if record.about:
            self._db.execute(_INSERT_SUBJECTS, subject_rows(self._campaign_id, record.number, record.about))
        for number, undone in record.marks.items():
            self._db.execute(
                update(entries).where(self._in_campaign(), entries.c.number == number).values(undone=undone)
            )

    def reveal(self, interaction_id: int, title: str | None) -> None:
        """Put a secret roll in everyone's history, under a new title if one is given."""
        statement = update(entries).where(
            self._in_campaign(), entries.c.interaction_id == interaction_id, ~entries.c.undoable
        )
        if title:
            statement = statement.values(title=title)
        self._db.execute(statement.values(secret=False))

    def _in_campaign(self) -> ColumnElement[bool]:
        return entries.c.campaign_id == self._campaign_id

    def _all(self, query: Executable) -> list[JournalEntry]:
        rows = self._db.execute(query).all()
        self._budget.spend(sum(len(row.text) + len(row.events or "") for row in rows))
        return [_as_entry(row) for row in rows]

    def _first(self, query: Executable) -> JournalEntry | None:
        row = self._db.execute(query).first()
        if row is None:
            return None
        return _as_entry(row)

    def _newest(self, *conditions: ColumnElement[bool]) -> JournalEntry | None:
        query = _SELECT_ENTRIES.where(self._in_campaign(), *conditions)
        return self._first(query.order_by(entries.c.number.desc()).limit(1))


def subject_rows(campaign_id: str, number: int, names_by_key: Mapping[str, str]) -> list[dict[str, Any]]:
    """The rows in `subjects` for the characters that an entry is about."""
    return [
        {"campaign_id": campaign_id, "number": number, "key": key, "name": name}
        for key, name in names_by_key.items()
    ]


def dump_images(images: Sequence[Change] | None) -> str | None:
    if images is None:
        return None
    return json.dumps(images, ensure_ascii=False)


def load_images(stored: str | None) -> list[Change] | None:
    if stored is None:
        return None
    return [Change(*image) for image in json.loads(stored)]


def load_events(stored: str | None) -> list[Event]:
    return events.load(json.loads(stored or "[]"))


@cache
def _insert_entry(dialect: str) -> Executable:
    """An INSERT that adds no row if the interaction is in the journal already."""
    return dialect_insert(dialect, entries).on_conflict_do_nothing(index_elements=["interaction_id"])


def _as_entry(row: Row[Any]) -> JournalEntry:
    columns = row._asdict()
    columns["at"] = row.at.replace(tzinfo=UTC)  # SQLite keeps no time zone.
    columns["events"] = load_events(row.events)
    return JournalEntry(**columns)
