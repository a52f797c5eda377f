from fractions import Fraction

import pytest

from bot.common.dice import odds, rolls
from bot.core.dice.notation import Modifier, SheetValues, read
from bot.core.dice.notation.chances import chances
from bot.core.refusal import Refusal
from bot.core.text import BOLD, STRIKE
from bot.games.stonetop.game import STONETOP
from tests.support.dice import ScriptedDice, SeededDice
from tests.support.limits import rendered
from tests.support.paper import Paper, words


def odds_of(typed):
    return words(odds.answer(odds.ask(Paper(STONETOP).turn(), typed)))


def test_a_roll_echoes_what_was_read_and_shows_each_die():
    card = rolls.free_roll("2D6 − 1 ≥ 7 sneak; d66", ScriptedDice(3, 4, 3, 5), "Ann")
    assert words(card).splitlines() == [
        "Roll 2d6-1>=7; d66 · Ann",
        "sneak",
        "2d6 [3, 4] - 1 = 6 · Failure (needs ≥ 7)",
        "d66 [3, 5] = 35",
        "d66: two d6, read as tens and units",
    ]


def test_a_sheet_value_to_roll_under_is_shown_once():
    card = rolls.free_roll("d20<=str", ScriptedDice(9), "Ann", sheet=SheetValues({"STR": Modifier(12)}))
    assert words(card).endswith("Success (needs ≤ 12 (STR))")


def test_a_result_too_long_to_show_keeps_its_total():
    card = rolls.free_roll("1000d6+1", ScriptedDice(*[4] * 1000), "Ann")
    assert "1000d6+1 = 4001" in words(card) and "[" not in words(card)


@pytest.mark.parametrize(
    "typed",
    [
        "20x 25d1000000kh1*99999999999>d1000000; 20x 23d1000000*9999999999>d9 # " + "*" * 400,
        "20x 18d6kh1 # " + "_" * 480,
        "d6" + "*1" * 249,
    ],
)
def test_the_largest_rolls_fit_one_message(typed):
    assert len(rendered(rolls.free_roll(typed, SeededDice(1), "Ann"))) == 1


@pytest.mark.parametrize(("typed", "guesses"), [("20", "d20 or 2d6+20"), ("-1", "d1 or 2d6-1")])
def test_a_lone_number_is_not_a_roll(typed, guesses):
    assert guesses in rolls.preview(typed, rolls.NO_SHEET).line


def test_two_d6_get_a_moves_bands_only_in_stonetop():
    assert "hit" not in words(odds.answer(odds.ask_of_dice("2d6+1")))
    text = odds_of("2d6+1")  # of 36 falls, 10 reach 9 and 10 stay under 6
    assert "Strong hit (10+) 27.8% (5 in 18)\nWeak hit (7–9) 44.4% (4 in 9)\nMiss (6-) 27.8%" in text
    assert " 8 ████████████  16.7%" in text and "average 8\n" in text


@pytest.mark.parametrize("typed", ["3d6", "2d6*2", "2d6+d4", "2d8", "2d6>=7", "2d6!", "2d6t5"])
def test_other_dice_do_not(typed):
    assert "Strong hit" not in odds_of(typed)


def test_a_comparison_gets_its_chance():
    text = odds_of("1d20+5>=15")
    assert text.startswith("Success 55.0% (11 in 20)") and "Failure 45.0%" in text


def test_exploding_dice_are_exact_up_to_where_they_are_cut_short():
    totals, out_of, _ = chances(read("d6!")[0])
    assert [Fraction(out_of, totals[total]) for total in (5, 7, 13)] == [6, 36, 216]
    assert 6 not in totals and "cut short" in odds_of("d6!")


@pytest.mark.parametrize("typed", ["2d100", "2d20kh1", "30d6", "3d6!", "d20*d20", "d20-d20", "2d6*100"])
def test_a_wide_spread_is_gathered_into_few_bars_that_add_up(typed):
    bars = odds.answer(odds.ask_of_dice(typed)).working
    shares = [float(bar[:-2].split()[-1].lstrip("<")) for bar in bars]
    assert len(bars) <= 16 and sum(shares) == pytest.approx(100, abs=1.1)


def test_only_the_certain_and_the_impossible_read_as_such():
    shown = [odds.percent(Fraction(n, 10**6)) for n in (0, 1, 62_500, 10**6 - 1, 10**6)]
    assert shown == ["0%", "<0.1%", "6.3%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    "typed",
    [
        *["100d100", "1000d6", "d1000000", "3d1000k2", "d9999*d9999", "d2000>d2000", "1000d2!", "d1000!>=2"],
        *["500d170kh1*500d170kl1", "500d170kh1>500d170kl1", "max(d2000,d2000)"],
    ],
)
def test_too_much_work_is_refused(typed):
    with pytest.raises(Refusal, match="too large"):
        odds_of(typed)


@pytest.mark.parametrize("typed", ["4d6!k3", "2d6! adv", "5d10!!k3", "10d10!cs>=8f1", "d170*d170", "100d6"])
def test_the_odds_of_what_games_really_roll_are_within_the_bound(typed):
    assert "average" in odds_of(typed)


def test_odds_are_for_one_roll():
    with pytest.raises(Refusal, match="one roll"):
        odds_of("d6, d8")


def test_equally_likely_totals_need_no_bars():
    assert odds.answer(odds.ask_of_dice("d66")).working == [
        "The 36 totals from 11 to 66 are equally likely, at 2.8% each."
    ]


@pytest.mark.parametrize(
    ("typed", "faces", "line"),
    [
        ("5d10t8f1", [1, 8, 9, 3, 10], "5d10cs>=8f1 [1✗, *8*, *9*, 3, *10*] = *2 successes*"),
        ("2d10t8>=2", [8, 2], "2d10cs>=8 [*8*, 2] = *1 success* · *Failure* (needs ≥ 2)"),
        ("2d6rr1", [1, 4, 1, 5], "2d6rr1 [~1~, 4, ~1~, 5] = *9*"),
        ("2d6!!", [6, 6, 2, 3], "2d6!! [6!+6!+2, 3] = *17*"),
        ("1d6!p", [6, 6, 2], "1d6!p [6!, 6!-1, 2-1] = *12*"),
        ("2d6min2", [1, 5], "2d6min2 [1→2, 5] = *7*"),
        ("max(2d6kh1, d8+1)", [2, 4, 7], "{~2d6kh1 [2, 4]~, 1d8 [7] + 1}kh1 = *8*"),
    ],
)
def test_the_card_shows_what_became_of_each_die(typed, faces, line):
    card = rolls.free_roll(typed, ScriptedDice(*faces), "Ann")
    assert card.working[0].replace(BOLD, "*").replace(STRIKE, "~") == line
