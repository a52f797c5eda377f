"""Advantage and disadvantage: one more die is rolled, and the worst or the best die is left out."""

from dataclasses import replace

from bot.core.dice.notation.pool import DicePool, Selection
from bot.core.dice.notation.sheet import SheetValues, is_one_d20
from bot.core.dice.notation.tree import Roll, pools_in, replace_pool
from bot.core.refusal import Refusal
from bot.core.text import clip, code, listing


def apply_advantage(roll: Roll, causes: list[str], sheet: SheetValues) -> Roll:
    """Change a roll's dice for any advantage or disadvantage, and say so in a note.

    `causes` are the sheet's own reasons for disadvantage, such as a debility.
    """
    has_disadvantage = roll.disadvantage or bool(causes)
    if not roll.advantage and not has_disadvantage:
        return roll
    disadvantage = "disadvantage"
    if causes:
        disadvantage += f": {listing(causes)}"
    if roll.advantage and has_disadvantage:
        return roll.with_note(f"advantage and {disadvantage} cancel")

    note = disadvantage
    if roll.advantage:
        note = sheet.advantage or "advantage"
    pool = _pool_to_change(roll)
    if pool is None or pool.selection or pool.die == "66":
        raise Refusal(
            f"I cannot add {note} to {code(clip(str(roll), 60))}: it needs ordinary dice that do not already "
            f"keep or drop. Spell it out with numbers, as in {code('3d6kl2+1')}."
        )

    keep_highest = roll.advantage
    if sheet.rolls_under and _lower_is_better(roll, pool):
        keep_highest = not keep_highest
        note += f": this game rolls under, so {_which_dice_count(pool, keep_highest)}"
    elif keep_highest and roll.comparison.startswith("<"):
        note += ": the higher dice count; for the lower, type dis"

    expression = replace_pool(roll.expression, pool, _with_extra_die(pool, keep_highest))
    return replace(roll, expression=expression).with_note(note)


def _pool_to_change(roll: Roll) -> DicePool | None:
    """Return the first d20, or else the first dice of any kind."""
    pools = pools_in(roll.expression)
    for pool in pools:
        if pool.die == 20:
            return pool
    if pools:
        return pools[0]
    return None


def _lower_is_better(roll: Roll, pool: DicePool) -> bool:
    """Whether a low total is better, in a game that rolls under.

    A typed `<` or `>` decides. With neither, a low total is better only for a lone d20.
    """
    if roll.comparison in ("", "="):
        return is_one_d20(pool)
    return roll.comparison.startswith("<")


def _which_dice_count(pool: DicePool, keep_highest: bool) -> str:
    end = "lower"
    if keep_highest:
        end = "higher"
    if pool.count == 1:
        return f"the {end} d{pool.die} counts"
    return f"the {end} dice count"


def _with_extra_die(pool: DicePool, keep_highest: bool) -> DicePool:
    # Dice that explode into further dice drop one die, as keeping a fixed number would lose the explosions.
    if pool.adds_dice and keep_highest:
        selection = Selection("drop", "lowest", 1)
    elif pool.adds_dice:
        selection = Selection("drop", "highest", 1)
    elif keep_highest:
        selection = Selection("keep", "highest", pool.count)
    else:
        selection = Selection("keep", "lowest", pool.count)
    return replace(pool, count=pool.count + 1, selection=selection)
