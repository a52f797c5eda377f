import pytest

from bot.common.dice import odds, rolls
from bot.core.refusal import Refusal
from bot.games.other.state import Adventurer
from tests.support.paper import GM, words


def conditions_of(barrow):
    return barrow.turn().any_character(Adventurer, "Ysolde").conditions


@pytest.mark.parametrize(
    "typed",
    [
        "10 11 7 hp 5 armor 2",
        "10/10, 11, 7; HP: 5/5; Armour=2",
        "wil 7 dex 11 str 10 Hit Points 5 armor 2.",
        "5 HP, 2 Armor, 10 STR, 11 DEX, 7 WIL",
        "10/11/7 hp 5 armor 2",
        "5 HP 2 Armor 10 11 7",
        "5 HP 10 11 7, Armor 2",
        "Armor 2, 5 HP 10, 11, 7",
        "HP 5 10 11 7 Armor 2",
        "10, HP 5, 11, Armor 2, 7",
        "Strength 10, Dexterity 11, Willpower 7, 5 hp, 2 armor",
        "STR10 DEX11 WIL7 HP5 Armor2",
    ],
)
def test_a_sheet_is_copied_as_it_is_written(barrow, typed):
    made = words(barrow.do("character create", name="Tam", archetype="Anything at all", stats=typed))
    assert "STR 10 · DEX 11 · WIL 7\nHP 5/5 · Armor 2 · Slots 0/10" in made


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("10 11", "like this"),
        ("10 11 7 4", "like this"),
        ("3d6 3d6 3d6", "Roll them first"),
        ("10.5 11 7", "like this"),
        ("strong", "like this"),
        ("STR 10 CHA 9", "no stat called"),
        ("STR 10 str 9", "twice"),
        ("10 11 7 HP -1", "below 0"),
        ("10 11 HP 4 7", "like this"),
        ("4 HP 10 11 7 Armor 1", "like this"),
        ("10 11 7 HP 20/18", "20 out of 18"),
    ],
)
def test_stats_that_cannot_be_read_are_refused(barrow, typed, why):
    with pytest.raises(Refusal, match=why):
        barrow.do("character create", name="Tam", archetype="Cook", stats=typed)


def test_a_player_need_not_wait_for_the_gm_to_name_the_stats(blank):
    blank.do("character create", name="Tam", archetype="Cook", stats="Cool +2, Sharp −1")
    assert "= 6" in words(blank.play(rolls.roll, "2d6+sharp", dice=[3, 4]))
    blank.do("game set", setting="stats", value="cool, Hard as Nails", who=GM)
    assert "Cool 2 · Hard as Nails 0" in words(blank.do("sheet"))
    blank.do("game set", setting="stats", value="+Sharp", who=GM)
    assert "Sharp -1" in words(blank.do("sheet"))


@pytest.mark.parametrize("typed", ["STR HP", "STR, d6", "Notes"])
def test_a_stat_cannot_take_a_name_that_is_in_use(blank, typed):
    with pytest.raises(Refusal):
        blank.do("game set", setting="stats", value=typed, who=GM)


def test_a_stat_that_is_rolled_under_wears_down_and_is_restored(barrow):
    assert "STR 12/12 → 9/12" in words(barrow.do("character set", field="STR", by=-3))
    assert "Failure" in words(barrow.play(rolls.roll, "d20<=STR", dice=[10]))
    assert "STR 9/12" in words(barrow.do("party"))
    barrow.do("character set", field="str", value="full")
    assert "Success" in words(barrow.play(rolls.roll, "d20<=STR", dice=[10]))
    barrow.do("character set", field="str", value="7/11")
    assert "STR 7/11" in words(barrow.do("sheet"))


def test_a_stat_that_is_added_is_simply_set(blank):
    blank.do("game set", setting="stats", value="Cool", who=GM)
    assert "Cool and HP" in blank.do("character create", name="Tam", archetype="Cook").footer
    for value in ("+2", "-1"):
        blank.do("character set", field="cool", value=value)
    blank.do("character set", field="hp", value="6")
    assert "Cool -1\nHP 6/6" in words(blank.do("sheet"))


