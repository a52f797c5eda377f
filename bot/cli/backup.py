"""`haversack backup` and `haversack restore`. Both functions return the exit status."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from bot.app import restoring
from bot.app.app import App
from bot.core.dice.source import SystemDice
from bot.core.refusal import Refusal
from bot.core.text import plain, plural
from bot.settings import Settings
from bot.store.database import Database, StoreError, store_errors
from bot.store.engines import files
from bot.store.maintenance import backups, daily_backups


def backup(settings: Settings, destination: Path | None) -> int:
    """Back up to a new file or into a folder. The default is the folder of the automatic backups."""

    async def task(database: Database) -> str:
        file = await backups.back_up(database, _new_file(destination, database.backups))
        return f"Backed up {plural(backups.count_campaigns(file), 'campaign')} to {file}"

    return _run_and_report(settings, task)


def restore(settings: Settings, source: Path) -> int:
    async def task(database: Database) -> str:
        # The client takes a second to import, and `haversack backup` has no need of the client.
        from bot.client import all_games

        try:
            restored = await restoring.restore(App(database, SystemDice(), all_games()), source)
        except Refusal as refusal:
            raise StoreError(
                f"Could not erase from {source} a person who has asked to be forgotten. {plain(str(refusal))}"
            ) from None
        report = f"Restored {source}"
        if restored.people_left_out:
            people = plural(restored.people_left_out, "person", "people")
            report += f"\nLeft out {people} who asked to be forgotten after that backup was taken"
        if restored.safety_copy:
            report += f"\nWhat the database held before is in {restored.safety_copy}"
        return report

    return _run_and_report(settings, task)


def _new_file(destination: Path | None, default_folder: Path) -> Path:
    if destination is None:
        return files.dated(default_folder)
    if destination.is_dir():
        return files.dated(destination)
    if destination.exists():
        raise StoreError(f"{destination} exists already. Name a new file, or a folder.")
    if daily_backups.is_automatic_name(destination.name):
        raise StoreError(
            f"{destination.name} is named like an automatic backup, and so could expire. Choose another name."
        )
    return destination


def _run_and_report(settings: Settings, task: Callable[[Database], Awaitable[str]]) -> int:
    """Run a task on the database, and print the task's report or its error. Returns the exit status."""

    async def run() -> str:
        database = Database(settings.database_url, patient=True, backup_dir=settings.backup_dir)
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
