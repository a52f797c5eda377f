"""The panel that asks a playbook's questions, what a player settles by hand, and how older sheets open."""

import json
from dataclasses import replace

import pytest

from bot.common import characters
from bot.core.refusal import Refusal
from bot.games.stonetop.characters import finishing
from bot.games.stonetop.characters.finishing import Finishing
from bot.games.stonetop.characters.playbooks.companions import COMPANION, CREW, find_companion
from bot.games.stonetop.state import Follower
from tests.support.paper import GM, labels, offered, words

NEW_IN_VERSION_4 = ("settled", "gifts_due", "hp_counted_already", "named_companions")


def store_as_version_3(band, name, **old_fields):
    key = band[name].id
    body = {
        field: value for field, value in json.loads(band.body(key)).items() if field not in NEW_IN_VERSION_4
    }
    if not band[name].follower:
        body["started"] = True
    band.stored[key] = band.stored[key]._replace(version=3, body=json.dumps(body | old_fields))


def dues(band):
    return finishing.dues(band.turn(), band["Ann"])


def companion_name(band, insert):
    follower = find_companion(band.turn(), band["Ann"], insert)
    if follower is None:
        return None
    return follower.name


# The panel


def test_the_finished_level_up_card_shows_the_level_and_every_answer(band):
    band.join("Ann", "Lightbearer", xp=9, background="Soul on Fire", instinct="Hope")
    band.answer(band.finishing("Ann"), ["Blinding Light", "Dancing Light"])
    done = band.answer(band.move("Level Up", who="Ann"), ["Cleansing Light"], "Improved Stat", "DEX")
    assert done.controls == []
    for told in ("Level 1 → 2 · XP 9 → 1", "Cleansing Light", "Improved Stat", "DEX +0 → +1"):
        assert told in words(done)
    assert done.record() == ["DEX +0 → +1"]


def test_so_does_the_card_of_a_level_that_was_taken_up_again(band):
    band.join("Ann", "Heavy", xp=8)
    home = band.do("home")
    band.press(home, "Level Up")
    done = band.answer(band.press(home, "Level Up"), "Improved Stat", "DEX")
    for told in ("Level 2", "Improved Stat", "DEX +0 → +1"):
        assert told in words(done)


def test_an_undone_answer_leaves_the_level_up_card(band):
    band.join("Ann", "Heavy", xp=8)
    panel = band.move("Level Up", who="Ann")
    band.answer(panel, "Improved Stat")
    band.do("undo", who=GM)
    done = band.answer(panel, "Carved Out of Wood")
    assert "Level 1 → 2" in words(done) and "Improved Stat" not in words(done)


def test_an_open_panel_stores_no_names_and_so_follows_a_new_one(band):
    band.join("Ann", "Marshal")
    key = band.change("Ann", "background", "Scion").controls[0].prompt
    assert "Ann" not in band.body(key)
    band.set("Crew", name="The Lads")
    band.set("Ann", name="Annis")
    turn = band.turn()
    card = turn.campaign.get(Finishing, key).show(turn)
    assert card.title == "Sheet · Annis" and "The Lads follow Annis" in words(card)


def test_a_level_up_panel_of_version_1_keeps_its_lines_and_can_be_answered(band):
    band.join("Ann", "Heavy", xp=8)
    panel = band.move("Level Up", who="Ann")
    key = panel.controls[0].prompt
    body = json.loads(band.body(key))
    del body["occasion"], body["results"]
    body |= {"title": "Level Up · Ann", "opening": ["Level 1 → 2"], "whole": False}
    band.stored[key] = band.stored[key]._replace(version=1, body=json.dumps(body))
    done = band.answer(panel, "Carved Out of Wood")
    assert (done.title, done.lines[0], band["Ann"].max_hp) == ("Level Up · Ann", "Level 1 → 2", 24)


# What the player says


def test_taking_a_move_gives_its_hp_whatever_the_sheet_had(band):
    assert band.join("Ann", "Heavy", "Carved Out of Wood", max_hp=24).max_hp == 28


def test_counted_hp_is_used_up_by_writing_the_move_down(band):
    band.join("Ann", "Heavy", max_hp=24, counted_hp=4, moves="Carved Out of Wood")
    assert (band["Ann"].max_hp, band["Ann"].hp_counted_already) == (24, 0)


@pytest.mark.parametrize(("settled_first", "strength"), [(True, 0), (False, 1)])
def test_giving_up_a_repeated_move_drops_its_newest_answer(band, settled_first, strength):
    band.join("Ann", "Heavy")
    for settles in (settled_first, not settled_first):
        panel = band.change("Ann", "moves", "+Improved Stat")
        if settles:
            band.press(panel, "By hand")
        else:
            band.answer(panel, "STR")
    band.change("Ann", "moves", "-Improved Stat")
    assert band["Ann"].stats["STR"] == strength and "improved-stat" not in dues(band)


def test_by_hand_settles_what_is_left_beside_a_written_invocation(band):
    band.join("Ann", "Lightbearer", background="Soul on Fire", instinct="Hope")
    band.change("Ann", "moves", "Invoke the Sun God, Blinding Light")
    assert dues(band)["invocations"] == 1
    band.press(band.finishing("Ann"), "By hand")
    assert "invocations" not in dues(band)


