"""Deleting a campaign. One transaction hides the campaign, and its rows are then deleted in batches."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, update

from bot.common.archive import exporting
from bot.core.card import Card
from bot.store import jobs, schema
from bot.store.batches import Span
from bot.store.jobs import ErasureInProgress, Job, Stage
from bot.store.maintenance import purging
from bot.store.play import campaigns, turns
from bot.store.play.turns import Request


class HiddenCampaign(NamedTuple):
    id: str
    reply: Card


def hide(db: Connection, request: Request, clock_at_export: str) -> HiddenCampaign | None:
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
    clock_before_lock = campaign_row.clock - 1  # Taking the lock has advanced the clock.
    if str(clock_before_lock) != clock_at_export:
        return None
    db.execute(
        update(schema.campaigns)
        .where(schema.campaigns.c.id == campaign_row.id)
        .values(server_id=jobs.NO_SERVER, **jobs.stage_columns(Stage.DELETING))
    )
    for table in (schema.channels, schema.gms, schema.live_cards, schema.pages):
        db.execute(delete(table).where(table.c.campaign_id == campaign_row.id))
    return HiddenCampaign(campaign_row.id, exporting.deletion_card(turn))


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
