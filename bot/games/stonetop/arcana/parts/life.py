"""The parts that restore somebody wholly, or that bring their user to the brink."""

from typing import Literal

from bot.core.card import Card
from bot.core.text import listing
from bot.core.turn import Turn
from bot.games.stonetop.effects.actions import why_no_hp_to_pay
from bot.games.stonetop.effects.benefits import DebilityCleared
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Benefit
from bot.games.stonetop.healing import is_unliving, regain_hp
from bot.games.stonetop.members import about_body, set_hp, stored_sheet
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero, Sheet


class Restore(Benefit):
    """Regain all HP, clear every debility, and heal every wound."""

    restore: Literal[True]

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return not is_unliving(recipient)

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        results: list[Result] = []
        for body in recipient.bodies:
            results += about_body(body, [regain_hp(turn, recipient, body, recipient.max_hp - body.hp)])
        if isinstance(recipient, Hero):
            results += [DebilityCleared(debility=debility) for debility in recipient.debilities]
            if recipient.wounds:
                results.append(WoundsHealed(wounds=recipient.wounds))
            recipient.debilities = []
            recipient.wounds = []
        return results


class WoundsHealed(Result):
    kind = "wounds healed"

    wounds: list[str]

    def words(self, turn: Turn) -> str:
        return f"healed of {listing(self.wounds)}"


class DropToHp(Action):
    """Lose all but so many HP."""

    drop_to_hp: int

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        return why_no_hp_to_pay(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        return [set_hp(turn, who, who, min(who.hp, self.drop_to_hp))]
