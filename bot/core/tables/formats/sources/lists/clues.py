"""Clues to whether the numbers in a list are rolls, or are part of the entries' text."""

import re
from itertools import pairwise

from bot.core.tables.formats.ranges.sequences import follow_on

# The characters that can end a sentence.
SENTENCE_ENDINGS = (".", "!", "?", "…", "”", '"')

# Where a table starts if not at 1: a die that counts from 0, two dice, three dice, or a d66.
_OTHER_FIRST_ROLLS = (0, 2, 3, 11)


def first_number(roll: str) -> int:
    return int(re.findall(r"\d+", roll)[0])


def last_number(roll: str) -> int:
    return int(re.findall(r"\d+", roll)[-1])


def run_like_rolls(rolls: list[str]) -> bool:
    """Whether some numbers start and go on as a table's rolls do. There may be gaps between the numbers."""
    starts = [first_number(roll) for roll in rolls]
    if len(rolls) == 1:
        return starts[0] == 1
    if _are_ranges_from_the_highest(rolls):
        return True
    if rolls[0].startswith("<") and follow_on(rolls):  # `<7`, and then `7-9`
        return True
    if starts[0] == 1:
        return starts[1] != 1  # `1 wolf` and `1 bear` are amounts
    if not all(start < following for start, following in pairwise(starts)):
        return False
    # Rolls that do not start at 1 need more evidence: a range among them, or three rolls from a likely start.
    has_a_range = not all(roll.isdecimal() for roll in rolls)
    return has_a_range or (len(rolls) > 2 and starts[0] in _OTHER_FIRST_ROLLS)


def _are_ranges_from_the_highest(rolls: list[str]) -> bool:
    """Whether the rolls are like `4-6` and then `1-3`."""
    if all(first_number(roll) == last_number(roll) for roll in rolls):
        return False
    return all(first_number(roll) == last_number(following) + 1 for roll, following in pairwise(rolls))
