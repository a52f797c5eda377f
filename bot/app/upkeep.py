"""Looking after the database. Whatever fails waits for the next time."""

import logging

from bot.app import erasure, transfers
from bot.app.app import App
from bot.store import jobs
from bot.store.database import StoreError
from bot.store.jobs import Stage
from bot.store.long_jobs import imports
from bot.store.maintenance import pruning, purging

log = logging.getLogger(__name__)

_QUIET = 5  # rounds without a write, after which nobody is taken to be playing


class Upkeep:
    def __init__(self, app: App) -> None:
        self._app = app
        self._writes = self._quiet = 0

    async def prune(self) -> None:
        try:
            if pruned := await pruning.prune(self._app.database, sparing=[*self._app.games.left_out]):
                log.info("Pruned the undo images of %d old entries", pruned)
        except StoreError as error:
            log.warning("Could not prune: %s", error)

    async def finish_jobs(self) -> None:
        """One round of seeing to those that were cut short, and of clearing out what was erased."""
        app, database = self._app, self._app.database
        try:
            for job in await database.read(jobs.unfinished):
                if job.campaign_id in app.jobs.in_hand:
                    continue
                if job.stage == Stage.LEAVING:
                    await transfers.clear_away(app, job.campaign_id)
                elif job.stage != Stage.ARRIVING:
                    await erasure.resume(app, job)
                elif database.is_sqlite or imports.overdue(job):  # or it may be another process's
                    await transfers.abandon(app, job)
        except StoreError as error:
            log.warning("Could not finish a long job: %s", error)
        self._quiet = self._quiet + 1 if database.writes == self._writes else 0
        self._writes = database.writes
        await purging.purge(database, idle=self._quiet >= _QUIET)


async def before_serving(app: App) -> None:
    """A bot that is never quiet has its file rewritten now, while no command can be kept waiting."""
    await purging.purge(app.database, idle=True)
