"""Whole campaigns: export, import and deletion, each in batches."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial

from bot.app import fairness
from bot.app.app import App
from bot.app.long_jobs import Progress
from bot.common.archive import exporting, importing
from bot.common.archive.archive_file import ArchiveFile
from bot.common.archive.exporting import Export
from bot.common.archive.packing import Packer
from bot.core import recording
from bot.core.card import Card
from bot.core.recording import Played
from bot.store import jobs
from bot.store.database import Snapshot, StoreError
from bot.store.jobs import Job, Stage
from bot.store.long_jobs import exports, imports
from bot.store.long_jobs.imports import NewRows
from bot.store.maintenance import purging
from bot.store.play import campaigns, turns
from bot.store.play.turns import Request

log = logging.getLogger(__name__)


async def export(app: App, request: Request, today: date) -> Card:
    _, card = await _export(app, request, today, to_delete=False)
    return card


async def offer_deletion(app: App, request: Request, today: date, *, again: bool = False) -> Played:
    """The question follows the file, so it is never asked if the file could not be sent."""
    request = replace(request, place=replace(request.place, exactly=True))
    made, card = await _export(app, request, today, to_delete=True)
    question = exporting.confirm_deletion(made, request.actor.id, again=again)
    return Played(replace(card, then=[question]), made.campaign_id)


async def delete(app: App, request: Request, today: date, argument: str) -> Played:
    exported_at = exporting.confirmed(argument, request.actor.id)
    removed = await app.write(request, lambda db: exports.remove(db, request, exported_at))
    if removed is None:
        return await offer_deletion(app, request, today, again=True)
    card, campaign_id = removed
    try:
        await clear_away(app, campaign_id, request.report)
    except StoreError as error:
        log.warning("The rows of a deleted campaign stay until the next upkeep: %s", error)
    await purging.purge(app.database)
    return Played(card, erased=True)


async def take_in(
    app: App, request: Request, download: Callable[[], Awaitable[bytes]], around: importing.Surroundings
) -> Played:
    async with app.jobs.lines[request.server]:
        await app.read(request, lambda db: campaigns.require_room(db, request.place))
        async with app.jobs.room_for_a_file:
            file = ArchiveFile(await download())
            request.report("Reading the file…")
            outline = await fairness.in_slices(request.server, file.survey())
            arrival = importing.Arrival(request.games[outline.game], outline.clock)
            job = imports.new_job()
            with app.jobs.seeing_to(job.campaign_id):
                try:
                    played = await _assemble(app, request, job, file, arrival, around)
                except Exception:
                    await abandon(app, job)
                    raise
    return app.committed(request, played)


async def abandon(app: App, job: Job) -> None:
    """Clear away an import that will never be finished."""
    try:
        await app.jobs.write(lambda db: imports.abandon(db, job))
        await clear_away(app, job.campaign_id)
    except StoreError as error:
        log.warning("The rows of an unfinished import stay until the next upkeep: %s", error)
    await purging.purge(app.database)


async def clear_away(app: App, campaign_id: str, report: Callable[[str], None] = lambda _: None) -> None:
    """Delete the rows of a campaign that is leaving."""
    read = app.database.read
    with app.jobs.seeing_to(campaign_id):
        job = await read(lambda db: jobs.find(db, campaign_id))
        if job is None or job.stage != Stage.LEAVING:
            return
        progress = Progress(report, "Erasing", await read(lambda db: jobs.count(db, campaign_id)))
        async for span in app.jobs.spans(campaign_id):
            await app.jobs.write(partial(exports.drop_history, job=job, span=span))
            progress.add(span.entries)
        for keys in await read(lambda db: jobs.document_batches(db, campaign_id)):
            await app.jobs.write(partial(exports.drop_documents, job=job, keys=keys))
        await app.jobs.write(lambda db: exports.drop_the_rest(db, job))


async def _assemble(
    app: App,
    request: Request,
    job: Job,
    file: ArchiveFile,
    arrival: importing.Arrival,
    around: importing.Surroundings,
) -> Played:
    async def write(rows: Iterator[tuple[list[NewRows], int]]) -> None:
        batches = jobs.batched(rows)
        while batch := await fairness.heavy(request.server, lambda: next(batches, None)):
            await app.jobs.write(partial(imports.add, job=job, batch=batch))
            progress.add(len(batch))

    progress = Progress(request.report, "Importing", file.length)
    await fairness.in_slices(request.server, arrival.collect_documents(file.documents()))
    await app.jobs.write(lambda db: imports.begin(db, job, arrival.game.key))
    await write(
        imports.document_rows(job.campaign_id, document, body)
        for document, body in arrival.upgraded_documents()
    )
    await write(
        imports.entry_rows(job.campaign_id, entry) for entry in arrival.checked_history(file.history())
    )
    turn = turns.detached(request, arrival.game, arrival.campaign(job.campaign_id))
    played = await fairness.heavy(
        request.server, lambda: recording.play(turn, lambda turn: importing.arrive(turn, arrival, around))
    )
    await write(imports.changed_rows(turn.campaign, played.to_save))
    await app.write(request, lambda db: imports.publish(db, request, job, turn.campaign, played))
    return played


async def _export(app: App, request: Request, today: date, *, to_delete: bool) -> tuple[Export, Card]:
    async with app.jobs.lines[request.server], app.jobs.room_for_a_file, app.database.snapshot() as read:
        made, entries = await read(lambda db: exports.begin(db, request, to_delete=to_delete))
        packer = Packer(made.game, made.clock)

        def pack_documents(rows: exports.Rows) -> None:
            packer.add_documents(made.documents(exports.as_saved(rows)))

        for keys in await read(lambda db: jobs.document_batches(db, made.campaign_id)):
            rows = await read(partial(exports.read_documents, campaign_id=made.campaign_id, keys=keys))
            await fairness.heavy(request.server, partial(pack_documents, rows))

        history = partial(_pack_history, read, request.server, made, packer)
        whole = await history(Progress(request.report, "Exporting", entries), images=True)
        if not whole and packer.has_images:
            packer.start_again_without_images()
            await history(Progress(request.report, "Exporting again, to fit", entries), images=False)
        packed = await fairness.heavy(request.server, lambda: packer.finish(entries))
    return made, exporting.handed_over(made, packed, today)


async def _pack_history(
    read: Snapshot, server: int, made: Export, packer: Packer, progress: Progress, *, images: bool
) -> bool:
    """Whether all of it fitted."""

    def pack(rows: exports.Rows, about: exports.Rows) -> bool:
        return packer.add_older(made.entries(exports.as_past(rows, about)))

    before = made.clock + 1
    while spans := await read(partial(jobs.spans_before, campaign_id=made.campaign_id, number=before)):
        for span in spans:
            batch = await read(
                partial(exports.read_history, campaign_id=made.campaign_id, span=span, images=images)
            )
            if not await fairness.heavy(server, partial(pack, *batch)):
                return False
            progress.add(span.entries)
        before = spans[-1].first
    return True
