"""The parts of a reply that wait behind a button: further pages, and a card's details.

A turn cannot be replayed, so those parts are stored.
"""

import secrets
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import pages

_MOST_REPLIES = 200  # in one campaign


def keep(db: Connection, campaign_id: str | None, body: str) -> str:
    """Store a reply's pages, drop the campaign's oldest replies, and return the new reply's key."""
    key = secrets.token_hex(8)
    db.execute(insert(pages).values(key=key, campaign_id=campaign_id, at=datetime.now(UTC), body=body))
    in_campaign = pages.c.campaign_id == campaign_id
    newest_keys = select(pages.c.key).where(in_campaign).order_by(pages.c.at.desc()).limit(_MOST_REPLIES)
    db.execute(delete(pages).where(in_campaign, pages.c.key.not_in(newest_keys)))
    return key


def find(db: Connection, key: str) -> str | None:
    body: str | None = db.scalar(select(pages.c.body).where(pages.c.key == key))
    return body


def erase(db: Connection, campaign_id: str) -> None:
    db.execute(delete(pages).where(pages.c.campaign_id == campaign_id))
