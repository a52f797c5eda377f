"""From the text of a command to its rolls.

`grammar` parses one roll. This module handles what stands around a roll: repeats, `;` and labels.
"""

import re
from functools import lru_cache

from bot.core.dice.notation import labels
from bot.core.dice.notation.builder import plain_pool
from bot.core.dice.notation.dialects import check_other_readings
from bot.core.dice.notation.grammar import EXAMPLE, open_brackets, parse_roll
from bot.core.dice.notation.limits import MOST_CHARACTERS, MOST_REPEATS, MOST_RESULTS
from bot.core.dice.notation.long_names import join_long_names
from bot.core.dice.notation.modes import MODE_WORD, find_modes, replace_games_word
from bot.core.dice.notation.modifiers import apply_modifiers
from bot.core.dice.notation.tree import Number, Operation, Roll
from bot.core.dice.notation.typed_modifier import split_modifier
from bot.core.refusal import Refusal
from bot.core.text import FULL_STOPS, clean, code

# The full-width forms of ASCII, such as `２ｄ６`, which stand a fixed distance above ASCII in Unicode.
_FULL_WIDTH_CODES = range(0xFF01, 0xFF5F)
_FULL_WIDTH_OFFSET = 0xFEE0
# Each character is replaced by one character, so a position in the plain text is the same in the typed text.
_PLAIN_CHARACTERS = (
    {full_width: full_width - _FULL_WIDTH_OFFSET for full_width in _FULL_WIDTH_CODES}
    | dict.fromkeys(map(ord, "−–—‐‑‒➖ー"), ord("-"))
    | dict.fromkeys(map(ord, "×✕✖⋅∗"), ord("*"))
    | {ord("÷"): ord("/"), ord("➕"): ord("+"), ord("\N{CYRILLIC SMALL LETTER HA}"): ord("x")}
)

# Dice with at most one modifier and one bonus: `d20`, `2d6+1`, `4d6kh3 - 2`.
_SIMPLE_ROLL = re.compile(
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)"
    r"(?P<modifier>(?:[kd][hl]|r[or])[0-9]+)?"
    r"(?: ?(?P<sign>[-+]) ?(?P<bonus>[0-9]+))?"
)
# Another tool's command before the dice: the `/r ` of `/r 2d6`. It counts only if something that
# could be part of dice follows: a digit, `%`, `F` or `+`.
_COMMAND_PREFIX = re.compile(r"(?:[/!.]?roll|[/!.]?r):? (?=.*[0-9%f+])", re.IGNORECASE)
# Roll20's inline roll: `[[2d6]]`.
_INLINE_ROLL = re.compile(r"\[\[(?P<roll>[^\[\]]+)\]\]")
# A roll that is put as a question: `2d6=` or `2d6 = ?`.
_QUESTION = re.compile(r"(?P<roll>[^<>=]*[0-9%)]) ?= ?\??")
# The number of repeats before a roll.
# Besides `d`, a die's letter may be the German `w`, or the Russian `к` or `д`.
_REPEATS = re.compile(
    r"(?P<repeats>[0-9]+)(?:"
    r" ?[x#] ?(?=[({ ]*(m(ax|in)\()?([0-9]+ ?)?[dwкд] ?[0-9%f]|\+[^\W\d])"  # 6x4d6, 6#d20, 3x +wis
    r"| (?=[0-9]+ ?d ?[0-9%f])"  # 6 4d6
    r")",
    re.IGNORECASE,
)
# What ends a roll: a separator before the next roll, or a mark before a label.
_END_OF_ROLL = re.compile(
    r";(?! ?(?!df\b|m(ax|in)\()[^\W\d]{2})"  # a semicolon before a word is only the label's punctuation
    r"|#| !"
    r"|(?<![^\W\d]:)//"  # but not the slashes of `https://`
    r"|,(?= ?[({]*([0-9]+ ?[x#] ?|m(ax|in)\()?[0-9]*([dwкд][0-9]|d%|df\b))",  # a comma before dice
    re.IGNORECASE,
)
_SEPARATORS = (";", ",")
# A full stop straight after the dice, which is not a label: `2d6.`
_LEADING_FULL_STOP = re.compile(rf"^[{FULL_STOPS}]++(?: |$)")


@lru_cache(maxsize=256)
def parse(typed: str, advantage_word: str = "", long_names: tuple[str, ...] = ()) -> tuple[Roll, ...]:
    """Parse each roll of a command.

    `advantage_word` is the game's own word for advantage, if any. `long_names` has the names of the sheet's
    values that are several words long.
    """
    if len(typed) > MOST_CHARACTERS:
        raise Refusal(f"A roll can be at most {MOST_CHARACTERS} characters, and that is {len(typed)}.")
    simple = _SIMPLE_ROLL.fullmatch(typed)
    if simple:
        return (_build_simple_roll(simple),)

    rolls = []
    remaining = _without_wrapping(typed).lstrip("; ")
    while remaining:
        roll, remaining = _parse_first_roll(remaining, advantage_word, long_names)
        rolls.append(roll)
        remaining = remaining.lstrip("; ")

    if not rolls:
        raise Refusal(f"That is empty, so there is nothing to roll. {EXAMPLE}")
    if sum(roll.repeats for roll in rolls) > MOST_RESULTS:
        raise Refusal(f"One command can give at most {MOST_RESULTS} results.")
    return tuple(rolls)


