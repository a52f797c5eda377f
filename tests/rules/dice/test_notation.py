import pytest

from bot.core.dice.notation import Modifier, SheetValues, check_amount, read, roll_all, roll_amount
from bot.core.refusal import Refusal
from bot.core.text import STRIKE
from tests.support.dice import ScriptedDice
from tests.support.notation import refusal, rolled

SHEET = SheetValues({"WIS": Modifier(2), "STR": Modifier(-1, "weakened"), "Fortunes": Modifier(1)})
MICE = SheetValues({"Strength": Modifier(11)}, rolls_under=True)


@pytest.mark.parametrize(
    ("spellings", "faces", "totals"),
    [
        (["2d6+1", "2D6 + 1", " 2 d 6 +1 ", "2 d6+1", "２ｄ６＋１", "`2d6+1`", "2d6\u00a0+\t1"], [3, 4], [8]),
        (["d20", "D20", "1d20;", "01d020"], [12], [12]),
        (["2d6−1", "2d6–1", "2d6—1", "2d6 -1", "2d6 + -1", "-1+2d6"], [3, 4], [6]),
        (["4d6kh3", "4d6k3", "4d6 k3", "4d6d1", "4d6dl1", "4D6KH3", "4d6 dl", "4d6kh 3"], [1, 4, 5, 6], [15]),
        (["2d20kl", "2d20kl1", "2d20dh1", "d20 dis", "d20 Disadvantage"], [7, 15], [7]),
        (["2d20k", "d20 adv", "d20 with advantage"], [7, 15], [15]),
        (["3d6!", "3d6! fire"], [6, 2, 3, 4], [15]),
        (["2d6kh1!", "2d6! kh1"], [6, 5, 2], [6]),
        (["d%", "1d%", "d100", "d00"], [100], [100]),
        (["4dF", "4df"], [1, 2, 3, 3], [1]),
        (["d66", "1D66"], [3, 5], [35]),
        (["(1d6+2)*10"], [3], [50]),
        (["1d6x10", "1d6×10", "1d6 X 10", "1d6 х 10", "10*1d6", "10×1d6"], [3], [30]),
        (["1d6/2", "1d6÷2"], [5], [2]),
        (["-1d6/2"], [5], [-3]),
        (["1+2*1d6-3"], [4], [6]),
        (["2 1d6", "2#1d6", "2x1d6", "2x d6", "2 x 1d6", "2# d6", "2x(1d6)"], [3, 5], [3, 5]),
        (["2d6+1; 1d8", "2d6+1 hit;1d8 harm", "2d6+1; d8"], [3, 4, 5], [8, 5]),
        (["2d6+1 adv", "2d6 adv +1", "2d6+1 ADV forage"], [2, 6, 4], [11]),
        (["2d6 dis"], [2, 6, 4], [6]),
        (["2d6 adv dis", "2d6 dis adv adv"], [2, 6], [8]),
        (["1d4+1d20 adv"], [3, 5, 17], [20]),
        (["1d1"], [1], [1]),
    ],
)
def test_every_spelling_rolls_what_was_meant(spellings, faces, totals):
    for typed in spellings:
        assert [result.total for result in rolled(typed, *faces)] == totals, typed


@pytest.mark.parametrize(
    ("typed", "success"),
    [
        ("1d20+5>=15", True),
        ("1d20+5>15", False),
        ("1d20<12", True),
        ("1d20 ≤ 9", False),
        ("1d20=10", True),
        ("1d20 => 5+6", False),
    ],
)
def test_sums_come_before_the_comparison(typed, success):
    assert rolled(typed, 10)[0].success is success


@pytest.mark.parametrize(
    "typed", ["d20", "2d6+1", "03d08-02", "d66+1", "d00", "d% - 1", "4d6dl1+2", "2d6rr1"]
)
def test_the_usual_rolls_read_as_the_grammar_reads_them(typed):
    assert read(typed) == read(typed.upper())


