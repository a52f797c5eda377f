"""Telling Discord what the slash commands are."""

import asyncio
import hashlib
import json
import logging

from bot.store import metadata
from bot.store.database import StoreError
from bot.ui import command_ids, transport
from bot.ui.cog import Bot

log = logging.getLogger(__name__)

_MINUTES_BETWEEN_TRIES = 15


async def sync_until_done(bot: Bot, first_try_over: asyncio.Event) -> None:
    """Sync the commands, and try again after each failure.

    In the meantime, the commands that Discord already has go on working.
    """
    while True:
        try:
            async with bot.app.database.exclusive("commands"):
                await _sync_if_changed(bot)
            return
        except (transport.TransportError, StoreError) as error:
            log.warning(
                "Could not sync the slash commands, and will try again in %d minutes: %s",
                _MINUTES_BETWEEN_TRIES,
                error,
            )
        finally:
            first_try_over.set()
        await asyncio.sleep(_MINUTES_BETWEEN_TRIES * 60)


async def _sync_if_changed(bot: Bot) -> None:
    """Skip the sync if Discord has these commands already, as Discord limits the syncs in a day."""
    definitions = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
    database = bot.app.database
    key = f"commands:{bot.application_id}"

    last_synced = await database.read(lambda db: metadata.recall(db, key))
    if last_synced == digest:
        # Other software may have used the same application since the last sync.
        registered = await transport.call(bot.tree.fetch_commands)
        if {command.name for command in registered} == {command["name"] for command in definitions}:
            command_ids.remember(bot.tree, registered)
            return

    registered = await transport.call(bot.tree.sync)
    command_ids.remember(bot.tree, registered)
    await database.write(lambda db: metadata.remember(db, key, digest))
    log.info("Synced %d commands", len(definitions))
