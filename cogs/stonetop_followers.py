"""Stonetop's followers."""

import discord
from discord import app_commands

from bot.core.card import Reply
from bot.core.turn import Turn
from bot.games.stonetop import autocomplete
from bot.games.stonetop.characters import followers
from bot.games.stonetop.characters.followers import REASONS, Recruit, find_follower
from bot.games.stonetop.move_options import checked_options
from bot.games.stonetop.moves import any_move
from bot.games.stonetop.state import Mode
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Dice, LongText, Name, NameList, Number
from bot.ui.options import option
from cogs.stonetop import bonus, mode

which_follower = option("follower", "Which follower", autocomplete.followers)


class StonetopFollowers(Cog):
    @app_commands.command(description="Stonetop: Order Followers, and roll the move for them")
    @which_follower
    @option("move", "The move that they make", autocomplete.orders)
    @option("fits", "Tags or moves of theirs that help: +1, or +2 if exceptional", autocomplete.fitting)
    @option("hindered", "Tags of theirs that get in the way: disadvantage", autocomplete.hindering)
    @options.member
    @mode
    @bonus
    @options.character
    async def order(
        self,
        interaction: discord.Interaction,
        follower: Name,
        move: Name,
        fits: NameList | None = None,
        hindered: NameList | None = None,
        member: NameList | None = None,
        mode: Mode | None = None,
        bonus: Number = 0,
        character: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Reply:
            move_options = checked_options(
                mode, bonus, fits=fits, hindered=hindered, member=member, leader=character
            )
            return any_move.order(turn, find_follower(turn, follower, character), move, move_options)

        await self.commit(interaction, rule)

    follower = app_commands.Group(name="follower", description="Stonetop: those who follow you")

    @follower.command(description="Stonetop: take on a follower, or a group of them")
    @option(
        "name", "What they are called; a beast's name, such as Dog, fills in the rest", autocomplete.recruits
    )
    @option("tags", "With commas between, such as: brave, keen-nosed, stubborn")
    @option("moves", "Their own moves, with commas between")
    @option("cost", "What earns their Loyalty")
    @option("instinct", "What they tend to do")
    @option("hp", "Max HP: 3 frail, 6 able-bodied (the default), 9 tough")
    @option("armor", "Armor before any gear")
    @option("damage", "Their damage, such as d6+3 or d8 (hand, grabby); by default d6")
    @option("exceptional", "They roll +2 when a tag or move fits")
    @option("members", "How many, if they are a group")
    @option("party", "They follow the whole party, not one character")
    @option("eats", "False if they feed themselves, as a horse or a wolf does")
    @option(
        "kind", "The creature that they are, such as Horse, if their name is not that", autocomplete.recruits
    )
    @options.character
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        tags: LongText | None = None,
        moves: LongText | None = None,
        cost: LongText | None = None,
        instinct: LongText | None = None,
        hp: Number | None = None,
        armor: Number | None = None,
        damage: Dice | None = None,
        exceptional: bool = False,
        members: Number | None = None,
        party: bool = False,
        eats: bool | None = None,
        character: Name | None = None,
        kind: Name | None = None,
    ) -> None:
        recruit = Recruit(
            name=name,
            tags=tags,
            moves=moves,
            cost=cost,
            instinct=instinct,
            hp=hp,
            armor=armor,
            damage=damage,
            exceptional=exceptional,
            members=members,
            party=party,
            eats=eats,
            kind=kind,
        )
        await self.commit(interaction, lambda turn: followers.add_follower(turn, recruit, character))

    @follower.command(description="Stonetop: Strengthen Your Bond by paying a follower's cost")
    @which_follower
    @options.character
    async def pay(
        self, interaction: discord.Interaction, follower: Name, character: Name | None = None
    ) -> None:
        await self.commit(
            interaction, lambda turn: followers.pay(turn, find_follower(turn, follower, character))
        )

    @follower.command(description="Stonetop: spend 1 of a follower's Loyalty")
    @which_follower
    @option("reason", "What it has them do", REASONS)
    @options.member
    @options.character
    async def spend(
        self,
        interaction: discord.Interaction,
        follower: Name,
        reason: LongText | None = None,
        member: NameList | None = None,
        character: Name | None = None,
    ) -> None:
        await self.commit(
            interaction,
            lambda turn: followers.spend(turn, find_follower(turn, follower, character), reason, member),
        )

    @follower.command(description="Stonetop: part ways with a follower, or one of a group")
    @which_follower
    @options.character
    @options.member
    async def dismiss(
        self,
        interaction: discord.Interaction,
        follower: Name,
        character: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        await self.commit(interaction, lambda turn: followers.dismiss(turn, follower, character, member))


async def setup(bot: Bot) -> None:
    await bot.add_cog(StonetopFollowers(bot))
