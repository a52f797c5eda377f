"""After one member has used or dropped their copy of a group's gear, the group can still act as one."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import member_sheets

LOWRI = {"character": "Crew", "member": "Lowri"}


@pytest.fixture
def crew(village):
    """Three members, of whom Lowri is the second."""
    village.recruit("Crew", members=3)
    village.set("Crew", "2", name="Lowri")
    village.outfit("Crew", "supplies, shield, bow, whisky")
    return village


def copies(village, kind):
    return [inventory.carried(member, kind) for member in member_sheets(village["Crew"])]


@pytest.mark.parametrize("member", [None, "all"])
def test_the_other_members_can_all_drop_their_shields(crew, member):
    crew.do("item drop", item="shield", **LOWRI)
    crew.do("item drop", item="shield", character="Crew", member=member)
    assert copies(crew, "shield") == [[], [], []]


def test_a_members_label_still_means_only_that_members_shield(crew):
    crew.do("item drop", item="shield", **LOWRI)
    crew.do("item drop", item="Shield (#3)", character="Crew")
    assert [len(shields) for shields in copies(crew, "shield")] == [1, 0, 0]


def test_everyone_who_has_arrows_left_marks_their_own_ammo(crew):
    def statuses():
        return [bow.ammo_status for [bow] in copies(crew, "bow")]

    crew.do("item use", item="bow", **LOWRI)
    crew.do("item use", item="bow", character="Crew")
    assert statuses() == ["low ammo", "all out", "low ammo"]
    crew.do("item use", item="bow", character="Crew")
    assert statuses() == ["all out"] * 3
    with pytest.raises(Refusal, match="all out"):
        crew.do("item use", item="bow", character="Crew")


def test_a_dead_member_drinks_no_whisky(crew):
    crew.do("character retire", name="Crew", member="Lowri", dead=True)
    with pytest.raises(Refusal, match="dead"):
        crew.do("item use", item="whisky", **LOWRI)
