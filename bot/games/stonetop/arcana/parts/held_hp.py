"""The parts for spells that hold some of their caster's HP, or that lend HP above the maximum.

Either kind of spell moves max HP for as long as the spell lasts, so every way of healing respects the spell.
A counter remembers how far max HP has moved.
"""

from bot.common.fights.kept_roll import KeptRoll
from bot.core.card import Card
from bot.core.turn import Turn
from bot.games.stonetop.arcana.parts.bearer import set_max_hp
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.playbooks.gifts import MaxHpChanged
from bot.games.stonetop.effects.actions import Dice, cannot_help, why_no_hp_to_pay
from bot.games.stonetop.effects.benefits import DiceRolled
from bot.games.stonetop.effects.effect import Action, ApplicableEffect
from bot.games.stonetop.healing import hp_regained, is_beyond_healing
from bot.games.stonetop.members import set_hp, stored_sheet
from bot.games.stonetop.results import Result


class BindHp(Action):
    """Lose HP that cannot be regained until `free_hp` names the same counter."""

    bind_hp: dict[str, int]

    def counters(self) -> list[str]:
        return list(self.bind_hp)

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if applicable.sheet.max_hp <= sum(self.bind_hp.values()):
            return f"{applicable.sheet.name} has no more HP that a spell could hold."
        return why_no_hp_to_pay(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        results: list[Result] = []
        for counter, amount in self.bind_hp.items():
            lost = set_hp(turn, who, who, who.hp - amount)
            who.max_hp -= amount
            lost.most = who.max_hp  # The card shows the HP against the lowered maximum.
            results += [lost, *counts.shift(turn, who, counter, amount)]
        return results


class FreeHp(Action):
    """Give back the max HP that `bind_hp` took. The lost HP must still be healed in the usual ways."""

    free_hp: str

    def counters(self) -> list[str]:
        return [self.free_hp]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if counts.amount(turn, applicable.sheet, self.free_hp) > 0:
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        before = who.max_hp
        who.max_hp += counts.amount(turn, who, self.free_hp)
        return [MaxHpChanged(before=before, after=who.max_hp), *counts.put(turn, who, self.free_hp, 0)]


class BorrowHp(Action):
    """Gain HP, even above max HP. The counter holds the excess until `return_hp` names that counter."""

    borrow_hp: dict[str, Dice]

    def counters(self) -> list[str]:
        return list(self.borrow_hp)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        results: list[Result] = []
        if is_beyond_healing(who):
            return results
        for counter, dice in self.borrow_hp.items():
            roll = KeptRoll.roll(dice, turn.dice)
            new_hp = who.hp + hp_regained(who, roll.amount.total)
            excess = max(new_hp - who.max_hp, 0)
            who.max_hp += excess
            results += [DiceRolled(roll=roll), set_hp(turn, who, who, new_hp)]
            if excess:
                results += counts.shift(turn, who, counter, excess)
        return results


class ReturnHp(Action):
    """Max HP goes back to what it was before `borrow_hp`."""

    return_hp: str

    def counters(self) -> list[str]:
        return [self.return_hp]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        excess = counts.amount(turn, who, self.return_hp)
        if excess == 0:
            return []
        counts.put(turn, who, self.return_hp, 0)
        return [set_max_hp(who, who.max_hp - excess)]
