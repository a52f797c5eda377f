import pytest

from bot.common import characters, gear
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.expedition.homecoming import come_home
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear import item_commands
from bot.games.stonetop.gear.have_what_you_need import have
from bot.games.stonetop.gear.load import band, total_load
from tests.support.paper import FRIEND, GM, words


def test_the_insert_is_whole():
    shelves = {
        shelf: [one.item for one in GEAR.values() if one.shelf == shelf]
        for shelf in ("gear", "arms", "small")
    }
    assert [len(shelf) for shelf in shelves.values()] == [13, 13, 25]
    assert {item.name for item in shelves["gear"] + shelves["arms"] if item.load == 2} == {
        "Sledge",
        "Firewood",
        "Maul",
        "Long spear",
        "Shield",
        "Thick hides",
    }
    assert not any(item.load for item in shelves["small"])


@pytest.mark.parametrize(
    ("typed", "marked", "load"),
    [
        *(
            (two, "Supplies ×2", 2)
            for two in (
                "supplies x2",
                "2 supplies",
                "2x Supplies",
                "SUPPLIES ×2",
                "two supplies",
                "supplies (2)",
                "supplies 2",
                "supplies, more supplies",
            )
        ),
        ("2 undefined", "", 2),
        ("undefined x3; rope", "Rope", 4),
        ("knife, bow", "Knife, Bow & arrows", 1),
        ("3 torches", "Torch ×3", 3),
        ("2 knives", "Knife ×2", 0),
        ("Spear, iron, Javelins, a few, iron", "Spear, Javelins", 2),
        ("bow and arrows, a spear and shield", "Bow & arrows, Spear, Shield", 4),
        ("snowshoes, messkit, and a travois", "Snow-shoes, Mess kit, Sledge", 4),
        ("anvil (2 load), harp ◇, lucky stone (small)", "anvil, harp, lucky stone", 3),
        ("2 nets (1), pear load 0", "nets ×2, pear", 2),
        ("bronze spear", "Bronze spear", 1),
    ],
)
def test_gear_as_people_type_it(village, typed, marked, load):
    village.outfit("Rhianna", typed)
    assert (inv.names_of(village["Rhianna"].gear), total_load(village.turn(), village["Rhianna"])) == (
        marked,
        load,
    )


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("supplis", "Did you mean Supplies"),
        ("sheild", "Did you mean Shield"),
        ("extra", "could be"),
        ("anvil", r"anvil \(1 load\)"),
        ("shield, maul, sledge, firewood, 2 undefined", "10 load"),
        ("knife, awl, cup, comb, chalk", "5 small items"),
        ("rope x99999", "at most 9999"),
        ("supplies x9999", "100 lines"),
        ("anvil (99 load)", "load runs"),
        ("provisions", "/forage"),
        ("wagon", "not for carrying"),
        (" , ", "List what"),
    ],
)
def test_outfits_that_are_refused(village, typed, why):
    with pytest.raises(Refusal, match=why):
        village.outfit("Rhianna", typed)


@pytest.mark.parametrize(("moves", "bands"), [("none", "llllnnnhhhoo"), ("Pack Horse", "lllllnnnhhho")])
def test_load_bands(village, moves, bands):
    village.set("Rhianna", moves=moves)
    for load, initial in enumerate(bands):
        village.set("Rhianna", undefined=load)
        assert band(village.turn(), village["Rhianna"])[0] == initial


@pytest.mark.parametrize(
    ("steading", "uses", "small", "piercing"),
    [
        ({"prosperity": -1}, 3, 3, 0),
        ({"prosperity": 0}, 4, 4, 0),
        ({"prosperity": 3}, 7, 7, 3),
        ({"prosperity": -1, "lacking": "yes"}, 2, 2, 0),
        ({"prosperity": 1, "mill": "yes"}, 6, 5, 1),
    ],
)
def test_prosperity_sets_uses_small_items_and_piercing(village, steading, uses, small, piercing):
    village.set_steading(**steading)
    village.outfit("Rhianna", "supplies, spear")
    hero = village["Rhianna"]
    assert (inv.uses(hero, "Supplies"), hero.undefined_small) == (uses, small)
    assert inv.piercing(hero.gear[1], village.steading) == piercing
    village.set_steading(prosperity=2)
    assert inv.uses(village["Rhianna"], "Supplies") == uses


