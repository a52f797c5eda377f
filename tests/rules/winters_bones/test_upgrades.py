"""What becomes of the sheets and prompts that earlier releases stored."""

import json

import pytest

from bot.common.undo import undo
from bot.core.campaign import Stored
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, strike
from bot.games.winters_bones.gear.pack import describe_pack
from tests.support.paper import FRIEND, GM, labels, words

QUIET = 20  # on the encounters table
AT_HOME = {"year": 1, "season": "summer", "day": 1, "hex": "C5"}


def old_item(name, **figures):
    usual = {"count": 1, "broken": 0, "slots": 1, "resource": False, "consumed": False, "breaks": True}
    return {"name": name, **usual, "damage": "", "birthright": False, **figures}


def old_sheet(paper, items):
    """Xavier's sheet as version 2, with these items."""
    return json.dumps(paper.mouse("Xavier").model_dump(mode="json") | {"items": items})


def store_old_pack(paper, *items):
    key = paper.mouse("Xavier").id
    paper.stored[key] = paper.stored[key]._replace(version=2, body=old_sheet(paper, items))


def store_old_change(paper, before, after):
    """Make the last change to Xavier's pack a change of version 2, and return the number of its entry."""
    paper.do("item add", name="Pebble")
    entry = paper.journal.last_change()
    images = paper.journal.changes(entry)
    images[0] = images[0]._replace(version=2, before=old_sheet(paper, before), after=old_sheet(paper, after))
    store_old_pack(paper, *after)
    return entry.number


def store_old_prompt(paper, kind, version, **body):
    """Store a prompt of Xavier's, and return the card that it shows today."""
    key = "00000001000abcdef01"
    body = {"id": key, "characters": [paper.mouse("Xavier").id], "users": [], "slot": "", **body}
    paper.stored[key] = Stored(key, f"winters-bones.{kind}", "", version, json.dumps(body))
    turn = paper.turn()
    return turn.campaign.get(Prompt, key).show(turn)


# Sheets


def test_only_a_whole_listed_name_gives_an_old_item_a_kind(pair):
    kinds = {
        "Light Weapons": "light-weapons",
        "Emberlantern": "emberlantern",
        "tents": "tent",
        "Saddlebags": "saddle-bags",
        "Flint and Tinder": "flint-and-tinder",
        "Tent Pegs": "",
        "Red Chalk": "",
        "50 ft rope": "",
    }
    store_old_pack(pair, *(old_item(name) for name in kinds))
    assert {item.name: item.kind for item in pair.mouse("Xavier").items} == kinds


def test_a_gms_table_gives_kinds_once_and_a_later_table_changes_none(pair):
    pair.import_table("gear", "name,price\nThimble Helm,4", secret=True)
    store_old_pack(pair, old_item("Thimble Helm"), old_item("Oar"), old_item("Tent"))
    pair.import_table("gear", "name,price\nOar,4")
    assert [item.kind for item in pair.mouse("Xavier").items] == ["thimble-helm", "", "tent"]


def test_figures_are_kept_and_broken_items_get_a_line_of_their_own(pair):
    store_old_pack(
        pair,
        old_item("Light Weapons", breaks=False, birthright=True, damage="d6"),
        old_item("Rope", count=3, broken=1, slots=2),
        old_item("Tent", broken=1),
        old_item("Seeds", count=12, resource=True, consumed=True, breaks=False),
    )
    xavier = pair.mouse("Xavier")
    assert describe_pack(xavier) == ["Light Weapons (d6)", "Rope ×3 (1 broken)", "Tent (broken)", "Seeds ×12"]
    assert (xavier.slots_used, xavier.room_for("Seeds")) == (8, 8)
    assert [item.id for item in xavier.items] == [item.id for item in pair.mouse("Xavier").items]


def test_a_full_old_pack_opens_though_every_stack_splits(pair):
    store_old_pack(pair, *(old_item(f"Tool {number}", count=2, broken=1) for number in range(100)))
    assert sum(item.count for item in pair.mouse("Xavier").items) == 200


def test_an_old_write_in_is_not_taken_for_treasure(pair):
    store_old_pack(pair, old_item("Red Chalk", consumed=True, breaks=False))
    assert "It is treasure" in labels(pair.do("sell", item="Red Chalk"))


@pytest.mark.parametrize(
    ("before", "after", "restored"),
    [
        ([], [old_item("Rope")], []),
        ([old_item("Rope")], [], ["Rope"]),
        ([old_item("Rope")], [old_item("Rope", broken=1)], ["Rope"]),
        ([old_item("Rope", count=2)], [old_item("Rope", count=2, broken=1)], ["Rope ×2"]),
        (
            [old_item("Rope", count=2, broken=1)],
            [old_item("Rope", count=2, broken=2)],
            ["Rope ×2 (1 broken)"],
        ),
        ([old_item("Tent")], [old_item("Old Faithful")], ["Tent"]),
    ],
)
def test_an_old_undo_image_still_undoes_after_later_changes(pair, before, after, restored):
    number = store_old_change(pair, before, after)
    pair.do("item add", name="Shovel")
    pair.play(undo.undo_number, number)
    assert describe_pack(pair.mouse("Xavier")) == [*restored, "Shovel"]


