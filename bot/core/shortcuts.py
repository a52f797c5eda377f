"""The rules behind `Shortcut` buttons, and patterns for the arguments that those buttons carry."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.core.card import Reply
from bot.core.not_understood import NotUnderstood
from bot.core.turn import Turn

ShortcutRule = Callable[[Turn, str], Reply]  # is given the argument that the button carries

# Regular expressions for an argument, or for one part of an argument.
ANYTHING = ".*"
NOTHING = ""
NUMBER = "[0-9]{1,9}"  # small enough for any integer column
ID = "[^:]+"  # of a document, a foe or a move


def is_accepted(argument: str, pattern: str) -> bool:
    """Whether the whole of a button's argument matches a pattern."""
    return re.fullmatch(pattern, argument, re.DOTALL) is not None


@dataclass(frozen=True)
class GameShortcut:
    """One of a game's own shortcuts. The rule need not check the form of its argument."""

    rule: ShortcutRule
    accepts: str  # a regular expression for every argument that the game's buttons carry

    def __call__(self, turn: Turn, argument: str) -> Reply:
        """Run the rule, or refuse an argument that none of the game's buttons would carry."""
        if not is_accepted(argument, self.accepts):
            raise NotUnderstood
        return self.rule(turn, argument)
