"""Debilities, of a character or of the steading."""

from bot.core import fields
from bot.core.fields import Field
from bot.games.stonetop.state import DEBILITIES, Hero


def debility_on(hero: Hero, stat: str) -> str:
    """The marked debility that gives disadvantage to a stat, if there is one."""
    for debility in hero.debilities:
        if stat in DEBILITIES.get(debility, ()):
            return debility
    return ""


def listed_flag(word: str, marked: list[str]) -> Field:
    """A debility as a field of its own, which is yes or no."""

    def put(typed: str) -> None:
        wanted = fields.yes_or_no(typed, word.capitalize())
        if wanted != (word in marked):
            (marked.append if wanted else marked.remove)(word)

    return Field(word.capitalize(), lambda: "yes" if word in marked else "no", put, values=("yes", "no"))
