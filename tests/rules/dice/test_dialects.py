"""Other dice tools' spellings: read, read with a note, or refused with the plain spelling of each reading."""

import re

import pytest

from bot.core.dice.notation import Modifier, SheetValues, read
from bot.core.refusal import Refusal
from bot.core.text import CODE
from tests.support.notation import refusal, rolled


@pytest.mark.parametrize(
    ("spellings", "faces", "totals"),
    [
        (["5d10cs>=8", "5d10t8", "5d10 t8", "5D10CS>7", "5d10cs≥8"], [2, 8, 9, 3, 10], [3]),
        (["5d10t8f1", "5d10 t8 f1", "5d10cs>=8f=1", "5d10>=8f1", "5d10cs>=8df=1"], [1, 8, 9, 3, 10], [2]),
        (["3d10t8f2", "3d10cs>=8f<=2"], [1, 2, 5], [-2]),
        (["3d6cs6", "3d6cs=6", "3d6cs<=2", "3d6cs<3"], [6, 2, 4], [1]),
        (["2d10!t8", "2d10t8!", "2d10 ie10 t8"], [10, 8, 3], [2]),
        (["2d6ro1", "2d6ro<=2", "2d6r1", "2d6 r1", "2d6r", "2d6ro=1", "2d6r1r2"], [1, 4, 5], [9]),
        (["2d6ro1"], [1, 1, 1, 3], [4]),
        (["2d6r2"], [1, 2, 5], [6]),
        (["2d6rr1", "2d6rr<3", "2d6 ir2"], [1, 4, 1, 5], [9]),
        (["4d6ro1kh3", "4d6kh3ro1", "4d6r1d1"], [1, 2, 3, 4, 6], [13]),
        (["3d6!>=5", "3d6e>=5", "3d6e>4", "3d6x>=5", "3d6 ie5", "3d6!=5"], [5, 2, 1, 3], [11]),
        (["3d6!6", "3d6e6", "3d6 e6", "3d6e", "3d6x", "3d6!!", "3d6!>=6"], [6, 2, 1, 3], [12]),
        (["2d6!!kh1", "2d6kh1!!"], [6, 2, 5], [8]),
        (["3d6!p"], [6, 6, 1, 2, 3], [16]),
        (["4d6min2", "4d6mi2"], [1, 1, 3, 6], [13]),
        (["4d6max5", "4d6ma5"], [1, 1, 3, 6], [10]),
        (["{d6,d8}kh1", "max(d6,d8)", "MAX(d6, d8)", "{d6, d8}dl1", "(d6,d8)kh1"], [4, 7], [7]),
        (["min(d6,d8)", "{d6,d8}kl"], [4, 7], [4]),
        (["{d6,d8}", "{d6+d8}"], [4, 7], [11]),
        (["max(1, d4-2)", "max(1,(((min(d4,3))))-2)"], [1], [1]),
        (["4d6!k3", "4d6!kh3"], [6, 1, 2, 3, 4], [13]),
        (["4d6 d1", "4d6h3"], [1, 4, 5, 6], [15]),
        (["4dFdl1", "4dF d1"], [1, 2, 3, 3], [2]),
        (["4d6l1"], [1, 4, 5, 6], [1]),
        (["2d6adv", "2d6+0adv", "roll 2d6 adv"], [2, 6, 4], [10]),
        (["roll 2d6", "/r 2d6", "!roll 2d6", "2d6=", "2d6 = ?", "[[2d6]]", "2w6", "2W6", "2к6"], [3, 4], [7]),
        (["2d6, 1d8", "2d6,d8", "2d6 hit, 1d8 harm", "max(d6,d6)+3, w8"], [3, 4, 5], [7, 5]),
        (["+d20", "d20+0x3"], [12], [12]),
        (["-d20"], [12], [-12]),
        (["2d6++2", "2d6--2"], [3, 4], [9]),
        (["2d10x10", "2d10 x10"], [10, 4], [140]),
    ],
)
def test_each_spelling_rolls_what_was_meant(spellings, faces, totals):
    for typed in spellings:
        results = rolled(typed, *faces)
        expected = [(total, None) for total in totals]
        assert [(result.total, result.success) for result in results] == expected, typed


@pytest.mark.parametrize(
    ("typed", "faces", "success"),
    [
        ("5d10>=8", [2, 3, 2, 3, 1], True),
        ("3d6!>=12", [5, 2, 4], False),
        ("3d6!>12", [6, 2, 4, 1], True),
        ("3d6! >= 5", [5, 2, 1], True),
        ("d6!>=2d6", [5, 2, 1], True),
        ("2d20kh>15", [16, 2], True),
        ("2d20k >= 15", [16, 2], True),
        ("4d6k3>12", [4, 4, 4, 4], False),
        ("5d10t8>=3", [2, 8, 9, 3, 10], True),
        ("max(d6,d8)>=7", [6, 6], False),
    ],
)
def test_a_total_is_still_compared(typed, faces, success):
    assert rolled(typed, *faces)[0].success is success


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("5d10>=8", ["5d10cs>=8"]),
        ("2d6r1", ["once", "rr1"]),
        ("3d6!>=5", ["5 or more", "3d6! >= 5"]),
        ("d20!=1", ["explodes", "not equal"]),
        ("4d6l1", ["keeps the lowest", "dl1"]),
        ("+d20", ["d20 adv"]),
        ("-d20", ["d20 dis"]),
        ("4d6++2", ["+8"]),
        ("4d6--2", ["-8"]),
        ("5d10x10", ["5d10!"]),
        ("d20+5x3", ["(d20+5)*3"]),
        ("d6 x10", ["10x d6"]),
    ],
)
def test_a_note_names_the_other_reading(typed, named):
    [note] = read(typed)[0].notes
    assert all(words in note for words in named)


