"""Readiness, which Defend gives and which is spent against attacks."""

from bot.core.text import change
from bot.core.turn import Turn
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Sheet

# What buttons and cards call two of the ways to spend Readiness.
HALVE_AN_ATTACK = "Halve an attack"
TAKE_THE_HIT = "Take the hit"


class ReadinessChanged(Result):
    kind = "readiness changed"

    before: int
    after: int

    def words(self, turn: Turn) -> str:
        return change("Readiness", self.before, self.after)


def set_readiness(who: Sheet, readiness: int) -> ReadinessChanged:
    changed = ReadinessChanged(before=who.readiness, after=readiness)
    who.readiness = readiness
    return changed
