"""/odds: the exact chances of an expression, or of a move or save as a character would roll it now.

`ask` reads the campaign and is quick. `answer` may take a moment, so it needs no campaign and is run off the
event loop.

A "check" is a game's move or save, and "modes" are a typed `adv` or `dis`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.common.dice import macros
from bot.common.dice.macros import Macro
from bot.common.dice.odds_chart import all_totals_as_likely, bar_chart, percent
from bot.common.dice.roll_cards import counts_successes, sheet_values
from bot.common.dice.rolls import rolling_character, values_of
from bot.core import names
from bot.core.card import Card
from bot.core.dice import notation
from bot.core.dice.notation import NO_SHEET, Roll, SheetValues
from bot.core.dice.notation.chances import Chances, chances
from bot.core.dice.notation.modes import write_modes
from bot.core.dice.notation.pool import DicePool
from bot.core.dice.notation.tree import Brackets, Node, Operation, as_notation, pools_in, replace_pool
from bot.core.game_parts import Check, Rolls
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, italic, listing, plain
from bot.core.turn import Turn

# A roll's edge is what is left after advantage and disadvantage have cancelled each other. A game's
# `Check.edge_with` returns these same numbers.
_ADVANTAGE = 1
_NO_EDGE = 0
_DISADVANTAGE = -1
_EDGE_IN_WORDS = {
    _NO_EDGE: "they cancel",
    _ADVANTAGE: "advantage is left",
    _DISADVANTAGE: "disadvantage is left",
}

_LARGEST_DENOMINATOR_SHOWN = 1000  # A simple chance is also written as a fraction, such as `5 in 12`.

_LIKE_DICE = re.compile(
    r"^\W*\d"  # starts with a number
    r"|^\s*\+"  # +wis
    r"|(?<![^\W\d])(d ?([\d%]|f\b)|[wкд]\d)",  # has a die, such as d20, dF or w6
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Question:
    """A roll whose odds are wanted."""

    title: str
    roll: Roll
    notes: Sequence[str] = ()
    outcomes: Sequence[str] = ()  # such as Strong hit, best first
    outcome: Callable[[int], str] = str  # gives the outcome of a total


def looks_like_dice(typed: str) -> bool:
    return bool(_LIKE_DICE.search(typed))


def suggest(turn: Turn, typed: str, character: str | None) -> list[str]:
    """List the moves and saves that the text may be the start of, each with any `adv` or `dis` as typed."""
    checks = _checks_of(turn, character)
    if looks_like_dice(typed):
        return []
    name, advantage, disadvantage = _split_name_and_modes(turn, typed, checks)
    modes = write_modes(advantage, disadvantage)
    return [check_name + modes for check_name in names.complete(name, checks)]


def ask(turn: Turn | None, typed: str, character: str | None = None, saved: Sequence[Macro] = ()) -> Question:
    """Work out which roll the text asks about. `turn` is None where there is no campaign.

    A macro comes before a move of the same name, as it does in `/roll`.
    """
    sheet = NO_SHEET
    bands = None
    if turn:
        sheet = values_of(turn, rolling_character(turn, character))
        bands = turn.game.part(Rolls).bands

    expansion = macros.expand(typed, saved, sheet)
    with macros.explaining(expansion, saved):
        if expansion.heading:
            return _ask_of_macro(expansion, sheet, bands)
        if turn:
            return _ask_of_check_or_dice(turn, typed, character, sheet)
        return ask_of_dice(typed)


def ask_of_dice(
    typed: str, sheet: SheetValues = NO_SHEET, bands: Mapping[str, float] | None = None
) -> Question:
    """Ask about dice notation. `bands` has the least total for each outcome of a move, best first."""
    roll, *other_rolls = notation.read(typed, sheet)
    if other_rolls:
        raise Refusal(f"Odds are for one roll at a time, so ask for {code(clip(str(roll), 60))} by itself.")
    return _ask_of_roll(roll, bands)


def answer(question: Question) -> Card:
    roll = question.roll
    counted = chances(roll)
    mean = sum(total * ways for total, ways in counted.ways.items()) / counted.out_of
    average = f"{mean:.2f}".rstrip("0").rstrip(".")

    lines = [dotted(code(roll), *sheet_values(roll), f"average {average}")]
    lines.extend(italic(note) for note in question.notes)
    card = Card(f"Odds · {question.title}", lines)
    if counted.success is None:
        for outcome, chance in _chances_of_outcomes(question, counted).items():
            lines.append(_chance_in_words(outcome, chance))
    else:  # The roll has a target, as in `d20>=15`.
        card.outcome = plain(_chance_in_words("Success", counted.success))
        lines.append(_chance_in_words("Failure", 1 - counted.success))

    if all_totals_as_likely(counted):
        card.working = [_even_chances_in_words(counted)]
    elif counts_successes(roll):
        card.working = ["Successes", *bar_chart(counted)]
    else:
        card.working = bar_chart(counted)
    return card


def _chance_in_words(outcome: str, chance: Fraction) -> str:
    words = f"{outcome} {bold(percent(chance))}"
    is_certain_or_impossible = chance.denominator == 1
    if not is_certain_or_impossible and chance.denominator <= _LARGEST_DENOMINATOR_SHOWN:
        words += f" ({chance.numerator} in {chance.denominator})"
    return words


def _even_chances_in_words(counted: Chances) -> str:
    totals = list(counted.ways)
    if len(totals) == 1:
        return f"The total is always {totals[0]}."
    chance = percent(Fraction(1, len(totals)))
    return (
        f"The {len(totals):,} totals from {totals[0]} to {totals[-1]} are equally likely, at {chance} each."
    )


def _chances_of_outcomes(question: Question, counted: Chances) -> dict[str, Fraction]:
    if not question.outcomes:
        return {}
    ways_by_outcome = dict.fromkeys(question.outcomes, 0)
    for total, ways in counted.ways.items():
        ways_by_outcome[question.outcome(total)] += ways
    return {outcome: Fraction(ways, counted.out_of) for outcome, ways in ways_by_outcome.items()}


def _ask_of_macro(
    expansion: macros.Expansion, sheet: SheetValues, bands: Mapping[str, float] | None
) -> Question:
    roll, *other_rolls = notation.read(expansion.text, sheet)
    question = _ask_of_roll(roll, bands)
    notes = list(question.notes)
    if other_rolls:
        notes.append("these are the odds for its first roll")
    else:
        notes.extend(expansion.notes)
    return replace(question, title=expansion.heading, notes=notes)


def _ask_of_roll(roll: Roll, bands: Mapping[str, float] | None) -> Question:
    title = clip(roll.label or str(roll), 60)
    notes = list(roll.notes)
    if roll.repeats > 1:
        notes.append("these are the odds for each one of the repeats")
    if any(pool.explosion for pool in roll.pools):
        notes.append("runs of explosions rarer than one in a billion are cut short")
    if roll.comparison or not bands or not _is_rolled_like_a_move(roll.expression):
        return Question(title, roll, notes)

    def outcome_of(total: int) -> str:
        reached = [outcome for outcome, least in bands.items() if total >= least]
        return reached[0]  # The bands run from the best outcome to the worst.

    return Question(title, roll, notes, list(bands), outcome_of)


def _is_rolled_like_a_move(node: Node) -> bool:
    """Whether an expression is two kept d6, with only numbers added or subtracted."""
    if isinstance(node, Brackets):
        return _is_rolled_like_a_move(node.inner)
    if isinstance(node, Operation):
        return node.sign in ("+", "-") and _is_rolled_like_a_move(node.left) and not pools_in(node.right)
    if isinstance(node, DicePool):
        keeps_two_d6 = node.die == 6 and len(node.kept_ranks(node.count)) == 2
        return keeps_two_d6 and not node.explosion and not node.success_faces
    return False


def _checks_of(turn: Turn, character: str | None) -> Mapping[str, Check]:
    """Return the moves and saves that the character can roll, by name."""
    return turn.game.part(Rolls).checks(turn, rolling_character(turn, character))


def _ask_of_check_or_dice(turn: Turn, typed: str, character: str | None, sheet: SheetValues) -> Question:
    checks = _checks_of(turn, character)
    name, advantage, disadvantage = _split_name_and_modes(turn, typed, checks)
    # Where the game rolls under, a stat's name means its save. Elsewhere, a stat's name means 2d6 + the stat.
    is_added_stat = not sheet.rolls_under and any(names.same(name, stat) for stat in sheet.modifiers)
    if not checks or not name or is_added_stat or looks_like_dice(typed):
        return ask_of_dice(typed, sheet, turn.game.part(Rolls).bands)

    hint = f"{sheet.hint} Dice work too, as in 2d6+1.".strip()
    check = names.resolve(name, checks, "move or save", hint)
    [roll] = notation.read(check.expression)
    notes = list(check.causes)
    if advantage or disadvantage:
        roll, edge = _apply_modes(check, roll, sheet, advantage, disadvantage)
        notes.append(_note_on_modes(sheet, advantage, disadvantage, edge))
    return Question(check.title, roll, notes, check.outcomes, check.outcome)


def _split_name_and_modes(turn: Turn, typed: str, checks: Mapping[str, Check]) -> tuple[str, bool, bool]:
    """Split text as `notation.modes_in` does, unless the whole text is more likely a name.

    `dis` alone may be the start of a name, and a move may be called Seize Advantage.
    """
    name, advantage, disadvantage = notation.modes_in(typed, turn.game.part(Rolls).advantage)
    if not name or any(names.same(typed, check_name) for check_name in checks):
        return typed.strip(), False, False
    return name, advantage, disadvantage


def _apply_modes(
    check: Check, roll: Roll, sheet: SheetValues, advantage: bool, disadvantage: bool
) -> tuple[Roll, int]:
    """Add typed advantage or disadvantage to a check's roll. Return the new roll and its edge."""
    expression, edge_from_sheet = _without_extra_die(roll, sheet)
    if check.edge_with:
        edge = check.edge_with(advantage, disadvantage)
    else:
        edge = _edge(
            advantage=advantage or edge_from_sheet == _ADVANTAGE,
            disadvantage=disadvantage or edge_from_sheet == _DISADVANTAGE,
        )
    modes = write_modes(advantage=edge == _ADVANTAGE, disadvantage=edge == _DISADVANTAGE)
    [new_roll] = notation.read(as_notation(expression) + modes, sheet)
    return new_roll, edge


