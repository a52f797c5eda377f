"""/macro. Macros need no campaign."""

import discord
from discord import app_commands

from bot.common.dice import macro_commands
from bot.core import names
from bot.core.card import Card
from bot.core.shortcuts import NUMBER
from bot.ui.cog import Bot, Cog
from bot.ui.dice_input import macros_for, sheet_of, suggest_dice
from bot.ui.option_limits import Dice, Name
from bot.ui.options import option
from bot.ui.suggestions import Choices, choices, suggested, without_preview


async def _suggest_own_macros(interaction: discord.Interaction, typed: str) -> Choices:
    saved = await macros_for(interaction)
    return choices(names.complete(typed, (macro.name for macro in saved)))


class MacroCommands(Cog):
    macro = app_commands.Group(name="macro", description="Your own named rolls, for /roll")

    async def cog_load(self) -> None:
        self.on_shortcut(macro_commands.TURN_PAGE, self._show_page, accepts=NUMBER)

    @macro.command(description="Give dice a name that /roll takes, in any campaign on this server")
    @option("name", "A word or two, such as sword; one that you have already is replaced")
    @suggested("dice", suggest_dice)
    @option("dice", "Anything that /roll takes, such as d20+STR; d8")
    async def save(self, interaction: discord.Interaction, name: Name, dice: Dice) -> None:
        async def task() -> Card:
            sheet = await sheet_of(interaction)
            return await self.app.edit_macros(
                self.runner.request(interaction),
                lambda saved: macro_commands.save(saved, name, without_preview(dice), sheet),
            )

        await self.runner.respond(interaction, task, private=True)

    @macro.command(name="list", description="Your macros, privately")
    async def show(self, interaction: discord.Interaction) -> None:
        await self._show_page(interaction, "0")

    async def _show_page(self, interaction: discord.Interaction, page_index: str) -> None:
        async def task() -> Card:
            saved = await macros_for(interaction)
            sheet = await sheet_of(interaction)
            return macro_commands.show(saved, sheet, int(page_index))

        await self.runner.respond(interaction, task, private=True)

    @macro.command(description="Take one of your macros away")
    @suggested("name", _suggest_own_macros)
    @option("name", "Which macro")
    async def remove(self, interaction: discord.Interaction, name: Name) -> None:
        async def task() -> Card:
            request = self.runner.request(interaction)
            return await self.app.edit_macros(request, lambda saved: macro_commands.remove(saved, name))

        await self.runner.respond(interaction, task, private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(MacroCommands(bot))
