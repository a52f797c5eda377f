"""Loading a campaign's documents, and saving the documents that a turn changed."""

from collections.abc import Sequence
from functools import cache

from sqlalchemy import Connection, Executable, bindparam, delete, exc, insert, select

from bot.core.campaign import Campaign, Change, DocumentKinds
from bot.core.documents import Document, Named, Setup
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.store.errors import store_errors
from bot.store.play.campaigns import FoundCampaign
from bot.store.play.read_budget import ReadBudget
from bot.store.schema import campaigns, channels, dialect_insert, documents, gms

_IS_THE_DOCUMENT = (documents.c.campaign_id == bindparam("campaign")) & (
    documents.c.key == bindparam("document")
)
_FETCH_BODY = select(documents.c.body).where(_IS_THE_DOCUMENT)
_DELETE = delete(documents).where(_IS_THE_DOCUMENT)


def load(db: Connection, campaign_row: FoundCampaign, kinds: DocumentKinds, budget: ReadBudget) -> Campaign:
    """A working copy of a campaign.

    The copy fetches a bulky document when a rule or an upgrade step first asks for that document. So `db`
    must stay open for as long as anything is parsed.
    """

    def fetch_body(key: str) -> str:
        with store_errors():  # so that a caller can tell a lost database from a damaged document
            body = str(db.execute(_FETCH_BODY, {"campaign": campaign_row.id, "document": key}).scalar_one())
        budget.spend(len(body))
        return body

    budget.spend(sum(len(stored.body or "") for stored in campaign_row.documents))
    return Campaign(
        kinds, campaign_row.documents, id=campaign_row.id, clock=campaign_row.clock, fetch=fetch_body
    )


def save(db: Connection, campaign: Campaign, changes: Sequence[Change]) -> None:
    rows = []
    removed = []
    for change in changes:
        if change.after is None:
            removed.append({"campaign": campaign.id, "document": change.key})
        else:
            rows.append(as_row(campaign.id, campaign.get(Document, change.key), change.after))
    put_rows(db, rows)
    if removed:
        db.execute(_DELETE, removed)


def put_rows(db: Connection, rows: Sequence[dict[str, object]]) -> None:
    """Add documents, or replace the stored documents that have the same keys."""
    if rows:
        db.execute(_upsert(db.dialect.name), rows)


def as_row(campaign_id: str, document: Document, body: str) -> dict[str, object]:
    """A document's row in the `documents` table. `body` is the document's JSON."""
    name = ""
    if isinstance(document, Named):
        name = document.name
    return {
        "campaign_id": campaign_id,
        "key": document.id,
        "kind": document.kind,
        "name": name,
        "owner": document.owned_by,
        "bulky": document.bulky,
        "version": document.version,
        "body": body,
    }


def index_setup(db: Connection, campaign_id: str, setup: Setup) -> None:
    """Copy a campaign's GMs and channels into the tables by which campaigns are looked up."""
    db.execute(delete(gms).where(gms.c.campaign_id == campaign_id))
    db.execute(delete(channels).where(channels.c.campaign_id == campaign_id))
    for user_or_role in {*setup.gms, *setup.gm_roles}:
        db.execute(insert(gms).values(campaign_id=campaign_id, user_or_role=user_or_role))
    # A deleted campaign holds no channel while it waits, even if an erasure changes its GMs.
    if db.scalar(select(campaigns.c.deleted_at).where(campaigns.c.id == campaign_id)):
        return
    try:
        for channel_id in setup.channels:
            db.execute(insert(channels).values(campaign_id=campaign_id, channel_id=channel_id))
    except exc.IntegrityError as error:  # The `channels` table allows each channel one row.
        raise Refusal(
            f"That channel belongs to another campaign, whose GM must {code('/game unlink')} it first."
        ) from error


@cache
def _upsert(dialect: str) -> Executable:
    statement = dialect_insert(dialect, documents)
    new_values = {column: statement.excluded[column] for column in ("name", "owner", "version", "body")}
    return statement.on_conflict_do_update(index_elements=["campaign_id", "key"], set_=new_values)
