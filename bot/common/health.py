"""What games share of harm and healing: amounts, weapons' dice, and conditions that can be any word."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from bot.common.just_gone import refuse_if_just_gone
from bot.core import limits, names, numerals
from bot.core.dice.notation import Amount, check_amount
from bot.core.documents import Character
from bot.core.fields import means_nothing
from bot.core.refusal import Refusal
from bot.core.requests import Harm, Healing
from bot.core.text import bold, code, dotted, listing, split_list, tidy, unstopped
from bot.core.turn import Turn

C = TypeVar("C", bound=Character)

_MOST_CONDITIONS = 10  # in one command

_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)
_DICE = r"(\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,2})?)(?: damage)?"
# A name that has a letter in it, followed by dice in brackets or by bare dice.
_WEAPON = re.compile(rf"(.*?[^\W\d].*?)(?: ?\({_DICE}\)|,? {_DICE})", re.IGNORECASE)


def require_something(request: Harm | Healing) -> None:
    """Refuse a `/harm` or `/heal` that has neither an amount nor a condition."""
    if request.amount is None and request.condition is None:
        raise Refusal(f"Give an {code('amount')}, such as 3 or d6, or a {code('condition')}.")


def damage_dice(typed: str) -> str:
    """Read a weapon's damage dice, and refuse dice that cannot be rolled. `none` gives an empty string."""
    if means_nothing(typed):
        return ""
    dice = numerals.figure(tidy(typed, "Damage"))
    check_amount(dice)
    return dice


def weapon_in(typed: str) -> tuple[str, str]:
    """Split `Needle (d6)` or `Sword d8+1` into a name and dice. The dice are empty if none were typed."""
    weapon = _WEAPON.fullmatch(typed.strip())
    if weapon is None:
        return typed, ""
    name, bracketed_dice, bare_dice = weapon.groups()
    return name, damage_dice(bracketed_dice or bare_dice)


def amount_line(what: str, amount: Amount, *, working: bool = True) -> str:
    """A line such as `Harm: 1d6 [4] = 4`. A plain number, or `working=False`, gives `Harm 4`."""
    if working and amount.working:
        return f"{what}: {amount.working} = {bold(amount.total)}"
    return f"{what} {amount.total}"


def mark(name: str, held: list[str], harm: Harm, known: Iterable[str]) -> str:
    """Add a harm's conditions to `held`, the conditions of whoever is called `name`. Returns a line.

    A typed condition that is among the `known` conditions takes the known spelling.
    """
    conditions = _spelled_as_known(harm.condition or "", known)
    gained = [condition for condition in conditions if condition not in held]
    held_already = [condition for condition in conditions if condition in held]
    if not gained and harm.amount is None:
        raise Refusal(f"{name} has the {_noun_for(held_already)} {listing(held_already)} already.")
    held.extend(gained)
    return dotted(_conditions_line("gained", gained), _conditions_line("held already", held_already))


def clear(turn: Turn, who: C, typed: str, conditions: Callable[[C], list[str]]) -> str:
    """Heal the typed conditions, and return a line. `conditions` gives a sheet's own list of conditions."""
    held = conditions(who)
    if not held:
        raise Refusal(f"{who.name} has no condition to heal.")
    healed = []
    for typed_condition in to_clear(typed, held):
        refuse_if_just_gone(turn, who, typed_condition, lambda _, sheet: conditions(sheet))
        condition = names.choose(typed_condition, held, "condition")
        if condition not in healed:
            healed.append(condition)
    return cure(held, *healed)


def to_clear(typed: str, held: Collection[str]) -> list[str]:
    """Split typed text into conditions to heal. A held condition that looks like a list is not split."""
    if names.in_full(typed, held):
        return [typed]
    return _split_conditions(typed, held)


def cure(held: list[str], *conditions: str) -> str:
    """Remove conditions from the list `held`, and return a line that says so."""
    for condition in conditions:
        held.remove(condition)
    return _conditions_line("healed", conditions)


def _spelled_as_known(typed: str, known: Iterable[str]) -> list[str]:
    """Each typed condition once. Of several spellings for a condition, the first known spelling is used."""
    spelling_by_stem: dict[str, str] = {}
    for condition in known:
        spelling_by_stem.setdefault(names.stem(condition), condition)
    conditions = []
    for part in _split_conditions(typed, spelling_by_stem.values()):
        tidied = tidy(part, "A condition")
        condition = spelling_by_stem.setdefault(names.stem(tidied), tidied)
        if condition not in conditions:
            conditions.append(condition)
    return conditions


def _split_conditions(typed: str, known: Iterable[str]) -> list[str]:
    """`Deprived, Fatigue` is two conditions. `Poisoned (d4, 3 rounds)` and `Sick and tired` are one each."""
    text = unstopped(tidy(typed, "A condition", limits.NOTE))
    parts = _split_outside_brackets(text)
    if not parts:
        return [text]
    if len(parts) > _MOST_CONDITIONS:
        raise Refusal(f"Name at most {_MOST_CONDITIONS} conditions at once.")

    *earlier_parts, last_part = parts
    is_known = names.speller(known)  # gives the known condition that a text spells in full, or else None
    if is_known(last_part) or "(" in last_part:
        return parts
    # An "and" separates two conditions if it ends a list, or if both sides are known conditions.
    sides = [side for side in _AND.split(last_part, maxsplit=1) if side]
    if earlier_parts or all(is_known(side) for side in sides):
        return [*earlier_parts, *sides]
    return parts


def _split_outside_brackets(text: str) -> list[str]:
    parts: list[str] = []
    for part in split_list(text):
        is_inside_brackets = bool(parts) and parts[-1].count("(") > parts[-1].count(")")
        if is_inside_brackets:
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


def _conditions_line(what_happened: str, conditions: Sequence[str]) -> str:
    """A line such as `Conditions healed: Deprived, Fatigue`. Empty if there are no conditions."""
    if not conditions:
        return ""
    return f"{_noun_for(conditions).capitalize()} {what_happened}: {', '.join(conditions)}"


def _noun_for(conditions: Sequence[str]) -> str:
    if len(conditions) > 1:
        return "conditions"
    return "condition"
