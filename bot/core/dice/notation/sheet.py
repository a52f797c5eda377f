"""The values that a roll can take from a character's sheet, as in `2d6+WIS`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.core import names
from bot.core.dice.notation import parser
from bot.core.dice.notation.grammar import EXAMPLE
from bot.core.dice.notation.long_names import long_names_among
from bot.core.dice.notation.pool import DicePool
from bot.core.dice.notation.tree import Leaf, NamedValue, Node, Number, Operation, Roll, map_leaves
from bot.core.refusal import Refusal
from bot.core.text import clip, code

# A sheet may know these stats only by their first three letters.
_STATS_IN_FULL = {"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"}
_SHORT_STAT_LENGTH = 3
_SHORTEST_ABBREVIATION = 3  # letters; `+d` is unfinished dice, and is not short for `+DEX`


@dataclass(frozen=True)
class Modifier:
    """A value on a sheet that a dice expression can name."""

    value: int
    disadvantage: str = ""  # the cause, if a roll with this value is at a disadvantage
    under: str = "<"  # how a die is compared with this value, in a game that rolls under


@dataclass(frozen=True)
class SheetValues:
    """What the roller's campaign adds to the notation."""

    modifiers: Mapping[str, Modifier] = field(default_factory=dict)
    rolls_under: bool = False
    hint: str = ""  # what to do about a name that is not among the modifiers
    advantage: str = ""  # the game's own word for advantage

    def parse(self, text: str) -> tuple[Roll, ...]:
        """Parse rolls with this sheet's words. The names in the rolls are not yet looked up."""
        return parser.parse(text, self.advantage, long_names_among(self.modifiers))


NO_SHEET = SheetValues(hint="There is no sheet to read it from here, so type the number.")


def look_up_values(roll: Roll, sheet: SheetValues) -> Roll:
    """Replace each name in a roll with its value. A roll with no dice, such as `+wis`, gets 2d6."""

    def look_up(leaf: Leaf) -> Leaf:
        if not isinstance(leaf, NamedValue):
            return leaf
        name = _find_value(leaf.typed, sheet)
        return Number(sheet.modifiers[name].value, name)

    _refuse_part_of_a_longer_name(roll, sheet)
    expression = map_leaves(roll.expression, look_up)
    if not roll.pools:
        if sheet.rolls_under:
            raise _needs_a_d20(expression, sheet)
        expression = Operation(DicePool(2, 6), "+", expression)
    target = roll.target
    if target is not None:
        target = map_leaves(target, look_up)
    return replace(roll, expression=expression, target=target)


def causes_of_disadvantage(roll: Roll, sheet: SheetValues) -> list[str]:
    """List why the values in a roll put the roll at a disadvantage, with each cause once."""
    causes = []
    for value in roll.sheet_values:
        cause = sheet.modifiers[value.name].disadvantage
        if cause and cause not in causes:
            causes.append(cause)
    return causes


def note_value_in_label(roll: Roll, sheet: SheetValues) -> Roll:
    """Add a note if the label of bare dice names a value, as in `2d6 wis`. The value is not added."""
    if not roll.label or not isinstance(roll.expression, DicePool):
        return roll
    if sheet.rolls_under and roll.comparison.startswith("<"):
        return roll  # in `d20<12 strength`, the label says what the 12 is
    could_roll_under = sheet.rolls_under and is_one_d20(roll.expression) and not roll.comparison
    for name, modifier in sheet.modifiers.items():
        if not names.same(name, roll.label):
            continue
        if could_roll_under:
            advice = f"to roll under it, type d20{modifier.under}{name}"
        else:
            advice = f"to add it, type +{name}"
        roll = roll.with_note(f"“{roll.label}” is only a label: {advice}")
    return roll


def is_one_d20(pool: DicePool) -> bool:
    return pool.count == 1 and pool.die == 20


def _refuse_part_of_a_longer_name(roll: Roll, sheet: SheetValues) -> None:
    """Refuse `d6+Luck Poin` if the sheet has Luck Points too, and do not add Luck with the label `Poin`."""
    last_leaf = roll.leaves[-1]
    if not roll.label or not isinstance(last_leaf, NamedValue):
        return
    name_found = _find_value(last_leaf.typed, sheet)
    with_next_word = f"{last_leaf.typed} {roll.label.split()[0]}"
    for name in names.matches(with_next_word, sheet.modifiers):
        if name != name_found:
            raise Refusal(
                f"That could be {name_found} or {name}. Type {code(name)} in full, or reword the label."
            )


def _find_value(typed: str, sheet: SheetValues) -> str:
    """Return the sheet's own name for a typed value, or refuse."""
    is_whole_name = any(typed.upper() == name.upper() for name in sheet.modifiers)
    if len(typed) < _SHORTEST_ABBREVIATION and not is_whole_name:
        raise Refusal(f"“{typed}” is not dice, a number or a whole name. {EXAMPLE}")
    if not sheet.modifiers:
        raise Refusal(f"“{clip(typed, 40)}” is not dice or a number. {sheet.hint} {EXAMPLE}")
    short_form = typed[:_SHORT_STAT_LENGTH]
    has_short_form = typed.casefold() in _STATS_IN_FULL and short_form.upper() in sheet.modifiers
    if has_short_form and not names.matches(typed, sheet.modifiers):
        typed = short_form
    return names.choose(typed, sheet.modifiers, "value", sheet.hint)


def _needs_a_d20(expression: Node, sheet: SheetValues) -> Refusal:
    target = Roll(expression)
    sign = "<"
    if target.sheet_values:
        sign = sheet.modifiers[target.sheet_values[0].name].under
    return Refusal(f"That has no dice. Roll under a value with {code(f'd20{sign}{target}')}.")
