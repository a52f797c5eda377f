"""Items and amounts, as people type them."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.item_names import read_marks, write_mark
from bot.games.stonetop.gear.load import total_load
from bot.games.stonetop.item_state import Mark
from tests.support.paper import words


def pack(village, name="Rhianna"):
    return [(item.name, item.count) for item in village[name].gear]


@pytest.mark.parametrize(
    ("typed", "name", "count", "load"),
    [
        ("50 ft rope", "50 ft rope", 1, 1),
        ("One eyed idol", "One eyed idol", 1, 0),
        ("10 foot pole (2 load)", "10 foot pole", 1, 2),
        ("2 coils of rope", "Rope", 2, 2),
        ("1,000 silver coins", "Silver coin", 1000, 10),  # ten purses' worth
        ("99 pieces of silver", "Silver coin", 99, 0),
        ("2 flasks of oil", "Extra oil", 2, 2),
        ("a pair of gloves.", "Gloves", 1, 0),
        ("a few javelins", "Javelins", 1, 1),
        ("2 more torches", "Torch", 2, 2),
        ("another torch", "Torch", 1, 1),
        ("torch (2)", "Torch", 2, 2),
        ("Tоrches х2。", "Torch", 2, 2),
    ],
)
def test_add(village, typed, name, count, load):
    village.do("item add", name=typed)
    assert {item.name for item in village["Rhianna"].gear} == {name}
    assert (sum(number for _, number in pack(village)), total_load(village.turn(), village["Rhianna"])) == (
        count,
        load,
    )


@pytest.mark.parametrize(
    "options", [{"name": "2 torches", "count": 3}, {"name": "all torches"}, {"name": "3 days of supplies"}]
)
def test_what_is_unclear_adds_nothing(village, options):
    with pytest.raises(Refusal):
        village.do("item add", **options)


@pytest.mark.parametrize(
    ("typed", "taken"), {"2 torches": 2, "a torch.": 1, "all torches": 5, "torch x3": 3}.items()
)
@pytest.mark.parametrize(
    ("command", "options"), {"item drop": {}, "item use": {}, "item give": {"to": "Caradoc"}}.items()
)
def test_what_add_reads_the_others_read(village, command, options, typed, taken):
    village.do("item add", name="5 torches")
    with pytest.raises(Refusal, match="says 2"):
        village.do(command, item="2 torches", count=1, **options)
    village.do(command, item=typed, **options)
    assert sum(count for _, count in pack(village)) == 5 - taken


def test_coins_make_change_however_they_are_typed(village):
    village.do("item add", name="a purse of silvers")
    village.do("item give", item="5 silver", to="Caradoc")
    village.do("item use", item="fifteen silvers.")
    village.do("item give", item="all my silver", to="Caradoc")
    assert (pack(village), pack(village, "Caradoc")) == ([], [("Silver coin", 85)])


def test_food_by_its_uses_or_all_of_it(village):
    village.do("item add", name="3 supplies")
    village.do("item use", item="2 supplies")
    village.do("item give", item="3 uses of supplies", to="Caradoc")
    assert [inv.uses(village[name], "Supplies") for name in ("Rhianna", "Caradoc")] == [7, 3]
    village.do("item give", item="all supplies", to="Caradoc")
    village.do("item use", item="all supplies", character="Caradoc", who=village["Caradoc"].owner)
    assert pack(village) == pack(village, "Caradoc") == []


def test_a_name_with_a_number_in_it_is_found_again(village):
    for typed in ("50 ft rope", "“3 Wishes”", "3 Wishes"):
        village.do("item add", name=typed)
    assert pack(village) == [("50 ft rope", 1), ("3 Wishes", 2)]
    for typed in ("rope", "all 3 wishes"):
        village.do("item drop", item=typed)
    assert pack(village) == []


def test_trade_sells_all_that_is_held(village):
    village.do("item add", name="3 swords")
    village.press(village.do("trade", item="all my swords", selling=True, dice=[6, 6]), "Sell it")
    assert pack(village) == []


def test_a_list_in_another_scripts_commas(village):
    village.do("outfit", items="2 supplies，rope، mess kit、2 silver coins.")
    assert pack(village)[-3:] == [("Rope", 1), ("Mess kit", 1), ("Silver coin", 2)]
    assert [mark.count for mark in read_marks("1,000 silver coins, 2 torches")] == [1000, 2]
    assert [mark.count for mark in read_marks("2 spears and a shield, 3 bows and arrows")] == [2, 1, 3]


@pytest.mark.parametrize("name", ["3 Wishes", "50 ft rope", "d6 supplies", "goats 3", "anvil"])
def test_a_list_that_is_written_out_reads_back(name):
    mark = Mark(name=name, count=2, load=1)
    assert read_marks(write_mark(mark)) == [mark]


def test_amounts_and_values(village):
    figures = []
    for command, options in [
        ("harm", {"amount": "3 damage"}),
        ("heal", {"amount": "full"}),
        ("character set", {"field": "hp", "value": "12/18"}),
        ("character set", {"field": "hp", "value": "20/22"}),
    ]:
        village.do(command, **options)
        figures.append((village["Rhianna"].hp, village["Rhianna"].max_hp))
    assert figures == [(15, 18), (18, 18), (12, 18), (20, 22)]
    assert "d8 → d10" in words(village.do("character set", field="damage", value="d10 damage."))
