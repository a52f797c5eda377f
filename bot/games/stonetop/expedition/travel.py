"""Days on the road that are passed over, and the party splitting up."""

from collections import Counter

from pydantic import Field

from bot.common.party import group_title
from bot.core.card import GM_NOTES, Card, Shortcut, Tone
from bot.core.documents import AWAY
from bot.core.events import Travelled
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.text import bold, change, code, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters.xp import PREPARE
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.expedition import meals, onward, road_lines
from bot.games.stonetop.expedition.food_offers import (
    HAVE,
    FoodOffer,
    followed_by,
    food_menu,
    food_offers,
    take_offer,
    waiting_for_food,
)
from bot.games.stonetop.expedition.hunting import offer_hunting
from bot.games.stonetop.expedition.ravenous import Appetite, appetites_of
from bot.games.stonetop.expedition.weather import WEATHER
from bot.games.stonetop.gear.changes import PackChanged
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.members import party
from bot.games.stonetop.results import OnSheet, in_one_line
from bot.games.stonetop.scenes import Waiting, why_over_for_group
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading_state import Steading

MAX_DAYS = 365


def travel(turn: Turn, group: str, journey: Journey) -> Card:
    """Pass the days of a journey. A group that is short of food is first offered Have What You Need."""
    days = journey.days or 1
    if days > MAX_DAYS:
        raise Refusal(f"At most {MAX_DAYS} {code('days')} can pass at once.")
    everyone = party(turn, group)
    if journey.mess_kit:
        _require_mess_kit(everyone)

    question = ShortOfFood(
        group=group,
        days=days,
        can_cook=journey.mess_kit is not False,  # None means that the option was left out
        users=[turn.actor.id],
        characters=[who.id for who in everyone],
        slot=f"stonetop.travel:{group}",
    )
    if question.offers(turn):
        return question.open(turn).show(turn)
    return _pass_days(turn, group, days, can_cook=question.can_cook)


class ShortOfFood(Prompt):
    """A journey that waits while the players turn undefined marks into food. No day passes until Travel."""

    kind = "stonetop.short_of_food"
    draft = True

    group: str
    days: int = Field(ge=1, le=MAX_DAYS)
    can_cook: bool  # with a mess kit, if anyone has one

    def obstacle(self, turn: Turn) -> str:
        if not party(turn, self.group):
            return f"Everyone has left that group. {code('/party')} shows where they are."
        return why_over_for_group(turn, self, self.group)

    def is_for_actor(self, turn: Turn) -> bool:
        """Whoever has joined the group since the question was asked may answer too."""
        return super().is_for_actor(turn) or any(turn.may_act_for(who) for who in party(turn, self.group))

    def _uses_mess_kit(self, turn: Turn) -> bool:
        return self.can_cook and meals.has_mess_kit(party(turn, self.group))

    def _uses_short(self, turn: Turn) -> int:
        if turn.campaign.one(Steading).has_stash(self.group):
            return 0
        return meals.uses_short(party(turn, self.group), self.days, self._uses_mess_kit(turn))

    def _uses_short_at_worst(self, turn: Turn) -> int:
        """The shortage if each Ravenous Thrall rolls the highest face on every day."""
        if turn.campaign.one(Steading).has_stash(self.group):
            return 0
        everyone = party(turn, self.group)
        devoured_a_day = sum(appetite.sides for appetite in appetites_of(turn, everyone))
        return meals.uses_short(everyone, self.days, self._uses_mess_kit(turn), devoured_a_day)

    def offers(self, turn: Turn) -> dict[str, FoodOffer]:
        if self._uses_short_at_worst(turn) == 0:
            return {}
        return food_offers(party(turn, self.group), can_cook=self.can_cook)

    def show(self, turn: Turn) -> Card:
        card = Card(group_title("Before you travel", self.group), footer="No day has passed yet.")
        card.working.append(meals.food_left(turn, self.group, self._uses_mess_kit(turn)))
        offers = self.offers(turn)
        if offers:
            card.lines.append(waiting_for_food(offers))
            card.controls.append(food_menu(self, offers))

        uses_short = self._uses_short(turn)
        if uses_short:
            card.outcome = "Not enough food"
            card.lines.insert(0, f"{plural(uses_short, 'use')} short for {plural(self.days, 'day')}.")
            card.tone = Tone.MIXED
            card.controls.append(self.button("Travel hungry", "hungry", "danger"))
        elif self._uses_short_at_worst(turn):
            card.outcome = "The food may run out"
            shortage = plural(self._uses_short_at_worst(turn), "use")
            card.lines.insert(0, f"Up to {shortage} short for {plural(self.days, 'day')}.")
            card.tone = Tone.MIXED
            card.controls.append(self.button("Travel", "go"))
        else:
            card.outcome = f"Enough food for {plural(self.days, 'day')}"
            card.controls.append(self.button("Travel", "go", "success"))
        card.controls.append(self.button("Cancel", "cancel", "secondary"))
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == HAVE:
            produced = take_offer(turn, self.offers(turn)[answer.values[0]])
            return followed_by(self.show(turn), produced)
        self.close(turn)
        if answer.action == "cancel":
            return Card(group_title("Travel", self.group), ["Called off. No day has passed."])
        return _pass_days(turn, self.group, self.days, can_cook=self.can_cook)


