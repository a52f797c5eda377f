"""A command that names a member of a group changes only that member."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.gear import inventory, load
from bot.games.stonetop.members import member_sheets
from tests.support.paper import GM

LOWRI = {"character": "Crew", "member": "Lowri"}


@pytest.fixture
def crew(village):
    """Three members, of whom Lowri is the second."""
    village.recruit("Crew", members=3)
    village.set("Crew", "2", name="Lowri")
    village.outfit("Crew", "supplies, shield, bow, 2 undefined, whisky, coppers")
    return village


def marks(village):
    return [member.undefined for member in member_sheets(village["Crew"])]


def loads(village):
    return [load.total_load(village.turn(), member) for member in member_sheets(village["Crew"])]


def carried(village, kind):
    return [len(inventory.carried(member, kind)) for member in member_sheets(village["Crew"])]


def uses(village, kind):
    return [inventory.uses(member, kind) for member in member_sheets(village["Crew"])]


# Undefined marks


@pytest.mark.parametrize(("item", "left"), [("undefined", 1), ("all undefined", 0)])
def test_dropping_a_members_marks_leaves_everyone_elses(crew, item, left):
    before = crew.state()
    crew.do("item drop", item=item, **LOWRI)
    assert (marks(crew), loads(crew)) == ([2, left, 2], [6, 4 + left, 6])
    crew.do("undo")
    assert crew.state() == before


def test_a_mark_passes_between_one_member_and_a_character(crew):
    crew.do("item give", item="undefined", to="Caradoc", **LOWRI)
    assert (marks(crew), crew["Caradoc"].undefined) == ([2, 1, 2], 1)
    crew.do("item give", item="undefined", character="Caradoc", to="Crew", member="1", who=GM)
    assert (marks(crew), crew["Caradoc"].undefined) == ([3, 1, 2], 0)


def test_the_last_member_left_has_their_own_marks(crew):
    crew.do("have", item="litter", **LOWRI)
    crew.do("follower dismiss", follower="Crew", member="1, 3")
    with pytest.raises(Refusal):
        crew.do("have", item="rope", character="Crew")


# Have What You Need


def test_one_member_has_an_item_and_a_veto_takes_it_back(crew):
    before = crew.state(prompts=False)
    card = crew.do("have", item="rope", **LOWRI)
    assert (marks(crew), carried(crew, "Rope")) == ([2, 1, 2], [0, 1, 0])
    crew.press(card, "Veto", by=GM)
    assert crew.state(prompts=False) == before


def test_named_members_must_all_have_the_marks(crew):
    crew.do("have", item="litter", **LOWRI)
    for member in ("1, Lowri", "all"):
        with pytest.raises(Refusal):
            crew.do("have", item="rope", character="Crew", member=member)
    card = crew.do("have", item="rope", character="Crew")
    assert (marks(crew), carried(crew, "Rope")) == ([1, 0, 1], [1, 0, 1])
    crew.press(card, "Veto", by=GM)
    assert (marks(crew), carried(crew, "Rope")) == ([2, 0, 2], [0, 0, 0])


def test_the_member_is_remembered_through_a_form_and_a_question_about_load(crew):
    form = crew.order("Crew", "Have What You Need", member="Lowri")
    crew.press(crew.fill(form, {"0": "Anvil"}), "2 load")
    assert marks(crew) == [2, 0, 2]


def test_a_members_extra_small_item_costs_one_use_of_supplies(crew):
    crew.do("have", item="3 chalk", **LOWRI)  # two small marks are left after the whisky and the coppers
    assert [member.undefined_small for member in member_sheets(crew["Crew"])] == [2, 0, 2]
    assert inventory.uses(crew["Crew"], "Supplies") == 11


def test_one_member_has_the_groups_possession_without_taking_or_doubling_it(crew):
    crew.add("Crew", "sword")
    crew.do("home")
    crew.outfit("Crew", "1 undefined")
    crew.do("have", item="sword", **LOWRI)
    assert carried(crew, "Sword") == [0, 1, 0]
    with pytest.raises(Refusal):
        crew.do("item drop", item="sword", character="Crew", member="1")
    crew.do("home")
    assert [(item.name, item.count) for item in crew["Crew"].all_items] == [("Sword", 1)]


def test_a_new_outfit_clears_what_one_member_had_marked(crew):
    crew.do("have", item="litter", **LOWRI)
    crew.outfit("Crew", "3 undefined")
    assert (marks(crew), loads(crew)) == ([3, 3, 3], [3, 3, 3])


# Gear that the whole group carries


def test_one_member_spends_only_their_own_uses_ammo_and_coins(crew):
    crew.do("item use", item="whisky", **LOWRI)
    assert uses(crew, "Whisky") == [2, 1, 2]
    crew.do("item use", item="bow", **LOWRI)
    assert [inventory.carried(member, "bow")[0].marked for member in member_sheets(crew["Crew"])] == [0, 1, 0]
    crew.do("item drop", item="3 copper coins", **LOWRI)
    assert carried(crew, "Handful of coppers") == [1, 0, 1]


@pytest.mark.parametrize("item", ["supplies", "all supplies"])
def test_one_member_drops_only_their_own_supplies_and_still_eats(crew, item):
    crew.do("item drop", item=item, **LOWRI)
    assert (uses(crew, "Supplies"), loads(crew)) == ([4, 0, 4], [6, 5, 6])
    crew.do("travel")
    assert (inventory.uses(crew["Crew"], "Supplies"), crew["Crew"].hunger) == (8 - 3 - 2, 0)


def test_supplies_for_one_member_are_one_diamond(crew):
    crew.do("item add", name="supplies", **LOWRI)
    assert (inventory.uses(crew["Crew"], "Supplies"), loads(crew)) == (12 + 4, [6, 7, 6])


def test_a_dead_members_shield_is_passed_on_once(crew):
    crew.do("character retire", name="Crew", member="Lowri", dead=True)
    crew.do("item give", item="shield", to="Rhianna", **LOWRI)
    assert (crew.gear("Rhianna"), carried(crew, "Shield")) == (["Shield"], [1, 1])
    with pytest.raises(Refusal):
        crew.do("item give", item="shield", to="Rhianna", **LOWRI)


def test_a_member_who_is_brought_back_has_their_gear_only_once(crew):
    before = crew.state(prompts=False)
    crew.set("Crew", "Lowri", status="dead")
    crew.set("Crew", "Lowri", status="active")
    assert crew.state(prompts=False) == before


def test_a_dead_members_plain_gear_is_cleared_at_home(crew):
    crew.set("Crew", "Lowri", status="dead")
    crew.do("home")
    assert crew["Crew"].all_items == []


# Other commands


def test_a_condition_is_marked_and_cleared_on_only_the_named_members(crew):
    crew.do("harm", condition="poisoned", character="Crew", member="1, Lowri")
    assert [body.tags for body in (crew["Crew"], *crew["Crew"].members)] == [
        [],
        ["poisoned"],
        ["poisoned"],
        [],
    ]
    crew.do("heal", condition="poisoned", character="Crew", member="1, Lowri")
    assert [member.tags for member in crew["Crew"].members] == [[], [], []]


@pytest.mark.parametrize("move", ["Convalesce", "Bolster", "Outfit", "Make Camp", "Requisition"])
@pytest.mark.parametrize("name", ["Crew", "Rhianna"])
def test_a_move_that_cannot_be_for_one_member_refuses_the_option(crew, move, name):
    with pytest.raises(Refusal, match="member"):
        crew.move(move, who=name, member="Lowri")


def test_the_group_still_shoots_after_one_member_drops_a_bow(crew):
    crew.do("item drop", item="bow", **LOWRI)
    crew.press(crew.order("Crew", "Let Fly", [4, 4]), "Deplete ammo", dice=[3])
    bows = [inventory.carried(member, "bow") for member in member_sheets(crew["Crew"])]
    assert [[bow.ammo_status for bow in own] for own in bows] == [["low ammo"], [], ["low ammo"]]
    crew.do("damage", item="bow", character="Crew", dice=[3])


def test_one_members_marks_can_be_corrected(crew):
    crew.set("Crew", "Lowri", undefined=0)
    assert marks(crew) == [2, 0, 2]


def test_several_members_die_at_once(crew):
    crew.do("character retire", name="Crew", member="1, Lowri", dead=True)
    assert [member.status for member in crew["Crew"].members] == ["dead", "dead", "active"]
