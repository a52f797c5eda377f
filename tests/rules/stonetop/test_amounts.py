"""Uses, coins and shares: nothing is made or lost by how it is typed or split."""

import pytest

from bot.common import gear
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.games.stonetop.combat.damage import damage
from bot.games.stonetop.expedition.homecoming import come_home
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear import item_commands
from bot.games.stonetop.gear.have_what_you_need import have
from bot.games.stonetop.gear.load import total_load
from bot.games.stonetop.move_options import MoveOptions
from tests.support.paper import GM, words


def give(village, giver, to, item, **portion):
    return village.play(gear.give, giver, to, Portion(item, **portion), by=GM)


@pytest.mark.parametrize(
    "typed", ["provisions (3 uses)", "3 uses of provisions", "Provisions 3 uses", "meat, 3 uses"]
)
def test_uses_can_be_typed_with_the_name(village, typed):
    village.add("Rhianna", typed)
    assert [(item.name, item.uses, item.load) for item in village["Rhianna"].gear] == [("Provisions", 3, 1)]


def test_an_outfit_list_may_state_uses(village):
    village.outfit("Rhianna", "supplies (4 uses), whisky (2 uses), salve (small, 3 uses)")
    assert [item.uses for item in village["Rhianna"].gear] == [4, 2, 3]
    with pytest.raises(Refusal, match="supplies x2"):
        village.outfit("Rhianna", "8 uses of supplies")


@pytest.mark.parametrize(
    ("typed", "load", "supplies"),
    [
        ("undefined ◇◇◇", 3, 0),
        ("2 ◇ undefined", 2, 0),
        ("supplies ◇◇", 2, 8),
        ("supplies x2 (2 load)", 2, 8),
        ("3 diamonds undefined, 2 diamonds of supplies", 5, 8),
        ("supplies (small)", 1, 4),
        ("supplies, 2 undefined, 3 small", 3, 4),
    ],
)
def test_supplies_and_undefined_marks_are_counted_in_diamonds(village, typed, load, supplies):
    village.outfit("Rhianna", typed)
    who = village["Rhianna"]
    assert (total_load(village.turn(), who), inv.uses(who, "Supplies"), who.undefined_small) == (
        load,
        supplies,
        4,
    )


def test_setting_food_marks_and_clears_its_diamonds(village):
    village.set("Rhianna", supplies=9, provisions=2)
    assert total_load(village.turn(), village["Rhianna"]) == 3 + 1
    village.set("Rhianna", supplies=4, provisions=0)
    assert (total_load(village.turn(), village["Rhianna"]), inv.uses(village["Rhianna"], "Supplies")) == (
        1,
        4,
    )


@pytest.mark.parametrize(
    ("typed", "count", "held"),
    [
        ("coppers", 5, "Copper coin ×5"),
        ("a copper", None, "Copper coin"),
        ("coppers", None, "Handful of coppers"),
        ("2 handfuls of silver coins", None, "Handful of silvers ×2"),
    ],
)
def test_coins_as_people_name_them(village, typed, count, held):
    village.add("Rhianna", typed, count=count)
    assert inv.names_of(village["Rhianna"].gear) == held


@pytest.mark.parametrize("at_home", [False, True])
def test_paying_breaks_a_purse_for_change_but_never_changes_metal(village, at_home):
    village.add("Rhianna", "purse of silvers")
    if at_home:
        village.play(come_home, "main")
    give(village, "Rhianna", "Caradoc", "silvers", count=12)
    village.act(item_commands.use_item, "Rhianna", Portion("silver", 3))
    mine, theirs = (village[name].gear + village[name].possessions for name in ("Rhianna", "Caradoc"))
    assert inv.names_of(mine) == "Handful of silvers ×8, Silver coin ×5"  # 100 - 12 - 3
    assert inv.names_of(theirs) == "Silver coin ×12"
    for lot, count in (("silver", 86), ("gold", 1), ("coppers", 2)):
        with pytest.raises(Refusal):
            village.act(item_commands.drop_item, "Rhianna", Portion(lot, count))


def test_sharing_a_lamps_hours_makes_no_second_lamp(village):
    village.outfit("Rhianna", "oil lamp")
    give(village, "Rhianna", "Caradoc", "lamp", uses=1)
    held = [(item.name, item.uses) for name in ("Rhianna", "Caradoc") for item in village[name].gear]
    assert held == [("Oil lamp", 2), ("Extra oil", 1)]


def test_a_lantern_is_refilled_at_home_but_finite_uses_are_not(village):
    for item in ("lantern", "naphtha"):
        village.add("Rhianna", item)
        village.act(item_commands.use_item, "Rhianna", Portion(item, 2))
    village.play(come_home, "main")
    assert [item.uses for item in village["Rhianna"].possessions] == [5, 1]


def test_a_diamond_from_a_group_is_one_members(village):
    village.recruit("Crew", members=6)
    village.outfit("Crew", "supplies")
    give(village, "Crew", "Caradoc", "supplies")
    assert [inv.uses(village[name], "Supplies") for name in ("Crew", "Caradoc")] == [20, 4]
    with pytest.raises(Refusal, match="5 diamonds"):
        give(village, "Crew", "Caradoc", "supplies", count=6)


def test_one_undefined_mark_cannot_become_supplies_for_six(village):
    village.recruit("Crew", members=6)
    village.outfit("Rhianna", "1 undefined")
    with pytest.raises(Refusal, match="member"):
        give(village, "Rhianna", "Crew", "undefined")


def test_a_second_of_a_special_possession_is_the_gms_call(village):
    village.outfit("Rhianna", "grandmother's charm (small)")
    assert "the GM decides" in words(village.act(have, "Rhianna", "grandmother's charm"))


def test_plain_damage_points_to_a_weapon_that_would_add(village):
    village.outfit("Rhianna", "sword, staff")
    shown = words(village.act(damage, "Rhianna", MoveOptions(), dice=[3]))
    assert "= 3 damage" in shown and "Give Sword as the item" in shown
