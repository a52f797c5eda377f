"""Debilities, of a character or of the steading."""

from bot.core import fields
from bot.core.fields import Field
from bot.core.text import bold, listing
from bot.games.stonetop.state import DEBILITIES, Hero


def debility_on(hero: Hero, stat: str) -> str:
    """The marked debility that gives disadvantage to a stat. Empty if no such debility is marked."""
    for debility in hero.debilities:
        if stat in DEBILITIES.get(debility, ()):
            return debility
    return ""


def listed_flag(debility: str, marked: list[str]) -> Field:
    """A yes-or-no field for one debility, which adds the debility to `marked` or removes it."""
    name = debility.capitalize()

    def shown() -> str:
        if debility in marked:
            return "yes"
        return "no"

    def put(typed: str) -> None:
        should_be_marked = fields.yes_or_no(typed, name)
        if should_be_marked and debility not in marked:
            marked.append(debility)
        elif not should_be_marked and debility in marked:
            marked.remove(debility)

    return Field(name, shown, put, values=("yes", "no"))


def describe_debility(debility: str) -> str:
    """A debility with the stats that it hinders, such as `Dazed: disadvantage on INT and WIS`."""
    hindered_stats = DEBILITIES.get(debility, ())
    return f"{bold(debility.capitalize())}: disadvantage on {listing(hindered_stats)}"