def test_armor_is_the_best_worn_plus_a_shield_which_armored_lightens(village):
    village.set("Caradoc", moves="armored")
    assert "Trade & Barter" in words(village.outfit("Caradoc", "hides, hauberk, shield"))
    assert (
        inv.armor(village.turn(), village["Caradoc"]),
        total_load(village.turn(), village["Caradoc"]),
    ) == (3, 5)


def test_outfitting_again_keeps_loot_and_provisions_and_counts_them(village):
    village.outfit("Rhianna", "supplies, rope")
    village.add("Rhianna", "Idol", load=2)
    village.add("Rhianna", "provisions", dice=[4])
    with pytest.raises(Refusal, match="10 load, with 3 of loot"):
        village.outfit("Rhianna", "7 undefined")
    village.outfit("Rhianna", "idol, spear")
    assert village.gear("Rhianna") == ["Idol", "Provisions", "Spear"]


def test_picking_things_up_overloads_but_is_never_refused(village):
    village.outfit("Rhianna", "9 undefined")
    said = words(village.add("Rhianna", "purse of silvers"))
    assert "Load 9 (heavy) → 10 (overloaded)" in said and "exhaustion" in said
    assert "→ 8 (heavy)" in words(village.act(item_commands.drop_item, "Rhianna", Portion("undefined", 2)))


def test_a_slip_is_refused_unless_a_load_makes_it_a_write_in(village):
    with pytest.raises(Refusal, match="Did you mean Spear"):
        village.add("Rhianna", "pear")
    village.add("Rhianna", "pear", load=0)
    assert "small item" in words(village.add("Rhianna", "Wolf tooth"))
    assert village.gear("Rhianna") == ["pear", "Wolf tooth"]


def test_have_what_you_need_spends_marks_then_supplies(village):
    village.outfit("Rhianna", "supplies, 3 undefined, knife, awl, cup")
    village.act(have, "Rhianna", "shield")
    village.act(have, "Rhianna", "chalk")
    village.act(have, "Rhianna", "fish hook", 0)
    hero = village["Rhianna"]
    assert (
        hero.undefined,
        hero.undefined_small,
        inv.uses(hero, "Supplies"),
        total_load(village.turn(), hero),
    ) == (
        1,
        0,
        3,
        4,
    )
    with pytest.raises(Refusal, match="takes 2 undefined marks, and Rhianna has 1"):
        village.act(have, "Rhianna", "sledge")


def test_provisions_never_buy_a_small_item(village):
    village.add("Rhianna", "provisions", uses=5)
    with pytest.raises(Refusal, match="never provisions"):
        village.act(have, "Rhianna", "chalk")


@pytest.mark.parametrize("item", ["rope", "chalk", "supplies", "harp"])
def test_any_player_can_veto_and_all_is_as_it_was(village, item):
    village.add("Rhianna", "Harp", load=1)
    village.outfit("Rhianna", "supplies, 2 undefined, knife, awl, cup, comb")
    before = village["Rhianna"]
    village.press(village.act(have, "Rhianna", item), "Veto", by=FRIEND)
    assert village["Rhianna"] == before


def test_what_has_been_used_cannot_be_vetoed(village):
    village.outfit("Rhianna", "1 undefined")
    card = village.act(have, "Rhianna", "supplies")
    village.act(item_commands.use_item, "Rhianna", Portion("supplies"))
    with pytest.raises(Refusal, match="has been used"):
        village.press(card, "Veto")


def test_food_is_spent_from_the_emptiest_diamond_which_then_clears(village):
    village.outfit("Rhianna", "supplies x2")
    village.act(item_commands.use_item, "Rhianna", Portion("supplies", 1))
    village.act(item_commands.use_item, "Rhianna", Portion("supplies", 3))
    assert [item.uses for item in village["Rhianna"].gear] == [4]
    with pytest.raises(Refusal, match="4 uses left, not 5"):
        village.act(item_commands.use_item, "Rhianna", Portion("supplies", 5))


@pytest.mark.parametrize(
    ("weapon", "statuses"),
    [
        ("bow", ["low ammo", "all out"]),
        ("sling", ["low ammo", "all out"]),
        ("javelins", ["all out"]),
        ("extra arrows", ["plenty left", "low ammo", "all out"]),
    ],
)
def test_each_weapon_has_its_own_ammo_track(village, weapon, statuses):
    village.outfit("Rhianna", weapon)
    for status in statuses:
        assert f"→ {status}" in words(village.act(item_commands.use_item, "Rhianna", Portion(weapon)))
    with pytest.raises(Refusal, match="all out"):
        village.act(item_commands.use_item, "Rhianna", Portion(weapon))
    village.play(gear.edit, None, weapon, "ammo", "full", None)
    assert village["Rhianna"].gear[0].marked == 0


