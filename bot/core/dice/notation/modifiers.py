"""The modifiers that follow dice, such as `kh3` and `!`, in the spellings of the common dice tools.

Where the tools agree on a spelling, the spelling is read. Where one reading is much the commonest, that
reading is taken, with a note that names the other. Otherwise the modifier is refused, with a plain spelling
for each reading.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from bot.core.dice.notation.faces import ENDLESS, NO_FACES, overlap, write_faces, write_low_faces
from bot.core.dice.notation.pool import COMPOUND, EXPLODE, REROLL_ONCE, REROLL_REPEATEDLY, DicePool, Selection
from bot.core.dice.notation.typed_modifier import (
    TypedModifier,
    ambiguous,
    faces_in_words,
    missing_sign_readings,
    named_faces,
    strict_sign_readings,
)
from bot.core.refusal import Refusal
from bot.core.text import code

_SELECTION_WORDS: dict[str, tuple[Literal["keep", "drop"], Literal["highest", "lowest"]]] = {
    "k": ("keep", "highest"),
    "kh": ("keep", "highest"),
    "h": ("keep", "highest"),
    "kl": ("keep", "lowest"),
    "l": ("keep", "lowest"),
    "dh": ("drop", "highest"),
    "d": ("drop", "lowest"),
    "dl": ("drop", "lowest"),
}
_EXPLOSION_MARKS = ("!", "!!", "!p")
_EXPLOSION_LETTERS = ("e", "ie", "x")  # other tools' words for `!`; `ie` is "indefinite explosion"
# "Reroll", "reroll once", "reroll repeatedly" and "indefinite reroll".
_REROLL_WORDS = {"r": REROLL_ONCE, "ro": REROLL_ONCE, "rr": REROLL_REPEATEDLY, "ir": REROLL_REPEATEDLY}
_FAILURE_WORDS = ("f", "df")  # "failures" and "deduct failures"


class ComparesTotal(Exception):
    """Tells the parser to put a space at `position` and read the roll again.

    No d6 shows 12, so the `>=12` of `3d6!>=12` compares the total and does not name faces that explode.
    """

    def __init__(self, position: int) -> None:
        self.position = position


def apply_modifiers(pool: DicePool, modifiers: Iterable[TypedModifier]) -> DicePool:
    """Return plain dice with their modifiers added, or refuse modifiers that are unclear or conflict."""
    builder = _PoolBuilder(pool)
    for modifier in modifiers:
        builder.add(modifier)
    return builder.finish()


def read_selection(modifier: TypedModifier, count: int, written: str) -> Selection:
    """Read a modifier that keeps or drops some of `count` dice or rolls. A refusal calls them `written`."""
    action, end = _SELECTION_WORDS[modifier.word]
    number = modifier.number
    if number is None:
        number = 1
    selection = Selection(action, end, number)
    if number > count or not selection.kept_ranks(count):
        raise Refusal(f"{code(written)} rolls {count}, so it cannot {action} {number} of them.")
    return selection


class _PoolBuilder:
    """Adds modifiers to a pool in the order in which they were typed."""

    def __init__(self, pool: DicePool) -> None:
        self._pool = pool
        self._notes: list[str] = []
        self._reroll_notes: list[str] = []  # a further reroll replaces these notes
        # `t8` means "target 8", and counts the dice that show 8 or more. Beside `t8`, `f2` means 2 or less.
        self._counted_with_t = False

    def add(self, modifier: TypedModifier) -> None:
        word = modifier.word
        if word in _SELECTION_WORDS:
            self._add_selection(modifier)
        elif isinstance(self._pool.die, str):  # Fudge dice and a d66 can only be kept or dropped
            if word in _EXPLOSION_MARKS:
                raise Refusal(f"A d{self._pool.die} cannot explode.")
            raise Refusal(f"A d{self._pool.die} cannot take {code(modifier)}.")
        elif word in _EXPLOSION_MARKS or word in _EXPLOSION_LETTERS:
            self._add_explosion(modifier)
        elif word in _REROLL_WORDS:
            self._add_reroll(modifier)
        elif word.startswith("mi"):  # `mi` or `min`
            self._add_minimum(modifier)
        elif word.startswith("m"):  # `ma` or `max`
            self._add_maximum(modifier)
        elif word in _FAILURE_WORDS:
            self._add_failures(modifier)
        else:  # `cs8`, `t8`, or the bare `>=8` of `5d10>=8f1`
            self._add_successes(modifier)

    def finish(self) -> DicePool:
        if not self._pool.is_ordinary:
            _check_that_rolling_ends(self._pool)
            _check_that_modifiers_agree(self._pool)
        if self._notes:
            return replace(self._pool, notes=tuple(self._notes))
        return self._pool

    def _cannot_also_take(self, modifier: TypedModifier) -> str:
        return f"{code(self._pool)} cannot also take {code(modifier)}"

    def _add_selection(self, modifier: TypedModifier) -> None:
        pool = self._pool
        if pool.selection:
            raise Refusal(f"{self._cannot_also_take(modifier)}: keep or drop only once.")
        selection = read_selection(modifier, pool.count, str(pool))
        if modifier.word in ("h", "l"):
            self._notes.append(f"{modifier} keeps the {selection.end}: to drop it, type d{modifier}")
        self._pool = replace(pool, selection=selection)

    def _add_explosion(self, modifier: TypedModifier) -> None:
        pool = self._pool
        if pool.explosion:
            raise Refusal(f"{self._cannot_also_take(modifier)}: dice explode in only one way.")
        mark = EXPLODE
        if modifier.word in _EXPLOSION_MARKS:
            mark = modifier.word
        top_face = pool.faces[-1]

        if modifier.number is None or (modifier.number == top_face and modifier.sign in ("", "=")):
            faces = range(top_face, ENDLESS)
            if modifier.word in ("e", "x"):
                self._notes.append(f"{modifier.word} explodes again and again, as ! does")
        else:
            _check_explosion_faces(pool, modifier, mark)
            faces = named_faces(modifier, pool, ">=")
            self._notes.append(_explosion_note(pool, modifier, faces))
        self._pool = replace(pool, explosion=mark, explosion_faces=faces)

    def _add_reroll(self, modifier: TypedModifier) -> None:
        pool = self._pool
        reroll = _REROLL_WORDS[modifier.word]
        faces = _reroll_faces(pool, modifier)
        if pool.reroll:
            # `r1r2` is read as `r<=2`. Any other second reroll is refused.
            earlier_faces = pool.reroll_faces
            carries_on = earlier_faces.start == -ENDLESS and faces.start == earlier_faces.stop
            if pool.reroll != reroll or not carries_on:
                raise Refusal(
                    f"{self._cannot_also_take(modifier)}. Name them all at once, as in {code('ro<=2')}."
                )
            faces = range(-ENDLESS, faces.stop)

        self._notes = [note for note in self._notes if note not in self._reroll_notes]
        self._reroll_notes = _reroll_notes(pool, modifier, faces)
        self._notes.extend(self._reroll_notes)
        self._pool = replace(pool, reroll=reroll, reroll_faces=faces)

    def _add_minimum(self, modifier: TypedModifier) -> None:
        pool = self._pool
        if pool.minimum is not None:
            raise Refusal(f"{self._cannot_also_take(modifier)}.")
        if not modifier.number or modifier.number > pool.faces[-1]:
            raise _limit_is_no_face(modifier, f"max({pool}, {modifier.number})")
        self._pool = replace(pool, minimum=modifier.number)

    def _add_maximum(self, modifier: TypedModifier) -> None:
        pool = self._pool
        if pool.maximum is not None:
            raise Refusal(f"{self._cannot_also_take(modifier)}.")
        if not modifier.number:
            raise _limit_is_no_face(modifier, f"min({pool}, {modifier.number})")
        self._pool = replace(pool, maximum=modifier.number)

    def _add_successes(self, modifier: TypedModifier) -> None:
        pool = self._pool
        if pool.success_faces:
            raise Refusal(f"{self._cannot_also_take(modifier)}: it counts successes already.")
        default_sign = "="
        if modifier.word == "t":
            default_sign = ">="
            self._counted_with_t = True
        faces = named_faces(modifier, pool, default_sign, may_exceed_die=True)
        self._pool = replace(pool, success_faces=faces)

    def _add_failures(self, modifier: TypedModifier) -> None:
        pool = self._pool
        if not pool.success_faces or pool.failure_faces:
            raise Refusal(
                f"{code(modifier)} takes failures from a count of successes, once, "
                f"as in {code('5d10cs>=8f1')}."
            )
        default_sign = "="
        if modifier.word == "f":
            default_sign = "<="
            if modifier.has_strict_sign:
                raise ambiguous(modifier, strict_sign_readings(f"{pool}f", modifier, pool))
            if not modifier.sign and modifier.number != 1 and not self._counted_with_t:
                raise ambiguous(modifier, missing_sign_readings(f"{pool}f", modifier, "<="))
        self._pool = replace(pool, failure_faces=named_faces(modifier, pool, default_sign))


def _check_explosion_faces(pool: DicePool, modifier: TypedModifier, mark: str) -> None:
    """Stop at an explosion whose number may not name the faces that explode, such as `!5` or `!>4`."""
    typed_with_mark = modifier.word in _EXPLOSION_MARKS
    if typed_with_mark and _can_only_compare_total(pool, modifier):
        raise ComparesTotal(modifier.position + len(mark))
    prefix = f"{pool}{mark}"
    if not modifier.sign and modifier.word != "ie":
        raise ambiguous(modifier, missing_sign_readings(prefix, modifier, ">="))
    if typed_with_mark and modifier.has_strict_sign:
        readings = strict_sign_readings(prefix, modifier, pool)
        readings[f"{prefix}={modifier.number}"] = f"only {modifier.number}"
        readings[f"{prefix} {modifier.sign} {modifier.number}"] = "a test of the total"
        raise ambiguous(modifier, readings)


def _can_only_compare_total(pool: DicePool, modifier: TypedModifier) -> bool:
    """Whether a comparison would name no face or every face, as `>=12` and `<=6` do on a d6."""
    if modifier.number is None or modifier.sign in ("", "="):
        return False
    if modifier.sign == "<=":
        return modifier.number >= pool.faces[-1]
    return modifier.number > pool.faces[-1]


def _explosion_note(pool: DicePool, modifier: TypedModifier, faces: range) -> str:
    note = f"explodes on {faces_in_words(faces, pool)}"
    if modifier.word == "!" and modifier.sign == "=":  # `d6!=3` may have been meant as "not equal to 3"
        return f"{note}: there is no “not equal”"
    if modifier.word in _EXPLOSION_MARKS:
        return f"{note}: to compare the total, type {pool}{modifier.word} {modifier.sign} {modifier.number}"
    return note


def _reroll_faces(pool: DicePool, modifier: TypedModifier) -> range:
    """Return the faces that a modifier rerolls, or refuse a spelling that the tools read differently."""
    if modifier.has_strict_sign and modifier.word != "rr":  # the tools that have `rr` agree on `rr<2`
        raise ambiguous(modifier, strict_sign_readings(_reroll_prefix(pool, modifier), modifier, pool))
    # Dice Maiden, which puts a space before a modifier, reads ` r2` as 2 or less. Other tools reroll only 2.
    if modifier.after_space and modifier.word == "r" and not modifier.sign and modifier.number != 1:
        raise ambiguous(modifier, missing_sign_readings(_reroll_prefix(pool, modifier), modifier, "<="))
    if modifier.number is None:  # a bare `r` rerolls each 1
        modifier = modifier._replace(number=1)
    if modifier.word == "ir":
        return named_faces(modifier, pool, "<=")
    return named_faces(modifier, pool, "=")


def _reroll_prefix(pool: DicePool, modifier: TypedModifier) -> str:
    """Write the plain notation that comes before a reroll's faces, such as `2d6ro`."""
    return f"{replace(pool, reroll='')}{_REROLL_WORDS[modifier.word]}"


