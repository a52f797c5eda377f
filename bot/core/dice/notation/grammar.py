"""Running `grammar.lark` on the text of one roll, and explaining text that does not fit the grammar."""

from functools import cache
from typing import NamedTuple, cast

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from bot.core.dice.notation.builder import PLAIN_SIGNS, TreeBuilder
from bot.core.dice.notation.labels import cannot_read, check_label
from bot.core.dice.notation.limits import MOST_BRACKETS
from bot.core.dice.notation.modes import MODE_WORD
from bot.core.dice.notation.modifiers import ComparesTotal
from bot.core.dice.notation.tree import Node
from bot.core.refusal import Refusal
from bot.core.text import clip, code

EXAMPLE = f"Type dice such as {code('2d6+1')}, {code('d20 adv')} or {code('4d6kh3')}."

# The parts of the grammar's `roll` rule: the expression, the comparison, the target and the label.
_RollParts = tuple[Node, Token | None, Node | None, Token | None]


class ParsedRoll(NamedTuple):
    expression: Node
    comparison: str
    target: Node | None
    label_start: int  # the label's position in the text; with no label, the length of the text


def parse_roll(text: str) -> ParsedRoll:
    """Parse one roll, which has no repeat, `;` or marked label."""
    _check_bracket_depth(text)
    before_comma = _before_outer_comma(text)
    expression, comparison, target, label = _run_grammar(before_comma)
    label_start = len(before_comma) - len(label or "")
    if label_start < len(text):
        check_label(text, label_start)
    sign = str(comparison or "")
    return ParsedRoll(expression, PLAIN_SIGNS.get(sign, sign), target, label_start)


def open_brackets(text: str) -> int:
    """Count the brackets that are still open at the end of the text."""
    return text.count("(") + text.count("{") - text.count(")") - text.count("}")


def _check_bracket_depth(text: str) -> None:
    depth = 0
    for character in text:
        if character in ")}":
            depth -= 1
        elif character in "({":
            depth += 1
            if depth > MOST_BRACKETS:
                raise Refusal(f"A roll can have at most {MOST_BRACKETS} levels of brackets.")


def _before_outer_comma(text: str) -> str:
    """Cut the text at its first comma outside brackets. Such a comma starts the label or is in the label."""
    for position, character in enumerate(text):
        if character == "," and position > 0 and open_brackets(text[:position]) <= 0:
            return text[:position]
    return text


def _run_grammar(text: str) -> _RollParts:
    while True:
        try:
            return cast(_RollParts, _lark_parser().parse(text))
        except ComparesTotal as retry:  # `3d6!>=12` is parsed again as `3d6! >=12`
            text = f"{text[: retry.position]} {text[retry.position :]}"
        except UnexpectedInput as error:
            raise _explain(text, error) from None


def _explain(text: str, error: UnexpectedInput) -> Refusal:
    ended_early = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    if not ended_early:
        position = error.pos_in_stream or 0
        if text[position] in ")}":
            return cannot_read(text, position, "That bracket closes nothing.")
        return cannot_read(text, position, EXAMPLE)
    if not MODE_WORD.sub("", text).strip():
        return Refusal(f"There are no dice in that. {EXAMPLE}")
    missing = "a number or dice at the end"
    if open_brackets(text) > 0:
        missing = "a closing bracket"
    return Refusal(f"{code(clip(text, 60))} is unfinished: it is missing {missing}.")


@cache
def _lark_parser() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, start="roll", parser="lalr", transformer=TreeBuilder())
