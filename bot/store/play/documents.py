"""Loading a campaign's documents, and saving what changed."""

from collections.abc import Sequence
from functools import cache

from sqlalchemy import Connection, Executable, bindparam, delete, exc, insert, select

from bot.core.campaign import Campaign, Change, DocumentKinds, Stored
from bot.core.documents import Document, Named, Setup
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.store.errors import store_errors
from bot.store.play.campaigns import Found
from bot.store.play.scales import Scales
from bot.store.schema import channels, dialect_insert, documents, gms

_OURS = documents.c.campaign_id == bindparam("campaign")
_THIS = _OURS & (documents.c.key == bindparam("document"))
_FETCH = select(documents.c.body).where(_THIS)
_REMOVE = delete(documents).where(_THIS)


def load(db: Connection, found: Found, kinds: DocumentKinds, scales: Scales) -> Campaign:
    def fetch(key: str) -> str:
        with store_errors():  # so that a caller can tell a lost database from a damaged document
            body = str(db.execute(_FETCH, {"campaign": found.id, "document": key}).scalar_one())
        scales.add(len(body))
        return body

    rows = list(map(Stored._make, found.documents))
    scales.add(sum(len(row.body or "") for row in rows))
    return Campaign(kinds, rows, id=found.id, clock=found.clock, fetch=fetch)


def save(db: Connection, campaign: Campaign, changes: Sequence[Change]) -> None:
    kept = [row(campaign.id, campaign.get(Document, one.key), one.after) for one in changes if one.after]
    gone = [{"campaign": campaign.id, "document": one.key} for one in changes if one.after is None]
    put(db, kept)
    if gone:
        db.execute(_REMOVE, gone)


def put(db: Connection, rows: Sequence[dict[str, object]]) -> None:
    """Add documents, or replace the stored documents that have the same keys."""
    if rows:
        db.execute(_upsert(db.dialect.name), rows)


@cache
def _upsert(dialect: str) -> Executable:
    statement = dialect_insert(dialect, documents)
    new_values = {column: statement.excluded[column] for column in ("name", "owner", "version", "body")}
    return statement.on_conflict_do_update(index_elements=["campaign_id", "key"], set_=new_values)


def row(campaign_id: str, document: Document, body: str) -> dict[str, object]:
    return {
        "campaign_id": campaign_id,
        "key": document.id,
        "kind": document.kind,
        "name": document.name if isinstance(document, Named) else "",
        "owner": document.owned_by,
        "bulky": document.bulky,
        "version": document.version,
        "body": body,
    }


def index(db: Connection, campaign_id: str, setup: Setup) -> None:
    db.execute(delete(gms).where(gms.c.campaign_id == campaign_id))
    db.execute(delete(channels).where(channels.c.campaign_id == campaign_id))
    for gm in {*setup.gms, *setup.gm_roles}:
        db.execute(insert(gms).values(campaign_id=campaign_id, user_or_role=gm))
    try:
        for channel in setup.channels:
            db.execute(insert(channels).values(campaign_id=campaign_id, channel_id=channel))
    except exc.IntegrityError as error:
        raise Refusal(
            f"That channel belongs to another campaign, whose GM must {code('/game unlink')} it first."
        ) from error
