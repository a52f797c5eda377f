"""The creatures have the books' figures, in the stat blocks that are easiest to copy wrongly."""

import pytest

from bot.games.stonetop.content.creature import all_creatures


@pytest.mark.parametrize(
    ("creature_id", "hp", "armor", "exceptions"),
    [
        ("the-bear-of-winter", 26, 5, {"against iron": 2}),
        ("willow-witch", 16, 4, {"against black iron": 0}),
        ("gingkara", 10, 1, {"against stabbing": 4}),
        ("the-almtakers", 14, 5, {"against iron": 2}),
        ("the-pale-hunter", 26, 4, {}),
        # The book gives these variants as sums: +4 HP; +8 HP and +1 armor; +6 HP.
        ("stalwart-judge", 8 + 4, 2, {}),
        ("greater-khyagseng", 13 + 8, 2 + 1, {}),
        ("huge-magma-worm", 19 + 6, 4, {}),
    ],
)
def test_hp_and_armor_are_the_books(creature_id, hp, armor, exceptions):
    creature = all_creatures()[creature_id]
    assert (creature.hp, creature.armor) == (hp, armor)
    assert {exception.when: exception.armor for exception in creature.armor_exceptions} == exceptions


def test_a_move_that_deals_damage_is_also_an_attack():
    """Book II, p. 78: the Gwraig Wen's wail is printed among her moves."""
    hands, wail = all_creatures()["the-gwraig-wen"].attacks
    assert (hands.dice, hands.mode, hands.ignores_armor) == ("d6", "disadvantage", False)
    assert (wail.dice, wail.mode, wail.ignores_armor) == ("d10", None, True)


@pytest.mark.parametrize("element", ["earth", "fire", "lightning", "water", "wind"])
def test_a_vortex_has_no_fixed_hp_and_an_attack_for_each_size(element):
    """Book II, p. 408."""
    vortex = all_creatures()[f"{element}-vortex"]
    assert vortex.hp is None
    assert {attack.dice for attack in vortex.attacks} == {"d8-2", "d8", "d10", "d10+3", "d10+5"}


def test_every_exception_to_armor_changes_the_armor():
    for creature in all_creatures().values():
        for exception in creature.armor_exceptions:
            assert exception.armor != creature.armor, creature.name
