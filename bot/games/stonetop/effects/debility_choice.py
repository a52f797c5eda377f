"""A debility that a move costs, and the counters that some moves let a character spend in its place."""

from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer, Personal
from bot.core.text import dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.debilities import describe_debility
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.results import AnyResult, Result, in_one_line
from bot.games.stonetop.scenes import Owed
from bot.games.stonetop.state import DEBILITIES, Hero, Sheet

# The triggers of the effects that let a counter stand in for a debility.
ANY_DEBILITY = "debility.any"
COST_OF_A_MOVE = "debility.move"  # only for a debility that is the cost of a move


def _stand_in_counters(turn: Turn, who: Sheet, triggers: list[str]) -> list[str]:
    counters = []
    for applicable in applicable_effects(turn, triggers, Situation(who)):
        for action in applicable.effect.actions:
            counters += action.counters()
    return counters


def stand_ins(turn: Turn, who: Sheet, *triggers: str) -> list[str]:
    """The counters that the character could spend now in place of a debility."""
    counters = _stand_in_counters(turn, who, [*triggers, ANY_DEBILITY])
    return [counter for counter in counters if counts.amount(turn, who, counter) > 0]


def spent_stand_ins(turn: Turn, who: Sheet) -> list[str]:
    """The counters that were spent in place of any debility, and that clear as a debility would."""
    counters = _stand_in_counters(turn, who, [ANY_DEBILITY])
    return [counter for counter in counters if counts.amount(turn, who, counter) == 0]


def ways_to_pay(turn: Turn, who: Sheet) -> list[str]:
    """The debilities and counters that could pay for a move that costs a debility."""
    unmarked = []
    if isinstance(who, Hero):
        unmarked = [debility for debility in DEBILITIES if debility not in who.debilities]
    return unmarked + stand_ins(turn, who, COST_OF_A_MOVE)


def can_pay_another(turn: Turn, who: Sheet) -> bool:
    """Whether a way to pay would be left, after the debilities that the character owes and has not picked."""
    open_choices = [choice for choice in turn.campaign.all(DebilityChoice) if choice.characters == [who.id]]
    owed = [choice for choice in open_choices if not choice.marked]
    return len(ways_to_pay(turn, who)) > len(owed)


def charge(turn: Turn, who: Sheet, cause: str, follow_ups: list[Card]) -> Result:
    """Charge a debility. If there is more than one way to pay, a card asks the player."""
    ways = ways_to_pay(turn, who)
    if len(ways) == 1:
        return _pay(turn, who, ways[0])
    follow_ups.append(DebilityChoice(characters=[who.id], cause=cause).open(turn).show(turn))
    return DebilityOwed()


def _pay(turn: Turn, who: Sheet, way: str) -> Result:
    """`way` is the name of a debility to mark, or of a counter to spend in place of a debility."""
    if isinstance(who, Hero) and way in DEBILITIES:
        who.debilities.append(way)
        return DebilityMarked(debility=way)
    return SpentInstead(results=counts.shift(turn, who, way, -1))


class DebilityOwed(Result):
    kind = "debility owed"

    def words(self, turn: Turn) -> str:
        return "a debility is owed"


class DebilityMarked(Result):
    kind = "debility marked"

    debility: str

    def words(self, turn: Turn) -> str:
        return describe_debility(self.debility)


class SpentInstead(Result):
    kind = "spent instead"

    results: list[AnyResult]

    def words(self, turn: Turn) -> str:
        return f"{in_one_line(turn, self.results)}, in place of a debility"


class DebilityChoice(Personal, Owed):
    """Asks which debility pays for a move. With `marked`, offers to swap that debility for a counter."""

    kind = "stonetop.toll"

    cause: str  # the name of the move that costs the debility, or `Harm`
    marked: str = ""  # the debility that harm has marked already

    def _hero(self, turn: Turn) -> Hero:
        return turn.campaign.get(Hero, self.character_id)

    def _ways(self, turn: Turn) -> list[str]:
        hero = self._hero(turn)
        if not self.marked:
            return ways_to_pay(turn, hero)
        if self.marked in hero.debilities:
            return stand_ins(turn, hero)
        return []

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        if not obstacle and not self._ways(turn):
            return "There is nothing left to mark."
        return obstacle

    def buttons(self, turn: Turn) -> list[Control]:
        return [self.button(way[0].upper() + way[1:], way) for way in self._ways(turn)]

    def show(self, turn: Turn) -> Card:
        hero = self._hero(turn)
        card = Card(dotted(self.cause, hero.name), tone=Tone.MIXED, controls=self.buttons(turn))
        if self.marked:
            card.lines = [f"{hero.name} is {self.marked}."]
        else:
            card.lines = ["Which debility?"]
            card.footer = self.dated("Owed until it is picked")
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        hero = self._hero(turn)
        self.close(turn)
        paid = _pay(turn, hero, answer.action)
        card = Card(dotted(self.cause, hero.name), [f"{paid.words(turn)}."], tone=Tone.MIXED)
        if isinstance(paid, DebilityMarked):
            card.outcome = paid.debility.capitalize()
            card.lines = [f"Disadvantage on {listing(DEBILITIES[paid.debility])}."]
        if self.marked:
            hero.debilities.remove(self.marked)
            card.lines.append(f"Not {self.marked} after all.")
            card.fresh = True  # the button was on the harm's card, which stays as it is
        return card
