"""/item, in each game by its own rules."""

import discord
from discord import app_commands

from bot.common import autocomplete, gear
from bot.core.documents import Character
from bot.core.game_parts import Gear
from bot.core.requests import NewItem, Portion
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.options import option

carried = option("item", "Something carried", autocomplete.carried)
how_many = option("count", "How many whole items or diamonds")
split = option("uses", "Stonetop: only this many uses of it")
member = option(
    "member", "Stonetop: the one member of a group follower who has it or takes it", autocomplete.members
)


class GearCommands(Cog):
    item = app_commands.Group(name="item", description="Keep track of gear")

    @item.command(description="Pick something up: loot, food, coins or anything else")
    @option("name", "What it is; any name will do", autocomplete.catalog)
    @option("count", "How many")
    @option("load", "The diamonds or slots that each takes; 0 is a small item")
    @option("uses", "How many uses each has")
    @options.character
    @member
    async def add(
        self,
        interaction: discord.Interaction,
        name: str,
        count: int | None = None,
        load: int | None = None,
        uses: int | None = None,
        character: str | None = None,
        member: str | None = None,
    ) -> None:
        await self.commit(
            interaction,
            lambda turn: turn.game.part(Gear).add(
                turn,
                turn.controlled_character(Character, character),
                NewItem(name, count, load, uses, member),
            ),
        )

    @item.command(description="Use an item: spend its uses or ammo, or see whether it breaks")
    @carried
    @option("count", "How many uses")
    @options.character
    @member
    async def use(
        self,
        interaction: discord.Interaction,
        item: str,
        count: int | None = None,
        character: str | None = None,
        member: str | None = None,
    ) -> None:
        await self.commit(
            interaction,
            lambda turn: turn.game.part(Gear).use(
                turn, turn.controlled_character(Character, character), Portion(item, count, member=member)
            ),
        )

    @item.command(description="Leave something behind")
    @carried
    @how_many
    @split
    @options.character
    @member
    async def drop(
        self,
        interaction: discord.Interaction,
        item: str,
        count: int | None = None,
        uses: int | None = None,
        character: str | None = None,
        member: str | None = None,
    ) -> None:
        await self.commit(
            interaction,
            lambda turn: turn.game.part(Gear).drop(
                turn, turn.controlled_character(Character, character), Portion(item, count, uses, member)
            ),
        )

    @item.command(description="Hand something to someone else")
    @carried
    @option("to", "Who takes it", autocomplete.in_play)
    @how_many
    @split
    @options.character
    @member
    async def give(
        self,
        interaction: discord.Interaction,
        item: str,
        to: str,
        count: int | None = None,
        uses: int | None = None,
        character: str | None = None,
        member: str | None = None,
    ) -> None:
        await self.commit(
            interaction, lambda turn: gear.give(turn, character, to, Portion(item, count, uses, member))
        )

    @item.command(description="Correct anything about an item")
    @carried
    @option("field", "What to change", autocomplete.item_fields)
    @option("value", "Its new value", autocomplete.item_values)
    @options.by
    @options.character
    @option("count", "How many of a stack to change; by default one for a name, and otherwise all")
    async def edit(
        self,
        interaction: discord.Interaction,
        item: str,
        field: str,
        value: str | None = None,
        by: int | None = None,
        character: str | None = None,
        count: int | None = None,
    ) -> None:
        await self.commit(interaction, lambda turn: gear.edit(turn, character, item, field, value, by, count))


async def setup(bot: Bot) -> None:
    await bot.add_cog(GearCommands(bot))
