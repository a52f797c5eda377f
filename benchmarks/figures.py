"""A benchmark's results, and the timing that the comparisons share."""

import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from statistics import median

Timed = Callable[[], Awaitable[float]]  # does a thing once, and returns the seconds that count


@dataclass
class Figure:
    name: str
    result: str
    target: str = ""  # empty for a figure that is only reported
    met: bool = True

    def __str__(self) -> str:
        line = f"{self.name:<34}{self.result}"
        if self.target:
            line += f" ({self.target}: {verdict(self.met)})"
        return line


def verdict(met: bool) -> str:
    if met:
        return "met"
    return "MISSED"


async def compare(
    name: str, ours: Timed, baseline: Timed, rounds: int, target: float | None = None
) -> Figure:
    """The ratio of two median times. Without a `target`, the ratio is only reported.

    The two sides take turns in a shuffled order, so that any noise falls on both.
    """
    chance = random.Random(0)
    times = {ours: [], baseline: []}
    warm_up_rounds = rounds // 10
    for _ in range(warm_up_rounds + rounds):
        for side in chance.sample([ours, baseline], 2):
            times[side].append(await side())
    our_time = median(times[ours][warm_up_rounds:])
    baseline_time = median(times[baseline][warm_up_rounds:])
    ratio = our_time / baseline_time
    result = f"{our_time * 1e3:.2f} ms ÷ {baseline_time * 1e3:.2f} ms = {ratio:.2f}"
    if target is None:
        return Figure(name, result)
    return Figure(name, result, f"≤ {target}", ratio <= target)
