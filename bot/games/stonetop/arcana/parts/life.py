"""The parts that heal somebody fully, that bring back the dead, or that take nearly all of the user's HP."""

from typing import Literal

from bot.core.card import Card
from bot.core.events import Joined
from bot.core.text import listing
from bot.core.turn import Turn
from bot.games.stonetop.effects.actions import why_no_hp_to_pay
from bot.games.stonetop.effects.benefits import DebilityCleared
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Benefit, Condition
from bot.games.stonetop.effects.recipients import dead_characters
from bot.games.stonetop.healing import is_beyond_healing, regain_hp
from bot.games.stonetop.members import about_body, set_hp, stored_sheet
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero, Sheet


class Restore(Benefit):
    """Regain all HP, clear every debility, and heal every wound."""

    restore: Literal[True]

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return not is_beyond_healing(recipient)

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


class SomebodyIsDead(Condition):
    """One of the campaign's characters is dead."""

    somebody_dead: Literal[True]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return bool(dead_characters(turn))


class Revive(Benefit):
    """A dead character returns to play, alive and unhurt, in the group of the effect's holder."""

    revive: Literal[True]

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        assert isinstance(recipient, Hero)
        turn.require_room_in_play()
        recipient.status = "active"
        recipient.group = applicable.sheet.group
        recipient.hp = recipient.max_hp
        recipient.debilities = []
        recipient.wounds = []
        turn.note(Joined(who=recipient.id))
        return [Revived()]


class Revived(Result):
    kind = "revived"

    def words(self, turn: Turn) -> str:
        return "alive again, at full HP"


class DropToHp(Action):
    """Lose all but so many HP."""

    drop_to_hp: int

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        return why_no_hp_to_pay(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        return [set_hp(turn, who, who, min(who.hp, self.drop_to_hp))]
