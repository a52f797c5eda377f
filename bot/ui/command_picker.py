"""Only the commands that are played: the tree, less whatever is there for a game that is left out."""

from copy import copy

from discord import app_commands

from bot.app.games import Games
from bot.ui.cog import Bot
from bot.ui.command_index import Command


def trim(bot: Bot) -> None:
    """Each cog has its own copies of its commands, but those share their options with every other bot."""
    games = bot.app.games
    if not games.left_out:
        return
    for command in [*bot.tree.walk_commands()]:
        command.description = _described(games, command.description, command.qualified_name)
        if isinstance(command, app_commands.Command):
            _trim_options(games, command)
            if not games.users(command.qualified_name):
                _remove(bot, command)


def _trim_options(games: Games, command: Command) -> None:
    """Drop the options that no played game uses. The callback's own default stands in for each of them.

    This needs the private `_params`. discord.py's public `Command.parameters` is a read-only copy, and a
    command cannot be rebuilt from that copy, as the copy lacks the autocomplete callbacks.
    """
    name, kept = command.qualified_name, {}
    for key, option in command._params.items():
        if games.users(name, option.display_name):
            kept[key] = copy(option)
            kept[key].description = _described(games, str(option.description), name, option.display_name)
    command._params = kept


def _remove(bot: Bot, command: Command | app_commands.Group) -> None:
    (command.parent or bot.tree).remove_command(command.name)
    if command.parent and not command.parent.commands:
        _remove(bot, command.parent)


def _described(games: Games, usual: str, command: str, option: str = "") -> str:
    """In the words of the games that use it, if they agree; and with no game's name if only one is played."""
    own = {
        game.descriptions.get(f"{command} {option}".strip(), usual) for game in games.users(command, option)
    }
    text = own.pop() if len(own) == 1 else usual
    title, _, rest = text.partition(": ")
    return rest[0].upper() + rest[1:] if [title] == [game.title for game in games.values()] else text
