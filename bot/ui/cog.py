"""What every cog is built on.

A "shortcut" is a button that belongs to no prompt, such as Roll again. The button carries the shortcut's name
and one text, its argument. Each cog registers the handlers of its shortcuts by name.
"""

import discord
from discord.ext import commands

from bot.app.app import App
from bot.core.card import Reply
from bot.core.not_understood import NotUnderstood
from bot.core.shortcuts import ANYTHING, ShortcutRule, is_accepted
from bot.core.turn import Rule, Turn
from bot.ui.admission import Admission
from bot.ui.context import filled_in
from bot.ui.runner import Runner, ShortcutHandler


class Bot(commands.AutoShardedBot):
    app: App
    runner: Runner
    admission: Admission


class Cog(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.runner = bot.runner
        self.app = bot.app

    async def commit(self, interaction: discord.Interaction, rule: Rule, *, private: bool = False) -> None:
        """Run a rule, save its changes, and reply. Set `private` if the reply is likely to be private."""
        checked_rule = self._with_game_check(interaction, rule)
        await self.runner.respond(
            interaction, lambda: self.runner.commit(interaction, checked_rule), private=private
        )

    async def read_only(self, interaction: discord.Interaction, rule: Rule, *, private: bool = False) -> None:
        """Run a rule that only shows something, and reply. Such a rule needs no lock."""
        checked_rule = self._with_game_check(interaction, rule)
        await self.runner.respond(
            interaction, lambda: self.runner.read_only(interaction, checked_rule), private=private
        )

    def on_shortcut(self, shortcut: str, handler: ShortcutHandler, *, accepts: str = ANYTHING) -> None:
        """Give every game a shortcut. The handler is given the argument that the button carries.

        `accepts` is a regular expression. A button whose argument does not match is refused as not
        understood, so the handler need not check the argument's form.
        """

        async def pressed(interaction: discord.Interaction, argument: str) -> None:
            if is_accepted(argument, accepts):
                await handler(interaction, argument)
            else:
                await self.runner.refuse(interaction, NotUnderstood())

        self.runner.shortcuts[shortcut] = pressed

    def show_on(self, shortcut: str, rule: ShortcutRule, *, accepts: str = ANYTHING) -> None:
        """Give every game a shortcut that runs a rule which only shows something."""

        async def pressed(interaction: discord.Interaction, argument: str) -> None:
            await self.read_only(interaction, lambda turn: rule(turn, argument))

        self.on_shortcut(shortcut, pressed, accepts=accepts)

    def commit_on(self, shortcut: str, rule: ShortcutRule, *, accepts: str = ANYTHING) -> None:
        """Give every game a shortcut that runs a rule and saves what the rule changes."""

        async def pressed(interaction: discord.Interaction, argument: str) -> None:
            await self.commit(interaction, lambda turn: rule(turn, argument))

        self.on_shortcut(shortcut, pressed, accepts=accepts)

    def _with_game_check(self, interaction: discord.Interaction, rule: Rule) -> Rule:
        """Wrap a rule so that it first refuses a command or an option that the campaign's game lacks."""
        command_name = ""
        if interaction.command:
            command_name = interaction.command.qualified_name
        # A form's boxes are filled in too, but only a command's options have a name.
        option_names = [option["name"] for option in filled_in(interaction) if "name" in option]

        def checked_rule(turn: Turn) -> Reply:
            self.app.games.require_command_in_game(turn.game, command_name, option_names)
            return rule(turn)

        return checked_rule
