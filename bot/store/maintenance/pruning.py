"""Dropping the undo images of old entries, and the pages of old replies. No entry is ever dropped.

An entry's undo images are copies of the documents that the entry changed, from before and after the change.
"""

from collections.abc import Collection
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, delete, func, or_, select, tuple_, update

from bot.core import limits
from bot.store import batches
from bot.store.database import Database
from bot.store.schema import campaigns, entries, pages

_MOST_ENTRIES_AT_ONCE = 200  # in one transaction, so that play never waits long
_KEY_COLUMNS = entries.c["campaign_id", "number"]
_HAS_IMAGES = entries.c.images.is_not(None)

EntryKey = tuple[str, int]  # a campaign's id and an entry's number


async def prune(database: Database, spared_games: Collection[str] = ()) -> int:
    """Drop the images of the entries that are too old to undo, and return the number of those entries.

    The campaigns of `spared_games` keep their images. Several processes may prune at once.
    """
    cutoff = datetime.now(UTC) - limits.UNDO_LASTS
    total = 0
    while True:
        old_entries = await database.read(lambda db: _some_old_entries(db, cutoff, spared_games))
        pruned = 0
        for keys in batches.batched(old_entries):
            pruned += await database.write(partial(_drop_images, keys=keys))
        if pruned == 0:  # No old entries are left, or another process is pruning them.
            break
        total += pruned
    await database.write(lambda db: _drop_old_pages(db, cutoff))
    return total


def _some_old_entries(
    db: Connection, cutoff: datetime, spared_games: Collection[str]
) -> list[tuple[EntryKey, int]]:
    """The keys of some entries that are due to be pruned, each with its weight in a batch."""
    query = select(entries.c.campaign_id, entries.c.number, func.length(entries.c.images)).where(
        _HAS_IMAGES, entries.c.at < cutoff
    )
    if spared_games:
        spared_campaigns = select(campaigns.c.id).where(campaigns.c.game.in_(spared_games))
        query = query.where(entries.c.campaign_id.not_in(spared_campaigns))
    rows = db.execute(query.limit(_MOST_ENTRIES_AT_ONCE))
    return [((campaign_id, number), size + batches.ROW_WEIGHT) for campaign_id, number, size in rows]


def _drop_images(db: Connection, keys: list[EntryKey]) -> int:
    matches = [
        (entries.c.campaign_id == campaign_id) & (entries.c.number == number) for campaign_id, number in keys
    ]
    # Rows that another transaction holds are skipped, so pruning cannot deadlock.
    unlocked = select(*_KEY_COLUMNS).where(or_(*matches), _HAS_IMAGES).with_for_update(skip_locked=True)
    statement = update(entries).where(tuple_(*_KEY_COLUMNS).in_(unlocked)).values(images=None, posts=None)
    return db.execute(statement).rowcount


def _drop_old_pages(db: Connection, cutoff: datetime) -> None:
    db.execute(delete(pages).where(pages.c.at < cutoff))
