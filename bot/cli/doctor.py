"""`haversack doctor`: check the token, the database and its migrations, and change nothing."""

import asyncio
import os
import stat
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Literal

from bot.cli.connection import NO_TOKEN, reach
from bot.cli.errors import CommandError
from bot.core.text import listing, plural
from bot.games import TITLES
from bot.settings import ENV_FILE, Settings
from bot.store import migrate
from bot.store.database import Database, StoreError, store_errors
from bot.store.engines import files, sqlite

# A verdict and its explanation. Only the verdict "mend" means that the bot cannot work.
Finding = tuple[Literal["ok", "note", "mend"], str]


def doctor(settings: Settings) -> int:
    faults = asyncio.run(_run_checks(settings))
    if faults:
        print(f"{plural(faults, 'thing')} to mend.")
        return 1
    print("Ready for `haversack run`.")
    return 0


async def _run_checks(settings: Settings) -> int:
    """Print each finding as it is made. Returns the number of things to mend."""
    faults = 0
    for check in (_check_discord, _check_games, _check_database):
        async for verdict, explanation in check(settings):
            print(f"{verdict:<5} {explanation}")
            if verdict == "mend":
                faults += 1
    return faults


async def _check_discord(settings: Settings) -> AsyncIterator[Finding]:
    if settings.discord_token is None:
        yield "mend", NO_TOKEN
        return
    if _is_readable_by_others(ENV_FILE):
        yield "note", f"Other users of this machine can read {ENV_FILE}. Run: chmod 600 {ENV_FILE}"
    try:
        info = await reach(settings, settings.discord_token)
    except CommandError as error:
        yield "mend", str(error)
        return
    yield "ok", f"Token: Discord knows it as {info.application.name}, and the gateway answers."
    yield "ok", f"Invite link: {info.invite_link}"
    if info.application.bot_public:
        yield "note", _public_bot_note(settings)
    for fault in info.portal_faults:
        yield "mend", fault
    if settings.shard_count and settings.shard_count < info.recommended_shards:
        yield (
            "note",
            f"SHARD_COUNT is {settings.shard_count}, and Discord recommends {info.recommended_shards}.",
        )


def _public_bot_note(settings: Settings) -> str:
    if settings.servers == "any":
        return (
            "Public Bot is on and SERVERS is `any`, so anyone with the link can add this bot to a server, "
            "and keep campaigns on your disk."
        )
    return (
        "Public Bot is on, so anyone with the link can add this bot to a server. A server can start its "
        "first campaign only if the application's owner or one of its team is a member there, or if SERVERS "
        "lists the server's id."
    )


async def _check_games(settings: Settings) -> AsyncIterator[Finding]:
    played = settings.games or list(TITLES)
    yield "ok", f"Games: {listing(played)}."
    left_out = [key for key in TITLES if key not in played]
    if left_out:
        yield (
            "note",
            f"GAMES leaves out {listing(left_out)}. Any such campaign is kept, but cannot be played.",
        )


async def _check_database(settings: Settings) -> AsyncIterator[Finding]:
    try:
        database = Database(settings.database_url, backup_dir=settings.backup_dir)
        revision = await _stored_revision(database)
    except StoreError as error:
        yield "mend", f"Database: {str(error).rstrip('.')}. Check DATABASE_URL."
        return
    yield _check_location(database)
    if database.is_sqlite:
        try:
            sqlite.require_version()
        except StoreError as error:
            yield "mend", f"Database: {error}"
    yield _check_migrations(revision)
    if not _can_write_in(database.backups):
        yield "mend", f"Backups: {database.backups} cannot be written. Set BACKUP_DIR to a folder that can."


def _can_write_in(folder: Path) -> bool:
    """Whether the bot could make files in a folder, after making the folder if it is missing."""
    nearest = _nearest_existing(folder.absolute())
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)


def _nearest_existing(path: Path) -> Path:
    """The path itself if the path exists, or else its nearest parent that exists."""
    while not path.exists() and path != path.parent:
        path = path.parent
    return path


async def _stored_revision(database: Database) -> str | None:
    """The last migration that the database has had, or None if the database has no tables yet."""
    if database.file:
        # Connecting as the bot does would create the file, or rewrite the file's header.
        with store_errors(f"{database.file} cannot be read: "):
            if database.file.exists():
                files.verify(database.file)
            return files.revision(database.file)
    try:
        return await database.read(migrate.revision)
    finally:
        await database.close()


def _check_location(database: Database) -> Finding:
    """Check that the bot could keep its data where DATABASE_URL says."""
    if not database.is_sqlite:
        return "ok", "Database: PostgreSQL answers."
    if database.file is None:
        return (
            "mend",
            "Database: it is in memory, and would be lost at every stop. Name a file in DATABASE_URL.",
        )
    file = database.file.resolve()
    folder = _nearest_existing(file.parent)  # the bot creates any folders that are missing
    if not folder.is_dir():
        return "mend", f"Database: {folder} is not a folder. Check DATABASE_URL."
    for path in (folder, file):
        if path.exists() and not os.access(path, os.W_OK):
            return "mend", f"Database: this user cannot write to {path}. Allow that, or change DATABASE_URL."
    if file.exists():
        return "ok", f"Database: {file} is sound."
    return "ok", f"Database: {file} will be made at the first run."


def _check_migrations(revision: str | None) -> Finding:
    try:
        is_behind = migrate.is_behind(revision)
    except StoreError as error:
        return "mend", f"Migrations: {error}"
    if revision is None:
        return "ok", "Migrations: none yet. `haversack run` makes the tables."
    if is_behind:
        newest = migrate.revisions()[0]
        return "note", f"Migrations: `haversack run` will upgrade format {revision} to {newest}."
    return "ok", f"Migrations: up to date (format {revision})."


def _is_readable_by_others(file: Path) -> bool:
    if os.name != "posix" or not file.is_file():
        return False
    return bool(file.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH))
