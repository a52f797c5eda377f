import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.demo.show import play
from bot.demo.stage import stage
from tests.support.dice import SeededDice


class SameFace:
    def __init__(self, face):
        self.face = face

    def roll(self, sides):
        return min(self.face, sides)


@pytest.mark.parametrize(
    "dice", [SameFace(1), SameFace(1000), SeededDice(7)], ids=["lowest", "highest", "seeded"]
)
async def test_both_evenings_play_whatever_the_dice_show(dice):
    actions = []
    async with stage(dice) as simulated:
        await play(simulated, lambda action, seen: actions.append((action, seen)))
    assert len(actions) > 25
    assert [(action, seen.text) for action, seen in actions if seen.refused or not seen.text] == []


def test_with_no_terminal_the_demo_prints_both_games_and_touches_nothing(tmp_path):
    (tmp_path / ".env").write_text("DATABASE_URL=sqlite:///real.db\nSHARD_COUNT=nonsense\n")
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [sys.executable, "-m", "bot", "demo"],
        cwd=tmp_path,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Forage · Wenna" in done.stdout and "Winter falls" in done.stdout
    assert [file.name for file in tmp_path.iterdir()] == [".env"]