def test_a_target_may_be_dice():
    [result] = rolled("d20+1>d20", 9, 10)
    assert (result.total, result.success, result.target_working) == (10, False, "1d20 [10]")


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("1d6 dex save", "dex save"),
        ("1d6 !kidneys", "kidneys"),
        ("1d6!kidneys", "kidneys"),
        ("1d6 # for luck; 2d8+1 adv", "for luck; 2d8+1 adv"),
        ("1d6 ! adv +3", "adv +3"),
        ("1d6 disarm", "disarm"),
        ("1d6 advance", "advance"),
        ("1d6 kick the door", "kick the door"),
        ("1d6 xp", "xp"),
        ("1d6 high jump", "high jump"),
        ("1d6 best guess", "best guess"),
        ("1d6 (adventure)", "(adventure)"),
        ("1d6 advantageous ground", "advantageous ground"),
        ("1d6 half-orc", "half-orc"),
        ("1d6 take the horse", "take the horse"),
        ("1d6 ダメージ", "ダメージ"),
        ("1d6 2nd try", "2nd try"),
        ("1d6 vs goblin-2, DC 15", "vs goblin-2, DC 15"),
        ("1d6[fire]", "[fire]"),
        ("1d6 hit; run away", "hit; run away"),
        ("1d6 Éowyn’s 🐭", "Éowyn’s 🐭"),
    ],
)
def test_trailing_words_are_a_label(typed, label):
    [result] = rolled(typed, 6)
    assert (result.total, result.roll.label) == (6, label)


@pytest.mark.parametrize(
    "typed",
    [
        *["4d6, drop lowest", "4d6 (drop lowest)", "4d6 dropping lowest", "4d6 discard the lowest"],
        *["4d6 keeping best 3", "4d6 top 3", "4d6 highest 3", "4d6 h3", "4d6 (kh3)", "4d6, kh3"],
        *["2d20+5 kh", "2d20 highest", "2d20 low", "2d6 rerolling ones", "d6 twice", "d6 halved"],
        *["2d6+1 (adv)", "2d6+1, adv", "2d6 w/ adv", "2d6 at disadvantage", "d20; adv", "2d6 adv!"],
        *["2d6 advantge", "2d6 disadvatage", "2d6 disad", "2d6 advan"],
        *["2d6 plus one", "2d6 minus str", "2d6 add 1", "d20 attack plus 2", "2d6 (-str)"],
        *["2d6 forage -str", "2d6⁺¹"],
    ],
)
def test_a_modifier_in_other_words_is_never_taken_for_a_label(typed):
    assert "put # before it" in refusal(typed, SHEET)


def test_a_stat_with_no_plus_is_pointed_out():
    [result] = rolled("2d6 wis", 3, 4, sheet=SHEET)
    assert (result.total, result.roll.notes) == (7, ("“wis” is only a label: to add it, type +WIS",))
    assert not rolled("2d6+2 wis", 3, 4, sheet=SHEET)[0].roll.notes


def test_so_it_is_where_the_game_rolls_under():
    notes = [read(typed, MICE)[0].notes for typed in ("2d6 strength", "d20 strength", "d20<11 strength")]
    assert notes == [
        ("“strength” is only a label: to add it, type +Strength",),
        ("“strength” is only a label: to roll under it, type d20<Strength",),
        (),
    ]


@pytest.mark.parametrize(
    ("typed", "label"),
    [("d6+1.", ""), ("d6<=WIS.", ""), ("d6。", ""), ("d6+1. Hit it.", "Hit it."), ("d6 ...now", "...now")],
)
def test_a_full_stop_after_the_dice_is_no_label(typed, label):
    assert rolled(typed, 4, sheet=SHEET)[0].roll.label == label


def test_a_roll_inside_a_marked_label_is_pointed_out():
    [result] = rolled("d20+2 # hit; d8 # damage", 4)
    assert result.roll.notes == ("“d8” is only part of the label: to roll it, leave out the #",)
    assert not read("d20 # hit for d8; run")[0].notes


