import pytest

from bot.core.fields import set_field
from bot.core.refusal import Refusal
from bot.games.winters_bones import tables
from bot.games.winters_bones.gear.pack import resource
from bot.games.winters_bones.gm.horrors import add_horror
from bot.games.winters_bones.gm.map_generation import generate
from bot.games.winters_bones.gm.notes import notes
from bot.games.winters_bones.gm.seasons import change_season
from bot.games.winters_bones.gm.settings import settings
from bot.games.winters_bones.help import topics
from bot.games.winters_bones.road.days import pass_days
from bot.games.winters_bones.road.travel import gather
from bot.games.winters_bones.state.callings import CALLINGS
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.skills import SKILLS
from bot.games.winters_bones.state.world import Calendar, Land, WorldMap
from bot.games.winters_bones.tables import check_table, names_in_cell, starter_tables, ware_names
from tests.support.dice import ScriptedDice, SeededDice
from tests.support.paper import GM, labels, words


def test_every_starter_table_is_one_that_the_rules_can_read(paper):
    for table in starter_tables():
        check_table(paper.turn(), table)
        assert table.starter and (
            table.name in ("horrors", "gear", "buildings") or table.rolled_with == "d20"
        )


@pytest.mark.parametrize("face", range(1, 21))
def test_every_d20_of_both_seasons(pair, face):
    pair.play(generate, by=GM, dice=SeededDice(face))
    summer = pair.play(change_season, by=GM, dice=ScriptedDice(face, *[1] * 10))
    gifts, hexes = pair.one(Land).gifts, pair.one(WorldMap).hexes
    assert len({gift.hex for gift in gifts}) == len(gifts) > 0
    for gift in gifts:
        assert gift.name in words(summer) and gift.hex in words(summer)
        assert not hexes[gift.hex].settlement
    assert not pair.one(Calendar).omen

    winter = pair.play(change_season, by=GM, dice=ScriptedDice(face, face, *[96, 4] * 4))
    horrors = pair.one(Secrets).horrors
    assert horrors and not pair.one(Land).gifts and pair.one(Calendar).omen in words(winter)
    for horror in horrors:
        assert (horror.hex, horror.due, horror.surfaced) == ("L8", 5, False)
        assert horror.description and horror.name not in words(winter)
    assert all("starter table, not the rulebook's" in words(card) for card in (summer, winter))


def test_plain_imported_tables_are_announced_as_they_stand(pair):
    pair.import_table("summer", "roll,result\n1-3,A late frost\n4-6,Plenty")
    pair.import_table("winter", "roll,result\n2-7,Mild\n8-12,Bitter")
    pair.import_table("omens", "roll,result\n1-99,Crows\n100,Two moons")
    summer = words(pair.play(change_season, by=GM, dice=[2]))
    winter = words(pair.play(change_season, by=GM, dice=[6, 6, 100]))
    assert "A late frost" in summer and "Bitter" in winter and "Two moons" in winter
    assert "starter" not in summer + winter
    assert "/horror add" in words(pair.play(notes, by=GM))


def test_a_horror_that_the_list_lacks_is_placed_with_no_harbingers(pair):
    pair.import_table("winter", "roll,result,horrors\n1-2,Cold,Frost Wyrm x2; the hollow owl\n3-4,Mild,")
    pair.play(change_season, "winter", by=GM, dice=[1, 1, 2, 3, 4])
    found = {label: len(horror.harbingers) for label, horror in pair.one(Secrets).horrors_by_label.items()}
    assert found == {"Frost Wyrm #1": 0, "Frost Wyrm #2": 0, "The Hollow Owl": 3}


@pytest.mark.parametrize(
    "cell", ["Seeds x2; Wax", "2 Seeds, Wax", "Seeds ×2;Wax;", "2x Seeds; Wax x1", "Seeds X 2; Wax; Flax x0"]
)
def test_counts_are_read_as_people_write_them(cell):
    assert names_in_cell(cell, 30) == ["Seeds", "Seeds", "Wax"]


