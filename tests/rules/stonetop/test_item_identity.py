"""An item keeps its id, its kind and its figures, whatever it is called."""

import json

import pytest
from pydantic import TypeAdapter

from bot.common.fights.state import Fight
from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.tables.table import Row, Table
from bot.games.stonetop import features
from bot.games.stonetop.combat.weapons import weapon_labels
from bot.games.stonetop.content.listed_gear import FAMILIES, playbook_gear
from bot.games.stonetop.content.playbook import everything
from bot.games.stonetop.expedition.meals import has_mess_kit
from bot.games.stonetop.gear import coins, inventory, load
from bot.games.stonetop.gear.changes import AmmoMarked, LoadWarning, UsesSpent
from bot.games.stonetop.gear.have_what_you_need import have
from bot.games.stonetop.gear.kinds import is_a, is_known_kind
from bot.games.stonetop.gear.outfit_panel import open_panel
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.gear.using import mark_ammo, use_up
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.results import AnyResult
from bot.games.stonetop.steading.trade import trade
from bot.games.stonetop.upgrades.items import weapon_id
from tests.support.paper import FRIEND, GM, words


def edit(village, item, field, value, **options):
    return village.do("item edit", item=item, field=field, value=str(value), **options)


def rename(village, item, name):
    return edit(village, item, "name", name)


def figures(item):
    """The fields in which an item differs from a bare write-in."""
    return item.model_dump(exclude_defaults=True, exclude={"id", "name", "loot"})


# Kinds


@pytest.mark.parametrize(
    ("name", "family", "belongs"),
    [
        ("Knife", "knife", True),
        ("Bronze knife", "knife", True),
        ("Silver-alloy dagger", "knife", True),
        ("Bronze bow & arrows", "bow", True),
        ("Composite bow", "bow", True),
        ("Makerglass shield", "shield", True),
        ("Crested shield", "shield", True),
        ("Black iron maul", "maul", True),
        ("The Staff of the Lidless Orb", "staff", True),
        ("Bullseye lantern", "light", True),
        ("Crossbow", "bow", False),
        ("Bowstring", "bow", False),
        ("Shield polish", "shield", False),
        ("Knife sharpener", "knife", False),
    ],
)
def test_a_family_covers_its_varieties_and_no_mere_namesake(village, name, family, belongs):
    village.add("Rhianna", name, load=1)
    assert is_a(village.item("Rhianna", name), family) is belongs


def test_every_kind_in_the_data_is_known():
    for members in FAMILIES.values():
        assert all(is_known_kind(kind) for kind in members)
    for entry in everything():
        for item in (*entry.kit, *entry.packs, *entry.gift.items, *entry.gift.starting_items):
            assert is_known_kind(item.kind)
    assert is_known_kind("holy-light") and not is_known_kind("sheild")


def test_the_gms_gear_table_lists_kinds_too(village):
    village.play(_add_gear_table, by=GM)
    village.add("Rhianna", "Crinwin paper", load=0)
    village.add("Rhianna", "Crinwin paper hat", load=0)
    assert [item.kind for item in village["Rhianna"].gear] == ["crinwin-paper", ""]
    edit(village, "crinwin paper hat", "kind", "crinwin paper")
    assert village.item("Rhianna", "Crinwin paper hat").kind == "crinwin-paper"


def _add_gear_table(turn):
    turn.campaign.add(Table(name="gear", rows=[Row(low=1, high=1, result="Crinwin paper")]))
    return Card("Table")


def test_a_renamed_bedroll_and_mess_kit_still_serve_at_camp(village):
    village.outfit("Rhianna", "supplies, bedroll, mess kit")
    rename(village, "bedroll", "Gran's bedroll")
    rename(village, "mess kit", "Old mess kit")
    village.set("Rhianna", hp=1)
    village.press(village.do("camp"), "Rest", dice=[4])
    assert village["Rhianna"].hp == 1 + 9 + 4
    assert inventory.uses(village["Rhianna"], "supplies") == 4 - 1  # two mouths, one use


def test_a_name_alone_makes_nothing_a_mess_kit_until_its_kind_is_corrected(village):
    village.add("Rhianna", "Helmet", load=1)
    rename(village, "helmet", "Mess kit")
    assert not has_mess_kit([village["Rhianna"]])
    edit(village, "mess kit", "kind", "mess kit")
    assert has_mess_kit([village["Rhianna"]])
    edit(village, "mess kit", "kind", "none")
    assert not has_mess_kit([village["Rhianna"]])


