"""A day's food: who pays for it, and who goes without."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.core.events import Spent
from bot.core.text import listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.members import member_sheet, party
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.assets import has_stash

MESS_KIT_FEEDS = 4
FoodSource = tuple[str, str]  # whose pack, and which food


@dataclass
class Meal:
    paid: Counter[FoodSource] = field(default_factory=Counter)
    hungry: dict[str, int] = field(default_factory=dict)  # mouths left unfed, by sheet
    feeders: dict[str, list[str]] = field(default_factory=dict)  # whose packs each sheet eats from


def has_mess_kit(everyone: Iterable[Sheet]) -> bool:
    return any(inv.carried(member_sheet(who, body), "Mess kit") for who in everyone for body in who.bodies)


def daily_cost(mouths: int, mess_kit: bool) -> int:
    return -(-mouths // MESS_KIT_FEEDS) if mess_kit else mouths


def plan_meal(
    everyone: Sequence[Sheet], mess_kit: bool, asked: Mapping[str, FoodSource], skipping: Collection[str] = ()
) -> Meal:
    """Work out a meal, changing nothing. `asked` is where people would rather theirs came from."""
    larder = Counter({(who.id, food): inv.uses(who, food) for food in inv.FOODS for who in everyone})
    eaters = [who for who in everyone if who.id not in skipping]
    meal = Meal(hungry={who.id: who.mouths for who in eaters})

    def draw(count: int, sources: Iterable[FoodSource], *fed: Sheet) -> int:
        drawn = 0
        for source in sources:
            if some := min(count - drawn, larder[source]):
                larder[source] -= some
                meal.paid[source] += some
                drawn += some
                for who in fed:
                    meal.feeders.setdefault(who.id, []).append(source[0])
        return drawn

    def anyones() -> list[FoodSource]:
        """Provisions before supplies, and the fullest pack first."""
        return sorted(larder, key=lambda source: (inv.FOODS.index(source[1]), -larder[source]))

    if mess_kit:
        cost = daily_cost(sum(meal.hungry.values()), mess_kit=True)
        portions = MESS_KIT_FEEDS * draw(
            cost, [*asked.values(), *anyones()], *(who for who in eaters if who.mouths)
        )
        for who in eaters:
            served = min(portions, who.mouths)
            meal.hungry[who.id] -= served
            portions -= served
    else:
        for who in eaters:
            first = [asked[who.id]] if who.id in asked else []
            meal.hungry[who.id] -= draw(who.mouths, [*first, *((who.id, food) for food in inv.FOODS)], who)
        for who in eaters:
            leaders = [(who.leader or "", food) for food in inv.FOODS]
            meal.hungry[who.id] -= draw(meal.hungry[who.id], [*leaders, *anyones()], who)
    meal.hungry = {key: mouths for key, mouths in meal.hungry.items() if mouths}
    return meal


def eat(turn: Turn, everyone: Sequence[Sheet], meal: Meal) -> None:
    """A day passes on the road."""
    for who in everyone:
        for food in inv.FOODS:
            if count := meal.paid[who.id, food]:
                inv.spend(who, food, count)
        who.hunger = who.hunger + 1 if who.id in meal.hungry else 0
        who.days_out += 1
        who.afield, who.day_began = True, turn.campaign.clock
        who.stand_down()


def note_eaten(turn: Turn, paid: Counter[FoodSource]) -> None:
    turn.note(*(Spent(who=who, thing=food, count=count) for (who, food), count in paid.items() if count))


def who_feeds(everyone: Sequence[Sheet], meal: Meal) -> list[str]:
    """`Rhianna feeds Dog.`, for whoever eats from another's pack."""
    fed = [who for who in everyone if meal.hungry.get(who.id, 0) < who.mouths]
    guests = {
        host.name: [who.name for who in fed if who is not host and host.id in meal.feeders.get(who.id, ())]
        for host in everyone
    }
    return [f"{host} feeds {listing(names)}." for host, names in guests.items() if names]


def food_left(turn: Turn, group: str, mess_kit: bool | None = None) -> str:
    everyone = party(turn, group)
    if has_stash(turn, group):
        return "Food: the stash"
    mess_kit = has_mess_kit(everyone) if mess_kit is None else mess_kit
    cost = daily_cost(sum(who.mouths for who in everyone), mess_kit)
    food = sum(inv.uses(who, kind) for who in everyone for kind in inv.FOODS)
    if not cost:
        return ""
    kit = " with a mess kit" if mess_kit else ""
    return f"Food for {plural(food // cost, 'day')} ({plural(food, 'use')}, {cost} a day{kit})"
