import io
import itertools
import math
from collections import Counter

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.core.refusal import Refusal
from bot.games.winters_bones.gm.map_editing import HexEdit, set_hex
from bot.games.winters_bones.gm.map_generation import generate
from bot.games.winters_bones.gm.seasons import change_season
from bot.games.winters_bones.map.map_card import show_map
from bot.games.winters_bones.map.picture import spots
from bot.games.winters_bones.map.ribbons import fit_name, spell_for_font
from bot.games.winters_bones.state.hexes import Grid, bearing, distance
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.world import SIZES, TERRAINS, Land, WorldMap
from tests.support.dice import SeededDice
from tests.support.paper import GM

GRID = Grid()


@pytest.mark.parametrize(
    ("here", "clockwise"),
    {
        "C4": "C3 D3 D4 C5 B4 B3",  # a high column
        "D4": "D3 E4 E5 D5 C5 C4",  # a low column
        "A1": "B1 A2",
        "B1": "C1 C2 B2 A2 A1",
        "A8": "A7 B7 B8",
        "L1": "L2 K2 K1",
        "L8": "L7 K8",
    }.items(),
)
def test_neighbours_on_both_parities_and_at_the_edges(here, clockwise):
    assert list(GRID.neighbours(here).values()) == clockwise.split()


def test_distance_is_the_fewest_steps_and_a_neighbour_bears_its_own_direction():
    for start in GRID.names:
        assert all(bearing(start, there) == way for way, there in GRID.neighbours(start).items())
        steps = {start: 0}
        queue = [start]
        for here in queue:
            for there in GRID.neighbours(here).values():
                if there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        assert steps == {there: distance(start, there) for there in GRID.names}
    assert (bearing("C4", "K4"), bearing("K4", "B4")) == ("east", "west")


@pytest.mark.parametrize("typed", ["M1", "A9", "A0", "", "4C", "C44", "C400", "Ä1", "A٣"])
def test_an_unknown_hex_is_refused(typed):
    with pytest.raises(Refusal, match="A1 to L8"):
        GRID.named(typed)


class Lowest:
    def roll(self, sides):
        return 1


class Highest:
    def roll(self, sides):
        return sides


@pytest.mark.parametrize("size", [(12, 8), (8, 6), (16, 12)])
def test_every_generated_world_follows_the_rulebook(pair, size):
    for dice in [Lowest(), Highest(), *map(SeededDice, range(15))]:
        pair.play(generate, *size, by=GM, dice=dice)
        hexes, secrets = pair.one(WorldMap).hexes, pair.one(Secrets)
        sizes = Counter(land.settlement for land in hexes.values())
        assert len(hexes) == size[0] * size[1] and sizes["citadel"] == 1 and sizes["town"] in (2, 3)
        for land in hexes.values():
            if land.settlement in ("town", "citadel"):
                assert len(set(land.buildings)) == 3
            else:
                assert land.buildings == []
            assert not land.echo
        assert 3 <= len(set(secrets.echoes)) <= 5
        assert sum(bool(land.site) for land in hexes.values()) == 1
        assert hexes[pair.one(Land).camps["main"]].settlement == "town"


def test_a_map_made_later_finds_hexes_for_gifts_and_horrors(pair):
    pair.play(change_season, by=GM, dice=[1])
    pair.play(generate, by=GM, dice=SeededDice(1))
    assert [gift.hex in GRID.names for gift in pair.one(Land).gifts] == [True]
    pair.play(change_season, by=GM, dice=SeededDice(1))
    pair.play(generate, 8, 6, by=GM, dice=SeededDice(2))
    assert {horror.hex in Grid(8, 6).names for horror in pair.one(Secrets).horrors} == {True}


def drawn(paper, for_gm=False):
    return paper.play(show_map, for_gm, by=GM).attachment.make()


def header_brightness(image):
    return ImageStat.Stat(image.convert("L").crop((0, 0, 1000, 70))).mean[0]


def test_every_symbol_is_drawn_and_winter_is_not_summer_even_in_grey(pair):
    for column, terrain in zip("ABCDEFG", TERRAINS, strict=True):
        pair.play(set_hex, f"{column}1", HexEdit(terrain=terrain), by=GM)
    for column, size in zip("ABCD", SIZES, strict=True):
        pair.play(set_hex, f"{column}3", HexEdit(settlement=size, name="鼠 Øst " * 8), by=GM)
    everything = HexEdit(name="A" * 60, site="Mill", echo=True, gift="Seeds", party=True)
    pair.play(set_hex, "A3", everything, by=GM)
    assert drawn(pair, for_gm=True) != drawn(pair)
    summer = Image.open(io.BytesIO(drawn(pair)))
    pair.play(change_season, "winter", by=GM, dice=SeededDice(1))
    winter = Image.open(io.BytesIO(drawn(pair, for_gm=True)))
    assert summer.format == "PNG"
    assert header_brightness(summer) > 180
    assert header_brightness(winter) < 80


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("Éowyn’s Rest", "Eowyn's Rest"),
        ("Øst 🐭 End", "Ost End"),
        ("Straße", "Strasse"),
        ("鼠の町", ""),
        ("Mышь", ""),
    ],
)
def test_names_are_lettered_without_missing_glyphs(name, letters):
    assert spell_for_font(name) == letters


@pytest.mark.parametrize("count", range(2, 8))
def test_symbols_in_a_crowded_hex_keep_apart_and_inside(count):
    placed = spots(count)
    assert len(placed) == count
    for first, second in itertools.combinations(placed, 2):
        assert math.dist((first.x, first.y), (second.x, second.y)) >= first.radius + second.radius - 1e-9
    towards_each_side = [math.radians(30 + 60 * side) for side in range(6)]
    for spot, angle in itertools.product(placed, towards_each_side):
        assert spot.x * math.cos(angle) + spot.y * math.sin(angle) + spot.radius <= math.sqrt(3) / 2


@pytest.mark.parametrize("name", ["Thistlemarket", "The Great Citadel of the Western Marches", "W" * 60])
@pytest.mark.parametrize("gift", [None, "Seeds"])
def test_a_long_name_covers_nothing_of_its_neighbours(pair, name, gift):
    for neighbour in GRID.neighbours("C4").values():
        pair.play(set_hex, neighbour, HexEdit(settlement="town", gift=gift), by=GM)
    bare = Image.open(io.BytesIO(drawn(pair)))
    pair.play(set_hex, "C4", HexEdit(name=name), by=GM)
    ribbon = ImageChops.difference(bare, Image.open(io.BytesIO(drawn(pair)))).getbbox()

    for neighbour in GRID.neighbours("C4").values():
        pair.play(set_hex, neighbour, HexEdit(settlement="hamlet", gift="none"), by=GM)
    pair.play(set_hex, "C4", HexEdit(name="none"), by=GM)
    emptier = Image.open(io.BytesIO(drawn(pair)))
    assert ribbon and ImageChops.difference(bare, emptier).crop(ribbon).getbbox() is None


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Nettle Bank", ["Nettle Bank"]),
        ("Ram's Skull Abbey", ["Ram's Skull", "Abbey"]),
        ("Thistledown-under-Hedge", ["Thistledown-", "under-Hedge"]),
    ],
)
def test_a_name_shrinks_and_then_breaks_between_words(name, lines):
    assert fit_name(name, 1.66)[0] == lines
