"""What each improvement does while it stands. The figures are the steading playbook's."""

import pytest

from bot.common.dice import odds
from bot.core.events import RolledDamage
from bot.core.game_parts import Guide
from bot.core.refusal import Refusal
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.improvement import OWN_ADVANTAGES, improvements
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.effects.library import steading_effects
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.steading_state import SEASONS, TACTICS
from tests.support.paper import FRIEND, GM, labels, words

STRONG, WEAK, MISS = [5, 5], [3, 4], [1, 1]  # at +0 or +1


def add(village, *names, **steading):
    for name in names:
        village.do("improvement add", name=name, who=GM)
    village.set_steading(**steading)


def season(village, to, dice):
    return village.season(to, dice)


def standing(village):
    return [one.name for one in village.steading.improvements]


def shortcut(village, card, label, **how):
    [button] = [one for one in card.controls if one.label == label]
    return village.play(village.game.part(Guide).shortcuts[button.name], button.argument, **how)


# The data


@pytest.mark.parametrize("entry", improvements().values(), ids=lambda entry: entry.id)
def test_every_requirement_and_target_resolves(entry):
    rolls = {f"roll.{move.id}" for move in MOVES.values()} | {"roll.any"}
    assert {step.key for step in entry.steps} <= {"", "fields", "four-others", *TACTICS, *improvements()}
    assert set(OWN_ADVANTAGES.values()) <= rolls and entry.replaces in ("", *improvements())
    assert set(entry.piercing_arms) <= set(entry.common_arms) <= set(GEAR)
    assert all(id_of(step.text).startswith(step.key) for step in entry.steps if step.key in improvements())
    assert entry.effects or entry.moves or entry.upkeep or entry.reward


class Twos:
    def roll(self, sides):
        return 2 if sides == 4 else 4


def _season(village, to):
    return village.do("season", to=to, who=GM, dice=Twos())


def _pressing(village, card, label):
    return village.press(card, label, by=GM, dice=Twos())


# For each target, some play in which an effect on it is named.
PLAY = {
    **{f"yield.{to}": lambda village, _, to=to: _season(village, to) for to in SEASONS[:3]},
    "yield.harvest": lambda village, _: _pressing(
        village, _season(village, "autumn").then[0], "Bring in the harvest"
    ),
    "winter.need": lambda village, _: _season(village, "winter"),
    "winter.first": lambda village, _: _season(village, "winter"),
    "supplies.uses": lambda village, _: village.outfit("Rhianna", "supplies"),
    "roll.deploy": lambda village, name: _pressing(village, village.move("Deploy", WEAK), name),
    "roll.any": lambda village, name: _pressing(village, village.move("Deploy", WEAK), name),
    "roll.half-the-herd": lambda village, _: village.do("requisition", asset="horse", dice=MISS),
}


@pytest.mark.parametrize(
    ("name", "target"),
    [(effect.cause, on) for key in improvements() for effect in steading_effects()[key] for on in effect.on],
)
def test_every_effect_applies_and_names_its_cause(village, name, target):
    add(village, name, population=1, surplus=20)
    assert name in words(PLAY[target](village, name))


# The seasons


@pytest.mark.parametrize(
    ("name", "population", "to", "dice", "change"),
    [
        ("Harnessing the Stream", 0, "spring", WEAK, 1),
        ("Harnessing the Stream", 0, "spring", MISS, 0),
        ("Harnessing the Stream", 0, "summer", [*WEAK, 1], 0),
        ("Raincatching", 0, "summer", [*STRONG, 1], 1),
        ("Raincatching", 0, "summer", [*MISS, 1], 0),
        ("Market", 1, "spring", MISS, 1),
        ("Market", 1, "summer", [*MISS, 1], 1),
        ("Market", 1, "autumn", MISS, 1),
        ("Market", 0, "autumn", MISS, 0),
        ("Market", 1, "winter", [1, *STRONG], -2),
        ("Township", 2, "spring", MISS, 3),
        ("Township", -1, "summer", [*MISS, 2], 1),
        ("Township", 2, "autumn", MISS, 0),
        ("Township", 1, "winter", [2, 3, *STRONG], -6),
        ("Additional Housing", 1, "winter", [3, *STRONG], -3),
        ("Stone Wall", 0, "winter", [3, *STRONG], -2),
        ("Stone Wall", -1, "winter", [1, *STRONG], 0),
        ("Standing Watch", 0, "spring", MISS, -1),
        ("Standing Watch", 0, "summer", [*MISS, 1], -1),
        ("Standing Watch", 0, "autumn", MISS, -1),
        ("Standing Watch", 0, "winter", [1, *STRONG], -2),
        ("Weapons of War", 0, "spring", MISS, -1),
        ("Weapons of War", 0, "autumn", MISS, 0),
        ("Well-trained Militia", 0, "summer", [*MISS, 1], -1),
        ("Well-trained Militia", 0, "spring", MISS, 0),
        ("Herd of Horses", 0, "winter", [1, *STRONG], -3),
    ],
)
def test_surplus_as_a_season_begins(village, name, population, to, dice, change):
    add(village, name, population=population, surplus=10)
    season(village, to, dice)
    assert village.steading.surplus == 10 + change


