"""Advice for a list with figures that may have been meant as its odds, but were not read as odds."""

import re

from bot.core.tables.formats.grid import majority
from bot.core.tables.formats.headings import (
    CHANCE_HEADINGS,
    COUNT_HEADINGS,
    POSSIBLE_ROLL_HEADINGS,
    WEIGHT_HEADINGS,
    end_columns,
    is_common_heading,
)
from bot.core.tables.formats.ranges.cells import ROLL_IN_TEXT, is_range, is_roll
from bot.core.tables.formats.ranges.sequences import count_up, nearly_follow_on
from bot.core.tables.formats.weights import PERCENTAGE

# A roll anywhere in a cell: the `1-3` of `Fog on 1-3`, but not the 2 of `2d6`.
_ROLL = re.compile(rf"(?<!\w)(?>{ROLL_IN_TEXT})(?![d\d])", re.IGNORECASE)
# A percentage at either end of a cell: `25% Fog`, `Fog (25%)`.
_PERCENTAGE_AT_AN_END = re.compile(rf"^\W?{PERCENTAGE}|{PERCENTAGE}\W?$")


def notes_on_unused_odds(results: list[str], further_columns: dict[str, list[str]]) -> list[str]:
    """Return a note for the import's card if the list has figures that look like odds, and otherwise nothing.

    The list was read with every row equally likely. `further_columns` has the cells of every column besides
    the results, by heading.
    """
    advice = (
        _advice_on_odds_heading(further_columns)
        or _advice_on_range_ends(further_columns)
        or _advice_on_other_columns(further_columns)
        or _advice_on_results(results)
    )
    if not advice:
        return []
    return [f"Every row is as likely. {advice}"]


def _advice_on_odds_heading(columns: dict[str, list[str]]) -> str:
    for heading in columns:
        if heading in WEIGHT_HEADINGS:
            return f"For “{heading}” to set the odds, head it “chance”."
        if heading in CHANCE_HEADINGS:
            return f"For “{heading}” to set the odds, fill it with weights, or with shares of 100%."
    return ""


def _advice_on_range_ends(columns: dict[str, list[str]]) -> str:
    headings = list(columns)
    end_headings = [headings[column] for column in end_columns(headings)]
    for heading in end_headings:
        cells = columns[heading]
        if any(is_roll(cell) for cell in cells) and not count_up(cells):
            low_end, high_end = end_headings
            return f"If “{low_end}” and “{high_end}” hold its rolls, head them “min roll” and “max roll”."
    return ""


def _advice_on_other_columns(columns: dict[str, list[str]]) -> str:
    for heading, cells in columns.items():
        if is_common_heading(heading):
            continue
        if _hold_percentages(cells):
            return f"For “{heading}” to set the odds, head it “chance”."
        may_head_rolls = heading in POSSIBLE_ROLL_HEADINGS and heading not in COUNT_HEADINGS
        if _hold_rolls(cells) or (may_head_rolls and _hold_a_range(cells)):
            return f"If “{heading}” holds its rolls, head it “roll”."
    return ""


def _advice_on_results(results: list[str]) -> str:
    if _hold_percentages(results):
        return "For its percentages to set the odds, give each row one, and make them add up to 100."
    if _hold_rolls(results):
        return "If the numbers in its rows are rolls, begin each line with its roll, as in “1-3 Fog”."
    return ""


def _hold_percentages(cells: list[str]) -> bool:
    return len(cells) > 1 and majority(_PERCENTAGE_AT_AN_END.search(cell) for cell in cells)


def _hold_rolls(cells: list[str]) -> bool:
    return _hold_a_range(cells) and nearly_follow_on([_first_roll_in(cell) for cell in cells])


def _hold_a_range(cells: list[str]) -> bool:
    return any(is_range(_first_roll_in(cell)) for cell in cells)


def _first_roll_in(cell: str) -> str:
    match = _ROLL.search(cell)
    if match is None:
        return ""
    return match[0]
