"""Defend's Take the hit, which moves an attack from the ward to the defender."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.combat.fallen import Fallen
from tests.support.paper import FRIEND, GM, PLAYER, labels, offered

TAKE = "Take the hit · Caradoc"


@pytest.fixture
def guarded(village):
    """Caradoc has 20 HP, 3 Readiness and 2 armor. Rhianna has 18 HP and 1 armor."""
    village.outfit("Caradoc", "hauberk")
    village.outfit("Rhianna", "thick hides")
    village.move("Defend", [5, 5], who="Caradoc")
    return village


def figures(village):
    return village["Rhianna"].hp, village["Caradoc"].hp, village["Caradoc"].readiness


def test_the_same_roll_meets_the_defenders_armor_and_undo_moves_it_back(guarded):
    harmed = guarded.do("harm", amount="d8", dice=[6])
    assert figures(guarded) == (13, 20, 3)
    guarded.press(harmed, TAKE, by=FRIEND)
    assert figures(guarded) == (18, 16, 2)
    guarded.do("undo", who=FRIEND)
    assert figures(guarded) == (13, 20, 3)


def test_only_the_defenders_player_takes_the_hit_and_only_once(guarded):
    harmed = guarded.do("harm", amount="6")
    with pytest.raises(Refusal):
        guarded.press(harmed, TAKE, by=PLAYER)
    guarded.press(harmed, TAKE, by=FRIEND)
    with pytest.raises(Refusal):
        guarded.press(harmed, TAKE, by=FRIEND)
    assert figures(guarded) == (18, 16, 2)


@pytest.mark.parametrize("halves_first", [True, False])
def test_one_attack_is_both_taken_and_halved_but_not_halved_twice(guarded, halves_first):
    """Page 216: each option can be picked once against an attack."""
    card = guarded.do("harm", amount="9")
    if halves_first:
        card = guarded.press(card, "Halve an attack · Caradoc", by=FRIEND)
    [card] = guarded.press(card, TAKE, by=FRIEND).then
    if not halves_first:
        card = guarded.press(card, "Halve an attack · Caradoc", by=FRIEND)
    assert figures(guarded) == (18, 20 - (5 - 2), 1)
    assert labels(card) == []


def test_a_foes_piercing_and_a_debility_go_with_the_hit(guarded):
    guarded.do("foe add", who=GM, name="Drake", hp=6, damage="d8 (1 piercing)")
    guarded.press(guarded.do("foe attack", who=GM, foe="Drake", target="Rhianna", dice=[5]), TAKE, by=FRIEND)
    assert figures(guarded) == (18, 16, 2)
    guarded.press(guarded.do("harm", amount="3", condition="dazed"), TAKE, by=FRIEND)
    assert (guarded["Rhianna"].debilities, guarded["Caradoc"].debilities) == ([], ["dazed"])


def test_the_defender_falls_in_place_of_the_ward(guarded):
    [card] = guarded.press(guarded.do("harm", amount="30"), TAKE, by=FRIEND).then
    assert figures(guarded) == (18, 0, 2) and "Death's Door" in labels(card)
    assert [prompt.who for prompt in guarded.turn().campaign.all(Fallen)] == [guarded["Caradoc"].id]


def test_a_ward_who_was_dying_already_is_still_dying(guarded):
    felled = guarded.do("harm", amount="40")
    guarded.press(guarded.do("harm", amount="4"), TAKE, by=FRIEND)
    assert figures(guarded) == (0, 18, 2)
    guarded.press(felled, "Death's Door", dice=[5, 5])
    assert guarded["Rhianna"].hp == 1


def test_a_ward_who_had_recovered_cannot_recover_again_for_a_hit_that_was_taken(guarded):
    guarded.add("Rhianna", "Supplies")
    guarded.do("harm", amount="11")
    guarded.do("recover")
    guarded.press(guarded.do("harm", amount="4"), TAKE, by=FRIEND)
    with pytest.raises(Refusal):
        guarded.do("recover")


def test_nobody_takes_their_own_hit_or_a_hit_in_another_group(guarded):
    assert TAKE not in labels(guarded.do("harm", amount="6", who=FRIEND))
    guarded.regroup("Rhianna", "scouts")
    assert TAKE not in labels(guarded.do("harm", amount="6"))


def test_a_defender_jumps_in_after_the_attack_has_landed(village):
    """Page 216."""
    village.do("harm", amount="5")
    [harmed] = village.move("Defend", [3, 4], who="Caradoc").then
    village.press(harmed, TAKE, by=FRIEND)
    assert figures(village) == (18, 15, 0)


def test_a_defender_takes_the_hit_of_one_member_of_a_group(guarded):
    guarded.recruit("Crew", members=4)
    harmed = guarded.do("harm", character="Crew", member="all", amount="d6", dice=[1, 5, 2, 3])
    with pytest.raises(Refusal):
        guarded.pick(harmed, "Take the hit", offered(harmed)[1], by=PLAYER)
    guarded.pick(harmed, "Take the hit", offered(harmed)[1], by=FRIEND)
    assert [body.hp for body in guarded["Crew"].bodies] == [5, 6, 4, 3]
    assert figures(guarded) == (18, 17, 2)


@pytest.mark.parametrize(("ward", "member"), [("Rhianna", None), ("Crew", "1")])
def test_one_member_of_a_defending_group_takes_the_hit(village, ward, member):
    village.recruit("Crew", members=6)
    village.order("Crew", "Defend", [5, 5])
    harmed = village.do("harm", character=ward, member=member, amount="4")
    village.pick(harmed, "Take the hit", offered(harmed)[-1])
    assert [body.hp for body in village["Crew"].bodies] == [6, 6, 6, 6, 6, 2]
    assert (village["Rhianna"].hp, village["Crew"].readiness) == (18, 2)


def test_a_steadfast_guardian_pays_nothing(band):
    band.join("Ann", "Fox")
    band.join("Caradoc", "Heavy", "Guardian", "Steadfast Guardian", level=6, readiness=1, by=FRIEND)
    band.press(band.do("harm", amount="4"), TAKE, by=FRIEND)
    assert (band["Ann"].hp, band["Caradoc"].hp, band["Caradoc"].readiness) == (16, 16, 1)


def test_a_front_line_leader_pays_presence_for_the_crew(band):
    band.join("Ann", "Marshal", "Front Line Leader", background="Luminary")
    band.press(band.move("Front Line Leader", who="Ann"), "Lead them in")
    harmed = band.do("harm", character="Crew", member="1", amount="4")
    [button] = [label for label in labels(harmed) if label.startswith("Take the hit")]
    band.press(harmed, button)
    assert (band["Crew"].bodies[0].hp, band["Ann"].hp, band.counter("Ann", "Presence")) == (6, 16, "1/2")


def test_the_wards_own_move_does_not_guard_the_defender(band):
    band.join("Ann", "Would-be Hero", "I Get Knocked Down")
    band.join("Caradoc", "Heavy", readiness=1, by=FRIEND)
    harmed = band.press(band.do("harm", amount="8"), "I Get Knocked Down")
    band.press(harmed, TAKE, by=FRIEND)
    assert (band["Ann"].hp, band["Caradoc"].hp) == (16, 12)


def test_a_steadfast_guardian_takes_an_npcs_hit_with_one_free_button(band):
    band.join("Caradoc", "Heavy", "Guardian", "Steadfast Guardian", level=6)
    defending = band.move("Defend", [5, 5], who="Caradoc")
    held = band["Caradoc"].readiness
    [for_an_npc] = [label for label in labels(defending) if "NPC" in label]
    band.press(defending, for_an_npc)
    assert band["Caradoc"].readiness == held
