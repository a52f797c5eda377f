"""Removing from the command tree whatever serves only the games that the `GAMES` setting leaves out."""

from discord import app_commands

from bot.app.games import Games
from bot.ui import discord_internals
from bot.ui.cog import Bot
from bot.ui.command_index import Command


def trim(bot: Bot) -> None:
    """Remove the commands and options that no played game uses, and reword the remaining ones."""
    games = bot.app.games
    if not games.left_out:
        return
    for command in list(bot.tree.walk_commands()):
        command.description = _description(games, command.description, command.qualified_name)
        if isinstance(command, app_commands.Command):
            _trim_options(games, command)
            if not games.games_using(command.qualified_name):
                _remove(bot, command)


def _trim_options(games: Games, command: Command) -> None:
    """Drop the options that no played game uses. The command's callback then gets its own default values."""
    command_name = command.qualified_name
    descriptions = {}
    for option in command.parameters:
        name = option.display_name
        if games.games_using(command_name, name):
            descriptions[name] = _description(games, option.description, command_name, name)
    discord_internals.keep_only_options(command, descriptions)


def _remove(bot: Bot, command: Command | app_commands.Group) -> None:
    """Remove a command, and its group too if the group is left empty."""
    group = command.parent
    if group is None:
        bot.tree.remove_command(command.name)
        return
    group.remove_command(command.name)
    if not group.commands:
        _remove(bot, group)


def _description(games: Games, default: str, command: str, option: str = "") -> str:
    """Describe a command or an option in the words of the games that use it, if those games agree."""
    key = f"{command} {option}".strip()  # such as "item add", or "item add load" for an option
    wordings = {game.descriptions.get(key, default) for game in games.games_using(command, option)}
    description = default
    if len(wordings) == 1:
        description = wordings.pop()
    return _without_game_prefix(games, description)


def _without_game_prefix(games: Games, description: str) -> str:
    """Drop a prefix such as "Stonetop: " if the game that it names is the only game played."""
    prefix, _, rest = description.partition(": ")
    played_titles = [game.title for game in games.values()]
    if played_titles == [prefix]:
        return rest[0].upper() + rest[1:]
    return description
