"""Sheets, undo images and prompts of release 0.2.0 upgrade to the same facts, whenever each is upgraded."""

import json
from dataclasses import replace

import pytest

from bot.common.undo.undo import undo_number
from bot.core.tables.table import Row, Table
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.steading_state import Date
from bot.games.stonetop.upgrades.items import weapon_id
from tests.support.paper import GM, words

RED_SWORD = "Red sword (close, +1 damage, 1 piercing)"
NEW_ON_A_SHEET = ("settled", "gifts_due", "hp_counted_already", "named_companions")
NEW_ON_AN_ITEM = ("id", "kind", "tracks")


def as_version_3(sheet_json):
    if sheet_json is None:
        return None
    sheet = json.loads(sheet_json)
    for field in NEW_ON_A_SHEET:
        sheet.pop(field, None)
    if "playbook" in sheet:
        sheet["started"] = True
    else:
        sheet["origin"] = ""  # as for any follower that a player added
    for item in sheet["gear"] + sheet["possessions"]:
        for field in NEW_ON_AN_ITEM:
            item.pop(field, None)
    return json.dumps(sheet)


def store_as_the_old_release(paper):
    """Rewrite every sheet, and every undo image of a sheet, as version 3."""
    sheet_kinds = ("stonetop.hero", "stonetop.follower")
    for key, row in paper.stored.items():
        if row.kind in sheet_kinds:
            paper.stored[key] = row._replace(version=3, body=as_version_3(row.body))
    for number, record in paper.journal.records.items():
        images = []
        for image in record.images or ():
            if image.kind in sheet_kinds:
                before, after = as_version_3(image.before), as_version_3(image.after)
                images.append(image._replace(version=3, before=before, after=after))
            else:
                images.append(image)
        if images:
            paper.journal.records[number] = replace(record, images=images)


def give_old_fields(village, **old_fields):
    key = village["Rhianna"].id
    body = json.loads(as_version_3(village.body(key))) | old_fields
    village.stored[key] = village.stored[key]._replace(version=3, body=json.dumps(body))


def upgraded_item(village, name, **stored):
    give_old_fields(village, gear=[{"name": name, "load": 1, **stored}])
    [item] = village["Rhianna"].gear
    return item


def upgraded(village, kind, version, **body):
    return village.turn().campaign.parse(kind, version, json.dumps(body))


# Figures in a name


@pytest.mark.parametrize(
    "name",
    [
        RED_SWORD,
        "Pot (1 armor)",
        "Sword (2 piercing)",
        "Crossbow (+2 damage)",
        "Grey axe, close, +1 damage",
        "Darts (Thrown, d4, all out)",
        "Wand (close, +1d4 damage)",
        "Letter (from Mam)",
    ],
)
def test_an_old_name_is_read_as_item_add_reads_it(village, name):
    village.add("Caradoc", name, load=1)
    [added] = village["Caradoc"].gear
    old = upgraded_item(village, name, loot=True)
    assert old.model_dump(exclude={"id"}) == added.model_dump(exclude={"id"})


def test_an_old_attack_finds_the_weapon_that_it_named(village):
    sword = upgraded_item(village, RED_SWORD)
    assert (sword.name, sword.tags, sword.damage, sword.piercing) == ("Red sword", ["close"], 1, 1)
    assert weapon_id(village.turn().campaign, village["Rhianna"].id, "", RED_SWORD) == sword.id


def test_a_figure_that_the_player_entered_too_is_counted_once(village):
    sword = upgraded_item(village, RED_SWORD, tags=["close", "1 piercing"], damage=1)
    assert (sword.tags, sword.damage, sword.piercing) == (["close"], 1, 1)
    assert upgraded_item(village, RED_SWORD, damage=2).damage == 2
    for name, entered in [("Pot (1 armor)", "extra_armor"), ("Shield (+1 armor)", "armor")]:
        upgraded_item(village, name, **{entered: 1})
        assert inventory.armor(village.turn(), village["Rhianna"]) == 1


@pytest.mark.parametrize("name", ["Supplies (magical)", "Gold (beautiful)", "(close)", "Twig (-1 damage)"])
def test_an_old_name_that_cannot_be_read_stays_whole(village, name):
    item = upgraded_item(village, name)
    assert (item.name, item.kind, item.tags) == (name, "", [])


@pytest.mark.parametrize("damage", [0, 2])
def test_same_as_last_time_packs_the_item_whose_name_was_read(village, damage):
    give_old_fields(
        village,
        possessions=[{"name": RED_SWORD, "load": 1, "damage": damage}],
        last_outfit=[{"name": RED_SWORD, "load": 1}],
    )
    [sword] = village["Rhianna"].possessions
    village.outfit("Rhianna", "same as last time")
    assert (village["Rhianna"].gear, village["Rhianna"].possessions) == ([sword], [])


def test_the_marks_of_old_panels_are_read_too(village):
    panel = upgraded(village, "stonetop.outfit", 1, who="1", marks=[{"name": "Pot (1 armor)"}])
    question = upgraded(village, "stonetop.what_load", 1, mark={"name": "Pot (1 armor)"})
    for mark in (*panel.marks, question.mark):
        assert (mark.name, mark.tags) == ("Pot", ["1 armor"])


# Undo images


def list_as_gear(turn, name):
    for table in turn.campaign.all(Table):
        turn.campaign.remove(table)
    turn.campaign.add(Table(name="gear", rows=[Row(low=1, high=1, result=name)]))


@pytest.mark.parametrize(("listed_then", "listed_now"), [("Anvil", "Tongs"), ("Tongs", "Anvil")])
def test_an_old_entry_undoes_after_the_gm_changes_the_gear_table(village, listed_then, listed_now):
    village.play(list_as_gear, listed_then)
    village.add("Rhianna", "Anvil", load=2)
    store_as_the_old_release(village)
    village.play(list_as_gear, listed_now)
    assert bool(village.item("Rhianna", "Anvil").kind) == (listed_then == "Anvil")
    village.do("undo", who=GM)
    assert village.gear("Rhianna") == []


def test_an_old_character_is_undone_after_the_crew_is(band):
    band.do("character create", name="Ann", archetype="Fox", stats="0 0 0 0 0 0")
    band.recruit("Crew", members=3)
    store_as_the_old_release(band)
    assert band["Ann"].named_companions == {"crew": band["Crew"].id}
    key = band["Ann"].id
    band.do("undo")
    remove, _cancel = band.do("undo").controls
    card = band.play(undo_number, int(remove.argument))
    assert band.body(key) is None, words(card)


# Dates


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("stonetop.toll", {"cause": "Harm"}),
        ("stonetop.disaster", {}),
        ("stonetop.shortfall", {}),
        ("stonetop.forgotten_tactic", {"cost": 1}),
        ("stonetop.due", {"what": "harvest"}),
    ],
)
def test_a_worded_date_becomes_a_season_and_a_year(village, kind, fields):
    assert upgraded(village, kind, 2, date="Autumn, year 12", **fields).date == Date(season="autumn", year=12)
    assert upgraded(village, kind, 2, date="", **fields).date is None


def test_a_due_of_the_first_release_has_only_a_season(village):
    due = upgraded(village, "stonetop.due", 1, what="consumption")
    assert due.date == Date(season="winter")
    assert due.show(village.turn()).title == "Winter's second consumption · Winter"
