"""What must become of the files and controls that earlier releases kept, for Stonetop's expeditions."""

from tests.flows.releases.expected.job import FORM, ann, bob, gm, retired

REWRITTEN = {
    ("stonetop.camp", 1): ("shown",),
    ("stonetop.camp", 2): ("moves", "shown"),
    ("stonetop.homecoming", 1): ("title", "footer", "log", "steps"),
    ("stonetop.homecoming", 2): ("title", "footer", "log", "steps"),
    ("stonetop.hunting", 1): ("days", "short"),
}

JOBS_0_1_0 = {
    "stonetop camp": {
        ("travel", "Camp"): bob("3 mouths and a mess kit: 1 use"),
        ("travel", "GM notes"): gm("GM notes"),
        ("camp", "Rest"): ann("HP 6 → 15/18", offers="Rest"),
        ("camp", "My line"): bob("My line · Caradoc"),
        ("camp", "No mess kit"): ann("3 mouths: 3 uses"),
        ("camp", "Peaceful"): ann("Peaceful: advantage"),
        ("camp", "Cancel"): ann("Called off"),
        ("line", "Pick"): ann("clears dazed", picks=["Clear dazed"]),
        ("line", "Food"): ann("hungry", picks=["Go without"]),
        ("line", "Someone else"): ann("My line · Moss", picks=["Moss"]),
    },
    "stonetop road": {
        ("course", "Tick off"): ann("you reach The Maw", picks=["a map"]),
        ("course", "Untick"): ann("☐ and wolves", picks=["wolves"]),
        ("course", "Edit the list"): gm("Chart a Course"),
        ("course", "Close"): gm("This course is closed"),
        ("steps", FORM): gm("☐ a boat", typed={"steps": "a boat"}),
        ("struggle", "STR"): bob("Caradoc: 10,", 4, 4),
        ("struggle", "Roll for a follower"): bob("Struggle as One · Moss", picks=["Moss"]),
        ("struggle", "out of a spot"): gm("so no XP", picks=["Rhianna"]),
        ("struggle", "Add 1"): ann("Rhianna: 7,", picks=["Preparation: Rhianna"]),
        ("struggle", "Done"): gm("+2 WIS = 6"),
        ("follower", "Roll with"): bob("+1 swift = 9", 4, 4, picks=["Fits: swift"]),
        ("forage", "Provisions"): ann("Provisions 0 → 3", 3, 1),
        ("forage", "Discovery"): ann("Pick 1 more", 3),
        ("forage", "Preparation"): ann("+1 Preparation = 11", 3),
        ("missed", "Take back XP"): bob("XP 1 → 0"),
        ("pending", "Show older"): gm("Caradoc"),
        ("help", "Pending"): ann("Forage · Rhianna"),
    },
    "stonetop homecoming": {
        ("home", "Clear diminished"): ann("no longer diminished"),
        ("home", "All came back"): ann("Back safely: Cart"),
        ("home", "Lost: Cart"): ann("Lost: one cart"),
        ("home", "Meet with Disaster"): gm("Fortunes +1 → +0"),
        ("home", "No disaster"): gm("No disaster comes of it"),
    },
}

GONE_IN_0_2_0 = {
    "stonetop road": [("struggle", "Add 1")],
}

NEW_IN_0_2_0 = {
    "stonetop road": {
        ("struggle", "Improve or adjust"): ann("Rhianna: 7,", picks=["Preparation: Rhianna"]),
        ("effect", "Home on the Range: Rhianna"): retired("ann"),
    },
    "stonetop weather": {
        ("travel", "Weather"): ann("A cool rain", 2),
        ("weather", "Early spring"): ann("Weather · Early spring\nFoul", 1),
        ("turning", "Weather later"): ann("~d6 [6]~, d6 [1] · disadvantage", 6, 1),
    },
    "stonetop comforts": {("camp", "Break Bread · off"): retired("bob")},
    "stonetop wilds": {
        ("travel", "On the Hoof · Rhianna"): retired("ann"),
        ("recover", "Healer's Arts: 1 Stock · Caradoc"): retired("bob"),
        ("loyal", "Adjust"): ann("Adjust · Loyal to the End · Companion"),
    },
}
