"""Where each entry's cards were posted."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, update

from bot.store.schema import entries

_ADD = (
    update(entries)
    .where(entries.c.campaign_id == bindparam("campaign"), entries.c.number == bindparam("entry"))
    .values(posts=func.coalesce(entries.c.posts, "") + bindparam("posted", type_=entries.c.posts.type))
)


class Posted(NamedTuple):
    channel_id: int
    message_id: int

    def __str__(self) -> str:
        return f" {self.channel_id}/{self.message_id}"


def add(db: Connection, posts: Sequence[tuple[str, int, Posted]]) -> None:
    """Each is a campaign's id, an entry's number and a message. In order, so that writers cannot deadlock."""
    rows = [
        {"campaign": campaign, "entry": entry, "posted": str(one)} for campaign, entry, one in sorted(posts)
    ]
    db.execute(_ADD, rows)


def marks(db: Connection, campaign_id: str, numbers: Iterable[int]) -> dict[Posted, str]:
    """The messages of these entries, each with the word that it should now be marked with, if any.

    Answers redraw the card that they are given on, so a message also shows the newest entry that it has had.
    """
    ours, found = entries.c.campaign_id == campaign_id, {}
    for entry in db.execute(
        select(*entries.c["number", "posts", "undone", "reverts"]).where(ours, entries.c.number.in_(numbers))
    ):
        for one in (entry.posts or "").split():
            posted = Posted(*map(int, one.split("/")))
            later = select(entries.c.undone).where(
                ours, entries.c.number > entry.number, entries.c.posts.contains(str(posted))
            )
            undone = entry.undone or db.scalar(later.order_by(entries.c.number.desc()).limit(1))
            found[posted] = "" if not undone else "Redone" if entry.reverts else "Undone"
    return found
