"""What a macro's name comes to, and which macros can be saved."""

import random

import pytest

from bot.common.dice import macro_commands, macros, odds, rolls
from bot.common.dice.macros import Macro
from bot.core import limits
from bot.core.dice.notation import NO_SHEET, Modifier, SheetValues, read
from bot.core.refusal import Refusal
from bot.core.text import plain
from tests.support.dice import ScriptedDice, SeededDice
from tests.support.limits import rendered
from tests.support.paper import words

SHEET = SheetValues({"STR": Modifier(2), "WIS": Modifier(1)})
MICE = SheetValues({"Strength": Modifier(9)}, rolls_under=True, advantage="Upper Hand")
SAVED = [
    Macro("sword", "d20+STR to hit; d8"),
    Macro("sword of fire", "2d6 # 2 hands"),
    Macro("Wenna's bow", "d20+5>=15 adv"),
    Macro("two-hander", "d12"),
    Macro("2h axe", "3d6!"),
    Macro("insight", "+wis"),
    Macro("lift", "d20<=str"),
    Macro("🔥", "8d6"),
    Macro("wis", "d4"),
]


def meant(typed, sheet=SHEET):
    return "; ".join(map(str, read(macros.expand(typed, SAVED, sheet).text, sheet)))


@pytest.mark.parametrize(
    ("typed", "dice"),
    {
        "sword": "1d20+STR; 1d8",
        " SWORDS. ": "1d20+STR; 1d8",
        "sword adv": "2d20kh1+STR; 1d8",
        "sword+2": "1d20+STR+2; 1d8",
        "sword - 1 with disadvantage": "2d20kl1+STR-1; 1d8",
        "sword-d4": "1d20+STR-1d4; 1d8",
        "sword>=15": "1d20+STR>=15; 1d8",
        "sword*2": "(1d20+STR)*2; 1d8",
        "sword # 2 arrows": "1d20+STR; 1d8",
        "sword of doom": "1d20+STR; 1d8",
        "3x sword": "3x 1d20+STR; 3x 1d8",
        "sword; d6": "1d20+STR; 1d8; 1d6",
        "sword adv, two hander+1": "2d20kh1+STR; 1d8; 1d12+1",
        "sword of fire; two-hander": "2d6; 1d12",
        "sword of fire+1": "2d6+1",
        "wennas bow+2": "2d20kh1+5+2>=15",
        "wenna’s bow dis": "1d20+5>=15",
        "two-hander-1": "1d12-1",
        "2h axe>=5": "3d6! >= 5",
        "insight": "2d6+WIS",
        "insight+d4": "2d6+WIS+1d4",
        "🔥+1": "8d6+1",
        "wis": "2d6+WIS",
        "d20; sword": "1d20",
    }.items(),
)
def test_what_a_name_comes_to(typed, dice):
    assert meant(typed) == dice


def test_it_is_read_by_the_rules_of_the_campaign_where_it_is_rolled():
    assert meant("lift upper hand", MICE) == "2d20kl1<=Strength"
    assert meant("wis", MICE) == meant("wis", NO_SHEET) == "1d4"
    assert "not to their target" in macros.expand("lift+2", SAVED, MICE).notes[0]


def test_the_card_names_the_macro_and_says_where_a_change_went():
    card = rolls.free_roll("sword+1 at the troll", ScriptedDice(10, 4), "Ann", sheet=SHEET, saved=SAVED)
    heading, label, attack, damage, note = map(plain, filter(None, card.lines))
    assert (heading, label) == ("sword · at the troll", "to hit")
    assert attack.endswith("= 13") and damage.endswith("= 4") and "only the first roll" in note


