from dataclasses import replace

import pytest

from bot.common import counter_commands, counters
from bot.common.undo.undo import undo_number
from bot.core.documents import Counter
from bot.core.game_parts import Sheets
from bot.core.refusal import Refusal
from bot.games.other.game import OTHER
from bot.games.stonetop.game import STONETOP
from bot.games.winters_bones.game import WINTERS_BONES
from tests.support.marbles import MARBLES, Kid
from tests.support.paper import FRIEND, PLAYER, Paper, labels, words

# Every kid has Nerve, up to their marbles, and starts with 2.
SHEETS = replace(
    MARBLES.part(Sheets), counters=lambda turn, kid: [Counter(name="Nerve", value=2, most=kid.marbles)]
)


@pytest.fixture
def yard():
    paper = Paper(replace(MARBLES, parts=[SHEETS]))
    paper.do("character create", name="Ada", archetype="Shooter")
    return paper


def figures(yard):
    turn = yard.turn()
    return counters.figures(turn, turn.any_character(Kid, "Ada"))


def press(yard, card, label, by=PLAYER):
    [button] = [control for control in card.controls if control.label == label]
    return yard.play(counter_commands.press, button.argument, by=by)


def test_a_new_counter_with_a_maximum_starts_full_and_stops_there(yard):
    assert labels(yard.do("counter", name="Luck", most=3)) == ["Spend"]
    assert "Luck 3 → 1/3" in words(yard.do("counter", name="luck", by=-2))
    capped = yard.do("counter", name="Luck", by=5)
    assert (capped.outcome, capped.lines) == ("Luck 1 → 3/3", ["That is as high as it goes."])
    with pytest.raises(Refusal, match="Luck 3, and that takes 4"):
        yard.do("counter", name="Luck", by=-4)
    assert "Luck 3/3 → 1/3" in words(yard.do("undo"))


@pytest.mark.parametrize(("most", "figure"), [(None, "0"), (3, "3/3")])
def test_a_change_of_0_starts_a_new_counter_as_no_change_does(yard, most, figure):
    yard.do("counter", name="Luck", by=0, most=most)
    assert figures(yard) == f"Nerve 2/5 · Luck {figure}"


def test_the_rules_own_counter_appears_by_itself_and_follows_the_sheet(yard):
    assert figures(yard) == "Nerve 2/5"
    yard.do("counter", name="Nerve", by=2)
    yard.do("character set", field="marbles", value="3")
    assert figures(yard) == "Nerve 3/3"
    yard.do("counter", name="Nerve", most=9)
    assert figures(yard) == "Nerve 3/9"
    yard.do("counter", name="Nerve", most=0)
    assert figures(yard) == "Nerve 3/3"
    with pytest.raises(Refusal, match="comes with"):
        yard.do("counter", name="Nerve", remove=True)


def test_looking_changes_nothing_and_a_slip_starts_nothing(yard):
    assert "Nerve 2/5" in words(yard.do("counter", name="ner")) and not yard.played.changes
    with pytest.raises(Refusal, match="Did you mean Nerve"):
        yard.do("counter", name="Nevre", by=-1)
    yard.do("counter", name="Nerd", value=1)
    assert figures(yard) == "Nerve 2/5 · Nerd 1"


def test_a_button_counts_once_and_only_for_the_owner(yard):
    card = yard.do("counter", name="Nerve")
    with pytest.raises(Refusal, match="not yours"):
        press(yard, card, "Spend", by=FRIEND)
    spent = press(yard, card, "Spend")
    with pytest.raises(Refusal, match="Nerve 1/5 now"):
        press(yard, card, "Spend")
    assert "Nerve 1 → 2/5" in words(press(yard, spent, "+1"))


def test_removing_takes_the_exact_name(yard):
    for name in ("Luck", "Lucky pennies"):
        yard.do("counter", name=name, value=1)
    yard.do("counter", name="luck", remove=True)
    with pytest.raises(Refusal, match="name it in full"):
        yard.do("counter", name="luck", remove=True)
    assert figures(yard) == "Nerve 2/5 · Lucky pennies 1"


@pytest.mark.parametrize(("raised_to", "figure"), [(10, "3/10"), (0, "3")])
def test_raising_a_maximum_does_not_bring_back_what_a_lower_maximum_took(yard, raised_to, figure):
    yard.do("counter", name="Luck", value=10)
    yard.do("counter", name="Luck", most=3)
    yard.do("counter", name="Luck", most=raised_to)
    assert figures(yard) == f"Nerve 2/5 · Luck {figure}"


