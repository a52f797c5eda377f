"""The ids that Discord gave the slash commands. A clickable mention of a command needs the command's id."""

from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

import discord
from discord import app_commands

_ids_by_client: WeakKeyDictionary[discord.Client, dict[str, int]] = WeakKeyDictionary()


def remember(tree: app_commands.CommandTree, registered: Sequence[app_commands.AppCommand]) -> None:
    """Note the ids of a client's commands. A subcommand, such as `game set`, has the id of its group."""
    top_level_ids = {command.name: command.id for command in registered}
    ids = {}
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            top_level = command.root_parent or command
            ids[command.qualified_name] = top_level_ids[top_level.name]
    _ids_by_client[tree.client] = ids


def known_to(client: discord.Client) -> Mapping[str, int]:
    """The ids of the client's commands, by full name. None is known until the commands have been synced."""
    return _ids_by_client.get(client, {})
