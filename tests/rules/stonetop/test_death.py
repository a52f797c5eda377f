"""Falling, dying, and the members of a group."""

import pytest

from bot.common.undo.undo import undo_number
from bot.core.events import Left
from bot.core.refusal import Refusal
from bot.games.stonetop.gear import inventory as inv
from tests.support.paper import FRIEND, labels, words

CREW = {"character": "Crew"}


@pytest.fixture(autouse=True)
def crew(village):
    """Rhianna's three: #1, Lowri and #3, with 6 HP each."""
    village.recruit("Crew", members=3)
    village.set("Crew", member="2", name="Lowri")


def fell(village, member):
    return village.do("harm", amount="9", member=member, **CREW)


def living(village):
    return {member.name: member.hp for member in village["Crew"].active}


def things(village):
    return [inv.names_of(member.gear) for member in village["Crew"].members]


@pytest.mark.parametrize("at_once", [False, True])
def test_each_of_the_fallen_keeps_their_own_deaths_door(village, at_once):
    first, second = [fell(village, "1, 2")] * 2 if at_once else [fell(village, "1"), fell(village, "2")]
    village.press(second, "Death's Door", beside="Lowri", dice=[3, 4])
    village.press(first, "Death's Door", beside="#1", dice=[5, 5])
    assert living(village) == {"#1": 1, "Lowri": 0, "#3": 6}
    with pytest.raises(Refusal):
        village.press(second, "Death's Door", beside="Lowri")


@pytest.mark.parametrize(
    ("command", "options", "dice"),
    [("heal", {"amount": "1"}, []), ("move", {"name": "Death's Door"}, [3, 4])],
)
def test_the_button_goes_once_they_are_up_or_have_rolled(village, command, options, dice):
    fallen = fell(village, "Lowri")
    village.do(command, member="Lowri", dice=dice, **options, **CREW)
    with pytest.raises(Refusal):
        village.press(fallen, "Death's Door", beside="Lowri")


STRIKING_OFF = {
    "the card": lambda village: village.press(fell(village, "Lowri"), "Dead", beside="Lowri"),
    "death's door": lambda village: village.press(
        village.press(fell(village, "Lowri"), "Death's Door", beside="Lowri", dice=[1, 1]), "Dead"
    ),
    "retire": lambda village: village.do("character retire", name="Crew", member="lowri", dead=True),
    "status": lambda village: village.do("character set", field="status", value="dead", member="2", **CREW),
}


@pytest.mark.parametrize("way", STRIKING_OFF)
def test_a_member_is_struck_off_and_then_neither_eats_nor_heals(village, way):
    village.outfit("Rhianna", "supplies x2")
    village.set("Crew", hp=1)
    STRIKING_OFF[way](village)
    assert village.noted(Left) == [Left(who=village["Crew"].id, dead=True, member="Lowri")]
    village.press(village.do("camp"), "Rest")
    assert inv.uses(village["Rhianna"], "Supplies") == 8 - 4
    assert living(village) == {"#1": 4, "#3": 4}
    village.move("Convalesce")
    assert village["Crew"].members[1].hp <= 1 and "#2 Lowri · dead" in words(village.do("sheet", **CREW))
    with pytest.raises(Refusal, match=r"Lowri\) is dead"):
        village.do("heal", amount="3", member="Lowri", **CREW)
    village.set("Crew", member="Lowri", status="active")
    assert village["Crew"].heads == 3


def test_the_last_member_takes_the_sheet_with_them(village):
    fallen = fell(village, "all")
    for name in ("#1", "Lowri", "#3"):
        village.press(fallen, "Dead", beside=name)
    assert village["Crew"].status == "dead" and "2 mouths" in words(village.do("camp"))


def test_a_lone_follower_dies_from_its_card_and_a_character_after_deaths_door(village):
    village.recruit("Dog")
    village.press(village.do("harm", amount="6", character="Dog"), "Dead")
    fallen = village.do("harm", amount="18")
    assert labels(fallen) == ["Death's Door"]
    missed = village.press(fallen, "Death's Door", dice=[1, 1])
    village.move("Know Things", [6, 6])
    assert labels(village.press(missed, "Dead")) == []
    assert (village["Dog"].status, village["Rhianna"].status, village["Crew"].leader) == (
        "dead",
        "dead",
        None,
    )


def test_lowering_members_never_guesses_who(village):
    fell(village, "1")
    with pytest.raises(Refusal, match="Say who goes"):
        village.set("Crew", members=2)
    village.do("follower dismiss", follower="Crew", member="3")
    assert living(village) == {"#1": 0, "Lowri": 6}
    village.recruit("Levy", members=6)
    village.set("Levy", members=4)  # nothing tells these apart
    assert village["Levy"].heads == 4


