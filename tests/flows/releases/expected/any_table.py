"""What must become of the files and controls that earlier releases kept, for every game."""

from tests.flows.releases.expected.job import FORM, ann, bob, gm, retired

REWRITTEN = {("table.paste", 1): ("problem",)}

JOBS_0_1_0 = {
    "no campaign": {
        ("roll", "Roll again"): bob("= 12", 5, 6),
        ("secret", "Reveal"): retired("ann"),
        ("help", "All commands"): ann("/character create"),
    },
    "journal": {
        ("start", "Help"): ann("you play Rhianna"),
        ("switch", "Sheet"): bob("HP 15/18"),
        ("harm", "Undo"): ann("18/18"),
        ("away", "Party"): ann("Away\nCaradoc: HP 20/20"),
        ("undone", "Redo"): bob("15/20"),
        ("history", "Older"): ann("XP 0 → 1"),
        ("older", "Newest"): ann("HP 20 → 15/20"),
    },
    "dice and tables": {
        ("named", "Roll again"): gm("= 13", 5, 6),
        ("long", "Roll again"): retired("bob"),
        ("secret", "Reveal"): retired("gm"),
        ("secret", "Roll again"): gm("Secret roll 1d20 · gm\n1d20 [2]", 2),
        ("imported", "Show all"): gm("15 Find 15 · worth: 150"),
        ("page", "Next"): gm("30 Find 30 · worth: 300"),
        ("drawn", "Roll again"): bob("Find 17", 17),
        ("plot", "Reveal"): retired("gm"),
        ("paste", FORM): gm("2 rows, rolled with d4", typed={"rows": "1-3 Sleet\n4 Sun"}),
        ("unpasted", "Paste the table"): gm("Table: Skies"),
        ("unpasted", "Cancel"): gm("Not imported · Skies"),
    },
    "leaving": {
        ("forget", "Forget me"): bob("Your sheets are erased"),
        ("forget", "Cancel"): bob("Cancelled"),
        ("delete", "Delete"): gm("Deleted · The Great Wood"),
    },
}

GONE_IN_0_2_0 = {}

NEW_IN_0_2_0 = {
    "no campaign": {("secret", "Reveal"): retired("ann")},
    "second thoughts": {
        ("remove", "Remove"): bob("Undone: New character · Caradoc"),
        ("remove", "Cancel"): bob("Cancelled"),
        ("theirs", "Undo mine instead"): gm("Surplus 4 → 1"),
    },
    "unclear tables": {
        ("header", "The first line is a header"): gm("2 rows, rolled with d2"),
        ("refused", "Mend it"): gm("Table: Skies"),
    },
    "story": {
        ("clock", "Tick"): bob("Flood 2 → 3/6"),
        ("secret clock", "Tick"): gm("Betrayal 1 → 2/4"),
        ("counter", "Spend"): bob("Favors 2 → 1/5"),
        ("counter", "+1"): bob("Favors 2 → 3/5"),
        ("macro", "Roll again"): ann("2d8 [7, 8] + 3 = 18", 7, 8),
    },
    "sittings": {("recap", "Earlier"): ann("Found: Amber idol")},
    "long reply": {("first", "Next"): retired("gm"), ("second", "Previous"): retired("gm")},
}
