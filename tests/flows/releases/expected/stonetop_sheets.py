"""What must become of the files and controls that earlier releases kept, for Stonetop's sheets."""

from tests.flows.releases.expected.job import FORM, ann, bob, retired

REWRITTEN = {
    ("stonetop.hero", 1): ("advantage", "disadvantage"),
    ("stonetop.hero", 3): ("listed", "started"),
    ("stonetop.follower", 1): ("advantage", "disadvantage"),
    ("stonetop.creation", 1): ("moves",),
    ("stonetop.finishing", 1): ("title", "opening", "whole"),
}

JOBS_0_1_0 = {
    "stonetop creation": {
        ("made", "Outfit"): bob("Outfit · Caradoc"),
        ("panel", "gets +2"): retired("ann", picks=["STR +2"]),
        ("panel", "playbook moves"): retired("ann", picks=["Pack Horse"]),
        ("panel", "Create"): ann("the Ranger"),
        ("panel", "Other moves"): retired("ann"),
        ("panel", "Cancel"): ann("No character was made"),
        ("moves", FORM): retired("ann", typed={"moves": "Old Grudge"}),
    },
    "stonetop followers": {
        ("persuade", "Who goes along"): ann("Rhianna: XP 0 → 1", picks=["Rhianna"]),
        ("again", "Pay again"): ann("Loyalty 1/3 → 2/3"),
        ("again", "Cancel"): ann("Nothing has changed"),
        ("order", FORM): ann("+1 swift = 9", 4, 4, 1, typed={"0": "Moss", "1": "Forage", "2": "swift"}),
        ("asking", "Make the move"): ann("Order Followers"),
    },
}

GONE_IN_0_2_0 = {
    "stonetop creation": [("panel", "playbook moves"), ("panel", "Other moves"), ("moves", FORM)],
}

NEW_IN_0_2_0 = {
    "stonetop finishing": {
        ("made", "Finish sheet"): ann("Which other move do you have?"),
        ("panel", "?"): ann("Expert Tracker · Stalker · Mental Map", picks=["Mental Map"]),
        ("panel", "Read them"): ann("A Safe Place: "),
        ("panel", "Later"): ann("That is all for now"),
        ("panel", "By hand"): ann("Not asked again"),
        ("panel", "Describe"): ann("Describe"),
        ("describe", FORM): ann("Appearance: Lean", typed={"appearance": "Lean", "instinct": ""}),
        ("versatile", "From which playbook"): bob(
            "Which move do you pick up?", picks=["Fox"], offers="Ambush"
        ),
    },
    "stonetop growing": {
        ("home", "Convalesce"): ann("HP 13 → 18/18"),
        ("home", "Refill"): ann("Stock 1 → 3"),
        ("home", "Level Up"): ann("Level 1 → 2 · XP 8 → 0"),
        ("level", "new move"): bob("Max HP 20 → 24", picks=["Carved Out of Wood"]),
        ("again", "Another triumph"): ann("Fortunes +2 → +3"),
        ("again", "Cancel"): ann("Nothing has changed"),
    },
}
