"""Items, amounts and hexes, as people type them."""

import pytest

from bot.games.winters_bones.state.world import Land, WorldMap
from tests.rules.winters_bones.packs import gear
from tests.support.paper import GM, words

QUIET = 20  # on the encounters table


def test_a_count_in_the_name_is_a_count(pair):
    for typed in ("10 supplies", "20 waxbits", "2 tents", "rope x2", "Five bits.", "3 acorns", "an acorn"):
        pair.do("item add", name=typed)
    xavier = pair.mouse("Xavier")
    assert (xavier.supplies, xavier.waxbits) == (10, 25)
    assert pair.pack("Xavier") == ["Tent ×2", "Rope ×2", "acorns ×4"]
    assert "says 2, but count says 3" in pair.refusal("item add", name="2 tents", count=3)
    assert "3 Supplies" in pair.refusal("item add", name="3 days of supplies")


def test_more_of_something_joins_what_is_held(pair):
    for typed in ("2 more supplies", "1 000 waxbits", "two hundred fifty waxbits"):
        pair.do("item add", name=typed)
    for typed in ("Torch", "2 more torches", "another torch"):
        pair.do("item add", name=typed)
    xavier = pair.mouse("Xavier")
    assert (xavier.supplies, xavier.waxbits, pair.pack("Xavier")) == (2, 1250, ["Torch ×4"])


def test_a_measured_thing_keeps_its_name_and_behaves_as_listed(village):
    village.do("item add", name="6 inch candle")
    assert village.item("Xavier", "6 inch candle").consumed
    village.do("item use", item="a candle")
    village.do("buy", item="50 ft rope")
    assert village.pack("Xavier") == ["Rope"]


@pytest.mark.parametrize(
    ("typed", "taken"), {"2 candles": 2, "a candle.": 1, "all candles": 5, "cand x3": 3}.items()
)
@pytest.mark.parametrize(
    ("command", "options"),
    {"item drop": {}, "item use": {}, "item give": {"to": "Casper"}, "sell": {"price": 1}}.items(),
)
def test_what_add_reads_the_others_read(pair, command, options, typed, taken):
    pair.do("item add", name="5 candles")
    pair.do(command, item=typed, **options)
    assert sum(item.count for item in pair.mouse("Xavier").items[1:]) == 5 - taken
    pair.refusal(command, item="2 candles", count=1, **options)


def test_and_so_do_the_counters_the_shop_and_the_camp(village):
    village.do("buy", item="4 supplies")
    village.do("buy", item="2 coils of rope")
    village.do("item give", item="all my bits", to="Casper")
    xavier = village.mouse("Xavier")
    assert (xavier.supplies, xavier.waxbits, village.mouse("Casper").waxbits) == (14, 0, 30)
    village.refusal("item drop", item="all waxbits")

    village.write("Xavier", camp_day=1, items=gear("Chalk") + gear("Rope", whole=1, broken=3))
    village.do("repair", item="the broken rope.", dice=[2])
    village.do("craft", item="a shovel", dice=[2])
    village.do("item drop", item="all broken ropes")
    assert village.pack("Xavier") == ["Rope ×2", "Shovel"]
    assert "one at a time" in village.refusal("craft", item="2 shovels")


def test_two_of_one_piece_of_starting_gear(paper):
    panel = paper.do("character create", name="Pip", archetype="Palefur", dice=[3, 3, 4])
    panel = paper.press(panel, "Fill the rest in order", dice=[3, 3, 4] * 8)
    tools = [f"Tool {number},1" for number in range(30)]  # too many for a menu, so the gear is typed
    paper.import_table("gear", "\n".join(["name,price", "Candle,1", *tools]))
    paper.fill(paper.press(panel, "Finish"), {"resolve": "Keep 10", "gear": "2 candles."}, dice=[1, 1])
    assert paper.pack("Pip") == ["Candle ×2"]


def test_amounts_and_values(pair):
    resolves = []
    for command, options in [
        ("harm", {"amount": "3 damage"}),
        ("heal", {"amount": "full"}),
        ("character set", {"field": "resolve", "value": "12/18"}),
        ("harm", {"amount": "two.", "condition": "Cursed."}),
    ]:
        pair.do(command, **options)
        resolves.append((pair.mouse("Xavier").resolve, pair.mouse("Xavier").max_resolve))
    assert resolves == [(8, 11), (11, 11), (12, 18), (10, 18)]
    assert pair.mouse("Xavier").conditions == ["Cursed"]


def test_stats_with_another_scripts_commas(paper):
    assert "Barter 7" in words(
        paper.do("character create", name="Pip", archetype="Palefur.", stats="3，4，5，6، 7、8,9,10,11.")
    )


@pytest.mark.parametrize(
    ("typed", "route"),
    [
        *((typed, ["D4"]) for typed in ("NE.", "N.E.", "north east。", "NЕ", "to the north-east")),
        *(
            (typed, ["C4"])
            for typed in ("hex C4", "(C4)", "C4.", "С4", "Ｃ４", "[c 4]", "Hex: C4", "to C4", "Ν")
        ),
        *(
            (typed, ["C4", "C3"])
            for typed in ("C4，C3", "C4، C3.", "C4 C3", "C4 -> C3", "north north", "C4. C3.")
        ),
        ("north then north east", ["C4", "D3"]),
        ("Nettle", ["C6"]),
        ("Nettle Bank.", ["C6"]),
    ],
)
def test_a_route(village, typed, route):
    village.do("map set", hex="C6", name="Nettle Bank.", who=GM)
    village.do("travel", to=typed, dice=[QUIET] * len(route))
    assert village.mouse("Xavier").trodden == ["C5", *route]


def test_a_direction_is_never_the_start_of_a_places_name(village):
    village.do("map set", hex="(C6)", name="Nettle Bank.", who=GM)
    assert village.one(WorldMap).hexes["C6"].name == "Nettle Bank"
    assert "no hex" in village.refusal("map set", hex="NE.", party=True, who=GM)
    village.do("map set", hex="hex C6", party=True, who=GM)
    assert village.one(Land).camps["main"] == "C6"
