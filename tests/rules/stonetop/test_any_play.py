"""Whatever the party and their GM type or press."""

import random
import re
from dataclasses import replace

import pytest

from bot.core.card import Card
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.improvement import improvements
from bot.games.stonetop.content.insert import INSERT_NAMES, insert_entries
from bot.games.stonetop.content.playbook import makeable, playbooks
from bot.games.stonetop.game import STONETOP
from bot.games.stonetop.people import introductions
from bot.games.stonetop.state import STATS, Follower, Hero
from tests.support import any_table
from tests.support.any_play import AnyPlay, play_at_random
from tests.support.paper import FRIEND, GM
from tests.support.stonetop_words import proofread

pytestmark = pytest.mark.slow

NAMES = ["Rhianna", "Caradoc", "Crew"]
THINGS = ["supplies", "provisions", "bow", "shield", "undefined", "lamp", "knife", "sword"]
IMPROVEMENTS = [*(one.name for one in improvements().values()), "Bathhouse"]
THREATS = ["Hushed Swyn", "Hushed Pox"]
EITHER = [False, True]
WHO = {"character": [None, None, "Crew"]}
ONE = {"character": ["Crew"], "member": ["1", "2", "3"]}

# Each command, with the values that its options may take.
ACTIONS = [
    *any_table.ACTIONS,
    *[("move", {"name": list(MOVES), "stat": STATS, **WHO})] * 6,
    ("move", {"name": list(MOVES), "say": ["I step forward."]}),
    ("order", {"follower": ["Crew"], "move": list(MOVES), "fits": ["brave"]}),
    ("outfit", {"items": ["supplies x2, mess kit, bow, bedroll, 2 undefined"], **WHO}),
    ("outfit", WHO),
    ("forage", WHO),
    ("recover", WHO),
    ("damage", WHO),
    ("have", {"item": THINGS, **WHO}),
    ("item add", {"name": THINGS, **WHO}),
    ("inventory", {}),
    ("item use", {"item": THINGS, **WHO}),
    ("item drop", {"item": THINGS, **WHO}),
    ("item give", {"item": THINGS, "to": NAMES, **WHO}),
    ("harm", {"amount": ["2d10"], "condition": ["dazed"], "member": ["all"], **WHO}),
    ("harm", {"amount": ["d6"], "member": ["1", "2"], "character": ["Crew"]}),
    ("item add", {"name": THINGS, **ONE}),
    ("item use", {"item": THINGS, **ONE}),
    ("item drop", {"item": THINGS, **ONE}),
    ("item give", {"item": THINGS, "to": NAMES, **ONE}),
    (
        "item edit",
        {"item": THINGS, "field": ["carried by"], "value": ["everyone", "#1"], "character": ["Crew"]},
    ),
    ("move", {"name": ["Defend", "Clash", "Death's Door"], **ONE}),
    ("have", {"item": THINGS, **ONE}),
    ("item drop", {"item": ["undefined", "supplies"], **ONE}),
    ("have", {"item": ["Tin", "anvil"], **WHO}),
    ("character set", {"field": ["members"], "by": [-1, 1, 2], "character": ["Crew"]}),
    ("character set", {"field": ["status"], "value": ["dead", "active", "active"], **ONE}),
    ("heal", {"amount": ["d6"], **WHO}),
    ("camp", {}),
    ("travel", {"days": [1, 2, 3]}),
    ("struggle", {}),
    ("home", {"triumphant": EITHER}),
    ("requisition", {"asset": ["horse", "cart"], "surplus": [0, 1], **WHO}),
    ("trade", {"item": THINGS, "selling": EITHER, **WHO}),
    ("follower add", {"name": ["Dog", "Mule", "Goat"], "party": [True], "damage": ["d8 (hand, grabby)"]}),
    ("follower add", {"name": ["Sheep", "Bess"], "kind": [None, "horse"]}),
    ("trade", {"item": ["dog", "2 goats", "mule"], **WHO}),
    ("damage", {"character": ["Crew"]}),
    ("follower pay", {"follower": ["Crew"]}),
    ("follower spend", {"follower": ["Crew"]}),
    ("follower dismiss", {"follower": ["Crew"], "member": ["3"]}),
    *[("improvement start", {"name": IMPROVEMENTS})] * 2,
    ("improvement show", {"name": [None, *IMPROVEMENTS]}),
    ("move", {"name": ["Aurochs Hunt", "News at the Inn", "Gather at the Inn", "Heroic Reputation", "Orb"]}),
    ("homebrew add", {"name": ["Orb", "Letter"], "stat": ["WIS", None]}),
    ("plan show", {}),
    ("npc", {"name": [None, "Bryn", "The Maw"], "home": [None, "Marshedge", "The Maw"]}),
    ("steading show", {}),
    ("character set", {"field": ["pronouns", "origin"], "value": ["they/them", "none"]}),
]
GM_ACTIONS = [
    *[("improvement add", {"name": IMPROVEMENTS})] * 3,
    ("improvement remove", {"name": IMPROVEMENTS}),
    ("plan make", {"goal": ["A bridge"], "steps": ["a site; Pull Together twice, 1 Fortunes"]}),
    *[("foe add", {"name": ["Crinwin", "Broodfather"], "count": [2, 7]})] * 2,
    ("foe attack", {"foe": ["Broodfather"], "target": ["Rhianna"], "attack": [None, "maw"]}),
    ("foe attack", {"foe": ["Crinwin"], "target": ["Crew"], "as_group": [True]}),
    ("foe set", {"foe": ["all"], "field": ["armor exceptions"], "value": ["0 against iron", "none"]}),
    ("homebrew remove", {"name": ["Orb"]}),
    *any_table.GM_ACTIONS,
    ("season", {}),
    ("steading disaster", {}),
    ("steading set", {"field": ["surplus", "prosperity"], "by": [1]}),
    ("course chart", {"destination": ["The Barrow"], "steps": ["a guide OR a map; wolves"]}),
    (
        "course chart",
        {"destination": ["The Barrow", "Hushed Vale"], "steps": ["a guide; wolves"], "secret": [True]},
    ),
    ("course show", {"secret": EITHER}),
    *[
        (
            "threat add",
            {"name": THREATS, "type": ["Villain", ""], "portents": ["Tracks; Raids"], "doom": ["Ruin"]},
        )
    ]
    * 2,
    ("threat advance", {"name": THREATS}),
    ("threat show", {"name": [None, *THREATS]}),
    ("threat set", {"name": THREATS, "field": ["name", "portents", "doom"], "value": THREATS}),
    ("threat remove", {"name": THREATS}),
    ("pending", {}),
    ("party", {"who": ["Rhianna, Caradoc", "Caradoc"], "group": ["scouts", "main"]}),
]


