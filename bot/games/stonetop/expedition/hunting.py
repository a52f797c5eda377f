"""Food that a move such as On the Hoof finds on the way, with no roll to Forage."""

from bot.core.card import Card, Control, Tone
from bot.core.dice.source import roll_dice
from bot.core.events import Gained
from bot.core.text import dotted, faces, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import PROVISIONS
from bot.games.stonetop.effects.card import EffectCard
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.modifiable import Modifiable
from bot.games.stonetop.effects.tallies import Hunt
from bot.games.stonetop.expedition import meals
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.members import party
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Hero
from bot.games.stonetop.steading_state import Steading

_MOST_HUNTERS = 4  # whose buttons fit on one card
_MOST_DAYS_SHOWN = 14  # the card for a longer journey keeps each day's dice behind Details


def offer_hunting(turn: Turn, group: str, days: int, uses_short: int = 0) -> list[Control]:
    """Open an offer for each hunter in a group. Returns the buttons, for the card of the journey.

    `uses_short` is how many uses of food the party lacked on those days.
    """
    offers = []
    for hero in turn.members(Hero, group):
        trip = HuntingTrip(who=hero.id, days=days, uses_short=uses_short)
        if trip.offers(turn):
            offers.append(Hunting(trip=trip, characters=[hero.id], slot=f"stonetop.hunting:{hero.id}"))

    buttons = []
    for offer in offers[:_MOST_HUNTERS]:
        buttons += offer.open(turn).effect_buttons(turn)
    return buttons


def _is_winter(turn: Turn) -> bool:
    return turn.campaign.one(Steading).season == "winter"


class HuntingTrip(Modifiable):
    """Days that a character has spent on the road. Pressing an effect rolls its die for each day."""

    who: str
    days: int
    uses_short: int = 0  # the food that the party lacked on those days

    def hunter(self, turn: Turn) -> Hero:
        return turn.campaign.get(Hero, self.who)

    def applicable(self, turn: Turn) -> list[ApplicableEffect]:
        return applicable_effects(turn, ["travel"], Situation(self.hunter(turn)))

    def would_change_anything(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        """Winter gives disadvantage already, so barren ground then needs no button of its own."""
        has_disadvantage = bool(applicable.modify(turn, Hunt()).disadvantages)
        return not (has_disadvantage and _is_winter(turn))

    def apply(self, turn: Turn, applicable: ApplicableEffect) -> None:
        hunt = applicable.modify(turn, Hunt())
        hindrance = ""
        if _is_winter(turn):
            hindrance = "winter"
        elif hunt.disadvantages:
            hindrance = applicable.effect.label or applicable.effect.cause

        dice_a_day = 1
        if hindrance:  # disadvantage: roll two dice, and keep the lower
            dice_a_day = 2
        for _, sides in hunt.extra_dice:
            rolls = [roll_dice(turn.dice, dice_a_day, sides) for _ in range(self.days)]
            catch = Hunted(sides=sides, rolls=rolls, hindrance=hindrance)
            self.record(catch)
            self._bring_in(turn, catch.uses)

    def refresh(self, turn: Turn) -> None:
        """Nothing is left to do, as `apply` has rolled the dice and packed the food."""

    def _bring_in(self, turn: Turn, uses: int) -> None:
        """A catch that covers all that the party lacked was eaten on the way. The rest is packed."""
        hunter = self.hunter(turn)
        turn.note(Gained(who=hunter.id, thing=PROVISIONS, count=uses))
        hungry = [who for who in party(turn, hunter.group) if who.hunger]
        covers_the_shortage = 0 < self.uses_short <= uses
        if hungry and covers_the_shortage:
            for who in hungry:
                who.hunger = 0
            self.record(EatenOnTheWay(uses=self.uses_short))
            uses -= self.uses_short
            self.uses_short = 0

        pack = PackWatch(turn, hunter)
        inventory.pack(turn, hunter, PROVISIONS, uses)
        self.record(*pack.changes())


class Hunting(EffectCard):
    """The offer to hunt. Its buttons are posted on the card of a journey or of a camp."""

    kind = "stonetop.hunting"
    version = 2

    trip: HuntingTrip

    @property
    def modifiable(self) -> HuntingTrip:
        return self.trip

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, self.characters)

    def title(self, turn: Turn) -> str:
        return dotted("On the way", self.trip.hunter(turn).name)

    def holds_a_choice(self, turn: Turn) -> bool:
        return True  # The effects' buttons are the hunt itself.

    def effect_labels(self, turn: Turn) -> dict[str, str]:
        """Several hunters may have buttons on one card, so each label names its hunter."""
        name = self.trip.hunter(turn).name
        labels = super().effect_labels(turn)
        return {action: dotted(label, name) for action, label in labels.items()}

    def show(self, turn: Turn) -> Card:
        card = Card(self.title(turn), controls=self.effect_buttons(turn))
        if not self.trip.used:
            card.lines = [f"{plural(self.trip.days, 'day')} of travel."]
            return card
        catches = [result for result in self.trip.log if isinstance(result, Hunted)]
        other_results = [result for result in self.trip.log if not isinstance(result, Hunted)]
        card.outcome = f"{plural(sum(catch.uses for catch in catches), 'use')} of provisions"
        card.lines = in_lines(turn, other_results)
        card.footer = meals.food_left(turn, self.trip.hunter(turn).group)
        if self.trip.days <= _MOST_DAYS_SHOWN:
            card.working = in_lines(turn, catches)
        else:
            card.details = in_lines(turn, catches)
        card.tone = Tone.GOOD
        card.fresh = True  # the card of the journey stays
        return card


class Hunted(Result):
    kind = "hunted"

    sides: int
    rolls: list[list[int]]  # each day's dice; with disadvantage there are two, and the lower counts
    hindrance: str = ""  # the cause of the disadvantage

    @property
    def uses(self) -> int:
        return sum(min(dice) for dice in self.rolls)

    def words(self, turn: Turn) -> str:
        each_day = " ".join(self._one_day(dice) for dice in self.rolls)
        working = dotted(f"d{self.sides} a day", each_day, plural(self.uses, "use"))
        if self.hindrance:
            return dotted(working, f"disadvantage: {self.hindrance}")
        return working

    def _one_day(self, dice: list[int]) -> str:
        if self.hindrance:
            return faces(dice, dropped=[dice.index(max(dice))])
        return faces(dice)


class EatenOnTheWay(Result):
    kind = "eaten on the way"

    uses: int

    def words(self, turn: Turn) -> str:
        return f"With {plural(self.uses, 'use')} eaten on the way, nobody went hungry after all."