def _reroll_notes(pool: DicePool, modifier: TypedModifier, faces: range) -> list[str]:
    notes = []
    if modifier.word == "r":
        repeatedly = REROLL_REPEATEDLY + write_low_faces(faces)
        notes.append(
            f"rerolls {faces_in_words(faces, pool)} once: to go on until none is left, type {repeatedly}"
        )
    if pool.selection:
        notes.append("rerolls come before keeping and dropping")
    return notes


def _limit_is_no_face(modifier: TypedModifier, limit_on_total: str) -> Refusal:
    return Refusal(
        f"{code(modifier)} is for each die, and none shows {modifier.number}. "
        f"For the total, type {code(limit_on_total)}."
    )


def _check_that_rolling_ends(pool: DicePool) -> None:
    final_faces = pool.final_faces
    if not final_faces:
        raise Refusal(f"{code(pool)} would reroll forever: it leaves no face to stop on.")
    if pool.explosion and all(overlap(faces, pool.explosion_faces) == faces for faces in final_faces):
        if pool.die == 1:
            raise Refusal("A one-sided die would explode forever.")
        raise Refusal(f"{code(pool)} would explode forever: it leaves no face to stop on.")


def _check_that_modifiers_agree(pool: DicePool) -> None:
    if pool.minimum and pool.maximum and pool.minimum > pool.maximum:
        raise Refusal(f"{code(pool)} has a minimum above its maximum.")
    successes = pool.success_faces
    if not successes:
        return
    if overlap(successes, pool.failure_faces):
        raise Refusal(f"In {code(pool)}, one face would be both a success and a failure.")
    if pool.explosion != COMPOUND and successes.start > pool.faces[-1]:
        raise Refusal(f"{code(pool)} counts single dice, and no d{pool.die} shows {successes.start}.")
    if pool.die == 20 and len(pool.kept_ranks(pool.count)) == 1:
        uncounted = replace(pool, success_faces=NO_FACES, failure_faces=NO_FACES)
        comparison = f"{uncounted} {write_faces(successes)}"
        raise Refusal(
            "On one d20, some tools count a success and some only mark a critical. "
            f"Type {code(uncounted)} for the roll, or {code(comparison)} for Success or Failure."
        )
