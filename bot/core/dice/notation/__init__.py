"""Dice as people type them. One rule covers all of the notation: never roll something that was not meant.

Text becomes a result in three steps:

1. `parser` turns the text into the data of `tree` and `pool`. The spellings of other dice tools are handled
   in `modifiers` and `dialects`, and the words after the dice in `labels`.
2. `reading` looks up values on the `sheet`, adds `advantage`, and checks the `limits`.
3. `roller` rolls the tree. Without rolling, `totals` gives its range and `chances` its exact odds.
"""

from bot.core.dice.notation.amount import Amount, check_amount, roll_amount
from bot.core.dice.notation.modes import modes_in
from bot.core.dice.notation.reading import read
from bot.core.dice.notation.results import Result
from bot.core.dice.notation.roller import roll_all
from bot.core.dice.notation.sheet import NO_SHEET, Modifier, SheetValues
from bot.core.dice.notation.totals import bounds
from bot.core.dice.notation.tree import Roll

__all__ = [
    "NO_SHEET",
    "Amount",
    "Modifier",
    "Result",
    "Roll",
    "SheetValues",
    "bounds",
    "check_amount",
    "modes_in",
    "read",
    "roll_all",
    "roll_amount",
]
