"""Wording results so that the people to whom the same thing happened share a line."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.text import listing
from bot.core.turn import Turn
from bot.games.stonetop.results import OnMember, OnSheet, Result, name_of


@dataclass
class _Line:
    names: list[str]  # empty for a result that names nobody
    words: str


def in_shared_lines(turn: Turn, results: Iterable[Result]) -> list[str]:
    """The lines of the results, such as `Bram and Sol: Inspiration 0 → 2`.

    Only results that follow each other share a line, so the lines keep the order in which things happened.
    """
    lines: list[_Line] = []
    named_lines: dict[str, _Line] = {}  # the lines since the last result that named nobody, by their words
    for result in results:
        if not isinstance(result, OnSheet | OnMember):
            lines += [_Line([], words) for words in result.lines(turn) if words]
            named_lines = {}
            continue
        words = " · ".join(in_shared_lines(turn, result.results))
        if words not in named_lines:
            named_lines[words] = _Line([], words)
            lines.append(named_lines[words])
        named_lines[words].names.append(_name_in(turn, result))
    return [_worded(line) for line in lines]


def _name_in(turn: Turn, result: OnSheet | OnMember) -> str:
    if isinstance(result, OnMember):
        return result.member
    return name_of(turn, result.who)


def _worded(line: _Line) -> str:
    if not line.names:
        return line.words
    return f"{listing(line.names)}: {line.words}"