def test_advantage_among_the_words_is_pointed_out():
    [result] = rolled("d20 attack adv", 4)
    assert "only part of the label" in result.roll.notes[0]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "empty"),
        ("1d1!", "explode forever"),
        ("1d0", "at least 1 side"),
        ("0d6", "no dice"),
        ("1/0", "divide by zero"),
        ("6/(1d2-1)", "divide by zero"),
        ("4d6k9", "cannot keep 9"),
        ("4d6k0", "cannot keep 0"),
        ("2d6d8", "cannot drop 8"),
        ("4d6k3k2", "only once"),
        ("2d6+", "unfinished"),
        ("(2d6", "closing bracket"),
        ("2d6)", "closes nothing"),
        ("2d6 1d8", "1d8 after 2d6"),
        ("2d6 d8", "d8 after 2d6"),
        ("2d6+1 d8", "1d8 or 1+d8"),
        ("2d6 3", "3 after 2d6"),
        ("2d66", "ambiguous"),
        ("2d6+WIS", "no sheet"),
        ("d20 attack +5", "+5 after d20 attack"),
        ("1d8 fire + 1d6 cold", "1d6 cold after"),
        ("4d6 drop lowest", "drop lowest after 4d6"),
        ("1d6*1.5", ".5 after"),
        ("1d6²", "² after 1d6"),
        ("4d6k3 adv", "already keep or drop"),
        ("d6 " + "a" * 498, "500 characters"),
        ("1001d6", "1,000 dice"),
        ("11x100d6", "1,000 dice"),
        ("1000d6 adv", "1,000 dice"),
        ("d1000001", "1,000,000 sides"),
        ("21x1d6", "20 repeats"),
        ("d6;" * 41, "40 results"),
        ("(" * 21 + "d6" + ")" * 21, "20 levels"),
        ("d6*" + "9" * 18, "18 digits"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    assert cause in refusal(typed)


@pytest.mark.parametrize(
    "typed",
    ["d6 " + "a" * 497, "1000d1000000", "20x50d6", "(" * 20 + "d6" + ")" * 20, "d6" + "+1" * 249],
)
def test_the_limits_themselves_are_allowed(typed):
    assert all(
        result.working
        for result in rolled(typed, *[1] * sum(r.repeats * r.pools[0].count for r in read(typed)))
    )


def test_explosions_count_towards_the_dice_limit():
    with pytest.raises(Refusal, match="1,000 dice"):
        roll_all(read("1d6!"), ScriptedDice(*[6] * 1000))


@pytest.mark.parametrize(
    "typed", ["2d6+WIS", "2d6 + wis", "+wis", "2d6+Wisdom", "2d6 +Fortunes+1", "+fort+1"]
)
def test_a_name_reads_the_sheet(typed):
    assert rolled(typed, 3, 4, sheet=SHEET)[0].total == 9


def test_a_stat_brings_its_debility():
    [result] = rolled("+str", 6, 2, 4, sheet=SHEET)
    assert result.working == f"3d6kl2 [{STRIKE}6{STRIKE}, 2, 4] - 1 (STR)"
    assert (result.total, result.roll.notes) == (5, ("disadvantage: weakened",))


def test_advantage_cancels_a_debility():
    assert rolled("2d6+STR adv", 6, 2, sheet=SHEET)[0].total == 7


@pytest.mark.parametrize(("typed", "cause"), [("2d6+w", "whole name"), ("2d6 - for luck", "put # before")])
def test_a_word_that_only_happens_to_start_a_name_is_refused(typed, cause):
    assert cause in refusal(typed, SHEET)


def test_a_misspelt_stat_is_refused_with_the_candidates():
    assert "“WSI”" in refusal("2d6+WSI", SHEET) and "WIS" in refusal("2d6+WSI", SHEET)


def test_where_the_game_rolls_under_advantage_keeps_the_lower_d20():
    [result] = rolled("d20<strength adv", 15, 7, sheet=MICE)
    assert (result.total, result.success) == (7, True)
    assert "lower" in result.roll.notes[0]
    assert rolled("d20 dis", 15, 7, sheet=MICE)[0].total == 15
    assert rolled("d8 adv", 2, 7, sheet=MICE)[0].total == 7
    assert "d20<Strength" in refusal("+strength", MICE)


@pytest.mark.parametrize(
    ("typed", "total"),
    [("d20>=10 adv", 15), ("d20>10 dis", 2), ("d100<=10 adv", 2), ("d100<strength dis", 15)],
)
def test_there_a_typed_comparison_says_which_die_is_better(typed, total):
    assert rolled(typed, 15, 2, sheet=MICE)[0].total == total


@pytest.mark.parametrize(
    ("typed", "faces", "amount"),
    [
        ("3", [], (3, "")),
        (" +3", [], (3, "")),
        ("D6+1", [4], (5, "1d6 [4] + 1")),
        ("d4-2", [1], (0, "1d4 [1] - 2")),
    ],
)
def test_an_amount_is_a_number_or_dice(typed, faces, amount):
    assert roll_amount(typed, ScriptedDice(*faces)) == amount


@pytest.mark.parametrize(
    "typed", ["", "lots", "-3", "10000", "2.5", "d6; d8", "2x d6", "d6>3", "d8 piercing"]
)
def test_any_other_amount_is_refused_before_rolling(typed):
    with pytest.raises(Refusal):
        check_amount(typed)
    with pytest.raises(Refusal):
        roll_amount(typed, ScriptedDice())


def test_an_amount_with_a_stat_does_not_deny_that_there_is_a_sheet():
    with pytest.raises(Refusal, match=r"Only ./roll. reads a value from a sheet"):
        check_amount("d6+STR")
