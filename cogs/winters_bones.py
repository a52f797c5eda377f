"""Winter's Bones: what a mouse does."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.common import autocomplete
from bot.common.autocomplete import Options
from bot.common.fiction import add_fiction, read_fiction
from bot.core.card import Card
from bot.core.turn import Turn
from bot.games.winters_bones import saves
from bot.games.winters_bones.characters import deep, opposed, powers
from bot.games.winters_bones.gear import handicraft, trade
from bot.games.winters_bones.road import gifts, travel
from bot.games.winters_bones.saves import Edge
from bot.games.winters_bones.shop.shop import open_shop
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import SAVES, SKILLS
from bot.games.winters_bones.state.world import Land
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Dice, Fiction, Name, Number
from bot.ui.options import option

upper_hand = option("upper_hand", "Roll two d20 and keep the lower")
banked = option("banked", "Spend your banked success in place of rolling")
count = option("count", "How many; by default, one")


# Suggestions for options. Each function is given the command's other options, as filled in so far.


def _chosen_mouse(turn: Turn, given: Options) -> Mouse:
    return turn.any_character(Mouse, given.get("character"))


def _watchable_hexes(turn: Turn, given: Options) -> Iterable[str]:
    return powers.watchable(turn, _chosen_mouse(turn, given))


def _broken_gear(turn: Turn, given: Options) -> Iterable[str]:
    return handicraft.broken_gear(turn, _chosen_mouse(turn, given).group)


def _craftable_gear(turn: Turn, given: Options) -> Iterable[str]:
    return handicraft.craftable(turn, _chosen_mouse(turn, given))


def _gift_takers(turn: Turn, given: Options) -> Iterable[str]:
    return gifts.takers(turn, given.get("character"), given.get("gift"))


def _gift_names(turn: Turn, given: Options) -> Iterable[str]:
    return [gift.name for gift in turn.campaign.one(Land).gifts]


class WintersBones(Cog):
    calling = app_commands.Group(name="calling", description="Winter's Bones: use your Calling's powers")

    @app_commands.command(description="Winter's Bones: roll a d20 under a skill")
    @option("skill", "The skill; or initiative, stealth or music", SAVES)
    @option("rating", "Roll for an NPC with this rating")
    @upper_hand
    @banked
    @options.character
    @options.say
    async def save(
        self,
        interaction: discord.Interaction,
        skill: Name,
        rating: Number | None = None,
        upper_hand: bool = False,
        banked: bool = False,
        character: Name | None = None,
        say: Fiction | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            fiction = read_fiction(say)
            edge = Edge(upper_hand, banked)
            if rating is None:
                card = saves.save(turn, turn.controlled_character(Mouse, character), skill, edge)
            else:  # With a rating, the `character` option is only a name for the NPC.
                card = saves.save(turn, saves.npc(turn, character or "NPC", rating), skill, edge)
            add_fiction(card, fiction)
            return card

        await self.commit(interaction, rule)

    @app_commands.command(description="Winter's Bones: both sides save, and the lowest success wins")
    @option("skill", "Your skill", SAVES)
    @option("against", "Another mouse, or any name for an NPC with a rating", autocomplete.in_play)
    @option("their_skill", "Their skill; by default, the same", SAVES)
    @option("rating", "The NPC's rating")
    @upper_hand
    @banked
    @option("their_upper_hand", "The other side has the Upper Hand")
    @options.character
    async def opposed(
        self,
        interaction: discord.Interaction,
        skill: Name,
        against: Name,
        their_skill: Name | None = None,
        rating: Number | None = None,
        upper_hand: bool = False,
        banked: bool = False,
        their_upper_hand: bool = False,
        character: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            mine = opposed.side(turn.controlled_character(Mouse, character), skill, Edge(upper_hand, banked))
            rival = opposed.rival(turn, against, rating)
            theirs = opposed.side(rival, their_skill or skill, Edge(upper_hand=their_upper_hand))
            return opposed.opposed(turn, mine, theirs)

        await self.commit(interaction, rule)

    @calling.command(description="Winter's Bones: use your Knack")
    @option("hex", "Entomancer: the hex to watch; by default, this one", _watchable_hexes)
    @options.character
    async def knack(
        self, interaction: discord.Interaction, hex: Name | None = None, character: Name | None = None
    ) -> None:
        await self.commit(
            interaction, lambda turn: powers.knack(turn, turn.controlled_character(Mouse, character), hex)
        )

    @calling.command(description="Winter's Bones: use your Coup De Grâce, once a day")
    @option("weapon", "Wire Runner: which weapon, or its own damage, such as d6", autocomplete.weapons)
    @options.character
    async def coup(
        self, interaction: discord.Interaction, weapon: Dice | None = None, character: Name | None = None
    ) -> None:
        await self.commit(
            interaction, lambda turn: powers.coup(turn, turn.controlled_character(Mouse, character), weapon)
        )

    @app_commands.command(description="Winter's Bones: see what is sold here, fill baskets, lodge and sell")
    @options.character
    async def shop(self, interaction: discord.Interaction, character: Name | None = None) -> None:
        await self.commit(interaction, lambda turn: open_shop(turn, character))

    @app_commands.command(description="Winter's Bones: buy gear or supplies")
    @option("item", "What to buy", autocomplete.catalog)
    @count
    @option("price", "Waxbits for each, if the GM has named a price")
    @option("barter", "Save on Barter first; the GM then names the price")
    @upper_hand
    @banked
    @options.character
    async def buy(
        self,
        interaction: discord.Interaction,
        item: Name,
        count: Number | None = None,
        price: Number | None = None,
        barter: bool = False,
        upper_hand: bool = False,
        banked: bool = False,
        character: Name | None = None,
    ) -> None:
        bargain = trade.Bargain(count, price, barter, Edge(upper_hand, banked))
        await self.commit(
            interaction,
            lambda turn: trade.buy(turn, turn.controlled_character(Mouse, character), item, bargain),
        )

    @app_commands.command(description="Winter's Bones: sell treasure for 2d6 Waxbits, or anything at a price")
    @option("item", "What to sell", autocomplete.carried)
    @option("barter", "Save on Barter: 3d6 on a success, d8 on a failure")
    @option("price", "Waxbits for each, if the GM has named a price")
    @count
    @upper_hand
    @banked
    @options.character
    async def sell(
        self,
        interaction: discord.Interaction,
        item: Name,
        barter: bool = False,
        price: Number | None = None,
        count: Number | None = None,
        upper_hand: bool = False,
        banked: bool = False,
        character: Name | None = None,
    ) -> None:
        bargain = trade.Bargain(count, price, barter, Edge(upper_hand, banked))
        await self.commit(
            interaction,
            lambda turn: trade.sell(turn, turn.controlled_character(Mouse, character), item, bargain),
        )

    @app_commands.command(description="Winter's Bones: in camp, save on Handicraft to mend an item")
    @option("item", "Your broken item, or a companion's", _broken_gear)
    @upper_hand
    @banked
    @options.character
    async def repair(
        self,
        interaction: discord.Interaction,
        item: Name,
        upper_hand: bool = False,
        banked: bool = False,
        character: Name | None = None,
    ) -> None:
        edge = Edge(upper_hand, banked)
        await self.commit(
            interaction,
            lambda turn: handicraft.repair(turn, turn.controlled_character(Mouse, character), item, edge),
        )

    @app_commands.command(description="Winter's Bones: in camp, save on Handicraft to make a common item")
    @option("item", "What to make", _craftable_gear)
    @upper_hand
    @banked
    @options.character
    async def craft(
        self,
        interaction: discord.Interaction,
        item: Name,
        upper_hand: bool = False,
        banked: bool = False,
        character: Name | None = None,
    ) -> None:
        edge = Edge(upper_hand, banked)
        await self.commit(
            interaction,
            lambda turn: handicraft.craft(turn, turn.controlled_character(Mouse, character), item, edge),
        )

    @app_commands.command(description="Winter's Bones: spend a day harvesting the Gift in this hex")
    @option("to", "The settlement or company for Mousepower; otherwise, who carries first", _gift_takers)
    @option("gift", "Which Gift, when there is no map", _gift_names)
    @options.character
    async def gather(
        self,
        interaction: discord.Interaction,
        to: Name | None = None,
        gift: Name | None = None,
        character: Name | None = None,
    ) -> None:
        await self.commit(interaction, lambda turn: travel.gather(turn, character, to, gift))

    @app_commands.command(description="Winter's Bones: face the Echo of the Deep in this hex")
    @option("skill", "The skill to reroll if you succeed; or choose afterwards", list(SKILLS))
    @upper_hand
    @banked
    @options.character
    async def echo(
        self,
        interaction: discord.Interaction,
        skill: Name | None = None,
        upper_hand: bool = False,
        banked: bool = False,
        character: Name | None = None,
    ) -> None:
        edge = Edge(upper_hand, banked)
        await self.commit(
            interaction,
            lambda turn: deep.face_echo(turn, turn.controlled_character(Mouse, character), skill, edge),
        )


async def setup(bot: Bot) -> None:
    await bot.add_cog(WintersBones(bot))
