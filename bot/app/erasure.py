"""Erasing a person from the campaigns of one server, or of all. The store's `erasure.py` has the stages."""

import logging
from collections.abc import Iterable
from contextlib import AsyncExitStack
from functools import partial
from typing import NamedTuple

from bot.app.app import App
from bot.app.long_jobs import Progress
from bot.common import erasure as rules
from bot.common.archive import exporting
from bot.common.erasure import Circumstances
from bot.core.card import Card
from bot.core.erased_user import ErasedUser
from bot.core.recording import Played
from bot.core.turn import Actor
from bot.store import batches, jobs
from bot.store.batches import Span
from bot.store.database import Connection, StoreError
from bot.store.jobs import Job, Stage
from bot.store.long_jobs import erasure, history_erasure
from bot.store.long_jobs.erasure import Begun, SheetErasure
from bot.store.long_jobs.history_erasure import HistoryErasure
from bot.store.maintenance import daily_backups, forgotten, purging
from bot.store.maintenance.forgotten import ForgetRequest
from bot.store.play.campaigns import Place
from bot.store.play.turns import Request

log = logging.getLogger(__name__)


class Erased(NamedTuple):
    campaign_count: int
    macro_count: int


async def ask(app: App, request: Request) -> Card:
    """Show the actor what would be erased, with a button to confirm."""
    circumstances = await _circumstances(app, request)
    async with app.jobs.server_locks[request.server]:
        campaign_ids = await _campaigns_that_know_actor(app, request)
        return await app.database.read(lambda db: erasure.ask(db, request, campaign_ids, circumstances))


async def forget(app: App, request: Request, argument: str) -> Played:
    """Erase the actor, who has pressed the button that confirms `/forget-me`.

    The button's `argument` holds a fingerprint of the sheets and macros that the actor was shown.
    """
    agreed_fingerprint = exporting.confirmed_terms(argument, request.actor.id)
    circumstances = await _circumstances(app, request)
    async with app.jobs.server_locks[request.server]:
        campaign_ids = await _campaigns_that_know_actor(app, request)
        await _rehearse(app, request, campaign_ids)
        forget_request = forgotten.new_request(request.actor.id, request.place.server_id)

        def begin_if_unchanged(db: Connection) -> Card | Begun:
            question = erasure.ask_again_if_changed(
                db, request, campaign_ids, circumstances, agreed_fingerprint
            )
            if question is not None:
                return question
            return erasure.begin(db, request, campaign_ids, forget_request)

        server_ids = await app.database.read(lambda db: erasure.server_ids(db, campaign_ids))
        with app.jobs.working_on(*campaign_ids):
            # The servers' commands would be refused until the sheets are gone, so have the commands wait.
            async with AsyncExitStack() as pauses:
                for server_id in server_ids:
                    await pauses.enter_async_context(app.pausing_commands(server_id))
                begun = await app.database.write(begin_if_unchanged)
                if isinstance(begun, Card):  # Nothing was erased, and the card asks again.
                    return Played(begun)
                await forgotten.record_among_backups(app.database, forget_request)
                sheets_done = await _run_stage(app, request, begun.campaign_ids, Stage.ERASING_SHEETS)
            history_done = await _run_stage(app, request, begun.campaign_ids, Stage.ERASING_HISTORY)
    await purging.purge(app.database)
    return Played(rules.forgotten(circumstances, done=sheets_done and history_done), erased=True)


async def forget_everywhere(app: App, user_id: int) -> Erased:
    """Erase a person from every server, on the word of whoever runs the bot."""
    forget_request = forgotten.new_request(user_id, server_id=None)
    await forgotten.record_among_backups(app.database, forget_request)
    erased = await erase_without_asking(app, user_id, forget_request)
    await purging.purge(app.database)
    return erased


async def erase_without_asking(app: App, user_id: int, forget_request: ForgetRequest) -> Erased:
    """Carry out a request to be forgotten that needs no further confirmation."""
    place = Place(forget_request.server_id)
    if forget_request.server_id == forgotten.EVERY_SERVER:
        place = Place(server_id=None)
    request = app.in_any_game(app.request(place, Actor(user_id)))

    # A campaign can have only one job, so finish the erasures that are under way.
    for job in await app.database.read(jobs.unfinished):
        if job.stage in (Stage.ERASING_SHEETS, Stage.ERASING_HISTORY):
            await resume(app, job)

    campaign_ids = await _campaigns_that_know_actor(app, request)
    await _rehearse(app, request, campaign_ids)
    begun = await app.database.write(lambda db: erasure.begin(db, request, campaign_ids, forget_request))
    for stage in (Stage.ERASING_SHEETS, Stage.ERASING_HISTORY):
        if not await _run_stage(app, request, begun.campaign_ids, stage):
            raise StoreError("An erasure could not be finished. Run the command again.")
    return Erased(len(begun.campaign_ids), begun.macro_count)