@pytest.mark.parametrize(
    ("name", "csv"),
    [
        ("summer", "roll,result,gifts\n1-2,Glut,Seeds x999999\n3-4,Lean,"),
        ("winter", "roll,result,horrors\n1-2,Doom,Owl x21\n3-4,Mild,"),
        ("gear", "name,price\nRope,cheap\nTent,2"),
        ("gear", "name,price,rarity\nRope,1,legendary\nTent,2,common"),
        ("horrors", "name,description,harbingers\nOwl,Big," + "sign;" * 11),
    ],
)
def test_a_table_that_a_roll_would_trip_on_is_refused_at_import(paper, name, csv):
    with pytest.raises(Refusal, match=r"The row “\w+” cannot be used"):
        paper.import_table(name, csv)


def test_harbingers_come_an_interval_apart_and_then_the_horror_surfaces(pair):
    pair.play(add_horror, "Wyrm", None, "First; Second, louder; Third", by=GM, dice=[3])
    pair.play(pass_days, 2, by=GM)
    assert words(pair.press_note("Show early", beside="Wyrm")) == "A harbinger\nFirst"
    pair.play(pass_days, 2, by=GM)
    assert labels(pair.play(notes, by=GM)) == ["Show early"]
    pair.play(pass_days, 4, by=GM)  # the second was due three days ago, so the third is due too
    assert "Second, louder" in words(pair.press_note("Show now", beside="Wyrm"))
    assert "Third" in words(pair.press_note("Show now", beside="Wyrm"))
    assert labels(pair.play(notes, by=GM)) == ["Reveal"]


def test_rolling_a_season_afresh_ages_nobody(pair):
    pair.play(change_season, by=GM, dice=[1])
    summer_again = pair.press(pair.play(change_season, "summer", by=GM), "Go ahead", by=GM, dice=[2])
    assert labels(summer_again) == ["GM notes"]
    pair.play(change_season, "winter", by=GM, dice=[1, 1, 1])
    pair.press(pair.play(change_season, "winter", by=GM), "Go ahead", by=GM, dice=[3, 1, 1])
    assert [horror.name for horror in pair.one(Secrets).horrors] == ["The Hollow Owl"]
    assert pair.one(Calendar).year == 1


def test_a_harvest_past_20_goes_to_a_friend_and_then_is_left(pair):
    pair.write("Xavier", items=[resource("Seeds", 18)])
    pair.write("Casper", items=[resource("Seeds", 17)])
    pair.play(change_season, by=GM, dice=[1])
    assert "3 left behind" in words(pair.play(gather, dice=[8]))
    assert [pair.mouse(name).items[0].count for name in ("Xavier", "Casper")] == [20, 20]


def test_help_has_every_skill_calling_power_and_item(paper):
    powers = [power.name for calling in CALLINGS.values() for power in (calling.knack, calling.coup)]
    assert {*SKILLS, *CALLINGS, *powers, *ware_names(paper.turn())} <= set(topics())


@pytest.mark.parametrize("kinds", [40, 30_000])
def test_the_fullest_summer_table_is_not_read_again_for_each_name(pair, monkeypatch, kinds):
    cells = (";".join(f"Gift {(30 * row + at) % kinds}a" for at in range(30)) for row in range(1000))
    pair.import_table(
        "summer", "roll,result,gifts\n" + "\n".join(f"{n},Sun,{cell}" for n, cell in enumerate(cells, 1))
    )
    read = []
    monkeypatch.setattr(
        tables, "names_in_cell", lambda cell, most: read.append(cell) or names_in_cell(cell, most)
    )
    typed = "; ".join(f"gift {number}A" for number in range(26))
    pair.play(lambda turn: set_field(settings(turn), "gifts", typed, None))
    assert [gift.name for gift in pair.one(Land).gifts] == [f"Gift {number}a" for number in range(26)]
    assert len(read) == min(kinds, tables.MOST_GIFT_ENTRIES)
