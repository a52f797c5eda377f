"""A checklist as the GM types it.

Each step has a line to itself, or follows a semicolon. `or` at the start of a step, or `OR` within a line,
makes an alternative. `>` or an indent makes a sub-step.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.text import clip, tidy
from bot.games.stonetop.checklists.steps import MAX_STEP_LENGTH, Step

MAX_STEPS = 25
MAX_DEPTH = 3
_LONGEST_QUOTE = 30  # characters of a step that a refusal repeats

_TYPED_STEP = re.compile(
    r"""
    (?P<indent>[ \t]*)
    (?P<arrows>[> ]*)
    (?:[-*•][ ]*|\d+[.)][ ]+)?  # a bullet or a number, which is ignored
    (?:(?P<link>or|and)(?:[:, ][ ]*|$))?
    (?P<text>.*)
    """,
    re.IGNORECASE | re.VERBOSE,
)


class _Entry(NamedTuple):
    """A line of the typed text, or the part of a line between semicolons."""

    line_number: int
    depth: int  # as typed, which may be deeper than the list allows
    starts_with_or: bool
    text: str


def read_steps(typed: str) -> list[Step]:
    """Turn typed text into steps. A refusal quotes the step that is at fault."""
    steps: list[Step] = []
    for entry in _entries(typed):
        depth = min(entry.depth, _deepest_next(steps))
        for index, text in enumerate(entry.text.split(" OR ")):
            place = f"Step {len(steps) + 1}"
            if "\n" in typed:
                place = f"Line {entry.line_number}"
            quoted = f"{place} (“{clip(text.strip(), _LONGEST_QUOTE)}”)"
            if len(steps) == MAX_STEPS:
                raise Refusal(f"{quoted} is one too many: a list can have {MAX_STEPS} steps.")

            step = Step(text=tidy(text, quoted, MAX_STEP_LENGTH), depth=depth)
            is_first_of_its_list = not steps or steps[-1].depth < depth
            if not is_first_of_its_list:
                follows_an_or_in_its_line = index > 0
                step.alternative = entry.starts_with_or or follows_an_or_in_its_line
            steps.append(step)
    if not steps:
        raise Refusal("The list needs at least one step.")
    return steps


def _entries(typed: str) -> Iterator[_Entry]:
    """The entries of the typed text that are not blank."""
    indents = [0]  # the width of the indent at each depth, down to the latest entry's
    for line_number, line in enumerate(typed.split("\n"), start=1):
        for part in re.split("; *", line):
            match = _TYPED_STEP.match(part)
            if not match or not match["text"].strip():
                continue
            indent = len(match["indent"].expandtabs(4))
            indents = [width for width in indents if width < indent]
            indents.append(indent)

            depth = match["arrows"].count(">")
            if depth == 0:  # With no arrows, the indent gives the depth.
                depth = len(indents) - 1
            link = match["link"] or ""
            yield _Entry(line_number, depth, link.lower() == "or", match["text"])


def _deepest_next(steps: list[Step]) -> int:
    """A step can be only one deeper than the step before."""
    if not steps:
        return 0
    return min(steps[-1].depth + 1, MAX_DEPTH)


def write_steps(steps: list[Step]) -> str:
    """Steps as text that `read_steps` can read back."""
    lines = []
    for step in steps:
        arrows = "> " * step.depth
        if step.alternative:
            lines.append(f"{arrows}or {step.text}")
        else:
            lines.append(f"{arrows}{step.text}")
    return "\n".join(lines)
