"""What must become of the files and controls that earlier releases kept, for Stonetop's gear."""

from tests.flows.releases.expected.job import FORM, ann, bob

REWRITTEN = {
    ("stonetop.veto", 1): ("name", "count", "owned", "uses", "lines", "diamonds", "circles", "supplies"),
}

JOBS_0_1_0 = {
    "stonetop packing": {
        ("have", "Veto"): bob("not yet chosen 1 → 2"),
        ("panel", "Supplies and gear"): ann("Supplies 8", picks=["Supplies", "More supplies"]),
        ("panel", "Weapons"): ann("Load 5 (normal) · Supplies 4 · Armor 1", picks=["Shield"]),
        ("panel", "Small items"): ann("Chalk, 3 undefined", picks=["Chalk"]),
        ("panel", "Undefined load"): ann("Load 7 (heavy)", picks=["4 undefined"]),
        ("panel", "Outfit"): ann("Supplies, Spear, Rope, 1 undefined"),
        ("panel", "Same as last time"): ann("Supplies, Spear, 2 undefined"),
        ("panel", "Type a list"): ann("Outfit"),
        ("panel", "Cancel"): ann("Nothing has changed"),
        ("list", FORM): ann("Load 2 (light)", typed={"items": "maul"}),
    },
}

GONE_IN_0_2_0 = {}

NEW_IN_0_2_0 = {}
