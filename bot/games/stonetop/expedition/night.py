"""The rule of Make Camp. Everyone eats, and whoever both eats and sleeps takes a pick.

`camp.py` is the panel on which the table plans the night, and `camp_bill.py` is the preview on that panel.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.common.party import group_title
from bot.core.card import Card, Tone
from bot.core.documents import Model
from bot.core.text import bold, faces, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.edges import hold
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.debility_choice import spent_stand_ins
from bot.games.stonetop.effects.effect import ApplicableEffect
from bot.games.stonetop.effects.lookup import tally_of
from bot.games.stonetop.effects.tallies import Yield
from bot.games.stonetop.expedition import comforts, meals
from bot.games.stonetop.expedition.hunting import offer_hunting
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.members import HpChanged, about_body, member_sheet, party, set_hp
from bot.games.stonetop.results import Result, in_lines, in_one_line
from bot.games.stonetop.scenes import Waiting
from bot.games.stonetop.state import Body, Hero, Sheet, half_of
from bot.games.stonetop.steading_state import Steading

# A pick is one of these, or else the name of the debility to clear.
HP = "hp"  # regain half of max HP
AWAKE = "awake"  # stay up, and gain nothing

# A choice of meal is one of these, or else a source of food, written as `sheet id/food`.
USUAL = "usual"
ELSEWHERE = "elsewhere"  # is fed, but not from any pack
FASTING = "fasting"


class Wishes(Model):
    """What a player has asked for one sheet."""

    pick: str = ""  # empty until the player chooses
    meal: str = USUAL

    @property
    def eats_from_the_packs(self) -> bool:
        return self.meal not in (ELSEWHERE, FASTING)

    @property
    def food_source(self) -> meals.FoodSource | None:
        """The source of food that the player named, if any."""
        if self.meal in (USUAL, ELSEWHERE, FASTING):
            return None
        owner, _, food = self.meal.partition("/")
        return meals.FoodSource(owner, food)


class Fare(Model):
    """What the party's meal costs in all."""

    mouths: int
    uses: int
    mess_kit: bool
    from_stash: bool

    def words(self) -> str:
        eaters = plural(self.mouths, "mouth")
        if self.from_stash:
            return f"{eaters}, fed from the stash."
        if self.mess_kit:
            eaters += " and a mess kit"
        return f"{eaters}: {bold(plural(self.uses, 'use'))} of food."


@dataclass(frozen=True)
class Night:
    """A night as it is planned. Planning changes no sheet."""

    group: str
    everyone: list[Sheet]
    meal: meals.Meal
    fare: Fare
    picks: dict[str, str]  # by sheet id
    comforts: list[ApplicableEffect]  # the comforts that are switched on
    healing: Yield  # what the comforts add to each sleeper's HP
    peaceful: bool

    @property
    def is_short_of_food(self) -> bool:
        """Whether anybody who wants to eat from the packs would go without."""
        needed = meals.daily_cost(self.fare.mouths, self.fare.mess_kit)
        return not self.fare.from_stash and self.fare.uses < needed

    def sleepers(self, who: Sheet) -> list[Body]:
        """The bodies on a sheet that both eat and sleep. In a hungry group, the last members go without."""
        if self.picks[who.id] == AWAKE:
            return []
        fed = who.heads - self.meal.hungry.get(who.id, 0)
        return who.bodies[:fed]

    def hp_from_pick(self, who: Sheet) -> int:
        if self.picks[who.id] == HP:
            return half_of(who.max_hp)
        return 0

    def gains_from_bedroll(self, who: Sheet, body: Body) -> bool:
        """A bedroll adds 1d6 HP, which is rolled only if the pick leaves some HP missing."""
        has_bedroll = bool(inventory.carried(member_sheet(who, body), "Bedroll"))
        return has_bedroll and body.hp + self.hp_from_pick(who) < who.max_hp

    def missed_rest(self, who: Sheet) -> list[Result]:
        """Why anybody on a sheet gets no pick."""
        if who.id in self.meal.hungry:
            return [TooHungryToRest(hungry=self.meal.hungry[who.id], heads=who.heads)]
        if self.picks[who.id] == AWAKE:
            return [StayedAwake()]
        return []


# Planning


def plan_night(
    turn: Turn,
    group: str,
    wishes: Mapping[str, Wishes],
    comfort_keys: list[str],
    *,
    cooking: bool,
    peaceful: bool,
) -> Night:
    """`wishes` is by sheet id, and need not have every sheet."""
    everyone = party(turn, group)
    wishes = {who.id: wishes.get(who.id, Wishes()) for who in everyone}
    mess_kit = cooking and meals.has_mess_kit(everyone)
    from_stash = turn.campaign.one(Steading).has_stash(group)

    meal = meals.Meal()
    if not from_stash:
        meal = _meal_from_the_packs(everyone, wishes, mess_kit)
    for who in everyone:
        if wishes[who.id].meal == FASTING:
            meal.hungry[who.id] = who.heads

    mouths = meals.count_mouths(who for who in everyone if wishes[who.id].eats_from_the_packs)
    chosen_comforts = comforts.switched_on(turn, group, comfort_keys)
    return Night(
        group=group,
        everyone=everyone,
        meal=meal,
        fare=Fare(mouths=mouths, uses=meal.paid.total(), mess_kit=mess_kit, from_stash=from_stash),
        picks={who.id: _pick_for(turn, who, wishes[who.id]) for who in everyone},
        comforts=chosen_comforts,
        healing=tally_of(turn, chosen_comforts, Yield()),
        peaceful=peaceful,
    )


