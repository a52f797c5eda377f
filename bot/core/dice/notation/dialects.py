"""Sums that other dice tools read as something else: each is refused, or rolled with a note."""

import re

from bot.core.dice.notation import tree
from bot.core.dice.notation.tree import Group, Node, Number, Pool
from bot.core.refusal import Refusal
from bot.core.text import clip, code

_SIGNED_DIE = re.compile(r"([-+])(d(?:[0-9]+|%))(?!\w)", re.IGNORECASE)
_DOUBLED_SIGN = re.compile(r"([0-9]*)d[0-9]+\S*? ?(\+\+|--) ?([0-9]+)", re.IGNORECASE)
_TIMES_ITS_SIDES = re.compile(r"([0-9]*d([0-9]+))x\2(?![0-9])", re.IGNORECASE)
_KEEPS_BY_FACE = re.compile(r"(?<![^\W\df])k([<>=≤≥]+ ?[0-9]++)(?! ?d ?[0-9%f])", re.IGNORECASE)
_TIMES_AT_THE_END = re.compile(r"(.+?)( ?x ?)([0-9]{1,2})", re.IGNORECASE)


def other_readings(text: str, expression: Node, comparison: str, target: Node | None) -> list[str]:
    """Notes on a roll, given its text up to the label."""
    notes = _times_or_repeats(text) if "x" in text or "X" in text else []
    if found := _SIGNED_DIE.match(text):
        mode, meaning = ("adv", "advantage") if found[1] == "+" else ("dis", "disadvantage")
        notes.append(f"{found[1]} is only a sign: for {meaning}, type {found[2]} {mode}")
    if ("++" in text or "--" in text) and (found := _DOUBLED_SIGN.search(text)):
        sign, each = found[2][0], int(found[1] or 1) * int(found[3])
        notes.append(
            f"{found[2]}{found[3]} adds {found[3]} once: for {sign}{found[3]} on each die, type {sign}{each}"
        )
    if comparison and (found := _KEEPS_BY_FACE.search(text)):
        dice, test = clip(text[: found.start()], 60), clip(found[1], 20)
        raise Refusal(
            f"In some tools, {code(f'k{test}')} keeps every die that passes, and I cannot keep by face. "
            f"To test the highest die, type {code(f'{dice}kh1{test}')}."
        )
    if comparison and isinstance(expression, Group) and len(expression.kept) > 1:
        raise Refusal(
            "Some tools compare the total of a group, and some count its rolls that pass. "
            f"Join them with {code('+')} for the total, or compare each with {code(';')} between."
        )
    if isinstance(expression, Pool) and isinstance(target, Number) and _could_count(expression, target.value):
        notes.append(f"the total is compared: to count dice, type {expression}cs{comparison}{target.value}")
    return notes


def _could_count(pool: Pool, face: int) -> bool:
    plain = pool.is_ordinary and not pool.rule and isinstance(pool.die, int)
    return plain and pool.count > 1 and face in pool.faces


def _times_or_repeats(text: str) -> list[str]:
    if found := _TIMES_ITS_SIDES.search(text):
        return [f"x{found[2]} multiplies: to explode, type {found[1]}!"]
    if not (found := _TIMES_AT_THE_END.fullmatch(text.strip())):
        return []
    roll, mark, times = clip(found[1].strip(), 60), found[2].lower(), int(found[3])
    if not 2 <= times <= tree.MOST_REPEATS:
        return []
    added = bool(re.search(r"[-+] ?[0-9]+$", roll))
    product = f"({roll})*{times}" if added else f"{roll}*{times}"
    if mark == " x" and (added or times < 10):  # `1d6 x10` is how books count coins
        raise Refusal(
            f"{code(f'x{times}')} could be {times} rolls, or times {times}. "
            f"Type {code(f'{times}x {roll}')} or {code(product)}."
        )
    if added:
        return [f"x{times} multiplies only the last number: for the whole, type {product}"]
    return [f"x{times} multiplies: for {times} rolls, type {times}x {roll}"] if mark == " x" else []
