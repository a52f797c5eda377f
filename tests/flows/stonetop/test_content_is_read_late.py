"""Start-up and a Forage open no file of an arcanum, a creature or an insert."""

import subprocess
import sys

# A process of its own is needed, because other tests have filled this process's caches.
SCRIPT = """
import sys

opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))

import pytest

class Check:
    def pytest_sessionfinish(self):
        print("\\n".join(f"opened {path}" for path in opened if path.endswith(".toml")))

sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", sys.argv[1]], plugins=[Check()]))
"""


async def test_a_seeker_forages_and_is_shown_a_sheet(table):
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Vahid", archetype="Seeker", stats="0 0 2 1 -1 1")
    assert "Miss" in (await table.ann.do("forage", faces=[1, 1])).text
    await table.ann.do("sheet")


def test_that_evening_opens_no_arcanum_creature_or_insert():
    evening = f"{__file__}::{test_a_seeker_forages_and_is_shown_a_sheet.__name__}"
    run = subprocess.run([sys.executable, "-c", SCRIPT, evening], check=True, capture_output=True, text=True)
    opened = [line for line in run.stdout.splitlines() if line.startswith("opened ")]
    assert any(path.endswith("moves.toml") for path in opened)
    for folder in ("arcana", "creatures", "inserts"):
        assert [path for path in opened if f"/content/{folder}" in path] == []
