"""One campaign's journal, in the database."""

import json
from collections.abc import Collection, Sequence
from dataclasses import fields
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Row, exists, insert, select, update

from bot.core import events
from bot.core.campaign import Change
from bot.core.events import Event
from bot.core.journal import Entry
from bot.core.recording import Record
from bot.core.turn import Actor
from bot.store.play.scales import Scales
from bot.store.schema import dialect_insert, entries, subjects

_KEPT = entries.c.images.is_not(None).label("kept")
_ENTRY = select(_KEPT, *(entries.c[field.name] for field in fields(Entry) if field.name != "kept"))
_MOST_SEARCHED = 100  # entries, for the one that stands in an undo's way
_ADD_SUBJECTS = insert(subjects)


class AlreadyApplied(Exception):
    """Discord delivered an interaction twice. The first delivery has the reply."""


class StoredJournal:
    def __init__(
        self, db: Connection, campaign_id: str, scales: Scales | None = None, length: int = 0
    ) -> None:
        """`length` is about how many entries it has, all of which a search may have to look at."""
        self._db = db
        self._campaign_id = campaign_id
        self._scales, self._length = scales or Scales(limited=False), length

    def entries(
        self,
        *,
        limit: int,
        secrets: bool,
        before: int | None = None,
        about: str | None = None,
        kept: bool = False,
    ) -> list[Entry]:
        query, number = _ENTRY.where(self._ours()), entries.c.number
        if about is not None:
            same = (subjects.c.campaign_id == entries.c.campaign_id) & (subjects.c.number == number)
            query, number = query.join(subjects, same).where(subjects.c.key == about), subjects.c.number
        if before is not None:
            query = query.where(number < before)
        if kept:
            query = query.where(entries.c.undoable, _KEPT)
        if not secrets:
            query = query.where(~entries.c.secret)
        return self._list(query.order_by(number.desc()).limit(limit))

    def last_change(self, actor_id: int | None = None) -> Entry | None:
        whose = [] if actor_id is None else [entries.c.actor_id == actor_id]
        undo, change = entries.alias(), entries.alias()
        redone = exists().where(
            undo.c.campaign_id == self._campaign_id,
            undo.c.number == entries.c.reverts,
            change.c.campaign_id == self._campaign_id,
            change.c.number == undo.c.reverts,
            ~change.c.undone,
        )
        standing = entries.c.undoable & ~entries.c.undone & entries.c.reverts.is_(None)
        self._scales.add(self._length)
        return self._newest(standing | redone, *whose)

    def about(self, entry: Entry) -> list[str]:
        ours = subjects.c.campaign_id == self._campaign_id
        return list(self._db.scalars(select(subjects.c.key).where(ours, subjects.c.number == entry.number)))

    def rolled_after(self, entry: Entry, actor_id: int) -> bool:
        roll = ~entries.c.undoable & (entries.c.dice != "[]")
        return self._newest(roll, entries.c.number > entry.number, entries.c.actor_id == actor_id) is not None

    def touching_after(self, entry: Entry, key: str) -> list[Entry]:
        later = _ENTRY.where(
            self._ours(), entries.c.number > entry.number, entries.c.images.contains(f'["{key}"')
        )
        self._scales.add(self._length - entry.number)
        return self._list(later.order_by(entries.c.number.desc()).limit(_MOST_SEARCHED))

    def entry(self, number: int) -> Entry | None:
        return self._newest(entries.c.number == number)

    def by_interaction(self, interaction_id: int) -> Entry | None:
        row = self._db.execute(_ENTRY.where(self._ours(), entries.c.interaction_id == interaction_id)).first()
        return _entry(row) if row else None

    def changes(self, entry: Entry) -> list[Change] | None:
        images = self._db.scalar(
            select(entries.c.images).where(self._ours(), entries.c.number == entry.number)
        )
        self._scales.add(len(images or ""))
        return load_images(images)

    def answer_after(self, entry: Entry, prompts: Collection[str]) -> Entry | None:
        later = entries.c.number > entry.number
        self._scales.add(self._length - entry.number)
        return self._newest(later, entries.c.answers.in_(prompts), ~entries.c.undone)

    def append(self, actor: Actor, record: Record, interaction_id: int | None) -> None:
        ours = {"campaign_id": self._campaign_id, "number": record.number}
        entry = ours | {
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
        about = [ours | {"key": key, "name": name} for key, name in record.about.items()]
        if not self._db.execute(_add_entry(self._db.dialect.name), entry).rowcount:
            raise AlreadyApplied
        if about:
            self._db.execute(_ADD_SUBJECTS, about)
        for earlier, undone in record.marks.items():
            self._db.execute(
                update(entries).where(self._ours(), entries.c.number == earlier).values(undone=undone)
            )

    def reveal(self, interaction_id: int, title: str | None) -> None:
        """Put a secret roll in everyone's history."""
        rolled = update(entries).where(
            self._ours(), entries.c.interaction_id == interaction_id, ~entries.c.undoable
        )
        self._db.execute(rolled.values(secret=False, title=title or entries.c.title))

    def _ours(self) -> ColumnElement[bool]:
        return entries.c.campaign_id == self._campaign_id

    def _list(self, query: Executable) -> list[Entry]:
        rows = self._db.execute(query).all()
        self._scales.add(sum(len(row.text) + len(row.events or "") for row in rows))
        return [_entry(row) for row in rows]

    def _newest(self, *where: ColumnElement[bool]) -> Entry | None:
        query = _ENTRY.where(self._ours(), *where).order_by(entries.c.number.desc()).limit(1)
        row = self._db.execute(query).first()
        return _entry(row) if row else None


@cache
def _add_entry(dialect: str) -> Executable:
    """An INSERT that adds no row if the interaction is in the journal already."""
    return dialect_insert(dialect, entries).on_conflict_do_nothing(index_elements=["interaction_id"])


def dump_images(images: Sequence[Change] | None) -> str | None:
    return None if images is None else json.dumps(images, ensure_ascii=False)


def load_images(stored: str | None) -> list[Change] | None:
    return None if stored is None else [Change(*image) for image in json.loads(stored)]


def load_events(stored: str | None) -> list[Event]:
    return events.load(json.loads(stored or "[]"))


def _entry(row: Row[Any]) -> Entry:
    columns: dict[str, Any] = row._asdict() | {
        "at": row.at.replace(tzinfo=UTC),
        "events": load_events(row.events),
    }
    return Entry(**columns)