@pytest.mark.parametrize(
    ("typed", "says"),
    {
        "swo": "Did you mean sword or sword of fire?",
        "swrod+2": "“swrod”. Did you mean sword?",
        "sword of fyre adv": "Did you mean sword of fire?",
        "sword of": "Did you mean sword of fire?",
        "banana": "not dice or a number",
        "sword": "sword is d20+STR to hit; d8. “STR” is not dice",
        "two-hander x2": "could be 2 rolls, or times 2",
        "two-hander 2": "cannot read 2",
        "99x two-hander": "1 to 20 repeats",
    }.items(),
)
def test_what_is_in_doubt_rolls_nothing(typed, says):
    with pytest.raises(Refusal) as refused:
        rolls.free_roll(typed, ScriptedDice(), "Ann", saved=SAVED)
    assert says in plain(str(refused.value))


def test_odds_are_for_the_first_roll():
    card = odds.answer(odds.ask(None, "wennas bow dis", saved=SAVED))
    assert card.title == "Odds · Wenna's bow" and "Success 55.0%" in words(card)
    assert "first roll" in words(odds.answer(odds.ask(None, "two-hander; 🔥", saved=SAVED)))


@pytest.mark.parametrize(
    "name",
    ["d20", "D 6", "2d6 fire", "dF", "w6", "wis", "Str", "roll 2d6", "+x", "12", "a+b", "x;y", " ", "x" * 33],
)
def test_a_name_that_is_or_holds_notation_is_refused(name):
    with pytest.raises(Refusal):
        macro_commands.save([], name, "d6", SHEET)


@pytest.mark.parametrize(
    "dice", ["banana", "not dice", "5", "2d6+", "1001d6+DEX", "2d6 1d8", "d6" + "+1" * 80]
)
def test_dice_that_no_sheet_could_roll_are_refused(dice):
    with pytest.raises(Refusal):
        macro_commands.save([], "sword", dice, SHEET)


@pytest.mark.parametrize(
    "name", ["dagger", "d", "dfense", "max", "roll", "attack 2", "2h", "x", "Épée", "меч", "⚔"]
)
@pytest.mark.parametrize("dice", ["d20+LUCK; d8", "+luck"])
def test_whatever_is_saved_is_rolled_by_its_name_from_a_later_sheet(name, dice):
    new, later = macro_commands.save([], name, dice, NO_SHEET).new, SheetValues({"LUCK": Modifier(3)})
    assert macros.may_name_a_macro(name) and macros.expand(name, [new], later).text == dice


def test_another_macro_is_copied():
    assert macro_commands.save(SAVED, "two-hander", "two-hander+1", SHEET).new.dice == "1d12+1"


def test_the_most_macros_can_be_replaced_and_are_listed_without_stored_pages():
    dice = "d6 #".ljust(limits.MACRO_DICE, "*")
    full = [Macro(f"m{number}".ljust(limits.MACRO_NAME, "_"), dice) for number in range(limits.MACROS)]
    assert macro_commands.save(full, full[0].name.upper(), "d8", SHEET).gone == full[0]
    with pytest.raises(Refusal, match="50 macros"):
        macro_commands.save(full, "one more", "d8", SHEET)
    pages = [macro_commands.show(full, SHEET, index) for index in range(7)]
    assert sum(len(page.lines) for page in pages) == 50
    assert all(len(rendered(page)) == 1 for page in pages)  # stored pages would outlive /forget-me


def test_any_text_is_rolled_or_refused_and_notation_is_never_changed():
    chance, rolled = random.Random(1), 0
    pieces = [
        *(macro.name for macro in SAVED),
        *"+-*;,#()!x2  ",
        "3x",
        ">=",
        "adv",
        "dis",
        "d6",
        "STR",
        "fire",
    ]
    for _ in range(1500):
        typed = "".join(chance.choices(pieces, k=chance.randint(1, 4)))
        if macros.is_notation(typed, SHEET):
            assert macros.expand(typed, SAVED, SHEET).text == typed
        if rolls.preview(typed, SHEET, SAVED).can_be_rolled:
            card = rolls.free_roll(typed, SeededDice(1), "Ann", sheet=SHEET, saved=SAVED)
            carried = card.footer or card.controls[0].argument.removeprefix(":")
            assert rolls.free_roll(carried, SeededDice(1), "Ann", sheet=SHEET).title == card.title
            rolled += 1
    assert rolled > 200
