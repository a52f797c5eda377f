"""The rest of a reply that was too long to post. What a turn said cannot be made again, so it is kept."""

import secrets
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import pages

_KEPT = 50  # replies in one campaign


def keep(db: Connection, campaign_id: str | None, body: str) -> str:
    """Returns its key."""
    key, ours = secrets.token_hex(8), pages.c.campaign_id == campaign_id
    db.execute(insert(pages).values(key=key, campaign_id=campaign_id, at=datetime.now(UTC), body=body))
    newest = select(pages.c.key).where(ours).order_by(pages.c.at.desc()).limit(_KEPT)
    db.execute(delete(pages).where(ours, pages.c.key.not_in(newest)))
    return key


def find(db: Connection, key: str) -> str | None:
    body: str | None = db.scalar(select(pages.c.body).where(pages.c.key == key))
    return body


def erase(db: Connection, campaign_id: str) -> None:
    db.execute(delete(pages).where(pages.c.campaign_id == campaign_id))
