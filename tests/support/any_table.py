"""The commands that every game has, with the values that their options may take in random play."""

FOES = ["Crinwin 1", "Crinwin 2", "Crinwin 1-2", "all"]

ACTIONS = [
    ("counter", {"name": ["Luck"], "by": [1, 2, -1]}),
    ("damage", {"target": [None, None, *FOES]}),
    ("harm", {"amount": ["d4"], "condition": [None, "prone"], "character": FOES}),
    ("clock tick", {"name": ["Flood"], "by": [1, 3, -1]}),
    ("note add", {"name": ["The Maw"], "text": ["Deep.", "Cold.", "It hums."]}),
    ("note add", {"name": ["The Maw"], "kind": ["person", "place", None], "home": [None, "Stonetop"]}),
    ("recap", {}),
]
GM_ACTIONS = [
    *[("foe add", {"name": ["Crinwin"], "count": [2, 3], "hp": [3, 9], "damage": ["d4", "d6 (1 piercing)"]})]
    * 2,
    ("foe attack", {"foe": FOES, "target": ["everyone"], "member": ["1"]}),
    ("foe set", {"foe": FOES, "field": ["hp"], "by": [1, -1]}),
    ("foe remove", {"foe": FOES[:2]}),
    ("fight end", {"group": ["main", "scouts"]}),
    ("foe add", {"name": ["Crinwin"], "hp": [3], "damage": ["d4"], "group": ["scouts"]}),
    ("clock add", {"name": ["Flood"], "size": [4, 6], "secret": [None, None, True, False]}),
    ("character delete", {"name": ["Xavier", "Crew"]}),
    ("gm", {}),
    ("note remove", {"name": ["The Maw"]}),
]
