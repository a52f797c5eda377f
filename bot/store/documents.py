"""Loading a campaign's documents, and saving what changed."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, exc, insert, select

from bot.core.campaign import Campaign, Change, DocumentKinds, Stored
from bot.core.documents import Document, Named, Setup
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.store.campaigns import Found
from bot.store.engines.prepared import Prepared, Step
from bot.store.scales import Scales
from bot.store.schema import channels, documents, gms, inserts

_OURS = documents.c.campaign_id == bindparam("campaign")
_THIS = _OURS & (documents.c.key == bindparam("document"))
_FETCH = Prepared(select(documents.c.body).where(_THIS))
_REMOVE = Prepared(delete(documents).where(_THIS))
PUT = Prepared(
    *(
        add.on_conflict_do_update(
            index_elements=["campaign_id", "key"],
            set_={column: add.excluded[column] for column in ("name", "owner", "version", "body")},
        )
        for _, add in inserts(documents)
    )
)


def load(db: Connection, found: Found, kinds: DocumentKinds, scales: Scales) -> Campaign:
    def fetch(key: str) -> str:
        body = str(_FETCH.rows(db, {"campaign": found.id, "document": key})[0][0])
        scales.add(len(body))
        return body

    rows = list(map(Stored._make, found.documents))
    scales.add(sum(len(row.body or "") for row in rows))
    return Campaign(kinds, rows, id=found.id, clock=found.clock, fetch=fetch)


def saving(campaign: Campaign, changes: Sequence[Change]) -> list[Step]:
    kept = [row(campaign.id, campaign.get(Document, one.key), one.after) for one in changes if one.after]
    gone = [{"campaign": campaign.id, "document": one.key} for one in changes if one.after is None]
    return [(PUT, kept), (_REMOVE, gone)]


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
