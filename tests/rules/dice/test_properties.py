"""What holds for any text, on seeded samples."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from heapq import heappop, heappush

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from bot.common.dice import odds, rolls
from bot.core.dice.notation import NO_SHEET, bounds, read, roll_all
from bot.core.dice.notation.chances import chances
from bot.core.refusal import Refusal
from tests.support.dice import ScriptedDice, SeededDice
from tests.support.limits import rendered

seeded = settings(derandomize=True, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck))

PIECES = [*"dDk!+-−*x/()<=#; 013²٣é", "d6", "2d20", "dF", "d%", "d66", "kh", "999", " adv", " dis", "wis"]
PIECES += [
    *"{},[]e",
    "r1",
    "rr",
    "ro",
    ">=5",
    "!!",
    "!p",
    "cs",
    "t4",
    "f1",
    "min2",
    "max(",
    "//",
    "[a]",
    "2w6",
]
noise = st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)

POOLS = [
    *["d4", "2d3", "d6", "2dF", "d66", "3d3kh2", "3d4kl2", "2d4kh1", "2d4kl1", "3d3dh1", "4d2dl1", "2d2k2"],
    *["3dFkl2", "(-d3)", "2d3r1", "d4ro<=2", "2d3rr3", "2d4min2max3", "3d3t2", "2d4t3f1", "3d3kh2cs<=2"],
    *[
        "3d3ro1kl2",
        "d3!",
        "2d4!!kh1",
        "d4!p",
        "d6!>=5",
        "d4!=2",
        "2d4!kl1",
        "2d4!pdl1",
        "2d4!kh2",
        "2d4!t3f1",
    ],
    *["d4ro1!min2", "d4!!max6t5", "2d4!pmin2dh1", "d4rr4!", "max(d3,d4)", "min(2,d4,d3)", "{d3,d4,2d2}dl1"],
    *["{d3,d3+1,d2}kh2", "({d3,d4})"],
]
pools = st.sampled_from(POOLS)
sums = st.recursive(
    pools | st.integers(0, 9).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map("".join) | inner.map("({})".format),
    max_leaves=3,
)
expressions = st.tuples(
    pools, st.sampled_from("+-*"), sums, st.sampled_from(["", " adv", " dis", ">=4", "<d4", "=3"])
).map("".join)


def readable(typed):
    try:
        return read(typed)
    except Refusal:
        return assume(False)


@settings(seeded, max_examples=500)
@given(st.sampled_from(["", "d6", "2d6 "]), noise)
def test_any_text_gives_one_message_or_a_refusal(start, text):
    assert rolls.preview(start + text, NO_SHEET).line
    with suppress(Refusal):
        assert len(rendered(rolls.free_roll(start + text, SeededDice(1), "Ann"))) == 1


@seeded
@given(noise)
def test_any_text_gives_odds_or_a_refusal(text):
    with suppress(Refusal):
        last_line = odds.answer(odds.ask_of_dice(text)).working[-1]
        assert "%" in last_line or "always" in last_line


@seeded
@given(expressions, st.sampled_from(["#", " # ", " !"]), noise)
def test_a_label_after_a_hash_never_changes_a_roll(typed, mark, label):
    bare = roll_all(readable(typed), SeededDice(5))
    labelled = roll_all((read if "#" in mark else readable)(typed + mark + label), SeededDice(5))
    assert [result.working for result in labelled] == [result.working for result in bare]
    assert [result.success for result in labelled] == [result.success for result in bare]


@seeded
@given(expressions)
def test_the_echo_rolls_the_same_as_what_was_typed(typed):
    [roll] = readable(typed)
    [first], [second] = roll_all([roll], SeededDice(2)), roll_all(read(str(roll)), SeededDice(2))
    assert (first.total, first.success) == (second.total, second.success)


class RanOut(Exception):
    pass


class SoFar(ScriptedDice):
    def roll(self, sides):
        if not self.faces:
            raise RanOut(sides)
        return super().roll(sides)


def every_fall(roll, most):
    """Each result that the roller gives, with one in how many, likeliest first. Runs can go on for ever."""
    waiting = [(1, ())]
    for _ in range(most):
        if not waiting:
            return
        one_in, faces = heappop(waiting)
        try:
            yield roll_all([roll], SoFar(*faces))[0], one_in
        except RanOut as out:
            for face in range(1, out.args[0] + 1):
                heappush(waiting, (one_in * out.args[0], (*faces, face)))


def assert_odds_equal_enumeration(typed, most):
    """Exactly, where every fall was reached; or else to within the chance of those that were not."""
    [roll] = readable(typed)
    counted, successes = Counter(), 0
    for result, one_in in every_fall(roll, most):
        counted[result.total] += Fraction(1, one_in)
        successes += Fraction(bool(result.success), one_in)
    unreached = 1 - sum(counted.values())
    slack = Fraction(1, 10**7) if unreached else 0  # the longest runs are cut short
    ways, out_of, success = chances(roll)
    for total in {*ways, *counted}:
        assert -slack <= Fraction(ways.get(total, 0), out_of) - counted[total] <= unreached + slack
    assert -slack <= (success or 0) - successes <= unreached + slack
    return unreached


@pytest.mark.parametrize("typed", POOLS)
def test_the_odds_of_each_kind_of_dice_equal_every_way_that_they_can_fall(typed):
    assert assert_odds_equal_enumeration(typed, 1000) < Fraction(1, 2000)


@settings(seeded, max_examples=60)
@given(expressions)
def test_so_do_the_odds_of_sums_and_comparisons(typed):
    with suppress(Refusal):  # too large
        assert_odds_equal_enumeration(typed, 600)


@seeded
@given(expressions, st.integers(0, 99))
def test_a_total_is_within_the_bounds_that_the_preview_gives(typed, seed):
    [roll] = readable(typed)
    low, high = bounds(roll.expression)
    assert low <= roll_all([roll], SeededDice(seed))[0].total <= high
