"""Winter's Bones: the map, the Horrors and the passing days."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.common import autocomplete
from bot.common.autocomplete import Options
from bot.core.fields import find_field
from bot.core.turn import Turn
from bot.games.winters_bones.gm import horror_list, horror_tracking, horrors, map_editing, map_generation
from bot.games.winters_bones.map import map_card
from bot.games.winters_bones.road import days
from bot.games.winters_bones.saves import Edge
from bot.games.winters_bones.state.secrets import Horror
from bot.games.winters_bones.state.world import SIZES, TERRAINS, WorldMap
from bot.games.winters_bones.tables import resources
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import LongText, Name, NameList, Number
from bot.ui.options import option
from cogs.winters_bones import banked, upper_hand


def _suggest_hexes(turn: Turn, given: Options) -> Iterable[str]:
    world = turn.campaign.one(WorldMap)
    if not world.hexes:  # no map has been made, so the hexes have names and no terrain to describe
        return world.grid.names
    return [world.label(hex_name) for hex_name in world.grid.names]


def _suggest_gifts(turn: Turn, given: Options) -> Iterable[str]:
    return [*resources(turn), "none"]


# The suggestions about Horrors refuse anyone but a GM, and a refusal suggests nothing.


def _suggest_listed_horrors(turn: Turn, given: Options) -> Iterable[str]:
    horrors.gm_secrets(turn)  # called only for its refusal
    return horrors.bestiary(turn)


def _suggest_placed_horrors(turn: Turn, given: Options) -> Iterable[str]:
    return horrors.gm_secrets(turn).horrors_by_label


def _suggest_adjacent_hexes(turn: Turn, given: Options) -> Iterable[str]:
    horror = _given_horror(turn, given)
    if horror.hex is None:
        return []
    world = turn.campaign.one(WorldMap)
    return [world.label(hex_name) for hex_name in world.grid.neighbours(horror.hex).values()]


def _suggest_horror_fields(turn: Turn, given: Options) -> Iterable[str]:
    fields = horrors.horror_fields(turn, _given_horror(turn, given))
    return [field.name for field in fields]


def _suggest_horror_values(turn: Turn, given: Options) -> Iterable[str]:
    fields = horrors.horror_fields(turn, _given_horror(turn, given))
    return find_field(fields, given.get("field", "")).values


def _given_horror(turn: Turn, given: Options) -> Horror:
    return horrors.find_horror(turn, given.get("horror", ""))


which_horror = option("horror", "Which Horror", _suggest_placed_horrors)


class WintersBonesWorld(Cog):
    maps = app_commands.Group(name="map", description="Winter's Bones: the hex map")
    horror = app_commands.Group(name="horror", description="Winter's Bones: the GM's Horrors")

    @maps.command(name="show", description="Winter's Bones: the map, as a picture")
    @option("gm", "GM: with the secrets, for your eyes only")
    async def show_map(self, interaction: discord.Interaction, gm: bool = False) -> None:
        await self.read_only(interaction, lambda turn: map_card.show_map(turn, gm), private=gm)

    @maps.command(description="Winter's Bones: lay out a new world, in place of any map (GM)")
    @option("columns", "How many hexes across; by default, 12")
    @option("rows", "How many hexes down; by default, 8")
    async def generate(
        self, interaction: discord.Interaction, columns: Number = 12, rows: Number = 8
    ) -> None:
        await self.commit(interaction, lambda turn: map_generation.generate(turn, columns, rows))

    @maps.command(name="set", description="Winter's Bones: change a hex (GM)")
    @option("hex", "Which hex, such as C4", _suggest_hexes)
    @option("terrain", "Its terrain", TERRAINS)
    @option("difficult", "Whether it is difficult; by default, as its terrain is")
    @option("name", "What the place is called, or none")
    @option("settlement", "The size of its settlement, or none", [*SIZES, "none"])
    @option("buildings", "Up to three for a town or citadel, with commas")
    @option("mousepower", "The settlement's Mousepower")
    @option("site", "The name of an adventure site, or none; secret until revealed")
    @option("echo", "Whether an Echo of the Deep is here; secret until revealed")
    @option("gift", "The Gift that grows here, or none", _suggest_gifts)
    @option("revealed", "Whether the players know of the site or Echo")
    @option("party", "Put the party here")
    @option("group", "Which part of a split party to put here", autocomplete.groups)
    async def set_hex(
        self,
        interaction: discord.Interaction,
        hex: Name,
        terrain: Name | None = None,
        difficult: bool | None = None,
        name: Name | None = None,
        settlement: Name | None = None,
        buildings: NameList | None = None,
        mousepower: Number | None = None,
        site: Name | None = None,
        echo: bool | None = None,
        gift: Name | None = None,
        revealed: bool | None = None,
        party: bool | None = None,
        group: Name | None = None,
    ) -> None:
        edit = map_editing.HexEdit(
            terrain=terrain,
            difficult=difficult,
            name=name,
            settlement=settlement,
            buildings=buildings,
            mousepower=mousepower,
            site=site,
            echo=echo,
            gift=gift,
            revealed=revealed,
            party=party,
            group=group,
        )
        await self.commit(
            interaction, lambda turn: map_editing.set_hex(turn, hex, edit), private=edit.about_secrets
        )

    @horror.command(name="list", description="Winter's Bones: every Horror, with its harbingers (GM)")
    async def list_horrors(self, interaction: discord.Interaction) -> None:
        await self.read_only(interaction, horror_list.list_horrors, private=True)

    @horror.command(description="Winter's Bones: place a Horror, in secret (GM)")
    @option("name", "One from the horrors list, or your own", _suggest_listed_horrors)
    @option("hex", "Where it will surface; by default, at random", _suggest_hexes)
    @option("harbingers", "The signs of its coming, with semicolons between them; or how many; or none")
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        hex: Name | None = None,
        harbingers: LongText | None = None,
    ) -> None:
        await self.commit(
            interaction, lambda turn: horrors.add_horror(turn, name, hex, harbingers), private=True
        )

    @horror.command(description="Winter's Bones: move a Horror one hex (GM)")
    @which_horror
    @option("to", "An adjacent hex, or a direction", _suggest_adjacent_hexes)
    async def move(self, interaction: discord.Interaction, horror: Name, to: Name) -> None:
        await self.commit(interaction, lambda turn: horrors.move_horror(turn, horror, to), private=True)

    @horror.command(
        description="Winter's Bones: a mouse saves on Tracking to learn a Horror's direction (GM)"
    )
    @which_horror
    @upper_hand
    @banked
    @option("character", "Who tracks; by default, the best", autocomplete.in_play)
    async def track(
        self,
        interaction: discord.Interaction,
        horror: Name,
        upper_hand: bool = False,
        banked: bool = False,
        character: Name | None = None,
    ) -> None:
        edge = Edge(upper_hand, banked)
        await self.commit(
            interaction,
            lambda turn: horror_tracking.track_horror(turn, horror, character, edge),
            private=True,
        )

    @horror.command(name="set", description="Winter's Bones: correct or reveal a Horror (GM)")
    @which_horror
    @option("field", "What to change", _suggest_horror_fields)
    @option("value", "Its new value", _suggest_horror_values)
    @options.by
    async def set_horror(
        self,
        interaction: discord.Interaction,
        horror: Name,
        field: Name,
        value: LongText | None = None,
        by: Number | None = None,
    ) -> None:
        await self.commit(
            interaction, lambda turn: horrors.set_horror(turn, horror, field, value, by), private=True
        )

    @horror.command(description="Winter's Bones: take a Horror out of the world (GM)")
    @which_horror
    async def remove(self, interaction: discord.Interaction, horror: Name) -> None:
        await self.commit(interaction, lambda turn: horrors.remove_horror(turn, horror), private=True)

    @app_commands.command(description="Winter's Bones: let days pass without travel (GM)")
    @option("count", "How many days; by default, one")
    @option("supplies", "What each mouse spends a day; by default, none")
    @option("group", "Which part of a split party they pass for; by default, all", autocomplete.groups)
    async def day(
        self,
        interaction: discord.Interaction,
        count: Number = 1,
        supplies: Number = 0,
        group: Name | None = None,
    ) -> None:
        await self.commit(interaction, lambda turn: days.pass_days(turn, count, supplies, group))


async def setup(bot: Bot) -> None:
    await bot.add_cog(WintersBonesWorld(bot))
