"""`python -m benchmarks [NAME ...]`: take the measures, and exit 1 if any misses its target."""

import argparse
import asyncio
import os
import platform
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import burst, forage, kills, memory, scale

MEASURES = {"forage": forage, "scale": scale, "burst": burst, "memory": memory, "kills": kills}
NAMES = [*MEASURES, "dice"]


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
    missed = [name for name in names if not meets_targets(name)]
    print(f"\nMissed: {', '.join(missed)}" if missed else "\nEvery target was met.")
    return 1 if missed else 0


def meets_targets(name: str) -> bool:
    print()
    if name == "dice":
        return subprocess.run([sys.executable, "-m", "benchmarks.dice"]).returncode == 0
    print(MEASURES[name].__doc__.splitlines()[0])
    with tempfile.TemporaryDirectory(prefix="haversack-") as folder:
        figures = asyncio.run(MEASURES[name].measure(Path(folder)))
    for figure in figures:
        print(f"  {figure}")
    return all(figure.met for figure in figures)


sys.exit(main())