def test_renamed_shields_are_still_shields(village):
    village.set("Rhianna", moves="armored")
    village.outfit("Rhianna", "2 shields")
    rename(village, "shield", "Oaken wall")
    turn, hero = village.turn(), village["Rhianna"]
    assert (inventory.armor(turn, hero), load.total_load(turn, hero)) == (1, 2)
    village.do("item drop", item="shield")
    village.move("Defend", dice=[3, 3])
    assert (village.gear("Rhianna"), village["Rhianna"].readiness) == (["Oaken wall"], 2)


def test_renamed_reserves_are_still_drawn_on_and_refilled(village):
    village.outfit("Rhianna", "lamp, oil, bow, extra arrows")
    for item, name in [("lamp", "Glim"), ("oil", "Flask"), ("bow", "Yew"), ("extra arrows", "Quiver")]:
        rename(village, item, name)
    village.do("item use", item="Glim", count=4)
    village.do("item use", item="Yew", count=3)
    assert (village.item("Rhianna", "Flask").uses, village.item("Rhianna", "Quiver").marked) == (4, 1)
    village.do("home")
    assert (village.item("Rhianna", "Glim").uses, village.item("Rhianna", "Yew").marked) == (3, 0)


def test_a_renamed_torch_burns_out_and_a_renamed_rushlight_is_no_weapon(village):
    village.outfit("Rhianna", "torch, rushlight")
    rename(village, "torch", "Brand")
    rename(village, "rushlight", "Dip")
    assert weapon_labels(village.turn(), village["Rhianna"]) == []
    village.do("item use", item="Brand")
    assert village.gear("Rhianna") == ["Dip"]


def test_renamed_food_and_money_are_still_food_and_money(village):
    village.add("Rhianna", "provisions", uses=5)
    village.add("Rhianna", "purse of silvers")
    rename(village, "provisions", "Venison")
    rename(village, "purse of silvers", "Dowry")
    village.do("item use", item="provisions", count=2)
    village.do("item use", item="silver", count=5)
    assert village.item("Rhianna", "Venison").uses == 3
    assert coins.worth(village["Rhianna"].gear, "Silver coin") == 95


def test_only_something_with_uses_can_count_as_food(village):
    village.add("Rhianna", "Ham", load=1)
    with pytest.raises(Refusal, match="uses"):
        edit(village, "ham", "kind", "provisions")
    edit(village, "ham", "uses", 6)
    edit(village, "ham", "kind", "provisions")
    assert inventory.uses(village["Rhianna"], "provisions") == 6


def test_a_renamed_playbook_item_keeps_its_effect(village):
    village.add("Rhianna", "fine whisky")
    rename(village, "fine whisky", "Da's reserve")
    assert [entry.id for entry in features.held(village["Rhianna"])] == ["fine-whisky"]


# Figures typed as tags

RED_SWORD = {"load": 1, "tags": ["close"], "damage": 1, "piercing": 1}


@pytest.mark.parametrize("by_editing", [False, True])
def test_the_red_sword_takes_three_hp(village, by_editing):
    if by_editing:
        village.do("item add", name="Red sword", load=1)
        edit(village, "red sword", "tags", "close, +1 damage, 1 piercing")
    else:
        village.do("item add", name="Red sword (close, +1 damage, 1 piercing)", load=1)
    assert figures(village.item("Rhianna", "Red sword")) == RED_SWORD

    village.set("Rhianna", damage="d6")
    village.do("foe add", name="Brute", hp=10, armor=2, who=GM)
    village.do("damage", item="red sword", target="Brute", dice=[3])
    assert village.turn().campaign.one(Fight).foes[0].harm == 3


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("+1 armor", {"extra_armor": 1}),
        ("2 armour, warm, 2 load", {"armor": 2, "tags": ["warm"], "load": 2}),
        ("+2 dmg, Close", {"damage": 2, "tags": ["close"]}),
        ("reach, x piercing", {"tags": ["reach"], "iron": True}),
        ("d10+1 damage, area, 3 uses", {"die": "d10+1", "tags": ["area"], "uses": 3}),
        ("Value 2, cursed", {"value": 2, "tags": ["cursed"]}),
        ("near, low ammo, all out", {"tags": ["near"], "ammo": ["low ammo", "all out"]}),
    ],
)
def test_tags_are_read_alike_when_adding_and_editing(village, tags, expected):
    village.do("item add", name=f"Gewgaw ({tags})")
    village.do("item add", name="Trinket")
    edit(village, "trinket", "tags", tags)
    assert [figures(item) for item in village["Rhianna"].gear] == [expected, expected]


def test_outfit_and_have_read_tags_too(village):
    village.outfit("Rhianna", "rope, Red sword (close, +1 damage, 1 piercing, 1 load), 1 undefined")
    village.act(have, "Rhianna", "Blue sword (close, +1 damage, 1 piercing)", 1)
    assert [figures(item) for item in village["Rhianna"].gear[1:]] == [RED_SWORD, RED_SWORD]


