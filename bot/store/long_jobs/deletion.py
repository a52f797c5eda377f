"""Deleting a campaign.

1. `hide` takes the campaign off its server. The campaign then waits for a week, whole, for `restoring.py`.
2. `begin_erasing` starts the job that erases the campaign: after the week, or at once if a GM says so.
3. The job deletes the campaign's rows in batches.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from bot.common.archive import exporting
from bot.core import limits
from bot.core.card import Card
from bot.store import dates, jobs, schema
from bot.store.batches import Span
from bot.store.jobs import ErasureInProgress, Job, Stage
from bot.store.maintenance import purging
from bot.store.play import campaigns, turns
from bot.store.play.turns import Request

_CAMPAIGN = schema.campaigns.c


class HiddenCampaign(NamedTuple):
    id: str
    reply: Card


def hide(db: Connection, request: Request, clock_at_export: str, *, erase_now: bool) -> HiddenCampaign | None:
    """Take a campaign off its server, and free its channels.

    `clock_at_export` is the campaign's clock when the actor was handed an export. If the campaign has changed
    since then, the campaign stays, and the result is None.
    """
    campaign_row = campaigns.lock(db, request.place, request.actor, interaction_id=None)
    if campaign_row.job:  # Erasure is the only job that a campaign on a server can have.
        raise ErasureInProgress
    turn = turns.begin(db, request, campaign_row)
    request.require_awaited()
    exporting.require_right_to_delete(turn)
    if erase_now:
        exporting.require_right_to_erase_now(turn)
    clock_before_lock = campaign_row.clock - 1  # Taking the lock has advanced the clock.
    if str(clock_before_lock) != clock_at_export:
        return None

    is_this_campaign = _CAMPAIGN.id == campaign_row.id
    if erase_now:
        begin_erasing(db, is_this_campaign)
        return HiddenCampaign(campaign_row.id, exporting.erasure_card(turn))

    server_id = request.place.server_id
    waiting_count = db.scalar(select(func.count()).where(_CAMPAIGN.deleted_from == server_id)) or 0
    exporting.require_room_to_wait(waiting_count)
    db.execute(
        update(schema.campaigns)
        .where(is_this_campaign)
        .values(server_id=jobs.NO_SERVER, deleted_from=server_id, deleted_at=dates.now())
    )
    # The campaign's rows in `gms` stay, as they say who may restore the campaign.
    for table in (schema.channels, schema.live_cards, schema.pages):
        db.execute(delete(table).where(table.c.campaign_id == campaign_row.id))
    return HiddenCampaign(campaign_row.id, exporting.deletion_card(turn))


def has_overdue(db: Connection) -> bool:
    """Whether any deleted campaign has waited for its full time."""
    return db.scalar(select(_CAMPAIGN.id).where(_is_overdue()).limit(1)) is not None


def begin_erasing_overdue(db: Connection) -> None:
    begin_erasing(db, _is_overdue())


def begin_erasing(db: Connection, which: ColumnElement[bool]) -> None:
    """Start the job that erases each campaign whose row meets a condition. There is no way back."""
    statement = (
        update(schema.campaigns)
        .where(which)
        .values(
            server_id=jobs.NO_SERVER, deleted_from=None, deleted_at=None, **jobs.stage_columns(Stage.DELETING)
        )
    )
    campaign_ids = list(db.scalars(statement.returning(_CAMPAIGN.id)))
    for table in (schema.channels, schema.gms, schema.live_cards, schema.pages):
        db.execute(delete(table).where(table.c.campaign_id.in_(campaign_ids)))


def _is_overdue() -> ColumnElement[bool]:
    return _CAMPAIGN.deleted_at <= dates.now() - limits.DELETED_CAMPAIGN_WAITS


def delete_entries(db: Connection, job: Job, span: Span) -> None:
    if jobs.lock(db, job):
        for table in (schema.subjects, schema.entries):
            db.execute(delete(table).where(span.rows_in(table, job.campaign_id)))


def delete_documents(db: Connection, job: Job, keys: Iterable[str]) -> None:
    if jobs.lock(db, job):
        columns = schema.documents.c
        db.execute(
            delete(schema.documents).where(columns.campaign_id == job.campaign_id, columns.key.in_(keys))
        )


def finish(db: Connection, job: Job) -> None:
    """Delete the campaign's own row, and with it any row that still refers to the campaign."""
    db.execute(delete(schema.campaigns).where(schema.campaigns.c.id == job.campaign_id))
    purging.note_purge_due(db)
