from collections import Counter
from itertools import product

import pytest

from bot.core.game_parts import Guide
from bot.core.refusal import Refusal
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.expedition.forage import forage
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves import odds
from bot.games.stonetop.state import Hero
from tests.support.dice import ScriptedDice
from tests.support.paper import FRIEND, GM, labels, words

PICKS = ["Provisions: 2 uses", "Extra provisions: 2 uses", "Discovery", "Avoid danger"]


@pytest.mark.parametrize("wis", range(-1, 4))
@pytest.mark.parametrize("mode", [None, "advantage", "disadvantage"])
def test_every_throw_of_the_dice(village, mode, wis):
    village.set("Rhianna", wis=wis)
    for faces in product(range(1, 7), repeat=3 if mode else 2):
        turn = village.turn(dice=ScriptedDice(*faces, 1))  # a hit also rolls its provisions
        hero = turn.any_character(Hero, None)
        said = words(forage(turn, hero, MoveOptions(mode=mode)))
        total = sum(sorted(faces, reverse=mode == "advantage")[:2]) + wis
        outcome, picks = ("Strong hit", 2) if total >= 10 else ("Weak hit", 1) if total >= 7 else ("Miss", 0)
        assert f"{outcome} · {total}" in said
        assert f"Pick {picks}." in said if picks else "Pick" not in said
        assert hero.xp == (total <= 6)


@pytest.mark.parametrize(
    ("mode", "tally"),
    [(None, (6, 15, 15)), ("advantage", (77, 97, 42)), ("disadvantage", (11, 58, 147))],
)
def test_the_known_odds_at_plus_zero(village, mode, tally):
    seen = Counter()
    for faces in product(range(1, 7), repeat=3 if mode else 2):
        turn = village.turn(dice=ScriptedDice(*faces, 1))  # a hit also rolls its provisions
        card = forage(turn, turn.any_character(Hero, "Caradoc"), MoveOptions(mode=mode))
        seen[card.outcome.split(" · ")[0]] += 1
    assert (seen["Strong hit"], seen["Weak hit"], seen["Miss"]) == tally


@pytest.mark.parametrize(
    ("move", "adds", "debility"),
    [
        ("Clash", "+0 STR", "weakened"),
        ("Let Fly", "+1 DEX", "weakened"),
        ("Defend", "+1 CON", "miserable"),
        ("Know Things", "+0 INT", "dazed"),
        ("Seek Insight", "+2 WIS", "dazed"),
        ("Forage", "+2 WIS", "dazed"),
        ("Persuade", "-1 CHA", "miserable"),
        ("Persuade a PC", "-1 CHA", "miserable"),
    ],
)
def test_a_move_rolls_its_stat_and_feels_only_its_own_debility(village, move, adds, debility):
    village.set("Rhianna", debilities=", ".join({"weakened", "dazed", "miserable"} - {debility}))
    assert f"2d6 [1, 1] {adds}" in words(village.move(move, [1, 1]))
    village.set("Rhianna", debilities=debility)
    assert f"disadvantage: {debility}" in words(village.move(move, [1, 1, 1]))
    assert village["Rhianna"].xp == 2


ROLLED_AT_ONCE = [
    move.name for move in MOVES.values() if move.stat and move.name not in ("Requisition", "Trade & Barter")
]


@pytest.mark.parametrize("move", ROLLED_AT_ONCE)
def test_every_rolled_move_spends_held_advantage_and_keeps_its_xp_rule(village, move):
    village.set("Rhianna", advantage="yes")
    village.set_steading(season="winter" if move == "Seasons Change" else "spring")
    assert "3d6" in words(village.move(move, [1, 1, 1], stat="STR" if MOVES[move].stat == "any" else None))
    assert village["Rhianna"].advantage == []
    assert village["Rhianna"].xp == (move != "Seasons Change")


def test_advantage_and_disadvantage_cancel_unless_the_table_counts_them(village):
    village.set("Rhianna", dazed="yes", moves="raised by wolves")
    village.set_steading(season="winter")
    assert "disadvantage: dazed, winter · they cancel" in words(village.move("Forage", [3, 3, 2]))
    village.play(lambda turn: village.game.part(Guide).settings(turn)[2].put("yes"), by=GM)
    assert "Miss · 5" in words(village.move("Forage", [6, 1, 2]))


def test_burning_brightly_turns_a_miss_into_a_hit_and_takes_its_xp_back(village):
    village.set("Rhianna", xp=8)
    missed = village.move("Forage", [2, 2])
    assert village["Rhianna"].xp == 9
    hit = village.press(missed, "Burn Brightly", dice=[2])
    assert "+1 Burn Brightly = 7" in words(hit) and labels(hit) == PICKS
    assert village["Rhianna"].xp == 6


def test_burning_brightly_needs_the_xp_before_the_roll_and_works_once(village):
    village.set("Rhianna", xp=7)
    assert labels(village.move("Know Things", [1, 1])) == ["Take back XP"]
    village.set("Rhianna", xp=20)
    rolled = village.move("Know Things", [1, 1])
    assert labels(village.press(rolled, "Burn Brightly")) == ["Take back XP"]
    assert village["Rhianna"].xp == 19
    with pytest.raises(Refusal):
        village.press(rolled, "Burn Brightly")