@pytest.mark.parametrize("typed", ["Letter (from Mam)", "“Rod (+1 damage)”"])
def test_other_brackets_and_quoted_names_stay_in_the_name(village, typed):
    village.do("item add", name=typed)
    [item] = village["Rhianna"].gear
    assert (item.name, figures(item)) == (typed.strip("“”"), {})


def test_typed_tags_describe_a_new_item_and_a_bare_name_copies_an_owned_one(village):
    village.do("item add", name="Pike (reach, d12)")
    village.do("item add", name="Pike")
    village.do("item add", name="Pike (reach)")
    assert [(item.die, item.count) for item in village["Rhianna"].gear] == [("d12", 2), ("", 1)]


def test_a_tag_edit_adds_and_removes_figures_and_leaves_the_rest(village):
    village.add("Rhianna", "sword")
    edit(village, "sword", "tags", "+messy, +2 piercing")
    edit(village, "sword", "tags", "-1 damage")
    sword = village.item("Rhianna", "Sword")
    assert (sword.tags, sword.damage, sword.piercing, sword.value) == (["close", "messy"], 0, 2, 1)


@pytest.mark.parametrize("tags", ["close, -1 damage", "close, 99999 armor", "close, 99 load", "close, d0"])
def test_an_impossible_figure_is_refused(village, tags):
    with pytest.raises(Refusal):
        village.do("item add", name=f"Gewgaw ({tags})")


# Identity


def test_renaming_one_of_two_ropes_renames_one(village):
    village.outfit("Rhianna", "2 ropes")
    rename(village, "rope", "Good rope")
    assert [(item.name, item.count, item.kind) for item in village["Rhianna"].gear] == [
        ("Rope", 1, "rope"),
        ("Good rope", 1, "rope"),
    ]


def test_namesakes_keep_their_own_figures_and_ids_when_given_away_and_back(village):
    village.add("Rhianna", "Pike (reach, d12)", load=1)
    village.add("Caradoc", "Pike (reach, d6)", load=1)
    pike = village.item("Rhianna", "Pike")
    village.do("item give", item="pike", to="Caradoc")
    assert [item.die for item in village["Caradoc"].gear] == ["d6", "d12"]
    with pytest.raises(Refusal, match=r"Pike \(d6\) or Pike \(d12\)"):
        village.do("item give", item="pike", to="Rhianna", who=FRIEND)
    village.do("item give", item="Pike (d12)", to="Rhianna", who=FRIEND)
    assert village["Rhianna"].gear == [pike]


def test_an_item_keeps_its_id_at_home_and_the_last_outfit_follows_its_new_name(village):
    village.outfit("Rhianna", "bedroll, rope")
    bedroll_id = village.item("Rhianna", "Bedroll").id
    rename(village, "bedroll", "Gran's bedroll")
    village.do("home")
    village.outfit("Rhianna", "same")
    assert village.gear("Rhianna") == ["Gran's bedroll", "Rope"]
    assert village.item("Rhianna", "Gran's bedroll").id == bedroll_id


def test_the_outfit_panel_tells_namesakes_apart(village):
    village.add("Rhianna", "Pike (reach, d6)", load=1)
    village.add("Rhianna", "Pike (reach, d12)", load=1)
    village.do("home")
    form = village.press(village.act(open_panel, "Rhianna"), "Choose gear", by=GM)
    panel = village.fill(form, {"arms": "Pike (d12)"}, by=GM)
    village.press(panel, "Outfit", by=GM)
    assert [item.die for item in village["Rhianna"].gear] == ["d12"]
    assert [item.die for item in village["Rhianna"].possessions] == ["d6"]


def test_each_member_of_a_group_has_items_with_ids_of_their_own(village):
    village.recruit("Crew", members=3)
    village.outfit("Crew", "bedroll")
    village.do("item drop", item="bedroll", character="Crew", member="1")
    edit(village, "Bedroll (#2)", "name", "Furs", character="Crew")
    crew = village["Crew"]
    assert [[item.name for item in member.gear] for member in crew.members] == [[], ["Furs"], ["Bedroll"]]
    assert len({item.id for item in crew.all_items}) == 2
    assert {item.kind for item in crew.all_items} == {"bedroll"}


def test_a_chosen_weapon_stays_chosen_when_it_is_renamed(village):
    village.outfit("Rhianna", "sword, staff")
    card = village.pick(village.move("Clash", dice=[4, 4]), "Weapon", "Staff")
    rename(village, "staff", "Walking stick")
    dealt = village.press(card, "Deal damage", dice=[3])
    assert "= 3 damage" in words(dealt) and "Walking stick" in words(dealt)


