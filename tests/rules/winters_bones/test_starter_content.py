"""The starter figures, and the tables with which a GM replaces them."""

import pytest

from bot.common.fights.state import Fight
from bot.core.refusal import Refusal
from bot.core.tables.table import STARTER
from bot.games.winters_bones import help
from bot.games.winters_bones.tables import horror_figures_in, starter_table
from tests.support.paper import GM, words


def test_a_new_mouse_can_roll_damage_and_the_die_is_labelled(pair):
    assert pair.item("Xavier", "Light Weapons").damage == "d6"
    assert STARTER in pair.do("damage", dice=[4]).hint


def test_one_bag_of_each_kind_adds_slots_while_it_is_carried(pair):
    pair.do("item add", name="2 Backpacks")
    assert (pair.mouse("Xavier").slots_used, pair.mouse("Xavier").slots) == (2, 6 + 3)
    pair.do("item add", name="Saddle Bags")
    assert pair.mouse("Xavier").slots == 6 + 3 + 4
    pair.do("item give", item="all backpacks", to="Casper")
    assert (pair.mouse("Xavier").slots, pair.mouse("Casper").slots) == (6 + 4, 4 + 3)


def test_a_correction_to_slots_is_the_total_with_the_bag(pair):
    pair.do("item add", name="Backpack")
    pair.do("character set", field="slots", value="10")
    assert pair.mouse("Xavier").slots == 10
    pair.do("item drop", item="Backpack")
    assert pair.mouse("Xavier").slots == 7


def test_a_gms_gear_can_add_slots(pair):
    pair.import_table("gear", "name,price,adds slots\nSledge,6,5\nRope,1,\n")
    pair.do("item add", name="Sledge")
    assert pair.mouse("Xavier").slots == 11
    with pytest.raises(Refusal):
        pair.import_table("gear", "name,price,adds slots\nSledge,6,lots\nRope,1,\n")


def test_every_starter_horror_has_figures():
    assert all(horror_figures_in(row).damage for row in starter_table("horrors").rows)


def test_a_horror_joins_a_fight_with_its_tables_figures(pair):
    pair.import_table("horrors", "name,harbingers,resolve,damage\nWyrm,1,33,2d4\nMist,1,,\n")
    for name in ("Wyrm", "Mist"):
        pair.do("horror add", name=name, who=GM, dice=[1])
    assert STARTER not in words(pair.do("foe add", name="Wyrm", who=GM))
    [wyrm] = pair.one(Fight).foes
    assert (wyrm.hp, wyrm.damage) == (33, "2d4")
    assert "hp" in pair.refusal("foe add", name="Mist", who=GM)


def test_a_listed_treasure_is_sold_with_no_question_unless_it_was_bought(village):
    village.do("item add", name="river pearl")
    village.do("sell", item="pearl", dice=[2, 3])
    assert village.mouse("Xavier").waxbits == 25
    village.do("buy", item="River Pearl", price=1)
    assert not village.item("Xavier", "River Pearl").treasure


def test_a_secret_treasure_table_gives_nothing_away(pair):
    pair.import_table("Treasure", "name,about\nMoonstone,Cursed.\nOpal,Fake.\n", secret=True)
    pair.do("item add", name="Moonstone")
    assert pair.item("Xavier", "Moonstone").treasure is None
    assert not {"Moonstone", "River Pearl"} & set(help.topics(pair.turn()))


@pytest.mark.parametrize("table", ["gear", "treasure", "buildings"])
def test_every_item_and_building_has_a_labelled_line_of_help(table):
    topics = help.topics()
    for row in starter_table(table).rows:
        assert row.extra["about"] and row.extra["about"] in topics[row.result]
        assert topics[row.result].count(STARTER) == 1
