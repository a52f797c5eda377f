"""Benefits: what an effect gives. The effect's `to` says who receives them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, field_validator

from bot.common.fights.kept_roll import KeptRoll
from bot.core.events import Gained
from bot.core.items import counted
from bot.core.text import code, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts, edges
from bot.games.stonetop.characters.xp import gain_xp
from bot.games.stonetop.content.books import SCOPES
from bot.games.stonetop.content.entries import Data
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.effects.actions import Dice
from bot.games.stonetop.effects.effect import ApplicableEffect, Benefit
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.healing import is_beyond_healing, regain_hp
from bot.games.stonetop.members import about_body
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Follower, Hero, Mode, Sheet

# Counters


class CounterBenefit(Benefit):
    """A benefit that sets counters to new values."""

    def targets(self, turn: Turn, recipient: Sheet) -> dict[str, int]:
        """What each counter would come to, if it had no limit."""
        raise NotImplementedError

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        for name, target in self.targets(turn, recipient).items():
            if counts.within_limit(turn, recipient, name, target) != counts.amount(turn, recipient, name):
                return True
        return False

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        results = []
        for name, target in self.targets(turn, recipient).items():
            if target != counts.amount(turn, recipient, name):
                results += counts.put(turn, recipient, name, target)
        return results


class Hold(CounterBenefit):
    """Hold at least so much of a counter."""

    hold: dict[str, int]

    def counters(self) -> list[str]:
        return list(self.hold)

    def targets(self, turn: Turn, recipient: Sheet) -> dict[str, int]:
        return {name: max(counts.amount(turn, recipient, name), least) for name, least in self.hold.items()}


class Gain(CounterBenefit):
    """Gain so much more of a counter, or of Readiness or Loyalty."""

    gain: dict[str, int]

    def counters(self) -> list[str]:
        return list(self.gain)

    def targets(self, turn: Turn, recipient: Sheet) -> dict[str, int]:
        return {name: counts.amount(turn, recipient, name) + more for name, more in self.gain.items()}


class Refill(CounterBenefit):
    """Fill a counter to its limit."""

    refill: str

    def counters(self) -> list[str]:
        return [self.refill]

    def targets(self, turn: Turn, recipient: Sheet) -> dict[str, int]:
        return {self.refill: counts.counter(turn, recipient, self.refill).most or 0}


class Clear(CounterBenefit):
    clear: str

    def counters(self) -> list[str]:
        return [self.clear]

    def targets(self, turn: Turn, recipient: Sheet) -> dict[str, int]:
        return {self.clear: 0}


# Held advantage


def _checked_scope(scope: str) -> str:
    if scope not in SCOPES:
        raise ValueError(f"{scope} is not one of the scopes in rules.toml")
    return scope


ScopeId = Annotated[str, AfterValidator(_checked_scope)]


class HoldAdvantage(Benefit):
    """Hold advantage for a later roll that is within a scope."""

    advantage_for: ScopeId

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        return [_hold(turn, applicable, recipient, "advantage", self.advantage_for)]


class HoldDisadvantage(Benefit):
    disadvantage_for: ScopeId

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        return [_hold(turn, applicable, recipient, "disadvantage", self.disadvantage_for)]


def _hold(turn: Turn, applicable: ApplicableEffect, recipient: Sheet, mode: Mode, scope: str) -> Result:
    giver = None
    if recipient.id != applicable.sheet.id:
        giver = applicable.sheet
    return edges.hold(turn, recipient, mode, applicable.effect.cause, scope=scope, giver=giver)


# Health


class Heal(Benefit):
    """Regain HP. Each member of a group rolls separately."""

    heal: Dice

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return not is_beyond_healing(recipient)

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        if is_beyond_healing(recipient):  # The recipient is here for the effect's other benefits.
            return []
        results = []
        for body in recipient.bodies:
            roll = KeptRoll.roll(self.heal, turn.dice)
            regained = regain_hp(turn, recipient, body, roll.amount.total)
            results += about_body(body, [DiceRolled(roll=roll), regained])
        return results


class DiceRolled(Result):
    kind = "dice rolled"

    roll: KeptRoll

    def words(self, turn: Turn) -> str:
        if not self.roll.faces:  # A fixed amount has no dice to show.
            return ""
        return self.roll.amount.working


class Cure(Benefit):
    """Clear a debility of the giver's choosing."""

    cure: Literal[True]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if applicable.effect.to == "self" and not self.choices(applicable.sheet):
            return f"{applicable.sheet.name} has no debility to clear."
        return ""

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return bool(self.choices(recipient))

    def choices(self, recipient: Sheet) -> list[str]:
        if isinstance(recipient, Hero) and not is_beyond_healing(recipient):
            return list(recipient.debilities)
        return []

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        if not choice:  # The recipient has no debility, and is here for the effect's other benefits.
            return []
        assert isinstance(recipient, Hero)
        recipient.debilities.remove(choice)
        return [DebilityCleared(debility=choice)]


class DebilityCleared(Result):
    kind = "debility cleared"

    debility: str

    def words(self, turn: Turn) -> str:
        return f"no longer {self.debility}"


class GiveTag(Benefit):
    """A follower gains a tag."""

    tag: str

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        if not isinstance(recipient, Follower) or self.tag in recipient.tags:
            return []
        recipient.tags.append(self.tag)
        return [TagGained(who=recipient.id, tag=self.tag)]


class TagGained(Result):
    kind = "tag gained"

    who: str
    tag: str

    def words(self, turn: Turn) -> str:
        return f"{turn.campaign.name(self.who)} has the tag {self.tag}, until {code('/heal')} clears it"


# XP and gear


class MarkXp(Benefit):
    xp: int

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        if not isinstance(recipient, Hero):
            return []
        return [gain_xp(turn, recipient, self.xp)]


class Produce(Data):
    """So many of a listed item, or so many of its uses."""

    item: str  # the item's name in gear.toml
    dice: Dice = "1"
    one_in: int = 0  # if set, there is a chance of 1 in this many of a single item, and `dice` is ignored

    @field_validator("item")
    @classmethod
    def _is_listed(cls, name: str) -> str:
        if name not in GEAR:
            raise ValueError(f"{name} is not in gear.toml")
        return name


class Yields(Benefit):
    """An item joins the recipient's special possessions."""

    yields: Produce

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        roll, count = self._roll(turn)
        item = GEAR[self.yields.item].item.fresh_copy()
        in_uses = item.uses is not None
        if count > 0:
            if in_uses:
                item.uses = count
            else:
                item.count = count
            inventory.stow(recipient, recipient.possessions, item)
            turn.note(Gained(who=recipient.id, thing=item.name, count=count))
        return [DiceRolled(roll=roll), ItemYielded(name=item.name, count=count, in_uses=in_uses)]

    def _roll(self, turn: Turn) -> tuple[KeptRoll, int]:
        """Return the roll, and how many items or uses the roll yields."""
        if not self.yields.one_in:
            roll = KeptRoll.roll(self.yields.dice, turn.dice)
            return roll, max(roll.amount.total, 0)
        roll = KeptRoll.roll(f"d{self.yields.one_in}", turn.dice)
        if roll.amount.total == self.yields.one_in:
            return roll, 1
        return roll, 0


class ItemYielded(Result):
    kind = "item yielded"

    name: str
    count: int
    in_uses: bool

    def words(self, turn: Turn) -> str:
        if self.count == 0:
            return f"no {self.name.lower()} this time"
        if self.in_uses:
            return f"{self.name} ({plural(self.count, 'use')}), among their special possessions"
        return f"{counted(self.name, self.count)}, among their special possessions"
