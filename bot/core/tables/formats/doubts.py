"""Figures in a list that may have been meant as its odds, though they were not read so."""

import re

from bot.core.tables.formats.grid import most
from bot.core.tables.formats.headers import CHANCE, COUNT, MAYBE_ROLL, WEIGHT, end_columns, is_usual
from bot.core.tables.formats.ranges import RANGE, count_up, is_range, is_roll, nearly_follow_on
from bot.core.tables.formats.weights import PERCENTAGE

_ROLL = re.compile(rf"(?<!\w)(?>{RANGE})(?![d\d])", re.IGNORECASE)
_SHARE = re.compile(rf"^\W?{PERCENTAGE}|{PERCENTAGE}\W?$")


def unused_odds(results: list[str], further: dict[str, list[str]]) -> list[str]:
    """A note for the card, if a list whose rows are all as likely has such figures."""
    advice = _on_columns(further) or _on_results(results)
    return [f"Every row is as likely. {advice}"] if advice else []


def _on_columns(further: dict[str, list[str]]) -> str:
    if weighted := [heading for heading in further if heading in WEIGHT | CHANCE]:
        how = "head it “chance”" if weighted[0] in WEIGHT else "fill it with weights, or with shares of 100%"
        return f"For “{weighted[0]}” to set the odds, {how}."
    headings = list(further)
    ends = [headings[at] for at in end_columns(headings)]
    if any(any(map(is_roll, further[end])) and not count_up(further[end]) for end in ends):
        return f"If “{ends[0]}” and “{ends[1]}” hold its rolls, head them “min roll” and “max roll”."
    for heading, cells in further.items():
        if is_usual(heading):
            continue
        if _hold_shares(cells):
            return f"For “{heading}” to set the odds, head it “chance”."
        if _hold_rolls(cells) or (heading in MAYBE_ROLL - COUNT and any(map(is_range, _rolls_in(cells)))):
            return f"If “{heading}” holds its rolls, head it “roll”."
    return ""


def _on_results(results: list[str]) -> str:
    if _hold_shares(results):
        return "For its percentages to set the odds, give each row one, and make them add up to 100."
    if _hold_rolls(results):
        return "If the numbers in its rows are rolls, begin each line with its roll, as in “1-3 Fog”."
    return ""


def _hold_shares(cells: list[str]) -> bool:
    return len(cells) > 1 and most(bool(_SHARE.search(cell)) for cell in cells)


def _hold_rolls(cells: list[str]) -> bool:
    rolls = _rolls_in(cells)
    return any(map(is_range, rolls)) and nearly_follow_on(rolls)


def _rolls_in(cells: list[str]) -> list[str]:
    return [found[0] if (found := _ROLL.search(cell)) else "" for cell in cells]
