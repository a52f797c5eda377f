"""What must become of the files and controls that earlier releases kept, for Stonetop's moves and fights."""

from tests.flows.releases.expected.job import ann, bob, gm, retired

_ROLLS = (
    *("roll", "defend", "seek_insight", "interfere", "persuade", "deaths_door", "loyal_to_the_end"),
    *("clash", "let_fly", "playbook_move", "forage", "requisition", "trade", "deploy", "muster"),
    *("pull_together", "season", "aurochs_hunt", "inn_news", "heroic_reputation"),
)
_OF_A_ROLL = ("title", "log", "roll", "taken", "dropped", "wielding", "date")
_OF_AN_AMOUNT = (
    *("who", "title", "before", "working", "rolled", "parts", "unit", "after", "givers", "dice", "piercing"),
    *("ignores_armor", "area", "struck", "pool", "terms", "tags", "targets", "weapon", "member", "used"),
    *("harm", "wounds"),
)

# test_open_rolls.py says what becomes of these fields.
REWRITTEN = {
    ("stonetop.toll", 2): ("date",),
    **{(f"stonetop.{kind}", version): _OF_A_ROLL for kind in _ROLLS for version in (1, 2, 3)},
    **{("stonetop.amount", version): _OF_AN_AMOUNT for version in (1, 2, 3)},
    **{("stonetop.struggle", version): ("efforts",) for version in (1, 2, 3)},
    ("stonetop.blow", 2): ("who", "wounds", "lines", "softening", "used", "givers"),
    ("stonetop.fallen", 1): ("lines",),
    ("stonetop.care", 1): ("members", "lines", "used", "given", "givers"),
    ("stonetop.for_whom", 1): ("deed",),
}

JOBS_0_1_0 = {
    "stonetop fight": {
        ("clash", "Weapon"): bob("Clash · Caradoc", picks=["Spear"]),
        ("clash", "Damage, and keep clear"): bob("= 7 damage", 7),
        ("clash", "Damage +1d6"): bob("= 9 damage", 7, 2),
        ("clash", "Burn Brightly"): bob("XP 8 → 6"),
        ("damage", "Burn Brightly"): bob("= 7 damage"),
        ("defend", "Take the hit"): retired("ann"),
        ("defend", "Strike back"): retired("ann"),
        ("defend", "Threat is over"): ann("Readiness 3 → 0"),
        ("let fly", "Deplete ammo"): ann("full → low ammo", 4),
        ("let fly", "Expose yourself"): ann("= 4 damage", 4),
    },
    "stonetop falling": {
        ("fallen", "Death's Door"): ann("HP 0 → 1/18", 5, 5),
        ("door", "Take back XP"): bob("XP 1 → 0"),
        ("crew", "Death's Door · #2"): bob("Death's Door · The Crew (#2)", 5, 5),
    },
    "stonetop people": {
        ("insight", "Act on it"): ann("Advantage is held"),
        ("interfere", "Who carries on"): ann("Rhianna carries on, with disadvantage", picks=["Rhianna"]),
        ("aid", "for whom"): ann("Advantage for Caradoc", picks=["Caradoc"]),
        ("stat", "DEX +1"): ann("+1 DEX = 7", 3, 3),
        ("bolster", "A month"): ann("Preparation 0 → 2"),
        ("session", "What did"): gm("Everyone +2", picks=["We stand better with our neighbors"]),
        ("session", "instinct"): ann("Rhianna +1: instinct", picks=["Rhianna"]),
        ("session", "Mark XP"): gm("Caradoc: XP 0 → 1"),
    },
}

GONE_IN_0_2_0 = {}

NEW_IN_0_2_0 = {
    # A Heavy is Dangerous, and so rolls damage with advantage.
    "stonetop fight": {
        ("clash", "Damage, and keep clear"): bob("= 7 damage", 7, 4),
        ("clash", "Damage +1d6"): bob("= 9 damage", 7, 4, 2),
        ("defend", "Take the hit"): ann("Readiness 3 → 2"),
        ("defend", "Strike back"): ann("= 2 damage", 8, 2),
    },
    "stonetop foes": {
        ("fight", "Figures (GM)"): gm("Hagr: HP 20/20"),
        ("fight", "End (GM)"): gm("Still standing: Hagr"),
        ("damage", "Apply to Hagr"): bob("Hagr is hurt"),
        ("damage", "Payback"): retired("bob"),
        ("damage", "Adjust"): bob("Adjust · Damage · Caradoc"),
        ("adjust damage", "Change it by"): bob("= 8 damage", picks=["+2"]),
        ("harm", "Uncanny Reflexes"): retired("bob"),
        ("harm", "Halve an attack · Rhianna"): ann("HP 20 → 14/20"),
        ("harm", "Adjust"): bob("Adjust · Harm · Caradoc"),
        ("adjust harm", "Change it by"): bob("HP 20 → 9/20", picks=["+1 armor"]),
        ("follower", "Dead"): gm("Moss has died"),
    },
    "stonetop rulings": {
        ("roll", "Adjust"): ann("Adjust · Know Things · Rhianna"),
        ("adjust", "Change it by"): gm("+1 adjusted = 7 · Weak hit", picks=["+1"]),
        ("load", "Small item"): ann("Tin\nHave What You Need · Rhianna\nSmall items not yet chosen 4 → 3"),
        ("load", "I meant: Tinderbox"): ann(
            "Tinderbox\nHave What You Need · Rhianna\nslow\nSmall items not yet chosen 4 → 3"
        ),
        ("load", "Cancel"): ann("Nothing has changed"),
        ("camp", "Start afresh"): bob("2 uses.\nWaiting for"),  # and is no longer peaceful
    },
    "stonetop lending": {
        ("card", "Notes are shared"): retired("bob"),
        ("talked", "Spend Nerve"): ann("Nerve 3/3"),
        ("nerve", "Point elsewhere"): retired("ann"),
        ("nerve", "Roll: +CHA"): ann("-1 CHA = 7", 4, 4),
        ("ambush", "Chronicler of Stonetop: Diligence · Caradoc"): retired("bob"),
        ("ambush", "Damage +1d4"): retired("ann"),
        ("camp", "Break Bread · Caradoc"): retired("bob"),
    },
    "stonetop invoking": {
        ("toll", "Dazed"): ann("Disadvantage on INT and WIS"),
        ("toll", "Auspicious Birth"): ann("Auspicious Birth 1 → 0"),
        ("invoked", "Bath of Healing Light"): ann("Bath of Healing Light · Rhianna", offers="Heal 5 HP"),
        ("whom", "For whom"): ann("HP 12 → 17/20", picks=["Caradoc"]),
    },
}
