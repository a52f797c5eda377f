"""Remembering where cards were posted, so that an undo can mark them."""

import logging
from collections.abc import Iterable

from bot.core.recording import Played
from bot.store.database import Database, StoreError
from bot.store.messages import posts
from bot.store.messages.posts import Posted

log = logging.getLogger(__name__)

_BATCH = 500


class PostedCards:
    """A message's id is known only after the commit, and a second write would double a command's cost.

    So ids wait here and are saved together. A crash costs the newest cards their marks.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[str, int, Posted]] = []

    async def note(
        self, campaign_id: str, number: int, messages: Iterable[Posted], *, now: bool = False
    ) -> None:
        self._waiting += [(campaign_id, number, one) for one in messages]
        if now or len(self._waiting) >= _BATCH:
            await self.save()

    async def save(self) -> None:
        waiting, self._waiting = self._waiting, []
        try:
            if waiting:
                await self._database.write(lambda db: posts.add(db, waiting))
        except StoreError as error:
            log.warning("Could not note where %d cards were posted: %s", len(waiting), error)

    async def marks(self, played: Played) -> dict[Posted, str]:
        """The messages of whatever a turn undid or redid, each with its mark or none."""
        numbers = [number for one in (*played.earlier, played) if one.record for number in one.record.marks]
        if not numbers:
            return {}
        await self.save()
        return await self._database.read(lambda db: posts.marks(db, played.campaign_id, numbers))
