"""What adds up over the years: the days of each season, encounters, Horrors on the move, and graves."""

import pytest

from bot.core.events import EncounterTold
from bot.core.refusal import Refusal
from bot.games.winters_bones.gm.actions import tell
from bot.games.winters_bones.gm.notes import notes
from bot.games.winters_bones.map.chart import chart_of
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.world import Calendar, Land
from tests.support.dice import SeededDice
from tests.support.paper import FRIEND, GM, PLAYER, labels, words

HAWK, QUIET = 1, 20  # on the encounters table


def next_season(paper):
    paper.do("season", who=GM, dice=SeededDice(1))


def markers(paper, kind, *, for_gm=False):
    chart = chart_of(paper.turn(), for_gm=for_gm)
    return [(marker.name, marker.hex) for marker in chart.markers if marker.kind == kind]


def test_each_season_counts_its_own_days(village):
    next_season(village)
    village.do("day", count=30, who=GM)
    next_season(village)
    assert village.do("day", count=31, who=GM).outcome == "Day 1 → 32"
    next_season(village)
    assert village.one(Calendar).date == "Summer of year 2 · Day 1"

    assert village.do("travel", to="C4", dice=[QUIET]).outcome == "Day 2 · C4"
    assert "Encounter on day 2" in words(village.play(notes, by=GM))
    assert "Day 2 → 1" in words(village.do("undo"))
    village.do("undo", who=GM)
    assert village.one(Calendar).date == "Winter of year 1 · Day 32"


def test_corrections_take_the_day_of_the_season(village):
    village.do("day", count=40, who=GM)
    village.do("game set", setting="season", value="winter", who=GM)
    village.do("horror add", name="Grub", hex="A1", harbingers="2", who=GM, dice=[3])
    village.do("horror set", horror="Grub", field="Due day", value="10", who=GM)
    village.do("game set", setting="day", value="8", who=GM)
    assert village.one(Calendar).date == "Winter of year 1 · Day 8"
    assert "in 2 days" in words(village.do("horror list", who=GM))


def test_renumbering_today_passes_no_time(village):
    """A campaign from an earlier release counts its present season from the campaign's first day."""
    village.do("day", count=61, who=GM)
    village.do("horror add", name="Grub", hex="A1", harbingers="2", who=GM, dice=[3])
    village.do("game set", setting="Renumber today", value="4", who=GM)
    assert village.one(Calendar).date == "Summer of year 1 · Day 4"
    assert "in 3 days" in words(village.do("horror list", who=GM))
    village.do("undo", who=GM)
    assert village.one(Calendar).date == "Summer of year 1 · Day 62"


def test_the_gm_reads_an_encounter_aloud(village):
    village.do("travel", to="C4", dice=[HAWK])
    gm_notes = village.play(notes, by=GM)
    with pytest.raises(Refusal, match="Only a GM"):
        village.press(gm_notes, "Read aloud", by=PLAYER)
    told = village.press(gm_notes, "Read aloud", by=GM)
    assert not told.private and "hawk" in words(told)
    assert "hawk" in village.noted(EncounterTold)[0].text

    village.do("undo")
    assert village.one(Land).camps["main"] == "C5"
    with pytest.raises(Refusal):
        village.press(gm_notes, "Read aloud", by=GM)


def test_an_encounter_is_read_aloud_once_unless_the_gm_undoes_that(village):
    village.do("travel", to="C4, C3", dice=[HAWK, HAWK])
    gm_notes = village.play(notes, by=GM)
    newest = gm_notes.rows[1].controls[0]
    village.play(tell, newest.argument, by=GM)
    with pytest.raises(Refusal, match="done already"):
        village.play(tell, newest.argument, by=GM)
    assert labels(village.play(notes, by=GM)).count("Read aloud") == 1

    village.do("undo", who=GM)
    assert village.one(Land).camps["main"] == "C3"
    assert "hawk" in words(village.play(tell, newest.argument, by=GM))


def test_a_horror_steps_toward_the_nearest_group_in_secret(village):
    village.do("party", group="scouts", who=FRIEND)
    village.do("map set", hex="C1", group="scouts", who=GM)
    village.do("horror add", name="Wyrm", hex="C7", who=GM, dice=[1])
    gm_notes = village.play(notes, by=GM)
    moved = village.press(gm_notes, "Toward the party", by=GM)
    assert moved.secret and village.one(Secrets).horrors[0].hex == "C6"
    with pytest.raises(Refusal):
        village.press(gm_notes, "Toward the party", by=GM)

    arrived = village.press(moved, "Toward the party", by=GM)
    assert village.one(Secrets).horrors[0].hex == "C5" and "Toward the party" not in labels(arrived)


def test_only_the_gms_map_tells_a_buried_horror_from_a_walking_horror(village):
    village.do("horror add", name="Grub", hex="A1", harbingers="2", who=GM, dice=[1])
    village.do("horror set", horror="Grub", field="revealed", value="yes", who=GM)
    assert "Toward the party" not in labels(village.play(notes, by=GM))
    assert markers(village, "buried", for_gm=True) == [("Grub", "A1")]

    def pictures():
        return [village.do("map show", gm=for_gm, who=GM).attachment.make() for for_gm in (False, True)]

    players_before, gms_before = pictures()
    village.do("horror set", horror="Grub", field="surfaced", value="yes", who=GM)
    players_after, gms_after = pictures()
    assert players_before == players_after and gms_before != gms_after


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("character retire", {"name": "Xavier", "dead": True}),
        ("character retire", {"name": "Xavier", "dead": True, "heir": "Casper"}),
        ("character set", {"field": "status", "value": "dead"}),
    ],
)
def test_a_dead_mouse_gets_an_epitaph_and_a_grave_that_stays_behind(village, command, options):
    village.write("Xavier", winters=2, touched=["Casts no shadow"])
    before = village.state(prompts=False)
    epitaph = words(village.do(command, **options))
    assert "2 winters" in epitaph and "Casts no shadow" in epitaph
    village.do("undo")
    assert village.state(prompts=False) == before

    village.do(command, **options)
    village.do("travel", to="C4", who=FRIEND, dice=[QUIET])
    assert markers(village, "grave") == [("Xavier", "C5")]


def test_a_grave_can_be_moved_and_goes_when_the_mouse_lives(village):
    village.do("character retire", name="Xavier", dead=True)
    village.do("character set", character="Xavier", field="grave", value="A1")
    assert markers(village, "grave") == [("Xavier", "A1")]
    village.do("character set", character="Xavier", field="status", value="active")
    assert markers(village, "grave") == []


def test_a_retired_mouse_has_no_grave_and_a_death_needs_no_map(pair):
    assert "Here lies" not in words(pair.do("character retire", name="Xavier"))
    assert "Here lies" in words(pair.do("character retire", name="Casper", dead=True, who=FRIEND))
    assert pair.mouse("Casper").grave is None
