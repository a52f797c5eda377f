"""Whatever people type or press on plain sheets."""

import pytest

from bot.games.other.game import OTHER
from tests.support import any_table
from tests.support.any_play import AnyPlay, play_at_random
from tests.support.paper import FRIEND, GM, PLAYER

pytestmark = pytest.mark.slow

THINGS = ["Rope", "Torch", "Sword", "Sword (d6)", "Sword (d8)"]

ACTIONS = [
    *any_table.ACTIONS,
    ("character create", {"name": ["Tam"], "archetype": ["Cook"], "stats": [None, "STR 9 HP 3"]}),
    (
        "character set",
        {"field": ["STR", "DEX", "HP", "Max HP", "armor", "slots"], "value": ["3", "-2", "+2", "5/7"]},
    ),
    ("harm", {"amount": ["d4"], "condition": [None, "Deprived"]}),
    ("heal", {"amount": ["d6"], "condition": [None, "Deprived"]}),
    ("heal", {"stat": ["STR", "DEX"], "amount": [None, "d4"]}),
    ("item add", {"name": THINGS, "count": [1, 3]}),
    ("item use", {"item": THINGS, "count": [1, 4]}),
    ("item give", {"item": THINGS, "to": ["Ysolde", "Osk"]}),
    ("item drop", {"item": THINGS}),
    ("item edit", {"item": THINGS, "field": ["uses", "uses of each", "count", "slots"], "value": ["1", "4"]}),
    ("item edit", {"item": THINGS, "field": ["name", "notes"], "value": ["Rope", "Sword"]}),
    ("inventory", {}),
]
GM_ACTIONS = [
    *any_table.GM_ACTIONS,
    ("game set", {"setting": ["stats"], "value": ["STR DEX", "STR WIL", "Strength Dexterity", "DEX = WIL"]}),
    ("game set", {"setting": ["rolls under", "slots"], "value": ["0", "1"]}),
    ("party", {"who": ["Osk"], "group": ["away", "scouts"]}),
    ("character retire", {"name": ["Ysolde"], "heir": [None, "Osk"]}),
]


class Barrow(AnyPlay):
    game = OTHER
    actions, gm_actions = ACTIONS, GM_ACTIONS

    def set_the_scene(self, do):
        do("game set", setting="stats", value="STR DEX", who=GM)
        for player, name in (PLAYER, "Ysolde"), (FRIEND, "Osk"):
            do("character create", name=name, archetype="Fletcher", stats="12 9 HP 6", who=player)
            for item in ("Rope", "Torch (3 uses)", "Sword (d8)"):
                do("item add", name=item, count=2, who=player)


def test_any_play():
    assert {"Harm", "Give", "Use", "Drop", "Sheet"} <= play_at_random(Barrow)
