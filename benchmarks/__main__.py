"""`python -m benchmarks [NAME ...]`: take the measures, and exit 1 if any misses its target."""

import argparse
import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
from pathlib import Path

from benchmarks import burst, forage, kills, memory, scale, stalls

MEASURES = {
    "forage": forage,
    "scale": scale,
    "burst": burst,
    "stalls": stalls,
    "memory": memory,
    "kills": kills,
}
NAMES = [*MEASURES, "dice"]
UNTIMED = "memory", "kills"  # long, and none the worse for sharing the machine with each other


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark called {unknown[0]}; choose from {', '.join(NAMES)}")
    sys.stdout.reconfigure(line_buffering=True)
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} processors, "
        f"load {os.getloadavg()[0]:.1f}, databases in {tempfile.gettempdir()}"
    )
    missed = asyncio.run(take_all(list(dict.fromkeys(names))))
    print(f"\nMissed: {', '.join(missed)}" if missed else "\nEvery target was met.")
    return 1 if missed else 0


async def take_all(names: list[str]) -> list[str]:
    """The names of those that missed a target."""
    met = {name: await take(name) for name in names if name not in UNTIMED}
    if together := [name for name in names if name in UNTIMED]:
        print(f"\nTaking {' and '.join(together)}, for some minutes ...")
        met |= zip(together, await asyncio.gather(*map(take, together)), strict=True)
    return [name for name in names if not met[name]]


async def take(name: str) -> bool:
    if name == "dice":
        print()
        dice = await asyncio.create_subprocess_exec(sys.executable, "-m", "benchmarks.dice")
        return await dice.wait() == 0
    with tempfile.TemporaryDirectory(prefix="haversack-") as folder:
        figures = await MEASURES[name].measure(Path(folder))
    print("", MEASURES[name].__doc__, *(f"  {figure}" for figure in figures), sep="\n")
    return all(figure.met for figure in figures)


sys.exit(main())