async def resume(app: App, job: Job) -> None:
    """Finish an erasure that was cut short, because the bot stopped or lost its database."""
    request = app.in_any_game(app.request(Place(jobs.NO_SERVER), erasure.actor_of(job)))
    with app.jobs.working_on(job.campaign_id):
        await _run_stage(app, request, [job.campaign_id], Stage.ERASING_SHEETS)
        await _run_stage(app, request, [job.campaign_id], Stage.ERASING_HISTORY)


async def _circumstances(app: App, request: Request) -> Circumstances:
    return Circumstances(
        everywhere=request.place.server_id is None,
        backups_exist=await daily_backups.any_backup_exists(app.database),
        last_backup_goes_by=app.retention.last_backup_goes_by(),
    )


async def _rehearse(app: App, request: Request, campaign_ids: Iterable[str]) -> None:
    """Have a campaign that cannot be read refuse now, before the erasure has begun."""
    for campaign_id in campaign_ids:
        await _plan_sheet_erasure(app, request, campaign_id)


async def _campaigns_that_know_actor(app: App, request: Request) -> list[str]:
    if request.place.server_id is not None:
        return await _search_campaigns(app, request)
    # A search of every server reads every history. Such searches take turns, to leave connections for play.
    async with app.jobs.search_lock:
        return await _search_campaigns(app, request)


async def _search_campaigns(app: App, request: Request) -> list[str]:
    campaign_ids = []
    for campaign_id in await app.database.read(lambda db: erasure.campaign_ids_within_reach(db, request)):
        if await app.database.read(
            partial(erasure.knows_of, campaign_id=campaign_id, user_id=request.actor.id)
        ):
            campaign_ids.append(campaign_id)
    return campaign_ids


async def _run_stage(app: App, request: Request, campaign_ids: Iterable[str], stage: Stage) -> bool:
    """Take each campaign through a stage. Return False after an error, and `upkeep.py` does the rest."""
    try:
        for campaign_id in campaign_ids:
            await _run_stage_in_campaign(app, request, campaign_id, stage)
    except Exception:
        log.warning("An erasure is left for the next upkeep", exc_info=True)
        return False
    return True


async def _run_stage_in_campaign(app: App, request: Request, campaign_id: str, stage: Stage) -> None:
    """Work on a campaign's job until the job has left `stage`.

    Another process may be working on the same job, so the job is read afresh after each attempt.
    """
    while True:
        job = await app.database.read(lambda db: jobs.find(db, campaign_id))
        if job is None or job.stage != stage:
            return
        if erasure.actor_of(job).id != request.actor.id:
            return  # Another process has finished this erasure, and somebody else's has begun since.
        if stage is Stage.ERASING_SHEETS:
            await _erase_sheets(app, request, job)
        else:
            await _erase_history(app, request, job)


async def _plan_sheet_erasure(app: App, request: Request, campaign_id: str) -> SheetErasure | None:
    return await app.read_in_thread(request, lambda db: erasure.plan_sheet_erasure(db, request, campaign_id))


async def _erase_sheets(app: App, request: Request, job: Job) -> None:
    plan = await _plan_sheet_erasure(app, request, job.campaign_id)
    if plan is not None:
        await app.jobs.write(lambda db: erasure.save_sheet_erasure(db, request, job, plan))
        app.tell_listeners(request, plan.played)


async def _erase_history(app: App, request: Request, job: Job) -> None:
    """Rewrite the history from the job's cursor on. Stop early if another process has done a batch first."""
    notes = HistoryErasure.from_notes(job.notes)
    entry_count = await app.database.read(lambda db: batches.count_entries(db, job.campaign_id))
    progress = Progress(request.report, "Taking you out of the history", entry_count)
    async for span in app.jobs.spans(job.campaign_id, after=job.cursor):
        if span.first > notes.last_entry:
            break
        span = span._replace(last=min(span.last, notes.last_entry))
        if not await _erase_batch(app, request, job, span, notes.erased_user):
            return
        job = job._replace(cursor=span.last)
        progress.add(span.entry_count)
    await app.jobs.write(lambda db: history_erasure.finish(db, job))
    # Live cards may still show the user. Their keeper is a listener, and redraws them after an erasure.
    app.tell_listeners(request, Played(Card("Forgotten"), job.campaign_id, erased=True))


async def _erase_batch(app: App, request: Request, job: Job, span: Span, erased_user: ErasedUser) -> bool:
    """Rewrite one span of the history. Return False if another process has done this span first."""
    rewrites = await app.read_in_thread(
        request, lambda db: history_erasure.plan_batch(db, request, job, span, erased_user)
    )
    return await app.jobs.write(lambda db: history_erasure.save_batch(db, job, span, erased_user, rewrites))
