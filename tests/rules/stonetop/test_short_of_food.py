"""Have What You Need comes before hunger, and one player's answer never costs another player their meal."""

import pytest

from bot.core.card import Menu
from bot.core.refusal import Refusal
from bot.games.stonetop.gear import inventory
from tests.support.paper import FRIEND, GM, PLAYER, offered

NAMES = ("Rhianna", "Caradoc")
HAVE = "Have What You Need"


@pytest.fixture
def party(village):
    for name in NAMES:
        village.outfit(name, "2 undefined")
    return village


def each(party, field):
    return [getattr(party[name], field) for name in NAMES]


def supplies(party):
    return [inventory.uses(party[name], "Supplies") for name in NAMES]


def has_menu(card):
    return any(isinstance(control, Menu) for control in card.controls)


def test_no_day_passes_until_the_party_has_food_or_chooses_hunger(party):
    question = party.do("travel", days=2)
    assert each(party, "days_out") == [0, 0]
    party.press(question, "Travel hungry", by=FRIEND)
    assert (each(party, "hunger"), each(party, "undefined")) == ([2, 2], [2, 2])


def test_a_player_spends_only_their_own_marks_and_only_once_for_a_double_click(party):
    question = party.do("travel", days=4)
    with pytest.raises(Refusal):
        party.pick(question, HAVE, "Supplies · Caradoc")
    party.pick(question, HAVE, "Supplies · Rhianna")
    with pytest.raises(Refusal):
        party.pick(question, HAVE, "Supplies · Rhianna")
    fed = party.pick(question, HAVE, "Supplies · Caradoc", by=FRIEND)  # on the card as it first stood
    party.press(fed, "Travel")
    assert (each(party, "hunger"), each(party, "undefined"), supplies(party)) == ([0, 0], [1, 1], [0, 0])


def test_a_journey_that_is_typed_again_is_travelled_once(party):
    question = party.do("travel", days=2)
    party.do("have", item="supplies")
    party.do("travel", days=2)
    with pytest.raises(Refusal):
        party.press(question, "Travel hungry")
    assert each(party, "days_out") == [2, 2]


def test_undoing_the_supplies_brings_the_offer_back(party):
    question = party.do("travel")
    fed = party.pick(question, HAVE, "Supplies · Rhianna")
    party.do("undo")
    with pytest.raises(Refusal):
        party.press(fed, "Travel")
    party.pick(question, HAVE, "Supplies · Rhianna")
    assert supplies(party) == [4, 0]


def test_no_mess_kit_is_offered_where_the_party_cannot_cook(party):
    assert offered(party.do("travel", mess_kit=False)) == ["Supplies · Rhianna", "Supplies · Caradoc"]


def test_one_member_of_a_group_has_the_mess_kit(party):
    party.recruit("Crew", members=3)
    party.outfit("Crew", "1 undefined")
    question = party.pick(party.do("travel"), HAVE, "Mess kit · Crew")
    party.pick(question, HAVE, "Supplies · Crew")
    assert [[item.name for item in member.gear] for member in party["Crew"].members] == [
        ["Mess kit"],
        ["Supplies"],
        ["Supplies"],
    ]


def test_a_party_with_a_stash_is_not_asked(party):
    party.set_steading(stash=1)
    party.do("travel")
    assert each(party, "days_out") == [1, 1]


def test_a_camp_offers_supplies_while_the_meal_is_short(party):
    party.set("Caradoc", hp=1)
    camp = party.pick(party.do("camp", who=GM), HAVE, "Supplies · Rhianna")
    assert not has_menu(camp)
    party.press(camp, "Rest", by=GM)
    assert (each(party, "hunger"), supplies(party), party["Caradoc"].hp) == ([0, 0], [2, 0], 11)


def test_asking_for_a_friends_last_use_does_not_leave_the_friend_hungry(village):
    village.add("Caradoc", "supplies", uses=1)
    camp = village.do("camp")
    village.pick(village.press(camp, "My line"), "Food", "Caradoc's supplies")
    village.press(camp, "Rest")
    assert each(village, "hunger") == [1, 0]


@pytest.mark.parametrize(("by", "left"), [(PLAYER, [7, 3]), (FRIEND, [8, 2])])
def test_only_a_packs_owner_can_have_it_fill_the_whole_pot(village, by, left):
    village.recruit("Crew", members=4)
    village.outfit("Rhianna", "supplies x2, mess kit")
    village.outfit("Caradoc", "supplies")
    camp = village.do("camp")
    village.pick(village.press(camp, "My line", by=by), "Food", "Caradoc's supplies", by=by)
    village.press(camp, "Rest")
    assert supplies(village) == left
