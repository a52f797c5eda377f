"""The sum of one attack on one body: the dice, any halving, and then armor."""

from bot.core.dice.notation import Amount
from bot.core.dice.source import Dice
from bot.core.documents import Model
from bot.core.harm_result import HpChange
from bot.core.text import bold, change, dotted
from bot.core.turn import Turn
from bot.games.stonetop.combat.damage_dice import DamageDice
from bot.games.stonetop.effects.tallies import DamageReduction
from bot.games.stonetop.members import number_of, prefix, roster
from bot.games.stonetop.state import Body, Sheet, half_of


def describe_amount(rolled: Amount) -> str:
    """`d8 [5] = 5`, or only the number if no dice were rolled."""
    if rolled.working:
        return f"{rolled.working} = {rolled.total}"
    return str(rolled.total)


def _edge_of(reduction: DamageReduction) -> int:
    """The `edge` as `DamageDice` takes it: 1 for advantage, -1 for disadvantage, and otherwise 0."""
    if reduction.advantages and not reduction.disadvantages:
        return 1
    if reduction.disadvantages and not reduction.advantages:
        return -1
    return 0


class Wound(Model):
    member: str  # by number, or empty for anyone who is not one of a group
    hp_before: int
    had_recovered: bool = False  # the victim counts as Recovered again if the attack comes to nothing
    dice: DamageDice
    rolled: int = 0  # what the dice came to
    armor: int
    extra_armor: int = 0  # the part of `armor` that adds to any other, such as a shield's
    piercing: int
    ignores_armor: bool
    is_from_foe: bool = False  # a foe's dice and piercing are for the GM alone to know
    is_taken: bool = False  # a defender has suffered this wound in the body's place

    def body(self, who: Sheet) -> Body | None:
        for body in who.bodies:
            if number_of(body) == self.member:
                return body
        return None

    def throw(self, turn: Turn, reduction: DamageReduction) -> None:
        """Roll whichever dice are missing."""
        self.rolled = self._roll(turn.dice, reduction).total

    def _roll(self, source: Dice | None, reduction: DamageReduction) -> Amount:
        extra_dice = [sides for _cause, sides in reduction.extra_dice]
        return self.dice.roll(source, _edge_of(reduction), extra_dice)

    def damage(self, reduction: DamageReduction) -> int:
        if reduction.resisted_by:
            return half_of(self._past_armor(reduction))
        return self._past_armor(reduction)

    def _past_armor(self, reduction: DamageReduction) -> int:
        return max(self._before_armor(reduction) - self._stopped(reduction), 0)

    def hp_after(self, reduction: DamageReduction) -> int:
        least = 0
        if reduction.keeps_one_hp and self.hp_before > 0:
            least = 1
        return max(self.hp_before - self.damage(reduction), least)

    def _before_armor(self, reduction: DamageReduction) -> int:
        if reduction.ignored_by or self.is_taken:
            return 0
        amount = max(self.rolled + reduction.bonus, 0)
        if reduction.halved_by:
            return half_of(amount)
        return amount

    def _all_armor(self, reduction: DamageReduction) -> int:
        best = max(self.armor - self.extra_armor, reduction.least_armor)
        return best + self.extra_armor + sum(amount for _, amount in reduction.added_armor)

    def _stopped(self, reduction: DamageReduction) -> int:
        """How much damage the armor can stop, after any piercing."""
        if self.ignores_armor:
            return max(reduction.unpierceable_armor, reduction.sure_armor)
        return max(self._all_armor(reduction) - self.piercing, reduction.sure_armor)

    # Words

    def hp_change(self, who: Sheet, reduction: DamageReduction) -> HpChange:
        member = ""
        for body in roster(who):
            if number_of(body) == self.member:
                member = body.name
        return HpChange(self.hp_before, self.hp_after(reduction), who.max_hp, member)

    def working(self, who: Sheet, reduction: DamageReduction) -> str:
        """Such as `d8 [5] = 5 damage, -1 armor: 4`."""
        working = ", ".join(self._steps(reduction))
        body = self.body(who)
        if body:
            return prefix(body) + working
        return working

    def needs_working(self, reduction: DamageReduction) -> bool:
        """False for a bare number that all came off the HP, as the card's outcome is then the same number."""
        is_bare_number = self._steps(reduction) == [f"{self.rolled} damage"]
        return not is_bare_number or self.hp_after(reduction) == 0

    def line(self, who: Sheet, reduction: DamageReduction) -> str:
        """The working and its result, such as `d8 [5] = 5 damage, -1 armor: 4 · HP 18 → 14/18`."""
        working = self.working(who, reduction)
        if self.damage(reduction) == 0:
            return dotted(working, "no harm done")
        return dotted(working, f"{change('HP', self.hp_before, self.hp_after(reduction))}/{who.max_hp}")

    def _steps(self, reduction: DamageReduction) -> list[str]:
        amount = str(self.rolled)
        if not self.is_from_foe:
            amount = describe_amount(self._roll(None, reduction))
        steps = [f"{amount} damage", *reduction.describe_parts()]
        if self.is_taken:
            return [*steps, "taken by a defender"]
        if reduction.ignored_by:
            return [*steps, "ignored"]
        if reduction.halved_by:
            steps.append(f"halved to {self._before_armor(reduction)}")
        steps += self._armor_steps(reduction)
        if reduction.resisted_by and self._past_armor(reduction):
            steps.append(f"halved by {reduction.resisted_by}: {bold(self.damage(reduction))}")
        return steps

    def _armor_steps(self, reduction: DamageReduction) -> list[str]:
        armor = self._all_armor(reduction)
        stopped = self._stopped(reduction)
        if armor and self.ignores_armor and not stopped:
            return ["ignoring armor"]
        # Armor that was wholly pierced shows as `-0 armor`, unless that would give away a foe's piercing.
        if not stopped and (not armor or self.is_from_foe):
            return []
        step = f"-{stopped} armor"
        if self.piercing and not self.is_from_foe and not self.ignores_armor:
            step += f" ({armor} less {self.piercing} piercing)"
        return [f"{step}: {bold(self._past_armor(reduction))}"]
