"""The limit on every option that takes text or a number.

A command annotates each such option with a type from this module, and never with a bare `str` or `int`:

async def add(self, interaction, name: Name, count: Number = 1, notes: LongText | None = None): ...

discord.py then declares the limit to Discord. `allows` checks the limit again, because Discord may hold an
old copy of a command, and does not promise to check what is typed during autocomplete. These limits only keep
a command quick. A rule may have a tighter limit of its own, such as the length of a name that it stores.
"""

import discord
from discord import app_commands

from bot.core import limits
from bot.core.dice.notation.limits import MOST_CHARACTERS
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.ui import transport
from bot.ui.context import filled_in
from bot.ui.runner import Runner

Name = app_commands.Range[str, None, limits.TYPED_NAME]  # one name, or the words that find one thing
Dice = app_commands.Range[str, None, MOST_CHARACTERS]  # dice, with any label or tags
NameList = app_commands.Range[str, None, limits.TYPED_LIST]  # one name or several
LongText = app_commands.Range[str, None, limits.TYPED_TEXT]  # sentences, or a list of long entries
Fiction = app_commands.Range[str, None, limits.FICTION]  # a sentence or two, shown on a roll's card
Number = app_commands.Range[int, -limits.TYPED_NUMBER, limits.TYPED_NUMBER]


async def allows(runner: Runner, interaction: discord.Interaction) -> bool:
    """Whether every option is within its limit. If an option is not, the interaction is answered here."""
    try:
        _require_within_limits(interaction)
    except Refusal as refusal:
        if interaction.type is discord.InteractionType.autocomplete:
            await _suggest_nothing(interaction)
        else:
            await runner.refuse(interaction, refusal)
        return False
    return True


def _require_within_limits(interaction: discord.Interaction) -> None:
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return  # discord.py goes on to report the unknown command
    options = {option.display_name: option for option in command.parameters}
    for given in filled_in(interaction):
        option = options.get(given["name"])
        if option is not None:
            _require_within_limit(option, given["value"])


def _require_within_limit(option: app_commands.Parameter, value: object) -> None:
    """discord.py keeps the longest length of a text option in `max_value`."""
    if option.max_value is None:
        return
    name = code(option.display_name)
    if option.type is discord.AppCommandOptionType.string:
        length = len(str(value))
        if length > option.max_value:
            raise Refusal(f"{name} can be at most {option.max_value:,} characters, and that is {length:,}.")
    elif isinstance(value, int) and option.min_value is not None:
        is_in_range = option.min_value <= value <= option.max_value
        if not is_in_range:
            raise Refusal(f"{name} must be from {option.min_value:,} to {option.max_value:,}.")


async def _suggest_nothing(interaction: discord.Interaction) -> None:
    try:
        await transport.call(lambda: interaction.response.autocomplete([]))
    except transport.TransportError:
        return  # Discord shows that the suggestions failed, which says as much as an empty list
