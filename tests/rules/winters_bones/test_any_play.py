"""Whatever the mice and their GM type or press."""

import pytest

from bot.core.card import Card
from bot.games.winters_bones.game import WINTERS_BONES
from bot.games.winters_bones.state.callings import CALLINGS
from bot.games.winters_bones.state.skills import SAVES
from tests.support import any_table
from tests.support.any_play import AnyPlay, play_at_random
from tests.support.buttons import explained, labels_on
from tests.support.paper import FRIEND, GM, PLAYER

pytestmark = pytest.mark.slow

HEXES = ["C4", "C5", "C6", "D4", "D5"]
THINGS = ["Rope", "Tent", "Candle", "Supplies", "Amber"]
EITHER = [False, True]

# Each command, with the values that its options may take.
ACTIONS = [
    *any_table.ACTIONS,
    ("character create", {"name": ["Pip", "Moss"], "archetype": list(CALLINGS)}),
    ("character set", {"field": ["calling"], "value": list(CALLINGS)}),
    ("character set", {"field": ["banked"], "value": ["yes"]}),
    ("save", {"skill": SAVES, "upper_hand": EITHER, "banked": EITHER}),
    ("opposed", {"skill": SAVES, "against": ["Xavier", "Casper"]}),
    ("calling knack", {}),
    ("calling coup", {}),
    ("calling coup", {"weapon": ["d6", "Needle"]}),
    ("harm", {"amount": ["d4"], "condition": ["Sick", "Injured"]}),
    ("heal", {"amount": ["d6"]}),
    ("item add", {"name": THINGS, "count": [1, 3]}),
    ("item add", {"name": ["2 tents", "50 ft rope", "10 supplies"]}),
    ("item give", {"item": ["all candles", "2 supplies", "a broken tent"], "to": ["Xavier", "Casper"]}),
    ("item use", {"item": THINGS}),
    ("item give", {"item": THINGS, "to": ["Xavier", "Casper"]}),
    ("item drop", {"item": THINGS}),
    ("item edit", {"item": ["Rope"], "field": ["broken"], "value": ["yes"]}),
    ("buy", {"item": THINGS, "price": [1], "barter": EITHER}),
    ("shop", {}),
    ("shop", {"character": ["Xavier", "Casper"]}),
    ("item give", {"item": THINGS, "to": ["Home"]}),
    ("item take", {"item": THINGS}),
    ("sell", {"item": ["Amber"], "barter": EITHER}),
    ("item edit", {"item": ["Tent"], "field": ["broken"], "value": ["+1", "yes"]}),
    ("sell", {"item": ["Tent", "broken tent"], "price": [2], "barter": EITHER}),
    ("item add", {"name": ["Needle (d6)", "Needle (d12)"]}),
    ("item give", {"item": ["Needle", "Needle (d6)", "Old Faithful"], "to": ["Xavier", "Casper"]}),
    ("item edit", {"item": ["Tent", "Amber"], "field": ["name"], "value": ["Old Faithful"]}),
    ("item edit", {"item": ["Amber", "Rope"], "field": ["kind"], "value": ["Tent", "none"]}),
    ("item edit", {"item": ["Tent", "Rope"], "field": ["count"], "value": ["1", "+2"]}),
    ("camp", {}),
    ("item edit", {"item": ["Light Weapons"], "field": ["damage"], "value": ["d6"]}),
    ("inventory", {}),
    ("save", {"skill": ["Initiative"]}),
    ("fight next", {}),
    ("repair", {"item": ["Rope", "Tent"]}),
    ("character set", {"field": ["supplies"], "value": ["0", "+9"]}),
    ("craft", {"item": THINGS}),
    ("travel", {"to": HEXES, "difficult": EITHER}),
    ("travel", {"to": ["C2", "F5", "C7, E7"]}),
    ("gather", {"to": [None, "Thorn Guard"]}),
    ("echo", {}),
]
GM_ACTIONS = [
    *any_table.GM_ACTIONS,
    ("season", {"to": ["summer", "summer", "winter"]}),
    ("day", {"count": [1, 6], "supplies": [0, 1]}),
    (
        "map set",
        {"hex": HEXES, "gift": ["Seeds", "Mousepower"], "echo": [True], "revealed": EITHER, "party": [True]},
    ),
    ("map set", {"hex": ["C3", "E5"], "terrain": ["marsh", "water"]}),
    ("horror add", {"name": ["Wyrm", "Owl"], "hex": HEXES}),
    ("horror move", {"horror": ["Wyrm"], "to": HEXES}),
    ("horror track", {"horror": ["Wyrm"]}),
    ("horror set", {"horror": ["Wyrm"], "field": ["revealed"], "value": ["yes"]}),
    ("pending", {}),
]
LAST_ACTIONS = [
    ("party", {"who": ["Casper"], "group": ["away", "scouts"]}),
    ("horror remove", {"horror": ["Wyrm"]}),
    ("map generate", {}),
    ("character retire", {"name": ["Xavier"], "dead": EITHER, "heir": [None, "Casper"]}),
    ("character retire", {"name": ["Xavier"], "heir": ["Casper", "Pip"]}),
]

# What the GM does first, so that an action is seldom refused.
AT_HOME = ("map set", {"hex": "C5", "party": True})
STAGES = {
    "travel": [AT_HOME],
    "shop": [AT_HOME],
    "item take": [AT_HOME],
    "gather": [("season", {"to": "summer"}), AT_HOME, ("map set", {"hex": "C5", "gift": "Seeds"})],
    "echo": [
        ("season", {"to": "winter"}),
        AT_HOME,
        ("map set", {"hex": "C5", "echo": True, "revealed": True}),
    ],
    "season": [("game set", {"setting": "season", "value": "winter"})],
}


class Burrow(AnyPlay):
    game = WINTERS_BONES
    unseen = {"trodden"}
    actions, gm_actions, stages = ACTIONS, GM_ACTIONS + LAST_ACTIONS, STAGES

    def act(self, by, action):
        reply = super().act(by, action)
        for label in labels_on(reply) if isinstance(reply, Card) else ():
            assert explained(self.game, label), f"/help has nothing on the button {label}"
        return reply

    def set_the_scene(self, do):
        do("character create", name="Xavier", archetype="Palefur", stats="11 12 10 8 9 7 13 14 6")
        do(
            "character create",
            name="Casper",
            archetype="Whiskersmith",
            stats="8 9 12 15 10 11 6 7 13",
            who=FRIEND,
        )
        do("map set", hex="C5", settlement="village", name="Home", party=True, who=GM)
        for player in (PLAYER, FRIEND):
            for name in (*THINGS, "Supplies", "Supplies", "Waxbits"):
                do("item add", name=name, count=5, who=player)


def test_any_play():
    undone = play_at_random(Burrow)
    assert {"Travel", "Gather", "Echo", "Camp", "Ageing", "Buy", "Sell", "Making", "Opposed"} <= undone
