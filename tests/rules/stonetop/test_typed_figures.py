"""A typed figure either counts, or is said on the card not to count."""

import pytest

from bot.games.stonetop.combat.weapons import weapon_labels
from bot.games.stonetop.content.listed_gear import GEAR, playbook_gear
from bot.games.stonetop.gear import figures, item_names
from bot.games.stonetop.gear.have_what_you_need import have
from tests.support.paper import words


@pytest.mark.parametrize(
    "typed",
    [
        "Grey axe, close, +1 damage, 1 piercing, 1 load",
        "Grey axe, 1 load, close, +1 damage, 1 piercing",
        "Grey axe, close +1 damage 1 piercing (1 load)",
        "Grey axe (close +1 damage 1 piercing 1 load)",
        "Grey axe (close damage 1 piercing 1, 1 load)",
        "Grey axe (close), +1 damage, 1 piercing ◇",
    ],
)
def test_tags_are_read_without_brackets_or_without_commas(village, typed):
    village.add("Rhianna", typed)
    axe = village.item("Rhianna", "Grey axe")
    assert (axe.tags, axe.damage, axe.piercing, axe.load) == (["close"], 1, 1, 1)


@pytest.mark.parametrize("name", ["Letter, from Mam", "Letter (close to my heart)", "Map, far north"])
def test_ordinary_words_stay_in_a_name(village, name):
    card = village.add("Rhianna", name, load=0)
    assert village.item("Rhianna", name).tags == []
    assert "does not count" not in words(card)


def test_a_tag_that_only_looks_like_a_figure_is_called_a_tag(village):
    added = village.add("Rhianna", "Wand (close, +1d4 damage)", load=1)
    wand = village.item("Rhianna", "Wand")
    assert (wand.damage, wand.die) == (0, "")
    assert "“+1d4 damage” is only a tag" in words(added)
    assert "“+1d4 damage” is only a tag" in words(village.do("inventory"))
    edited = village.do("item edit", item="Wand", field="tags", value="close, 2 armor against fire")
    assert "“2 armor against fire” is only a tag" in words(edited)


@pytest.mark.parametrize("name", ["Wand (+1d4 damage)", "Axe of 2 piercing", "Club (nasty +1 damage)"])
def test_a_figure_that_stays_in_a_name_is_said_not_to_count(village, name):
    assert "a figure in a name does not count" in words(village.add("Rhianna", name, load=1))


def test_no_listed_gear_has_a_name_or_a_tag_that_looks_like_a_figure():
    for listed in (*GEAR.values(), *playbook_gear().values()):
        for text in (listed.item.name, *listed.item.tags):
            assert not figures.mentions_a_figure(text)


@pytest.mark.parametrize(
    ("typed", "name", "unit"),
    [
        ("Candle (3 hours)", "Candle", "hour"),
        ("Glowstone (close, 3 hours, small)", "Glowstone", "hour"),
        ("Poultice (3 uses)", "Poultice", "use"),
        ("Lantern (3 uses)", "Lantern", "hour"),
        ("Provisions (3 hours)", "Provisions", "use"),
    ],
)
def test_hours_are_hours(village, typed, name, unit):
    village.add("Rhianna", typed)
    item = village.item("Rhianna", name)
    assert (item.uses, item.unit) == (3, unit)


def test_hours_are_hours_at_outfit_and_in_have_what_you_need(village):
    village.outfit("Rhianna", "Glowstone (3 hours, small)")
    village.act(have, "Rhianna", "Taper (2 hours, small)")
    assert [(item.uses, item.unit) for item in village["Rhianna"].gear] == [(3, "hour"), (2, "hour")]
    [mark] = village["Rhianna"].last_outfit
    assert item_names.read_mark(item_names.write_mark(mark)).in_hours


def test_only_a_kind_or_hours_make_an_item_a_light(village):
    village.add("Rhianna", "Flail (close, area, +2 damage)", load=2)
    village.add("Rhianna", "Scythe (reach, area)", load=2)
    for light in ("Torch", "Candle", "Lantern", "Bendis root", "Glowstone (close, 3 hours, small)"):
        village.add("Rhianna", light)
    assert weapon_labels(village.turn(), village["Rhianna"]) == ["Flail", "Scythe"]
