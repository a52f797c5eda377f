"""`/inventory` for a character, a follower and the members of a crew."""

import pytest

from bot.common.inventory import item_panel
from bot.core.refusal import Refusal
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import member_sheets
from tests.support.inventories import all_pages, choose, options_on
from tests.support.paper import PLAYER, labels, offered, words

LOWRI = {"character": "Crew", "member": "Lowri"}


@pytest.fixture
def party(village):
    """Rhianna, and her crew of three, of whom Lowri is the second."""
    village.outfit("Rhianna", "supplies x2, bow, spear, 2 undefined, knife, whisky, lantern")
    village.recruit("Crew", members=3)
    village.set("Crew", "2", name="Lowri")
    village.outfit("Crew", "supplies, shield, bow, 2 undefined, whisky, coppers")
    return village


def carried(village, kind):
    return [len(inventory.carried(member, kind)) for member in member_sheets(village["Crew"])]


def marks(village):
    return [member.undefined for member in member_sheets(village["Crew"])]


def give(village, panel, to):
    return village.pick(village.press(panel, "Give"), "Give to", to)


def test_the_list_is_by_load(party):
    card = party.do("inventory")
    with_load, small = card.sections
    assert "Load 7 (heavy)" in words(card)
    assert with_load.lines[0] == "◆◆ Supplies (8 uses)"
    assert sum(line.count("◆") + line.count("◇") for line in with_load.lines) == 7
    assert "Knife" in small.lines[0]


def test_use_marks_ammo_until_it_is_all_out(party):
    for _ in range(2):
        party.press(choose(party, "Bow & arrows"), "Use")
    assert party.item("Rhianna", "Bow & arrows").ammo_status == "all out"
    assert "Use" not in labels(choose(party, "Bow & arrows"))


def test_food_is_shared_by_its_uses(party):
    asked = give(party, choose(party, "Supplies"), "Caradoc")
    assert offered(asked)[-2:] == ["7 uses", "All 8 uses"]
    party.pick(asked, "How many", "3 uses")
    assert [inventory.uses(party[name], "supplies") for name in ("Rhianna", "Caradoc")] == [5, 3]


def test_an_open_panel_outlasts_a_diamond_that_is_eaten(party):
    panel = choose(party, "Supplies")
    party.do("item use", item="supplies", count=5)
    party.press(panel, "Use")
    assert inventory.uses(party["Rhianna"], "supplies") == 2


def test_a_given_item_keeps_its_id(party):
    spear = party.item("Rhianna", "Spear")
    give(party, choose(party, "Spear"), "Crew (Lowri)")
    assert carried(party, "spear") == [0, 1, 0]
    assert party.item("Crew", "Spear").id == spear.id


def test_one_member_drops_only_their_own_shield(party):
    party.press(choose(party, "Shield", **LOWRI), "Drop")
    assert carried(party, "shield") == [1, 0, 1]


def test_a_card_for_the_whole_crews_shields_never_drops_one_members(party):
    panel = choose(party, "Shield", character="Crew")
    party.do("item drop", item="shield", **LOWRI)
    with pytest.raises(Refusal, match="has changed"):
        party.press(panel, "Drop")


def test_one_member_passes_a_mark_to_another(party):
    party.pick(give(party, choose(party, "Load not yet chosen", **LOWRI), "Crew (#3)"), "How many", "1")
    assert marks(party) == [2, 1, 3]


def test_a_dead_members_shield_passes_to_another_member(party):
    party.do("item drop", item="shield", character="Crew", member="1")
    party.do("character retire", name="Crew", member="Lowri", dead=True)
    give(party, choose(party, "Shield", **LOWRI), "Crew (#1)")
    assert carried(party, "shield") == [1, 1]


def test_editing_one_members_marks_leaves_the_others(party):
    form = party.pick(
        party.press(choose(party, "Load not yet chosen", **LOWRI), "Edit"), "What to edit", "Count"
    )
    party.fill(form, {"Count": "1"})
    assert marks(party) == [2, 1, 2]


def test_editing_a_crews_marks_sets_every_members(party):
    party.do("item drop", item="undefined", **LOWRI)
    party.do("item edit", item="undefined", field="count", value="3", character="Crew")
    assert marks(party) == [3, 3, 3]


@pytest.mark.parametrize("whose", [{}, {"character": "Crew"}, LOWRI, {"character": "Crew", "member": "3"}])
def test_every_button_on_offer_works_and_can_be_undone(party, whose):
    party.do("item add", name="Wagon")
    party.do("item add", name="Sword", **LOWRI)
    party.do("item add", name="Provisions", uses=3, **LOWRI)
    party.do("character retire", name="Crew", member="3", dead=True)
    before = party.state(prompts=False)
    for page in all_pages(party, **whose):
        for option in options_on(page):
            for label in {"Use", "Give", "Drop"} & set(labels(party.play(item_panel.choose, option.value))):
                card = party.press(party.play(item_panel.choose, option.value, by=PLAYER), label)
                if label == "Give":
                    card = party.pick(card, "Give to", offered(card)[0])
                if card.private:
                    party.pick(card, "How many", offered(card)[-1])
                assert party.state(prompts=False) != before, (option, label)
                party.do("undo")
                assert party.state(prompts=False) == before