def _pass_days(turn: Turn, group: str, days: int, *, can_cook: bool) -> Card:
    """The group eats on each day of the journey. Nobody heals, as that takes Make Camp."""
    everyone = party(turn, group)
    mess_kit = can_cook and meals.has_mess_kit(everyone)
    has_stash = turn.campaign.one(Steading).has_stash(group)
    packs = {who.id: PackWatch(turn, who) for who in everyone}
    waiting = Waiting(turn)

    appetites = appetites_of(turn, everyone)
    eaten: Counter[meals.FoodSource] = Counter()
    uses_needed = 0
    preparation_before = {who.id: who.preparation for who in everyone}
    for _ in range(days):
        meal = meals.Meal()
        if not has_stash:
            uses_needed += meals.daily_cost(meals.count_mouths(everyone), mess_kit)
            meal = meals.plan_meal(everyone, mess_kit, preferred={})
        meals.pass_day(turn, everyone, meal)
        eaten += meal.paid
        for who in everyone:
            using.at_moment(turn, who, "day")  # The card gives the sum of these changes, and not each day's.
        for appetite in appetites:
            if meals.uses_left(everyone):
                appetite.devour(turn)
    overnight = _use_effects_of_the_nights(turn, everyone)
    for who in everyone:
        before = preparation_before[who.id]
        if who.preparation != before:
            overnight[who.id].append(change(PREPARE, before, who.preparation))
    turn.note(Travelled(group=group, days=days))
    meals.note_eaten(turn, eaten)

    mouths = meals.count_mouths(everyone)
    title = road_lines.day_title("Travel", group, road_lines.days_out(everyone))
    card = Card(title, outcome=f"{plural(days, 'day')} on the road", hint=road_lines.KEEP_COMPANY)
    uses_short = 0
    if has_stash:
        card.lines.append(f"{plural(mouths, 'mouth')}, fed from the stash.")
    else:
        uses_short = uses_needed - eaten.total()
        card.lines += [meals.eaten_line(mouths, eaten.total()), meals.days_of_food(turn, group, mess_kit)]

    pack_changes = {who.id: packs[who.id].change() for who in everyone}
    card.lines += _personal_lines(everyone, pack_changes, appetites, overnight)
    card.lines.append(waiting.lapsed())
    if eaten.total():
        card.details = [*_pack_lines(turn, everyone, pack_changes), meals.food_left(turn, group, mess_kit)]
    card.details += [appetite.working() for appetite in appetites if appetite.feasts]
    if any(who.hunger for who in everyone):
        card.tone = Tone.BAD

    card.controls = [
        onward.what_next_menu(turn, group),
        Shortcut("Camp", "camp", everyone[0].id, style="primary"),
        onward.step_button(turn, group, "Forage", onward.FORAGE),
        WEATHER,
        *offer_hunting(turn, group, days, uses_short),
        GM_NOTES,
    ]
    return card


def _use_effects_of_the_nights(turn: Turn, everyone: list[Sheet]) -> dict[str, list[str]]:
    """Carry out effects such as Quicksilver Dreams. Returns phrases, by the id of the changed sheet."""
    phrases_by_sheet: dict[str, list[str]] = {who.id: [] for who in everyone}
    for who in everyone:
        if not isinstance(who, Hero) or not who.undeath.marks:  # Only a Thrall's Mark has such an effect.
            continue
        for applicable in applicable_effects(turn, ["nights-on-the-road"], Situation(who)):
            if not using.can_use(turn, applicable):
                continue
            for result in using.perform(turn, applicable, follow_ups=[]):
                sheet_id, changes = who.id, [result]
                if isinstance(result, OnSheet):  # The change is to somebody else's sheet.
                    sheet_id, changes = result.who, list(result.results)
                phrases_by_sheet[sheet_id].append(f"{in_one_line(turn, changes)} ({applicable.effect.cause})")
    return phrases_by_sheet


def _require_mess_kit(everyone: list[Sheet]) -> None:
    if meals.has_mess_kit(everyone):
        return
    advice = "Travel without that option"
    if any(who.undefined for who in everyone):
        advice += f", or mark one with {code('/have item:mess kit')}"
    raise Refusal(f"Nobody here carries a mess kit. {advice}.")


def _personal_lines(
    everyone: list[Sheet],
    pack_changes: dict[str, PackChanged],
    appetites: list[Appetite],
    overnight: dict[str, list[str]],
) -> list[str]:
    """A line for each person who went hungry, devoured more, slept badly or now has a lighter load."""
    changes = []
    for who in everyone:
        phrases = []
        if who.hunger:
            phrases.append(f"{plural(who.hunger, 'day')} without food")
        phrases += [appetite.total_phrase() for appetite in appetites if appetite.eater.id == who.id]
        phrases += overnight[who.id]
        phrases.append(road_lines.load_phrase(pack_changes[who.id]))
        changes.append((who.name, phrases))
    return road_lines.lines_by_person(changes)


def _pack_lines(turn: Turn, everyone: list[Sheet], pack_changes: dict[str, PackChanged]) -> list[str]:
    lines = []
    for who in everyone:
        change = pack_changes[who.id]
        if change.before != change.after:
            lines.append(f"{bold(who.name)}: {change.words(turn)}")
    return lines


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
