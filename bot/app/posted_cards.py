"""Remembering where cards were posted, so that an undo can mark them."""

import logging
from collections.abc import Iterable

from bot.core.recording import Played
from bot.store.database import Database, StoreError
from bot.store.messages import posts
from bot.store.messages.posts import EntryPost, Posted

log = logging.getLogger(__name__)

_MOST_UNSAVED = 500


class PostedCards:
    """Collects the ids of posted messages in memory, and saves many at once.

    A message's id is known only after the turn's commit, and a second write would double a command's cost.
    After a crash, an undo cannot mark the messages whose ids were still unsaved.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: list[EntryPost] = []

    async def note(
        self, campaign_id: str, number: int, messages: Iterable[Posted], *, now: bool = False
    ) -> None:
        """Note the messages that show the entry numbered `number`. With `now`, save them at once."""
        for message in messages:
            self._unsaved.append(EntryPost(campaign_id, number, message))
        if now or len(self._unsaved) >= _MOST_UNSAVED:
            await self.save()

    async def save(self) -> None:
        if not self._unsaved:
            return
        batch = self._unsaved
        self._unsaved = []
        try:
            await self._database.write(lambda db: posts.add(db, batch))
        except StoreError as error:
            log.warning("Could not note where %d cards were posted: %s", len(batch), error)

    async def marks(self, played: Played) -> dict[Posted, str]:
        """The messages of the entries that a turn undid or redid, each with the mark that it should have."""
        numbers: list[int] = []
        for played_turn in (*played.earlier, played):
            if played_turn.record:
                numbers.extend(played_turn.record.marks)
        if not numbers:
            return {}
        await self.save()
        return await self._database.read(lambda db: posts.marks(db, played.campaign_id, numbers))
