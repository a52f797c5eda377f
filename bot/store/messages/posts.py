"""Where each entry's cards were posted, so that an undo can mark those messages."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select, update

from bot.store.schema import entries

_APPEND_POST = (
    update(entries)
    .where(entries.c.campaign_id == bindparam("campaign"), entries.c.number == bindparam("entry"))
    .values(posts=func.coalesce(entries.c.posts, "") + bindparam("posted", type_=entries.c.posts.type))
)


class Posted(NamedTuple):
    """A message in Discord."""

    channel_id: int
    message_id: int


class EntryPost(NamedTuple):
    """A message that shows one of an entry's cards."""

    campaign_id: str
    entry_number: int
    message: Posted


def add(db: Connection, posts: Sequence[EntryPost]) -> None:
    # The posts are sorted so that two writers lock rows in the same order, and cannot deadlock.
    parameters = [
        {"campaign": post.campaign_id, "entry": post.entry_number, "posted": _dump(post.message)}
        for post in sorted(posts)
    ]
    db.execute(_APPEND_POST, parameters)


def marks(db: Connection, campaign_id: str, numbers: Iterable[int]) -> dict[Posted, str]:
    """The messages of these entries, each with the mark that it should have: "Undone", "Redone" or ""."""
    query = select(*entries.c["number", "posts", "undone", "reverts"]).where(
        entries.c.campaign_id == campaign_id, entries.c.number.in_(numbers)
    )
    marks_by_message = {}
    for entry in db.execute(query):
        for message in _load(entry.posts):
            marks_by_message[message] = _mark(db, campaign_id, entry, message)
    return marks_by_message


def _mark(db: Connection, campaign_id: str, entry: Row[Any], message: Posted) -> str:
    if not entry.undone and not _is_last_redraw_undone(db, campaign_id, entry.number, message):
        return ""
    if entry.reverts:  # The entry is an undo, and undoing an undo is a redo.
        return "Redone"
    return "Undone"


def _is_last_redraw_undone(db: Connection, campaign_id: str, number: int, message: Posted) -> bool:
    """Whether the newest entry that redrew the message, after entry `number`, is undone.

    Answering a prompt makes a new entry and redraws the prompt's message, so one message can belong to
    several entries. The result is False if no later entry redrew the message.
    """
    later_entries = select(entries.c.undone).where(
        entries.c.campaign_id == campaign_id,
        entries.c.number > number,
        entries.c.posts.contains(_dump(message)),
    )
    return bool(db.scalar(later_entries.order_by(entries.c.number.desc()).limit(1)))


def _dump(message: Posted) -> str:
    """A message as the `posts` column stores it. The space separates the message from any earlier message."""
    return f" {message.channel_id}/{message.message_id}"


def _load(stored: str | None) -> list[Posted]:
    messages = []
    for word in (stored or "").split():
        channel_id, message_id = word.split("/")
        messages.append(Posted(int(channel_id), int(message_id)))
    return messages