def test_the_books_year(village):
    """A bounty in spring and in summer, a season of drill, a poor harvest and a hard winter."""
    village.press(season(village, "spring", [3, 3]), "Unexpected bounty")
    village.set_steading(fortunes=2)
    village.press(village.press(season(village, None, [4, 5, 2]), "Unexpected bounty"), "Tor's blessing")
    assert village.steading.surplus == 4
    card = village.do("improvement start", name="Well-trained Militia")
    card = village.pick(card, "Tick off", "A veteran whom a crowd will obey")
    village.press(village.pick(card, "Pull Together", "Readiness", dice=STRONG).then[0], "Finish")
    assert village.steading.surplus == 3
    [harvest] = season(village, None, [3, 4]).then
    assert "using Readiness is likely a strong position" in words(village.move("Deploy", WEAK))
    village.press(harvest, "Bring in the harvest", by=GM, dice=[1])
    [owed] = season(village, None, [4, 4, 4]).then
    assert village.steading.surplus == 0
    assert "2 Surplus is owed" in words(village.press(owed, "Roll what is owed", by=GM, dice=[2]))


def test_a_plus_one_that_reaches_7_brings_the_streams_surplus_once(village):
    add(village, "Harnessing the Stream")
    village.set("Rhianna", preparation=1, xp=20)
    village.press(village.press(season(village, "spring", [2, 3]), "Preparation"), "Burn Brightly")
    assert village.steading.surplus == 2


def test_a_greater_harvest_adds_a_die(village):
    add(village, "Greater Harvest", "Mill", surplus=0)
    village.press(season(village, "autumn", MISS).then[0], "Bring in the harvest", by=GM, dice=[2, 4])
    assert village.steading.surplus == 7


def test_housing_helps_with_both_of_winters_meals_and_the_wall_with_the_first(village):
    add(village, "Additional Housing", "Stone Wall", surplus=10)
    [owed] = season(village, "winter", [4, *WEAK]).then
    village.press(owed, "Consume Surplus", by=GM, dice=[4])
    assert village.steading.surplus == 10 - 2 - 3


def test_the_watch_eats_1_surplus_each_season_or_disbands(village):
    add(village, "Standing Watch", surplus=1)
    season(village, "spring", MISS)
    assert (village.steading.surplus, standing(village)) == (0, ["Standing Watch"])
    assert "disbands" in words(season(village, None, [*MISS, 1]))
    assert standing(village) == [] and "Standing Watch" not in village.steading.fortifications
    assert "Standing Watch" not in labels(village.move("Deploy", WEAK))
    village.do("undo", who=GM)
    village.do("undo", who=GM)
    assert standing(village) == ["Standing Watch"]


def test_the_seasons_own_yield_pays_upkeep(village):
    add(village, "Standing Watch", "Raincatching", surplus=0)
    season(village, "summer", [*WEAK, 1])
    assert village.steading.surplus == 0 and "Standing Watch" in standing(village)


