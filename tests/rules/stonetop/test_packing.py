"""What goes into a pack: the steading's improvements, typed uses and cumbersome gear."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.gear import inventory, load
from tests.support.paper import GM, words


def supplies(village, name="Rhianna"):
    return inventory.uses(village[name], "Supplies")


def build(village, name):
    village.do("improvement add", name=name, who=GM)


# The Mill and Weapons of War (pages 158 and 159)


def test_the_mill_adds_to_an_outfit_at_home_and_to_what_is_had_after_it(village):
    build(village, "Mill")
    village.outfit("Rhianna", "supplies, 1 undefined")
    village.do("travel")
    village.do("have", item="supplies")
    assert supplies(village) == 5 - 2 + 5


def test_the_mill_adds_nothing_after_an_outfit_elsewhere_until_the_homecoming(village):
    build(village, "Mill")
    village.do("travel", days=10)
    village.outfit("Rhianna", "supplies, 1 undefined")
    village.do("have", item="supplies")
    assert supplies(village) == 4 + 4
    village.do("home")
    village.outfit("Rhianna", "supplies")
    assert supplies(village) == 5


def test_the_mill_adds_nothing_to_supplies_that_are_found(village):
    build(village, "Mill")
    village.add("Rhianna", "supplies")
    assert supplies(village) == 4


def test_away_from_home_only_the_weapons_of_war_that_were_brought_are_common(village):
    build(village, "Weapons of War")
    village.outfit("Rhianna", "sword, mace")
    village.do("travel", days=10)
    village.outfit("Rhianna", "sword, battleaxe")
    assert [(item.name, item.iron) for item in village["Rhianna"].all_items] == [
        ("Sword", True),
        ("Battleaxe", False),
    ]


# Typed uses


@pytest.mark.parametrize(
    ("typed", "uses"),
    [
        ("whisky (1 use)", [1]),
        ("oil lamp (2 hours)", [2]),
        ("candle (3 hours)", [3]),
        ("3 uses of supplies", [3]),
        ("supplies x2 (3 uses)", [3, 3]),
        ("supplies x2 (7 uses)", [4, 3]),
    ],
)
@pytest.mark.parametrize("command", ["outfit", "have"])
def test_listed_gear_gets_the_uses_that_were_typed(village, command, typed, uses):
    if command == "outfit":
        village.outfit("Rhianna", typed)
    else:
        village.outfit("Rhianna", "2 undefined")
        village.do("have", item=typed)
    assert [item.uses for item in village["Rhianna"].gear] == uses


def test_packing_a_possession_again_does_not_refill_it(village):
    village.outfit("Rhianna", "salve (small, 3 uses)")
    village.do("item use", item="salve")
    village.do("home")
    with pytest.raises(Refusal):
        village.outfit("Rhianna", "salve (small, 3 uses)")
    village.outfit("Rhianna", "same")
    assert village.item("Rhianna", "salve").uses == 2


def test_renaming_an_item_to_its_own_name_is_refused(village):
    village.add("Rhianna", "rope")
    with pytest.raises(Refusal, match="already"):
        village.do("item edit", item="rope", field="name", value="Rope")


# Cumbersome gear (page 94)


def test_a_light_load_with_a_hauberk_is_never_quick_and_quiet(village):
    outfitted = village.outfit("Rhianna", "hauberk")
    for card in (outfitted, village.do("sheet")):
        assert load.BANDS["heavy"] in words(card) and load.BANDS["light"] not in words(card)


def test_armored_excuses_cumbersome_armor_and_nothing_else(band):
    band.join("Ann", "Heavy", "Armored")
    band.outfit("Ann", "hauberk, anvil (1 load, cumbersome)")
    assert [item.name.lower() for item in load.cumbersome_gear(band.turn(), band["Ann"])] == ["anvil"]
