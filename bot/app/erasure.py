"""/forget-me, in every campaign of a server at once."""

import logging
from collections.abc import Iterable
from functools import partial

from bot.app.app import App
from bot.app.long_jobs import Progress
from bot.common import erasure as rules
from bot.common.archive import exporting
from bot.core.card import Card
from bot.core.recording import Played
from bot.store import jobs
from bot.store.jobs import Job, Stage
from bot.store.long_jobs import erasure
from bot.store.maintenance import purging
from bot.store.play.campaigns import Place
from bot.store.play.turns import Request

log = logging.getLogger(__name__)


async def ask(app: App, request: Request) -> Card:
    async with app.jobs.lines[request.server]:
        involved = await _involved(app, request)
        return await app.database.read(lambda db: erasure.ask(db, request, involved))


async def forget(app: App, request: Request, argument: str) -> Played:
    agreed = exporting.confirmed(argument, request.actor.id)
    async with app.jobs.lines[request.server]:
        involved = await _involved(app, request)
        for campaign_id in involved:  # a rehearsal, as there is no way back from the commit
            await _departure(app, request, campaign_id)
        with app.jobs.seeing_to(*involved):
            async with app.alone(request.server):  # so its commands wait for the sheets, and are not refused
                begun = await app.database.write(lambda db: erasure.commit_to(db, request, involved, agreed))
                if isinstance(begun, Card):
                    return Played(begun)
                done = await _carry_on(app, request, begun, Stage.FORGETTING_SHEETS)
            done = await _carry_on(app, request, begun, Stage.FORGETTING_HISTORY) and done
    await purging.purge(app.database)
    return Played(rules.forgotten(done=done), erased=True)


async def resume(app: App, job: Job) -> None:
    """After a stop, or a spell without the database."""
    request = app.in_any_game(app.request(Place(jobs.NOWHERE), erasure.erased_user_of(job)))
    with app.jobs.seeing_to(job.campaign_id):
        for stage in (Stage.FORGETTING_SHEETS, Stage.FORGETTING_HISTORY):
            await _carry_on(app, request, [job.campaign_id], stage)


async def _involved(app: App, request: Request) -> list[str]:
    read, person = app.database.read, request.actor.id
    return [
        one
        for one in await read(lambda db: erasure.on_server(db, request))
        if await read(partial(erasure.knows_of, campaign_id=one, person=person))
    ]


async def _departure(app: App, request: Request, campaign_id: str) -> erasure.Departure | None:
    return await app.read_apart(request, lambda db: erasure.departure(db, request, campaign_id))


async def _carry_on(app: App, request: Request, campaign_ids: Iterable[str], stage: Stage) -> bool:
    """Take campaigns through a stage. False if some of it is left for the upkeep."""
    step = _drop_sheets if stage is Stage.FORGETTING_SHEETS else _rewrite_history
    try:
        for campaign_id in campaign_ids:
            find = partial(jobs.find, campaign_id=campaign_id)
            while (job := await app.database.read(find)) and job.stage == stage:
                if erasure.erased_user_of(job).id != request.actor.id:  # another process has finished ours
                    break
                await step(app, request, job)
    except Exception:
        log.warning("An erasure is left for the next upkeep", exc_info=True)
        return False
    return True


async def _drop_sheets(app: App, request: Request, job: Job) -> None:
    if going := await _departure(app, request, job.campaign_id):
        await app.jobs.write(lambda db: erasure.drop_sheets(db, request, job, going))
        app.committed(request, going.played)


async def _rewrite_history(app: App, request: Request, job: Job) -> None:
    """Returns early if another process has done a batch first."""
    read, (erased_user, last) = app.database.read, erasure.Rewriting.load(job.notes)
    total = await read(lambda db: jobs.count(db, job.campaign_id))
    progress = Progress(request.report, "Taking you out of the history", total)
    async for span in app.jobs.spans(job.campaign_id, job.cursor):
        if span.first > last:
            break
        span = span._replace(last=min(span.last, last))
        now = await app.read_apart(
            request,
            partial(erasure.anonymous_batch, request=request, job=job, span=span, erased_user=erased_user),
        )
        if not await app.jobs.write(
            partial(erasure.rewrite, job=job, span=span, erased_user=erased_user, rewritten=now)
        ):
            return
        job = job._replace(cursor=span.last)
        progress.add(span.entries)
    await app.jobs.write(lambda db: erasure.finish(db, job))
    app.committed(request, Played(rules.forgotten(), job.campaign_id, erased=True))  # for live cards
