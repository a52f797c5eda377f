"""`haversack backup` and `haversack restore`. Each returns its exit status."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from bot.core.text import plural
from bot.settings import Settings
from bot.store.database import Database, StoreError, store_errors
from bot.store.engines import files
from bot.store.maintenance import backups


def backup(settings: Settings, destination: Path | None) -> int:
    """`destination` is a new file or a folder; by default, the `backups` folder beside the database."""

    async def task(database: Database) -> str:
        file = await backups.back_up(database, _new_file(destination, database.backups))
        return f"Backed up {plural(backups.count_campaigns(file), 'campaign')} to {file}"

    return _run(settings, task)


def restore(settings: Settings, source: Path) -> int:
    async def task(database: Database) -> str:
        kept = await backups.restore(database, source)
        return f"Restored {source}" + (f"\nWhat the database held before is in {kept}" if kept else "")

    return _run(settings, task)


def _new_file(destination: Path | None, default_folder: Path) -> Path:
    if destination is None or destination.is_dir():
        return files.dated(destination or default_folder)
    if destination.exists():
        raise StoreError(f"{destination} exists already. Name a new file, or a folder.")
    return destination


def _run(settings: Settings, task: Callable[[Database], Awaitable[str]]) -> int:
    async def run() -> str:
        database = Database(settings.database_url, patient=True)
        try:
            with store_errors():
                return await task(database)
        finally:
            await database.close()

    try:
        print(asyncio.run(run()))
    except StoreError as error:
        print(error, file=sys.stderr)
        return 1
    return 0
