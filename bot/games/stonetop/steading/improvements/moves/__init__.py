"""The moves that improvements give: the Aurochs Hunt, the Inn's two moves, and Heroic Reputation."""

from bot.games.stonetop.steading.improvements.moves.aurochs_hunt import AurochsHunt
from bot.games.stonetop.steading.improvements.moves.heroic_reputation import HeroicReputation
from bot.games.stonetop.steading.improvements.moves.inn import Gathering, InnNews, gather

__all__ = ["AurochsHunt", "Gathering", "HeroicReputation", "InnNews", "gather"]