def test_a_number_stays_with_its_member_so_a_repeat_takes_nobody_else(village):
    village.do("follower dismiss", follower="Crew", member="1")
    with pytest.raises(Refusal, match="is retired"):
        village.do("follower dismiss", follower="Crew", member="1")
    with pytest.raises(Refusal, match="name it in full"):
        village.do("character retire", name="Crew", member="Low", dead=True)
    with pytest.raises(Refusal, match="someone else"):
        village.set("Crew", member="Lowri", name="3")
    village.set("Crew", members=3)
    assert list(living(village)) == ["Lowri", "#3", "#4"]


def test_renaming_or_striking_off_one_neither_blocks_nor_misdirects_another(village):
    village.do("harm", amount="2", member="Lowri", **CREW)
    harmed = village.played.record.number
    fallen, clash = fell(village, "3"), village.order("Crew", "Clash", [4, 4], member="Lowri")
    village.set("Crew", member="Lowri", name="Eira")
    village.set("Crew", member="3", name="Lowri")
    village.do("character retire", name="Crew", member="1", dead=True)
    village.press(fallen, "Death's Door", beside="#3", dice=[6, 6])
    assert "= 3 damage" in words(village.press(clash, "Deal damage", dice=[3]))
    village.play(undo_number, harmed)
    assert living(village) == {"Eira": 6, "Lowri": 1}


def test_a_dead_members_choices_close(village):
    clash = village.order("Crew", "Clash", [4, 4], member="Lowri")
    village.do("character retire", name="Crew", member="Lowri", dead=True)
    with pytest.raises(Refusal, match="is dead"):
        village.press(clash, "Deal damage")


def test_hp_is_shown_beside_each_name(village):
    village.do("harm", amount="2", member="Lowri", **CREW)
    assert "Lowri HP 4/6, the rest unhurt" in words(village.do("party"))
    assert "#2 Lowri · HP 4/6" in words(village.do("sheet", **CREW))


def test_what_one_member_carries_counts_for_them_alone(village):
    village.outfit("Crew", "spear")
    assert "Load 1 → 3 (light)" in words(village.do("item add", name="shield", member="Lowri", **CREW))
    village.add("Caradoc", "sword")
    village.do("item give", who=FRIEND, item="sword", to="Crew", member="Lowri")
    assert (village.gear("Crew"), things(village)) == (["Spear"], ["", "Shield, Sword", ""])
    village.do("harm", amount="3", member="all", **CREW)
    assert living(village) == {"#1": 3, "Lowri": 4, "#3": 3}
    for member, dealt in (("Lowri", "+1 Sword = 4"), ("1", "= 3 damage · Spear")):
        clash = village.order("Crew", "Clash", [4, 4], member=member)
        assert dealt in words(village.press(clash, "Deal damage", dice=[3]))
    village.do("home")
    assert (things(village), village["Crew"].possessions) == (["", "Sword", ""], [])


def test_one_members_bedroll_and_mess_kit_work_at_camp(village):
    village.outfit("Rhianna", "supplies")
    for name in ("bedroll", "mess kit"):
        village.do("item add", name=name, member="Lowri", **CREW)
    village.set("Crew", hp=1)
    village.press(village.do("camp"), "Rest", dice=[1])
    assert (living(village), inv.uses(village["Rhianna"], "Supplies")) == ({"#1": 4, "Lowri": 5, "#3": 4}, 2)


def test_one_member_parts_with_what_all_carry_and_food_stays_pooled(village):
    village.outfit("Crew", "spear, supplies")
    village.do("item give", item="spear", to="Caradoc", member="Lowri", **CREW)
    village.do("item add", name="provisions", uses=3, member="Lowri", **CREW)
    village.do("item use", item="supplies", member="Lowri", **CREW)
    assert (things(village), village.gear("Caradoc")) == (["Spear", "Provisions", "Spear"], ["Spear"])
    assert [(item.name, item.uses) for item in village["Crew"].gear] == [("Supplies", 11)]


def test_a_dead_members_things_can_be_passed_on(village):
    for name in ("sword", "lantern", "salt"):
        village.do("item add", name=name, member="Lowri", **CREW)
    assert "Sword, Lantern" in words(village.press(fell(village, "Lowri"), "Dead", beside="Lowri"))
    village.do("item give", item="Sword (Lowri)", to="Rhianna", **CREW)
    village.do("item give", item="salt", to="Rhianna", member="Lowri", **CREW)
    village.do("item edit", item="lantern", field="carried by", value="3", **CREW)
    assert (village.gear("Rhianna"), things(village)) == (["Sword", "Salt"], ["", "", "Lantern"])


def test_of_members_who_are_all_down_none_is_picked_to_go(village):
    village.recruit("Porters", members=3, hp=3)
    village.do("harm", character="Porters", member="all", amount="3")
    with pytest.raises(Refusal, match="Say who goes"):
        village.set("Porters", members=2)


def test_a_fall_is_pending_once(village):
    village.do("harm", amount="25")
    pending = village.do("pending")
    assert [label for card in (pending, *pending.then) for label in labels(card)] == ["Death's Door"]