def test_a_lamp_goes_on_with_extra_oil_and_a_torch_burns_out(village):
    village.outfit("Rhianna", "lamp, oil, torch, spear")
    village.act(item_commands.use_item, "Rhianna", Portion("lamp", 4))
    village.act(item_commands.use_item, "Rhianna", Portion("torch"))
    assert [(item.name, item.uses) for item in village["Rhianna"].gear] == [
        ("Oil lamp", 0),
        ("Extra oil", 4),
        ("Spear", None),
    ]
    with pytest.raises(Refusal, match="no uses"):
        village.act(item_commands.use_item, "Rhianna", Portion("spear"))


def test_giving_moves_diamonds_uses_and_undefined_marks(village):
    village.outfit("Rhianna", "supplies x2, 2 undefined, whisky")
    for portion in (
        Portion("supplies", uses=3),
        Portion("supplies"),
        Portion("undefined"),
        Portion("whisky", uses=1),
    ):
        village.play(gear.give, None, "Caradoc", portion)
    assert [item.uses for item in village["Rhianna"].gear] == [1, 1]
    assert [item.uses for item in village["Caradoc"].gear] == [3, 4, 1]
    assert (
        total_load(village.turn(), village["Rhianna"]),
        total_load(village.turn(), village["Caradoc"]),
    ) == (2, 3)
    with pytest.raises(Refusal, match="has no spear"):
        village.play(gear.give, None, "Caradoc", Portion("spear"))


def test_what_comes_home_is_a_special_possession_with_the_uses_it_has_left(village):
    village.outfit("Rhianna", "supplies, rope, spear, coppers, 1 undefined")
    village.play(gear.edit, None, "spear", "damage", "1", None)
    village.add("Rhianna", "Salve", load=0, uses=3)
    village.add("Rhianna", "handful of coppers", count=2)
    village.act(item_commands.use_item, "Rhianna", Portion("salve"))
    for _ in range(2):
        village.play(come_home, "main")
        hero = village["Rhianna"]
        assert (hero.gear, hero.undefined, hero.undefined_small) == ([], 0, 0)
        assert inv.names_of(hero.possessions) == "Spear, Salve, Handful of coppers ×2"
        village.outfit("Rhianna", "spear, salve, 2 coppers")
        assert village.item("Rhianna", "Salve").uses == 2
    village.act(item_commands.use_item, "Rhianna", Portion("salve", 2))
    assert [(item.name, item.uses) for item in village["Rhianna"].possessions] == [("Salve", 0)]


def test_other_things_are_owned_but_never_carried(village):
    village.add("Rhianna", "Beehives")
    village.play(gear.edit, None, "beehives", "place", "other", None)
    village.add("Rhianna", "spare vehicle parts")
    village.act(item_commands.use_item, "Rhianna", Portion("spare"))
    inventory = words(village.do("inventory"))
    other_things = inventory[inventory.index("Other things") :]
    assert "Beehives" in other_things and "Spare vehicle parts" in other_things
    assert village.item("Rhianna", "Spare vehicle parts").uses == 2 and not village["Rhianna"].gear


def test_an_heir_takes_everything(village):
    village.outfit("Rhianna", "supplies, 2 undefined")
    village.add("Rhianna", "cart")
    village.play(characters.retire, "Rhianna", True, "Caradoc", by=GM)
    heir = village["Caradoc"]
    assert (
        total_load(village.turn(), heir),
        inv.names_of(heir.possessions),
        total_load(village.turn(), village["Rhianna"]),
    ) == (
        3,
        "Cart",
        0,
    )


def test_what_has_no_room_at_home_stays_marked_and_the_party_still_comes_home(village, monkeypatch):
    monkeypatch.setattr("bot.core.limits.ITEMS", 1)
    for find in ("Amber bead", "Bronze bell"):
        village.add("Rhianna", find)
        village.do("home")
    assert [item.name for item in village["Rhianna"].possessions] == ["Amber bead"]
    assert village.gear("Rhianna") == ["Bronze bell"]