def test_undoing_an_old_change_names_only_the_item_that_goes(pair):
    number = store_old_change(pair, [old_item("Tent", broken=1)], [old_item("Tent", count=2, broken=1)])
    assert "Xavier: −Tent" in words(pair.play(undo.undo_number, number))
    assert describe_pack(pair.mouse("Xavier")) == ["Tent (broken)"]


CANDLE = old_item("Candle", consumed=True, breaks=False)


@pytest.mark.parametrize(
    ("before", "after", "restored"),
    [
        ([], [CANDLE], []),
        ([], [old_item("Oar")], []),
        ([CANDLE], [CANDLE | {"count": 2}], [("Candle", "candle", 1)]),
        ([old_item("Rope")], [old_item("Rope", broken=1)], [("Rope", "rope", 1)]),
        ([old_item("Tent"), old_item("Oar")], [], [("Tent", "tent", 1), ("Oar", "oar", 1)]),
    ],
)
def test_an_old_undo_image_still_undoes_after_a_new_gear_table(pair, before, after, restored):
    number = store_old_change(pair, before, after)
    pair.import_table("gear", "name,price\nOar,4")
    pair.play(undo.undo_number, number)
    assert [(item.name, item.kind, item.count) for item in pair.mouse("Xavier").items] == restored


def test_an_old_item_that_is_no_longer_held_or_listed_comes_back_with_its_figures(pair):
    added = store_old_change(pair, [], [CANDLE])
    store_old_pack(pair)
    dropped = store_old_change(pair, [CANDLE], [])
    pair.import_table("gear", "name,price\nOar,4")
    pair.play(undo.undo_number, dropped)
    candle = pair.item("Xavier", "Candle")
    assert (candle.kind, candle.consumed, candle.breaks) == ("", True, False)
    pair.play(undo.undo_number, added)
    assert pair.mouse("Xavier").items == []


def test_an_old_item_that_another_mouse_holds_comes_back_with_its_kind(pair):
    number = store_old_change(pair, [CANDLE], [])
    casper = pair.mouse("Casper")
    body = json.dumps(casper.model_dump(mode="json") | {"items": [CANDLE]})
    pair.stored[casper.id] = pair.stored[casper.id]._replace(version=2, body=body)
    pair.import_table("gear", "name,price\nOar,4")
    pair.play(undo.undo_number, number)
    assert pair.item("Xavier", "Candle").kind == "candle"


def test_undoing_an_old_edit_puts_back_the_figures_in_the_image(pair):
    number = store_old_change(pair, [old_item("Rope")], [old_item("Rope", slots=3, resource=True)])
    pair.do("item add", name="Shovel")
    pair.play(undo.undo_number, number)
    rope = pair.item("Xavier", "Rope")
    assert (rope.kind, rope.slots, rope.resource) == ("rope", 1, "")


# Prompts


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("line", "passed"),
    [
        (f"d20 [3] against Barter 9: {bold('Success')}", True),
        (f"d20 [15] against Barter 9: {bold('Failure')}", False),
        (f"d20 [9] against Barter 9: {bold('Success')}", True),
        (f"d20 [9] against Barter 9: {bold('Failure')} · equal is not under", False),
        (f"d20 [1] against Barter 9: {bold('Critical success')} · a success is banked", True),
        (f"d20 [1] against Barter 9: {bold('Critical success')} · one success is banked already", True),
        (f"d20 [20] against Barter 9: {bold('Critical failure')} · the GM says how badly it goes", False),
        (f"2d20 [{strike(17)}, 4] (Upper Hand) against Barter 9: {bold('Success')}", True),
        (f"Barter 9 · banked success spent: {bold('Success')}", True),
    ],
)
def test_an_old_deal_keeps_its_barter_save(village, version, line, passed):
    card = store_old_prompt(village, "deal", version, item="Rope", count=1, price=3, lines=["", line])
    assert card.working == [line]
    assert ("a better price" in words(card)) == passed


@pytest.mark.parametrize(
    "ending", [".", ", so in a village it is the GM's call.", ", so in the wild it is the GM's call."]
)
def test_an_old_deal_keeps_its_warning_of_scarcity(village, ending):
    warning = f"Glider is rare: it is sold in citadels{ending}"
    card = store_old_prompt(village, "deal", 2, item="Glider", count=1, price=3, lines=[warning])
    assert warning in card.lines


