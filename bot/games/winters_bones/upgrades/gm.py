"""Upgrades of the GM's prompts."""

from bot.core.upgrading import Upgrades

UPGRADES: Upgrades = {}
