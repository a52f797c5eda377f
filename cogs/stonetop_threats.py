"""/threat. A public "thinking…" shows a command's options, so every command here is deferred privately."""

import discord
from discord import app_commands

from bot.games.stonetop.gm import threat_fields, threats
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import LongText, Name, NameList
from bot.ui.options import option

_threat_option = option("name", "Which threat", threats.suggested)


class StonetopThreats(Cog):
    threat = app_commands.Group(name="threat", description="Stonetop: the GM's secret threats")

    @threat.command(description="Stonetop: write up a secret threat (GM)")
    @option("name", "What you call it")
    @option("type", "Which of the eight types, whose moves it then has", threat_fields.type_names)
    @option("instinct", "How it causes trouble, such as: to be feared")
    @option("portents", "The steps to its doom, with semicolons between")
    @option("doom", "What happens in the end, if nobody stops it")
    @option("notes", "Anything else, such as where it is and what is at stake")
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        type: Name = "",
        instinct: Name = "",
        portents: NameList = "",
        doom: Name = "",
        notes: LongText = "",
    ) -> None:
        new = threats.NewThreat(name, type, instinct, portents, doom, notes)
        await self.commit(interaction, lambda turn: threats.add(turn, new), private=True)

    @threat.command(description="Stonetop: bring a threat's next grim portent, or its doom, to pass (GM)")
    @_threat_option
    async def advance(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: threats.advance(turn, name), private=True)

    @threat.command(description="Stonetop: a threat with its type's moves, or the list of threats (GM)")
    @option("name", "Which threat; leave it out for the list", threats.suggested)
    async def show(self, interaction: discord.Interaction, name: Name | None = None) -> None:
        await self.read_only(interaction, lambda turn: threats.show(turn, name), private=True)

    @threat.command(name="set", description="Stonetop: rename a threat, or change a part of it (GM)")
    @_threat_option
    @option("field", "What to change", threat_fields.FIELD_NAMES)
    @option(
        "value",
        "The new value; + adds to the portents or the notes, and - removes a portent",
        threats.suggested_values,
    )
    async def correct(
        self, interaction: discord.Interaction, name: Name, field: Name, value: LongText
    ) -> None:
        await self.commit(interaction, lambda turn: threats.correct(turn, name, field, value), private=True)

    @threat.command(description="Stonetop: end a threat (GM)")
    @_threat_option
    async def remove(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: threats.remove(turn, name), private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(StonetopThreats(bot))