def test_an_old_purchase_of_a_measure_has_the_listed_figures(village):
    deal = store_old_prompt(village, "deal", 2, item="6 inch candle", count=1, price=3, lines=[])
    village.press(deal, "Pay 3")
    assert village.item("Xavier", "6 inch candle").consumed


def test_an_offer_of_the_first_release_is_open_wherever_the_group_has_got_to(village):
    village.do("travel", to="C4", dice=[QUIET])
    lines = ["", f"d20 [3] against Barter 9: {bold('Success')}"]
    footer = "The list price is from a starter table, not the rulebook's."
    deal = store_old_prompt(village, "deal", 1, item="Rope", count=1, price=3, lines=lines, footer=footer)
    assert village.press(deal, "Pay 3").footer == footer
    assert village.item("Xavier", "Rope").kind == "rope"


def test_an_old_sale_hands_over_whole_items_first(village):
    store_old_pack(village, old_item("Rope", count=3, broken=2))
    deal = store_old_prompt(village, "deal", 1, item="Rope", count=2, price=3, selling=True, lines=[])
    village.press(deal, "Take 6")
    assert describe_pack(village.mouse("Xavier")) == ["Rope (broken)"]


def test_an_old_sale_of_a_stack_that_is_all_broken(village):
    store_old_pack(village, old_item("Rope", count=2, broken=2))
    deal = store_old_prompt(village, "deal", 1, item="Rope", count=1, price=3, selling=True, lines=[])
    village.press(deal, "Take 3")
    assert describe_pack(village.mouse("Xavier")) == ["Rope (broken)"]


def test_an_old_sale_of_supplies_or_of_a_broken_item(village):
    store_old_pack(village, old_item("Rope", count=3, broken=2))
    for item, broken in (("Rope", 1), ("Supplies", None)):
        deal = store_old_prompt(
            village, "deal", 2, scene=AT_HOME, item=item, count=1, price=3, selling=True, broken=broken
        )
        village.press(deal, "Take 3")
    xavier = village.mouse("Xavier")
    assert (describe_pack(xavier), xavier.supplies, xavier.waxbits) == (["Rope ×2 (1 broken)"], 9, 26)


def test_an_old_campfire_lasts_only_its_day(village):
    village.write("Xavier", camp_day=1)
    store_old_pack(village, old_item("Rope", broken=1))
    fire = store_old_prompt(village, "campfire", 1, group="main", day=1)
    village.pick(village.do("pending"), "Repair", "Rope (Xavier)", dice=[2])
    assert not village.item("Xavier", "Rope").broken
    village.do("day", who=GM)
    with pytest.raises(Refusal, match="behind you"):
        village.pick(fire, "Craft", "Rope")


@pytest.mark.parametrize(("shown_resolve", "rested"), [(5, True), (9, False)])
def test_an_old_bill_is_settled_only_if_it_is_still_true(village, shown_resolve, rested):
    store_old_pack(village, old_item("Tent"))
    village.write("Xavier", resolve=5, conditions=["Sick"])
    panel = store_old_prompt(
        village,
        "camp",
        2,
        scene=AT_HOME,
        group="main",
        characters=[village.mouse(name).id for name in ("Xavier", "Casper")],
        shown=[
            f"{bold('Xavier')}: Camp · Resolve {shown_resolve}/11 + d8 · heals Sick · pays 3 of 10 supplies",
            f"{bold('Casper')}: Camp · Resolve 8/8 + d8 · pays 3 of 10 supplies",
        ],
    )
    village.press(panel, "Rest", by=GM, dice=[2, 2, 2] if rested else [])
    assert (village.mouse("Xavier").resolve == 7) == rested


def test_an_old_upper_hand_is_worded_from_its_power(village):
    card = store_old_prompt(
        village, "upper-hand", 2, scene=AT_HOME, title="Vanish · Old · name", lines=["Old words"], feat=""
    )
    assert card.title == "Vanish · Xavier" and "behind your foe" in words(card)


def test_an_old_ageing_is_for_the_last_winter(pair):
    pair.do("game set", setting="year", value="4", who=GM)
    assert "winter of year 3" in words(store_old_prompt(pair, "ageing", 1))


def test_an_old_echo_still_owes_its_reroll(pair):
    pair.pick(store_old_prompt(pair, "echo", 1, lines=["Old words"]), "Reroll", "Barter", dice=[6, 6, 5])
    assert pair.mouse("Xavier").barter == 17


def test_an_old_creation_panel_keeps_its_roll_and_its_marks(pair):
    old = {"name": "Pip", "calling": "Palefur", "waiting": [4, 4, 4], "touched": ["Cold breath"]}
    panel = store_old_prompt(
        pair, "creation", 1, users=[FRIEND], waiting_touch="Old words", latest=["Old words"], **old
    )
    panel = pair.press(panel, "Dexterity", by=FRIEND, dice=[1, 2, 3])
    assert "Dexterity 13" in words(panel) and "Cold breath" in words(panel)
