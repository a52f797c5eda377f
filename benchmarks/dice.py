"""Parsing and rolling, against the `d20` library: `python -m benchmarks.dice`.

`d20` pins an old `lark` under the same import name as ours, so `d20` gets a venv of its own. Each side is
timed by this same file, run in that side's interpreter.
"""

import json
import os
import subprocess
import sys
import time
import venv
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

from benchmarks.figures import verdict

ROOT = Path(__file__).resolve().parent.parent
PEER = "d20==1.1.2"
PEER_VENV = ROOT / ".venv-d20"
TARGET = 1.0  # our time ÷ theirs
ROUNDS = 5
CALLS = 100  # of each expression, in each round

EXPRESSIONS = (
    "1d20",
    "d%",
    "1d20+5",
    "2d6+1",
    "2d6 - 1",
    "3d6kh2+2",
    "4d6kh3",
    "2d20kl1+3",
    "8d6",
    "100d6",
    "1d8+2d6+4",
    "(1d6+2)*10",
    "1d6/2",
    "1d20+5>=15",
    "2d6ro1",
    "2d6rr1+3",
    "4d6mi2",
    "3d6e6",
    "(1d6,1d8)kh1",
    "1d8[fire]+2",
)

# A function that rolls an expression and writes out its working, and a function that clears the parse cache.
Side = tuple[Callable[[str], object], Callable[[], object]]


def ours() -> Side:
    from bot.core.dice.notation import read, roll_all
    from bot.core.dice.notation.parser import parse
    from bot.core.dice.source import SystemDice

    dice = SystemDice()

    def roll(expression: str) -> object:
        [result] = roll_all(read(expression), dice)
        return result.total, result.working

    return roll, parse.cache_clear


def theirs() -> Side:
    import d20

    roller = d20.Roller()

    def roll(expression: str) -> object:
        result = roller.roll(expression)
        return result.total, str(result)

    return roll, roller._parse_cache.clear


def measure(side: Side) -> dict[str, list[float]]:
    """Seconds of processor time for one roll of each expression."""
    roll, clear_cache = side

    def seconds(expression: str, before_each_roll: Callable[[], object]) -> float:
        roll(expression)
        start = time.process_time()
        for _ in range(CALLS):
            before_each_roll()
            roll(expression)
        return (time.process_time() - start) / CALLS

    return {
        "cached": [seconds(expression, lambda: None) for expression in EXPRESSIONS],
        "uncached": [seconds(expression, clear_cache) for expression in EXPRESSIONS],
    }


def peer_python() -> str:
    """The interpreter of a venv that has `d20`. The venv is made if it is missing."""
    python = PEER_VENV / "bin/python"
    if os.name == "nt":
        python = PEER_VENV / "Scripts/python.exe"
    if not python.exists():
        venv.create(PEER_VENV, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", PEER], check=True)
    return str(python)


def main() -> int:
    pythons = {"ours": sys.executable, "theirs": peer_python()}
    rounds: dict[str, list[dict[str, list[float]]]] = {side: [] for side in pythons}
    for _ in range(ROUNDS):  # in turns, so that a busy moment falls on both
        for side, python in pythons.items():
            output = subprocess.check_output([python, "-m", "benchmarks.dice", side], cwd=ROOT)
            rounds[side].append(json.loads(output))

    def best(side: str, kind: str) -> float:
        """The geometric mean, over the expressions, of each expression's fastest round."""
        times_by_round = [timings[kind] for timings in rounds[side]]
        return geometric_mean(min(times) for times in zip(*times_by_round, strict=True))

    print(f"Parsing and rolling ÷ {PEER}, geometric mean over {len(EXPRESSIONS)} expressions")
    status = 0
    for kind in ("cached", "uncached"):
        our_time = best("ours", kind)
        their_time = best("theirs", kind)
        ratio = our_time / their_time
        met = ratio <= TARGET
        if not met:
            status = 1
        result = f"{our_time * 1e6:5.0f} µs ÷ {their_time * 1e6:3.0f} µs = {ratio:.2f}"
        print(f"  {kind:9}{result} (≤ {TARGET}: {verdict(met)})")
    return status


if __name__ == "__main__":
    if len(sys.argv) > 1:  # `main` has started this process to time one side.
        make_side = {"ours": ours, "theirs": theirs}[sys.argv[1]]
        print(json.dumps(measure(make_side())))
    else:
        sys.exit(main())
