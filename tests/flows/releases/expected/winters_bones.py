"""What must become of the files and controls that earlier releases kept, for Winter's Bones."""

from tests.flows.releases.expected.job import FORM, ann, bob, gm, retired

# tests/rules/winters_bones/test_upgrades.py says what becomes of these fields.
_REWRITTEN_IN_BOTH_RELEASES = {
    "winters-bones.mouse": ["items"],
    "winters-bones.camp": ["shown"],
    "winters-bones.campfire": ["day"],
    "winters-bones.deal": ["lines", "footer", "broken"],
    "winters-bones.echo": ["lines"],
    "winters-bones.feat": ["title", "lines"],
    "winters-bones.upper-hand": ["title", "lines"],
}
REWRITTEN = {
    **{(kind, 1): fields for kind, fields in _REWRITTEN_IN_BOTH_RELEASES.items()},
    **{(kind, 2): fields for kind, fields in _REWRITTEN_IN_BOTH_RELEASES.items()},
    ("winters-bones.shortfall", 2): ["journey"],
    ("winters-bones.creation", 1): ["waiting", "waiting_touch", "latest"],
}

JOBS_0_1_0 = {
    "mice creation": {
        ("skills", "Tracking"): ann("Tracking 12", 1, 2, 3),
        ("skills", "Fill the rest in order"): ann("Strength 12 · Dexterity 7", *[1, 2, 3] * 8),
        ("skills", "Discard"): ann("Discarded"),
        ("resolve", "Keep 12"): retired("bob"),
        ("resolve", "Roll 4d6"): retired("bob"),
        ("gear", "Two pieces"): retired("gm", picks=["Candle", "Chalk"]),
        ("gear", "Describe"): retired("gm"),
        ("gear", "Finish"): gm("Finishing touches"),
        ("describe", FORM): retired(
            "gm", typed={"name": "Dock", "description": "Grey", "gear": "Rope, Tent"}
        ),
    },
    "mice powers": {
        ("challenge", "Spend it"): bob("Caradoc wins"),
        ("challenge", "Keep it"): bob("Rhianna wins", 11, 9),
        ("feat", "Roll stealth with the Upper Hand"): ann("Success · 12", 19, 12),
        ("tool", "Save with the Upper Hand"): bob("Success · 4", 19, 4, picks=["Barter 10"]),
        ("coup", "Set it alight"): bob("The weapon burns"),
        ("coup", "Or explode"): retired("bob", picks=["Light Weapons"]),
        ("deal", "Pay 3"): ann("Waxbits 10 → 7"),
        ("deal", "Name the price (GM)"): gm("Name the price"),
        ("deal", "Walk away"): ann("No deal"),
        ("price", FORM): gm("1 at 2 Waxbits", typed={"price": "2"}),
    },
    "mice road": {
        ("travel", "Travel on"): bob("Supplies 9 → 8", 1, picks=["C5 · Home (town)"]),
        ("travel", "Gather Seeds"): ann("Seeds 0 → 5", 5),
        ("travel", "Map"): bob("The party at C4"),
        ("travel", "Camp"): bob("Making camp · The party"),
        ("notes", "Reveal The Old Boot"): retired("gm"),
        ("notes", "Early harbinger: The Stoat"): retired("gm"),
        ("notes", "GM's map"): gm("The Stoat at H2 (secret)"),
    },
    "mice camp": {
        ("fire", "Repair"): retired("bob", picks=["Rope (Rhianna)"]),
        ("fire", "Craft"): bob("Candle 0 → 1", 5, picks=["Candle"]),
        ("camp", "for everyone"): gm("Plain rest · d6 Resolve", picks=["Plain rest"]),
        ("camp", "Rest"): gm("Resolve 5 → 9/11", 4, 4, 6),
        ("camp", "My line"): bob("My line · Caradoc"),
        ("camp", "Cancel"): gm("Called off"),
        ("line", "The night"): gm("Hospitality · d8 Resolve", picks=["Hospitality"]),
        ("line", "The condition"): gm("heals Injured", picks=["Heal Injured"]),
        ("line", "Another mouse"): gm("My line · Caradoc", picks=["Caradoc"]),
    },
    "mice echo": {("echo", "Reroll which"): bob("Tracking 6 → 15", 4, 5, 6, picks=["Tracking"])},
    "mice thaw": {
        ("summer", "Age Rhianna"): ann("Strength 11 → 9", *[2, 3, 4] * 9),
        ("sheet", "Age"): bob("Handicraft 15 → 9", *[2, 3, 4] * 9),
        ("owed", "Waive (GM)"): gm("The GM waives it"),
    },
}

GONE_IN_0_2_0 = {}

NEW_IN_0_2_0 = {
    "mice fight": {
        ("fight", "Initiative"): bob("Success · 4", 4),
        ("fight", "Next turn"): ann("▶ Rhianna"),
        ("damage", "Apply to"): ann("Shrew 3 is hurt", picks=["Shrew 3"]),
    },
    "mice gear": {
        ("sell", "Sell 1 whole"): ann("Tent 2 → 1 (whole)"),
        ("sell", "Sell 1 broken"): ann("1 broken at 2 Waxbits"),
        ("sell", "Walk away"): ann("No deal"),
        ("short", "Share and go"): ann("Supplies 10 → 7", 1),
        ("short", "Go without sharing"): ann("Resolve 8 → 5/8", 3, 2, 1),
        ("short", "Cancel"): ann("Called off"),
        ("free", "Choose free gear"): gm("Rope 0 → 1", picks=["Rope"]),
    },
}
