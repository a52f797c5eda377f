"""Whole numbers as people type them: `12`, `1,000`, `1 000`, `two dozen`, `two hundred fifty`, `12 HP`."""

import re

from bot.core import names
from bot.core.text import unstopped

_THOUSANDS_SEPARATOR = r"[,，٬.'’\u202f ]"
# A number in digits, with or without separators: `1,000`, `1'000`, `1000`.
DIGITS = rf"(?:\d{{1,3}}(?:{_THOUSANDS_SEPARATOR}\d{{3}}){{1,3}}|\d{{1,18}})(?!\d)"
MOST_WORDS = 9  # in a number; "nine thousand nine hundred and ninety nine" has seven

_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = [
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
# The words that multiply the number before them, largest first.
_MULTIPLIERS = {"million": 10**6, "thousand": 1000, "hundred": 100, "dozen": 12, "couple": 2}

# What a number is a number of, at the end of the text: `points`, `hp`, `pts of damage`.
_UNIT_AT_THE_END = re.compile(
    r"(?<![a-z])"
    r"(?:(?:points?|pts?)(?: of)? ?)?"
    r"(?:damage|dmg|harm|healing|health|hit ?points?|hp|resolve)?$"
)
# A way to ask for all that is missing: `full`, `to max`.
_FULL = re.compile(r"(?:to )?(?:full|fully|all|max|maximum)")


def _numbers_below_a_hundred() -> dict[str, int]:
    spellings = ["zero", *_UNITS, "ten", *_TEENS]
    for tens in _TENS:
        spellings.append(tens)
        spellings.extend(f"{tens} {unit}" for unit in _UNITS)
    return {spelling: number for number, spelling in enumerate(spellings)}


_BELOW_A_HUNDRED = _numbers_below_a_hundred()


def number_in(typed: str) -> int | None:
    """Read text that is a whole number with no sign, in digits or in words. Any other text gives None."""
    if re.fullmatch(DIGITS, typed):
        return int(re.sub(r"\D", "", typed))
    if re.match(r"\W", typed):  # folding would drop a leading minus sign
        return None
    words = names.fold(typed).split()
    if len(words) > MOST_WORDS:
        return None
    return _spelled_number(words)


def _spelled_number(words: list[str]) -> int | None:
    if words == ["half", "a", "dozen"]:
        return 6
    for multiplier, size in _MULTIPLIERS.items():
        if multiplier in words:
            position = words.index(multiplier)
            return _multiplied_number(words[:position], size, words[position + 1 :])
    return _BELOW_A_HUNDRED.get(" ".join(words))


def _multiplied_number(words_before: list[str], size: int, words_after: list[str]) -> int | None:
    """Read a number such as `two hundred and fifty`, given the words on each side of its multiplier."""
    multiple = _multiple(words_before)
    if multiple is None:
        return None
    if multiple == 0 or not words_after:
        return multiple * size
    if size < _MULTIPLIERS["hundred"]:  # nobody says "a dozen and three"
        return None
    if words_after[0] == "and":
        words_after = words_after[1:]
    remainder = _spelled_number(words_after)
    if not remainder or remainder >= size:
        return None
    return multiple * size + remainder


def _multiple(words: list[str]) -> int | None:
    """Read the words before a multiplier: the `a` of `a dozen`, or the `2` of `2 hundred`."""
    text = " ".join(words)
    if text in ("", "a"):
        return 1
    if re.fullmatch(r"\d{1,4}", text):
        return int(text)
    return _spelled_number(words)


def figure(typed: str) -> str:
    """Return a number or dice without the words that follow: `3 damage.` gives `3`."""
    text = names.as_it_looks(unstopped(typed))
    text = text.replace("−", "-").replace("–", "-")
    text = " ".join(text.split())
    return _UNIT_AT_THE_END.sub("", text).strip() or text


def means_full(typed: str) -> bool:
    """Whether the text asks for all that is missing, as `full` and `to max HP` do."""
    return bool(_FULL.fullmatch(figure(typed)))
