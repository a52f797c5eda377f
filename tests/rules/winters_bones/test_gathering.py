"""Who carries a harvest. A resource takes one slot, and a mouse carries 20 of the resource at most."""

import pytest

from bot.core.items import total_count
from bot.games.winters_bones.gear.pack import resource
from tests.rules.winters_bones.packs import gear
from tests.support.paper import GM

FULL_FOR_XAVIER = 6  # slots, at Strength 11
FULL_FOR_CASPER = 4  # slots, at Strength 8


@pytest.fixture
def seeds(village):
    village.do("map set", hex="C5", gift="Seeds", who=GM)
    return village


def carried(paper, *names):
    return [total_count(paper.mouse(name).lines_of_resource("Seeds")) for name in names]


def test_a_gatherer_with_a_free_slot_carries_the_harvest(seeds):
    seeds.write("Xavier", items=gear("Chalk", FULL_FOR_XAVIER - 1))
    seeds.do("gather", dice=[5])
    assert carried(seeds, "Xavier", "Casper") == [5, 0]


def test_a_companion_with_room_carries_for_a_gatherer_whose_pack_is_full(seeds):
    seeds.write("Xavier", items=gear("Chalk", FULL_FOR_XAVIER))
    seeds.press(seeds.do("travel"), "Gather Seeds", dice=[5])
    assert carried(seeds, "Xavier", "Casper") == [0, 5]


def test_a_full_pack_tops_up_its_stack_and_the_rest_passes_over_another_full_pack(seeds):
    seeds.born("Pip", owner=GM)
    seeds.write("Xavier", items=[*gear("Chalk", FULL_FOR_XAVIER - 1), resource("Seeds", 18)])
    seeds.write("Casper", items=gear("Chalk", FULL_FOR_CASPER))
    seeds.do("gather", dice=[5])
    assert carried(seeds, "Xavier", "Casper", "Pip") == [20, 0, 3]


def test_when_every_pack_is_full_the_gatherer_is_overloaded(seeds):
    seeds.write("Xavier", items=gear("Chalk", FULL_FOR_XAVIER))
    seeds.write("Casper", items=gear("Chalk", FULL_FOR_CASPER))
    seeds.do("gather", dice=[5])
    assert carried(seeds, "Xavier", "Casper") == [5, 0]


def test_a_named_carrier_takes_the_harvest_however_full_its_pack(seeds):
    seeds.write("Casper", items=gear("Chalk", FULL_FOR_CASPER))
    seeds.do("gather", to="Casper", dice=[5])
    assert carried(seeds, "Xavier", "Casper") == [0, 5]
