"""From text to a tree. `grammar.lark` holds the grammar of one roll; this adds repeats, `;` and labels."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import cast

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from bot.core.dice.notation import labels, tree
from bot.core.dice.notation.builder import SPELLINGS, Builder, plain_pool
from bot.core.dice.notation.dialects import other_readings
from bot.core.dice.notation.labels import check_label, point
from bot.core.dice.notation.modifiers import ComparesTotal, modified, typed_modifier
from bot.core.dice.notation.tree import Node, Number, Operation, Roll
from bot.core.refusal import Refusal
from bot.core.text import FULL_STOPS, clean, clip, code

EXAMPLE = f"Type dice such as {code('2d6+1')}, {code('d20 adv')} or {code('4d6kh3')}."

# One character for one, so that a place in the plain text is the same place in the typed text.
_PLAIN = (
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "−–—‐‑‒➖ー"), ord("-"))
    | dict.fromkeys(map(ord, "×✕✖⋅∗"), ord("*"))
    | {ord("÷"): ord("/"), ord("➕"): ord("+"), ord("\N{CYRILLIC SMALL LETTER HA}"): ord("x")}
)
# Most rolls are this plain, and building them directly takes a fraction of the grammar's time.
_USUAL = re.compile(r"([0-9]*)d([0-9]+|%)((?:[kd][hl]|r[or])[0-9]+)?(?: ?([-+]) ?([0-9]+))?")
_COMMAND = re.compile(r"(?:[/!.]?roll|[/!.]?r):? (?=.*[0-9%f+])", re.IGNORECASE)
_ASKED = re.compile(r"([^<>=]*[0-9%)]) ?= ?\??")  # `2d6=`
_INLINE = re.compile(r"\[\[([^\[\]]+)\]\]")
_REPEAT = re.compile(
    r"([0-9]+)( ?[x#] ?(?=[({ ]*(m(ax|in)\()?([0-9]+ ?)?[dwкд] ?[0-9%f]|\+[^\W\d])| (?=[0-9]+ ?d ?[0-9%f]))",
    re.IGNORECASE,
)
# A semicolon that is followed by a word is only the label's punctuation. So is a comma, unless dice follow.
_END = re.compile(
    r";(?! ?(?!df\b|m(ax|in)\()[^\W\d]{2})|#| !|(?<![^\W\d]:)//"
    r"|,(?= ?[({]*([0-9]+ ?[x#] ?|m(ax|in)\()?[0-9]*([dwкд][0-9]|d%|df\b))",
    re.IGNORECASE,
)
_FULL_STOP = re.compile(rf"^[{FULL_STOPS}]++(?: |$)")  # after the dice, where it is no label
_MODE = re.compile(r"(?<![^\W\d])(?:(adv|advantage)|dis|disadv|disadvantage)\b", re.IGNORECASE)


@lru_cache(maxsize=256)
def parse(typed: str, advantage: str = "") -> tuple[Roll, ...]:
    """`advantage` is the game's own word for it, if it has one."""
    if len(typed) > tree.MOST_CHARACTERS:
        raise Refusal(f"A roll can be at most {tree.MOST_CHARACTERS} characters, and that is {len(typed)}.")
    if usual := _USUAL.fullmatch(typed):
        count, sides, modifier, sign, number = usual.groups()
        pool = plain_pool(int(count or 1), sides)
        pool = modified(pool, [typed_modifier(modifier)]) if modifier else pool
        return (Roll(Operation(pool, sign, Number(int(number))) if sign else pool),)
    rest = " ".join(clean(typed).replace("\u200b", "").split()).strip("` ")
    if command := _COMMAND.match(rest):
        rest = rest[command.end() :]
    if inline := _INLINE.match(rest):
        rest = inline[1] + rest[inline.end() :]
    rolls = []
    while rest := rest.lstrip("; "):
        roll, rest = _first_roll(rest, advantage)
        rolls.append(roll)
    if not rolls:
        raise Refusal(f"That is empty, so there is nothing to roll. {EXAMPLE}")
    if len(rolls) > 1 and sum(roll.repeats for roll in rolls) > tree.MOST_RESULTS:
        raise Refusal(f"One command can give at most {tree.MOST_RESULTS} results.")
    return tuple(rolls)


def modes_in(typed: str, advantage: str = "") -> tuple[str, bool, bool]:
    """A name such as `forage adv` without its words for advantage and disadvantage, and which it had."""
    text = _in_plain_words(typed, advantage)
    modes = _MODE.findall(text)
    rest = re.sub(rf"(\b(with|at) +)?{_MODE.pattern}", "", text, flags=re.IGNORECASE)
    return " ".join(rest.split()).strip(" ,()"), any(modes), not all(modes)


