"""Planning Make Camp. Everyone eats, and whoever both eats and sleeps takes a pick.

`camp.py` is the panel on which the table plans the night, and `camp_bill.py` is the preview on that panel.
`resting.py` carries the plan out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.core.documents import Model
from bot.core.text import bold, plural
from bot.core.turn import Turn
from bot.games.stonetop.effects.debility_choice import spent_stand_ins
from bot.games.stonetop.effects.effect import ApplicableEffect
from bot.games.stonetop.effects.lookup import tally_of
from bot.games.stonetop.effects.tallies import Yield
from bot.games.stonetop.expedition import comforts, meals
from bot.games.stonetop.expedition.ravenous import Appetite, appetites_of
from bot.games.stonetop.expedition.sleep import rest_ruined_by
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.healing import healing_to_fill, is_unliving
from bot.games.stonetop.held_arcana import needs_repairs
from bot.games.stonetop.members import HpChanged, member_sheet, party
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

    @property
    def uses_short(self) -> int:
        """How many more uses would feed everybody who wants to eat from the packs."""
        if self.from_stash:
            return 0
        return meals.daily_cost(self.mouths, self.mess_kit) - self.uses

    def words(self) -> str:
        eaters = plural(self.mouths, "mouth")
        if self.from_stash:
            return f"{eaters}, fed from the stash."
        if self.mess_kit:
            eaters += " and a mess kit"
        if self.uses_short:
            return f"{eaters}: {plural(self.uses, 'use')}, {bold(f'{self.uses_short} short')}."
        return f"{eaters}: {bold(plural(self.uses, 'use'))}."


class Healing(Model):
    """One sleeper's HP, before and after the night."""

    member: str  # the name of one member of a group, and empty for anyone else
    hp: HpChanged

    def words(self, turn: Turn) -> str:
        if self.member:
            return f"{self.member} {self.hp.words(turn)}"
        return self.hp.words(turn)


@dataclass(frozen=True)
class Night:
    """A night as it is planned. Planning changes no sheet."""

    group: str
    everyone: list[Sheet]
    meal: meals.Meal
    fare: Fare
    appetites: list[Appetite]  # of those who devour more food after the meal
    picks: dict[str, str]  # by sheet id
    comforts: list[ApplicableEffect]  # the comforts that are switched on
    healing: Yield  # what the comforts add to each sleeper's HP
    peaceful: bool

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
        return has_bedroll and self.hp_from_pick(who) < healing_to_fill(who, body)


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
        if wishes[who.id].meal == FASTING and not is_unliving(who):
            meal.hungry[who.id] = who.heads

    eaters = [who for who in everyone if wishes[who.id].eats_from_the_packs]
    mouths = meals.count_mouths(eaters)
    chosen_comforts = comforts.switched_on(turn, group, comfort_keys)
    return Night(
        group=group,
        everyone=everyone,
        meal=meal,
        fare=Fare(mouths=mouths, uses=meal.paid.total(), mess_kit=mess_kit, from_stash=from_stash),
        appetites=appetites_of(turn, eaters),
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
    if is_unliving(who) or needs_repairs(who):
        return AWAKE
    if rest_ruined_by(turn, who):
        return AWAKE
    if wishes.pick in (HP, AWAKE, *clearable(turn, who)):
        return wishes.pick
    if isinstance(who, Hero) and who.debilities and who.hp > half_of(who.max_hp):
        return who.debilities[0]
    return HP


def has_a_real_pick(turn: Turn, who: Sheet) -> bool:
    """Whether more than one pick would do a sheet any good, so that its player has something to decide."""
    if rest_ruined_by(turn, who):
        return False
    useful_picks = clearable(turn, who)
    if who.hp < who.max_hp:
        useful_picks.append(HP)
    return len(useful_picks) > 1


# Words


def healing_phrase(turn: Turn, healings: Sequence[Healing], verb: str) -> str:
    """One sleeper's HP, or a count for several members of a group, such as `6 healed, 4 to full`."""
    if not healings:
        return ""
    if len(healings) == 1:
        return healings[0].words(turn)
    at_full_hp = [healing for healing in healings if healing.hp.after == healing.hp.most]
    if len(at_full_hp) == len(healings):
        return f"{len(healings)} {verb} to full"
    if at_full_hp:
        return f"{len(healings)} {verb}, {len(at_full_hp)} to full"
    return f"{len(healings)} {verb}"