@pytest.mark.parametrize(
    "typed", ["2d6>=7", "d20>=8", "2d6+1>=5", "2d6ro1", "1d6x10", "3d6!", "5d10t8", "d20+-2"]
)
def test_a_plain_spelling_needs_no_note(typed):
    assert not read(typed)[0].notes


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("3d6!>4", ["3d6!>=4", "3d6!>=5", "3d6!=4", "3d6! > 4"]),
        ("3d6!5", ["3d6!>=5", "3d6!=5"]),
        ("3d6 e5", ["3d6!>=5", "3d6!=5"]),
        ("2d6ro<2", ["2d6ro<=2", "2d6ro<=1"]),
        ("4d6 r2", ["4d6ro<=2", "4d6ro=2"]),
        ("5d10cs>=8f2", ["5d10cs>=8f<=2", "5d10cs>=8f=2"]),
        ("d20+5 x3", ["3x d20+5", "(d20+5)*3"]),
        ("4d6k3 x6", ["6x 4d6k3", "4d6k3*6"]),
        ("1d20cs>19", ["1d20", "1d20 >=20"]),
        ("4d6k>3", ["4d6kh1>3"]),
        ("4d6K<=2", ["4d6kh1<=2"]),
        ("2d6min10", ["max(2d6, 10)"]),
    ],
)
def test_a_toss_up_is_refused_with_spellings_that_work(typed, offers):
    with pytest.raises(Refusal) as refused:
        read(typed)
    assert re.findall(f"{CODE}(.*?){CODE}", str(refused.value))[-len(offers) :] == offers
    assert all(map(read, offers))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(typed, "reroll forever") for typed in ("2d6rr<=6", "2d6rr>=1", "d1rr1", "2d2rr1rr2", "d6 ir9")],
        *[(typed, "explode forever") for typed in ("3d6!>=1", "d6rr<=5!", "d1!!", "d6e<=6")],
        ("2d6r7", "no face"),
        ("2d6r>9", "do not have"),
        ("5d6t8", "no d6 shows 8"),
        ("5d10t2f3", "both a success and a failure"),
        ("5d10f1", "cs>=8f1"),
        ("4d6min5max2", "minimum above"),
        ("4dF!", "cannot explode"),
        ("{4d6+3d8}kh1", "one roll"),
        ("{d6,d8}kh3", "cannot keep 3"),
        ("{d20,d20}>10", "count its rolls"),
        ("{d6,d8", "closing bracket"),
        ("6/min(d6-1,3)", "divide by zero"),
        ("4d6 d2", "dl2"),
        ("4d6 // 2", "Divide with one /"),
    ],
)
def test_what_cannot_be_rolled_is_refused_at_once(typed, cause):
    assert cause in refusal(typed)


@pytest.mark.parametrize(
    "after",
    [
        " e",
        " km2",
        "!ns",
        " != 1",
        " ≠ 1",
        " !",
        " !!",
        " !>5",
        " ns",
        " sd",
        " u",
        " xo",
        "!o",
        "+1 r1",
        " even",
        " ph1",
        "[a]k3",
    ],
)
def test_a_modifier_of_another_tool_is_never_a_label(after):
    assert "put # before it" in refusal(f"4d6{after}")


@pytest.mark.parametrize(
    ("typed", "total", "label"),
    [
        ("1d8[fire]+2", 6, "[fire]"),
        ("1d8 [fire] + 2 [rage] hit", 6, "[fire] [rage] hit"),
        ("d6 // fire", 4, "fire"),
        ("d20 I attack", 4, "I attack"),
        ("d20 e poi", 4, "e poi"),
        ("d20 upper hand", 4, "upper hand"),
        ("d20 sneak, then run (quietly, now)", 4, "sneak, then run (quietly, now)"),
        ("d20, at last (or, not)", 4, "at last (or, not)"),
        ("d20 see http://a.example", 4, "see http://a.example"),
        ("d20 # e", 4, "e"),
    ],
)
def test_words_still_are(typed, total, label):
    [result] = rolled(typed, 4)
    assert (result.total, result.roll.label) == (total, label)


def test_rerolls_count_towards_the_dice_limit():
    with pytest.raises(Refusal, match="1,000 dice"):
        rolled("d6rr1", *[1] * 1000)


@pytest.mark.parametrize(
    "names", [("STR", "DEX", "WIL"), ("Str", "Dex", "Wil"), ("Strength", "Dexterity", "Will")]
)
@pytest.mark.parametrize("under", [True, False])
def test_any_games_stats_are_read_from_the_sheet(names, under):
    sheet = SheetValues(dict(zip(names, map(Modifier, (12, 2, 5)), strict=True)), rolls_under=under)
    assert [rolled("d20<=STR", face, sheet=sheet)[0].success for face in (12, 13)] == [True, False]
    assert rolled("2d6+DEX", 3, 4, sheet=sheet)[0].total == 9
    assert rolled("max(d6+dex, wil)", 1, sheet=sheet)[0].total == 5
    assert not read("3d6<=WIL", sheet)[0].notes
