"""Rolls that other dice tools read as something else. Each such roll is refused, or rolled with a note."""

import re

from bot.core.dice.notation.limits import MOST_REPEATS
from bot.core.dice.notation.pool import DicePool
from bot.core.dice.notation.tree import Group, Node, Number
from bot.core.refusal import Refusal
from bot.core.text import clip, code

# From here up, ` x10` after dice is read as multiplying, since books count coins with `1d6 x10`.
_LEAST_CLEAR_MULTIPLIER = 10

# `+d20`, which some tools read as advantage.
_SIGNED_DIE = re.compile(r"(?P<sign>[-+])(?P<die>d(?:[0-9]+|%))(?!\w)", re.IGNORECASE)
# `4d6++2`, which some tools read as adding 2 to each die.
_DOUBLED_SIGN = re.compile(
    r"(?P<count>[0-9]*)d[0-9]+\S*? ?(?P<signs>\+\+|--) ?(?P<number>[0-9]+)", re.IGNORECASE
)
# `5d10x10`, which some tools read as exploding on a 10.
_TIMES_ITS_SIDES = re.compile(r"(?P<dice>[0-9]*d(?P<sides>[0-9]+))x(?P=sides)(?![0-9])", re.IGNORECASE)
# The `k>3` of `4d6k>3`, which some tools read as keeping every die above 3.
_KEEPS_BY_FACE = re.compile(r"(?<![^\W\df])k(?P<test>[<>=≤≥]+ ?[0-9]++)(?! ?d ?[0-9%f])", re.IGNORECASE)
# `d20+5 x3`, which some tools read as three rolls.
_TIMES_AT_THE_END = re.compile(r"(?P<roll>.+?)(?P<mark> ?x ?)(?P<times>[0-9]{1,2})", re.IGNORECASE)
# The `+5` of `d20+5`.
_BONUS_AT_THE_END = re.compile(r"[-+] ?[0-9]+$")


def check_other_readings(text: str, expression: Node, comparison: str, target: Node | None) -> list[str]:
    """Return a note for each way in which another tool would read a roll, or refuse the roll as unclear.

    `text` is the roll as it was typed, up to its label.
    """
    notes = [_note_on_times(text), _note_on_signed_die(text), _note_on_doubled_sign(text)]
    if comparison:
        _refuse_unclear_comparison(text, expression)
        notes.append(_note_on_counting(expression, comparison, target))
    return [note for note in notes if note]


def _note_on_times(text: str) -> str:
    """Say how an `x` was read. Refuse an `x` that may as well ask for repeats as multiply: `d20+5 x3`."""
    if "x" not in text and "X" not in text:
        return ""
    exploding = _TIMES_ITS_SIDES.search(text)
    if exploding:
        return f"x{exploding['sides']} multiplies: to explode, type {exploding['dice']}!"

    match = _TIMES_AT_THE_END.fullmatch(text.strip())
    if match is None:
        return ""
    times = int(match["times"])
    if not 2 <= times <= MOST_REPEATS:
        return ""
    roll = clip(match["roll"].strip(), 60)
    looks_like_repeats = match["mark"].lower() == " x"  # a space before the x, and none after

    if _BONUS_AT_THE_END.search(roll):
        product = f"({roll})*{times}"
        if looks_like_repeats:
            raise _repeats_or_product(roll, times, product)
        return f"x{times} multiplies only the last number: for the whole, type {product}"
    if not looks_like_repeats:
        return ""
    if times < _LEAST_CLEAR_MULTIPLIER:
        raise _repeats_or_product(roll, times, f"{roll}*{times}")
    return f"x{times} multiplies: for {times} rolls, type {times}x {roll}"


def _repeats_or_product(roll: str, times: int, product: str) -> Refusal:
    return Refusal(
        f"{code(f'x{times}')} could be {times} rolls, or times {times}. "
        f"Type {code(f'{times}x {roll}')} or {code(product)}."
    )


def _note_on_signed_die(text: str) -> str:
    match = _SIGNED_DIE.match(text)
    if match is None:
        return ""
    if match["sign"] == "+":
        return f"+ is only a sign: for advantage, type {match['die']} adv"
    return f"- is only a sign: for disadvantage, type {match['die']} dis"


def _note_on_doubled_sign(text: str) -> str:
    if "++" not in text and "--" not in text:
        return ""
    match = _DOUBLED_SIGN.search(text)
    if match is None:
        return ""
    signs, number = match["signs"], match["number"]
    sign = signs[0]
    for_all_dice = int(match["count"] or 1) * int(number)
    return f"{signs}{number} adds {number} once: for {sign}{number} on each die, type {sign}{for_all_dice}"


def _refuse_unclear_comparison(text: str, expression: Node) -> None:
    match = _KEEPS_BY_FACE.search(text)
    if match:
        dice = clip(text[: match.start()], 60)
        test = clip(match["test"], 20)
        raise Refusal(
            f"In some tools, {code(f'k{test}')} keeps every die that passes, and I cannot keep by face. "
            f"To test the highest die, type {code(f'{dice}kh1{test}')}."
        )
    if isinstance(expression, Group) and len(expression.kept_ranks) > 1:
        raise Refusal(
            "Some tools compare the total of a group, and some count its rolls that pass. "
            f"Join them with {code('+')} for the total, or compare each with {code(';')} between."
        )


def _note_on_counting(expression: Node, comparison: str, target: Node | None) -> str:
    """Return a note that a roll such as `5d10>=8` compares its total, or an empty string for other rolls.

    Some tools read `5d10>=8` as a count of the dice that show 8 or more.
    """
    if not isinstance(expression, DicePool) or not isinstance(target, Number):
        return ""
    is_plain = expression.is_ordinary and not expression.selection and isinstance(expression.die, int)
    if is_plain and expression.count > 1 and target.value in expression.faces:
        return f"the total is compared: to count dice, type {expression}cs{comparison}{target.value}"
    return ""
