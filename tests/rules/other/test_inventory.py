"""The buttons of `/inventory` do what the `/item` commands do, to the very item that was chosen."""

import pytest

from bot.common import prompts
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.games.other.state import Adventurer
from tests.support.inventories import all_pages, choose, choose_on, options_on
from tests.support.paper import FRIEND, GM, PLAYER, labels, offered, words


@pytest.fixture
def packed(barrow):
    for name in ("Bow (d6, 2 slots)", "3 Torch (3 uses)", "Rope", "Gem", "Gem crown"):
        barrow.do("item add", name=name)
    barrow.do("item add", name="Coin", count=137, load=0)
    return barrow


def pack(paper, name="Ysolde"):
    return [item.describe(with_slots=False) for item in paper.turn().any_character(Adventurer, name).items]


def press_late(paper, card, label, by=PLAYER):
    """Press as the bot does, which first looks for the button's prompt."""
    [button] = [control for control in card.controls if control.label == label]
    return paper.play(prompts.answer, button.prompt, Answer(button.action), button=True, by=by)


def test_the_list_has_the_slots_dice_and_uses(packed):
    card = packed.do("inventory")
    assert card.private
    assert "Slots 8/10" in words(card)
    assert [(section.title, section.lines[:2]) for section in card.sections] == [
        ("In slots", ["Bow (d6, 2 slots)", "Torch ×3 (3/3 uses each)"]),
        ("No slot", ["Coin ×137"]),
    ]


def test_only_what_can_be_used_has_a_use_button(packed):
    assert labels(choose(packed, "Torch")) == ["Use", "Give", "Drop", "Edit", "Back"]
    assert labels(choose(packed, "Bow")) == ["Give", "Drop", "Edit", "Back"]


def test_choosing_an_item_makes_no_history_and_nothing_pending(packed):
    choose(packed, "Torch")
    assert packed.played.record is None
    assert prompts.waiting(packed.turn()) == []


def test_use_spends_one_use_in_public_and_a_second_press_spends_none(packed):
    panel = choose(packed, "Torch")
    assert not packed.press(panel, "Use").private
    with pytest.raises(Refusal):
        press_late(packed, panel, "Use")
    assert pack(packed)[1:3] == ["Torch ×2 (3/3 uses each)", "Torch (2/3 uses)"]


def test_the_chosen_line_is_dropped_and_not_the_emptiest(packed):
    packed.do("item use", item="Torch")
    packed.pick(packed.press(choose(packed, "Torch", "3/3"), "Drop"), "How many", "All 2")
    assert [line for line in pack(packed) if "Torch" in line] == ["Torch (2/3 uses)"]


def test_undo_takes_back_a_press_and_does_not_open_the_panel_again(packed):
    before = packed.state()
    packed.press(choose(packed, "Rope"), "Drop")
    assert "Rope" not in pack(packed)
    packed.do("undo")
    assert packed.state() == before


def test_a_renamed_item_is_still_the_one_that_was_chosen(packed):
    listed = packed.do("inventory")
    packed.do("item edit", item="Rope", field="name", value="Cord")
    panel = choose_on(packed, listed, "Rope")
    packed.do("item edit", item="Cord", field="name", value="Twine")
    packed.do("item edit", item="Gem crown", field="name", value="Rope")
    packed.press(panel, "Drop")
    assert pack(packed)[2:4] == ["Gem", "Rope"]


def test_an_item_that_has_gone_is_refused_though_another_has_its_name(packed):
    listed = packed.do("inventory")
    panel = choose_on(packed, listed, "Gem")
    packed.do("item give", item="Gem", to="Osk")
    packed.do("item add", name="Gem")
    with pytest.raises(Refusal, match="has changed"):
        packed.press(panel, "Drop")
    with pytest.raises(Refusal, match="has changed"):
        choose_on(packed, listed, "Gem")


def test_a_name_that_looks_like_a_count_is_not_read(packed):
    packed.do("item edit", item="Rope", field="name", value="2 Coins")
    packed.press(choose(packed, "2 Coins"), "Drop")
    assert pack(packed)[2:] == ["Gem", "Gem crown", "Coin ×137"]


def test_give_asks_who_and_then_how_many(packed):
    asked = packed.press(choose(packed, "Torch"), "Give")
    assert offered(asked) == ["Osk"]
    asked = packed.pick(asked, "Give to", "Osk")
    assert offered(asked) == ["1", "2", "All 3"]
    packed.pick(asked, "How many", "2")
    assert (pack(packed)[1], pack(packed, "Osk")) == ("Torch (3/3 uses)", ["Torch ×2 (3/3 uses each)"])


def test_a_receiver_who_has_died_since_takes_nothing(packed):
    asked = packed.pick(packed.press(choose(packed, "Torch"), "Give"), "Give to", "Osk")
    packed.do("character retire", name="Osk", dead=True, who=FRIEND)
    with pytest.raises(Refusal, match="dead"):
        packed.pick(asked, "How many", "2")


def test_a_large_amount_is_typed(packed):
    asked = packed.press(choose(packed, "Coin"), "Drop")
    assert offered(asked)[-3:] == ["23", "Another number", "All 137"]
    form = packed.pick(asked, "How many", "Another number")
    for wrong in ("138", "0", "lots"):
        with pytest.raises(Refusal):
            packed.fill(form, {"amount": wrong})
    packed.fill(form, {"amount": "100"})
    assert pack(packed)[-1] == "Coin ×37"


def test_edit_opens_a_form_with_the_present_value(packed):
    form = packed.pick(packed.press(choose(packed, "Bow"), "Edit"), "What to edit", "Damage")
    assert [blank.value for blank in form.blanks] == ["d6"]
    packed.fill(form, {"Damage": "d8"})
    assert pack(packed)[0] == "Bow (d8)"


def test_a_form_that_is_sent_unchanged_changes_nothing(packed):
    form = packed.pick(packed.press(choose(packed, "Bow"), "Edit"), "What to edit", "Name")
    assert "Drop" in labels(packed.fill(form, {}))
    assert packed.played.record is None


def test_another_player_can_only_look_and_a_gm_can_act(packed):
    assert labels(choose(packed, "Rope", character="Ysolde", by=FRIEND)) == ["Back"]
    players_panel = choose(packed, "Torch")
    packed.press(choose(packed, "Rope", character="Ysolde", by=GM), "Drop", by=GM)
    packed.press(players_panel, "Use")
    assert pack(packed)[1:4] == ["Torch ×2 (3/3 uses each)", "Torch (2/3 uses)", "Gem"]


def test_every_item_of_a_long_list_is_on_one_of_its_pages(barrow):
    added = [f"Trinket {letter}{other}" for letter in "abcdef" for other in "uvwxyz"]
    for name in added:
        barrow.do("item add", name=name, load=0)
    pages = all_pages(barrow)
    assert len(pages) > 1
    assert [option.label for page in pages for option in options_on(page)] == added
