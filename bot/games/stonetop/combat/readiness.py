"""Readiness, which Defend gives and which is spent against attacks."""

from bot.core.text import change
from bot.core.turn import Turn
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Sheet

HALVE_AN_ATTACK = "Halve an attack"  # what buttons and cards call this way to spend Readiness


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