def test_unpaid_upkeep_can_be_paid_after_all_until_the_season_ends(village):
    add(village, "Weapons of War", "Standing Watch", surplus=0, defenses=1)
    card = season(village, "spring", WEAK)
    weapons, watch = card.then
    assert (village.steading.defenses, standing(village)) == (0, [])
    with pytest.raises(Refusal, match="takes 1 Surplus"):
        village.press(weapons, "Pay after all")
    village.press(card, "Unexpected bounty")
    village.press(weapons, "Pay after all")
    assert (village.steading.defenses, village.steading.surplus, standing(village)) == (
        1,
        0,
        ["Weapons of War"],
    )
    season(village, None, [*MISS, 4])
    with pytest.raises(Refusal, match="lapsed"):
        village.press(watch, "Pay after all")


def test_an_unpaid_militia_forgets_a_tactic_and_is_lost_with_its_last(village):
    add(village, "Well-trained Militia", tactics="Archery, Readiness", defenses=1, surplus=0)
    village.press(season(village, "summer", [*MISS, 1]).then[0], "Forget a tactic: Archery")
    assert (village.steading.tactics, village.steading.defenses) == (["Readiness"], 0)
    village.press(season(village, "summer", [*MISS, 1]).then[0], "Forget a tactic: Readiness")
    assert (standing(village), village.steading.defenses) == ([], 0)


def herd(village):
    return [village.steading.assets.get(age, 0) for age in ("Horse", "Yearling", "Foal")]


def test_the_herd_grows_each_summer_by_1d4_and_fortunes(village):
    add(village, "Herd of Horses")
    assert "Draft horse" not in village.steading.assets
    for fortunes, die, after in [(2, 3, [12, 0, 5]), (-1, 1, [12, 5, 0]), (0, 2, [17, 0, 2])]:
        village.set_steading(fortunes=fortunes)
        season(village, "summer", [*MISS, 1, die])
        assert herd(village) == after


def test_each_surplus_that_the_herd_goes_without_costs_1d6_horses(village):
    add(village, "Herd of Horses", assets="+7 Yearling, +6 Foal", surplus=2)
    season(village, "winter", [1, *STRONG, 6, 3])
    assert (village.steading.surplus, herd(village)) == (0, [3, 7, 6])


# The steading's moves


@pytest.mark.parametrize(("asset", "saved"), [("6 horses", True), ("7 horses", False), ("wagon", False)])
def test_half_the_herd_is_never_refused_outright(village, asset, saved):
    add(village, "Herd of Horses")
    assert ("Convinced: take it" in labels(village.do("requisition", asset=asset, dice=MISS))) == saved


@pytest.mark.parametrize("name", ["Palisade", "Stone Wall"])
def test_a_wall_gives_advantage_to_deploy_when_the_table_says_so(village, name):
    add(village, name)
    assert any(name in note for note in odds.ask(village.turn(), "Deploy").notes)
    assert "= 10" in words(village.press(village.move("Deploy", [1, 4]), name, dice=[6]))


def test_the_watch_adds_1_to_any_roll_of_defenses(village):
    add(village, "Standing Watch", "Aurochs Hunting")
    assert "+1 Standing Watch = 7" in words(village.press(village.move("Deploy", [3, 3]), "Standing Watch"))
    assert "Standing Watch" in labels(village.move("Aurochs Hunt", MISS))
    assert "Standing Watch" not in labels(village.move("Muster", MISS))


def test_a_town_has_advantage_once(village):
    add(village, "Township")
    for move in ("Muster", "Pull Together"):
        assert "advantage: town" in village.move(move, [1, 1, 1]).working
    assert "advantage: town" in village.do("trade", item="sword", dice=[1, 1, 1]).working


def test_weapons_of_war_are_there_to_pack_and_blades_pierce_as_prosperity(village):
    add(village, "Weapons of War", prosperity=2)
    assert "Trade & Barter" not in words(village.outfit("Rhianna", "sword, mace, warhammer, 1 undefined"))
    assert "Weapons of War" in words(village.do("have", item="battleaxe"))
    for weapon, piercing in {"sword": 2, "battleaxe": 2, "mace": 0, "warhammer": 2}.items():
        village.do("damage", item=weapon, dice=[1])
        assert village.noted(RolledDamage)[0].piercing == piercing
    assert "without owning" not in words(village.do("home"))
    village.outfit("Rhianna", "same")
    assert village.gear("Rhianna") == ["Sword", "Mace", "Warhammer"]
    form = village.press(village.do("outfit", who=FRIEND), "Choose gear", by=FRIEND)
    assert "Flail" in words(village.fill(form, {"arms": "Flail"}, by=FRIEND))


