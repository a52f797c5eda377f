"""An item is what its kind and figures say, whatever it is called."""

import pytest

from bot.common.fights.state import Fight
from bot.common.gear import editable_fields
from bot.common.undo import undo
from bot.core.events import EARNED, Gained, Spent
from bot.core.refusal import Refusal
from bot.games.winters_bones.gear.pack import describe_pack, resource
from bot.games.winters_bones.state.mouse import Mouse
from tests.support.paper import FRIEND, GM, labels, offered, words


def edit(paper, item, field, value, **options):
    return paper.do("item edit", item=item, field=field, value=value, **options)


def rename(paper, item, name, **options):
    return edit(paper, item, "name", name, **options)


def camp(paper, dice):
    """Rest as the bill stands, and return whether Xavier got a real camp."""
    paper.press(paper.do("camp"), "Rest", dice=dice)
    return paper.mouse("Xavier").camp_day is not None


def dice_of(paper, name):
    return [(item.name, item.damage, item.count) for item in paper.mouse(name).items]


# Tents


def test_a_renamed_tent_shelters_breaks_and_is_mended_as_a_tent(village):
    village.do("item add", name="Tent")
    tent_id = village.item("Xavier", "Tent").id
    rename(village, "Tent", "Old Faithful")
    assert camp(village, dice=[8, 8, 1])
    assert village.item("Xavier", "Old Faithful").broken

    village.do("day", who=GM)
    night = village.press(village.do("camp"), "Rest", dice=[6, 6])
    village.pick(night, "Repair", "Old Faithful (Xavier)", dice=[2])
    tent = village.item("Xavier", "Old Faithful")
    assert (tent.id, tent.kind, tent.broken) == (tent_id, "tent", False)


@pytest.mark.parametrize("name", ["Tent Pegs", "Tent pole", "Old tent", "4 man tent"])
def test_a_name_that_only_mentions_a_tent_shelters_nobody(village, name):
    village.do("item add", name=name)
    assert not camp(village, dice=[6, 6])
    assert village.mouse("Xavier").supplies == 10


def test_nor_does_a_rope_that_is_renamed_tent(village):
    village.do("item add", name="Rope")
    rename(village, "Rope", "Tent")
    assert not camp(village, dice=[6, 6])


def test_a_kind_can_be_given_and_taken_away(village):
    village.do("item add", name="Leaf shelter")
    edit(village, "Leaf shelter", "kind", "tent")
    assert camp(village, dice=[8, 8, 2])
    village.do("undo")
    edit(village, "Leaf shelter", "kind", "none")
    assert not camp(village, dice=[6, 6])


@pytest.mark.parametrize(
    ("table", "typed"),
    [
        ("name,price\nTents,5", "Tents"),
        ("name,price\nOar,5", "tent"),
        ("name,price,counts as\nPavilion,9,Tent", "Pavilion"),
    ],
)
def test_a_tent_is_a_tent_under_a_gms_own_gear_table(village, table, typed):
    village.import_table("gear", table)
    village.do("item add", name=typed)
    assert camp(village, dice=[8, 8, 2])


def test_each_of_two_pitched_tents_breaks_by_itself(village):
    for name in ("Pip", "Moss", "Dock"):
        village.born(name, supplies=3)
    village.do("item add", name="2 tents", character="Xavier")
    village.press(village.do("camp"), "Rest", dice=[8] * 5 + [1, 1])
    tents = village.item("Xavier", "Tent")
    assert (tents.count, tents.broken) == (2, True)


# Other kinds


def test_a_bag_is_a_bag_by_its_kind(pair):
    pair.do("item add", name="Backpack")
    rename(pair, "Backpack", "Lumpy")
    pair.do("item use", item="Lumpy", dice=[])
    pair.do("item add", name="Backpack strap")
    pair.do("item use", item="Backpack strap", dice=[1])
    assert pair.item("Xavier", "Backpack strap").broken

    pair.do("item add", name="Old saddle bag")
    edit(pair, "Old saddle bag", "kind", "Saddle Bags")
    assert not pair.item("Xavier", "Old saddle bag").breaks


