"""Stonetop's moves, gear and expeditions."""

import discord
from discord import app_commands

from bot.common import autocomplete as common
from bot.core.card import Card
from bot.core.turn import Turn
from bot.games.stonetop import autocomplete
from bot.games.stonetop.expedition.course import show_courses
from bot.games.stonetop.expedition.forage import forage
from bot.games.stonetop.expedition.homecoming import come_home
from bot.games.stonetop.expedition.struggle import struggle
from bot.games.stonetop.expedition.who_sees_course import chart_or_ask
from bot.games.stonetop.gear.have_what_you_need import have
from bot.games.stonetop.gear.outfit import outfit_typed
from bot.games.stonetop.gear.outfit_panel import open_panel
from bot.games.stonetop.move_options import checked_options
from bot.games.stonetop.moves import any_move
from bot.games.stonetop.moves.recover import recover
from bot.games.stonetop.state import STATS, Mode, Sheet
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Fiction, LongText, Name, NameList, Number
from bot.ui.options import option

# Options that several commands share. Stonetop's other cogs use them too.
mode = option("mode", "Advantage or disadvantage, besides any that the sheet gives")
bonus = option("bonus", "Add this to the roll, or take it off")
load = option("load", "For something unlisted: its diamonds, or 0 for a small item")


class Stonetop(Cog):
    @app_commands.command(description="Stonetop: pack for an expedition, on a panel or from a list")
    @option("items", "Such as: supplies x2, mess kit, spear, 2 undefined, knife, anvil (2 load)")
    @options.character
    async def outfit(
        self, interaction: discord.Interaction, items: LongText | None = None, character: Name | None = None
    ) -> None:
        def rule(turn: Turn) -> Card:
            who = turn.controlled_character(Sheet, character)
            if items is None:
                return open_panel(turn, who)
            return outfit_typed(turn, who, items)

        await self.commit(interaction, rule, private=items is None)

    @app_commands.command(description="Stonetop: Have What You Need, from undefined marks or supplies")
    @option("item", "What you had all along", autocomplete.to_have)
    @load
    @options.character
    @options.member
    async def have(
        self,
        interaction: discord.Interaction,
        item: Name,
        load: Number | None = None,
        character: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        await self.commit(
            interaction,
            lambda turn: have(turn, turn.controlled_character(Sheet, character), item, load, member),
        )

    @app_commands.command(description="Stonetop: spend 1 use of supplies to regain 4+Prosperity HP")
    @option("payer", "An ally whose supplies pay for it", common.in_play)
    @options.character
    @options.member
    async def recover(
        self,
        interaction: discord.Interaction,
        payer: Name | None = None,
        character: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        await self.commit(
            interaction,
            lambda turn: recover(turn, turn.controlled_character(Sheet, character), payer, member),
        )

    @app_commands.command(description="Stonetop: seek food in the wild")
    @mode
    @bonus
    @options.character
    async def forage(
        self,
        interaction: discord.Interaction,
        mode: Mode | None = None,
        bonus: Number = 0,
        character: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            who = turn.controlled_character(Sheet, character)
            return forage(turn, who, checked_options(mode, bonus))

        await self.commit(interaction, rule)

    @app_commands.command(description="Stonetop: make any move")
    @option("name", "Which move", autocomplete.moves)
    @option("stat", "The stat to roll, where you have the choice", STATS)
    @mode
    @bonus
    @options.character
    @options.member
    @options.say
    async def move(
        self,
        interaction: discord.Interaction,
        name: Name,
        stat: Name | None = None,
        mode: Mode | None = None,
        bonus: Number = 0,
        character: Name | None = None,
        member: NameList | None = None,
        say: Fiction | None = None,
    ) -> None:
        await self.commit(
            interaction,
            lambda turn: any_move.move_by_name(
                turn, name, character, checked_options(mode, bonus, stat=stat, say=say, member=member)
            ),
        )

    @app_commands.command(description="Stonetop: Struggle as One, with everyone rolling on one panel")
    @option("stat", "The stat that the approach calls for; each may still roll another", STATS)
    @mode
    @bonus
    @options.group
    async def struggle(
        self,
        interaction: discord.Interaction,
        stat: Name | None = None,
        mode: Mode | None = None,
        bonus: Number = 0,
        group: Name | None = None,
    ) -> None:
        await self.commit(
            interaction,
            lambda turn: struggle(turn, turn.group(group), checked_options(mode, bonus, stat=stat)),
        )

    @app_commands.command(description="Stonetop: come home, clear your marks and return what you borrowed")
    @option("triumphant", "Return Triumphant, if the whole table agrees")
    @options.group
    async def home(
        self, interaction: discord.Interaction, triumphant: bool = False, group: Name | None = None
    ) -> None:
        await self.commit(interaction, lambda turn: come_home(turn, turn.group(group), triumphant))

    course = app_commands.Group(name="course", description="Stonetop: Chart a Course")

    @course.command(description="Stonetop: name a destination, for the GM to list what it takes")
    @option("destination", "Where you are going")
    @option("steps", "GM: the list, such as: warm clothes OR a hard road; reach the ford; > find a guide")
    @option("secret", "GM: keep the course from the players, until you press Reveal")
    async def chart(
        self,
        interaction: discord.Interaction,
        destination: Name,
        steps: LongText | None = None,
        secret: bool | None = None,
    ) -> None:
        # A public "thinking…" would show the options, which may be secret even if `secret` was left out.
        await self.commit(
            interaction, lambda turn: chart_or_ask(turn, destination, steps, secret), private=True
        )

    @course.command(description="Stonetop: the checklist of each course that is charted")
    @option("secret", "GM: list your secret courses instead, in private")
    async def show(self, interaction: discord.Interaction, secret: bool = False) -> None:
        await self.read_only(interaction, lambda turn: show_courses(turn, secret=secret), private=secret)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Stonetop(bot))
