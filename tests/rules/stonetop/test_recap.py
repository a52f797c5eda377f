from dataclasses import replace
from datetime import timedelta

import pytest

from bot.common.recap import recap
from tests.support.paper import FRIEND, GM, labels, words


def let_pass(village, **time):
    entries = village.journal._entries
    entries |= {number: replace(entry, at=entry.at - timedelta(**time)) for number, entry in entries.items()}


def an_expedition(village):
    let_pass(village, days=7)
    village.outfit("Rhianna", "supplies x2")
    village.do("travel", days=2)
    village.press(village.do("forage", dice=[6, 5, 4]), "Provisions: 4 uses", dice=[1])
    village.do("item add", name="Amber idol", load=1, who=FRIEND)
    village.do("move", name="Know Things", who=FRIEND, dice=[1, 2])
    village.do("foe add", who=GM, name="Crinwin", count=2, hp=3)
    village.do("harm", amount="5", character="all")
    village.do("harm", amount="20", who=FRIEND)
    village.do("home")
    village.do("season", who=GM, dice=[3, 3, 2])


def test_a_sitting_is_told_in_a_few_lines(village):
    an_expedition(village)
    let_pass(village, hours=1)
    assert [line for part in village.do("recap").sections for line in part.lines if line] == [
        "They travelled for 2 days to Stonetop.",
        "Summer came, in year 1.",
        "Found: Provisions ×4 and Amber idol.",
        "Spent: Supplies ×4.",
        "Brought down: Crinwin ×2.",
        "Caradoc went down.",
        "XP: Caradoc +1.",
        "Best: Rhianna's 13 on Forage (strong hit).",
        "Worst: Caradoc's 2 on Know Things (miss).",
    ]


def test_at_the_start_of_the_next_it_still_tells_the_last(village):
    an_expedition(village)
    let_pass(village, days=7)
    village.do("item add", name="Rope")
    told = village.do("recap")
    assert "Amber idol" in words(told) and "Rope" not in words(told) and labels(told) == ["Earlier"]
    first = village.play(recap, int(told.controls[0].argument))
    assert "Rhianna and Caradoc joined" in words(first) and labels(first) == []
    let_pass(village, hours=2)
    assert "Found: Rope." in words(village.do("recap"))


def test_what_was_undone_or_secret_is_left_out_even_for_the_gm(village):
    village.do("item add", name="Rope")
    village.do("undo")
    for name, secret in (("Doom", True), ("the Flood", None)):
        village.do("clock add", name=name, size=1, secret=secret, who=GM)
        village.do("clock tick", name=name, who=GM)
    told = words(village.do("recap", who=GM))
    assert "Time ran out for the Flood." in told and "Rope" not in told and "Doom" not in told


def test_trade_is_not_told_as_finding(village):
    village.press(village.do("trade", item="lantern", dice=[6, 6]), "Buy it")
    village.press(village.do("trade", item="lantern", selling=True, dice=[6, 6]), "Sell it")
    told = words(village.do("recap"))
    assert "Bought: Lantern." in told and "Sold: Lantern." in told and "Found" not in told


def test_xp_that_was_spent_was_still_earned(village):
    village.set("Rhianna", xp=7)
    village.do("forage", dice=[1, 1])
    village.do("move", name="Level Up")
    assert "XP: Rhianna +1." in words(village.do("recap"))


def test_it_tells_where_a_course_took_them(village):
    course = village.do("course chart", destination="The Maw", steps="a guide", who=GM)
    village.do("travel", days=2)
    village.press(village.pick(course, "Tick off", "a guide"), "Arrive", by=GM)
    assert "The Maw" in words(village.do("recap"))


def test_home_is_not_also_on_the_way_there(village):
    for days in (2, 3):
        village.do("travel", days=days)
        village.do("home")
    assert "They travelled for 5 days to Stonetop." in words(village.do("recap"))


def test_a_death_that_was_corrected_is_not_told(village):
    village.recruit("Crew", members=3)
    let_pass(village, days=7)
    village.do("move", name="Know Things", dice=[1, 2])
    for status in ("dead", "active"):
        village.set("Caradoc", status=status)
        village.set("Crew", member="2", status=status)
    village.set("Crew", member="3", status="dead")
    let_pass(village, hours=1)
    assert [line for part in village.do("recap").sections for line in part.lines if line] == [
        "Crew (#3) died.",
        "XP: Rhianna +1.",
        "Only roll: Rhianna's 3 on Know Things (miss).",
    ]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("heal", {"character": "Crinwin 1", "amount": "2"}),
        ("foe set", {"foe": "Crinwin 1", "field": "HP", "value": "2"}),
    ],
)
def test_a_foe_that_was_healed_is_not_among_the_fallen(village, command, options):
    village.do("foe add", who=GM, name="Crinwin", count=2, hp=3)
    village.do("harm", amount="5", character="all")
    village.do(command, who=GM, **options)
    assert "Brought down: Crinwin." in words(village.do("recap"))

    village.do("undo", who=GM)
    assert "Brought down: Crinwin ×2." in words(village.do("recap"))

    village.do(command, who=GM, **options)
    village.do("harm", amount="5", character="Crinwin 1")
    assert "Brought down: Crinwin ×2." in words(village.do("recap"))
