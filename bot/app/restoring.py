"""`haversack restore`: restoring a backup, without the people who have asked to be forgotten since."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.app import erasure
from bot.app.app import App
from bot.store.database import Database
from bot.store.maintenance import backups, forgotten, purging
from bot.store.maintenance.forgotten import ForgetRequest


class Restored(NamedTuple):
    safety_copy: Path | None  # holds what the database held before, unless the database held nothing
    people_left_out: int


async def restore(app: App, backup: Path) -> Restored:
    """The people are erased from a copy of the backup, so the running bot never shows them."""
    requests = await forgotten.known_requests(app.database, backup.parent)
    people_left_out: set[int] = set()

    async def erase_from_copy(copy: Path) -> None:
        if not requests:
            return
        app_on_copy = App(Database(str(copy)), app.dice, app.games)
        try:
            people_left_out.update(await _carry_out_missed(app_on_copy, requests))
        finally:
            await app_on_copy.close()

    safety_copy = await backups.restore(app.database, backup, amend=erase_from_copy)

    # The bot may have been running, and somebody may have asked while the copy was being prepared.
    late_requests = await forgotten.known_requests(app.database, backup.parent) - requests
    if late_requests:
        people_left_out.update(await _carry_out_missed(app, late_requests))
    return Restored(safety_copy, len(people_left_out))


async def _carry_out_missed(app: App, requests: Collection[ForgetRequest]) -> set[int]:
    """Carry out the requests that are newer than the database, and return the ids of the people erased."""
    database = app.database
    await database.open()
    missed = await database.read(lambda db: forgotten.missed(db, requests))
    digests = {request.digest for request in missed}
    ids_by_digest = await database.read(lambda db: forgotten.find_people(db, digests))
    erased_ids = set()
    for request in missed:
        user_id = ids_by_digest.get(request.digest)
        if user_id is None:
            await database.write(partial(forgotten.record, request=request))
            continue
        erased = await erasure.erase_without_asking(app, user_id, request)
        if erased.campaign_count or erased.macro_count:
            erased_ids.add(user_id)
    await purging.purge(database, idle=True)
    return erased_ids
