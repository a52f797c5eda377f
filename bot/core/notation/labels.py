"""Trailing words are a label, unless they look like dice or like a modifier that we cannot read."""

import re
from typing import NoReturn

from bot.core.refusal import Refusal
from bot.core.text import clip, code

_AS_LABEL = f"If it is a label, put {code('#')} before it."
_KNOWN = f"The modifiers are {code('kh kl dh dl ! adv dis')}."

_DICE = re.compile(r"(?<![^\W\d])(\d*d(\d+|%)|\d+ *d *\d|\d+df\b)", re.IGNORECASE)
_DASHED_WORD = re.compile(r"(?<= )- [^\W\d]{3,} $")  # as in `d20 - strength of ten`
_SUMS = re.compile(r"[+*/^<>=≤≥] *[-+(]*\d|(?<![^ ])- *\d|\+ *\w|(?<![^ ])x *\d+\b", re.IGNORECASE)
_STRAY = re.compile(r"[-+*/^%<>=≤≥)&|\\~]|[\W_]*\d(?!\d*(st|nd|rd|th)\b)|!(?![^\W\d])", re.IGNORECASE)
_MODIFIER = re.compile(
    r"""!?(r[roa]?|i?e|[tfbwps]|k[hl]?|d[hl]|mi|ma|min|max|c[sf]|x|adv|dis)[<>=]*\d
      | !(k[hl]?|d[hl]|p)\b
      | (keep|drop|take|best|worst|reroll|explode|plus|minus|times|min|max)\ +(the\ +)?
        (\d|(high|low)(est|er)?\b|best\b|worst\b|ones\b)
      | (exploding|explodes?|rr|ro)$""",
    re.IGNORECASE | re.VERBOSE,
)


def point(text: str, at: int, problem: str) -> NoReturn:
    """Refuse, quoting the place."""
    before = text[:at].strip()
    after = f" after {code(before if len(before) <= 30 else '…' + before[-29:])}" if before else ""
    raise Refusal(f"I cannot read {code(clip(text[at:], 30))}{after}. {problem}")


def check_label(text: str, start: int) -> None:
    """Refuse if the words from `start` on may have been meant to change the roll."""
    if dash := _DASHED_WORD.search(text, 0, start):
        point(text, dash.start(), f"To subtract a value, leave no space after the sign. {_AS_LABEL}")
    if _DICE.match(text, start) or (text[start] == "," and _DICE.search(text, start)):
        point(text, start, f"Add dice with {code('+')}, or roll them apart with {code(';')} between.")
    if _MODIFIER.match(text, start) or (text[start].isalnum() and text[start - 1] != " "):
        order = f" Type {code('!')} last, as in {code('4d6kh3!')}." if text[start] == "!" else ""
        point(text, start, f"{_KNOWN}{order} {_AS_LABEL}")
    if _STRAY.match(text, start) or (text[start].isnumeric() and not text[start].isascii()):
        point(text, start, f"Join whole numbers with {code('+ - * /')}. {_AS_LABEL}")
    if found := _DICE.search(text, start) or _SUMS.search(text, start):
        point(text, found.start(), f"Dice and numbers go before the words. {_AS_LABEL}")
