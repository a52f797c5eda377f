"""The command tree as a list, for `/help` and for the manual."""

from collections.abc import Collection
from typing import Any, cast

import discord
from discord import app_commands

from bot.core.card import Section
from bot.core.game import Game
from bot.core.game_parts import unused_options
from bot.core.text import code
from bot.ui.cog import Bot

Command = app_commands.Command[Any, ..., Any]

_SHARED_CHAPTER = "Any table"


def chapters(client: discord.Client, games: Collection[Game]) -> dict[str, list[Command]]:
    """The commands that the games use, by chapter: first the shared commands, and then each game's own."""
    bot = cast(Bot, client)
    by_title: dict[str, list[Command]] = {_SHARED_CHAPTER: []}
    for title in sorted(game.title for game in games):
        by_title[title] = []

    for command in _sorted_commands(bot):
        games_that_use_it = bot.app.games.games_using(command.qualified_name)
        if not any(game in games for game in games_that_use_it):
            continue
        owner = bot.app.games.owner(command.qualified_name)
        if owner is None:
            by_title[_SHARED_CHAPTER].append(command)
        else:
            by_title[owner.title].append(command)
    return {title: commands for title, commands in by_title.items() if commands}


def usages(client: discord.Client, games: Collection[Game]) -> dict[str, Section]:
    """How to use each command that the games use, by a name such as `/item add`."""
    by_name = {}
    for commands in chapters(client, games).values():
        for command in commands:
            by_name[f"/{command.qualified_name}"] = _usage(command, games)
    return by_name


def _sorted_commands(bot: Bot) -> list[Command]:
    """Every command and subcommand, without the groups that hold the subcommands."""
    commands = [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    return sorted(commands, key=lambda command: command.qualified_name)


def _usage(command: Command, games: Collection[Game]) -> Section:
    """The command's description, and a line for each option that any of the games uses."""
    name = command.qualified_name
    lines = [command.description]
    for option in command.parameters:
        if any(option.display_name not in unused_options(game, name) for game in games):
            lines.append(f"{code(option.display_name)} {option.description}")
    return Section(f"/{name}", lines)
