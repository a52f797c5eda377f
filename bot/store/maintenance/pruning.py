"""Dropping what undo needs from old entries, and old replies' pages. The history itself is never pruned."""

from collections.abc import Collection
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, delete, func, or_, select, tuple_, update

from bot.core import limits
from bot.store import jobs
from bot.store.database import Database
from bot.store.schema import campaigns, entries, pages

_BATCH = 200  # entries at most to a transaction, so that play never waits long
_KEY = entries.c["campaign_id", "number"]
_UNPRUNED = entries.c.images.is_not(None)

Key = tuple[str, int]


async def prune(database: Database, sparing: Collection[str] = ()) -> int:
    """Returns how many entries were pruned, in all but the spared games. Processes may share the work."""
    cutoff, total = datetime.now(UTC) - limits.UNDO_LASTS, 0
    while old := await database.read(lambda db: _old(db, cutoff, sparing)):
        pruned = [await database.write(partial(_prune, keys=keys)) for keys in jobs.batched(old)]
        if not any(pruned):  # another process has them
            break
        total += sum(pruned)
    await database.write(lambda db: db.execute(delete(pages).where(pages.c.at < cutoff)).close())
    return total


def _old(db: Connection, cutoff: datetime, sparing: Collection[str]) -> list[tuple[Key, int]]:
    """Some entries that are due, each with its weight."""
    old = select(*_KEY, func.length(entries.c.images)).where(_UNPRUNED, entries.c.at < cutoff).limit(_BATCH)
    if sparing:
        old = old.where(
            entries.c.campaign_id.not_in(select(campaigns.c.id).where(campaigns.c.game.in_(sparing)))
        )
    return [((row[0], row[1]), row[2] + jobs.ROW) for row in db.execute(old)]


def _prune(db: Connection, keys: list[Key]) -> int:
    ours = or_(
        *((entries.c.campaign_id == campaign) & (entries.c.number == number) for campaign, number in keys)
    )
    free = select(*_KEY).where(ours, _UNPRUNED).with_for_update(skip_locked=True)  # so it cannot deadlock
    return db.execute(update(entries).where(tuple_(*_KEY).in_(free)).values(images=None, posts=None)).rowcount
