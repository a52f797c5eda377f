"""`haversack doctor`: check the token, the database and its migrations, and change nothing."""

import asyncio
import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Literal

from bot.cli.connection import NO_TOKEN, PORTAL, reach
from bot.cli.errors import CommandError
from bot.core.text import listing, plural
from bot.games import TITLES
from bot.settings import ENV_FILE, Settings
from bot.store import migrate
from bot.store.database import Database, StoreError, store_errors
from bot.store.engines import files, sqlite

# Only "mend" keeps the bot from working.
Finding = tuple[Literal["ok", "note", "mend"], str]

_PUBLIC = (
    "Public Bot is on, so anyone with the link can add this bot to a server. To keep it to your own, "
    f"at {PORTAL} set Install Link to None on the Installation page, and turn off Public Bot on the Bot page."
)


def doctor(settings: Settings) -> int:
    faults = asyncio.run(_examine(settings))
    print(f"{plural(faults, 'thing')} to mend." if faults else "Ready for `haversack run`.")
    return 1 if faults else 0


async def _examine(settings: Settings) -> int:
    faults = 0
    for check in (_discord, _games, _database):
        async for verdict, words in check(settings):
            print(f"{verdict:<5} {words}")
            faults += verdict == "mend"
    return faults


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    if settings.discord_token is None:
        yield "mend", NO_TOKEN
        return
    if _open_to_others(ENV_FILE):
        yield "note", f"Other users of this machine can read {ENV_FILE}. Run: chmod 600 {ENV_FILE}"
    try:
        reached = await reach(settings, settings.discord_token)
    except CommandError as trouble:
        yield "mend", str(trouble)
        return
    yield "ok", f"Token: Discord knows it as {reached.application.name}, and the gateway answers."
    yield "ok", f"Invite link: {reached.invite}"
    if reached.application.bot_public:
        yield "note", _PUBLIC
    for fault in reached.faults:
        yield "mend", fault
    if settings.shard_count and settings.shard_count < reached.shard_count:
        yield "note", f"SHARD_COUNT is {settings.shard_count}, and Discord recommends {reached.shard_count}."


async def _games(settings: Settings) -> AsyncIterator[Finding]:
    played = settings.games or [*TITLES]
    yield "ok", f"Games: {listing(played)}."
    if left_out := [key for key in TITLES if key not in played]:
        yield (
            "note",
            f"GAMES leaves out {listing(left_out)}. Any such campaign is kept, but cannot be played.",
        )


async def _database(settings: Settings) -> AsyncIterator[Finding]:
    try:
        database = Database(settings.database_url)
        found = await _revision(database)
    except StoreError as error:
        yield "mend", f"Database: {str(error).rstrip('.')}. Check DATABASE_URL."
        return
    yield _whereabouts(database)
    try:
        if database.is_sqlite:
            sqlite.require_version()
    except StoreError as error:
        yield "mend", f"Database: {error}"
    try:
        behind = migrate.is_behind(found)
    except StoreError as error:
        yield "mend", f"Migrations: {error}"
        return
    if found is None:
        yield "ok", "Migrations: none yet. `haversack run` makes the tables."
    elif behind:
        yield "note", f"Migrations: `haversack run` will upgrade format {found} to {migrate.revisions()[0]}."
    else:
        yield "ok", f"Migrations: up to date (format {found})."


async def _revision(database: Database) -> str | None:
    if database.file:  # connecting as the bot does would make the file, or rewrite its header
        with store_errors(f"{database.file} cannot be read: "):
            if database.file.exists():
                files.verify(database.file)
            return files.revision(database.file)
    try:
        return await database.read(migrate.revision)
    finally:
        await database.close()


def _whereabouts(database: Database) -> Finding:
    if not database.is_sqlite:
        return "ok", "Database: PostgreSQL answers."
    if database.file is None:
        return (
            "mend",
            "Database: it is in memory, and would be lost at every stop. Name a file in DATABASE_URL.",
        )
    file = database.file.resolve()
    folder = next(parent for parent in file.parents if parent.exists())
    if not folder.is_dir():
        return "mend", f"Database: {folder} is not a folder. Check DATABASE_URL."
    for path in (folder, file):
        if path.exists() and not os.access(path, os.W_OK):
            return "mend", f"Database: this user cannot write to {path}. Allow that, or change DATABASE_URL."
    return "ok", f"Database: {file} {'is sound' if file.exists() else 'will be made at the first run'}."


def _open_to_others(file: Path) -> bool:
    return os.name == "posix" and file.is_file() and bool(file.stat().st_mode & 0o044)