def _build_simple_roll(match: re.Match[str]) -> Roll:
    """Build the commonest kind of roll directly, which takes a fraction of the grammar's time."""
    pool = plain_pool(int(match["count"] or 1), match["sides"])
    if match["modifier"]:
        pool = apply_modifiers(pool, [split_modifier(match["modifier"])])
    if match["sign"]:
        return Roll(Operation(pool, match["sign"], Number(int(match["bonus"]))))
    return Roll(pool)


def _without_wrapping(typed: str) -> str:
    """Remove what comes along when a roll is pasted: extra spaces, backticks, `/r` and `[[ ]]`."""
    text = clean(typed).replace("\N{ZERO WIDTH SPACE}", "")
    text = " ".join(text.split()).strip("` ")
    prefix = _COMMAND_PREFIX.match(text)
    if prefix:
        text = text[prefix.end() :]
    inline = _INLINE_ROLL.match(text)
    if inline:
        text = inline["roll"] + text[inline.end() :]
    return text


def _parse_first_roll(typed: str, advantage_word: str, long_names: tuple[str, ...]) -> tuple[Roll, str]:
    """Parse the roll that the text starts with. Return the roll and the text that is left.

    The notation is read from a plain copy of the text. The label is cut from the typed text at the same
    positions, so that the label keeps the player's own characters.
    """
    plain_text = _plain_copy(typed, advantage_word, long_names)
    repeats, start = _read_repeats(plain_text)
    ending = _find_end_of_roll(plain_text, start)
    stop = len(plain_text)
    remaining = ""
    if ending:
        stop = ending.start()
        remaining = typed[ending.end() :]

    typed_body = typed[start:stop]
    body, tags = labels.blank_out_tags(plain_text[start:stop].rstrip())
    body = _without_question(body)
    expression, comparison, target, label_start = parse_roll(body)
    notation = body[:label_start]
    notes = check_other_readings(notation, expression, comparison, target)

    label_words = ""
    if label_start < len(body):
        label_words = typed_body[label_start:]
        notes += _notes_on_mode_in_label(body, typed_body, label_start, advantage_word)
    # After a mark such as `#`, all the rest of the command is the label.
    if ending and ending[0] not in _SEPARATORS:
        if not label_words:
            labels.refuse_mark_that_may_be_an_operator(plain_text, stop)
        notes += labels.notes_on_swallowed_rolls(remaining, ending[0].strip())
        label_words = f"{label_words.strip()} {remaining.strip()}"
        remaining = ""

    inner_labels = [typed_body[tag.start() : tag.end()] for tag in tags if tag.start() < label_start]
    label = _join_label(inner_labels, label_words)
    has_advantage, has_disadvantage = _modes_of(notation)
    roll = Roll(expression, comparison, target, repeats, label, has_advantage, has_disadvantage, tuple(notes))
    return roll, remaining


def _plain_copy(typed: str, advantage_word: str, long_names: tuple[str, ...]) -> str:
    if not typed.isascii():
        typed = typed.translate(_PLAIN_CHARACTERS)
    return replace_games_word(join_long_names(typed, long_names), advantage_word)


def _read_repeats(text: str) -> tuple[int, int]:
    """Return how many times the first roll is repeated, and the position at which the roll itself starts."""
    match = _REPEATS.match(text)
    if match is None:
        return 1, 0
    repeats = int(match["repeats"])
    if not 1 <= repeats <= MOST_REPEATS:
        raise Refusal(f"A roll can have 1 to {MOST_REPEATS} repeats. To multiply, use {code('*')}.")
    return repeats, match.end()


def _find_end_of_roll(text: str, start: int) -> re.Match[str] | None:
    for ending in _END_OF_ROLL.finditer(text, start):
        is_comma_in_group = ending[0] == "," and open_brackets(text[start : ending.end()]) > 0
        if not is_comma_in_group:
            return ending
    return None


def _without_question(text: str) -> str:
    question = _QUESTION.fullmatch(text)
    if question:
        return question["roll"]
    return text


def _modes_of(notation: str) -> tuple[bool, bool]:
    lowered = notation.lower()
    # Every word for a mode has the v of `adv` or the s of `dis`. Most rolls can skip the search.
    if "v" not in lowered and "s" not in lowered:
        return False, False
    return find_modes(notation)


def _notes_on_mode_in_label(body: str, typed_body: str, label_start: int, advantage_word: str) -> list[str]:
    """Return a note if the label has a word such as `adv`, which does nothing there."""
    match = MODE_WORD.search(body, label_start)
    if match is None:
        return []
    word = match[0]
    if typed_body[match.start() : match.end()] != word:  # the player typed the game's own word
        word = advantage_word
    return [f"“{word}” is only part of the label: to count, it goes straight after the dice"]


def _join_label(inner_labels: list[str], words: str) -> str:
    words = _LEADING_FULL_STOP.sub("", words.lstrip("!,:; "))
    return " ".join([*inner_labels, words]).strip()
