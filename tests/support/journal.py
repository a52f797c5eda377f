"""A journal in memory, for rules that are run on paper."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.core.journal import JournalEntry


class PaperJournal:
    def __init__(self):
        self._entries, self.records = {}, {}

    def append(self, actor, record):
        number = record.number
        self.records[number] = record
        self._entries[number] = JournalEntry(
            number=number,
            at=datetime.now(UTC),
            actor_id=actor.id,
            actor_name=actor.name,
            title=record.title,
            text=record.text,
            secret=record.secret,
            guarded=record.guarded,
            undoable=record.undoable,
            kept=record.images is not None,
            undone=False,
            reverts=record.reverts,
            answers=record.answers,
            events=record.events,
        )
        for earlier, undone in record.marks.items():
            self._entries[earlier] = replace(self._entries[earlier], undone=undone)

    def let_time_pass(self, duration):
        for number, entry in self._entries.items():
            self._entries[number] = replace(entry, at=entry.at - duration)

    def _newest_first(self):
        return reversed(self._entries.values())

    def entries(self, *, limit, secrets, before=None, about=None, kept=False):
        return [
            entry
            for entry in self._newest_first()
            if (secrets or not entry.secret)
            and (not kept or (entry.undoable and entry.kept))
            and (before is None or entry.number < before)
            and (about is None or about in self.records[entry.number].about)
        ][:limit]

    def last_change(self, actor_id=None, *, kept=False):
        def stands(entry):
            if not entry.kept and (kept or entry.actor_id is None):
                return False
            if entry.is_redo:
                return not self.entry(self.entry(entry.reverts).reverts).undone
            return entry.undoable and not (entry.undone or entry.reverts)

        return next(
            (one for one in self._newest_first() if stands(one) and actor_id in (None, one.actor_id)), None
        )

    def last_action(self, actor_id):
        for entry in self._newest_first():
            is_free_roll = self.records[entry.number].dice and not entry.undoable
            if entry.actor_id == actor_id and not is_free_roll:
                return entry
        return None

    def _after(self, entry):
        return [(one, self.records[one.number]) for one in self._newest_first() if one.number > entry.number]

    def about(self, entry):
        return list(self.records[entry.number].about)

    def rolled_after(self, entry, actor_id):
        return any(
            one.actor_id == actor_id and kept.dice and not one.undoable for one, kept in self._after(entry)
        )

    def touching_after(self, entry, key):
        return [one for one, kept in self._after(entry) if key in [image.key for image in kept.images or ()]]

    def entry(self, number):
        return self._entries.get(number)

    def changes(self, entry):
        return self.records[entry.number].images

    def answer_after(self, entry, prompts):
        return next(
            (one for one, kept in self._after(entry) if kept.answers in prompts and not one.undone), None
        )
