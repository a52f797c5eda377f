"""The steading's improvements: the book's, read when they are first needed, and the GM's own."""

from functools import cache
from typing import Any, Literal

from bot.games.stonetop.checklists.steps import Step
from bot.games.stonetop.content.entries import BookEntry, Move, entries_of, id_of, read_toml
from bot.games.stonetop.steading_state import SEASONS, Built, Season, Size

Reward = Literal["Fortunes", "Population", "Prosperity", "Defenses", "Surplus"]

# The effects that the GM's own improvements can have, by the term that the GM types.
# Terms that add an amount to a sum, each with its trigger:
OWN_SUMS = {
    "Spring yield": "yield.spring",
    "Summer yield": "yield.summer",
    "Autumn yield": "yield.autumn",
    "Harvest yield": "yield.harvest",
    "Winter need": "winter.need",
    "Supplies": "supplies.uses",
}
# Terms that give advantage on a move, each with its trigger:
OWN_ADVANTAGES = {
    f"Advantage to {move}": f"roll.{id_of(move)}"
    for move in ("Deploy", "Muster", "Pull Together", "Requisition", "Trade & Barter", "Seasons Change")
}
# Terms that cost Surplus, each with the seasons in which the Surplus is paid:
OWN_UPKEEP = {"Upkeep": SEASONS} | {f"{season.capitalize()} upkeep": (season,) for season in SEASONS}
# Terms that put the improvement's name on one of the steading's lists:
OWN_LISTS = ("Resource", "Fortification")


class Improvement(BookEntry):
    """An improvement's rules. The fields are the keys of improvements.toml."""

    steps: list[Step] = []
    in_order: bool = False  # working on a step before the earlier steps are met gives a warning

    # What Finish gives, once. Prosperity and Defenses go again if the improvement is lost.
    reward: dict[Reward, int] = {}
    on_the_map: bool = False  # the table is reminded to draw the improvement

    # What holds while the improvement stands, besides its effects
    resource: str = ""  # the improvement's name among the steading's Resources
    fortification: str = ""  # the improvement's name among the steading's Fortifications
    size: Size | None = None  # the Size that the steading grows to
    replaces: str = ""  # the id of an improvement that this improvement takes the place of
    upkeep: dict[Season, int] = {}  # the Surplus that is paid as each season begins
    unpaid: str = "it is lost"  # what a card says becomes of the improvement, if its upkeep is not paid
    moves: list[Move] = []
    common_arms: list[str] = []  # the weapons that become common items
    piercing_arms: list[str] = []  # the weapons among `common_arms` that pierce as much as Prosperity


@cache
def improvements() -> dict[str, Improvement]:
    """The book's improvements, by id."""
    return entries_of(Improvement, read_toml("improvements"))


def improvement_of(built: Built) -> Improvement:
    """The rules of a stored improvement: the book's entry, or an entry made from the GM's own terms."""
    if not built.own and built.id in improvements():
        return improvements()[built.id]

    entry: dict[str, Any] = {
        "name": built.name,
        "about": built.about,
        "reward": built.reward,
        "effects": [],
        "upkeep": {},
    }
    for term, amount in built.effects.items():
        if term in OWN_SUMS:
            entry["effects"].append({"id": term, "on": OWN_SUMS[term], "add": amount})
        elif term in OWN_ADVANTAGES:
            entry["effects"].append({"id": term, "on": OWN_ADVANTAGES[term], "advantage": True})
        elif term in OWN_UPKEEP:
            for season in OWN_UPKEEP[term]:
                entry["upkeep"][season] = amount
        elif term in OWN_LISTS:
            entry[term.lower()] = built.name
    return Improvement.model_validate(entry)
