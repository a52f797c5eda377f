"""Trailing words are a label, unless they look like dice or like a modifier that we cannot read."""

import re
from typing import NoReturn

from bot.core.refusal import Refusal
from bot.core.text import clip, code

_AS_LABEL = f"If it is a label, put {code('#')} before it."
_KNOWN = f"Modifiers such as {code('kh3')} go straight after the dice, and {code('/help dice')} lists them."

_DICE = re.compile(r"(?<![^\W\d])(\d*d(\d+|%)|\d+ *d *\d|\d+df\b|\d+[wкд]\d)", re.IGNORECASE)
_TAG = re.compile(r"\[[^\W\d][^\[\]]*\](?= ?([-+*/]( ?[(0-9]| ?d[0-9%]|\w)|[)},<>=]))", re.IGNORECASE)
# Nothing but modifiers of other dice tools, which we do not read or not in that place.
_ONLY_MODIFIERS = re.compile(
    r"""(?:\ ?(?:
        ( !!?[po]? | k[hlm]? | d[hlf]? | p[hl]? | r[roa]? | i[re] | xo? | c[sf] | s[adf]? | m[stia]?
        | min | max | u[ol]? | n[sr] | even | odd | [etfb]
        )(?:[<>=]*\d+ | (?![^\W\d]) | (?<=!))
      | c(?!\w)
    ))++""",
    re.IGNORECASE | re.VERBOSE,
)
_DASHED_WORD = re.compile(r"(?<= )- [^\W\d]{3,} $")  # as in `d20 - strength of ten`
_SUMS = re.compile(
    r"""[+*/^<>=≤≥≠]\ *[-+(]*\d | (?<![^ ])-\ *\d | (?<![^ (])-[^\W\d] | \+\ *\w
      | (?<![^ ])x\ *\d+\b | \b(plus|minus)\ +\d""",
    re.IGNORECASE | re.VERBOSE,
)
_STRAY = re.compile(
    r"[-+*/^%<>=≤≥≠)}&|\\~]|[\W_]*(\d(?!\d*(st|nd|rd|th)\b)|[¹²³⁰-⁹])|!(?![^\W\d])", re.IGNORECASE
)
_MODIFIER = re.compile(
    r"""[,:;(\[\ ]*(
        !?(r[roa]?|i[re]|[etfbwpshl]|k[hlm]?|d[hlf]|p[hl]|xo|mi|ma|min|max|c[sf]|x|adv|dis)[<>=]*\d  # r1, h3
      | !(k|p)\b | !?[kd][hl]\b
      | (keep|drop|discard|tak|best|worst|top|highest|lowest|reroll|explod|add|less|subtract|times|min|max)
        (e|p?ing)?\ +(the\ +)?(\d|(high|low)(est|er)?\b|best\b|worst\b|ones\b)  # dropping the lowest
      | (plus|minus)\ +\w
      | disad | adv\w{0,4}ge?d?\b | advant?\b  # a slip for advantage
      | (  # only if nothing follows, as `high jump` is a label
            ((with|w/|at)\ *)?(adv|dis|advantage|disadvantage)
          | exploding|explodes?|rr|ro|(high|low)(est|er)?|best|worst|twice|doubled|halved
        )\W*$
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def point(text: str, at: int, problem: str) -> NoReturn:
    """Refuse, quoting the place."""
    before = text[:at].strip()
    after = f" after {code(before if len(before) <= 30 else '…' + before[-29:])}" if before else ""
    raise Refusal(f"I cannot read {code(clip(text[at:], 30))}{after}. {problem}")


def without_tags(text: str) -> tuple[str, list[re.Match[str]]]:
    """`1d8[fire]+2` with spaces in place of each label that is inside the roll, and those labels."""
    if "[" not in text:
        return text, []
    tags = [tag for tag in _TAG.finditer(text) if not _means_more(tag[0])]
    for tag in tags:
        text = text[: tag.start()] + " " * len(tag[0]) + text[tag.end() :]
    return text, tags


def _means_more(tag: str) -> bool:
    return bool(_MODIFIER.match(tag) or _DICE.search(tag) or _SUMS.search(tag))


def check_label(text: str, start: int) -> None:
    """Refuse if the words from `start` on may have been meant to change the roll."""
    if dash := _DASHED_WORD.search(text, 0, start):
        point(text, dash.start(), f"To subtract a value, leave no space after the sign. {_AS_LABEL}")
    if dice := _DICE.match(text, start) or (text[start] == "," and _DICE.search(text, start)):
        drop = f" To drop dice, type {code(f'dl{dice[0][1:]}')}." if re.fullmatch("d[2-5]", dice[0]) else ""
        point(text, start, f"Add dice with {code('+')}, or roll them apart with {code(';')} between.{drop}")
    if re.match(r"f[<=]*\d", text[start:], re.IGNORECASE):
        point(text, start, f"Count successes and failures as in {code('5d10cs>=8f1')}. {_AS_LABEL}")
    attached = text[start].isalnum() and text[start - 1] != " "
    after_tag = re.match(r"\[[^\]]*\] ?", text[start:])
    only_modifiers = _ONLY_MODIFIERS.fullmatch(text, start + (after_tag.end() if after_tag else 0))
    if attached or only_modifiers or _MODIFIER.match(text, start):
        point(text, start, f"{_KNOWN} {_AS_LABEL}")
    if _STRAY.match(text, start) or (text[start].isnumeric() and not text[start].isascii()):
        point(text, start, f"Join whole numbers with {code('+ - * /')}. {_AS_LABEL}")
    if found := _DICE.search(text, start) or _SUMS.search(text, start):
        point(text, found.start(), f"Dice and numbers go before the words. {_AS_LABEL}")


def check_marked_label(text: str, mark: int) -> None:
    """`!` and `//` start a label, but are also how other tools explode, compare and divide."""
    if re.match(r" != ?-?\w", text[mark:]):
        point(
            text,
            mark + 1,
            f"There is no “not equal”: use {code('=')} and read it the other way. To explode on a face, "
            f"leave out the spaces. {_AS_LABEL}",
        )
    if text[mark] == " " and _ONLY_MODIFIERS.fullmatch(text, mark):
        point(text, mark + 1, f"To explode, leave no space before the {code('!')}. {_AS_LABEL}")
    if re.match(r"// ?(\(|d?\d)", text[mark:], re.IGNORECASE):
        point(text, mark, f"Divide with one {code('/')}, which rounds down. {_AS_LABEL}")


def rolls_within(label: str, mark: str) -> list[str]:
    """A note, if a label that runs to the end of the text has taken in the roll after a `;`."""
    for part in label.split(";")[1:]:
        if _DICE.match(part.lstrip()):
            dice = clip(part.split()[0], 30)
            return [f"“{dice}” is only part of the label: to roll it, leave out the {mark}"]
    return []