def test_odds_read_the_sheet_and_have_no_bands(barrow):
    assert "Success 60.0%" in words(odds.answer(odds.ask(barrow.turn(), "d20<=STR")))
    barrow.do("game set", setting="rolls under", value="no", who=GM)
    answer = words(odds.answer(odds.ask(barrow.turn(), "2d6+DEX")))
    assert "average 16" in answer and "hit" not in answer


def test_harm_goes_through_armor_and_says_what_is_left_over(barrow):
    assert "HP 4 → 2/4" in words(barrow.do("harm", amount="3"))
    harmed = words(barrow.do("harm", amount="d8", piercing=1, condition="Deprived", dice=[7]))
    assert "HP 2 → 0/4\n5 more than" in harmed and "Deprived" in words(barrow.do("party"))
    assert "HP 0 → 4/4" in words(barrow.do("heal", amount="full", condition="depr"))
    assert "HP 4/4" in words(barrow.do("heal", amount="3")) and "Deprived" not in words(barrow.do("sheet"))


def test_a_fights_card_has_only_what_a_fight_needs_and_the_sheet_says_each_thing_once(barrow):
    barrow.do("character set", field="STR", by=-3)
    barrow.do("harm", condition="Deprived")
    [card] = barrow.do("foe add", name="Ghoul", hp=6, who=GM).then
    assert "\nYsolde: HP 4/4 · Armor 1 · STR 9/12 · Deprived\nOsk: HP 6/6\n" in words(card)
    assert words(barrow.do("sheet")).count("STR 9/12") == 1


@pytest.mark.parametrize("typed", ["STR/DEX/WIL", "STR, DEX and WIL", "STR, DEX, & WIL", "STR DEX and WIL"])
def test_the_stats_are_named_as_a_list_is_written(blank, typed):
    assert words(blank.do("game set", setting="stats", value=typed, who=GM)).endswith("→ STR, DEX, WIL")


def test_the_recap_has_the_best_and_worst_rolls_against_a_target(barrow):
    for typed, face in ("d20<=STR", 2), ("d20<=DEX", 9), ("d20<=WIL # Fear", 19), ("d100", 1):
        barrow.play(rolls.roll, typed, dice=[face])
    barrow.play(rolls.roll, "d20<=DEX", secret=True, dice=[20])
    told = words(barrow.do("recap"))
    assert "Best: Ysolde's 2 on STR (success).\nWorst: Ysolde's 19 on Fear (failure)." in told


@pytest.mark.parametrize("field", ["HP", "STR"])
def test_a_value_above_the_maximum_typed_with_it_is_refused(barrow, field):
    with pytest.raises(Refusal, match="cannot be 20 out of 18"):
        barrow.do("character set", field=field, value="20/18")


def test_the_advice_on_rolling_under_lets_a_tie_succeed(barrow):
    with pytest.raises(Refusal, match="d20<=STR"):
        barrow.play(rolls.roll, "STR save")
    assert "type d20<=STR" in words(barrow.play(rolls.roll, "d20 STR", dice=[9]))


@pytest.mark.parametrize(
    ("typed", "marked"),
    [
        ("Deprived, Fatigue", ["Deprived", "Fatigue"]),
        ("Deprived，Fatigue; deprived.", ["Deprived", "Fatigue"]),
        ("Cold, Wet and Hungry", ["Cold", "Wet", "Hungry"]),
        ("Poisoned (d4, 3 rounds), Cold", ["Poisoned (d4, 3 rounds)", "Cold"]),
        ("Sick and tired", ["Sick and tired"]),
    ],
)
def test_a_list_of_conditions_marks_and_heals_each(barrow, typed, marked):
    barrow.do("harm", condition=typed)
    assert conditions_of(barrow) == marked
    barrow.do("heal", condition=marked[0])
    assert conditions_of(barrow) == marked[1:]
    barrow.do("harm", condition=typed)
    barrow.do("heal", condition=typed)
    assert conditions_of(barrow) == []


def test_a_list_of_conditions_says_which_were_new_and_has_a_limit(barrow):
    barrow.do("harm", condition="Cold")
    card = barrow.do("harm", condition="cold, Wet, Lost")
    assert "Conditions gained: Wet, Lost · Condition held already: Cold" in words(card)
    for typed, why in (
        ("wet and cold", "conditions Wet and Cold already"),
        (",".join("abcdefghijk"), "at most 10"),
    ):
        with pytest.raises(Refusal, match=why):
            barrow.do("harm", condition=typed)
