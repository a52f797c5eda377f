"""The limit on the work that goes into the odds of one roll.

Each caller of `spend` estimates the steps that it is about to take. The bare numbers in those estimates, and
in `spend`, are rough weights for how long things take. They decide which rolls are refused as too large, and
never change a chance.
"""

from bot.core.dice.notation.tree import Roll
from bot.core.refusal import Refusal
from bot.core.text import clip, code

# A unit of work is combining one pair of small numbers, which takes about 0.4 µs.
_MOST_WORK = 700_000
WORK_PER_TOTAL = 12  # to sort and store a total, and later to draw it


class WorkBudget:
    def __init__(self, roll: Roll) -> None:
        self._roll = roll
        self._work_left: float = _MOST_WORK

    def spend(self, steps: float, bits: float = 0, other_bits: float = 0) -> None:
        """Pay for some steps before they are taken, or refuse the roll as too large.

        Each step multiplies two counts of ways, of `bits` and `other_bits` bits. With many dice the counts
        run to thousands of bits, and a step then costs more than one unit.
        """
        work_per_step = 1 + (bits + other_bits) / 4000 + bits * other_bits / 250_000
        self._work_left -= steps * work_per_step
        if self._work_left < 0:
            raise Refusal(
                f"{code(clip(str(self._roll), 60))} is too large to work out exactly. "
                "Try fewer dice or fewer sides."
            )