def test_the_mill_adds_a_use_to_supplies_that_were_had_all_along(village):
    add(village, "Mill")
    village.outfit("Rhianna", "1 undefined")
    assert "Mill" in words(village.do("have", item="supplies"))
    assert inv.uses(village["Rhianna"], "Supplies") == 5


# The moves that they give


@pytest.mark.parametrize("move", [move.name for one in improvements().values() for move in one.moves])
def test_a_move_is_unknown_until_its_improvement_stands(village, move):
    with pytest.raises(Refusal, match="no move called"):
        village.move(move)


def test_the_aurochs_hunt_is_offered_each_spring_once(village):
    add(village, "Aurochs Hunting")
    spring = season(village, "spring", MISS)
    assert labels(shortcut(village, spring, "Aurochs Hunt", dice=[*STRONG, 3])).count("A weak herd") == 0
    assert village.steading.surplus == 4
    with pytest.raises(Refusal, match="once a season"):
        shortcut(village, spring, "Aurochs Hunt", by=FRIEND)
    assert "Aurochs Hunt" not in labels(season(village, None, [*MISS, 1]))
    with pytest.raises(Refusal, match="another season"):
        shortcut(village, spring, "Aurochs Hunt")


def test_a_weak_hunt_has_one_cost(village):
    add(village, "Aurochs Hunting", "Herd of Horses")
    card = village.press(village.move("Aurochs Hunt", [*WEAK, 2]), "Horses are lost", dice=[3])
    assert (village.steading.surplus, herd(village)[0]) == (3, 9) and "Diminished" not in labels(card)


@pytest.mark.parametrize(
    ("second", "dice", "surplus"), [("Go home empty-handed", [], 1), ("A hunter dies", [4], 5)]
)
def test_a_missed_hunt_has_one_cost_or_two_and_the_surplus(village, second, dice, surplus):
    add(village, "Aurochs Hunting")
    card = village.press(village.press(village.move("Aurochs Hunt", MISS), "Diminished"), second, dice=dice)
    assert (village.steading.surplus, village.steading.debilities) == (surplus, ["diminished"])
    assert village["Rhianna"].xp == 1 and "A weak herd" not in labels(card)


@pytest.mark.parametrize(("year", "left"), [(2, []), (3, ["Aurochs Hunting"])])
def test_hunting_a_weak_herd_the_next_year_wipes_it_out(village, year, left):
    add(village, "Aurochs Hunting")
    village.press(village.move("Aurochs Hunt", [*WEAK, 1]), "A weak herd")
    village.set_steading(year=year, made_this_season="none")
    village.move("Aurochs Hunt", [*STRONG, 1])
    assert standing(village) == left


def test_news_at_the_inn_rolls_the_fortunes_that_the_season_did(village):
    add(village, "Inn", fortunes=3)
    card = shortcut(village, season(village, "autumn", MISS), "News at the Inn", dice=[3, 4], by=FRIEND)
    assert "= 10" in words(card) and "three questions" in words(card)


def test_gathering_at_the_inn_clears_a_debility_for_1_surplus_once_a_season(village):
    add(village, "Inn", debilities="lacking, malcontent", surplus=2)
    village.press(village.do("move", name="Gather at the Inn"), "Clear lacking")
    with pytest.raises(Refusal, match="once a season"):
        village.do("move", name="Gather at the Inn")
    season(village, "autumn", MISS)
    village.do("move", name="Gather at the Inn", who=FRIEND)
    assert (village.steading.debilities, village.steading.surplus) == ([], 0)


def test_a_heroic_reputation_gives_advantage_on_a_strong_hit(village):
    add(village, "Heroic Reputation")
    assert "Trade on your name" not in labels(village.move("Heroic Reputation", WEAK))
    village.press(village.move("Heroic Reputation", STRONG), "Trade on your name")
    assert [edge.scope for edge in village["Rhianna"].advantage] == ["against-them"]
    persuaded = village.press(village.move("Persuade", [1, 1]), "Heroic Reputation: advantage", dice=[1])
    assert "advantage: Heroic Reputation" in words(persuaded)
    assert village["Rhianna"].advantage == []