def _meal_from_the_packs(everyone: list[Sheet], wishes: Mapping[str, Wishes], mess_kit: bool) -> meals.Meal:
    preferred = {}
    not_eating = []
    for sheet_id, wish in wishes.items():
        if wish.food_source:
            preferred[sheet_id] = wish.food_source
        if not wish.eats_from_the_packs:
            not_eating.append(sheet_id)
    return meals.plan_meal(everyone, mess_kit, preferred, not_eating)


def clearable(turn: Turn, who: Sheet) -> list[str]:
    """What a sheet's pick could clear: its debilities, and any counter spent in place of a debility."""
    if not isinstance(who, Hero):
        return []
    return [*who.debilities, *spent_stand_ins(turn, who)]


def _pick_for(turn: Turn, who: Sheet, wishes: Wishes) -> str:
    """The player's pick, if it still applies. Otherwise anyone above half HP clears a debility."""
    if wishes.pick in (HP, AWAKE, *clearable(turn, who)):
        return wishes.pick
    if isinstance(who, Hero) and who.debilities and who.hp > half_of(who.max_hp):
        return who.debilities[0]
    return HP


# Resting


def rest(turn: Turn, night: Night) -> Card:
    """Carry out the plan."""
    packs = {who.id: PackWatch(turn, who) for who in night.everyone}
    waiting = Waiting(turn)
    meals.pass_day(turn, night.everyone, night.meal)
    meals.note_eaten(turn, night.meal.paid)

    lines = [night.fare.words()]
    for who in night.everyone:
        results = [*_rest_sheet(turn, night, who), packs[who.id].change()]
        lines.append(f"{bold(who.name)}: {in_one_line(turn, results) or 'rests'}")
    follow_ups: list[Card] = []
    lines += in_lines(turn, comforts.use_all(turn, night.comforts, follow_ups))
    lines += meals.who_feeds(night.everyone, night.meal)
    if night.peaceful:
        lines.append("A peaceful night: those who rested hold advantage on their next roll.")
    lines += [meals.food_left(turn, night.group), waiting.lapsed()]

    tone = Tone.GOOD
    if night.meal.hungry:
        tone = Tone.MIXED
    return Card(
        group_title("Make Camp", night.group),
        lines,
        footer=meals.road_footer(night.everyone),
        tone=tone,
        controls=offer_hunting(turn, night.group, days=1),
        then=follow_ups,
    )


def _rest_sheet(turn: Turn, night: Night, who: Sheet) -> list[Result]:
    results = night.missed_rest(who)
    if who.hunger:
        results.append(DaysWithoutFood(days=who.hunger))

    sleepers = night.sleepers(who)
    if sleepers and night.picks[who.id] != HP:
        results += _clear(turn, who, night.picks[who.id])
    for body in sleepers:
        results += _heal(turn, night, who, body)

    results += using.at_moment(turn, who, "camp")
    if sleepers and night.peaceful:
        hold(turn, who, "advantage", "peaceful rest")
    return results


def _clear(turn: Turn, who: Sheet, name: str) -> list[Result]:
    """Clear a debility, or give back a counter that was spent in place of a debility."""
    if isinstance(who, Hero) and name in who.debilities:
        who.debilities.remove(name)
        return [DebilitySleptOff(debility=name)]
    return counts.shift(turn, who, name, by=1)


def _heal(turn: Turn, night: Night, who: Sheet, body: Body) -> list[Result]:
    """Add HP from the pick, a bedroll and the comforts. No further die is rolled once no HP is missing."""
    missing = who.max_hp - body.hp
    if missing <= 0:
        return []

    gains = []
    if night.picks[who.id] == HP:
        gains.append(HpGain(amount=night.hp_from_pick(who)))
    if night.gains_from_bedroll(who, body):
        gains.append(HpGain(cause="bedroll", amount=turn.dice.roll(6), sides=6))
    for cause, amount in night.healing.parts:
        if _total(gains) < missing:
            gains.append(HpGain(cause=cause, amount=amount))
    for cause, sides in night.healing.extra_dice:
        if _total(gains) < missing:
            gains.append(HpGain(cause=cause, amount=turn.dice.roll(sides), sides=sides))
    if not gains:
        return []

    hp = set_hp(turn, who, body, body.hp + _total(gains))
    return about_body(body, [HealedOvernight(hp=hp, gains=gains)])


def _total(gains: list["HpGain"]) -> int:
    return sum(gain.amount for gain in gains)


# Results


class HpGain(Model):
    cause: str = ""  # empty for the pick itself
    amount: int
    sides: int = 0  # of the die, if the amount was rolled

    def words(self) -> str:
        if self.sides:
            return f"{self.cause} d{self.sides} {faces([self.amount])}"
        if self.cause:
            return f"{self.cause} +{self.amount}"
        return f"+{self.amount}"


class HealedOvernight(Result):
    kind = "healed overnight"

    hp: HpChanged
    gains: list[HpGain]

    def words(self, turn: Turn) -> str:
        working = ", ".join(gain.words() for gain in self.gains)
        return f"{self.hp.words(turn)} ({working})"


class DebilitySleptOff(Result):
    kind = "debility slept off"

    debility: str

    def words(self, turn: Turn) -> str:
        return f"no longer {self.debility}"


class TooHungryToRest(Result):
    kind = "too hungry to rest"

    hungry: int
    heads: int  # on the sheet, hungry or not

    def words(self, turn: Turn) -> str:
        if self.heads > 1:
            return f"{bold('hungry')} ({self.hungry} of {self.heads}), so no pick"
        return f"{bold('hungry')}, so no pick"


class StayedAwake(Result):
    kind = "stayed awake"

    def words(self, turn: Turn) -> str:
        return "no sleep, so no pick"


class DaysWithoutFood(Result):
    kind = "days without food"

    days: int

    def words(self, turn: Turn) -> str:
        return f"{plural(self.days, 'day')} without food"
