import io
import itertools
import math
from collections import Counter

import pytest
from PIL import Image, ImageStat

from bot.core.refusal import Refusal
from bot.games.winters_bones.gm.map_editing import HexEdit, set_hex
from bot.games.winters_bones.gm.map_generation import generate
from bot.games.winters_bones.gm.seasons import change_season
from bot.games.winters_bones.map.chart import chart_of
from bot.games.winters_bones.map.labels import Box, place_labels, spell_for_font, symbol_box
from bot.games.winters_bones.map.map_card import show_map
from bot.games.winters_bones.map.picture import spots
from bot.games.winters_bones.state.hexes import Grid, bearing, distance
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.world import SIZES, TERRAINS, Land, WorldMap
from tests.support.dice import ScriptedDice, SeededDice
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


DEFAULT_GRID_BOUNDS = Box(-1, -0.87, 17.5, 14.1)


def labels_of(paper, for_gm=False):
    return place_labels(chart_of(paper.turn(GM), for_gm=for_gm), DEFAULT_GRID_BOUNDS)


def labelled(paper, for_gm=False):
    return {(label.caption.hex, label.caption.text) for label in labels_of(paper, for_gm)}


@pytest.mark.parametrize("seed", range(10))
def test_in_the_richest_summer_everything_has_a_label_that_covers_no_symbol_or_label(pair, seed):
    pair.play(generate, by=GM, dice=SeededDice(seed))
    dice = ScriptedDice(20)  # eight Gifts
    dice.seed(seed)
    pair.play(change_season, by=GM, dice=dice)
    hexes = pair.one(WorldMap).hexes
    to_label = [name for name, land in hexes.items() if land.name or land.site]
    to_label += [gift.hex for gift in pair.one(Land).gifts]

    labels = labels_of(pair)
    assert sorted(label.caption.hex for label in labels) == sorted(to_label)
    for first, second in itertools.combinations(labels, 2):
        assert not first.box.overlaps(second.box)
    for label, hex_name in itertools.product(labels, to_label):
        assert not label.box.overlaps(symbol_box(hex_name))


def test_a_secret_changes_nothing_on_the_players_picture_until_it_is_revealed(village):
    before = drawn(village)
    village.do("map set", hex="C6", site="The Old Boot", echo=True, who=GM)  # where Home has its label
    village.do("horror add", name="Wyrm", hex="H2", who=GM, dice=[1])
    assert drawn(village) == before
    assert labelled(village, for_gm=True) == {("C5", "Home"), ("C6", "Old Boot"), ("H2", "Wyrm")}

    village.do("map set", hex="C6", revealed=True, who=GM)
    village.do("horror set", horror="Wyrm", field="revealed", value="yes", who=GM)
    assert labelled(village) == {("C5", "Home"), ("C6", "Old Boot"), ("C6", "Echo"), ("H2", "Wyrm")}


def test_a_very_long_name_is_cut_short(village):
    village.do("map set", hex="C5", name="The Great Citadel of the Western Marches", who=GM)
    [(_, text)] = labelled(village)
    assert text.startswith("The Great") and text.endswith("…")


def trails(paper):
    return chart_of(paper.turn()).trails


def test_the_trail_follows_the_party_back_over_its_own_steps_and_through_undo(village):
    unwalked = drawn(village)
    village.do("travel", to="C4, C5", dice=[20, 20])
    village.do("game set", setting="day", value="1", who=GM)
    assert drawn(village) != unwalked
    village.do("travel", to="D5", dice=[20])
    assert trails(village) == [["C5", "C4", "C5", "D5"]]
    village.do("undo")
    assert trails(village) == [["C5", "C4", "C5"]]


def test_scouts_keep_the_trail_that_they_shared_and_a_group_that_is_placed_has_none(village):
    village.do("travel", to="C4", dice=[20])
    village.do("party", group="scouts")
    village.do("travel", to="C3", dice=[20])
    assert trails(village) == [["C5", "C4"], ["C5", "C4", "C3"]]
    village.do("map set", hex="H2", party=True, who=GM)
    assert trails(village) == [["C5", "C4", "C3"]]
    village.play(generate, by=GM, dice=SeededDice(1))
    assert trails(village) == []


def test_a_long_trail_keeps_its_latest_twenty_steps(village):
    village.write("Xavier", supplies=30)
    village.write("Casper", supplies=30)
    village.do("travel", to=", ".join(["C4", "C5"] * 12 + ["D5"]), dice=[20] * 25)
    [trail] = trails(village)
    assert len(trail) == 21 and trail[-2:] == ["C5", "D5"]
