"""`/game restore`: bringing back a deleted campaign that is still waiting. `deletion.py` has the stages."""

from sqlalchemy import Connection, exists, select, update

from bot.common.archive import exporting
from bot.common.kinds import kinds_of
from bot.core import limits, names
from bot.core.card import Card
from bot.core.documents import Setup
from bot.core.refusal import Refusal
from bot.core.text import code, listing
from bot.store import dates, schema
from bot.store.jobs import ErasureInProgress
from bot.store.play import campaigns, documents
from bot.store.play.read_budget import ReadBudget
from bot.store.play.turns import Request

_CAMPAIGN = schema.campaigns.c


def restorable(db: Connection, request: Request) -> dict[str, str]:
    """The ids of the deleted campaigns that the actor may restore on this server, by name.

    A GM may restore their own campaigns, and a member with Manage Server may restore any campaign.
    """
    campaigns.require_server(request.place)
    query = (
        select(schema.documents.c.name, _CAMPAIGN.id, _CAMPAIGN.deleted_at)
        .join_from(schema.campaigns, schema.documents)
        .where(
            _CAMPAIGN.deleted_from == request.place.server_id,
            _CAMPAIGN.deleted_at > dates.now() - limits.DELETED_CAMPAIGN_WAITS,
            schema.documents.c.key == Setup.kind,
        )
        .order_by(_CAMPAIGN.deleted_at.desc())
    )
    actor = request.actor
    if not actor.manages_server:
        gms = schema.gms.c
        is_gm = exists().where(
            gms.campaign_id == _CAMPAIGN.id, gms.user_or_role.in_([actor.id, *actor.roles])
        )
        query = query.where(is_gm)
    rows = db.execute(query).all()

    folded_names = [names.fold(row.name) for row in rows]
    labelled_ids = []
    for row in rows:
        label = row.name
        if folded_names.count(names.fold(row.name)) > 1:
            label += f" (deleted {dates.in_utc(row.deleted_at):%d %b %H:%M} UTC)"
        labelled_ids.append((label, row.id))
    return names.numbered(labelled_ids)


def restore(db: Connection, request: Request, typed_name: str | None) -> Card:
    """Put a deleted campaign back on its server, in those of its channels that are still free.

    No rule is played, so that even a campaign with a damaged document can be restored.
    """
    campaign_id = _chosen_campaign(restorable(db, request), typed_name)
    request.require_awaited()
    campaigns.require_room_on_server(db, request.place)
    put_back = (
        update(schema.campaigns)
        .where(_CAMPAIGN.id == campaign_id, _CAMPAIGN.deleted_from == request.place.server_id)
        .values(server_id=request.place.server_id, deleted_from=None, deleted_at=None)
    )
    if db.execute(put_back).rowcount == 0:  # Another process has just restored or erased the campaign.
        raise _nothing_to_restore()
    campaign_row = campaigns.by_id(db, campaign_id)
    assert campaign_row is not None
    if campaign_row.job:  # Erasure is the only job that a waiting campaign can have.
        raise ErasureInProgress

    kinds = kinds_of(request.games[campaign_row.game])
    campaign = documents.load(db, campaign_row, kinds, ReadBudget(limited=False))
    setup = campaign.setup
    linked = schema.channels.c.channel_id
    taken_channels = list(db.scalars(select(linked).where(linked.in_(setup.channels)).order_by(linked)))
    if taken_channels:
        setup.channels = [channel for channel in setup.channels if channel not in taken_channels]
        documents.save(db, campaign, campaign.changes())
    documents.index_setup(db, campaign_id, setup)
    return exporting.restored_card(setup, request.actor.id, taken_channels)


def _chosen_campaign(ids_by_name: dict[str, str], typed_name: str | None) -> str:
    if not ids_by_name:
        raise _nothing_to_restore()
    if typed_name is not None:
        return names.resolve(typed_name, ids_by_name, "deleted campaign")
    if len(ids_by_name) > 1:
        raise Refusal(f"Name the {code('campaign')} to restore: {listing(ids_by_name, 'or')}.")
    [campaign_id] = ids_by_name.values()
    return campaign_id


def _nothing_to_restore() -> Refusal:
    return Refusal(
        f"No campaign of yours is waiting to be restored on this server. A deleted campaign waits "
        f"{limits.DELETED_CAMPAIGN_WAITS.days} days, for its GMs and for members with Manage Server. "
        f"After that, {code('/game import')} starts it again from an export."
    )
