"""One modifier as it was typed, such as `ro<=2`, and the faces that it names."""

import re
from typing import NamedTuple

from bot.core.dice.notation.faces import ENDLESS
from bot.core.dice.notation.pool import DicePool
from bot.core.refusal import Refusal
from bot.core.text import code

# A modifier's word, sign and number, any of which may be missing: `ro`, `<=` and `2`.
_MODIFIER_PARTS = re.compile(r"([a-z!]*)([<>=≤≥]*) *([0-9]*)")
_PLAIN_SIGNS = {"≥": ">=", "≤": "<="}


class TypedModifier(NamedTuple):
    word: str
    sign: str
    number: int | None
    position: int  # where the modifier starts in the roll's text
    after_space: bool  # as in Dice Maiden, a bot that has its own readings and a space before each modifier

    @property
    def has_strict_sign(self) -> bool:
        """Whether the sign is `<` or `>`. In Roll20, `>4` is 4 or more. Elsewhere, `>4` is 5 or more."""
        return self.sign in ("<", ">")

    def __str__(self) -> str:
        if self.number is None:
            return f"{self.word}{self.sign}"
        return f"{self.word}{self.sign}{self.number}"


def split_modifier(text: str, position: int = 0, *, after_space: bool = False) -> TypedModifier:
    word, sign, digits = _MODIFIER_PARTS.findall(text.lower())[0]
    number = None
    if digits:
        number = int(digits)
    return TypedModifier(word, _PLAIN_SIGNS.get(sign, sign), number, position, after_space)


def named_faces(
    modifier: TypedModifier, pool: DicePool, default_sign: str, *, may_exceed_die: bool = False
) -> range:
    """Return the faces that a modifier names, reading `default_sign` if no sign was typed.

    `may_exceed_die` allows faces above the die's highest, which a compounding die can reach.
    """
    sign = modifier.sign or default_sign
    number = modifier.number or 0
    if sign == "<":
        lowest, highest = -ENDLESS, number - 1
    elif sign == "<=":
        lowest, highest = -ENDLESS, number
    elif sign == ">":
        lowest, highest = number + 1, ENDLESS - 1
    elif sign == ">=":
        lowest, highest = number, ENDLESS - 1
    else:
        lowest, highest = number, number

    is_above_die = lowest > pool.faces[-1] and not may_exceed_die
    would_pass_for_endless = number >= ENDLESS - 2  # a number this large stands for “no limit” in a range
    if highest < 1 or is_above_die or would_pass_for_endless:
        raise Refusal(f"{code(modifier)} names no face of a d{pool.die}.")
    if sign == "=" and number == 1:
        lowest = -ENDLESS  # so that `=1`, `<=1` and `<2` are equal ranges
    return range(lowest, highest + 1)


def faces_in_words(faces: range, pool: DicePool) -> str:
    """Describe faces for a note: `each 1`, `2 or less` or `5 or more`."""
    lowest = max(faces.start, 1)
    highest = min(faces.stop - 1, pool.faces[-1])
    if lowest == highest:
        return f"each {lowest}"
    if lowest == 1:
        return f"{highest} or less"
    return f"{lowest} or more"


def strict_sign_readings(prefix: str, modifier: TypedModifier, pool: DicePool) -> dict[str, str]:
    """Map the plain spellings of `>4` or `<4` to their meanings, with the 4 and without the 4.

    `prefix` is the notation before the sign, such as `3d6!`.
    """
    number = modifier.number or 0
    if modifier.sign == ">":
        limits, direction = (number, number + 1), "more"
    else:
        limits, direction = (number, number - 1), "less"
    readings = {}
    for face in limits:
        if face in pool.faces:
            readings[f"{prefix}{modifier.sign}={face}"] = f"{face} or {direction}"
    return readings


def missing_sign_readings(prefix: str, modifier: TypedModifier, other_sign: str) -> dict[str, str]:
    """Map the plain spellings of a number with no sign to their meanings. `other_sign` is `>=` or `<=`."""
    number = modifier.number
    direction = {">=": "more", "<=": "less"}[other_sign]
    return {
        f"{prefix}{other_sign}{number}": f"{number} or {direction}",
        f"{prefix}={number}": f"only {number}",
    }


def ambiguous(modifier: TypedModifier, readings: dict[str, str]) -> Refusal:
    """Make the refusal for a modifier that dice tools read differently, with a spelling for each reading."""
    if not readings:
        return Refusal(f"{code(modifier)} names a face that the dice do not have.")
    offers = "; ".join(f"{code(spelling)} for {meaning}" for spelling, meaning in readings.items())
    return Refusal(f"Dice tools differ on which faces {code(modifier)} means. Type {offers}.")
