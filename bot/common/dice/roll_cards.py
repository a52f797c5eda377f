"""The card that shows a /roll, and the line that previews a roll while it is being typed."""

from itertools import groupby

from bot.common.dice.macros import Expansion
from bot.core.card import Card, Shortcut, Tone
from bot.core.dice import notation
from bot.core.dice.notation import Result, Roll
from bot.core.dice.notation.tree import Number, as_notation, pools_in
from bot.core.text import bold, clip, code, dotted, italic, plural

REVEAL = "reveal"  # the name of the Reveal button's shortcut

_MOST_DETAIL = 1400  # characters; once escaped, this many still fit one message
_LONGEST_LABEL = 200
# How many characters each button's custom id has room for.
_FITS_ROLL_AGAIN = 50
_FITS_REVEAL = 74

_PRINTED_SIGNS = {">=": "≥", "<=": "≤"}


def roll_card(
    expansion: Expansion, results: list[Result], roller_name: str, secret: bool, character_id: str = ""
) -> Card:
    """Draw the card for a roll. Roll again uses the sheet of `character_id`, or else the presser's sheet."""
    results_by_roll = _group_repeats(results)
    all_dice = "; ".join(str(repeats[0].roll) for repeats in results_by_roll)
    subject = dotted(clip(all_dice, 60), roller_name)

    card = Card("", _lines_with_each_die(results_by_roll), secret=secret, undoable=False)
    if sum(len(line) for line in card.lines) > _MOST_DETAIL:
        card.lines = _lines_with_totals_only(results_by_roll)
    elif len(results) == 1:
        _lead_with_total(card, results[0])
    if expansion.heading:
        card.lines = [bold(expansion.heading), *card.lines, *map(italic, expansion.notes)]

    # Notation that is too long for the button to carry goes in the footer, where the button finds it.
    typed = " ".join(expansion.text.split())
    carried = typed
    if len(typed) > _FITS_ROLL_AGAIN:
        carried = ""
        card.footer = code(typed)
    card.controls = [Shortcut("Roll again", "again", f"{character_id}:{carried}")]

    if secret:
        card.title = f"Secret roll {subject}"
        card.tone = Tone.SECRET
        card.controls.insert(0, reveal_button(subject))
    else:
        card.title = f"Roll {subject}"
        card.tone = _tone(results)
    return card


def reveal_button(subject: str) -> Shortcut:
    """Make the button that posts a secret roll's card in public, once. `subject` goes in the new title."""
    return Shortcut("Reveal", REVEAL, clip(subject, _FITS_REVEAL))


def revealed_title(subject: str) -> str:
    return f"Revealed roll {subject}"


def describe(roll: Roll) -> str:
    """Say in one line how a roll is read: `2d6+WIS · WIS +2 · from 4 to 14`."""
    parts = [str(roll), *sheet_values(roll), *roll.notes, _range_of_totals(roll)]
    if roll.label:
        parts.append(f"label: {roll.label}")
    return dotted(*parts)


def sheet_values(roll: Roll) -> list[str]:
    """Word each value that a roll took from a sheet, as in `WIS +2`. A target has no sign: `STR 12`."""
    words = []
    for value in roll.sheet_values:
        if value is roll.target:
            words.append(f"{value.name} {value.value}")
        else:
            words.append(f"{value.name} {value.value:+d}")
    return words


def counts_successes(roll: Roll) -> bool:
    pools = pools_in(roll.expression)
    return bool(pools) and all(pool.success_faces for pool in pools)


def _range_of_totals(roll: Roll) -> str:
    if any(pool.explosion for pool in roll.pools):
        return "exploding"
    lowest, highest = notation.bounds(roll.expression)
    text = f"from {lowest} to {highest}"
    if lowest == highest:
        text = f"always {lowest}"
    if counts_successes(roll):
        text += " successes"
    return text


def _group_repeats(results: list[Result]) -> list[list[Result]]:
    """Gather the repeats of each roll. Equal rolls that were typed separately, as in `d6; d6`, stay apart.

    The results of `3x d6` share one `Roll` object, so the results are grouped by that object's identity.
    """
    return [list(repeats) for _, repeats in groupby(results, key=lambda result: id(result.roll))]


def _lead_with_total(card: Card, result: Result) -> None:
    """Lay out the card of a single result: its total in large type, and its dice in small type."""
    card.outcome = _total_in_words(result)
    if result.success is not None:
        card.outcome = dotted(_success_in_words(result), card.outcome)
    card.lines = [_label_line(result.roll)]
    card.working = [_line_with_dice(result), *result.roll.notes]


def _lines_with_each_die(results_by_roll: list[list[Result]]) -> list[str]:
    lines = []
    for repeats in results_by_roll:
        roll = repeats[0].roll
        lines.append(_label_line(roll))
        for result in repeats:
            lines.append(_line_with_dice(result))
        lines.extend(italic(note) for note in roll.notes)
    return lines


def _lines_with_totals_only(results_by_roll: list[list[Result]]) -> list[str]:
    lines = []
    notes: list[str] = []
    for repeats in results_by_roll:
        roll = repeats[0].roll
        totals = ", ".join(_verdict(result, str(result.target)) for result in repeats)
        lines.append(_label_line(roll))
        lines.append(f"{code(as_notation(roll.expression))} = {totals}")
        notes.extend(roll.notes)
    lines.extend(italic(note) for note in dict.fromkeys(notes))
    lines.append(italic("Too many dice to show each one."))
    return lines


def _line_with_dice(result: Result) -> str:
    return f"{result.working} = {_verdict(result, result.target_working)}"


def _label_line(roll: Roll) -> str:
    if not roll.label:
        return ""
    return bold(clip(roll.label, _LONGEST_LABEL))


def _verdict(result: Result, target_text: str) -> str:
    """Word a result's total, and whether the total met its target: `17 · Success (needs ≥ 15)`."""
    total = bold(_total_in_words(result))
    if result.success is None:
        return total

    # A target that was itself rolled or worked out also shows its total, as in `needs ≥ 1d6 [4] = 4`.
    if not isinstance(result.roll.target, Number) and target_text != str(result.target):
        target_text += f" = {result.target}"
    sign = _PRINTED_SIGNS.get(result.roll.comparison, result.roll.comparison)
    return f"{total} · {bold(_success_in_words(result))} (needs {sign} {target_text})"


def _total_in_words(result: Result) -> str:
    if counts_successes(result.roll):
        return plural(result.total, "success", "successes")
    return str(result.total)


def _success_in_words(result: Result) -> str:
    if result.success:
        return "Success"
    return "Failure"


def _tone(results: list[Result]) -> Tone:
    """Choose the card's colour by whether the results succeeded, failed or were mixed.

    A result with no target has None for its `success`, and counts as neither a success nor a failure.
    """
    any_succeeded = any(result.success is True for result in results)
    any_failed = any(result.success is False for result in results)
    if any_succeeded and any_failed:
        return Tone.MIXED
    if any_succeeded:
        return Tone.GOOD
    if any_failed:
        return Tone.BAD
    return Tone.PLAIN
