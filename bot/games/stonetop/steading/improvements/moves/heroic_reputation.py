"""Heroic Reputation: roll +Fortunes on first meeting an outsider. A 10+ gives advantage against them."""

from collections.abc import Sequence

from bot.core.prompt import Answer
from bot.core.turn import Turn
from bot.games.stonetop.characters import edges
from bot.games.stonetop.moves.rolled_move import Picked, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result
from bot.games.stonetop.scenes import Scene


class HeroicReputation(RolledMove):
    kind = "stonetop.heroic_reputation"
    lasts = Scene.EXPEDITION

    def options(self, turn: Turn) -> dict[str, str]:
        if self.roll.tier is Tier.STRONG:
            return self.open_picks({"use": "Trade on your name"}, allowed=1)
        return {}

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        return [edges.hold(turn, self.roller(turn), "advantage", self.move, scope="against-them")]

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        return [edges.as_sentence(turn, held) for held in pick.results]
