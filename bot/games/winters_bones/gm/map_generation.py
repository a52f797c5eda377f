"""Laying out a new world by the rulebook's rules of thumb. The terrain and the names are our own."""

import math

from bot.core.card import GM_NOTES, Card
from bot.core.dice.source import Dice
from bot.core.documents import MAIN
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.winters_bones.gm.map_editing import SIZES_WITH_BUILDINGS, place_gifts_and_horrors
from bot.games.winters_bones.map import map_card
from bot.games.winters_bones.map.chart import chart_of
from bot.games.winters_bones.road.encounters import Encounters
from bot.games.winters_bones.road.groups import arrive
from bot.games.winters_bones.state.hexes import Grid, centre, distance
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.stores import Stores
from bot.games.winters_bones.state.world import (
    BUILDING_SLOTS,
    DIFFICULT_TERRAINS,
    FEWEST_COLUMNS,
    FEWEST_ROWS,
    MOST_COLUMNS,
    MOST_ROWS,
    Hex,
    Land,
    Size,
    Terrain,
    WorldMap,
    at_random,
    present_groups,
)
from bot.games.winters_bones.tables import starter_table

# Each patch of country, with the share of the map that it covers. What is left is meadow.
PATCHES: tuple[tuple[Terrain, float], ...] = (
    ("mountains", 0.07),
    ("water", 0.05),
    ("forest", 0.11),
    ("marsh", 0.06),
    ("forest", 0.08),
    ("hills", 0.07),
    ("mountains", 0.03),
    ("hills", 0.05),
    ("forest", 0.04),
)
# A settlement's name is a stem, followed by an ending that suits the settlement's size.
NAME_STEMS = (
    "Thistle",
    "Acorn",
    "Barley",
    "Moss",
    "Sorrel",
    "Hazel",
    "Nettle",
    "Tallow",
    "Clover",
    "Rush",
    "Sloe",
)
NAME_ENDINGS: dict[Size, tuple[str, ...]] = {
    "citadel": ("hold", "keep", "crown"),
    "town": ("gate", "market", "bridge", "bury"),
    "village": ("wick", "ford", "down", "stead"),
    "hamlet": (" End", " Nook", "cote"),
}
SITE_NAMES = (
    "The Sunken Kettle",
    "Owlpellet Barrow",
    "The Wasp Palace",
    "The Stopped Mill",
    "Adder's Larder",
    "The Hollow Scarecrow",
    "Ram's Skull Abbey",
    "The Last Granary",
)

_HIDDEN_SITES = 3
_HEX_SIDES = 6
_FARTHEST_CHOICES = 6  # a settlement goes in one of this many hexes that are farthest from other settlements


def generate(turn: Turn, columns: int = 12, rows: int = 8) -> Card:
    turn.require_gm("lay out the map")
    if not (FEWEST_COLUMNS <= columns <= MOST_COLUMNS and FEWEST_ROWS <= rows <= MOST_ROWS):
        raise Refusal(
            f"A map has {FEWEST_COLUMNS} to {MOST_COLUMNS} columns and {FEWEST_ROWS} to {MOST_ROWS} rows."
        )
    world = turn.campaign.one(WorldMap)
    footer = ""
    if world.hexes:
        footer = "It replaces the old map; Undo brings that back."

    _forget_old_map(turn)
    world.columns = columns
    world.rows = rows
    home = _lay_out(turn, world)
    stores = turn.campaign.one(Stores)
    if stores.hexes:
        stores.move_all_to(home)
        footer += f" All stored goods are now at {world.hexes[home].name}."

    chart = chart_of(turn)
    return Card(
        "A new world",
        map_card.map_lines(chart),
        details=map_card.map_details(chart),
        footer=footer,
        hint=f"The GM can change any hex with {code('/map set')}.",
        tone=map_card.SEASON_TONES[chart.season],
        controls=[GM_NOTES],
        attachment=map_card.picture_of(chart),
        logged=[f"A map from A1 to {world.grid.names[-1]}, starting at {world.label(home)}."],
    )


def _forget_old_map(turn: Turn) -> None:
    """Clear everything that refers to a hex."""
    land = turn.campaign.one(Land)
    land.camps = {}
    land.trails = {}
    for gift in land.gifts:
        gift.hex = None
    turn.campaign.one(Encounters).latest = []
    for horror in turn.campaign.one(Secrets).horrors:
        horror.hex = None
    for mouse in turn.campaign.all(Mouse):
        mouse.trodden = []
        mouse.watching = None
        mouse.grave = None
        mouse.echoes_faced = []


