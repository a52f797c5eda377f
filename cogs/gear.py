"""/inventory and /item. Each game supplies its own rules for gear."""

import discord
from discord import app_commands

from bot.common import autocomplete, gear
from bot.common.inventory import item_panel, listing
from bot.core.card import Reply
from bot.core.documents import Character
from bot.core.game_parts import Gear
from bot.core.requests import NewItem, Portion
from bot.core.turn import Turn
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import LongText, Name, NameList, Number
from bot.ui.options import option

_item_option = option("item", "Something carried", autocomplete.carried)
_count_option = option("count", "How many whole items or diamonds")
_uses_option = option("uses", "Stonetop: only this many uses of it")
_member_option = option(
    "member", "Stonetop: the one member of a group follower who has it or takes it", autocomplete.members
)


class GearCommands(Cog):
    item = app_commands.Group(name="item", description="Keep track of gear")

    async def cog_load(self) -> None:
        self.show_on(listing.SHOW, listing.show, accepts=listing.SHOW_ARGUMENT)
        self.commit_on(listing.CHOOSE, item_panel.choose, accepts=item_panel.CHOOSE_ARGUMENT)
        self.commit_on(listing.EDIT, item_panel.choose_to_edit, accepts=item_panel.CHOOSE_ARGUMENT)

    @app_commands.command(description="See what is carried, and use, give, drop or edit any of it")
    @option("character", "Whose; by default your own", autocomplete.everyone)
    @option("member", "Stonetop: only this member of a group follower", autocomplete.members)
    async def inventory(
        self, interaction: discord.Interaction, character: Name | None = None, member: NameList | None = None
    ) -> None:
        await self.read_only(
            interaction, lambda turn: listing.inventory(turn, character, member), private=True
        )

    @item.command(description="Pick something up: loot, food, coins or anything else")
    @option("name", "What it is; any name will do", autocomplete.catalog)
    @option("count", "How many")
    @option("load", "The diamonds or slots that each takes; 0 is a small item")
    @option("uses", "How many uses each has")
    @options.character
    @_member_option
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        count: Number | None = None,
        load: Number | None = None,
        uses: Number | None = None,
        character: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        def rule(turn: Turn) -> Reply:
            holder = turn.controlled_character(Character, character)
            return turn.game.part(Gear).add(turn, holder, NewItem(name, count, load, uses, member))

        await self.commit(interaction, rule)

    @item.command(description="Use an item: spend its uses or ammo, or see whether it breaks")
    @_item_option
    @option("count", "How many uses")
    @options.character
    @_member_option
    async def use(
        self,
        interaction: discord.Interaction,
        item: Name,
        count: Number | None = None,
        character: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        def rule(turn: Turn) -> Reply:
            holder = turn.controlled_character(Character, character)
            return turn.game.part(Gear).use(turn, holder, Portion(item, count, member=member))

        await self.commit(interaction, rule)

    @item.command(description="Leave something behind")
    @_item_option
    @_count_option
    @_uses_option
    @options.character
    @_member_option
    async def drop(
        self,
        interaction: discord.Interaction,
        item: Name,
        count: Number | None = None,
        uses: Number | None = None,
        character: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        def rule(turn: Turn) -> Reply:
            holder = turn.controlled_character(Character, character)
            return turn.game.part(Gear).drop(turn, holder, Portion(item, count, uses, member))

        await self.commit(interaction, rule)

    @item.command(description="Hand something to someone else")
    @_item_option
    @option("to", "Who takes it", autocomplete.receivers)
    @_count_option
    @_uses_option
    @options.character
    @_member_option
    async def give(
        self,
        interaction: discord.Interaction,
        item: Name,
        to: Name,
        count: Number | None = None,
        uses: Number | None = None,
        character: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        await self.commit(
            interaction, lambda turn: gear.give(turn, character, to, Portion(item, count, uses, member))
        )

    @item.command(description="Winter's Bones: take goods out of the store where you stand")
    @option("item", "Something in the store", autocomplete.stored)
    @option("count", "How many")
    @options.character
    async def take(
        self,
        interaction: discord.Interaction,
        item: Name,
        count: Number | None = None,
        character: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Reply:
            taker = turn.controlled_character(Character, character)
            return turn.game.part(Gear).take_from_store(turn, taker, Portion(item, count))

        await self.commit(interaction, rule)

    @item.command(description="Correct anything about an item")
    @_item_option
    @option("field", "What to change", autocomplete.item_fields)
    @option("value", "Its new value", autocomplete.item_values)
    @options.by
    @options.character
    @option("count", "How many to change; by default all, but one for a name and the emptiest for uses")
    async def edit(
        self,
        interaction: discord.Interaction,
        item: Name,
        field: Name,
        value: LongText | None = None,
        by: Number | None = None,
        character: Name | None = None,
        count: Number | None = None,
    ) -> None:
        await self.commit(interaction, lambda turn: gear.edit(turn, character, item, field, value, by, count))


async def setup(bot: Bot) -> None:
    await bot.add_cog(GearCommands(bot))
