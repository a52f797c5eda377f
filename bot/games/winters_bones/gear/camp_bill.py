"""Who can camp, and who pays for the camp."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.core.turn import Turn
from bot.games.winters_bones.state.item import Item
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import HouseRules

CAMP_COST = 3  # supplies for each camper or, by a house rule, for the whole camp
MICE_IN_A_TENT = 4

# Hospitality is a night with a host, which is as good as camp. A plain rest is free, and heals less.
Night = Literal["camp", "hospitality", "rest"]
Lack = Literal["tent", "supplies"]


@dataclass
class Stay:
    """How one mouse spends the night, and what the mouse pays."""

    mouse: Mouse
    night: Night
    cure: str | None = None  # the condition that the night heals
    pays: int = 0  # supplies
    lacks: Lack | None = None  # why a mouse that wished to camp only rests
    is_spared: bool = False  # the mouse needs no rest, and so only rests to save the last supplies

    @property
    def is_sheltered(self) -> bool:
        return self.night != "rest"

    @property
    def resolve_die(self) -> int:
        """The sides of the die that the mouse rolls to regain Resolve."""
        return 8 if self.is_sheltered else 6

    @property
    def supplies_left(self) -> int:
        return self.mouse.supplies - self.pays


class Tent(NamedTuple):
    """One whole tent. Several tents can come from the same line of a pack."""

    owner: Mouse
    line: Item


@dataclass
class Bill:
    stays: list[Stay]
    tents: list[Tent]  # the tents that are pitched

    def stay_of(self, mouse: Mouse) -> Stay:
        return next(stay for stay in self.stays if stay.mouse is mouse)


def work_out_bill(turn: Turn, mice: list[Mouse], wishes: dict[str, Night], cures: dict[str, str]) -> Bill:
    """Work out how each mouse spends the night, without changing any sheet.

    `wishes` has the night that each mouse asked for, and `cures` the condition that each mouse chose to heal.
    Both are by mouse id. A mouse with no wish camps if it can.
    """
    stays = [Stay(mouse, wishes.get(mouse.id, "camp")) for mouse in mice]
    tents = _whole_tents(mice)
    each_pays = turn.campaign.one(HouseRules).camp_cost == "each"
    campers = _admit_campers(stays, len(tents), each_pays=each_pays)
    if each_pays:
        for stay in campers:
            stay.pays = min(stay.mouse.supplies, CAMP_COST)
    _cover_shortfall(stays, _cost(len(campers), each_pays=each_pays))
    for stay in stays:
        if stay.is_sheltered:
            stay.cure = condition_to_heal(stay.mouse, cures.get(stay.mouse.id))
    tents_needed = math.ceil(len(campers) / MICE_IN_A_TENT)
    return Bill(stays, tents[:tents_needed])


def _whole_tents(mice: list[Mouse]) -> list[Tent]:
    tents = []
    for mouse in mice:
        for item in mouse.items:
            if item.is_tent and not item.broken:
                could_be_needed = min(item.count, len(mice))  # a line may hold thousands of tents
                tents += [Tent(mouse, item)] * could_be_needed
    return tents


def _cost(camper_count: int, *, each_pays: bool) -> int:
    if camper_count == 0:
        return 0
    if each_pays:
        return CAMP_COST * camper_count
    return CAMP_COST


def _admit_campers(stays: list[Stay], tent_count: int, *, each_pays: bool) -> list[Stay]:
    """The mice that camp. Any other mouse that wished to camp is given a plain rest."""
    supplies = sum(stay.mouse.supplies for stay in stays)
    wishing_to_camp = [stay for stay in stays if stay.night == "camp"]
    campers: list[Stay] = []
    for stay in sorted(wishing_to_camp, key=_claim_to_a_place, reverse=True):
        if len(campers) >= MICE_IN_A_TENT * tent_count:
            stay.night = "rest"
            stay.lacks = "tent"
        elif supplies < _cost(len(campers) + 1, each_pays=each_pays):
            stay.night = "rest"
            stay.lacks = "supplies"
        else:
            campers.append(stay)
    return campers


def _claim_to_a_place(stay: Stay) -> tuple[bool, bool, int]:
    """A sort key that decides who camps when there are too few tent places or supplies for everyone.

    A mouse that brought a whole tent ranks highest, and then a mouse that needs rest. After that, a mouse
    ranks by how much of the camp's cost the mouse can pay from its own supplies.
    """
    brought_a_tent = bool(_whole_tents([stay.mouse]))
    return brought_a_tent, stay.mouse.needs_rest, min(stay.mouse.supplies, CAMP_COST)


def _cover_shortfall(stays: list[Stay], cost: int) -> None:
    """Take each supply that is still unpaid from the mouse that has the most left."""
    while sum(stay.pays for stay in stays) < cost:
        richest = max(stays, key=lambda stay: stay.supplies_left)
        richest.pays += 1


def condition_to_heal(mouse: Mouse, chosen: str | None) -> str | None:
    """The chosen condition if the mouse still has that condition, and otherwise its oldest condition."""
    if chosen in mouse.conditions:
        return chosen
    if mouse.conditions:
        return mouse.conditions[0]
    return None
