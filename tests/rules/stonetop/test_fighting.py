import pytest

from bot.core.refusal import Refusal
from bot.core.requests import Harm, Healing
from bot.games.stonetop.combat.damage import damage
from bot.games.stonetop.combat.harm import harm
from bot.games.stonetop.combat.health import heal
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.recover import recover
from tests.support.paper import labels, words


@pytest.mark.parametrize(
    ("blow", "dice", "lost"),
    [
        (Harm("5"), [], 3),
        (Harm("1"), [], 0),
        (Harm("5", piercing=1), [], 4),
        (Harm("5", piercing=9), [], 5),
        (Harm("5", ignores_armor=True), [], 5),
        (Harm("d8+2"), [6], 6),
        (Harm("99"), [], 18),
    ],
)
def test_armor_comes_off_damage(village, blow, dice, lost):
    village.outfit("Rhianna", "hides, shield")
    village.act(harm, "Rhianna", blow, dice=dice)
    assert village["Rhianna"].hp == 18 - lost


def test_a_debility_is_marked_once_and_healing_stops_at_max_hp(village):
    village.act(harm, "Rhianna", Harm("3", "daze"))
    village.act(harm, "Rhianna", Harm(condition="Dazed"))
    assert village["Rhianna"].debilities == ["dazed"]
    village.act(heal, "Rhianna", Healing("d6", "dazed"), dice=[6])
    assert (village["Rhianna"].hp, village["Rhianna"].debilities) == (18, [])


@pytest.mark.parametrize(("dice", "hp", "xp"), [([5, 5], 1, 0), ([4, 5], 0, 0), ([3, 3], 0, 1)])
def test_deaths_door_adds_nothing(village, dice, hp, xp):
    village.press(village.do("harm", character="Rhianna", amount="18"), "Death's Door", dice=dice)
    assert (village["Rhianna"].hp, village["Rhianna"].xp) == (hp, xp)


def test_recover_works_once_until_more_damage_is_taken(village):
    village.outfit("Rhianna", "supplies, hides")
    village.set_steading(prosperity=1)
    village.set("Rhianna", hp=2)
    village.act(recover, "Rhianna")
    assert (village["Rhianna"].hp, inv.uses(village["Rhianna"], "Supplies")) == (7, 3)
    village.act(harm, "Rhianna", Harm("1"))
    with pytest.raises(Refusal, match="until they take more damage"):
        village.act(recover, "Rhianna")
    village.act(harm, "Rhianna", Harm("2"))
    village.act(recover, "Rhianna")
    assert village["Rhianna"].hp == 11


def test_recover_takes_supplies_not_provisions_and_an_ally_may_pay(village):
    village.add("Rhianna", "provisions", uses=6)
    village.outfit("Caradoc", "supplies")
    village.set("Rhianna", hp=2)
    with pytest.raises(Refusal, match="never provisions"):
        village.act(recover, "Rhianna")
    assert "Caradoc pays: Supplies 4 → 3" in words(village.act(recover, "Rhianna", "Caradoc"))


def test_convalescing_mends_a_character_and_their_followers(village):
    village.recruit("Dog")
    village.set("Dog", hp=1)
    village.set("Rhianna", hp=1, debilities="dazed, weakened")
    village.move("Convalesce")
    assert (village["Rhianna"].hp, village["Rhianna"].debilities, village["Dog"].hp) == (18, [], 6)


@pytest.mark.parametrize(
    ("item", "how", "attackers", "dice", "dealt"),
    [
        (None, MoveOptions(), None, [7], "= 7 damage"),
        ("javelins", MoveOptions(), None, [7], "= 8 damage · 2 piercing"),
        ("warhammer", MoveOptions(mode="advantage"), None, [2, 9], "= 9 damage · Warhammer, 2 piercing"),
        ("sword", MoveOptions(mode="disadvantage", bonus=1), 3, [2, 9], "= 6 damage"),
        ("naphtha", MoveOptions(), None, [8], "1d8 [8] = 8 damage · Naphtha, area, dangerous, ignores armor"),
    ],
)
def test_damage(village, item, how, attackers, dice, dealt):
    village.set_steading(prosperity=2)
    village.outfit("Caradoc", "javelins, warhammer, sword, naphtha")
    assert dealt in words(village.act(damage, "Caradoc", how, item, attackers, dice=dice))


def test_a_followers_damage_keeps_its_bonus_outside_the_advantage(village):
    village.recruit("Horse", damage="d6+3")
    assert "= 8 damage" in words(village.act(damage, "Horse", MoveOptions(mode="advantage"), dice=[5, 1]))


def test_damage_and_the_die_of_fate_can_burn_brightly(village):
    village.set("Rhianna", xp=10)
    assert "= 4 damage" in words(
        village.press(village.act(damage, "Rhianna", MoveOptions(), dice=[3]), "Burn Brightly")
    )
    assert "= 5" in words(village.press(village.move("Die of Fate", [4]), "Burn Brightly"))
    assert village["Rhianna"].xp == 6


def test_clash_offers_an_extra_d6_only_on_a_strong_hit(village):
    village.outfit("Rhianna", "knife, sword, bow, torch")
    assert labels(village.move("Clash", [4, 4])) == ["Deal damage"]
    assert "= 9 damage" in words(village.press(village.move("Clash", [5, 5]), "Damage +1d6", dice=[5, 3]))
    with_knife = village.pick(village.move("Clash", [5, 5]), "Weapon", "Knife")
    assert "= 5 damage · Knife" in words(village.press(with_knife, "Damage, and keep clear", dice=[5]))


def test_let_fly_offers_ammo_only_for_a_weapon_with_a_track(village):
    village.outfit("Rhianna", "spear")
    assert "Deplete ammo" not in labels(village.move("Let Fly", [3, 3]))
    village.outfit("Rhianna", "bow, extra arrows")
    assert "Deplete ammo" not in labels(village.move("Let Fly", [6, 6]))
    for _ in range(5):
        village.press(village.move("Let Fly", [3, 3]), "Deplete ammo", dice=[1])
    assert [item.ammo_status for item in village["Rhianna"].gear] == ["all out", "all out"]
    assert "Deplete ammo" not in labels(village.move("Let Fly", [3, 3]))
    with pytest.raises(Refusal, match="all out"):
        village.act(damage, "Rhianna", MoveOptions(), "bow")


@pytest.mark.parametrize(
    ("gear", "dice", "readiness"),
    [
        ("rope", [5, 4], 3),
        ("rope", [3, 3], 1),
        ("shield", [5, 4], 4),
        ("shield", [3, 3], 2),
        ("shield", [1, 1], 0),
    ],
)
def test_defend_holds_readiness(village, gear, dice, readiness):
    village.outfit("Rhianna", gear)
    village.move("Defend", dice)
    assert village["Rhianna"].readiness == readiness


def test_readiness_rises_with_the_outcome_is_spent_singly_and_ends_on_the_offensive(village):
    village.set("Rhianna", preparation=1)
    card = village.press(village.move("Defend", [4, 4]), "Preparation")
    village.move("Know Things", [6, 6])
    assert "= 2 damage" in words(village.press(card, "Strike back", dice=[7, 2]))
    with pytest.raises(Refusal):
        village.press(card, "Strike back")
    assert village["Rhianna"].readiness == 2
    village.move("Clash", [1, 1])
    assert village["Rhianna"].readiness == 0