class Village(AnyPlay):
    game = STONETOP
    unseen = {"id", "last_outfit", "loot", "day_began", "came_home"}
    actions, gm_actions = ACTIONS, GM_ACTIONS

    def act(self, by, action):
        reply = super().act(by, proofread(action))
        if isinstance(reply, Card):
            for card in (reply, *reply.then):
                is_seen_by_a_player = by != GM or not card.private
                if is_seen_by_a_player:
                    shown = f"{card.texts()} {card.all_controls}"
                    assert not any(name in shown for name in THREATS), shown
        return reply

    def assert_all_named_are_known_by_id(self, record):
        """A trade for a dog names the kind of animal, and not the party's follower who is called Dog."""
        if record.title.startswith("Trade & Barter"):
            record = replace(record, text=re.sub("Dog|Mule|Goat", "", record.text))
        super().assert_all_named_are_known_by_id(record)

    def set_the_scene(self, do):
        do("character create", name="Rhianna", archetype="Ranger", stats="0 1 0 2 1 -1")
        do("character create", name="Caradoc", archetype="Heavy", stats="2 1 -1 0 1 0", who=FRIEND)
        do("follower add", name="Crew", members=3, tags="brave")
        do("character set", field="xp", value="30")
        for name in ("Inn", "Aurochs Hunting", "Standing Watch"):
            do("improvement add", name=name, who=GM)
        self.paper.fill(do("homebrew add", name="Orb"), {"trigger": "When you look", "weak": "It looks back"})
        for name in NAMES:
            do("outfit", items="supplies x2, spear, bow, 2 undefined", character=name, who=GM)


