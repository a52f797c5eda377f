"""Erasing the data of a server that removed the bot, once `REMOVED_SERVER_DAYS` have gone by.

A server that the gateway does not list may only be out of reach, or may have installed the commands without
the bot's user. So a missing server is never enough: Discord has to say that the bot was removed, both before
the count starts and before anything is erased.

Discord says the same of a server that never had this application. So the bot notes which application each
server uses, and a token of another application erases none of those servers.
"""

import logging
from datetime import timedelta
from enum import Enum, auto
from functools import partial
from typing import Protocol

from bot.app.app import App
from bot.store import dates
from bot.store.database import StoreError
from bot.store.long_jobs import removed_servers

log = logging.getLogger(__name__)

# Discord answers a question about a removed server with an error, and bans a bot that causes many errors.
_MOST_ERRORS_IN_A_REVIEW = 1000
_SERVERS_IN_A_TRANSACTION = 50  # so that play never waits long


class Installation(Enum):
    PRESENT = auto()
    REMOVED = auto()
    UNKNOWN = auto()  # Discord gave no clear answer.


class ServerDirectory(Protocol):
    """What one process can find out about servers."""

    def is_on_own_shard(self, server_id: int) -> bool: ...

    def has_bot_user(self, server_id: int) -> bool: ...

    async def ask_discord(self, server_id: int) -> Installation: ...


async def note_removal(app: App, server_id: int) -> None:
    """Start the count for a server that has removed the bot."""
    days = app.retention.removed_server_days
    if days == 0:
        return
    try:
        has_data = await app.database.write(lambda db: removed_servers.start_count(db, server_id))
    except StoreError as error:
        log.warning("Could not note that server %d removed the bot: %s", server_id, error)
        return
    if has_data:
        log.info(
            "Server %d has removed the bot. Its data will be erased in %d days (REMOVED_SERVER_DAYS).",
            server_id,
            days,
        )


async def note_presence(app: App, server_id: int) -> None:
    """Stop the count, if there is one, for a server that has the bot back or has used a command."""
    try:
        if await app.database.read(lambda db: removed_servers.is_counting(db, server_id)):
            await app.database.write(lambda db: removed_servers.stop_count(db, server_id))
            log.info("Server %d has the bot again, and keeps its data", server_id)
    except StoreError as error:
        log.warning("Could not note that server %d has the bot: %s", server_id, error)


async def review(app: App, directory: ServerDirectory, application_id: int) -> None:
    """Catch up with the removals and returns that the bot did not see, and erase the overdue servers."""
    try:
        await _review(app, directory, application_id)
    except StoreError as error:
        log.warning("Could not look for servers that have removed the bot: %s", error)


async def _update_applications(
    app: App, directory: ServerDirectory, application_id: int, servers_with_data: set[int]
) -> set[int]:
    """Note the servers that use this application. Return the ids of the servers that use another."""
    applications = await app.database.read(removed_servers.applications)
    newly_seen = []
    of_other_applications = set()
    for server_id in sorted(filter(directory.is_on_own_shard, servers_with_data)):
        if applications.get(server_id) == application_id:
            continue
        if server_id not in applications or directory.has_bot_user(server_id):
            newly_seen.append(server_id)
        else:
            of_other_applications.add(server_id)

    for start in range(0, len(newly_seen), _SERVERS_IN_A_TRANSACTION):
        batch = newly_seen[start : start + _SERVERS_IN_A_TRANSACTION]
        await app.database.write(
            partial(removed_servers.note_application, server_ids=batch, application_id=application_id)
        )
    for server_id in filter(directory.is_on_own_shard, applications.keys() - servers_with_data):
        await app.database.write(partial(removed_servers.discard_application, server_id=server_id))
    return of_other_applications


async def _review(app: App, directory: ServerDirectory, application_id: int) -> None:
    days = app.retention.removed_server_days
    cutoff = dates.now() - timedelta(days=days)
    removal_dates = await app.database.read(removed_servers.removal_dates)
    servers_with_data = await app.database.read(removed_servers.servers_with_data)
    of_other_applications = await _update_applications(app, directory, application_id, servers_with_data)
    if of_other_applications:
        log.warning(
            "The database has the data of servers that used another Discord application, and have not added "
            "this one: %d in all, such as server %d. Their data is kept.",
            len(of_other_applications),
            min(of_other_applications),
        )
    error_count = 0
    for server_id in sorted({*servers_with_data, *removal_dates}):
        if not directory.is_on_own_shard(server_id) or server_id in of_other_applications:
            continue
        removed_at = removal_dates.get(server_id)
        if directory.has_bot_user(server_id):
            if removed_at is not None:
                await note_presence(app, server_id)
            continue
        is_still_waiting = removed_at is not None and removed_at > cutoff
        if days == 0 or is_still_waiting or error_count >= _MOST_ERRORS_IN_A_REVIEW:
            continue

        installation = await directory.ask_discord(server_id)
        if installation is Installation.PRESENT:
            await note_presence(app, server_id)
            continue
        error_count += 1
        if installation is Installation.UNKNOWN:
            continue
        if removed_at is None:
            await note_removal(app, server_id)
        elif await app.database.write(partial(removed_servers.erase, server_id=server_id, removed_by=cutoff)):
            log.info(
                "Erasing the data of server %d, which removed the bot on %s", server_id, removed_at.date()
            )
