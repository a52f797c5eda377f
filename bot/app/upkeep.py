"""Looking after the database in the background. Whatever fails is tried again in the next round."""

import logging

from bot.app import erasure, transfers
from bot.app.app import App
from bot.store import jobs
from bot.store.database import StoreError
from bot.store.jobs import Job, Stage
from bot.store.long_jobs import deletion, imports
from bot.store.maintenance import daily_backups, pruning, purging

log = logging.getLogger(__name__)

_QUIET_ROUNDS_UNTIL_IDLE = 5  # After so many rounds without a write, nobody is taken to be playing.


class Upkeep:
    def __init__(self, app: App) -> None:
        self._app = app
        self._writes_at_last_round = 0
        self._quiet_rounds = 0

    async def prune(self) -> None:
        """Drop old undo images, except in the campaigns of games that are switched off."""
        try:
            pruned = await pruning.prune(self._app.database, spared_games=list(self._app.games.left_out))
        except StoreError as error:
            log.warning("Could not prune: %s", error)
            return
        if pruned:
            log.info("Pruned the undo images of %d old entries", pruned)

    async def back_up(self) -> None:
        """Take the daily backup if it is due, and delete the automatic backups that have expired."""
        if self._app.retention.backup_days == 0:
            return
        await self._expire_backups()  # The room that expiry frees may be needed for the new backup.
        try:
            backup = await daily_backups.back_up_if_due(self._app.database)
        except StoreError as error:
            log.error("The daily backup was skipped, and will be tried again in an hour. %s", error)
            return
        if backup:
            log.info("Backed the database up to %s", backup)
            await self._expire_backups()
            await self._warn_of_other_databases()

    async def _warn_of_other_databases(self) -> None:
        try:
            backups = await daily_backups.of_other_databases(self._app.database)
        except StoreError as error:
            log.warning("Could not look through the backups: %s", error)
            return
        if backups:
            log.warning(
                "This bot never deletes another database's backups, and has found %d, such as %s. If your "
                "database was lost, restore that backup. If another bot uses the folder, change BACKUP_DIR.",
                len(backups),
                backups[0],
            )

    async def _expire_backups(self) -> None:
        try:
            deleted = await daily_backups.expire(self._app.database, self._app.retention.backup_days)
        except StoreError as error:
            log.warning("Could not delete the backups that have expired: %s", error)
            return
        for backup in deleted:
            log.info("Deleted the expired backup %s", backup)

    async def finish_jobs(self) -> None:
        """One round: erase overdue campaigns, finish jobs that were cut short, and purge what was erased."""
        database = self._app.database
        try:
            if await database.read(deletion.has_overdue):
                await database.write(deletion.begin_erasing_overdue)
            for job in await database.read(jobs.unfinished):
                if job.campaign_id not in self._app.jobs.active_campaigns:
                    await self._finish(job)
        except StoreError as error:
            log.warning("Could not finish a long job: %s", error)
        self._count_quiet_rounds()
        await purging.purge(database, idle=self._quiet_rounds >= _QUIET_ROUNDS_UNTIL_IDLE)

    async def _finish(self, job: Job) -> None:
        if job.stage == Stage.DELETING:
            await transfers.delete_rows(self._app, job.campaign_id)
        elif job.stage == Stage.IMPORTING:
            # An import cannot be resumed, as its file was only in memory. SQLite has only this process,
            # but on PostgreSQL another process may still be running the import.
            if self._app.database.is_sqlite or imports.is_overdue(job):
                await transfers.abandon_import(self._app, job)
        else:
            await erasure.resume(self._app, job)

    def _count_quiet_rounds(self) -> None:
        writes = self._app.database.writes_requested
        if writes == self._writes_at_last_round:
            self._quiet_rounds += 1
        else:
            self._quiet_rounds = 0
        self._writes_at_last_round = writes


async def before_serving(app: App) -> None:
    """Purge at start, when no command can be kept waiting. A busy bot may never be idle later."""
    await purging.purge(app.database, idle=True)