def test_only_one_set_of_light_weapons_is_slotless_whatever_each_is_called(pair):
    rename(pair, "Light Weapons", "Sting")
    assert pair.mouse("Xavier").slots_used == 0
    pair.do("item add", name="Light Weapons")
    assert pair.mouse("Xavier").slots_used == 1


def test_a_renamed_resource_is_still_one_slot_of_at_most_20(village):
    village.write("Xavier", items=[resource("Seeds", 18)])
    rename(village, "Seeds", "Snacks")
    assert "room for 2" in village.refusal("item add", name="3 seeds")
    village.do("map set", hex="C5", gift="Seeds", who=GM)
    village.do("gather", dice=[5])
    xavier = village.mouse("Xavier")
    assert (describe_pack(xavier), xavier.slots_used) == (["Snacks ×20"], 1)
    village.do("item give", item="3 snacks", to="Casper")
    assert (village.mouse("Casper").slots_used, village.mouse("Casper").room_for("Seeds")) == (1, 14)


def test_a_secret_gear_table_lends_no_kinds_to_a_players_suggestions(pair):
    pair.import_table("gear", "name,price\nMoonglass,9", secret=True)
    turn = pair.turn()
    fields = editable_fields(turn, turn.any_character(Mouse, "Xavier"), "Light Weapons")
    [kinds] = [field.values for field in fields if field.name == "Kind"]
    assert "Tent" in kinds and "Moonglass" not in kinds


# Treasure


def test_renamed_chalk_is_not_treasure(village):
    village.do("buy", item="Chalk")
    rename(village, "Chalk", "Red Chalk")
    assert "Only treasure" in village.refusal("sell", item="Red Chalk")
    village.do("sell", item="Red Chalk", price=1)
    assert village.mouse("Xavier").waxbits == 20


def test_nor_is_renamed_gear_of_a_gms_own_table(village):
    village.import_table("gear", "name,price\nThimble Helm,4")
    village.do("buy", item="Thimble Helm")
    rename(village, "Thimble Helm", "Crown")
    assert "Only treasure" in village.refusal("sell", item="Crown")


def test_nor_is_a_crafted_spoon_even_beside_a_precious_spoon(village):
    village.write("Xavier", camp_day=1)
    village.do("item add", name="Spoon")
    edit(village, "Spoon", "treasure", "yes")
    village.do("craft", item="Spoon", dice=[2])
    assert village.pack("Xavier") == ["Spoon (treasure)", "Spoon (not treasure)"]
    assert "Only treasure" in village.refusal("sell", item="Spoon (not treasure)")
    village.do("sell", item="Spoon (treasure)", dice=[3, 4])
    village.do("item give", item="Spoon", to="Casper")
    assert "Only treasure" in village.refusal("sell", item="Spoon", who=FRIEND)


def test_treasure_that_is_renamed_as_listed_gear_is_still_treasure(village):
    village.do("item add", name="Amber")
    edit(village, "Amber", "treasure", "yes")
    rename(village, "Amber", "Chalk")
    village.do("sell", item="Chalk", dice=[3, 4])
    assert village.mouse("Xavier").waxbits == 27


def test_selling_a_write_in_asks_once_and_rolls_nothing_until_it_is_answered(village):
    village.do("item add", name="Amber", count=2)
    before = village.state(prompts=False)
    asked = village.do("sell", item="Amber")
    assert labels(asked) == ["It is treasure", "Not treasure", "Walk away"]
    assert village.state(prompts=False) == before

    village.press(asked, "It is treasure", dice=[3, 4])
    xavier = village.mouse("Xavier").id
    assert village.played.record.events == [
        Spent(who=xavier, thing="Amber", sold=True),
        Gained(who=xavier, thing="Waxbits", count=7, how=EARNED),
    ]
    village.do("sell", item="Amber", dice=[1, 1])
    assert (village.pack("Xavier"), village.mouse("Xavier").waxbits) == ([], 29)


def test_a_write_in_that_is_not_treasure_fetches_the_typed_price(village):
    village.do("item add", name="Bent pin", count=2)
    form = village.press(village.do("sell", item="pin"), "Not treasure")
    for bad_price in ("lots", "-1"):
        with pytest.raises(Refusal):
            village.fill(form, {"price": bad_price})
    village.fill(form, {"price": "2"})
    assert (village.pack("Xavier"), village.mouse("Xavier").waxbits) == (["Bent pin"], 22)
    assert "Only treasure" in village.refusal("sell", item="pin")


