"""A walk through the inserts' data: every entry is explained, and every button and pick is played."""

import pytest

from bot.common import counters
from bot.core.text import plain
from bot.games.stonetop import help
from bot.games.stonetop.content.insert import entries_held, insert_entries, inserts
from bot.games.stonetop.content.playbook import everything
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.state import DEBILITIES, Hero
from tests.support.paper import GM, labels, words

ENTRIES = list(insert_entries().values())
BUTTONS = {button.full_id: (entry, button) for entry in ENTRIES for button in effects_of(entry).buttons}
FACES = {"strong": 5, "weak": 4, "miss": 1}


class Always:
    def __init__(self, face):
        self.face = face

    def roll(self, sides):
        return min(self.face, sides)


def seat(village, entry):
    """Rhianna has the entry, a second mark, 10 HP and 1 of whatever can be spent."""
    for insert in inserts().values():
        for own_id in insert.entry_ids:
            if entry.id == own_id or entry.id in insert_entries()[own_id].brings:
                holding_insert, holding_id = insert, own_id
    village.set("Rhianna", insert=holding_insert.name, hp=10, DEX=0, WIS=0, CON=0, CHA=0)

    def give(turn):
        rhianna = turn.any_character(Hero, "Rhianna")
        rhianna.undeath.marks_due = 0
        rhianna.undeath.marks = [holding_insert.marks[0]]
        if holding_id in holding_insert.marks[1:]:
            rhianna.undeath.marks.append(holding_id)
        if holding_id in holding_insert.purposes:
            rhianna.undeath.purpose = holding_id
        for name in counters.held(turn, rhianna).keys() & {"Favor", "Fury"}:
            counters.put(turn, rhianna, name, 1)

    village.play(give, by=GM)


def test_the_book_has_so_many_of_each():
    sizes = {name: (len(insert.moves), len(insert.marks)) for name, insert in inserts().items()}
    assert sizes == {"ghost": (3, 8), "revenant": (3, 9), "thrall": (4, 9)}
    reachable = set()
    for insert in inserts().values():
        reachable.update(entry.id for entry in entries_held(insert.id, (*insert.purposes, *insert.marks)))
    assert reachable == insert_entries().keys()
    assert reachable.isdisjoint(entry.id for entry in everything())


def test_five_marks_take_2_from_max_hp():
    assert {entry.id: entry.gift.hp for entry in ENTRIES if entry.gift.hp} == {
        "child-of-the-deeps": -2,
        "quicksilver-dreams": -2,
        "red-wrath": -2,
        "shadows-cold-embrace": -2,
        "speak-truth-whisper-secrets": -2,
    }


def test_help_explains_every_insert_and_entry():
    for entry in (*ENTRIES, *inserts().values()):
        assert entry.about in plain(help.topics()[entry.name])


# What must be so before these buttons are shown
PREPARATIONS = {
    "tethered/disperse": {"hp": 0},
    "tethered/final": {"hp": 0},
    "tethered/reform": {"hp": 0, "dispersed": "yes"},
    "favor/task-done": {"task": "yes"},
    "child-of-the-deeps/dry": {"debilities": "dazed, weakened"},
}
COUNTERS_HELD = {
    "ravenous/shed": "Maw",
    "death-mask/on": "Unmasked",
    "shadows-cold-embrace/shade": "In the light",
}


@pytest.mark.parametrize("button_id", BUTTONS)
def test_every_button_changes_the_sheet_or_only_speaks(village, button_id):
    entry, button = BUTTONS[button_id]
    seat(village, entry)
    village.set("Rhianna", debilities=", ".join(DEBILITIES))
    village.set("Rhianna", **PREPARATIONS.get(button_id, {}))
    if button_id in COUNTERS_HELD:
        village.do("counter", name=COUNTERS_HELD[button_id], value=1)
    before = village.state(prompts=False)
    village.press(village.move(entry.name), button.label, dice=Always(2))
    assert (village.state(prompts=False) != before) == button.changes_sheets


@pytest.mark.parametrize("entry", [entry for entry in ENTRIES if entry.stat], ids=lambda entry: entry.id)
@pytest.mark.parametrize("outcome", FACES)
def test_every_roll_gives_its_picks(village, entry, outcome):
    seat(village, entry)
    dice = Always(FACES[outcome])
    card = village.move(entry.name, dice)
    for label in labels(card):
        if label.startswith("Roll: "):
            card = village.press(card, label, dice=dice)
    assert getattr(entry, outcome) in words(card)

    pick_labels = [pick.label for pick in effects_of(entry).picks]
    picked = 0
    while open_picks := [label for label in labels(card) if label in pick_labels]:
        card = village.press(card, open_picks[-1], dice=dice)
        picked += 1
    assert picked == entry.picks[list(FACES).index(outcome)]


@pytest.mark.parametrize("mark", ["disturbing", "deathly-visage"])
def test_a_frightening_consequence_offers_advantage_to_persuade(village, mark):
    entry = insert_entries()[mark]
    seat(village, entry)
    card = village.press(village.move("Persuade an NPC", [1, 5]), entry.name, dice=[6])
    assert card.outcome == "Strong hit · 11"


def test_red_wrath_offers_disadvantage_to_resist_an_urge(village):
    seat(village, insert_entries()["red-wrath"])
    card = village.press(village.move("Urges"), "Roll: +WIS", dice=[6, 5])
    assert village.press(card, "Red Wrath", dice=[2]).outcome == "Weak hit · 7"


@pytest.mark.parametrize("mark", ["a-festering-rot", "child-of-the-deeps"])
def test_a_mark_that_gives_immunity_offers_to_ignore_damage(village, mark):
    entry = insert_entries()[mark]
    seat(village, entry)
    village.press(village.do("harm", amount="4"), entry.name)
    assert village["Rhianna"].hp == 10
