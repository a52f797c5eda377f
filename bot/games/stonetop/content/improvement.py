"""The steading's improvements: the book's, read when they are first needed, and the GM's own."""

from functools import cache
from typing import Any, Literal

from bot.games.stonetop.checklists.steps import Step
from bot.games.stonetop.content.entries import BookEntry, Move, entries_of, id_of, read_toml
from bot.games.stonetop.steading_state import SEASONS, Built, Season, Size

Reward = Literal["Fortunes", "Population", "Prosperity", "Defenses", "Surplus"]
ByHand = Literal["summer_yield", "harvest_yield", "winter_need"]

# What the GM's own can do, by the words that are typed for it.
OWN_SUMS = {
    "Spring yield": "yield.spring",
    "Summer yield": "yield.summer",
    "Autumn yield": "yield.autumn",
    "Harvest yield": "yield.harvest",
    "Winter need": "winter.need",
    "Supplies": "supplies.uses",
}
OWN_ADVANTAGES = {
    f"Advantage to {move}": f"roll.{id_of(move)}"
    for move in ("Deploy", "Muster", "Pull Together", "Requisition", "Trade & Barter", "Seasons Change")
}
OWN_UPKEEP = {"Upkeep": SEASONS} | {f"{season.capitalize()} upkeep": (season,) for season in SEASONS}
OWN_LISTS = ("Resource", "Fortification")
_BY_HAND = {"Summer yield": "summer_yield", "Harvest yield": "harvest_yield", "Winter need": "winter_need"}


class Improvement(BookEntry):
    steps: list[Step] = []
    in_order: bool = False

    # Given once, by Finish. Prosperity and Defenses go again if it is lost.
    reward: dict[Reward, int] = {}
    on_the_map: bool = False

    # While it stands, besides its effects
    resource: str = ""
    fortification: str = ""
    size: Size | None = None
    replaces: str = ""  # another's id
    upkeep: dict[Season, int] = {}  # Surplus, as each begins
    unpaid: str = "it is lost"
    moves: list[Move] = []
    common_arms: list[str] = []
    piercing_arms: list[str] = []  # of those, the ones with "x piercing"

    # The most that a table can have entered for it with `/steading set`, before it was recorded.
    by_hand: dict[ByHand, int] = {}


@cache
def improvements() -> dict[str, Improvement]:
    return entries_of(Improvement, read_toml("improvements"))


def improvement_of(built: Built) -> Improvement:
    if not built.own and built.id in improvements():
        return improvements()[built.id]
    effects: list[dict[str, Any]] = []
    upkeep: dict[Season, int] = {}
    for words, amount in built.effects.items():
        if words in OWN_SUMS:
            effects.append({"id": words, "on": OWN_SUMS[words], "add": amount})
        elif words in OWN_ADVANTAGES:
            effects.append({"id": words, "on": OWN_ADVANTAGES[words], "advantage": True})
        upkeep |= dict.fromkeys(OWN_UPKEEP.get(words, ()), amount)
    return Improvement.model_validate(
        {
            "name": built.name,
            "about": built.about,
            "reward": built.reward,
            "effects": effects,
            "upkeep": upkeep,
            "by_hand": {
                key: built.effects[words] for words, key in _BY_HAND.items() if words in built.effects
            },
            **{words.lower(): built.name for words in OWN_LISTS if words in built.effects},
        }
    )
