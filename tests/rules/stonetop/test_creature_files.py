"""Every stat block in the creatures' files loads, and a faulty stat block does not."""

import re
from collections import defaultdict

import pytest

from bot.common.fights.kinds import parse_damage
from bot.core import names
from bot.games.stonetop.content.creature import creature_files, creatures_in

WOLF = '[wolf]\nname = "Wolf"\nbook = 2\npage = 1\nhp = 6\narmor = 1\n'


@pytest.mark.parametrize("file_name", creature_files())
def test_each_file_loads_with_dice_that_can_be_rolled(file_name):
    creatures = creatures_in(creature_files()[file_name])
    assert creatures
    for creature in creatures:
        assert not re.search(r"\d$", creature.name), "a foe's label ends with its number"
        for attack in creature.attacks:
            if attack.dice:
                damage = parse_damage(attack.written_damage)
                assert damage.dice == f"{attack.dice} {attack.mode or ''}".strip()
                assert (damage.piercing, damage.ignores_armor) == (attack.piercing, attack.ignores_armor)


def test_no_two_creatures_answer_to_one_name():
    owners = defaultdict(set)
    for file_name, text in creature_files().items():
        for creature in creatures_in(text):
            for name in [creature.name, *creature.also]:
                plain_name = names.stem(re.sub(r"^(?:the|an?) ", "", names.fold(name)))
                owners[plain_name].add((file_name, creature.id))
    assert {name: found for name, found in owners.items() if len(found) > 1} == {}


def test_a_variant_takes_the_keys_that_it_lacks():
    variant = '[dire-wolf]\nname = "Dire wolf"\nbased_on = "wolf"\nhp = 10\n'
    _, dire_wolf = creatures_in(WOLF + 'also = ["Cur"]\n' + variant)
    assert (dire_wolf.hp, dire_wolf.armor, dire_wolf.also) == (10, 1, [])


@pytest.mark.parametrize(
    "fault",
    [
        'attacks = [{ name = "bite" }]',
        'attacks = [{ name = "bite", dice = "d8 w/advantage" }]',
        'attacks = [{ name = "bite", dice = "d8", tags = ["1 piercing"] }]',
        'attacks = [{ name = "bite", dice = "d8" }, { name = "Bite", dice = "d6" }]',
        'based_on = "bear"',
        "armour = 2",
    ],
)
def test_a_faulty_stat_block_is_refused(fault):
    with pytest.raises(ValueError, match=r"wolf|bear"):
        creatures_in(WOLF + fault)
