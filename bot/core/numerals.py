"""Whole numbers as people type them: `12`, `1,000`, `1 000`, `two dozen`, `two hundred fifty`, `12 HP`."""

import re

from bot.core import names
from bot.core.text import unstopped

DIGITS = r"(?:\d{1,3}(?:[,，٬.'’\u202f ]\d{3}){1,3}|\d{1,18})(?!\d)"
MOST_WORDS = 9  # in a number: nine thousand nine hundred and ninety nine has seven

_UP_TO_NINETEEN = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORDS = {word: number for number, word in enumerate(_UP_TO_NINETEEN)} | {
    f"{tens} {unit}".strip(): 10 * ten + number
    for ten, tens in enumerate(_TENS, 2)
    for number, unit in enumerate(["", *_UP_TO_NINETEEN[1:10]])
}
_LOTS = {"million": 10**6, "thousand": 1000, "hundred": 100, "dozen": 12, "couple": 2}
_POINTS = re.compile(
    r"(?<![a-z])(?:(?:points?|pts?)(?: of)? ?)?(?:damage|dmg|harm|healing|health|hit ?points?|hp|resolve)?$"
)
_FULL = re.compile(r"(?:to )?(?:full|fully|all|max|maximum)")


def number_in(typed: str) -> int | None:
    """The number that some text is, and nothing else. It has no sign."""
    if re.fullmatch(DIGITS, typed):
        return int(re.sub(r"\D", "", typed))
    if re.match(r"\W", typed):
        return None
    words = names.fold(typed).split()
    return _spelled(words) if len(words) <= MOST_WORDS else None


def _spelled(words: list[str]) -> int | None:
    """So many of the largest lot that is named, and then what is left over."""
    if words == ["half", "a", "dozen"]:
        return 6
    if (lot := next((lot for lot in _LOTS if lot in words), None)) is None:
        return _WORDS.get(" ".join(words))
    at, size = words.index(lot), _LOTS[lot]
    times, rest = " ".join(words[:at]), " ".join(words[at + 1 :])
    many = (
        1 if times in ("", "a") else int(times) if re.fullmatch(r"\d{1,4}", times) else _spelled(words[:at])
    )
    if not (many and rest):
        return many and many * size
    over = _spelled(rest.removeprefix("and ").split()) if size >= 100 else None
    return many * size + over if over and over < size else None


def figure(typed: str) -> str:
    """A number or dice without what is said around it: `3 damage.` is `3`."""
    text = " ".join(names.as_it_looks(unstopped(typed)).replace("−", "-").replace("–", "-").split())
    return _POINTS.sub("", text).strip() or text


def means_full(typed: str) -> bool:
    return bool(_FULL.fullmatch(figure(typed)))
