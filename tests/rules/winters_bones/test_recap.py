"""What the recap tells of a sitting of Winter's Bones."""

import pytest

from tests.support.paper import GM, words


def recap_line(paper, start):
    """The recap's line that begins with these words, or an empty string."""
    for line in words(paper.do("recap")).splitlines():
        if line.startswith(start):
            return line
    return ""


def test_criticals_are_best_and_worst_whatever_their_margins(pair):
    pair.write("Xavier", strength=18, dexterity=3)
    for skill, face in ("Dexterity", 1), ("Strength", 2), ("Strength", 20), ("Dexterity", 19):
        pair.do("save", skill=skill, character="Xavier", who=GM, dice=[face])
    assert "1 on Dexterity" in recap_line(pair, "Best")
    assert "20 on Strength" in recap_line(pair, "Worst")


def test_trade_is_not_told_as_finding(pair):
    pair.write("Xavier", waxbits=50)
    pair.do("item add", name="Lantern")
    pair.do("buy", item="Rope", count=2)
    pair.do("sell", item="Rope", price=4)
    assert recap_line(pair, "Found") == "Found: Lantern."
    assert recap_line(pair, "Bought") == "Bought: Rope ×2."
    assert recap_line(pair, "Sold") == "Sold: Rope."
    assert recap_line(pair, "Earned") == "Earned: Waxbits ×4."


@pytest.mark.parametrize(
    ("later_commands", "ran_out"),
    [
        ([("clock tick", {"by": -1})], False),
        ([("clock add", {"size": 6})], False),
        ([("clock tick", {"by": -1}), ("clock remove", {})], False),
        ([("clock tick", {"by": -1}), ("clock tick", {})], True),
        ([("clock tick", {"by": -1}), ("clock add", {"size": 3})], True),
        ([("clock remove", {})], True),
    ],
)
def test_time_ran_out_only_for_a_clock_that_stayed_full(pair, later_commands, ran_out):
    pair.do("clock add", name="Thaw", size=4, who=GM)
    pair.do("clock tick", name="Thaw", by=4, who=GM)
    for command, options in later_commands:
        pair.do(command, name="Thaw", who=GM, **options)
    assert ("Thaw" in words(pair.do("recap"))) == ran_out


def test_a_horror_is_told_only_as_far_as_the_players_know_of_it(village):
    village.do("horror add", name="Wyrm", hex="A1", harbingers="The wells freeze", who=GM, dice=[3])
    village.do("map set", hex="C5", echo=True, site="The Old Boot", who=GM)
    told = words(village.do("recap", who=GM))
    assert not any(secret in told for secret in ("Wyrm", "wells", "C5", "Boot"))

    village.press_note("Show early", beside="Wyrm")
    village.press_note("Reveal", beside="Echo")
    told = words(village.do("recap"))
    assert "The wells freeze" in told and "C5" in told and "Wyrm" not in told and "Boot" not in told

    village.press_note("Reveal", beside="Wyrm")
    village.do("horror remove", horror="Wyrm", who=GM)
    assert "Wyrm" in recap_line(village, "Revealed") and "Wyrm" in recap_line(village, "Gone")


def test_a_horror_that_is_revealed_by_joining_a_fight_is_told(village):
    village.do("horror add", name="Wyrm", hex="A1", who=GM, dice=[3])
    village.do("foe add", name="Wyrm", hp=30, who=GM)
    assert "Wyrm" in recap_line(village, "Revealed")
    village.do("undo", who=GM)
    assert "Wyrm" not in words(village.do("recap"))


def test_a_winter_is_told_with_its_omen_echoes_and_ageing(pair):
    pair.import_table("winter", "roll,result\n1-20,Snow")
    pair.import_table("omens", "roll,result\n1-20,A red moon")
    pair.import_table("touched", "roll,result\n1-20,White eyes")
    pair.do("season", to="winter", who=GM, dice=[1, 1])
    pair.do("echo", character="Casper", who=GM, dice=[20])
    pair.do("echo", character="Xavier", skill="Barter", who=GM, dice=[5, 1, 1, 2, 3])
    pair.press(pair.do("season", who=GM, dice=[1]), "Age Xavier", dice=[1, 2, 3] + [6, 6, 5] * 8)
    told = words(pair.do("recap"))
    for news in ("A red moon", "Xavier withstood", "Casper gave way", "touched Xavier", "Xavier aged"):
        assert news in told
