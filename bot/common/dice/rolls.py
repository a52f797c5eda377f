"""/roll: any dice, with or without a campaign. A free roll changes no sheet."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.common.dice import macros
from bot.common.dice.macros import Expansion, Macro
from bot.core.card import Card, Control, Shortcut, Tone
from bot.core.dice import notation
from bot.core.dice.notation import NO_SHEET, Result, Roll, SheetValues
from bot.core.dice.notation.tree import Negative, Number, Operation, Pool
from bot.core.dice.source import Dice
from bot.core.documents import Character
from bot.core.events import Rolled, RolledDice
from bot.core.game_parts import Rolls
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, italic, plain, plural
from bot.core.turn import Turn

REVEAL = "reveal"
FAULT = "⚠"  # begins the preview of what cannot be rolled
EXAMPLES = ("2d6+1", "d20 adv", "4d6kh3", "1d20+5>=15", "2d6+1; 1d8", "d%")

_MOST_DETAIL = 2000  # characters; escaped, this still fits one message
_FITS_A_BUTTON, _FITS_REVEAL = 50, 74  # what each custom id has room for


def roller(turn: Turn, character: str | None) -> Character | None:
    """Whose sheet a roll reads: the named character's, or else the actor's own if they have one."""
    if character is None and not turn.own(Character):
        return None
    return turn.controlled_character(Character, character)


def values_of(turn: Turn, who: Character | None) -> SheetValues:
    hint = "" if who else f"A stat needs a sheet: see {code('/character create')}, or name a character."
    rules = turn.game.part(Rolls)
    return SheetValues(rules.modifiers(turn, who), rules.under(turn), hint, rules.advantage)


def roll(
    turn: Turn, typed: str, secret: bool = False, character: str | None = None, saved: Sequence[Macro] = ()
) -> Card:
    who = roller(turn, character)
    name, named = (who.name, who.id if character else "") if who else (turn.actor.name, "")
    meant, asked = _meant(typed, values_of(turn, who), saved)
    results = notation.roll_all(asked, turn.dice)
    turn.note(
        *(RolledDice(who=who.id if who else "", what=str(one.roll), total=one.total) for one in results)
    )
    if who and not turn.game.part(Rolls).checks(turn, who):
        turn.note(*_as_checks(who, results))
    return _card(meant, results, name, secret, named)


def _as_checks(who: Character, results: list[Result]) -> Iterator[Rolled]:
    """In a game with no moves or saves of its own, a roll against a target stands for one."""
    for one in results:
        if one.success is not None and one.target is not None:
            gap, against = abs(one.total - one.target), one.roll.target
            what = one.roll.label or (against.name if isinstance(against, Number) else "") or str(one.roll)
            outcome, margin = ("Success", gap) if one.success else ("Failure", -max(gap, 1))
            yield Rolled(who=who.id, what=what, total=one.total, outcome=outcome, margin=margin)


def roll_again(turn: Turn, typed: str, secret: bool, character_id: str) -> Card:
    """Whoever presses the button rolls, from their own sheet unless the first roll named a character."""
    return roll(
        turn, typed, secret, turn.campaign.get(Character, character_id).name if character_id else None
    )


def free_roll(
    typed: str,
    dice: Dice,
    name: str,
    secret: bool = False,
    sheet: SheetValues = NO_SHEET,
    saved: Sequence[Macro] = (),
) -> Card:
    meant, asked = _meant(typed, sheet, saved)
    return _card(meant, notation.roll_all(asked, dice), name, secret)


def reveal_button(rolled: str) -> Shortcut:
    """It posts its private card publicly, once, and carries what that card is then called."""
    return Shortcut("Reveal", REVEAL, clip(rolled, _FITS_REVEAL))


def revealed_title(carried: str) -> str:
    return f"Revealed roll {carried}"


def _card(meant: Expansion, results: list[Result], name: str, secret: bool, character_id: str = "") -> Card:
    rolls = {id(result.roll): str(result.roll) for result in results}.values()
    rolled = dotted(clip("; ".join(rolls), 60), name)
    lines = _lines(results, detail=True)
    if sum(map(len, lines)) > _MOST_DETAIL:
        lines = [*_lines(results, detail=False), italic("Too many dice to show each one.")]
    # What is too long for the button to carry goes in the footer, and the button reads it from there.
    typed = " ".join(meant.text.split())
    carried = typed if len(typed) <= _FITS_A_BUTTON else ""
    controls: list[Control] = [reveal_button(rolled)] if secret else []
    return Card(
        f"{'Secret roll' if secret else 'Roll'} {rolled}",
        [bold(meant.heading), *lines, *map(italic, meant.notes)] if meant.heading else lines,
        footer="" if carried else typed,
        tone=Tone.SECRET if secret else _tone(results),
        controls=[*controls, Shortcut("Roll again", "again", f"{character_id}:{carried}")],
        secret=secret,
        undoable=False,
    )


def preview(typed: str, sheet: SheetValues, saved: Sequence[Macro] = ()) -> str:
    """How the text is read, or what is wrong with it, in one line."""
    try:
        return "; ".join(map(_reading, _meant(typed, sheet, saved)[1]))
    except Refusal as refusal:
        return f"{FAULT} {plain(str(refusal))}"


def _meant(typed: str, sheet: SheetValues, saved: Sequence[Macro]) -> tuple[Expansion, tuple[Roll, ...]]:
    meant = macros.expand(typed, saved, sheet)
    with macros.explaining(meant, saved):
        return meant, read(meant.text, sheet)


def read(typed: str, sheet: SheetValues) -> tuple[Roll, ...]:
    """As the notation does, but a bare number is no roll."""
    rolls = notation.read(typed, sheet)
    for one in rolls:
        bare = one.expression.inner if isinstance(one.expression, Negative) else one.expression
        if isinstance(bare, Number) and not one.pools:
            guesses = code(f"d{bare.value}"), code(Roll(Operation(Pool(2, 6), "+", one.expression)))
            raise Refusal(f"{code(one)} has no dice in it. Did you mean {' or '.join(guesses)}?")
    return rolls


def _reading(one: Roll) -> str:
    low, high = notation.bounds(one.expression)
    if any(pool.explodes for pool in one.pools):
        span = "exploding"
    else:
        span = f"from {low} to {high}" if low < high else f"always {low}"
    span += " successes" if counts_successes(one) and span != "exploding" else ""
    values = [f"{leaf.name} {leaf.value:+d}" for leaf in one.values]
    return dotted(str(one), *values, *one.notes, span, one.label and f"label: {one.label}")


def _lines(results: list[Result], *, detail: bool) -> list[str]:
    lines = []
    for _, group in groupby(results, key=lambda result: id(result.roll)):
        repeats = list(group)
        asked = repeats[0].roll
        lines.append(asked.label and bold(asked.label))
        if detail:
            lines += [f"{result.working} = {_verdict(result, result.target_working)}" for result in repeats]
            lines += map(italic, asked.notes)
        else:
            totals = (_verdict(result, str(result.target)) for result in repeats)
            lines.append(f"{code(Roll(asked.expression))} = {', '.join(totals)}")
    notes = dict.fromkeys(note for result in results for note in result.roll.notes)
    return lines if detail else [*lines, *map(italic, notes)]


def counts_successes(roll: Roll) -> bool:
    pools = Roll(roll.expression).pools
    return bool(pools) and all(pool.success for pool in pools)


def _verdict(result: Result, target: str) -> str:
    counted = counts_successes(result.roll)
    total = bold(plural(result.total, "success", "successes") if counted else result.total)
    if result.success is None:
        return total
    whole = isinstance(result.roll.target, Number) or target == str(result.target)
    against = target if whole else f"{target} = {result.target}"
    sign = {">=": "≥", "<=": "≤"}.get(result.roll.comparison, result.roll.comparison)
    return f"{total} · {bold('Success' if result.success else 'Failure')} (needs {sign} {against})"


def _tone(results: list[Result]) -> Tone:
    outcomes = {result.success for result in results} - {None}
    if len(outcomes) != 1:
        return Tone.MIXED if outcomes else Tone.PLAIN
    return Tone.GOOD if True in outcomes else Tone.BAD