def test_walking_away_from_the_question_changes_nothing(village):
    village.do("item add", name="Amber")
    before = village.state()
    village.press(village.do("sell", item="Amber"), "Walk away")
    assert village.state() == before


def test_a_deal_follows_its_item_and_not_the_name(village):
    for name in ("Rope", "Chalk"):
        village.do("item add", name=name)
    deal = village.do("sell", item="Rope", price=4, barter=True, dice=[2])
    rename(village, "Rope", "Good rope")
    rename(village, "Chalk", "Rope")
    village.press(deal, "Take 4")
    assert [item.kind for item in village.mouse("Xavier").items] == ["light-weapons", "chalk"]


def test_a_deal_for_whole_and_broken_items_hands_over_just_those(village):
    village.do("item add", name="2 ropes")
    edit(village, "Rope", "broken", "1")
    deal = village.do("sell", item="all ropes", price=1, barter=True, dice=[2])
    village.do("item add", name="2 ropes")
    village.press(deal, "Take 2")
    assert village.pack("Xavier") == ["Rope ×2"]


# Figures travel with the item


@pytest.fixture
def needles(pair):
    """Casper had a d6 needle, and has been given a d12 needle."""
    pair.do("item add", name="Needle (d12)")
    pair.do("item add", name="Needle (d6)", who=FRIEND)
    pair.do("item give", item="Needle", to="Casper")
    return pair


def test_two_needles_keep_their_own_dice(needles):
    assert needles.pack("Casper") == ["Needle (d6)", "Needle (d12)"]
    needles.do("foe add", who=GM, name="Rat", hp=20)
    assert "Needle (d6) or Needle (d12)" in needles.refusal("damage", item="Needle", who=FRIEND)
    needles.do("damage", item="Needle (d12)", target="Rat", who=FRIEND, dice=[12])
    assert needles.one(Fight).foes[0].hp_left == 8


def test_a_command_that_names_one_needle_never_takes_the_other(needles):
    assert "Which" in needles.refusal("item drop", item="Needle", who=FRIEND)
    needles.do("item drop", item="Needle (d6)", who=FRIEND)
    needles.refusal("item drop", item="Needle (d6)", who=FRIEND)
    assert dice_of(needles, "Casper")[1:] == [("Needle", "d12", 1)]


def test_the_needle_that_is_chosen_is_the_one_that_explodes(needles):
    choice = needles.do("calling coup", who=FRIEND)
    assert offered(choice) == ["Light Weapons", "Needle (d6)", "Needle (d12)"]
    card = needles.pick(choice, "explode", "Needle (d12)", by=FRIEND, dice=[5, 11])
    assert "d12 [5] + 1d12 [11] = 16" in words(card)
    assert dice_of(needles, "Casper")[1:] == [("Needle", "d6", 1)]


def test_adding_a_needle_with_another_die_leaves_the_first_alone(pair):
    for typed in ("Needle (d6)", "Needle", "Needle (d12)"):
        pair.do("item add", name=typed)
    assert dice_of(pair, "Xavier")[1:] == [("Needle", "d6", 2), ("Needle", "d12", 1)]


def test_light_weapons_that_are_given_away_and_back_keep_their_die(pair):
    edit(pair, "Light Weapons", "damage", "d8")
    before = pair.mouse("Xavier").items
    pair.do("item give", item="Light Weapons", to="Casper")
    assert pair.mouse("Casper").slots_used == 1
    pair.do("item give", item="Light Weapons (d8)", to="Xavier", who=FRIEND)
    assert pair.mouse("Xavier").items == before
    assert dice_of(pair, "Casper") == [("Light Weapons", "d6", 1)]


def test_an_heir_takes_light_weapons_that_differ_from_its_own(pair):
    edit(pair, "Light Weapons", "damage", "d8")
    pair.do("character retire", name="Xavier", dead=True, heir="Casper")
    assert dice_of(pair, "Casper") == [("Light Weapons", "d6", 1), ("Light Weapons", "d8", 1)]


