"""The job of each control that 0.2.0 posted. Where a scene is as it was in 0.1.0, so are its jobs."""

from tests.flows.releases.jobs import v0_1_0
from tests.flows.releases.jobs.job import FORM, ann, bob, gm

# Controls that 0.2.0 no longer posts.
GONE = {
    "stonetop creation": [("panel", "playbook moves"), ("panel", "Other moves"), ("moves", FORM)],
    "stonetop road": [("struggle", "Add 1")],
}

NEW = {
    "no campaign": {("secret", "Reveal"): ann("Revealed roll 1d20 · ann\n1d20 [17]")},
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
    "long reply": {("first", "Next"): gm("Page 2 of 2"), ("second", "Previous"): gm("Page 1 of 2")},
    "stonetop road": {
        ("struggle", "Improve or adjust"): ann("+1 Preparation = 7", picks=["Preparation: Rhianna"]),
        ("effect", "Home on the Range: Rhianna"): ann("= 6, counted as 7-9 (Home on the Range)"),
    },
    # A Heavy is Dangerous, and so rolls damage with advantage.
    "stonetop fight": {
        ("clash", "Damage, and keep clear"): bob("= 7 damage", 7, 4),
        ("clash", "Damage +1d6"): bob("= 9 damage", 7, 4, 2),
    },
    "stonetop foes": {
        ("fight", "Figures (GM)"): gm("Hagr: HP 20/20"),
        ("fight", "End (GM)"): gm("Still standing: Hagr"),
        ("damage", "Apply to Hagr"): bob("Hagr is hurt"),
        ("damage", "Payback"): bob("= 9 damage", 3),
        ("damage", "Adjust"): bob("Adjust · Damage · Caradoc"),
        ("adjust damage", "Change it by"): bob("= 8 damage", picks=["+2"]),
        ("harm", "Uncanny Reflexes"): bob("HP 20 → 13/20", 4),
        ("harm", "Halve an attack · Rhianna"): ann("HP 20 → 14/20"),
        ("harm", "Adjust"): bob("Adjust · Harm · Caradoc"),
        ("adjust harm", "Change it by"): bob("HP 20 → 9/20", picks=["+1 armor"]),
        ("follower", "Dead"): gm("Moss has died"),
    },
    "stonetop rulings": {
        ("roll", "Adjust"): ann("Adjust · Know Things · Rhianna"),
        ("adjust", "Change it by"): gm("+1 adjusted = 7 · Weak hit", picks=["+1"]),
        ("load", "Small item"): ann("Tin\nUndefined small 4 → 3"),
        ("load", "I meant: Tinderbox"): ann("Tinderbox (slow)\nUndefined small 4 → 3"),
        ("load", "Cancel"): ann("Nothing has changed"),
        ("camp", "Start afresh"): bob("Rhianna feeds Caradoc.\nTell the GM"),  # and is no longer peaceful
    },
    "stonetop weather": {
        ("travel", "Weather"): ann("d6 [2] · A cool rain", 2),
        ("weather", "Early spring"): ann("Weather · Early spring\nd6 [1]", 1),
        ("turning", "Weather later"): ann("~d6 [6]~, d6 [1] · disadvantage", 6, 1),
    },
    "stonetop forms": {
        ("homebrew", FORM): bob("The dead wake", typed={"trigger": "Blow it", "strong": "The dead wake"}),
        ("unwritten", "Write the move"): bob("The Horn"),
        ("unwritten", "Cancel"): bob("Nothing has changed"),
        ("refused", "Mend it"): gm("Chart a Course"),
        ("between", "Open the form"): ann("Trade & Barter"),
    },
    "stonetop finishing": {
        ("made", "Finish sheet"): ann("Which other move do you have?"),
        ("panel", "?"): ann("Expert Tracker · Stalker · Mental Map", picks=["Mental Map"]),
        ("panel", "Read them"): ann("Call the Shot: "),
        ("panel", "Later"): ann("That is all for now"),
        ("panel", "By hand"): ann("Not asked again"),
        ("panel", "Describe"): ann("Describe"),
        ("describe", FORM): ann("Appearance: Lean", typed={"appearance": "Lean", "instinct": ""}),
        ("versatile", "From which playbook"): bob(
            "Which move do you pick up?", picks=["Fox"], offers="Ambush"
        ),
    },
    "stonetop lending": {
        ("card", "Notes are shared"): bob("Diligence 2 → 3"),
        ("talked", "Spend Nerve"): ann("Nerve 3/3"),
        ("nerve", "Point elsewhere"): ann("Nerve 3 → 2"),
        ("nerve", "Roll: +CHA"): ann("-1 CHA = 7", 4, 4),
        ("ambush", "Chronicler of Stonetop: Diligence · Caradoc"): bob("+1 Chronicler of Stonetop = 9"),
        ("ambush", "Damage +1d4"): ann("Damage +1d4", offers="Deal damage"),
        ("camp", "Break Bread · Caradoc"): bob("+1d8 HP from Break Bread"),
    },
    "stonetop comforts": {("camp", "Break Bread · off"): bob("Caradoc feeds Rhianna.\nTell the GM")},
    "stonetop invoking": {
        ("toll", "Dazed"): ann("Dazed: disadvantage on INT and WIS"),
        ("toll", "Auspicious Birth"): ann("Auspicious Birth 1 → 0"),
        ("invoked", "Bath of Healing Light"): ann("Bath of Healing Light · Rhianna", offers="Heal 5 HP"),
        ("whom", "For whom"): ann("HP 12 → 17/20", picks=["Caradoc"]),
    },
    "stonetop wilds": {
        ("travel", "On the Hoof · Rhianna"): ann("Provisions 0 → 4", 4),
        ("recover", "Healer's Arts: 1 Stock · Caradoc"): bob("Stock 3 → 2/3\nHP 12 → 17/18"),
        ("loyal", "Adjust"): ann("Adjust · Loyal to the End · Companion"),
    },
    "stonetop growing": {
        ("home", "Convalesce"): ann("HP 13 → 18/18"),
        ("home", "Refill"): ann("Stock 1 → 3"),
        ("home", "Level Up"): ann("Level 1 → 2 · XP 8 → 0"),
        ("level", "new move"): bob("Max HP 20 → 24", picks=["Carved Out of Wood"]),
        ("again", "Another triumph"): ann("Fortunes +2 → +3"),
        ("again", "Cancel"): ann("Nothing has changed"),
    },
    "stonetop winter": {
        ("pager", "Show 2 more cards"): ann("Winter's shortfall"),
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
        ("deploy", "Palisade"): ann("= 10 · Strong hit", 6),
        ("news", "Adjust"): ann("Adjust · News at the Inn · Rhianna"),
    },
    "stonetop upkeep": {
        ("summer", "News at the Inn"): bob("+1 Fortunes = 9", 4, 4),
        ("watch", "Pay after all"): ann("Surplus 2 → 1\nIt stands again"),
        ("militia", "Forget a tactic: Archery"): ann("It forgets Archery.\nDefenses +1 → +0"),
    },
    "mice fight": {
        ("fight", "Initiative"): bob("against Dexterity 9: Success", 4),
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
    "plain sheets": {
        ("save", "Roll again"): ann("Success (needs ≤ 9 (STR))", 9),
        ("damage", "Apply to Wight"): ann("Wight is hurt"),
    },
}

JOBS = {
    scene: {key: job for key, job in v0_1_0.JOBS.get(scene, {}).items() if key not in GONE.get(scene, ())}
    | NEW.get(scene, {})
    for scene in v0_1_0.JOBS | NEW
}
