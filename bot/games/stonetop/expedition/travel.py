"""Days on the road that are passed over, and the party splitting up."""

from collections import Counter

from bot.common.party import group_title
from bot.core.card import GM_NOTES, Card, Shortcut, Tone
from bot.core.documents import AWAY
from bot.core.events import Travelled
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.text import bold, code, dotted, plural
from bot.core.turn import Turn
from bot.games.stonetop.expedition import meals
from bot.games.stonetop.expedition.hunting import offer_hunting
from bot.games.stonetop.expedition.weather import WEATHER
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.members import party
from bot.games.stonetop.scenes import Waiting
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.assets import has_stash
from bot.games.stonetop.steading_state import Steading

MAX_DAYS = 365


def travel(turn: Turn, group: str, journey: Journey) -> Card:
    days, everyone = journey.days or 1, party(turn, group)
    if days > MAX_DAYS:
        raise Refusal(f"At most {MAX_DAYS} {code('days')} can pass at once.")
    if journey.mess_kit and not meals.has_mess_kit(everyone):
        spare = (
            f", or mark one with {code('/have item:mess kit')}"
            if any(who.undefined for who in everyone)
            else ""
        )
        raise Refusal(f"Nobody here carries a mess kit. Travel without that option{spare}.")
    mess_kit = meals.has_mess_kit(everyone) and journey.mess_kit is not False
    stash, watches = has_stash(turn, group), {who.name: PackWatch(turn, who) for who in everyone}
    eaten: Counter[meals.FoodSource] = Counter()
    waiting = Waiting(turn)
    for _ in range(days):
        meal = meals.Meal() if stash else meals.plan_meal(everyone, mess_kit, {})
        meals.eat(turn, everyone, meal)
        eaten += meal.paid
    turn.note(Travelled(group=group, days=days))
    meals.note_eaten(turn, eaten)

    mouths = plural(sum(who.mouths for who in everyone), "mouth")
    fare = (
        "fed from the stash"
        if stash
        else f"{plural(eaten.total(), 'use')} eaten{' with a mess kit' * mess_kit}"
    )
    needed = days * meals.daily_cost(sum(who.mouths for who in everyone), mess_kit)
    short = 0 if stash else needed - eaten.total()
    hungry = [f"{who.name}: {bold(plural(who.hunger, 'day'))} without food" for who in everyone if who.hunger]
    return Card(
        group_title("Travel", group),
        [
            dotted(plural(days, "day"), mouths, fare),
            *(
                f"{name}: {watch.change().words(turn)}"
                for name, watch in watches.items()
                if watch.change().words(turn)
            ),
            *hungry,
            "" if stash else meals.food_left(turn, group, mess_kit),
            waiting.lapsed(),
        ],
        footer=dotted(
            f"Day {max(who.days_out for who in everyone)} on the road", "A good time to Keep Company"
        ),
        tone=Tone.BAD if hungry else Tone.PLAIN,
        controls=[
            *offer_hunting(turn, group, days, short),
            Shortcut("Camp", "camp", everyone[0].id),
            WEATHER,
            GM_NOTES,
        ],
    )


def regroup(turn: Turn, who: Sheet, group: str) -> None:
    """When the last character leaves a group, its borrowed assets and its stash go along."""
    others = [one for one in turn.members(Sheet, who.group) if one is not who and not one.follower]
    if others or who.follower or group in (AWAY, who.group):
        return
    steading = turn.campaign.one(Steading)
    for loan in steading.loans:
        if loan.group == who.group:
            loan.group = group
    if surplus := steading.stashes.pop(who.group, 0):
        steading.stashes[group] = steading.stashes.get(group, 0) + surplus
