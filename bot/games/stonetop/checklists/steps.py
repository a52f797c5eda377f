"""The steps of a checklist: reading them as typed, and whether they are met."""

import re

from pydantic import Field

from bot.core.documents import Count, Model
from bot.core.refusal import Refusal
from bot.core.text import clip, italic, strike, tidy

MAX_STEPS, MAX_STEP, MAX_DEPTH = 25, 150, 3
_STEP = re.compile(
    r"(?P<indent>[ \t]*)(?P<marks>[> ]*)(?:[-*•] *|\d+[.)] +)?(?:(?P<link>or|and)(?:[:, ] *|$))?(?P<text>.*)",
    re.I,
)


class Work(Model):
    """What each Pull Together for a step costs, besides time and materials."""

    surplus: Count = 0
    fortunes: int = Field(default=0, ge=0, le=9)


class Step(Model):
    text: str = Field(max_length=MAX_STEP)
    depth: int = 0  # a deeper step is part of the leg above it
    alternative: bool = False  # joined to the step before by "or", not "and"
    ticked: bool = False
    any_of: Count = 0  # so many of the steps under it are enough
    times: int = Field(default=1, ge=1, le=99)
    so_far: Count = 0  # of those times, until it is ticked
    work: Work | None = None  # it is done by Pulling Together
    key: str = ""  # for a step of the book's that the rules ask about

    @property
    def identity(self) -> str:
        return self.text

    @property
    def count(self) -> int:
        return self.times if self.ticked else self.so_far

    def advance(self, by: int) -> None:
        count = max(self.count + by, 0)
        self.ticked, self.so_far = count >= self.times, count if count < self.times else 0

    def __str__(self) -> str:
        return self.text if self.times == 1 else f"{self.text} ({self.count}/{self.times})"


def read_steps(typed: str) -> list[Step]:
    """A step to a line or between semicolons. `or` starts an alternative; `>` or an indent nests."""
    steps: list[Step] = []
    indents = [0]
    rows = enumerate(typed.split("\n"), 1)
    for number, line in ((number, part) for number, row in rows for part in re.split("; *", row)):
        found = _STEP.match(line)
        if not found or not found["text"].strip():
            continue
        indent = len(found["indent"].expandtabs(4))
        indents = [*(width for width in indents if width < indent), indent]
        depth = found["marks"].count(">") or len(indents) - 1
        depth = min(depth, steps[-1].depth + 1 if steps else 0, MAX_DEPTH)
        for at, text in enumerate(found["text"].split(" OR ")):
            alternative = bool(at) or (found["link"] or "").lower() == "or"
            follows = bool(steps) and steps[-1].depth >= depth
            where = f"Line {number}" if "\n" in typed else f"Step {len(steps) + 1}"
            quoted = f"{where} (“{clip(text.strip(), 30)}”)"
            if len(steps) == MAX_STEPS:
                raise Refusal(f"{quoted} is one too many: a list can have {MAX_STEPS} steps.")
            steps.append(
                Step(text=tidy(text, quoted, MAX_STEP), depth=depth, alternative=alternative and follows)
            )
    if not steps:
        raise Refusal("The list needs at least one step.")
    return steps


def write_steps(steps: list[Step]) -> str:
    """As `read_steps` reads them."""
    return "\n".join(f"{'> ' * step.depth}{'or ' * step.alternative}{step.text}" for step in steps)


def under(steps: list[Step], at: int) -> list[Step]:
    """The steps of the leg that starts at a step."""
    end = next((to for to in range(at + 1, len(steps)) if steps[to].depth <= steps[at].depth), len(steps))
    return steps[at + 1 : end]


def is_done(steps: list[Step], at: int) -> bool:
    leg, enough = under(steps, at), steps[at].any_of
    return steps[at].ticked or (sum(_runs(leg)) >= enough if enough else all_met(leg))


def all_met(steps: list[Step]) -> bool:
    return bool(steps) and all(_runs(steps))


def progress(steps: list[Step]) -> tuple[int, int]:
    """How many requirements are met, and of how many."""
    return sum(_runs(steps)), len(_runs(steps))


def _runs(steps: list[Step]) -> list[bool]:
    """For each run of alternatives, whether it has one that is done."""
    runs: list[bool] = []
    for at, step in enumerate(steps):
        if step.depth == steps[0].depth:
            earlier = runs.pop() if step.alternative and runs else False
            runs.append(earlier or is_done(steps, at))
    return runs


def step_lines(steps: list[Step]) -> list[str]:
    lines = []
    for at, step in enumerate(steps):
        above = next((one for one in reversed(steps[:at]) if one.depth < step.depth), None)
        first, done = at == 0 or steps[at - 1] is above, is_done(steps, at)
        bare = first or (above and above.any_of and not step.alternative)
        link = "" if bare else italic("or" if step.alternative else "and") + " "
        lines.append(f"{'↳ ' * step.depth}{'☑' if done else '☐'} {link}{strike(step) if done else step}")
    return lines
