"""The bill for a camp: what Rest would cost and give, if it were pressed now.

The panel stores the bill that the table last saw. Rest goes ahead only while the bill is still the same.
"""

from bot.core.documents import Model
from bot.core.text import bold, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.effects.tallies import Yield
from bot.games.stonetop.expedition.meals import FoodSource
from bot.games.stonetop.expedition.night import HP, Fare, Night
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import HpChanged, about_body
from bot.games.stonetop.results import AnyResult, in_one_line, name_of
from bot.games.stonetop.state import Sheet


class Payment(Model):
    """The food of one kind that a sheet gives to the meal."""

    food: str
    uses: int
    held: int  # the uses in the pack before the meal

    def words(self) -> str:
        return f"{self.uses} of {self.held} {self.food.lower()}"


class Outlook(Model):
    """One sheet's line of the bill."""

    who: str
    missed_rest: list[AnyResult] = []  # why anybody on the sheet gets no pick
    clears: str = ""  # a debility, or a counter that stood in for a debility
    hp: list[AnyResult] = []  # each sleeper's HP, before and after the pick
    bedroll: bool = False
    payments: list[Payment] = []

    def words(self, turn: Turn) -> str:
        parts = [in_one_line(turn, self.missed_rest)]
        if self.clears:
            parts.append(f"clears {self.clears}")
        parts.append(in_one_line(turn, self.hp))
        if self.bedroll:
            parts.append("+1d6 HP from a bedroll")
        if self.payments:
            parts.append(f"pays {listing(payment.words() for payment in self.payments)}")
        return dotted(*parts) or "rests"


class PlannedComfort(Model):
    """A comfort that will change a sheet, such as A Safe Place."""

    who: str
    name: str  # as the playbook has it

    def words(self, turn: Turn) -> str:
        return dotted(self.name, name_of(turn, self.who))


class Bill(Model):
    fare: Fare
    outlooks: list[Outlook]
    comforts: list[PlannedComfort]
    healing: Yield  # what the comforts add to each sleeper's HP

    def lines(self, turn: Turn) -> list[str]:
        lines = [self.fare.words()]
        for outlook in self.outlooks:
            lines.append(f"{bold(name_of(turn, outlook.who))}: {outlook.words(turn)}")
        lines += [comfort.words(turn) for comfort in self.comforts]

        extra_hp = [f"+{amount} HP from {cause}" for cause, amount in self.healing.parts]
        extra_hp += [f"+1d{sides} HP from {cause}" for cause, sides in self.healing.extra_dice]
        if extra_hp:
            lines.append(f"Whoever rests: {listing(extra_hp)}.")
        return lines


def bill_for(night: Night) -> Bill:
    planned = []
    for comfort in night.comforts:
        if comfort.effect.changes_sheets:
            planned.append(PlannedComfort(who=comfort.holder.id, name=comfort.effect.title))
    outlooks = [outlook_for(night, who) for who in night.everyone]
    return Bill(fare=night.fare, outlooks=outlooks, comforts=planned, healing=night.healing)


def outlook_for(night: Night, who: Sheet) -> Outlook:
    outlook = Outlook(who=who.id, missed_rest=night.missed_rest(who))
    pick = night.picks[who.id]
    for body in night.sleepers(who):
        if pick != HP:
            outlook.clears = pick
        elif body.hp < who.max_hp:
            after = min(body.hp + night.hp_from_pick(who), who.max_hp)
            outlook.hp += about_body(body, [HpChanged(before=body.hp, after=after, most=who.max_hp)])
        if night.gains_from_bedroll(who, body):
            outlook.bedroll = True

    for food in inventory.FOODS:
        uses = night.meal.paid[FoodSource(who.id, food)]
        if uses:
            outlook.payments.append(Payment(food=food, uses=uses, held=inventory.uses(who, food)))
    return outlook
