"""The record of who did what, as the rules see it. Users know the journal as the history."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from bot.core.campaign import Change
from bot.core.events import Event


@dataclass(frozen=True)
class JournalEntry:
    """One recorded turn. An entry "stands" for as long as it is not undone.

    A "free roll" is a roll of dice, such as `/roll`, that changes nothing and cannot be undone.
    """

    number: int  # rises within a campaign, with gaps
    at: datetime
    actor_id: int | None  # None if the actor has asked to be forgotten
    actor_name: str
    title: str
    text: str
    secret: bool  # Only GMs see the entry.
    guarded: bool  # Only GMs undo the entry.
    undoable: bool  # True for a change or an undo; False for a free roll, a redo or the campaign's start
    kept: bool  # The changes that undo needs have been neither pruned nor erased.
    undone: bool
    reverts: int | None  # the number of the entry that this entry undid
    answers: str | None  # the id of the prompt that this entry answered
    events: Sequence[Event]

    @property
    def is_redo(self) -> bool:
        """Whether this entry undid an undo."""
        return self.reverts is not None and not self.undoable


class Journal(Protocol):
    """The questions that a rule may ask of a campaign's history. Every list of entries runs newest first."""

    def entries(
        self,
        *,
        limit: int,
        secrets: bool,
        before: int | None = None,
        about: str | None = None,
        kept: bool = False,
    ) -> Sequence[JournalEntry]:
        """The newest entries, at most `limit` of them. Secret entries are included only with `secrets`.

        `before` narrows the list to entries with a lower number, `about` to entries about the character
        with that id, and `kept` to undoable entries whose changes are still kept.
        """

    def entry(self, number: int) -> JournalEntry | None:
        """The entry with this number, if there is such an entry."""

    def by_interaction(self, interaction_id: int) -> JournalEntry | None:
        """The entry that a Discord command or click made, if that interaction made an entry."""

    def last_change(self, actor_id: int | None = None, *, kept: bool = False) -> JournalEntry | None:
        """The newest change that stands, or the newest redo of such a change, by anyone or by one person.

        A forgotten person's entry does not count once erasure has left nothing in the entry to undo. With
        `kept`, an entry counts only if its changes are still kept.
        """

    def last_action(self, actor_id: int) -> JournalEntry | None:
        """A person's newest entry that is not a free roll."""

    def changes(self, entry: JournalEntry) -> Sequence[Change] | None:
        """What an entry changed, or None if the changes are not kept."""

    def about(self, entry: JournalEntry) -> Sequence[str]:
        """The ids of the characters that an entry concerns."""

    def rolled_after(self, entry: JournalEntry, actor_id: int) -> bool:
        """Whether a person has made a free roll since an entry."""

    def touching_after(self, entry: JournalEntry, key: str) -> Sequence[JournalEntry]:
        """The entries after `entry` that may have changed the document with the id `key`."""

    def answer_after(self, entry: JournalEntry, prompts: Collection[str]) -> JournalEntry | None:
        """The newest standing entry after `entry` that answered any of the prompts with these ids."""