def test_a_background_in_a_list_is_the_background_and_gives_nothing(band):
    hero = band.join("Ann", "Ranger", moves="Mighty Hunter, Stalker")
    assert (hero.background, hero.moves) == ("Mighty Hunter", ["Stalker"])


def test_a_marshal_whose_group_is_not_the_crew_gets_a_new_crew(band):
    band.join("Ann", "Marshal")
    band.recruit("Porters", members=6, tags="hardy")
    band.change("Ann", "background", "Luminary")
    panel = band.finishing("Ann")
    assert offered(panel) == ["Porters", "None of them"] and "By hand" not in labels(panel)
    panel = band.answer(panel, "None of them")
    while "Which tags" not in words(panel):
        panel = band.press(panel, "Later")
    band.answer(panel, ["archers", "brave"])
    assert (band["Porters"].tags, band["Crew"].tags) == (["hardy"], ["group", "devoted", "archers", "brave"])


def test_a_named_crew_goes_to_the_heir(band):
    band.join("Ann", "Marshal")
    band.recruit("The Lads", members=6)
    band.set("The Lads", insert="crew")
    band.join("Bob", "Marshal")
    band.play(characters.retire, "Ann", True, "Bob")
    assert find_companion(band.turn(), band["Bob"], CREW).name == "The Lads"


def test_the_followers_of_a_character_who_dies_follow_the_party(band):
    band.join("Ann", "Fox")
    band.recruit("Tam")
    band.set("Ann", hp=0)
    card = band.press(band.move("Death's Door", [1, 1], who="Ann"), "Dead", by=GM)
    assert (band["Ann"].status, band["Tam"].leader, band["Tam"].owner) == ("dead", None, None)
    assert "Now following the whole party: Tam." in card.lines


def test_end_of_session_takes_no_menu_that_it_does_not_show(band):
    band.join("Ann", "Fox")
    panel = band.move("End of Session", who="Ann")
    panel.controls[1] = replace(panel.controls[1], action="luck")
    with pytest.raises(Refusal, match="no longer on offer"):
        band.pick(panel, "instinct", "Ann")


# Sheets of version 3


SIX_BRAVE = {"members": 6, "tags": "brave"}


@pytest.mark.parametrize(
    ("listed", "groups", "crew"),
    [
        ([], {"Porters": {"members": 2}, "The Lads": SIX_BRAVE}, "The Lads"),
        ([], {"The Lads": {"members": 6}}, None),
        (["Crew"], {"Porters": {"members": 2}, "The Lads": {"members": 6}}, "The Lads"),
        (["Crew"], {"Porters": SIX_BRAVE, "The Lads": SIX_BRAVE}, None),
        ([], {"Porters": SIX_BRAVE, "Old crew": {"members": 2}}, "Old crew"),
    ],
)
def test_an_old_marshal_keeps_the_crew_that_could_be_no_other(band, listed, groups, crew):
    band.join("Ann", "Marshal")
    for name, options in groups.items():
        band.recruit(name, **options)
    store_as_version_3(band, "Ann", listed=listed)
    assert companion_name(band, CREW) == crew
    assert ("which-crew" in dues(band)) == (crew is None)


def test_an_old_rangers_companion_stays_so_until_the_player_says_otherwise(band):
    band.join("Ann", "Ranger")
    band.recruit("Fang")
    store_as_version_3(band, "Ann", moves=["Animal Companion"], listed=["Animal Companion"])
    band.recruit("Old Tam")
    assert companion_name(band, COMPANION) == "Fang" and "companion" not in dues(band)
    assert "Insert animal companion → none" in words(band.change("Fang", "insert", "none"))
    assert companion_name(band, COMPANION) is None


def test_old_hounds_are_not_given_twice(band):
    band.join("Ann", "Ranger")
    band.recruit("Hounds", members=2, hp=9)
    store_as_version_3(band, "Hounds", origin="")
    band.answer(band.change("Ann", "possessions", "+Hounds"), "Two")
    assert [follower.max_hp for follower in band.turn().campaign.all(Follower)] == [9]


def test_old_hp_that_was_entered_ahead_of_its_move_is_not_given_twice(band):
    band.join("Ann", "Heavy")
    store_as_version_3(band, "Ann", max_hp=24)
    for move, max_hp in (("Carved Out of Wood", 24), ("Cut from Granite", 26)):
        band.change("Ann", "moves", f"+{move}")
        assert band["Ann"].max_hp == max_hp


def test_old_nameless_picks_and_listed_moves_are_settled(band):
    band.join("Ann", "Lightbearer", level=2)
    store_as_version_3(
        band,
        "Ann",
        moves=["Invoke the Sun God", "Blinding Light", "Improved Stat"],
        listed=["Improved Stat"],
        picks=[{"of": "background", "name": ""}, *[{"of": "invocations", "name": ""}] * 2],
    )
    assert band["Ann"].picks == []
    assert dues(band)["invocations"] == 1  # Level 2 allows three, and Blinding Light was one of the two.
    assert not {"background", "improved-stat"} & dues(band).keys()


def test_an_edit_to_the_moves_keeps_the_commands_own_line(band):
    band.join("Ann", "Heavy", moves="Guardian")
    assert "Moves Guardian → Guardian, Payback" in words(band.change("Ann", "moves", "+Payback"))
