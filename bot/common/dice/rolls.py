"""/roll: any dice, with or without a campaign. A free roll changes no sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.common.dice import macros
from bot.common.dice.macros import Expansion, Macro
from bot.common.dice.roll_cards import REVEAL as REVEAL
from bot.common.dice.roll_cards import describe, roll_card
from bot.common.dice.roll_cards import revealed_title as revealed_title
from bot.core.card import Card
from bot.core.dice import notation
from bot.core.dice.notation import NO_SHEET, Result, Roll, SheetValues
from bot.core.dice.notation.pool import DicePool
from bot.core.dice.notation.tree import Negative, Number, Operation, as_notation
from bot.core.dice.source import Dice
from bot.core.documents import Character
from bot.core.events import Rolled, RolledDice
from bot.core.game_parts import Rolls
from bot.core.refusal import Refusal
from bot.core.text import code, plain
from bot.core.turn import Turn

EXAMPLES = ("2d6+1", "d20 adv", "4d6kh3", "1d20+5>=15", "2d6+1; 1d8", "d%")


class Preview(NamedTuple):
    """How typed dice would be read."""

    line: str  # the reading, or what is wrong with the text
    can_be_rolled: bool


def rolling_character(turn: Turn, character: str | None) -> Character | None:
    """Find whose sheet a roll reads: the named character, or else the actor's own character, if any."""
    if character is None and not turn.own(Character):
        return None
    return turn.controlled_character(Character, character)


def values_of(turn: Turn, who: Character | None) -> SheetValues:
    """Gather what the game, and the character's sheet if there is a character, add to the notation."""
    hint = ""
    if who is None:
        hint = f"A stat needs a sheet: see {code('/character create')}, or name a character."
    rules = turn.game.part(Rolls)
    return SheetValues(rules.modifiers(turn, who), rules.under(turn), hint, rules.advantage)


def roll(
    turn: Turn, typed: str, secret: bool = False, character: str | None = None, saved: Sequence[Macro] = ()
) -> Card:
    """Roll in a campaign, and note the results in its history."""
    who = rolling_character(turn, character)
    expansion, rolls = _expand_and_read(typed, values_of(turn, who), saved)
    results = notation.roll_all(rolls, turn.dice)
    if who is None:
        _note_dice(turn, character_id="", results=results)
        return roll_card(expansion, results, turn.actor.name, secret)

    _note_dice(turn, who.id, results)
    if not turn.game.part(Rolls).checks(turn, who):
        _note_as_checks(turn, who, results)
    if character:  # The command named a character, so Roll again must use that character's sheet too.
        return roll_card(expansion, results, who.name, secret, character_id=who.id)
    return roll_card(expansion, results, who.name, secret)


def roll_again(turn: Turn, typed: str, secret: bool, character_id: str) -> Card:
    """Roll for whoever pressed the button, from their own sheet unless the first roll named a character."""
    character = None
    if character_id:
        character = turn.campaign.get(Character, character_id).name
    return roll(turn, typed, secret, character)


def free_roll(
    typed: str,
    dice: Dice,
    name: str,
    secret: bool = False,
    sheet: SheetValues = NO_SHEET,
    saved: Sequence[Macro] = (),
) -> Card:
    """Roll where there is no campaign, for the person called `name`."""
    expansion, rolls = _expand_and_read(typed, sheet, saved)
    return roll_card(expansion, notation.roll_all(rolls, dice), name, secret)


def preview(typed: str, sheet: SheetValues, saved: Sequence[Macro] = ()) -> Preview:
    """Say in one line how the text is read, or what is wrong with the text."""
    try:
        _, rolls = _expand_and_read(typed, sheet, saved)
    except Refusal as refusal:
        return Preview(f"⚠ {plain(str(refusal))}", can_be_rolled=False)
    return Preview("; ".join(describe(roll) for roll in rolls), can_be_rolled=True)


def read(typed: str, sheet: SheetValues) -> tuple[Roll, ...]:
    """Read dice as `notation.read` does, but refuse a bare number, which has nothing to roll."""
    rolls = notation.read(typed, sheet)
    for roll in rolls:
        unsigned = roll.expression
        if isinstance(unsigned, Negative):
            unsigned = unsigned.inner
        if isinstance(unsigned, Number) and not roll.pools:
            as_die = f"d{unsigned.value}"
            as_bonus = as_notation(Operation(DicePool(count=2, die=6), "+", roll.expression))
            raise Refusal(f"{code(roll)} has no dice in it. Did you mean {code(as_die)} or {code(as_bonus)}?")
    return rolls


def _expand_and_read(
    typed: str, sheet: SheetValues, saved: Sequence[Macro]
) -> tuple[Expansion, tuple[Roll, ...]]:
    expansion = macros.expand(typed, saved, sheet)
    with macros.explaining(expansion, saved):
        return expansion, read(expansion.text, sheet)


def _note_dice(turn: Turn, character_id: str, results: list[Result]) -> None:
    for result in results:
        turn.note(RolledDice(who=character_id, what=str(result.roll), total=result.total))


def _note_as_checks(turn: Turn, who: Character, results: list[Result]) -> None:
    """Note each roll against a target as a check. This is for a game with no moves or saves of its own."""
    for result in results:
        if result.target is None:
            continue
        distance = abs(result.total - result.target)
        if result.success:
            outcome, margin = "Success", distance
        else:  # A failure's margin is always below 0, even for a total that only ties with its target.
            outcome, margin = "Failure", -max(distance, 1)
        name = _name_of_check(result.roll)
        turn.note(Rolled(who=who.id, what=name, total=result.total, outcome=outcome, margin=margin))


def _name_of_check(roll: Roll) -> str:
    if roll.label:
        return roll.label
    if isinstance(roll.target, Number) and roll.target.name:  # the STR of `d20<=STR`
        return roll.target.name
    return str(roll)