def _lay_out(turn: Turn, world: WorldMap) -> str:
    """Fill the world's grid, and return the hex in which the party starts."""
    dice = turn.dice
    world.hexes = _grow_terrain(dice, world.grid)
    home = _found_settlements(dice, world)
    for group in dict.fromkeys([MAIN, *present_groups(turn)]):
        arrive(turn, group, home)

    # The players start out knowing one adventure site, which is two or three days from home if it can be.
    wild_hexes = [hex_name for hex_name, map_hex in world.hexes.items() if map_hex.is_wild_land]
    site_names = list(SITE_NAMES)
    near_home = [hex_name for hex_name in wild_hexes if 2 <= distance(hex_name, home) <= 3]
    known_site_hex = at_random(dice, near_home or wild_hexes)
    world.hexes[known_site_hex].site = _take_at_random(dice, site_names)
    wild_hexes.remove(known_site_hex)
    place_gifts_and_horrors(turn)

    # The secrets come last, so that nothing public depends on a secret.
    secrets = turn.campaign.one(Secrets)
    secrets.sites = {}
    for _ in range(_HIDDEN_SITES):
        site_hex = _take_at_random(dice, wild_hexes)
        secrets.sites[site_hex] = _take_at_random(dice, site_names)
    remote_hexes = [hex_name for hex_name in wild_hexes if world.hexes[hex_name].terrain != "meadow"]
    echo_count = 2 + dice.roll(3)  # three to five
    secrets.echoes = sorted(_take_at_random(dice, remote_hexes) for _ in range(echo_count))
    return home


def _take_at_random(dice: Dice, choices: list[str]) -> str:
    """Remove a random entry from a list, so that the entry cannot come up again, and return the entry."""
    return choices.pop(dice.roll(len(choices)) - 1)


def _grow_terrain(dice: Dice, grid: Grid) -> dict[str, Hex]:
    """Start with meadow, and grow each patch of other terrain outward from a random hex."""
    hexes = {hex_name: Hex() for hex_name in grid.names}
    unclaimed = grid.names
    for terrain, share in PATCHES:
        # A hex is listed once for each neighbour that it has in the patch, which keeps the patch round.
        bordering: list[str] = []
        for _ in range(round(share * len(hexes))):
            free_bordering = [hex_name for hex_name in bordering if hex_name in unclaimed]
            chosen = at_random(dice, free_bordering or unclaimed)
            unclaimed.remove(chosen)
            hexes[chosen] = Hex(terrain=terrain, difficult=terrain in DIFFICULT_TERRAINS)
            bordering += grid.neighbours(chosen).values()
    return hexes


def _found_settlements(dice: Dice, world: WorldMap) -> str:
    """Found a citadel, two or three towns and some smaller places, well apart. Returns the party's home."""
    town_count = 1 + dice.roll(2)
    sizes: list[Size] = ["citadel"]
    sizes += ["town"] * town_count
    sizes += ["village", "village", "hamlet", "hamlet"]

    name_stems = list(NAME_STEMS)
    buildings = [row.result for row in starter_table("buildings").rows]
    settled: list[str] = []
    for size in sizes:
        hex_name = _choose_hex_to_settle(dice, world, settled)
        settled.append(hex_name)
        map_hex = world.hexes[hex_name]
        map_hex.settlement = size
        map_hex.name = _take_at_random(dice, name_stems) + at_random(dice, list(NAME_ENDINGS[size]))
        if size in SIZES_WITH_BUILDINGS:
            map_hex.buildings = [_take_at_random(dice, buildings) for _ in range(BUILDING_SLOTS)]
    # The party starts in a town, where there is something to buy.
    return settled[sizes.index("town")]


def _choose_hex_to_settle(dice: Dice, world: WorldMap, settled: list[str]) -> str:
    """A hex of easy ground, away from the edge of the map and far from the hexes already settled."""
    candidates = []
    for hex_name, map_hex in world.hexes.items():
        is_on_edge = len(world.grid.neighbours(hex_name)) < _HEX_SIDES
        if not is_on_edge and not map_hex.difficult and hex_name not in settled:
            candidates.append(hex_name)
    if not settled:
        return at_random(dice, candidates)

    def distance_to_nearest_settlement(hex_name: str) -> float:
        return min(math.dist(centre(hex_name), centre(other)) for other in settled)

    candidates.sort(key=distance_to_nearest_settlement, reverse=True)
    return at_random(dice, candidates[:_FARTHEST_CHOICES])
