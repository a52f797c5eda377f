"""The exact chance of each total of a roll.

Nothing is sampled: `counting` counts every way in which the dice can fall, with icepool where icepool is
quick and with `hands` elsewhere. Each step is charged to a `budget` before the step is taken, so no question
takes long.
"""

from bot.core.dice.notation.chances.counting import Chances, chances
from bot.core.dice.notation.chances.hands import Ways

__all__ = ["Chances", "Ways", "chances"]
