"""Exporting, importing, deleting and restoring campaigns. Other commands run between a job's batches."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TypeVar

from bot.app import fairness
from bot.app.app import App
from bot.app.long_jobs import Progress
from bot.common.archive import exporting, importing
from bot.common.archive.archive_file import ArchiveFile
from bot.common.archive.exporting import Export
from bot.common.archive.import_checks import ImportChecker
from bot.common.archive.importing import Surroundings
from bot.common.archive.packing import Packer
from bot.core import recording
from bot.core.card import Card
from bot.core.recording import Played
from bot.core.turn import Turn
from bot.store import batches, jobs
from bot.store.database import Snapshot, StoreError
from bot.store.jobs import Job, Stage
from bot.store.long_jobs import deletion, exports, imports, restoring
from bot.store.maintenance import purging
from bot.store.play import campaigns, turns
from bot.store.play.turns import Request

log = logging.getLogger(__name__)

T = TypeVar("T")


# Export


async def export(app: App, request: Request, today: date) -> Card:
    """A card with the campaign attached as a file."""
    _, card = await _export(app, request, today, to_delete=False)
    return card


async def _export(app: App, request: Request, today: date, *, to_delete: bool) -> tuple[Export, Card]:
    async with app.jobs.server_locks[request.server], app.jobs.file_slots, app.database.snapshot() as read:
        export, entry_count = await read(lambda db: exports.begin(db, request, to_delete=to_delete))
        packer = Packer(request.games[export.game], export.clock)
        await _pack_documents(read, request.server, export, packer)

        progress = Progress(request.report, "Exporting", entry_count)
        await _pack_history(read, request.server, export, packer, progress)
        packed = await fairness.run_in_thread(request.server, lambda: packer.finish(entry_count))
    return export, exporting.export_card(export, packed, today)


async def _pack_documents(read: Snapshot, server: int, export: Export, packer: Packer) -> None:
    def pack(rows: exports.Rows) -> None:
        packer.add_documents(export.documents(exports.as_exported_documents(rows)))

    for keys in await read(lambda db: batches.document_batches(db, export.campaign_id)):
        rows = await read(partial(exports.read_documents, campaign_id=export.campaign_id, keys=keys))
        await fairness.run_in_thread(server, partial(pack, rows))


async def _pack_history(
    read: Snapshot, server: int, export: Export, packer: Packer, progress: Progress
) -> None:
    """Pack entries, from the newest back, for as long as they fit."""

    def pack(rows: exports.HistoryRows) -> bool:
        return packer.add_older_entries(export.entries(exports.as_exported_entries(rows)))

    campaign_id = export.campaign_id
    # No entry's number is higher than the campaign's clock, so the first batch has the newest entry.
    oldest_packed = export.clock + 1
    while True:
        spans = await read(partial(batches.spans_before, campaign_id=campaign_id, number=oldest_packed))
        if not spans:
            return
        for span in spans:
            with_images = packer.takes_images
            rows = await read(
                partial(exports.read_history, campaign_id=campaign_id, span=span, with_images=with_images)
            )
            fitted = await fairness.run_in_thread(server, partial(pack, rows))
            if not fitted:
                return
            progress.add(span.entry_count)
        oldest_packed = spans[-1].first


# Deletion


async def offer_deletion(app: App, request: Request, today: date, *, again: bool = False) -> Played:
    """Hand over an export, and then ask whether to delete. If the file cannot be sent, nothing is asked.

    `again` says that the campaign has changed since an earlier offer.
    """
    # Part of a campaign's name is not enough to delete the campaign.
    request = replace(request, place=replace(request.place, exactly=True))
    export, card = await _export(app, request, today, to_delete=True)
    question = exporting.confirm_deletion(export, request.actor.id, again=again)
    return Played(replace(card, then=[question]), export.campaign_id)


async def delete(app: App, request: Request, today: date, argument: str, *, erase_now: bool) -> Played:
    """Answer Delete or Erase now. The button's `argument` holds the campaign's clock at the export.

    If the campaign has changed since that export, hand over a new export and ask again.
    """
    clock_at_export = exporting.confirmed_terms(argument, request.actor.id)
    hidden = await app.write(
        request, lambda db: deletion.hide(db, request, clock_at_export, erase_now=erase_now)
    )
    if hidden is None:
        return await offer_deletion(app, request, today, again=True)
    if not erase_now:
        return Played(hidden.reply, erased=True)
    try:
        await delete_rows(app, hidden.id, request.report)
    except StoreError as error:
        log.warning("The rows of a deleted campaign stay until the next upkeep: %s", error)
    await purging.purge(app.database)
    return Played(hidden.reply, erased=True)


async def restorable(app: App, request: Request) -> dict[str, str]:
    """The ids of the deleted campaigns that the actor may restore, by name."""
    return await app.read(request, lambda db: restoring.restorable(db, request))


async def restore(app: App, request: Request, typed_name: str | None) -> Card:
    return await app.write(request, lambda db: restoring.restore(db, request, typed_name))


async def delete_rows(app: App, campaign_id: str, report: Callable[[str], None] = lambda _: None) -> None:
    """Delete all the rows of a campaign, provided that the campaign has been marked for deletion."""
    with app.jobs.working_on(campaign_id):
        job = await app.database.read(lambda db: jobs.find(db, campaign_id))
        if job is None or job.stage != Stage.DELETING:
            return
        entry_count = await app.database.read(lambda db: batches.count_entries(db, campaign_id))
        progress = Progress(report, "Erasing", entry_count)
        async for span in app.jobs.spans(campaign_id):
            await app.jobs.write(partial(deletion.delete_entries, job=job, span=span))
            progress.add(span.entry_count)
        for keys in await app.database.read(lambda db: batches.document_batches(db, campaign_id)):
            await app.jobs.write(partial(deletion.delete_documents, job=job, keys=keys))
        await app.jobs.write(lambda db: deletion.finish(db, job))


# Import


async def import_campaign(
    app: App, request: Request, download: Callable[[], Awaitable[bytes]], surroundings: Surroundings
) -> Played:
    """Start a campaign from an export. The file is downloaded only when there is room for it in memory."""
    async with app.jobs.server_locks[request.server]:
        await app.read(request, lambda db: campaigns.require_room(db, request.place))
        async with app.jobs.file_slots:
            file = ArchiveFile(await download())
            request.report("Reading the file…")
            outline = await fairness.in_slices(request.server, file.survey())
            checker = ImportChecker(request.games[outline.game], outline.clock)
            job = imports.new_job()
            with app.jobs.working_on(job.campaign_id):
                try:
                    played = await _import(app, request, job, file, checker, surroundings)
                except Exception:
                    await abandon_import(app, job)
                    raise
    app.tell_listeners(request, played)
    return played


async def abandon_import(app: App, job: Job) -> None:
    """Delete the rows of an import that will never be finished."""
    try:
        await app.jobs.write(lambda db: imports.abandon(db, job))
        await delete_rows(app, job.campaign_id)
    except StoreError as error:
        log.warning("The rows of an unfinished import stay until the next upkeep: %s", error)
    await purging.purge(app.database)


async def _import(
    app: App,
    request: Request,
    job: Job,
    file: ArchiveFile,
    checker: ImportChecker,
    surroundings: Surroundings,
) -> Played:
    progress = Progress(request.report, "Importing", file.length)

    async def write_batches(add: Callable[..., None], lazy_batches: Iterator[list[T]]) -> None:
        """Making a batch reads and checks a part of the file, so each batch is made on a thread."""
        while True:
            batch = await fairness.run_in_thread(request.server, lambda: next(lazy_batches, None))
            if batch is None:
                return
            await app.jobs.write(partial(add, job=job, batch=batch))
            progress.add(len(batch))

    def arrive(turn: Turn) -> Card:
        return importing.arrive(turn, checker, surroundings)

    # The rows are written to a campaign that is on no server, until `publish` puts it on this server.
    await fairness.in_slices(request.server, checker.collect_documents(file.documents()))
    await app.jobs.write(lambda db: imports.begin(db, job, checker.game.key))
    await write_batches(imports.add_documents, imports.document_batches(job, checker.upgraded_documents()))
    await write_batches(
        imports.add_entries, imports.entry_batches(job, checker.checked_history(file.history()))
    )

    # The import's own turn ties the campaign to its new channel and GM.
    turn = turns.without_journal(request, checker.game, checker.campaign(job.campaign_id))
    played = await fairness.run_in_thread(request.server, lambda: recording.play(turn, arrive))
    changed_documents = imports.changed_documents(turn.campaign, played.to_save)
    await write_batches(imports.add_documents, imports.document_batches(job, changed_documents))
    await app.write(request, lambda db: imports.publish(db, request, job, turn.campaign, played))
    return played