def test_a_rope_that_takes_no_slot_does_not_become_like_the_takers_rope(pair):
    pair.do("item add", name="Rope")
    edit(pair, "Rope", "slots", "0")
    pair.do("item add", name="Rope", who=FRIEND)
    pair.do("item give", item="Rope", to="Casper")
    assert [item.slots for item in pair.mouse("Casper").items[1:]] == [1, 0]


# Editing and undoing


def test_renaming_one_of_two_ropes_renames_one(pair):
    pair.do("item add", name="2 ropes")
    card = rename(pair, "Rope", "Good rope")
    assert pair.pack("Xavier") == ["Rope", "Good rope"]
    assert card.lines[0] == "Rope → Good rope"
    assert pair.item("Xavier", "Good rope").kind == "rope"
    rename(pair, "Good rope", "Rope")
    assert pair.item("Xavier", "Rope").count == 2
    rename(pair, "Rope", "Cord", count=2)
    assert pair.pack("Xavier") == ["Cord ×2"]


@pytest.mark.parametrize(
    ("item", "field", "value", "options", "pack"),
    [
        ("Rope", "broken", "yes", {}, "Rope ×4 (broken)"),
        ("Rope", "broken", "yes", {"count": 1}, "Rope ×4 (3 broken)"),
        ("Rope", "broken", "no", {}, "Rope ×4"),
        ("broken rope", "broken", "no", {"count": 1}, "Rope ×4 (1 broken)"),
        ("Rope", "broken", "1", {}, "Rope ×4 (1 broken)"),
        ("Rope", "broken", "+1", {}, "Rope ×4 (3 broken)"),
        ("Rope", "count", "5", {}, "Rope ×5 (2 broken)"),
        ("Rope", "count", "2", {}, "Rope ×2 (broken)"),
        ("broken rope", "count", "-1", {}, "Rope ×3 (1 broken)"),
    ],
)
def test_count_and_broken_cover_whole_and_broken_items_together(pair, item, field, value, options, pack):
    pair.do("item add", name="4 ropes")
    edit(pair, "Rope", "broken", "2")
    edit(pair, item, field, value, **options)
    assert pair.pack("Xavier") == [pack]


def undone(paper):
    """What the undo of Xavier's last change says about his sheet."""
    [line] = [line for line in words(paper.do("undo")).splitlines() if line.startswith("Xavier: ")]
    return line.removeprefix("Xavier: ")


def test_undo_says_what_happened_to_the_one_torch(pair):
    pair.do("item add", name="Torch")
    edit(pair, "Torch", "tracks", "Uses 3/3")
    edit(pair, "Torch", "Uses", "2")
    assert pair.pack("Xavier") == ["Torch (Uses 2/3)"]
    assert undone(pair) == "Torch Uses 2/3 → 3/3"
    rename(pair, "Torch", "Brand")
    assert undone(pair) == "Brand → Torch"


def test_undo_follows_one_of_a_stack_that_is_used_up_or_breaks(pair):
    pair.do("item add", name="3 candles")
    pair.do("item use", item="Candle")
    assert undone(pair) == "Candle ×2 → ×3"
    pair.do("item add", name="3 ropes")
    pair.do("item use", item="Rope", dice=[1])
    assert undone(pair) == "Rope no longer broken"


def test_undoing_a_repair_never_breaks_a_rope_that_came_later(pair):
    pair.write("Xavier", camp_day=1)
    pair.do("item add", name="Rope")
    pair.do("item use", item="Rope", dice=[1])
    pair.do("repair", item="Rope", dice=[2])
    repair_number = pair.journal.last_change().number
    pair.do("item add", name="Rope")
    with pytest.raises(Refusal, match="Add Rope"):
        pair.play(undo.undo_number, repair_number)
    assert pair.pack("Xavier") == ["Rope ×2"]


def test_one_of_two_broken_needles_is_repaired_by_its_label(needles):
    needles.write("Casper", camp_day=1)
    for label in ("Needle (d6)", "Needle (d12)"):
        needles.do("item use", item=label, who=FRIEND, dice=[1])
    assert "Which" in needles.refusal("repair", item="Needle", who=FRIEND)
    needles.do("repair", item="Needle (d12)", who=FRIEND, dice=[2])
    assert needles.pack("Casper") == ["Needle (d6) (broken)", "Needle (d12)"]
