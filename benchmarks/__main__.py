"""`python -m benchmarks [NAME ...]`: run the benchmarks, and exit 1 if any misses a target."""

import argparse
import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
from pathlib import Path

from benchmarks import burst, evening, forage, kills, memory, scale, session, stalls

# Each module has `measure(folder)`, which returns figures. The module's docstring is printed as their title.
MODULES = {
    "forage": forage,
    "session": session,
    "evening": evening,
    "scale": scale,
    "burst": burst,
    "stalls": stalls,
    "memory": memory,
    "kills": kills,
}
NAMES = [*MODULES, "dice"]
UNTIMED = ("memory", "kills")  # These are long and time nothing, so they run side by side.


def main() -> int:
    names = chosen_names()
    sys.stdout.reconfigure(line_buffering=True)
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} processors, "
        f"load {os.getloadavg()[0]:.1f}, databases in {tempfile.gettempdir()}"
    )
    missed = asyncio.run(run_all(names))
    if missed:
        print(f"\nMissed: {', '.join(missed)}")
        return 1
    print("\nEvery target was met.")
    return 0


def chosen_names() -> list[str]:
    """The benchmarks named on the command line, without repeats, or else all of the benchmarks."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    for name in names:
        if name not in NAMES:
            parser.error(f"there is no benchmark called {name}; choose from {', '.join(NAMES)}")
    return list(dict.fromkeys(names))


async def run_all(names: list[str]) -> list[str]:
    """Return the names of the benchmarks that missed a target."""
    met_targets = {}
    for name in names:
        if name not in UNTIMED:
            met_targets[name] = await run(name)
    untimed = [name for name in names if name in UNTIMED]
    if untimed:
        print(f"\nTaking {' and '.join(untimed)}, for some minutes ...")
        results = await asyncio.gather(*(run(name) for name in untimed))
        met_targets.update(zip(untimed, results, strict=True))
    return [name for name in names if not met_targets[name]]


async def run(name: str) -> bool:
    """Print one benchmark's figures, and return whether they met their targets."""
    if name == "dice":
        print()
        process = await asyncio.create_subprocess_exec(sys.executable, "-m", "benchmarks.dice")
        return await process.wait() == 0
    module = MODULES[name]
    with tempfile.TemporaryDirectory(prefix="haversack-") as folder:
        figures = await module.measure(Path(folder))
    print(f"\n{module.__doc__}")
    for figure in figures:
        print(f"  {figure}")
    return all(figure.met for figure in figures)


sys.exit(main())
