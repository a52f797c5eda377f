"""Every older shape of Stonetop's documents, with one function for each step to the next version."""

from bot.core.upgrading import Upgrades
from bot.games.stonetop.upgrades import combat, dates, expedition, items, rolls, sheets, steading

UPGRADES: Upgrades = {
    **sheets.UPGRADES,
    **rolls.UPGRADES,
    **combat.UPGRADES,
    **items.UPGRADES,
    **expedition.UPGRADES,
    **steading.UPGRADES,
    **dates.UPGRADES,
}
