"""A day's food: who pays for it, and who goes without.

A mouth is one person or animal who eats. One use of food feeds one mouth for a day, or more with a mess kit.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.core.events import Spent
from bot.core.text import listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.expedition.ravenous import Appetite, appetites_of
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import member_sheet, party
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

MESS_KIT = "Mess kit"
MESS_KIT_FEEDS = 4  # mouths, with one use of food


class FoodSource(NamedTuple):
    """One kind of food in one sheet's pack."""

    owner: str  # the sheet's id
    food: str  # provisions or supplies


@dataclass
class Meal:
    """How a group is fed for one day. An empty meal costs nothing and leaves nobody hungry."""

    paid: Counter[FoodSource] = field(default_factory=Counter)  # the uses that each source gives
    hungry: dict[str, int] = field(default_factory=dict)  # the mouths left unfed, by sheet id
    feeders: dict[str, list[str]] = field(default_factory=dict)  # whose packs each sheet eats from, by id


def has_mess_kit(everyone: Iterable[Sheet]) -> bool:
    for who in everyone:
        for body in who.bodies:
            if inventory.carried(member_sheet(who, body), MESS_KIT):
                return True
    return False


def count_mouths(everyone: Iterable[Sheet]) -> int:
    return sum(who.mouths for who in everyone)


def daily_cost(mouths: int, mess_kit: bool) -> int:
    """The uses of food that so many mouths eat in a day."""
    if mess_kit:
        return math.ceil(mouths / MESS_KIT_FEEDS)
    return mouths


def mouths_fed_by(uses: int, mess_kit: bool) -> int:
    """How many mouths so many uses of food can feed for a day."""
    if mess_kit:
        return uses * MESS_KIT_FEEDS
    return uses


def uses_left(everyone: Sequence[Sheet]) -> int:
    """The uses of food in all of a group's packs."""
    return _Larder(everyone).left.total()


def uses_short(everyone: Sequence[Sheet], days: int, mess_kit: bool, devoured_a_day: int = 0) -> int:
    """How many more uses of food a group would need to eat for so many days."""
    needed = days * (daily_cost(count_mouths(everyone), mess_kit) + devoured_a_day)
    return max(needed - uses_left(everyone), 0)


# Planning a meal


def plan_meal(
    everyone: Sequence[Sheet],
    mess_kit: bool,
    preferred: Mapping[str, FoodSource],
    not_eating: Collection[str] = (),
) -> Meal:
    """Work out a meal without changing any sheet.

    `preferred` has the source that a player asked for, by the eater's id. `not_eating` has the ids of the
    sheets that take nothing from the packs.
    """
    larder = _Larder(everyone)
    eaters = [who for who in everyone if who.id not in not_eating]
    if mess_kit:
        unfed = _cook_together(larder, eaters, preferred)
    else:
        unfed = _eat_separately(larder, eaters, preferred)
    hungry = {}
    for who in eaters:
        if unfed.get(who.id, 0) > 0:
            hungry[who.id] = min(unfed[who.id], who.heads)  # One person may eat for two.
    return Meal(paid=larder.taken, hungry=hungry, feeders=larder.feeders)


class _Larder:
    """A count of all the food in a group's packs, and of what a meal has taken so far."""

    def __init__(self, everyone: Sequence[Sheet]) -> None:
        self.left: Counter[FoodSource] = Counter()
        self.taken: Counter[FoodSource] = Counter()
        self.feeders: dict[str, list[str]] = {}
        for food in inventory.FOODS:
            for who in everyone:
                self.left[FoodSource(who.id, food)] = inventory.uses(who, food)

    def all_sources(self) -> list[FoodSource]:
        """Provisions come before supplies, and the fullest pack comes first."""
        return sorted(self.left, key=lambda source: (inventory.FOODS.index(source.food), -self.left[source]))

    def take(self, wanted: int, sources: Iterable[FoodSource], eaters: Sequence[Sheet]) -> int:
        """Take up to `wanted` uses for the eaters, from each source in turn. Returns the uses taken."""
        total = 0
        for source in sources:
            uses = min(wanted - total, self.left[source])
            if uses == 0:
                continue
            self.left[source] -= uses
            self.taken[source] += uses
            total += uses
            for who in eaters:
                self.feeders.setdefault(who.id, []).append(source.owner)
        return total


def _cook_together(
    larder: _Larder, eaters: Sequence[Sheet], preferred: Mapping[str, FoodSource]
) -> dict[str, int]:
    """Fill one pot, and serve the sheets in order. Returns each sheet's unfed mouths."""
    cost = daily_cost(count_mouths(eaters), mess_kit=True)
    at_the_pot = [who for who in eaters if who.mouths]
    uses = 0
    for who in at_the_pot:
        if who.id not in preferred:
            continue
        # A player may fill the whole pot from their own pack, but may ask another pack only for their share.
        wanted = cost - uses
        if preferred[who.id].owner not in (who.id, who.leader):
            wanted = min(wanted, daily_cost(who.mouths, mess_kit=True))
        uses += larder.take(wanted, [preferred[who.id]], at_the_pot)
    uses += larder.take(cost - uses, larder.all_sources(), at_the_pot)
    portions = MESS_KIT_FEEDS * uses

    unfed = {}
    for who in eaters:
        served = min(portions, who.mouths)
        portions -= served
        unfed[who.id] = who.mouths - served
    return unfed


