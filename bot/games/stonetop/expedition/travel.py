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
from bot.games.stonetop.steading_state import Steading

MAX_DAYS = 365


def travel(turn: Turn, group: str, journey: Journey) -> Card:
    """The group eats on each day of the journey. Nobody heals, as that takes Make Camp."""
    days = journey.days or 1
    if days > MAX_DAYS:
        raise Refusal(f"At most {MAX_DAYS} {code('days')} can pass at once.")
    everyone = party(turn, group)
    mess_kit = _uses_mess_kit(everyone, journey)
    has_stash = turn.campaign.one(Steading).has_stash(group)
    packs = {who.id: PackWatch(turn, who) for who in everyone}
    waiting = Waiting(turn)

    eaten: Counter[meals.FoodSource] = Counter()
    for _ in range(days):
        meal = meals.Meal()
        if not has_stash:
            meal = meals.plan_meal(everyone, mess_kit, preferred={})
        meals.pass_day(turn, everyone, meal)
        eaten += meal.paid
    turn.note(Travelled(group=group, days=days))
    meals.note_eaten(turn, eaten)

    mouths = meals.count_mouths(everyone)
    lines = [dotted(plural(days, "day"), plural(mouths, "mouth"), _fare(eaten.total(), has_stash, mess_kit))]
    lines += _pack_lines(turn, everyone, packs)
    lines += _hunger_lines(everyone)
    uses_short = 0
    if not has_stash:
        uses_short = days * meals.daily_cost(mouths, mess_kit) - eaten.total()
        lines.append(meals.food_left(turn, group, mess_kit))
    lines.append(waiting.lapsed())

    card = Card(group_title("Travel", group), lines, footer=meals.road_footer(everyone))
    if any(who.hunger for who in everyone):
        card.tone = Tone.BAD
    card.controls += offer_hunting(turn, group, days, uses_short)
    card.controls += [Shortcut("Camp", "camp", everyone[0].id), WEATHER, GM_NOTES]
    return card


def _uses_mess_kit(everyone: list[Sheet], journey: Journey) -> bool:
    """Whether the group cooks with a mess kit. By default, a group that has a mess kit does.

    Refuses if the command asks for a mess kit and the group has none.
    """
    if meals.has_mess_kit(everyone):
        return journey.mess_kit is not False  # None means that the option was left out
    if not journey.mess_kit:
        return False
    advice = "Travel without that option"
    if any(who.undefined for who in everyone):
        advice += f", or mark one with {code('/have item:mess kit')}"
    raise Refusal(f"Nobody here carries a mess kit. {advice}.")


def _fare(uses_eaten: int, has_stash: bool, mess_kit: bool) -> str:
    if has_stash:
        return "fed from the stash"
    if mess_kit:
        return f"{plural(uses_eaten, 'use')} eaten with a mess kit"
    return f"{plural(uses_eaten, 'use')} eaten"


def _pack_lines(turn: Turn, everyone: list[Sheet], packs: dict[str, PackWatch]) -> list[str]:
    lines = []
    for who in everyone:
        change = packs[who.id].change()
        if change.before != change.after:
            lines.append(f"{who.name}: {change.words(turn)}")
    return lines


def _hunger_lines(everyone: list[Sheet]) -> list[str]:
    return [f"{who.name}: {bold(plural(who.hunger, 'day'))} without food" for who in everyone if who.hunger]


def regroup(turn: Turn, who: Sheet, group: str) -> None:
    """When the last character leaves a group, the group's borrowed assets and its stash go along."""
    if who.follower or group in (AWAY, who.group):
        return
    if any(other is not who and not other.follower for other in turn.members(Sheet, who.group)):
        return

    steading = turn.campaign.one(Steading)
    for loan in steading.loans:
        if loan.group == who.group:
            loan.group = group
    surplus = steading.stashes.pop(who.group, 0)
    if surplus:
        steading.stashes[group] = steading.stashes.get(group, 0) + surplus
