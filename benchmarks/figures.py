"""Results, and the timing that the comparisons share."""

import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from statistics import median

Timed = Callable[[], Awaitable[float]]  # does a thing once, and returns the seconds that count


@dataclass
class Figure:
    name: str
    result: str
    target: str = ""  # none for one that is only reported
    met: bool = True

    def __str__(self) -> str:
        verdict = f" ({self.target}: {'met' if self.met else 'MISSED'})" if self.target else ""
        return f"{self.name:<34}{self.result}{verdict}"


async def compare(name: str, ours: Timed, other: Timed, rounds: int, most: float | None = None) -> Figure:
    """The ratio of two medians. The sides take turns in a shuffled order, so any noise falls on both."""
    chance, times = random.Random(0), {ours: [], other: []}
    warm_up = rounds // 10
    for _ in range(warm_up + rounds):
        for side in chance.sample([ours, other], 2):
            times[side].append(await side())
    top, bottom = (median(times[side][warm_up:]) for side in (ours, other))
    result = f"{top * 1e3:.2f} ms ÷ {bottom * 1e3:.2f} ms = {top / bottom:.2f}"
    return Figure(name, result, f"≤ {most}", top / bottom <= most) if most else Figure(name, result)