def test_preparation_and_burning_add_up_to_a_second_pick(village):
    village.press(village.move("Bolster"), "A month")
    village.set("Rhianna", xp=8)
    card = village.press(village.move("Forage", [3, 3, 2]), "Discovery")
    card = village.press(village.press(card, "Preparation"), "Burn Brightly")
    assert "Strong hit · 10" in words(card) and "Pick 1 more" in words(card)
    assert (village["Rhianna"].preparation, village["Rhianna"].xp) == (1, 6)


def test_a_paid_cost_settles_the_roll(village):
    village.set("Rhianna", xp=8)
    assert labels(village.press(village.move("Deploy", [4, 5]), "Diminished")) == []


@pytest.mark.parametrize("order", [("Provisions", "Extra provisions"), ("Extra provisions", "Provisions")])
def test_both_food_picks_take_one_diamond_in_either_order(village, order):
    card = village.move("Forage", [6, 6, 2])
    village.press(village.press(card, f"{order[0]}: 2 uses", dice=[5]), f"{order[1]}: 5 uses")
    assert [(item.name, item.uses) for item in village["Rhianna"].gear] == [("Provisions", 7)]


def test_provisions_take_a_new_diamond_and_extra_provisions_join_the_old(village):
    village.add("Rhianna", "provisions", uses=2)
    village.press(village.move("Forage", [3, 3, 3]), "Extra provisions: 3 uses")
    village.press(village.move("Forage", [3, 3, 1]), "Provisions: 1 use")
    assert [item.uses for item in village["Rhianna"].gear] == [5, 1]


def test_a_survivalist_picks_even_on_a_miss_and_from_five(village):
    village.set("Rhianna", moves="survivalist")
    missed = village.move("Forage", [1, 1, 2])
    assert labels(missed) == [*PICKS, "Useful item", "Take back XP"]
    assert "danger" not in words(village.press(missed, "Avoid danger")).replace("Avoid danger", "")
    assert "Pick 3." in words(village.move("Forage", [6, 6, 2]))


def test_aid_and_interference_are_held_for_one_roll(village):
    village.pick(village.move("Aid", who="Caradoc"), "for whom", "Rhianna", by=GM)
    insight = village.move("Seek Insight", [1, 4, 4])
    assert "advantage: Aid from Caradoc" in words(insight) and words(insight).count("•") == 6
    interfered = village.move("Interfere", [6, 6], stat="DEX")
    village.pick(interfered, "carries on", "Caradoc", by=FRIEND)
    assert village["Rhianna"].advantage == []
    assert [edge.cause for edge in village["Caradoc"].disadvantage] == ["Interfere"]
    assert "disadvantage: Interfere" in words(village.move("Clash", [1, 2, 3], who="Caradoc"))
    assert village["Caradoc"].disadvantage == []
    assert "2d6" in words(village.move("Clash", [1, 2], who="Caradoc"))


def test_a_persuaded_character_marks_xp_once(village):
    village.set("Rhianna", xp=8)
    card = village.move("Persuade (PCs)", [4, 4])
    village.pick(card, "goes along", "Caradoc", by=FRIEND)
    with pytest.raises(Refusal):
        village.pick(card, "goes along", "Caradoc", by=FRIEND)
    assert village["Caradoc"].xp == 1


def test_a_move_on_the_sheet_rolls_with_the_stat_chosen(village):
    village.set("Rhianna", moves="Old Grudge, pack horse")
    assert "+2 WIS = 5" in words(village.press(village.move("old"), "WIS +2", dice=[1, 2]))
    assert "heavy to 10" in words(village.move("pack horse"))


def test_level_up_costs_six_and_twice_the_level(village):
    village.set("Rhianna", xp=19)
    village.move("Level Up")
    village.move("Level Up")
    hero = village["Rhianna"]
    assert (hero.level, hero.xp, hero.max_hp) == (3, 1, 18)
    with pytest.raises(Refusal, match="12 XP"):
        village.move("Level Up")


def test_end_of_session_gives_up_to_six_xp(village):
    card = village.move("End of Session", who=None)
    village.pick(card, "What did we", *MOVES["End of Session"].questions)
    village.pick(card, "instinct", "Rhianna", "Caradoc", by=GM)
    village.pick(card, "relationships", "Rhianna")
    with pytest.raises(Refusal):
        village.press(card, "Mark XP")
    village.press(card, "Mark XP", by=GM)
    assert (village["Rhianna"].xp, village["Caradoc"].xp) == (6, 5)


def test_odds_and_dice_expressions_see_what_a_roll_would(village):
    village.set("Rhianna", dazed="yes")
    village.set_steading(lacking="yes", size="town")
    turn, hero = village.turn(), village["Rhianna"]
    checks, modifiers = odds.checks(turn, hero), odds.modifiers(turn, hero)
    assert checks["Forage"].expression == "3d6kl2+2"
    assert checks["Trade & Barter"].expression == "3d6kh2-1"
    assert checks["Defy Danger CHA"].expression == "2d6-1"
    assert (modifiers["WIS"].value, modifiers["WIS"].disadvantage) == (2, "dazed")
