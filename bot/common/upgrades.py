"""The steps that upgrade the documents that every game has."""

from bot.core.upgrading import Upgrades

UPGRADES: Upgrades = {}
