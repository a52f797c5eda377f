"""The amounts that the steading rolls for, such as a harvest, a winter's need or a summer's foals."""

from collections.abc import Sequence

from bot.core.dice.source import roll_dice
from bot.core.documents import Model
from bot.core.text import bold, faces, signed
from bot.core.turn import Turn
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects, tally_of
from bot.games.stonetop.effects.tallies import Yield
from bot.games.stonetop.results import Result

Dice = tuple[int, int]  # how many dice, and the sides of each
Part = tuple[str, int]  # a cause, and what the cause adds

ONE_D4: Dice = (1, 4)


class ExtraDie(Model):
    """A die that an effect adds, as Greater Harvest does."""

    cause: str
    sides: int
    face: int


class RolledAmount(Result):
    kind = "steading amount rolled"

    sides: int
    dice: list[int]
    dropped: list[int] = []  # the places of the dice that do not count
    parts: list[Part] = []
    extra_dice: list[ExtraDie] = []

    @property
    def total(self) -> int:
        """The sum of the dice and the parts, but never less than 0."""
        return max(self.signed_total, 0)

    @property
    def signed_total(self) -> int:
        """The sum of the dice and the parts, which may be less than 0."""
        total = sum(face for place, face in enumerate(self.dice) if place not in self.dropped)
        total += sum(amount for _, amount in self.parts)
        total += sum(die.face for die in self.extra_dice)
        return total

    def words(self, turn: Turn) -> str:
        """Such as `1d4 [3] +1 Mill = 4`."""
        terms = [f"{len(self.dice)}d{self.sides} {faces(self.dice, self.dropped)}"]
        for cause, amount in self.parts:
            terms.append(f"{signed(amount)} {cause}".rstrip())
        for die in self.extra_dice:
            terms.append(f"{signed(die.face)} {die.cause} (1d{die.sides} {faces([die.face])})")
        return f"{' '.join(terms)} = {bold(self.total)}"


def roll_amount(
    turn: Turn,
    dice: Dice,
    parts: Sequence[Part] = (),
    triggers: Sequence[str] = (),
    *,
    disadvantage: bool = False,
) -> RolledAmount:
    """Roll the dice, and add the parts and whatever the effects on the triggers give."""
    count, sides = dice
    amount = RolledAmount(sides=sides, dice=roll_dice(turn.dice, count, sides), parts=list(parts))
    if disadvantage:
        amount.dice.append(turn.dice.roll(sides))
        amount.dropped = [amount.dice.index(max(amount.dice))]
    from_effects = tally_of(turn, applicable_effects(turn, triggers, Situation(None)), Yield())
    amount.parts += from_effects.parts
    for cause, extra_sides in from_effects.extra_dice:
        amount.extra_dice.append(ExtraDie(cause=cause, sides=extra_sides, face=turn.dice.roll(extra_sides)))
    return amount


def parts_from_the_gm(*, every_year: int, adjustment: int) -> list[Part]:
    """What the GM adds to an amount: every year with `/steading set`, and just once with an adjustment."""
    parts = []
    if every_year:
        parts.append(("set by hand", every_year))
    if adjustment:
        parts.append(("adjusted", adjustment))
    return parts