def test_any_play():
    assert {"Forage", "Harm", "Make", "Travel", "Seasons", "Outfit", "Struggle"} <= play_at_random(Village)


FOUND = ["A cracked flute", "Red Scepter", "Twisted Spear", "Ring of Daagon", "Hec'tumel Codex", "Glass Eye"]
NEVER_FOUND = ["Whispering Rocks", "Hushed Bell"]
THEIR_MOVES = [
    "Practice the Flute",
    "Dancing Wind Spirit",
    "Charge the Scepter",
    "Burning Hatred",
    "Cast a Codex Spell",
    "Call Up the Deep Ones",
    "Glass Eye",
]


class Collectors(Village):
    """Arcana are found, marked, used and passed around. The GM also reads two that nobody ever finds."""

    actions = [
        *[("arcanum show", {"name": [None, *FOUND, "Rocks", "Hushed"], "character": [None, None, *NAMES]})]
        * 8,
        *[("move", {"name": THEIR_MOVES})] * 6,
        *[("item give", {"item": FOUND, "to": NAMES})] * 2,
        ("item drop", {"item": FOUND}),
        ("outfit", {"items": ["flute, scepter", "supplies"]}),
        ("character set", {"field": ["consequences"], "value": ["none"]}),
        *((command, {}) for command in ("sheet", "camp", "home", "pending")),
    ]
    gm_actions = [
        *[("arcanum give", {"name": FOUND, "character": NAMES, "back": EITHER})] * 4,
        ("arcanum show", {"name": NEVER_FOUND}),
        ("arcanum add", {"name": ["Hushed Bell"]}),
        ("arcanum remove", {"name": ["Glass Eye", "Hushed Bell"]}),
    ]

    def act(self, by, action):
        reply = super().act(by, action)
        if isinstance(reply, Card):
            for card in (reply, *reply.then):
                if by != GM or not card.private:
                    shown = f"{card.texts()} {card.all_controls}"
                    assert not any(name in shown for name in NEVER_FOUND), shown
        return reply

    def set_the_scene(self, do):
        super().set_the_scene(do)
        for name in ("Glass Eye", "Hushed Bell"):
            front = {"about": "It is old.", "marks": "1", "consequences": "It cracks."}
            self.paper.fill(do("arcanum add", name=name, who=GM), front, by=GM)
        for name in FOUND[:4]:
            do("arcanum give", name=name, character="Rhianna", who=GM)
            card = self.paper.press(do("arcanum show", name=name), "More", by=GM)
            self.paper.pick(card, "Correct it", "Fill every box", by=GM)


def test_any_play_with_arcana():
    assert {"A", "Consequence"} <= play_at_random(Collectors, evenings=2)


OWN_MOVES = [one.name for one in makeable().values() if one.can_be_made]
THEIRS = {
    "Rhianna": ("Blessed", "Ranger", "Marshal", "Fox"),
    "Caradoc": ("Heavy", "Judge", "Lightbearer", "Would-be Hero"),
}
SOME = [
    f"{sign}{name}"
    for sign in "+-"
    for name in ("Improved Stat", "Veteran Crew", "Animal Companion", "Versatile")
]