def test_going_back_to_the_rules_maximum_lowers_the_value_for_good(yard):
    yard.do("counter", name="Nerve", value=9, most=9)
    yard.do("counter", name="Nerve", most=0)
    yard.do("character set", field="marbles", value="8")
    assert figures(yard) == "Nerve 5/8"


def test_what_the_rules_lower_maximum_took_does_not_come_back(yard):
    yard.do("counter", name="Nerve", value=5)
    for marbles in ("3", "8"):
        yard.do("character set", field="marbles", value=marbles)
    assert figures(yard) == "Nerve 3/8"
    yard.do("undo")
    yard.do("undo")
    assert figures(yard) == "Nerve 5/5"


def test_nor_does_it_come_back_to_a_counter_that_was_never_changed(yard):
    start = yard.state()
    for marbles in ("1", "8"):
        yard.do("character set", field="marbles", value=marbles)
    assert figures(yard) == "Nerve 1/8"
    yard.do("undo")
    yard.do("undo")
    assert yard.state() == start


def test_nor_when_an_undo_lowered_the_maximum(yard):
    raising = yard.clock
    yard.do("character set", field="marbles", value="8")
    yard.do("counter", name="Nerve", value=8)
    yard.play(undo_number, raising)
    yard.do("character set", field="marbles", value="9")
    assert figures(yard) == "Nerve 5/9"


def test_a_maximum_that_the_player_set_ignores_the_rules_maximum(yard):
    yard.do("counter", name="Nerve", value=9, most=9)
    yard.do("character set", field="marbles", value="1")
    assert figures(yard) == "Nerve 9/9"


def test_a_players_own_counter_with_no_maximum_goes_below_0(yard):
    yard.do("counter", name="Ongoing", value=-1)
    card = yard.do("counter", name="Ongoing", by=-2)
    press(yard, card, "+1")
    assert figures(yard) == "Nerve 2/5 · Ongoing -2"
    yard.do("counter", name="Ongoing", most=3)
    assert figures(yard) == "Nerve 2/5 · Ongoing 0/3"


def test_a_new_maximum_says_what_it_took_from_the_count(yard):
    yard.do("counter", name="Gold", value=12)
    assert yard.do("counter", name="Gold", most=5).outcome == "Gold 12 → 5/5"


def test_spending_more_than_is_held_brings_a_warning_and_a_penalty_does_not(yard):
    yard.do("counter", name="Gold", value=2)
    assert "⚠" in words(yard.do("counter", name="Gold", by=-5))
    assert "⚠" not in words(yard.do("counter", name="Ongoing", by=-1))


@pytest.mark.parametrize(
    "options",
    [
        {"name": "Nerve", "by": -3},
        {"name": "Nerve", "value": -1},
        {"name": "Luck", "value": -1, "most": 3},
        {"name": "Luck", "by": -1, "most": 3},
    ],
)
def test_any_other_counter_stops_at_0(yard, options):
    with pytest.raises(Refusal):
        yard.do("counter", **options)


@pytest.mark.parametrize(
    ("game", "archetype", "stats", "figure_names"),
    [
        (OTHER, "Cook", "STR 9 HP 4", ["Hit Points", "Max HP", "STR", "Strength", "armour", "Slots"]),
        (STONETOP, "Fox", "0 0 0 0 0 0", ["Hit Points", "XP", "Wisdom", "Load", "Supplies", "Damage"]),
        (WINTERS_BONES, "Palefur", "9 " * 9, ["Resolve", "Waxbits", "bits", "Strength", "Slots"]),
    ],
)
def test_a_counter_cannot_take_the_name_of_a_figure(game, archetype, stats, figure_names):
    paper = Paper(game)
    paper.do("character create", name="Ada", archetype=archetype, stats=stats)
    for name in ["HP", "h.p.", "Status", *figure_names]:
        with pytest.raises(Refusal, match="another name"):
            paper.do("counter", name=name, value=1, most=3)


def test_undoing_a_lower_maximum_brings_the_value_back(yard):
    yard.do("counter", name="Luck", value=10)
    yard.do("counter", name="Luck", most=3)
    yard.do("undo")
    assert figures(yard) == "Nerve 2/5 · Luck 10"
