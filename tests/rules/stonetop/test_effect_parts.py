"""The effects engine itself, on entries that are made up for these tests."""

import copy
import sys
import tomllib

import pytest

from bot.core.events import Rolled
from bot.core.refusal import Refusal
from bot.games.stonetop.content import playbook
from bot.games.stonetop.content.books import SCOPES
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.effects.library import read_entry
from bot.games.stonetop.effects.reading import MeaninglessEffect, read_effect
from bot.games.stonetop.gear import inventory
from tests.support.paper import FRIEND, GM, labels


def forget_the_books():
    for name, module in list(sys.modules.items()):
        if name.startswith("bot.games.stonetop"):
            for value in list(vars(module).values()):
                if callable(getattr(value, "cache_clear", None)) and not isinstance(value, type):
                    value.cache_clear()


@pytest.fixture
def add_to_the_book(monkeypatch):
    """Adds TOML entries to the playbooks, or replaces some, for one test."""
    files = copy.deepcopy(playbook._files())

    def add(toml):
        for kind, entries in tomllib.loads(toml).items():
            files["shared"].setdefault(kind, {}).update(entries)
        monkeypatch.setattr(playbook, "_files", lambda: files)
        forget_the_books()

    yield add
    monkeypatch.undo()
    forget_the_books()


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"on": "roll.any", "die": 4}, "`die` changes nothing"),
        ({"on": "armor", "advantage": True}, "`advantage` changes nothing"),
        ({"on": "roll.know-things", "picks": 1}, "`picks` changes nothing"),
        ({"on": "damage.any", "treat": {"6-": "7-9"}}, "`treat` changes nothing"),
        ({"on": "armor", "add": 1, "result": "10+"}, "`result` depends on"),
        ({"on": "load.limit", "add": 1, "load": "light"}, "`load` depends on"),
        ({"on": "armor", "add": 1, "when": "it rains"}, "no button there"),
        ({"on": "armor", "add": 1, "spend": "Stock"}, "nothing is paid"),
        ({"on": "recover", "add": 1}, "needs a `when`"),
        ({"on": "roll.any", "add": 1, "result": "7-9"}, "needs a `when`"),
        ({"on": "roll.any", "add": 1, "to": "other"}, "nothing to give"),
        ({"on": "roll.any"}, "does nothing"),
        ({"on": "roll.forrage", "add": 1}, "no effect can bear on"),
        ({"add": 1}, "no `on`"),
        ({"on": "roll.any", "ad": 1}, "Extra inputs"),
        ({"on": "roll.any", "add": 1, "spend": "Stok"}, "no entry gives the counter"),
        ({"on": "harm", "halve": True, "carrying": "sheild"}, "not a kind of gear"),
        ({"on": "roll.any", "when": "you will", "advantage_for": "later"}, "not one of the scopes"),
        ({"on": "damage.any", "tags": ["1 piercing"]}, "has a figure"),
        ({"on": "damage.any", "damage": {}}, "for ever"),
        ({"on": "weapon", "tags": ["messy"]}, "only ranges"),
        ({"on": "at.convalesce", "debility": True}, "further card"),
        ({"on": "at.camp", "to": "other", "heal": "d4"}, "further card"),
        ({"on": "armor", "add": 1, "playbook": "Rnager"}, "not a playbook"),
        ({"on": "roll.any", "add": 1, "use": "nonsense"}, "not a kind of gear"),
        ({"on": "roll.any", "add": 1, "ammo": True}, "needs a weapon"),
        ({"on": "roll.stat", "add": 1, "rolled": "Fortunes"}, "steading's"),
        ({"on": "debility.any", "when": "you rest", "heal": "d4"}, "must `spend`"),
        ({"on": "roll.any", "add": 0}, "is empty"),
        ({"on": "roll.any", "add": 1, "whose": []}, "whose"),
        ({"on": "roll.any", "add": 1, "is_held": True}, "only held"),
        ({"on": "at.camp", "heal": "lots"}, "heal"),
    ],
)
def test_an_effect_that_means_nothing_fails_at_load(table, complaint):
    with pytest.raises(MeaninglessEffect, match=complaint):
        read_entry(Feature(name="Odd", effects=[{"id": "odd", **table}]))


def test_every_effect_needs_an_id_of_its_own():
    with pytest.raises(MeaninglessEffect, match="id"):
        read_entry(Feature(name="Odd", effects=[{"on": "armor", "add": 1}]))
    with pytest.raises(MeaninglessEffect, match="has that id"):
        read_entry(
            Feature(name="Odd", effects=[{"id": "a", "on": "armor", "add": amount} for amount in (1, 2)])
        )