def test_a_veto_and_a_sale_follow_a_renamed_item(village):
    village.outfit("Rhianna", "1 undefined")
    veto = village.act(have, "Rhianna", "rope")
    rename(village, "rope", "Good rope")
    village.press(veto, "Veto")
    village.add("Rhianna", "sword")
    sale = village.act(trade, "Rhianna", MoveOptions(), "sword", selling=True, dice=[6, 6])
    rename(village, "sword", "Biter")
    village.press(sale, "Sell it")
    assert (village["Rhianna"].gear, village["Rhianna"].undefined) == ([], 1)


def test_undo_tells_what_changed_about_an_item(village):
    village.add("Rhianna", "Salve", load=0, uses=3)
    village.do("item use", item="salve")
    assert "Rhianna: Salve 2 → 3 uses" in words(village.do("undo"))
    rename(village, "salve", "Balm")
    assert "Rhianna: Balm → Salve" in words(village.do("undo"))


def test_gear_rules_return_facts_that_can_be_stored(village):
    village.outfit("Rhianna", "bow, lamp, 7 undefined")
    hero = village["Rhianna"]
    watch = PackWatch(village.turn(), hero)
    bow, lamp = hero.gear
    hero.undefined += 1
    facts = [*mark_ammo(hero, bow), *use_up(hero, lamp, 2), *watch.changes()]

    assert facts[0] == AmmoMarked(item_name="Bow & arrows", before="full", after="low ammo")
    assert facts[1] == UsesSpent(item_name="Oil lamp", before=3, after=1, unit="hour")
    assert (facts[2].before.load, facts[2].after.load, facts[3]) == (9, 10, LoadWarning(who=hero.id))
    adapter = TypeAdapter(list[AnyResult])
    assert adapter.validate_json(adapter.dump_json(facts)) == facts


# Upgrades


def upgraded(village, kind, version, **body):
    return village.turn().campaign.parse(kind, version, json.dumps(body))


def old_hero(village, *gear):
    return upgraded(village, "stonetop.hero", 3, id="1", name="Old", playbook="Fox", gear=gear)


def test_an_old_item_gets_a_kind_only_for_a_whole_listed_name(village):
    stored = ["Bedroll", "Dagger", "Dark ice helm", "Gran's bedroll", "Shield polish", "Gold", "Gold coin"]
    hero = old_hero(village, *({"name": name} for name in stored))
    assert [item.kind for item in hero.gear] == ["bedroll", "knife", "dark-ice-helm", "", "", "", "gold-coin"]


def test_old_ids_are_derived_and_differ_between_namesakes(village):
    supplies = {"name": "Supplies", "uses": 4}
    before = old_hero(village, supplies, supplies)
    after = old_hero(village, {"name": "Rope"}, supplies, supplies)
    assert before.gear == after.gear[1:]
    assert len({item.id for item in after.gear}) == 3


def test_old_tags_become_figures_unless_another_figure_was_set(village):
    tagged = {"name": "Red sword", "load": 1, "tags": ["close", "+1 damage", "1 piercing"]}
    converted, corrected = old_hero(village, tagged, tagged | {"damage": 2}).gear
    assert figures(converted) == RED_SWORD
    assert (corrected.tags, corrected.damage) == (["close", "+1 damage"], 2)


@pytest.mark.parametrize("name", ["Spear", "Holy light"])
def test_an_old_damage_roll_finds_its_weapon_by_id(village, name):
    ids = {
        "Spear": old_hero(village, {"name": "Spear"}).gear[0].id,
        "Holy light": playbook_gear()["holy-light"].item.id,
    }
    assert weapon_id(village.turn().campaign, "1", "", name) == ids[name]


def test_an_old_veto_holds_its_items_and_none_of_its_lines(village):
    old = {"who": "1", "name": "Supplies", "count": 2, "owned": 0, "uses": 8, "lines": ["Supplies ×2"]}
    veto = upgraded(village, "stonetop.veto", 1, **old, diamonds=2, circles=0, supplies=0)
    [share] = veto.shares
    assert [(item.kind, item.count, item.uses) for item in share.produced] == [("supplies", 1, 4)] * 2
    assert (share.from_home, share.diamonds) == (0, 2)


def test_a_bare_name_that_two_items_share_asks_which_is_meant(village):
    for die in ("d6", "d8"):
        village.add("Rhianna", f"Pike ({die}, reach, 2 load)")
    with pytest.raises(Refusal, match=r"could be Pike \(d6\) or Pike \(d8\)"):
        village.do("item drop", item="Pike")
