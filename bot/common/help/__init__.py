"""Help: the next step from wherever somebody stands, and any topic by name."""

from bot.common.help.glossary import topics
from bot.common.help.lookup import explain
from bot.common.help.steps import next_step, without_campaign

__all__ = ["explain", "next_step", "topics", "without_campaign"]
