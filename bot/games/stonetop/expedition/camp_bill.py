"""The bill for a camp: what Rest would cost and give, if it were pressed now.

The panel stores the bill that the table last saw. Rest goes ahead only while the bill is still the same.
"""

from bot.core.documents import Model
from bot.core.text import listing, signed
from bot.core.turn import Turn
from bot.games.stonetop.effects.tallies import Yield
from bot.games.stonetop.expedition.meals import FoodSource
from bot.games.stonetop.expedition.night import AWAKE, HP, Fare, Healing, Night, healing_phrase
from bot.games.stonetop.expedition.road_lines import lines_by_person
from bot.games.stonetop.expedition.sleep import sleep_notes
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.healing import healing_halved_by, hp_regained, is_unliving
from bot.games.stonetop.members import HpChanged, member_name
from bot.games.stonetop.results import name_of
from bot.games.stonetop.state import Sheet


class Payment(Model):
    """The food of one kind that a sheet gives to the meal."""

    food: str
    uses: int
    held: int  # the uses in the pack before the meal

    def words(self) -> str:
        return f"{self.uses} of {self.held} {self.food.lower()}"


class Outlook(Model):
    """One sheet's part of the bill."""

    who: str
    heads: int
    hungry: int = 0  # of the heads
    stays_awake: bool = False
    is_unliving: bool = False
    devour_die: int = 0  # the sides of the die for the further uses that a Ravenous Thrall eats
    clears: str = ""  # a debility, or a counter that stood in for a debility
    healings: list[Healing] = []  # from the pick
    bedroll: bool = False
    comforts: list[str] = []  # the names of the comforts that will change this sheet, such as A Safe Place
    payments: list[Payment] = []

    def phrases(self, turn: Turn) -> list[str]:
        """What the night would do for the sheet, apart from a bedroll and what the sheet pays."""
        phrases = [healing_phrase(turn, self.healings, "heal")]
        if self.clears:
            phrases.append(f"clears {self.clears}")
        if self.hungry == self.heads:
            phrases.append("hungry, so no pick")
        elif self.hungry:
            phrases.append(f"{self.hungry} of {self.heads} hungry")
        if self.devour_die:
            phrases.append(f"devours 1d{self.devour_die} more uses")
        if self.is_unliving:
            phrases.append("Unliving, so no food and no pick")
        elif self.stays_awake:
            phrases.append("no sleep, so no pick")
        return [phrase for phrase in (*phrases, *self.comforts) if phrase]

    def payment_phrase(self) -> str:
        if not self.payments:
            return ""
        return f"pays {listing(payment.words() for payment in self.payments)}"


class Bill(Model):
    fare: Fare
    outlooks: list[Outlook]
    healing: Yield  # what the comforts add to each sleeper's HP

    def lines(self, turn: Turn) -> list[str]:
        changes = [(name_of(turn, outlook.who), outlook.phrases(turn)) for outlook in self.outlooks]
        lines = [self.fare.words(), *lines_by_person(changes)]
        for outlook in self.outlooks:
            camper = turn.campaign.find(Sheet, outlook.who)
            if camper:
                lines += sleep_notes(turn, camper)
        return lines

    def small_print(self, turn: Turn) -> list[str]:
        """What adds to the sleepers' HP, and who gives food, such as `Rhianna pays 2 of 8 supplies`."""
        lines = []
        if any(outlook.bedroll for outlook in self.outlooks):
            lines.append("With a bedroll: +1d6 HP")
        lines += [f"{cause}: {signed(amount)} HP" for cause, amount in self.healing.parts]
        lines += [f"{cause}: +1d{sides} HP" for cause, sides in self.healing.extra_dice]
        for outlook in self.outlooks:
            if outlook.payments:
                lines.append(f"{name_of(turn, outlook.who)} {outlook.payment_phrase()}")
        return lines


def bill_for(night: Night) -> Bill:
    outlooks = [outlook_for(night, who) for who in night.everyone]
    return Bill(fare=night.fare, outlooks=outlooks, healing=night.healing)


def outlook_for(night: Night, who: Sheet) -> Outlook:
    pick = night.picks[who.id]
    outlook = Outlook(who=who.id, heads=who.heads, hungry=night.meal.hungry.get(who.id, 0))
    outlook.is_unliving = is_unliving(who)
    outlook.stays_awake = pick == AWAKE and outlook.hungry < who.heads
    for body in night.sleepers(who):
        if pick != HP:
            outlook.clears = pick
        elif body.hp < who.max_hp:
            after = min(body.hp + hp_regained(who, night.hp_from_pick(who)), who.max_hp)
            hp = HpChanged(before=body.hp, after=after, most=who.max_hp, halved_by=healing_halved_by(who))
            outlook.healings.append(Healing(member=member_name(body), hp=hp))
        if night.gains_from_bedroll(who, body):
            outlook.bedroll = True

    for appetite in night.appetites:
        if appetite.eater.id == who.id:
            outlook.devour_die = appetite.sides
    for comfort in night.comforts:
        if comfort.holder.id == who.id and comfort.effect.changes_sheets:
            outlook.comforts.append(comfort.effect.title)
    for food in inventory.FOODS:
        uses = night.meal.paid[FoodSource(who.id, food)]
        if uses:
            outlook.payments.append(Payment(food=food, uses=uses, held=inventory.uses(who, food)))
    return outlook
