"""Stonetop's help topics say enough to play from."""

import pytest

from bot.common import help
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.content.playbook import everything
from bot.games.stonetop.content.reference import GEAR_TAGS, RANGES
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.game import STONETOP
from bot.games.stonetop.moves.explaining_picks import describe_part
from tests.support.paper import words


def help_on(typed):
    return words(help.explain(typed, help.topics([STONETOP]), {}))


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("kind", "/item edit field:kind"),
        ("tags", "/item edit field:tags"),
        ("renaming", "/item edit field:name"),
        ("held advantage", "/character set field:advantage"),
    ],
)
def test_a_topic_names_the_command_that_corrects_its_subject(typed, command):
    assert command in help_on(typed)


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("Danu's Grasp", ["2d4", "ignores armor", "cannot act freely"]),
        ("Crushed", ["Danu's Grasp", "2d4", "ignores armor"]),
        ("Ambush", ["1d4", "advantage", "no alarm"]),
        ("The Hammer and the Book", ["1d6", "ignores armor"]),
        ("Call the Shot", ["Only one of Past their armor and Damage +1d4"]),
        ("Sacred pouch", ["Nothing natural can cut"]),
        ("Forage", ["1d6 uses", "Discovery"]),
        ("Defend", ["halve an attack"]),
        ("Seasons Change", ["Population boom"]),
    ],
)
def test_a_moves_picks_are_given_in_full(typed, facts):
    text = help_on(typed)
    assert [fact for fact in facts if fact not in text] == []


def test_all_that_any_pick_does_is_put_into_words():
    for entry in everything():
        for pick in effects_of(entry).picks:
            for part in pick.parts:
                assert describe_part(part, pick) or pick.says, f"{pick.full_id} needs a `says`"


@pytest.mark.parametrize(
    ("typed", "steps"), [("close", "1 or 2"), ("reach", "3 or 4"), ("near", "30"), ("far", "100")]
)
def test_a_range_is_given_in_steps(typed, steps):
    assert f"{steps} steps" in help_on(typed)
    assert f"{steps} steps" in help_on("range")


def test_every_tag_of_the_listed_gear_is_explained_alone_and_on_its_item():
    meanings = GEAR_TAGS | RANGES
    rules = help.topics([STONETOP])
    for name, listed in GEAR.items():
        for tag in set(listed.item.tags) - {"roll-out"}:  # The book gives a sledge's tag no meaning.
            assert meanings[tag] in words(help.explain(tag, rules, {}))
            assert meanings[tag] in rules[name]


def test_a_word_that_is_both_a_move_and_a_tag_gets_both():
    text = help_on("dangerous")
    assert "advantage" in text and GEAR_TAGS["dangerous"] in text


def test_chart_a_course_lists_five_requirements_and_seven_challenges():
    _, _, lists = help_on("Chart a Course").partition("What it may take")
    requirements, _, rest = lists.partition("What it may risk")
    challenges, _, _ = rest.partition("Writing the list")
    assert (requirements.count("•"), challenges.count("•")) == (5, 7)
