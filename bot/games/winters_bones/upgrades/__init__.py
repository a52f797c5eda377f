"""The steps that turn what earlier releases stored into today's documents. No rule knows an older shape."""

from bot.core.upgrading import Upgrades
from bot.games.winters_bones.upgrades import prompts, sheets, world

UPGRADES: Upgrades = {**sheets.UPGRADES, **prompts.UPGRADES, **world.UPGRADES}
