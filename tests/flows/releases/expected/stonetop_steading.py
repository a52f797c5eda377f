"""What must become of the files and controls that earlier releases kept, for the steading."""

from tests.flows.releases.expected.job import FORM, ann, bob, gm, retired

REWRITTEN = {
    ("stonetop.pull_together", 3): ("job",),
    **{("stonetop.course", version): ("users",) for version in (1, 2)},
    ("stonetop.due", 2): ("working", "date"),
    ("stonetop.disaster", 2): ("date",),
    ("stonetop.shortfall", 2): ("date",),
    ("stonetop.forgotten_tactic", 2): ("date",),
    **{("stonetop.season", version): ("eaten",) for version in (1, 2, 3)},
}

JOBS_0_1_0 = {
    "stonetop homefront": {
        ("deploy", "Diminished"): ann("Stonetop is diminished"),
        ("work", "Fortunes -1"): ann("Fortunes +0 → -1"),
        ("muster", "Defenses +1"): bob("Defenses +0 → +1"),
        ("muster", "No Fortunes lost"): bob("Fortunes +0 → +1"),
        ("borrow", "Convinced: take it"): ann("Taken, until /home"),
        ("borrow", "Leave it"): ann("Left at home"),
        ("refused", "Take it anyway"): bob("Fortunes +0 → -1"),
        ("trade", "Buy it"): bob("Bought"),
        ("trade", "No deal"): bob("No deal"),
    },
    "stonetop autumn": {
        ("autumn", "Population boom"): ann("Population +0 → +1"),
        ("autumn", "Tor's blessing"): bob("+1 to Pull Together"),
        ("autumn", "Undo"): gm("autumn → spring"),
        ("harvest", "Bring in the harvest"): gm("Surplus 1 → 4", 3),
        ("harvest", "Adjust and roll"): gm("The harvest"),
        ("harvest", "Skip it"): gm("Skipped"),
        ("adjust", FORM): gm("Surplus 1 → 6", 3, typed={"by": "+2"}),
    },
    "stonetop winter": {
        ("disaster", "Lacking"): gm("Stonetop is lacking"),
        ("shortfall", "A key NPC dies"): ann("Say who"),
        ("second", "Consume Surplus"): gm("2 Surplus short", 2),
    },
}

GONE_IN_0_2_0 = {}

NEW_IN_0_2_0 = {
    "stonetop forms": {
        ("homebrew", FORM): bob("The dead wake", typed={"trigger": "Blow it", "strong": "The dead wake"}),
        ("unwritten", "Write the move"): bob("The Horn"),
        ("unwritten", "Cancel"): bob("Nothing has changed"),
        ("refused", "Mend it"): gm("Chart a Course"),
        ("between", "Open the form"): ann("Trade & Barter"),
    },
    "stonetop winter": {
        ("pager", "Show 2 more cards"): retired("ann"),
        ("second", "Roll what is owed"): gm("[2] +0 Population = 2", 2),
    },
    "stonetop building": {
        ("mill", "Tick off"): bob("☑ and ~A miller", picks=["A miller who does nothing else"]),
        ("mill", "Pull Together"): bob("Surplus 5 → 4", 5, 5),
        ("mill", "Edit the list"): gm("Mill"),
        ("terms", FORM): gm("☐ a millstone", typed={"steps": "a millstone"}),
        ("hives", "Finish"): ann("Fortunes +1 → +2"),
        ("plan", "Untick"): bob("☐ timber", picks=["timber"]),
        ("plan", "Use the horses"): bob("A bridge", offers="No horses"),
        ("plan", "Close"): gm("This plan is closed"),
        ("work", "Put it toward"): bob("(1/2)", picks=["A bridge"]),
    },
    "stonetop setback": {("owed", "Requirement met"): ann("☑ ~Pull Together: a season~")},
    "stonetop improved": {
        ("gather", "Clear lacking"): ann("no longer lacking"),
        ("hunt", "A weak herd"): bob("a hunt in year 2 would wipe it out"),
        ("renown", "Trade on your name"): bob("Advantage is held"),
        ("deploy", "Palisade"): retired("ann"),
        ("news", "Adjust"): ann("Adjust · News at the Inn · Rhianna"),
    },
    "stonetop upkeep": {
        ("summer", "News at the Inn"): bob("+1 Fortunes = 9", 4, 4),
        ("watch", "Pay after all"): ann("Surplus 2 → 1"),
        ("militia", "Forget a tactic: Archery"): ann("Defenses +1 → +0"),
    },
}