def _in_plain_words(text: str, advantage: str) -> str:
    """With `adv` for the game's own word, padded so that everything keeps its place."""
    if not advantage:
        return text
    phrase = rf"(?<![^\W\d])(the )?{'[- _]?'.join(map(re.escape, advantage.split()))}\b"
    return re.sub(phrase, lambda found: "adv".ljust(len(found[0])), text, flags=re.IGNORECASE)


def _first_roll(typed: str, advantage: str) -> tuple[Roll, str]:
    """The roll that the text starts with, and the text that is left."""
    text = _in_plain_words(typed if typed.isascii() else typed.translate(_PLAIN), advantage)
    repeats, start = 1, 0
    if repeat := _REPEAT.match(text):
        repeats, start = int(repeat[1]), repeat.end()
        if not 1 <= repeats <= tree.MOST_REPEATS:
            raise Refusal(f"A roll can have 1 to {tree.MOST_REPEATS} repeats. To multiply, use {code('*')}.")
    end = _end_of_roll(text, start)
    stop = end.start() if end else len(text)
    body, tags = labels.without_tags(text[start:stop].rstrip())
    if body.endswith(("=", "?")) and (asked := _ASKED.fullmatch(body)):
        body = asked[1]
    expression, comparison, target, label_at = _parse(body)
    notes = other_readings(body[:label_at], expression, comparison, target)
    words = typed[start + label_at : stop] if label_at < len(body) else ""
    rest = typed[end.end() :] if end else ""
    if words and (stray := _MODE.search(body, label_at)):
        word = advantage if typed[start:][stray.start() : stray.end()] != stray[0] else stray[0]
        notes.append(f"“{word}” is only part of the label: to count, it goes straight after the dice")
    if end and end[0] not in ";,":
        if not words:
            labels.check_marked_label(text, stop)
        notes += labels.rolls_within(rest, end[0].strip())
        words, rest = f"{words.strip()} {rest.strip()}", ""
    # Each is empty unless it is advantage.
    modes = _MODE.findall(body, 0, label_at) if "v" in (low := body.lower()) or "s" in low else []
    named = (typed[start + tag.start() : start + tag.end()] for tag in tags if tag.start() < label_at)
    label = " ".join([*named, _FULL_STOP.sub("", words.lstrip("!,:; "))]).strip()
    return Roll(
        expression, comparison, target, repeats, label, any(modes), not all(modes), tuple(notes)
    ), rest


def _end_of_roll(text: str, start: int) -> re.Match[str] | None:
    for end in _END.finditer(text, start):
        if end[0] != "," or _depths(text[start : end.end()])[-1] <= 0:
            return end
    return None


def _depths(text: str) -> list[int]:
    return list(accumulate((sign in "({") - (sign in ")}") for sign in text))


def _parse(text: str) -> tuple[Node, str, Node | None, int]:
    """An expression, its comparison and target, and where its label starts."""
    if text.count("(") + text.count("{") > tree.MOST_BRACKETS and max(_depths(text)) > tree.MOST_BRACKETS:
        raise Refusal(f"A roll can have at most {tree.MOST_BRACKETS} levels of brackets.")
    # Outside any group, a comma starts the label or is part of it.
    depths = enumerate(_depths(text) if "," in text else ())
    spaced = head = text[: next((at for at, depth in depths if at and depth <= 0 and text[at] == ","), None)]
    while True:
        try:
            parts = cast(tuple[Node, Token | None, Node | None, Token | None], _grammar().parse(spaced))
            break
        except ComparesTotal as total:
            spaced = f"{spaced[: total.at]} {spaced[total.at :]}"
        except UnexpectedInput as error:
            raise _explain(spaced, error) from None
    expression, comparison, target, label = parts
    label_at = len(head) - len(label or "")
    if label_at < len(text):
        check_label(text, label_at)
    sign = str(comparison or "")
    return expression, SPELLINGS.get(sign, sign), target, label_at


def _explain(text: str, error: UnexpectedInput) -> Refusal:
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    if not ended:
        at = error.pos_in_stream or 0
        point(text, at, "That bracket closes nothing." if text[at] in ")}" else EXAMPLE)
    if not _MODE.sub("", text).strip():
        return Refusal(f"There are no dice in that. {EXAMPLE}")
    missing = "a closing bracket" if _depths(text)[-1] > 0 else "a number or dice at the end"
    return Refusal(f"{code(clip(text, 60))} is unfinished: it is missing {missing}.")


@cache
def _grammar() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, start="roll", parser="lalr", transformer=Builder())
