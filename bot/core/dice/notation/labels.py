"""The words after a roll are its label, unless they look like dice or like a modifier that cannot be read.

In the patterns here, `[^\\W\\d]` means any letter.
"""

import re

from bot.core.refusal import Refusal
from bot.core.text import clip, code

_IF_A_LABEL = f"If it is a label, put {code('#')} before it."
_WHERE_MODIFIERS_GO = (
    f"Modifiers such as {code('kh3')} go straight after the dice, and {code('/help dice')} lists them."
)
_MOST_QUOTED = 30  # characters on each side of the place that a refusal points at

# Dice at the start of a word: `d6`, `2 d 6`, `4dF`, `2w6`.
_DICE = re.compile(r"(?<![^\W\d])(\d*d(\d+|%)|\d+ *d *\d|\d+df\b|\d+[wкд]\d)", re.IGNORECASE)
# A label in square brackets that more of the roll follows: the `[fire]` of `1d8[fire]+2`.
_INNER_TAG = re.compile(r"\[[^\W\d][^\[\]]*\](?= ?([-+*/]( ?[(0-9]| ?d[0-9%]|\w)|[)},<>=]))", re.IGNORECASE)
# Anything in square brackets, and a space after it.
_TAG = re.compile(r"\[[^\]]*\] ?")
# A run of other tools' modifiers that are not read, or not in that place: `km2`, `sa`, `!o cf<3`.
_ONLY_MODIFIERS = re.compile(
    r"""(?:\ ?(?:
        ( !!?[po]? | k[hlm]? | d[hlf]? | p[hl]? | r[roa]? | i[re] | xo? | c[sf] | s[adf]? | m[stia]?
        | min | max | u[ol]? | n[sr] | even | odd | [etfb]
        )(?:[<>=]*\d+ | (?![^\W\d]) | (?<=!))
      | c(?!\w)
    ))++""",
    re.IGNORECASE | re.VERBOSE,
)
# The start of a label that may have been meant as a modifier.
_LIKE_A_MODIFIER = re.compile(
    r"""[,:;(\[\ ]*(
        !?(r[roa]?|i[re]|[etfbwpshl]|k[hlm]?|d[hlf]|p[hl]|xo|mi|ma|min|max|c[sf]|x|adv|dis)[<>=]*\d  # r1, h3
      | !(k|p)\b | !?[kd][hl]\b  # !p, kh
      | (keep|drop|discard|tak|best|worst|top|highest|lowest|reroll|explod|add|less|subtract|times|min|max)
        (e|p?ing)?\ +(the\ +)?(\d|(high|low)(est|er)?\b|best\b|worst\b|ones\b)  # dropping the lowest
      | (plus|minus)\ +\w  # plus two
      | disad | adv\w{0,4}ge?d?\b | advant?\b  # a misspelling of advantage or disadvantage
      | (  # these words count only if nothing follows, as `high jump` is a label
            ((with|w/|at)\ *)?(adv|dis|advantage|disadvantage)
          | exploding|explodes?|rr|ro|(high|low)(est|er)?|best|worst|twice|doubled|halved
        )\W*$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Arithmetic anywhere in a label.
_ARITHMETIC = re.compile(
    r"""[+*/^<>=≤≥≠]\ *[-+(]*\d  # +5, >= 10
      | (?<![^ ])-\ *\d          # -2, as a word of its own
      | (?<![^ (])-[^\W\d]       # -str
      | \+\ *\w                  # + str
      | (?<![^ ])x\ *\d+\b       # x2
      | \b(plus|minus)\ +\d      # plus 2
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The start of a label that is a leftover piece of a sum.
_STRAY_SIGN_OR_NUMBER = re.compile(
    r"[-+*/^%<>=≤≥≠)}&|\\~]"
    r"|[\W_]*(\d(?!\d*(st|nd|rd|th)\b)|[¹²³⁰-⁹])"  # `.5` or `²`, but not the 2 of `2nd attack`
    r"|!(?![^\W\d])",
    re.IGNORECASE,
)
# A spaced dash and a word just before the label: the `- strength ` of `d20 - strength of ten`.
_DASH_AND_WORD = re.compile(r"(?<= )- [^\W\d]{3,} $")
# `d2` in `4d6 d2`, which Dice Maiden, another Discord bot, reads as dropping two dice.
_SMALL_DIE = re.compile("d[2-5]")
# `f1`, with no count of successes before it.
_FAILURES = re.compile(r"f[<=]*\d", re.IGNORECASE)
# The ` != 3` of `d6 != 3`.
_NOT_EQUAL = re.compile(r" != ?-?\w")
# The `//2` of `d6//2`.
_FLOOR_DIVISION = re.compile(r"// ?(\(|d?\d)", re.IGNORECASE)


def cannot_read(text: str, position: int, advice: str) -> Refusal:
    """Make a refusal that quotes the text at a position, and the text before that position."""
    place = code(clip(text[position:], _MOST_QUOTED))
    before = text[:position].strip()
    if len(before) > _MOST_QUOTED:
        before = "…" + before[-(_MOST_QUOTED - 1) :]
    if before:
        place += f" after {code(before)}"
    return Refusal(f"I cannot read {place}. {advice}")


def blank_out_tags(text: str) -> tuple[str, list[re.Match[str]]]:
    """Replace each label inside a roll with spaces, as in `1d8[fire]+2`. Return the text and those labels."""
    if "[" not in text:
        return text, []
    tags = [tag for tag in _INNER_TAG.finditer(text) if not _may_change_the_roll(tag[0])]
    for tag in tags:
        text = text[: tag.start()] + " " * len(tag[0]) + text[tag.end() :]
    return text, tags


def _may_change_the_roll(tag: str) -> bool:
    return bool(_LIKE_A_MODIFIER.match(tag) or _DICE.search(tag) or _ARITHMETIC.search(tag))


def check_label(text: str, start: int) -> None:
    """Refuse a roll if its label, the text from `start` on, may have been meant to change the roll."""
    dash = _DASH_AND_WORD.search(text, 0, start)
    if dash:
        advice = f"To subtract a value, leave no space after the sign. {_IF_A_LABEL}"
        raise cannot_read(text, dash.start(), advice)

    _refuse_unjoined_dice(text, start)

    if _FAILURES.match(text, start):
        advice = f"Count successes and failures as in {code('5d10cs>=8f1')}. {_IF_A_LABEL}"
        raise cannot_read(text, start, advice)

    if _starts_like_a_modifier(text, start):
        raise cannot_read(text, start, f"{_WHERE_MODIFIERS_GO} {_IF_A_LABEL}")

    is_unusual_numeral = text[start].isnumeric() and not text[start].isascii()  # such as `½`
    if _STRAY_SIGN_OR_NUMBER.match(text, start) or is_unusual_numeral:
        raise cannot_read(text, start, f"Join whole numbers with {code('+ - * /')}. {_IF_A_LABEL}")

    misplaced = _DICE.search(text, start) or _ARITHMETIC.search(text, start)
    if misplaced:
        raise cannot_read(text, misplaced.start(), f"Dice and numbers go before the words. {_IF_A_LABEL}")


def _refuse_unjoined_dice(text: str, start: int) -> None:
    """Refuse a label that starts with dice, as in `2d6 1d8`, or that has dice after a leading comma."""
    dice = _DICE.match(text, start)
    if text[start] == ",":
        dice = _DICE.search(text, start)
    if dice is None:
        return
    advice = f"Add dice with {code('+')}, or roll them apart with {code(';')} between."
    if _SMALL_DIE.fullmatch(dice[0]):
        number = dice[0].removeprefix("d")
        advice += f" To drop dice, type {code(f'dl{number}')}."
    raise cannot_read(text, start, advice)


def _starts_like_a_modifier(text: str, start: int) -> bool:
    touches_the_roll = text[start].isalnum() and text[start - 1] != " "
    if touches_the_roll or _LIKE_A_MODIFIER.match(text, start):
        return True
    tag = _TAG.match(text, start)
    if tag:  # a modifier may follow a tag, as in `4d6[fire]kh3`
        start = tag.end()
    return bool(_ONLY_MODIFIERS.fullmatch(text, start))


def refuse_mark_that_may_be_an_operator(text: str, position: int) -> None:
    """Refuse a ` !` or `//` that may not start a label. Other tools explode, compare and divide with them."""
    if _NOT_EQUAL.match(text, position):
        advice = (
            f"There is no “not equal”: use {code('=')} and read it the other way. To explode on a face, "
            f"leave out the spaces. {_IF_A_LABEL}"
        )
        raise cannot_read(text, position + 1, advice)
    if text[position] == " " and _ONLY_MODIFIERS.fullmatch(text, position):
        advice = f"To explode, leave no space before the {code('!')}. {_IF_A_LABEL}"
        raise cannot_read(text, position + 1, advice)
    if _FLOOR_DIVISION.match(text, position):
        raise cannot_read(text, position, f"Divide with one {code('/')}, which rounds down. {_IF_A_LABEL}")


def notes_on_swallowed_rolls(label: str, mark: str) -> list[str]:
    """Return a note if a label takes in a later roll, as the label of `d20 # attack; d8` takes in the d8.

    `mark` is the `#`, `!` or `//` before the label. A label with a mark runs to the end of the text.
    """
    for part in label.split(";")[1:]:
        if _DICE.match(part.lstrip()):
            dice = clip(part.split()[0], 30)
            return [f"“{dice}” is only part of the label: to roll it, leave out the {mark}"]
    return []