class Heroes(Village):
    """Each has a score of moves from several playbooks."""

    unseen = {*Village.unseen, "listed", "gained_at", "started", "origin"}
    actions = [
        *[("move", {"name": OWN_MOVES})] * 8,
        *[("move", {"name": ["Clash", "Defend", "Let Fly", "Know Things", "Level Up", "End of Session"]})]
        * 4,
        *[("harm", {"amount": ["d10", "4"], "condition": [None, "dazed"]})] * 3,
        ("character set", {"field": ["moves"], "value": SOME}),
        ("character set", {"field": ["background"], "value": ["Scion", "Vessel", "Initiate", "none"]}),
        *(
            (command, {})
            for command in ("sheet", "damage", "recover", "camp", "travel", "home", "struggle", "forage")
        ),
    ]
    gm_actions = [*any_table.GM_ACTIONS, ("season", {})]

    def assert_all_named_are_known_by_id(self, record):
        """A follower is not named by the book's own words, or by a longer name that holds theirs."""
        printed = [one.name for one in self.paper.turn().campaign.all(Follower) if one.origin]
        moves, text = ["Veteran Crew", "needs Crew"], f"{record.title} {record.text}"
        for longer in sorted([*moves, *printed, *record.about.values()], key=len, reverse=True):
            text = text.replace(longer, "")
        super().assert_all_named_are_known_by_id(replace(record, title="", text=text))

    def set_the_scene(self, do):
        super().set_the_scene(do)
        for name, books in THEIRS.items():
            moves = [
                one.name for book in books for one in playbooks()[book].entries("moves") if not one.fiction
            ]
            taken = random.Random(self.seed).sample(moves, 25)
            do(
                "character set",
                field="moves",
                value=", ".join(f"+{one}" for one in taken),
                character=name,
                who=GM,
            )
            do(
                "character set",
                field="possessions",
                value="+Sacred pouch, +Goat herd",
                character=name,
                who=GM,
            )


class FirstSession(Village):
    """Both characters' introductions are open, at the round about the other characters."""

    actions = [
        *[("pending", {})] * 6,
        ("npc", {"name": [None, "Bryn"]}),
        ("note remove", {"name": ["Bryn"]}),
        ("character set", {"field": ["ties"], "value": ["+Rival: Bryn", "+Friend: Caradoc", "none"]}),
        ("move", {"name": ["Level Up"]}),
    ]
    gm_actions = [("note add", {"name": ["Bryn"], "text": ["A spy."], "secret": [True]})]

    def set_the_scene(self, do):
        super().set_the_scene(do)
        for hero in self.paper.turn().campaign.all(Hero):
            card = self.paper.play(introductions.start, hero.id, by=GM)
            for _ in range(4):
                card = self.paper.press(card, "Next", by=GM)


def test_any_play_at_the_introductions():
    assert {"Introductions", "NPC"} <= play_at_random(FirstSession, evenings=2)


def test_any_play_with_the_playbooks():
    assert {"Harm", "Sheet", "Travel"} <= play_at_random(Heroes)


INSERT_MOVES = [entry.name for entry in insert_entries().values() if entry.can_be_made]


class Undead(Village):
    """Rhianna starts as a Revenant, and Caradoc as a Thrall."""

    unseen = {*Village.unseen, "origin", "former_instinct", "instinct_due", "unliving"}
    actions = [
        *[("move", {"name": INSERT_MOVES})] * 4,
        *[("move", {"name": ["Death's Door", "Duty", "Urges", "Favor", "Convalesce"]})] * 4,
        *[("harm", {"amount": ["d10", "30"], "condition": [None, "dazed"]})] * 2,
        ("character set", {"field": ["insert"], "value": [*INSERT_NAMES, "none"]}),
        ("character set", {"field": ["consequences"], "value": ["+Poltergeist", "+Home to Vermin", "none"]}),
        ("character set", {"field": ["marks"], "value": ["+Ravenous", "+Red Wrath", "-Red Wrath"]}),
        ("character set", {"field": ["moves"], "value": ["+Unliving"]}),
        ("heal", {"amount": ["d6"]}),
        *((command, {}) for command in ("sheet", "recover", "camp", "travel", "home", "pending")),
    ]
    gm_actions = any_table.GM_ACTIONS

    def set_the_scene(self, do):
        super().set_the_scene(do)
        do("character set", field="insert", value="Revenant")
        do("character set", field="purpose", value="Duty")
        do("character set", field="insert", value="Thrall", who=FRIEND)
        do("character set", field="marks", value="+Quicksilver Dreams, +Torment's Blessing", who=FRIEND)


def test_any_play_with_the_undead():
    assert {"Harm", "Sheet", "Urges"} <= play_at_random(Undead)
