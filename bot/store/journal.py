"""One campaign's journal, in the database."""

import json
from collections.abc import Collection, Sequence
from dataclasses import astuple, fields
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, exc, insert, select, update

from bot.core.campaign import Change
from bot.core.card import Card
from bot.core.documents import Character
from bot.core.journal import Entry
from bot.core.turn import Turn
from bot.store.schema import entries, subjects

_ENTRY = select(*(entries.c[field.name] for field in fields(Entry)))
_STANDING = entries.c.undoable & ~entries.c.undone & entries.c.images.is_not(None)
_ADD_ENTRY, _ADD_SUBJECTS = insert(entries), insert(subjects)


class AlreadyApplied(Exception):
    """Discord delivered an interaction twice. The first delivery has the reply."""


class StoredJournal:
    def __init__(self, db: Connection, campaign_id: str) -> None:
        self._db = db
        self._campaign_id = campaign_id

    def entries(
        self, *, limit: int, secrets: bool, before: int | None = None, about: str | None = None
    ) -> list[Entry]:
        query, number = _ENTRY.where(self._ours()), entries.c.number
        if about is not None:
            same = (subjects.c.campaign_id == entries.c.campaign_id) & (subjects.c.number == number)
            query, number = query.join(subjects, same).where(subjects.c.key == about), subjects.c.number
        if before is not None:
            query = query.where(number < before)
        if not secrets:
            query = query.where(~entries.c.secret)
        return [Entry(*row) for row in self._db.execute(query.order_by(number.desc()).limit(limit))]

    def last_standing(self, actor_id: int | None = None) -> Entry | None:
        whose = [] if actor_id is None else [entries.c.actor_id == actor_id]
        return self._newest(_STANDING, entries.c.reverts.is_(None), *whose)

    def moved_on(self, entry: Entry, *, secrets: bool) -> bool:
        visible = [] if secrets else [~entries.c.secret]
        return self._newest(_STANDING, entries.c.number > entry.number, *visible) is not None

    def by_interaction(self, interaction_id: int) -> Entry | None:
        row = self._db.execute(_ENTRY.where(self._ours(), entries.c.interaction_id == interaction_id)).first()
        return Entry(*row) if row else None

    def changes(self, entry: Entry) -> list[Change] | None:
        images = self._db.scalar(
            select(entries.c.images).where(self._ours(), entries.c.number == entry.number)
        )
        return None if images is None else [Change(*image) for image in json.loads(images)]

    def answer_after(self, entry: Entry, prompts: Collection[str]) -> Entry | None:
        later = entries.c.number > entry.number
        return self._newest(later, entries.c.answers.in_(prompts), ~entries.c.undone)

    def append(self, turn: Turn, card: Card, changes: Sequence[Change], interaction_id: int | None) -> None:
        kinds, number = turn.campaign.kinds, turn.campaign.clock
        secrets = card.secret or turn.touches_secrets or any(kinds[one.kind].secret for one in changes)
        entry = {
            "campaign_id": self._campaign_id,
            "number": number,
            "interaction_id": interaction_id,
            "at": datetime.now(UTC),
            "actor_id": turn.actor.id,
            "actor_name": turn.actor.name,
            "title": card.title,
            "text": "\n".join(card.record()),
            "dice": json.dumps(turn.dice.rolled),
            "secret": card.secret,
            "guarded": secrets or turn.needed_gm,
            "undoable": card.undoable,
            "undone": False,
            "reverts": turn.reverting,
            "answers": turn.answering,
            "images": json.dumps([astuple(one) for one in changes], ensure_ascii=False)
            if card.undoable
            else None,
        }
        try:
            self._db.execute(_ADD_ENTRY, entry)
        except exc.IntegrityError as error:
            raise AlreadyApplied from error
        about = turn.subjects | {one.key for one in changes if issubclass(kinds[one.kind], Character)}
        if about:
            ours = {"campaign_id": self._campaign_id, "number": number}
            rows = [ours | {"key": key, "name": _name(turn, key)} for key in about]
            self._db.execute(_ADD_SUBJECTS, rows)
        if turn.reverting is not None:
            self._mark(turn.reverting, undone=True)

    def _mark(self, number: int, *, undone: bool) -> None:
        """Undoing an undo makes the entry that it undid stand again."""
        marking = update(entries).where(self._ours(), entries.c.number == number).values(undone=undone)
        earlier = self._db.scalar(marking.returning(entries.c.reverts))
        if earlier is not None:
            self._mark(earlier, undone=not undone)

    def _ours(self) -> ColumnElement[bool]:
        return entries.c.campaign_id == self._campaign_id

    def _newest(self, *where: ColumnElement[bool]) -> Entry | None:
        query = _ENTRY.where(self._ours(), *where).order_by(entries.c.number.desc()).limit(1)
        row = self._db.execute(query).first()
        return Entry(*row) if row else None


def _name(turn: Turn, key: str) -> str:
    who = turn.campaign.find(Character, key)
    return who.name if who else ""