def _edge(advantage: bool, disadvantage: bool) -> int:
    """Return a roll's edge: advantage, disadvantage or neither. A roll that has both modes has no edge."""
    if advantage == disadvantage:
        return _NO_EDGE
    if advantage:
        return _ADVANTAGE
    return _DISADVANTAGE


def _without_extra_die(roll: Roll, sheet: SheetValues) -> tuple[Node, int]:
    """Take an edge's extra die out of a roll, so that `3d6kl2+1` is `2d6+1`. Also return that edge."""
    for pool in roll.pools:
        selection = pool.selection
        if selection is None:
            continue
        keeps_all_but_one = selection.action == "keep" and pool.count == selection.number + 1
        if not keeps_all_but_one:
            continue
        better_end = "highest"
        if sheet.rolls_under and pool.die == 20:
            better_end = "lowest"
        plain_pool = replace(pool, count=selection.number, selection=None)
        expression = replace_pool(roll.expression, pool, plain_pool)
        if selection.end == better_end:
            return expression, _ADVANTAGE
        return expression, _DISADVANTAGE
    return roll.expression, _NO_EDGE


def _note_on_modes(sheet: SheetValues, advantage: bool, disadvantage: bool, edge: int) -> str:
    """Say which modes were typed, and what is left if the character's own edge cancels a typed mode."""
    typed_modes = []
    if advantage:
        typed_modes.append(sheet.advantage or "advantage")
    if disadvantage:
        typed_modes.append("disadvantage")
    if edge == _edge(advantage, disadvantage):
        return f"with {listing(typed_modes)}"
    return f"with {listing(typed_modes)} as well, {_EDGE_IN_WORDS[edge]}"
