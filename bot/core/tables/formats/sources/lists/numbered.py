"""A list whose lines start with their rolls: `1. Fog`, `2-3 Rain`."""

import re

from bot.core.tables.formats.grid import MOST_TITLE_LINES, Grid, Line, majority
from bot.core.tables.formats.headings import dice_in
from bot.core.tables.formats.ranges.cells import ROLL_THEN_RESULT, SIGNED_ROLL_THEN_RESULT
from bot.core.tables.formats.ranges.coverage import totals_of
from bot.core.tables.formats.ranges.sequences import follow_on, is_next_roll
from bot.core.tables.formats.sources.lists.clues import SENTENCE_ENDINGS, run_like_rolls
from bot.core.tables.formats.sources.lists.wrapping import join_wrapped_rows
from bot.core.tables.formats.sources.markdown import without_emphasis

_ROLLS_PER_MISTAKE = 4  # the rolls of a wrapped list may have one gap or overlap for this many rolls
_CHARACTERS_SEARCHED_UNDER_A_TITLE = 20  # on the second line, only dice near the start head the list

# `2 - 3 wolves`, read as a roll of 2 and not as a roll of 2 to 3.
_DASH_THEN_AMOUNT = re.compile(r"(?P<roll>[0-9]{1,7})(?P<mark> - )(?P<result>[0-9]+ [^-].*)")
# What follows the first number in a line that is only a roll: the `to 3` of `1 to 3`.
_REST_OF_A_ROLL = re.compile(r"(to|through|thru|or) \d+|(or|and) (more|higher|less|lower)", re.IGNORECASE)
# `- 3 wolves`
_BULLETED_AMOUNT = re.compile(r"[-*•] \d+ (?!to )\w")

# For each line, the match with its `roll`, `mark` and `result`, or None if the line has no roll. The mark is
# the punctuation between the roll and the result, such as the `.` of `1. Fog`.
_LineMatches = list[re.Match[str] | None]


def read_numbered(lines: list[Line]) -> Grid | None:
    """Split each line into a roll and a result, unless the numbers look like amounts, as in `3 wolves`."""
    signed = _dice_go_below_zero(lines)
    line_matches = _without_wrapped_amounts(lines, _match_lines(lines, signed))
    matches = [match for match in line_matches if match]
    if not matches or all(_BULLETED_AMOUNT.match(match[0]) for match in matches):
        return None

    rolls = [match["roll"] for match in matches]
    if all(roll.endswith("-") for roll in rolls):  # in `1- Fog`, the dash does not mean "or less"
        rolls = [roll.removesuffix("-") for roll in rolls]
    elif not (_all_marked(matches) or run_like_rolls(rolls) or (signed and follow_on(rolls))):
        return None

    wrapped = _is_wrapped(lines, line_matches, rolls)
    most_lines_have_no_roll = 2 * len(rolls) < len(lines)
    if most_lines_have_no_roll and not wrapped:
        return None
    if all(roll == "1" for roll in rolls):  # Markdown lets every entry be `1.`
        rolls = [str(number) for number in range(1, len(rolls) + 1)]

    rows = _split_lines(lines, line_matches, rolls)
    if wrapped:
        return join_wrapped_rows(rows)
    return Grid(rows)


def _dice_go_below_zero(lines: list[Line]) -> bool:
    """Whether the list is headed by dice such as `4dF`. Only then is `+1 sword` a roll and a result."""
    if len(lines) < 2:
        return False
    start_of_second_line = lines[1].cells[0][:_CHARACTERS_SEARCHED_UNDER_A_TITLE]
    dice = dice_in(lines[0].cells[0]) or dice_in(start_of_second_line)
    return any(total < 0 for total in totals_of(dice))


def _match_lines(lines: list[Line], signed: bool) -> _LineMatches:
    pattern = ROLL_THEN_RESULT
    if signed:
        pattern = SIGNED_ROLL_THEN_RESULT
    matches = [pattern.fullmatch(line.cells[0]) for line in lines]
    marked_with_dashes = majority(match and match["mark"] == " - " for match in matches)

    corrected: _LineMatches = []
    for line, match in zip(lines, matches, strict=True):
        if marked_with_dashes:
            match = _DASH_THEN_AMOUNT.fullmatch(line.cells[0]) or match
        if match and _REST_OF_A_ROLL.fullmatch(match["result"]):
            match = None
        corrected.append(match)
    return corrected


def _without_wrapped_amounts(lines: list[Line], line_matches: _LineMatches) -> _LineMatches:
    """Drop the match where a sentence breaks just before a number: `…a purse of`, and then `30 coins.`"""
    matches = [match for match in line_matches if match]
    if not _results_start_with_capitals(matches):
        return line_matches
    certain_rolls = {match["roll"] for match in matches if not _may_be_an_amount(match)}

    kept = list(line_matches)
    previous_roll = ""
    for position, match in enumerate(line_matches):
        if match is None:
            continue
        roll = match["roll"]
        if previous_roll and _may_be_an_amount(match) and _breaks_mid_sentence(lines[position - 1]):
            fills_a_gap = roll not in certain_rolls and is_next_roll(previous_roll, roll)
            if not fills_a_gap:
                kept[position] = None
                continue
        previous_roll = roll
    return kept


def _may_be_an_amount(match: re.Match[str]) -> bool:
    return not match["mark"] and match["result"][0].islower()


def _breaks_mid_sentence(line: Line) -> bool:
    text = line.cells[0]
    has_four_or_more_words = text.count(" ") >= 3
    return has_four_or_more_words and not text.endswith((*SENTENCE_ENDINGS, ")"))


def _is_wrapped(lines: list[Line], line_matches: _LineMatches, rolls: list[str]) -> bool:
    """Whether the lines with no roll continue the rows above them, and are not entries of a plain list."""
    matches = [match for match in line_matches if match]
    start = line_matches.index(matches[0])
    if len(matches) < 2 or start >= MOST_TITLE_LINES:
        return False
    loose_texts = [
        lines[position].cells[0] for position in range(start, len(lines)) if line_matches[position] is None
    ]
    if not loose_texts:
        return False
    is_headed_by_dice = start > 0 and bool(dice_in(lines[start - 1].cells[0]))
    if is_headed_by_dice:
        return True
    if not follow_on(rolls, mistakes=len(rolls) // _ROLLS_PER_MISTAKE):
        return False
    continues_a_sentence = any(not text[0].isupper() or text.endswith(".") for text in loose_texts)
    return _all_marked(matches) or (_results_start_with_capitals(matches) and continues_a_sentence)


def _all_marked(matches: list[re.Match[str]]) -> bool:
    """Whether a mark such as `.` or `)` follows every roll."""
    return all(match["mark"] for match in matches)


def _results_start_with_capitals(matches: list[re.Match[str]]) -> bool:
    return majority(match["result"][0].isupper() for match in matches)


def _split_lines(lines: list[Line], line_matches: _LineMatches, rolls: list[str]) -> list[Line]:
    """Give each line that matched two cells: its roll from `rolls`, and its result."""
    remaining_rolls = iter(rolls)
    rows = []
    for line, match in zip(lines, line_matches, strict=True):
        if match:
            rows.append(Line(line.number, [next(remaining_rolls), without_emphasis(match["result"])]))
        else:
            rows.append(line)
    return rows
