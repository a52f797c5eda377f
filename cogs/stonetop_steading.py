"""Stonetop's steading: its sheet, its assets, its trade, and what it builds."""

import discord
from discord import app_commands

from bot.core.card import Card
from bot.core.turn import Turn
from bot.games.stonetop import autocomplete
from bot.games.stonetop.expedition.requisition import requisition
from bot.games.stonetop.move_options import checked_options
from bot.games.stonetop.state import Mode, Sheet
from bot.games.stonetop.steading.improvements import commands as improvements
from bot.games.stonetop.steading.improvements.own import EFFECTS_EXAMPLE, REWARD_EXAMPLE, TypedTerms
from bot.games.stonetop.steading.plans import make_a_plan, show_plans
from bot.games.stonetop.steading.stats import meet_with_disaster
from bot.games.stonetop.steading.steading_card import show_steading
from bot.games.stonetop.steading.steading_sheet import set_steading
from bot.games.stonetop.steading.trade import trade
from bot.games.stonetop.steading_state import Size
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import LongText, Name, NameList, Number
from bot.ui.options import option
from cogs.stonetop import bonus, load, mode

steps = option(
    "steps", "GM: the list, such as: a site; a mason OR a carpenter; Pull Together twice, 1 Surplus"
)
summary = option("summary", "GM, for your own: what it is, and does")
effects = option("effects", f"GM, for your own: such as {EFFECTS_EXAMPLE}")


class StonetopSteading(Cog):
    @app_commands.command(description="Stonetop: borrow the steading's assets for an expedition")
    @option("asset", "What to borrow, such as: horses and wagon", autocomplete.assets)
    @option("surplus", "Load it with this much Surplus, as the party's stash")
    @mode
    @bonus
    @options.character
    async def requisition(
        self,
        interaction: discord.Interaction,
        asset: NameList,
        surplus: Number = 0,
        mode: Mode | None = None,
        bonus: Number = 0,
        character: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            who = turn.controlled_character(Sheet, character)
            return requisition(turn, who, checked_options(mode, bonus), asset, surplus)

        await self.commit(interaction, rule)

    @app_commands.command(description="Stonetop: Trade & Barter, to buy or sell a special item")
    @option("item", "What to buy or sell", autocomplete.to_trade)
    @option("value", "Its Value, if it is not a listed item")
    @option("selling", "You are selling it, not buying")
    @option("prosperity", "In another town: its Prosperity")
    @option("size", "In another town: its size")
    @option("exotic", "Exotic goods, such as silk or spice: +1 Value")
    @load
    @mode
    @bonus
    @options.character
    async def trade(
        self,
        interaction: discord.Interaction,
        item: Name,
        value: Number | None = None,
        selling: bool = False,
        prosperity: Number | None = None,
        size: Size | None = None,
        exotic: bool = False,
        load: Number | None = None,
        mode: Mode | None = None,
        bonus: Number = 0,
        character: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            who = turn.controlled_character(Sheet, character)
            move_options = checked_options(mode, bonus, prosperity=prosperity, size=size)
            return trade(turn, who, move_options, item, value, selling=selling, exotic=exotic, load=load)

        await self.commit(interaction, rule)

    steading = app_commands.Group(name="steading", description="Stonetop: the village")

    @steading.command(description="Stonetop: the steading's stats, debilities and assets")
    async def show(self, interaction: discord.Interaction) -> None:
        await self.read_only(interaction, show_steading)

    @steading.command(name="set", description="Stonetop: correct anything about the steading (GM)")
    @option("field", "What to change", autocomplete.steading_field_names)
    @option("value", "Its new value; for a list, +name adds and -name removes", autocomplete.steading_values)
    @options.by
    async def correct(
        self,
        interaction: discord.Interaction,
        field: Name,
        value: LongText | None = None,
        by: Number | None = None,
    ) -> None:
        await self.commit(interaction, lambda turn: set_steading(turn, field, value, by))

    @steading.command(description="Stonetop: the steading Meets with Disaster (GM)")
    async def disaster(self, interaction: discord.Interaction) -> None:
        await self.commit(interaction, meet_with_disaster)

    improvement = app_commands.Group(name="improvement", description="Stonetop: what the steading builds")

    @improvement.command(description="Stonetop: open the checklist of an improvement")
    @option("name", "One of the book's, or a new name for one of your own", autocomplete.to_build)
    @steps
    @summary
    @option("reward", f"GM, for your own: what finishing it gives, such as: {REWARD_EXAMPLE}")
    @effects
    async def start(
        self,
        interaction: discord.Interaction,
        name: Name,
        steps: LongText | None = None,
        summary: LongText | None = None,
        reward: LongText | None = None,
        effects: LongText | None = None,
    ) -> None:
        terms = TypedTerms(summary, reward, effects)
        await self.commit(interaction, lambda turn: improvements.start(turn, name, steps, terms))

    @improvement.command(name="show", description="Stonetop: the improvements, or what one takes and gives")
    @option("name", "Which; by default, a list of them all", autocomplete.improvements)
    async def show_improvement(self, interaction: discord.Interaction, name: Name | None = None) -> None:
        await self.read_only(interaction, lambda turn: improvements.show(turn, name))

    @improvement.command(description="Stonetop: record one that is built already, with no reward (GM)")
    @option("name", "One of the book's, or a new name for one of your own", autocomplete.to_build)
    @summary
    @effects
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        summary: LongText | None = None,
        effects: LongText | None = None,
    ) -> None:
        terms = TypedTerms(summary=summary, effects=effects)
        await self.commit(interaction, lambda turn: improvements.add(turn, name, terms))

    @improvement.command(description="Stonetop: lose an improvement, or abandon the work on one (GM)")
    @option("name", "Which", autocomplete.to_lose)
    async def remove(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: improvements.remove(turn, name))

    plan = app_commands.Group(name="plan", description="Stonetop: Make a Plan")

    @plan.command(description="Stonetop: name a goal, for the GM to list what it takes")
    @option("goal", "What you hope to bring about")
    @steps
    async def make(self, interaction: discord.Interaction, goal: Name, steps: LongText | None = None) -> None:
        await self.commit(interaction, lambda turn: make_a_plan(turn, goal, steps))

    @plan.command(name="show", description="Stonetop: the checklist of each plan")
    async def show_plan(self, interaction: discord.Interaction) -> None:
        await self.read_only(interaction, show_plans)


async def setup(bot: Bot) -> None:
    await bot.add_cog(StonetopSteading(bot))
