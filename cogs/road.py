"""Harm, rest, travel and the seasons, in each game by its own rules."""

from typing import Literal

import discord
from discord import app_commands

from bot.common import autocomplete
from bot.common.fights import harm_and_heal
from bot.core.card import Card
from bot.core.documents import Character
from bot.core.game_parts import Road, Seasons
from bot.core.requests import Harm, Healing, Journey, NewSeason
from bot.core.shortcuts import ID
from bot.core.turn import Turn
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Dice, Name, NameList, Number
from bot.ui.options import option

character_or_foe = option(
    "character", "Who, or which foe; by default, your active character", autocomplete.harmable
)


def _camp_with(turn: Turn, character_id: str) -> Card:
    """Answer a Camp button, for whichever group its character is in by now."""
    character = turn.campaign.get(Character, character_id)
    return turn.game.part(Road).camp(turn, turn.group(character.group))


class RoadCommands(Cog):
    async def cog_load(self) -> None:
        self.commit_on("camp", _camp_with, accepts=ID)

    @app_commands.command(description="Take damage, or mark a debility or condition")
    @option("amount", "A number, or dice such as d6+1")
    @option("piercing", "How much armor it ignores")
    @option("ignores_armor", "Armor does not help at all")
    @option("condition", "The debility or condition to mark", autocomplete.conditions)
    @character_or_foe
    @options.member
    async def harm(
        self,
        interaction: discord.Interaction,
        amount: Dice | None = None,
        piercing: Number | None = None,
        ignores_armor: bool = False,
        condition: NameList | None = None,
        character: NameList | None = None,
        member: NameList | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            request = Harm(amount, condition, piercing, ignores_armor, member)
            return harm_and_heal.harm(turn, character, request)

        await self.commit(interaction, rule)

    @app_commands.command(description="Regain HP or Resolve, or clear a debility or condition")
    @option("amount", "A number, dice such as d6+1, or full")
    @option("condition", "The debility or condition to clear", autocomplete.conditions)
    @character_or_foe
    @options.member
    @option("stat", "Plain Sheet: restore this stat, by the amount or in full", autocomplete.healable_stats)
    async def heal(
        self,
        interaction: discord.Interaction,
        amount: Dice | None = None,
        condition: NameList | None = None,
        character: NameList | None = None,
        member: NameList | None = None,
        stat: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            return harm_and_heal.heal(turn, character, Healing(amount, condition, member, stat))

        # The name may be a foe's, and how much a foe regains is a secret.
        may_heal_a_foe = character is not None and amount is not None
        await self.commit(interaction, rule, private=may_heal_a_foe)

    @app_commands.command(description="Make camp: one panel for the whole party, with the bill")
    @options.group
    async def camp(self, interaction: discord.Interaction, group: Name | None = None) -> None:
        await self.commit(interaction, lambda turn: turn.game.part(Road).camp(turn, turn.group(group)))

    @app_commands.command(description="Travel, spending days and supplies")
    @option("days", "How many days on the road")
    @option("mess_kit", "Stonetop: whether you can cook on the way; by default, if anyone has a kit")
    @option("to", "Winter's Bones: the hex or place to travel to", autocomplete.places)
    @option("difficult", "Winter's Bones: whether the terrain is difficult; by default, as the map says")
    @option(
        "pathfinder",
        "Winter's Bones: who saves in difficult terrain; by default, the best",
        autocomplete.in_play,
    )
    @option("aided", "Winter's Bones: a guide or a tool spares you the save")
    @option("upper_hand", "Winter's Bones: the pathfinder has the Upper Hand")
    @option("banked", "Winter's Bones: the pathfinder spends their banked success")
    @options.group
    async def travel(
        self,
        interaction: discord.Interaction,
        days: Number | None = None,
        mess_kit: bool | None = None,
        to: NameList | None = None,
        difficult: bool | None = None,
        pathfinder: Name | None = None,
        aided: bool = False,
        upper_hand: bool = False,
        banked: bool = False,
        group: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            travellers = turn.group(group)
            journey = Journey(days, mess_kit, to, difficult, pathfinder, aided, upper_hand, banked)
            return turn.game.part(Road).travel(turn, travellers, journey)

        await self.commit(interaction, rule)

    @app_commands.command(description="GM: roll the new season and announce it")
    @option("to", "Which season; by default, the next", autocomplete.seasons)
    @option("character", "Stonetop: who rolls, with any advantage that they hold", autocomplete.in_play)
    @option("mode", "Stonetop: advantage or disadvantage on the roll")
    @option("bonus", "Stonetop: add this to the roll, or take it off")
    @option("adjust", "Stonetop: add this to the Surplus that summer yields or winter eats")
    async def season(
        self,
        interaction: discord.Interaction,
        to: Name | None = None,
        character: Name | None = None,
        mode: Literal["advantage", "disadvantage"] | None = None,
        bonus: Number = 0,
        adjust: Number = 0,
    ) -> None:
        def rule(turn: Turn) -> Card:
            turn.require_gm("turn the season")
            return turn.game.part(Seasons).change(turn, NewSeason(to, character, mode, bonus, adjust))

        await self.commit(interaction, rule)


async def setup(bot: Bot) -> None:
    await bot.add_cog(RoadCommands(bot))
