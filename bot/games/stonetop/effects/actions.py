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
from bot.games.stonetop.characters.undead.inserts import move_at_zero_hp
from bot.games.stonetop.content.entries import Attack, Moment
from bot.games.stonetop.effects import debility_choice
from bot.games.stonetop.effects.conditions import KindOfGear
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Effect
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.using import ammo_for, mark_ammo, use_up
from bot.games.stonetop.members import HpChanged, set_hp, stored_sheet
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


def cannot_help(applicable: ApplicableEffect) -> str:
    """The obstacle for which there is nothing more particular to say."""
    return f"{applicable.effect.cause} can do nothing for {applicable.holder.name} just now."


class Spend(Action):
    """Spend 1 of a counter, of an item's track, or of Readiness."""

    spend: str

    def counters(self) -> list[str]:
        return [self.spend]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if counts.amount(turn, applicable.sheet, self.spend) > 0:
            return ""
        return (
            f"{applicable.effect.cause} takes 1 {self.spend}, and {applicable.sheet.name} has 0. "
            f"{code('/counter')} corrects it."
        )

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return counts.shift(turn, stored_sheet(applicable.sheet), self.spend, -1)


def counters_spent_by(effects: Iterable[Effect]) -> list[str]:
    """The names of the counters that any of the effects spends, with no repeats."""
    counters = []
    for effect in effects:
        counters += [action.spend for action in effect.parts_of(Spend)]
    return list(dict.fromkeys(counters))


class SpendHeld(Action):
    """Take held advantage or disadvantage off the sheet. Only `held_edges.py` uses this key."""

    spend_held: tuple[Mode, str]  # advantage or disadvantage, and the id of its scope

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        return "is only for held advantage"

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        mode, scope = self.spend_held
        edges.release(
            stored_sheet(applicable.sheet), mode, applicable.effect.cause, applicable.effect.giver, scope
        )
        was_pressed = bool(applicable.effect.when)
        if was_pressed:
            return [edges.EdgeSpent(mode=mode, scope=scope)]
        return []


class OnceUntil(Action):
    """The entry cannot be used again until this moment comes round."""

    once: Moment

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if isinstance(applicable.holder, Hero) and applicable.effect.cause in applicable.holder.used_up:
            return f"{applicable.effect.cause} works once a {self.once}."
        return ""

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        if isinstance(applicable.holder, Hero):
            applicable.holder.used_up.append(applicable.effect.cause)
        applied_itself = bool(applicable.effect.on) and applicable.effect.is_unasked
        if applied_itself:
            return [UsedUp(until=self.once)]
        return []


class UsedUp(Result):
    """Tells a player, who pressed nothing, that an effect has been spent."""

    kind = "used up"

    until: Moment

    def words(self, turn: Turn) -> str:
        return f"used for this {self.until}"


def why_no_hp_to_pay(applicable: ApplicableEffect) -> str:
    """The obstacle to paying in HP, if the holder has no HP. A payment may still take the last HP."""
    if applicable.sheet.hp > 0:
        return ""
    return f"{applicable.effect.cause} costs HP, and {applicable.sheet.name} has none left."


class LoseHp(Action):
    """Lose HP, whatever armor is worn."""

    lose: Dice

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        return why_no_hp_to_pay(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return [pay_hp(turn, applicable, self.lose, armor=0)]


class TakeDamage(Action):
    """Take damage, less armor."""

    hurt: Dice

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        return why_no_hp_to_pay(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return [pay_hp(turn, applicable, self.hurt, inventory.armor(turn, stored_sheet(applicable.sheet)))]


def pay_hp(turn: Turn, applicable: ApplicableEffect, dice: str, armor: int) -> "HpPaid":
    who = stored_sheet(applicable.sheet)
    roll = KeptRoll.roll(dice, turn.dice)
    lost = max(roll.amount.total - armor, 0)
    paid = HpPaid(roll=roll, armor=armor, hp=set_hp(turn, who, who, who.hp - lost))
    inserts_move = move_at_zero_hp(who)
    if inserts_move:
        paid.inserts_move = inserts_move.name
    return paid


class HpPaid(Result):
    kind = "hp paid"

    roll: KeptRoll
    armor: int
    hp: HpChanged
    inserts_move: str = ""  # the name of the move that the payer makes at 0 HP, if that is not Death's Door

    def words(self, turn: Turn) -> str:
        amount = self.roll.amount
        working = ""
        if amount.working:  # A fixed amount has no dice to show.
            working = f"{amount.working} = {amount.total}"
        if self.armor:
            working += f", -{self.armor} armor"
        said = dotted(working, self.hp.words(turn))
        if self.hp.after > 0:
            return said
        if self.inserts_move:
            return dotted(said, f"{bold('At 0 HP.')} See {code(f'/move name:{self.inserts_move}')}")
        door = code("/move name:Death's Door")
        return dotted(said, f"{bold('Out of the action.')} If it could kill, it is {door}")


class MarkDebility(Action):
    """Mark a debility of the player's choosing."""

    opens_a_card = True

    debility: Literal[True]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if debility_choice.can_pay_another(turn, applicable.sheet):
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return [
            debility_choice.charge(turn, stored_sheet(applicable.sheet), applicable.effect.cause, follow_ups)
        ]


class MarkAmmo(Action):
    """Mark the ammo of the weapon in hand."""

    ammo: Literal[True]

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        if not trigger_name.startswith("damage."):
            return "needs a weapon in hand, which only damage has"
        return ""

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        weapon = applicable.situation.weapon
        if weapon and ammo_for(applicable.sheet, weapon):
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        assert applicable.situation.weapon
        return [*mark_ammo(applicable.sheet, applicable.situation.weapon)]


class UseItem(Action):
    """Spend 1 use of a carried item of this kind."""

    use: KindOfGear

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if inventory.uses(applicable.sheet, self.use) > 0:
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        item = inventory.emptiest_first(inventory.carried(applicable.sheet, self.use))[0]
        return [*use_up(applicable.sheet, item, 1)]


class SpendSurplus(Action):
    surplus: int

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if turn.campaign.one(Steading).surplus >= self.surplus:
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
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

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if self.mends in turn.campaign.one(Steading).debilities:
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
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

    opens_a_card = True

    damage: Attack

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        if trigger_name.startswith("damage.") and effect.is_unasked:
            return "would set itself off for ever, so it needs a `when`"
        return ""

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        follow_ups.append(turn.game.part(DamageRoller).roll(turn, applicable, self.damage))
        return []
