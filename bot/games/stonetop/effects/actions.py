"""Actions: what an effect costs its holder, and what else the holder does by using it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator

from bot.common.fights.kept_roll import KeptRoll
from bot.core.card import Card
from bot.core.dice.notation import check_amount
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts, edges
from bot.games.stonetop.content.entries import Attack, Moment
from bot.games.stonetop.effects import debility_choice
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Effect
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.using import ammo_for, mark_ammo, use_up
from bot.games.stonetop.members import HpChanged, set_hp, whole
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero, Mode
from bot.games.stonetop.steading_state import Steading


def _checked_dice(expression: str) -> str:
    try:
        check_amount(expression)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return expression


Dice = Annotated[str, AfterValidator(_checked_dice)]


def cannot_help(found: ApplicableEffect) -> str:
    """The obstacle for which there is nothing more particular to say."""
    return f"{found.effect.cause} can do nothing for {found.holder.name} just now."


class Spend(Action):
    """Spend 1 of a counter, of an item's track, or of Readiness."""

    spend: str

    def counters(self) -> list[str]:
        return [self.spend]

    def obstacle(self, turn: Turn, found: ApplicableEffect) -> str:
        if counts.amount(turn, found.sheet, self.spend) > 0:
            return ""
        return (
            f"{found.effect.cause} takes 1 {self.spend}, and {found.sheet.name} has 0. "
            f"{code('/counter')} corrects it."
        )

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return counts.shift(turn, whole(found.sheet), self.spend, -1)


def counters_spent_by(effects: Iterable[Effect]) -> list[str]:
    counters = []
    for effect in effects:
        counters += [action.spend for action in effect.parts_of(Spend)]
    return list(dict.fromkeys(counters))


class SpendHeld(Action):
    """Take held advantage or disadvantage off the sheet. Only `held_edges.py` uses this key."""

    spend_held: tuple[Mode, str]  # the side, and the scope

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        mode, scope = self.spend_held
        edges.release(whole(found.sheet), mode, found.effect.cause, found.effect.giver, scope)
        return []


class OnceUntil(Action):
    """The entry cannot be used again until this moment comes round."""

    once: Moment

    def obstacle(self, turn: Turn, found: ApplicableEffect) -> str:
        if isinstance(found.holder, Hero) and found.effect.cause in found.holder.used_up:
            return f"{found.effect.cause} works once a {self.once}."
        return ""

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        if isinstance(found.holder, Hero):
            found.holder.used_up.append(found.effect.cause)
        if found.effect.on and found.effect.is_unasked:
            return [UsedUp(until=self.once)]
        return []


class UsedUp(Result):
    """Tells a player, who pressed nothing, that an effect has been spent."""

    kind = "used up"

    until: Moment

    def words(self, turn: Turn) -> str:
        return f"used for this {self.until}"


class LoseHp(Action):
    """Lose HP, whatever armor is worn."""

    lose: Dice

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return [_lose_hp(turn, found, self.lose, armor=0)]


class TakeDamage(Action):
    """Take damage, less armor."""

    hurt: Dice

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return [_lose_hp(turn, found, self.hurt, inventory.armor(turn, whole(found.sheet)))]


def _lose_hp(turn: Turn, found: ApplicableEffect, dice: str, armor: int) -> Result:
    who = whole(found.sheet)
    roll = KeptRoll.roll(dice, turn.dice)
    lost = max(roll.amount.total - armor, 0)
    return HpPaid(roll=roll, armor=armor, hp=set_hp(turn, who, who, who.hp - lost))


class HpPaid(Result):
    kind = "hp paid"

    roll: KeptRoll
    armor: int
    hp: HpChanged

    def words(self, turn: Turn) -> str:
        amount = self.roll.amount
        working = f"{amount.working} = {amount.total}"
        if self.armor:
            working += f", -{self.armor} armor"
        said = dotted(working, self.hp.words(turn))
        if self.hp.after > 0:
            return said
        door = code("/move name:Death's Door")
        return dotted(said, f"{bold('Out of the action.')} If it could kill, it is {door}")


class MarkDebility(Action):
    """Mark a debility of the player's choosing."""

    debility: Literal[True]

    def obstacle(self, turn: Turn, found: ApplicableEffect) -> str:
        if debility_choice.ways_to_pay(turn, found.sheet):
            return ""
        return cannot_help(found)

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return [debility_choice.charge(turn, whole(found.sheet), found.effect.cause, follow_ups)]


class MarkAmmo(Action):
    """Mark the ammo of the weapon in hand."""

    ammo: Literal[True]

    def obstacle(self, turn: Turn, found: ApplicableEffect) -> str:
        weapon = found.situation.weapon
        if weapon and ammo_for(found.sheet, weapon):
            return ""
        return cannot_help(found)

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        assert found.situation.weapon
        return [*mark_ammo(found.sheet, found.situation.weapon)]


class UseItem(Action):
    """Spend 1 use of a carried item of this kind."""

    use: str

    def obstacle(self, turn: Turn, found: ApplicableEffect) -> str:
        if inventory.uses(found.sheet, self.use) > 0:
            return ""
        return cannot_help(found)

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        item = inventory.emptiest_first(inventory.carried(found.sheet, self.use))[0]
        return [*use_up(found.sheet, item, 1)]


class SpendSurplus(Action):
    surplus: int

    def obstacle(self, turn: Turn, found: ApplicableEffect) -> str:
        if turn.campaign.one(Steading).surplus >= self.surplus:
            return ""
        return cannot_help(found)

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        steading = turn.campaign.one(Steading)
        before = steading.surplus
        steading.surplus -= self.surplus
        return [SurplusSpent(before=before, after=steading.surplus)]


class SurplusSpent(Result):
    kind = "surplus spent"

    before: int
    after: int

    def words(self, turn: Turn) -> str:
        return change("Surplus", self.before, self.after)


class MendSteading(Action):
    """Clear one of the steading's debilities."""

    mends: Literal["diminished", "lacking", "malcontent"]

    def obstacle(self, turn: Turn, found: ApplicableEffect) -> str:
        if self.mends in turn.campaign.one(Steading).debilities:
            return ""
        return cannot_help(found)

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        turn.campaign.one(Steading).debilities.remove(self.mends)
        return [SteadingMended(debility=self.mends)]


class SteadingMended(Result):
    kind = "steading mended"

    debility: str

    def words(self, turn: Turn) -> str:
        return f"{turn.campaign.one(Steading).name} is no longer {self.debility}"


@dataclass(frozen=True)
class DamageRoller:
    """Rolling damage looks up effects, so the game hands that rule to this module as one of its parts."""

    roll: Callable[[Turn, ApplicableEffect, Attack], Card]


class DealDamage(Action):
    """Roll damage, on a card of its own."""

    damage: Attack

    def perform(self, turn: Turn, found: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        follow_ups.append(turn.game.part(DamageRoller).roll(turn, found, self.damage))
        return []