def test_a_sum_checks_its_conditions(add_to_the_book, band):
    add_to_the_book("""
        [moves.thick-skin]
        name = "Thick Skin"
        effects = [{ id = "skin", on = "armor", add = 2, unarmored = true }]
    """)
    band.join("Ann", "Fox", "Thick Skin")
    assert inventory.armor(band.turn(), band["Ann"]) == 2
    band.outfit("Ann", "thick hides")
    assert inventory.armor(band.turn(), band["Ann"]) == 1


def test_a_posted_button_does_the_same_after_its_list_is_reordered(add_to_the_book, band):
    small = '{ id = "small", on = "roll.any", label = "small", add = 1, when = "you try" }'
    large = '{ id = "large", on = "roll.any", label = "large", add = 3, when = "you strain" }'
    add_to_the_book(f'[moves.catlike]\nname = "Catlike"\neffects = [{small}, {large}]')
    band.join("Ann", "Fox", "Catlike")
    card = band.move("Know Things", [2, 2], who="Ann")
    add_to_the_book(f'[moves.catlike]\nname = "Catlike"\neffects = [{large}, {small}]')
    band.press(card, "Catlike: large")
    assert band["Ann"].xp == 0  # 4 + 3 is a hit


def test_an_item_carries_effects_a_move_and_a_track_to_whoever_holds_it(add_to_the_book, band):
    add_to_the_book("""
        [carried.dark-ice-helm]
        name = "Dark ice helm"
        tracks = { Charge = 3 }
        stat = "CON"
        strong = "Hold 2 Charge."
        weak = "Hold 1 Charge."
        outcomes = { strong = { gain = { Charge = 2 } }, weak = { gain = { Charge = 1 } } }
        effects = [{ id = "burn", on = "damage.any", add = 2, spend = "Charge", when = "it flares" }]
    """)
    band.join("Ann", "Seeker")
    band.join("Bob", "Fox", by=FRIEND)
    band.add("Ann", "Dark ice helm", load=1)
    band.do("item edit", item="Dark ice helm", field="name", value="Old Frost")
    assert "Dark ice helm" not in labels(band.do("damage", dice=[3]))
    band.move("Dark ice helm", [5, 5], who="Ann")

    band.do("item give", item="Old Frost", to="Bob")
    band.press(band.do("damage", dice=[3], who=FRIEND), "Dark ice helm", by=FRIEND)
    [helm] = band["Bob"].gear
    assert [(track.name, track.figure) for track in helm.tracks] == [("Charge", "1/3")]
    with pytest.raises(Refusal):
        band.move("Dark ice helm", who="Ann", by=GM)


@pytest.mark.parametrize(
    ("shift", "dice", "outcome"),
    [
        (1, [1, 1], "Weak hit"),
        (1, [3, 4], "Strong hit"),
        (1, [6, 6], "Strong hit"),
        (2, [1, 1], "Strong hit"),
        (-1, [5, 5], "Weak hit"),
        (-1, [6, 6], "Strong hit"),
        (-2, [3, 4], "Miss"),
    ],
)
def test_shift_moves_the_result_by_whole_steps(add_to_the_book, band, shift, dice, outcome):
    add_to_the_book(f"""
        [moves.catlike]
        name = "Catlike"
        effects = [{{ id = "luck", on = "roll.any", shift = {shift} }}]
    """)
    band.join("Ann", "Fox", "Catlike")
    band.move("Know Things", dice, who="Ann")
    assert [event.outcome for event in band.played.record.events if isinstance(event, Rolled)] == [outcome]


@pytest.mark.parametrize("scope", SCOPES)
def test_each_scope_is_the_start_of_an_effect_that_means_something(scope):
    assert read_effect("held", "Aid", {"id": scope, **SCOPES[scope].applies, "advantage": True}).on


def test_an_effect_that_cannot_be_paid_for_gives_nothing(add_to_the_book, band):
    add_to_the_book("""
        [moves.catlike]
        name = "Catlike"
        effects = [{ id = "more", on = "roll.forage", picks = 1, spend = "Stock" }]
    """)
    band.join("Ann", "Fox", "Catlike")
    assert "Avoid danger" not in labels(band.press(band.do("forage", dice=[4, 4, 1]), "Discovery"))


def test_a_characters_stat_never_stands_in_for_the_steadings(add_to_the_book, band):
    add_to_the_book("""
        [moves.catlike]
        name = "Catlike"
        effects = [{ id = "wits", on = "roll.any", stat = "INT" }]
    """)
    band.join("Ann", "Fox", "Catlike", INT=3)
    band.move("Deploy", [4, 4], who="Ann")
    assert [event.total for event in band.played.record.events if isinstance(event, Rolled)] == [8]
