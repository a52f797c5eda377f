"""The steps of a checklist: whether they are met, and how a card shows them.

A checklist is a flat list of steps, each with a depth. The deeper steps that follow a step are its sub-steps.
Steps of one depth that are joined by “or” make one requirement, which any of those steps meets.
"""

import secrets

from pydantic import Field

from bot.core.documents import Count, Model
from bot.core.text import italic, strike

MAX_STEP_LENGTH = 150


class Work(Model):
    """What each Pull Together for a step costs, besides time and materials."""

    surplus: Count = 0
    fortunes: int = Field(default=0, ge=0, le=9)


def _new_step_id() -> str:
    """The id is random, so that no old control can ever reach a new step."""
    return secrets.token_hex(4)


class Step(Model):
    id: str = Field(default_factory=_new_step_id)  # what controls and rolls know the step by
    text: str = Field(max_length=MAX_STEP_LENGTH)
    depth: int = 0
    alternative: bool = False  # joined to the step before by “or”, and not by “and”
    ticked: bool = False
    any_of: Count = 0  # this many of the sub-steps are enough; 0 means that all are needed
    times: int = Field(default=1, ge=1, le=99)  # how often the step must be done
    so_far: Count = 0  # how often the step has been done, until it is ticked
    work: Work | None = None  # set if the step is done by Pulling Together
    paid_misses: Count = 0  # Pull Togethers that were paid for and missed, each of which leaves a free try
    key: str = ""  # a fixed name from improvements.toml, by which a rule finds one of the book's steps

    @property
    def identity(self) -> str:
        return self.id

    @property
    def count(self) -> int:
        """How often the step has been done."""
        if self.ticked:
            return self.times
        return self.so_far

    def advance(self, by: int) -> None:
        """Change how often the step has been done. The step is ticked once that is often enough."""
        count = max(self.count + by, 0)
        self.ticked = count >= self.times
        if self.ticked:
            self.so_far = 0
        else:
            self.so_far = count

    def __str__(self) -> str:
        text = self.text
        if self.times > 1:
            text += f" ({self.count}/{self.times})"
        if self.paid_misses and not self.ticked:
            text += " (the next try is paid for)"
        return text


# Whether steps are met


def all_met(steps: list[Step]) -> bool:
    """Whether a list meets every requirement. An empty list is not met, as it has still to be written."""
    return bool(steps) and all(_requirements_met(steps))


def progress(steps: list[Step]) -> tuple[int, int]:
    """How many of a list's requirements are met, and how many there are."""
    requirements = _requirements_met(steps)
    return requirements.count(True), len(requirements)


def _requirements_met(steps: list[Step]) -> list[bool]:
    """For each requirement at a list's outermost depth, whether the requirement is met."""
    requirements: list[bool] = []
    for position, step in enumerate(steps):
        if step.depth != steps[0].depth:
            continue
        is_done = _is_done(steps, position)
        if step.alternative and requirements:
            requirements[-1] = requirements[-1] or is_done
        else:
            requirements.append(is_done)
    return requirements


def _is_done(steps: list[Step], position: int) -> bool:
    """A step is done if it is ticked, or if enough of its sub-steps are done."""
    step = steps[position]
    if step.ticked:
        return True
    sub_steps = _sub_steps(steps, position)
    if step.any_of:
        met, _ = progress(sub_steps)
        return met >= step.any_of
    return all_met(sub_steps)


def _sub_steps(steps: list[Step], position: int) -> list[Step]:
    sub_steps = []
    for step in steps[position + 1 :]:
        if step.depth <= steps[position].depth:
            break
        sub_steps.append(step)
    return sub_steps


# Showing steps


def step_lines(steps: list[Step]) -> list[str]:
    """A line for each step, such as `↳ ☐ or Find a guide`."""
    lines = []
    for position, step in enumerate(steps):
        indent = "↳ " * step.depth
        link = _link_before(steps, position)
        if _is_done(steps, position):
            lines.append(f"{indent}☑ {link}{strike(step)}")
        else:
            lines.append(f"{indent}☐ {link}{step}")
    return lines


def _link_before(steps: list[Step], position: int) -> str:
    """The “and” or “or” that joins a step to the step before, with a space. Some steps have neither."""
    step = steps[position]
    is_first_of_its_list = position == 0 or steps[position - 1].depth < step.depth
    if is_first_of_its_list:
        return ""
    if step.alternative:
        return f"{italic('or')} "
    parent = _parent_of(steps, position)
    if parent and parent.any_of:  # the sub-steps are there to choose from
        return ""
    return f"{italic('and')} "


def _parent_of(steps: list[Step], position: int) -> Step | None:
    for earlier_step in reversed(steps[:position]):
        if earlier_step.depth < steps[position].depth:
            return earlier_step
    return None