def _eat_separately(
    larder: _Larder, eaters: Sequence[Sheet], preferred: Mapping[str, FoodSource]
) -> dict[str, int]:
    """Everyone eats their own food before any is shared. Returns each sheet's unfed mouths."""

    def asks_for_anothers_food(who: Sheet) -> bool:
        return who.id in preferred and preferred[who.id].owner != who.id

    unfed = {}
    for who in sorted(eaters, key=asks_for_anothers_food):  # so a pack's owner eats before any guest
        sources = _pack_of(who.id)
        if who.id in preferred:
            sources.insert(0, preferred[who.id])
        unfed[who.id] = who.mouths - larder.take(who.mouths, sources, [who])

    for who in eaters:
        sources = larder.all_sources()
        if who.leader:  # a follower turns to its leader first
            sources = _pack_of(who.leader) + sources
        unfed[who.id] -= larder.take(unfed[who.id], sources, [who])
    return unfed


def _pack_of(sheet_id: str) -> list[FoodSource]:
    return [FoodSource(sheet_id, food) for food in inventory.FOODS]


# Eating the meal


def pass_day(turn: Turn, everyone: Sequence[Sheet], meal: Meal) -> None:
    """A day passes on the road: the meal is paid for, hunger is counted, and Readiness is lost."""
    for who in everyone:
        for source in _pack_of(who.id):
            if meal.paid[source]:
                inventory.spend(who, source.food, meal.paid[source])
        if who.id in meal.hungry:
            who.hunger += 1
        else:
            who.hunger = 0
        who.days_out += 1
        who.afield = True
        who.day_began = turn.campaign.clock
        who.stop_defending()


def note_eaten(turn: Turn, paid: Counter[FoodSource]) -> None:
    """Note an event for each source of food that was eaten from."""
    for source, uses in paid.items():
        if uses:
            turn.note(Spent(who=source.owner, thing=source.food, count=uses))


# Words


def who_feeds(everyone: Sequence[Sheet], meal: Meal) -> list[str]:
    """A line such as `Rhianna feeds Dog.` for each sheet whose pack feeds somebody else."""
    fed = [who for who in everyone if meal.hungry.get(who.id, 0) < who.mouths]
    lines = []
    for host in everyone:
        guests = [who.name for who in fed if who is not host and host.id in meal.feeders.get(who.id, [])]
        if guests:
            lines.append(f"{host.name} feeds {listing(guests)}.")
    return lines


def food_left(turn: Turn, group: str, mess_kit: bool | None = None) -> str:
    """How many days a group's food will last. By default the group uses a mess kit if it has one."""
    if turn.campaign.one(Steading).has_stash(group):
        return "Food: the stash"
    everyone = party(turn, group)
    if mess_kit is None:
        mess_kit = has_mess_kit(everyone)
    cost = daily_cost(count_mouths(everyone), mess_kit)
    if cost == 0:
        return ""

    uses = uses_left(everyone)
    rate = f"{cost} a day"
    if mess_kit:
        rate += " with a mess kit"
    appetites = appetites_of(turn, everyone)
    for appetite in appetites:
        rate += f", and 1d{appetite.sides} for {appetite.eater.name}"
    return f"Food for {_days_that_food_lasts(uses, cost, appetites)} ({plural(uses, 'use')}, {rate})"


def _days_that_food_lasts(uses: int, cost: int, appetites: Sequence[Appetite]) -> str:
    """Such as `6 days`, or `2 to 4 days` where dice decide how much a Ravenous Thrall eats."""
    fewest_days = uses // (cost + sum(appetite.sides for appetite in appetites))
    most_days = uses // (cost + len(appetites))  # Each die shows 1.
    if fewest_days == most_days:
        return plural(most_days, "day")
    if fewest_days == 0:
        return f"up to {plural(most_days, 'day')}"
    return f"{fewest_days} to {most_days} days"


def days_of_food(turn: Turn, group: str, mess_kit: bool | None = None) -> str:
    """A short line for how long a group's packs will last, such as `Food for 13 days`."""
    everyone = party(turn, group)
    if mess_kit is None:
        mess_kit = has_mess_kit(everyone)
    cost = daily_cost(count_mouths(everyone), mess_kit)
    uses = uses_left(everyone)
    if cost == 0:
        return ""
    if uses == 0:
        return "No food left"
    if uses < cost:
        return "Under a day's food left"
    return f"Food for {_days_that_food_lasts(uses, cost, appetites_of(turn, everyone))}"


def eaten_line(mouths: int, uses: int) -> str:
    if uses == 0:
        return "Nothing eaten from the packs"
    return f"{plural(mouths, 'mouth')} ate {plural(uses, 'use')}"
