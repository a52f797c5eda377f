import pytest

from bot.core.refusal import Refusal
from bot.core.requests import NewItem, Portion
from bot.games.winters_bones.gear.item_commands import add_item, inherit, use_item
from bot.games.winters_bones.gear.pack import describe_pack, resource
from bot.games.winters_bones.gear.trade import Bargain, buy, sell
from bot.games.winters_bones.gm.map_editing import HexEdit, set_hex
from bot.games.winters_bones.road.camp import make_camp
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import HouseRules
from tests.rules.winters_bones.packs import gear
from tests.support.paper import GM, words


@pytest.mark.parametrize("face", range(1, 7))
def test_gear_breaks_only_on_a_1(pair, face):
    pair.act("Xavier", add_item, NewItem("rope"))
    pair.act("Xavier", use_item, Portion("rope"), dice=[face])
    assert pair.item("Xavier", "Rope").broken == (face == 1)


@pytest.mark.parametrize("bag", ["Backpack", "Saddlebags", "saddle bag"])
def test_bags_never_roll_whatever_the_gear_list_says(pair, bag):
    pair.import_table(
        "gear", "name,price,rarity,consumed,breaks\nBackpack,1,common,no,yes\nRope,1,common,no,yes"
    )
    pair.act("Xavier", add_item, NewItem(bag))
    assert "does not wear out" in words(pair.act("Xavier", use_item, Portion(bag)))


def test_a_resource_is_one_slot_of_at_most_20(pair):
    assert "Slots 1/6" in words(pair.act("Xavier", add_item, NewItem("seed", 20)))
    with pytest.raises(Refusal, match="at most 20"):
        pair.act("Xavier", add_item, NewItem("Seeds"))


def test_a_slip_of_a_listed_name_is_not_a_write_in(pair):
    with pytest.raises(Refusal, match="Did you mean Supplies"):
        pair.act("Xavier", add_item, NewItem("suplies"))


@pytest.mark.parametrize(
    ("size", "sold"),
    {
        "none": [],
        "hamlet": ["Rope"],
        "village": ["Rope"],
        "town": ["Rope", "Lantern"],
        "citadel": ["Rope", "Lantern", "Glider"],
    }.items(),
)
def test_what_each_size_of_settlement_sells(pair, size, sold):
    pair.play(set_hex, "A1", HexEdit(settlement=size, party=True), by=GM)
    pair.write("Xavier", waxbits=99)
    for name in ("Rope", "Lantern", "Glider"):
        if name in sold:
            pair.act("Xavier", buy, name, Bargain())
        else:
            with pytest.raises(Refusal, match="it is sold in"):
                pair.act("Xavier", buy, name, Bargain())
    assert [item.name for item in pair.mouse("Xavier").items[1:]] == sold


@pytest.mark.parametrize(
    ("barter", "dice", "waxbits"), [(False, [6, 5], 11), (True, [8, 6, 6, 6], 18), (True, [9, 8], 8)]
)
def test_treasure_is_2d6_or_by_barter_3d6_or_d8(pair, barter, dice, waxbits):
    pair.act("Xavier", add_item, NewItem("Thornfang, the mythical sword"))
    pair.press(pair.act("Xavier", sell, "Thornfang", Bargain(barter=barter)), "It is treasure", dice=dice)
    xavier = pair.mouse("Xavier")
    assert (xavier.waxbits, len(xavier.items), xavier.touched) == (waxbits, 1, [])


def test_an_heir_takes_what_it_can_carry(pair):
    pair.write(
        "Xavier", items=[*gear("Rope", whole=1, broken=1), resource("Seeds", 15)], waxbits=7, supplies=2
    )
    pair.write("Casper", items=[resource("Seeds", 12)], waxbits=1)
    pair.play(lambda turn: inherit(turn, *turn.in_play(Mouse)))
    xavier, casper = pair.mouse("Xavier"), pair.mouse("Casper")
    assert describe_pack(casper) == ["Seeds ×20", "Rope ×2 (1 broken)"]
    assert describe_pack(xavier) == ["Seeds ×7"]
    assert (casper.waxbits, casper.supplies, xavier.waxbits, xavier.supplies) == (8, 2, 0, 0)


@pytest.mark.parametrize(
    ("cost", "tents", "broken", "supplies", "camping", "left"),
    [
        ("each", 1, 0, [3, 3, 3, 3, 3], [1, 1, 1, 1, 0], [0, 0, 0, 0, 3]),  # a tent sleeps four
        ("each", 2, 0, [3, 3, 3, 3, 3], [1, 1, 1, 1, 1], [0, 0, 0, 0, 0]),
        ("each", 1, 1, [3, 3], [0, 0], [3, 3]),  # a broken tent shelters nobody
        ("each", 1, 0, [1, 9], [1, 1], [0, 4]),  # a friend covers the shortfall
        ("each", 1, 0, [3, 2], [1, 0], [0, 2]),  # whoever only rests pays nothing
        ("each", 1, 0, [1, 1], [0, 0], [1, 1]),
        ("party", 1, 0, [2, 0, 2], [1, 1, 1], [0, 0, 1]),
        ("party", 1, 0, [1, 1], [0, 0], [1, 1]),
    ],
)
def test_who_camps_and_who_pays(paper, cost, tents, broken, supplies, camping, left):
    paper.play(lambda turn: setattr(turn.campaign.one(HouseRules), "camp_cost", cost))
    for number, held in enumerate(supplies):
        paper.born(f"Mouse {number}", supplies=held, resolve=1, conditions=["Sick", "Injured"])
    paper.write("Mouse 0", items=gear("Tent", whole=tents - broken, broken=broken))
    dice = [8 if camps else 6 for camps in camping] + [2] * -(-sum(camping) // 4)
    paper.press(paper.play(make_camp, "main"), "Rest", dice=dice)
    mice = paper.turn().in_play(Mouse)
    assert [mouse.supplies for mouse in mice] == left
    assert [(mouse.resolve, len(mouse.conditions)) for mouse in mice] == [
        (9, 1) if camps else (7, 2) for camps in camping
    ]
