"""What must become of the files and controls that earlier releases kept, for Stonetop's gear."""

from tests.flows.releases.expected.job import FORM, ann, bob, retired

REWRITTEN = {
    ("stonetop.veto", 1): ("name", "count", "owned", "uses", "lines", "diamonds", "circles", "supplies"),
}

JOBS_0_1_0 = {
    "stonetop packing": {
        ("have", "Veto"): bob("not yet chosen 1 → 2"),
        ("panel", "Supplies and gear"): retired("ann", picks=["Supplies", "More supplies"]),
        ("panel", "Weapons"): retired("ann", picks=["Shield"]),
        ("panel", "Small items"): retired("ann", picks=["Chalk"]),
        ("panel", "Undefined load"): retired("ann", picks=["4 undefined"]),
        ("panel", "Outfit"): ann("Supplies, Spear, Rope, 1 load not yet chosen"),
        ("panel", "Same as last time"): ann("Supplies, Spear, 2 load not yet chosen"),
        ("panel", "Type a list"): ann("Outfit"),
        ("panel", "Cancel"): ann("Nothing has changed"),
        ("list", FORM): ann("Load 2 (light)", typed={"items": "maul"}),
    },
}

GONE_IN_0_2_0 = {}

NEW_IN_0_2_0 = {}
