"""What games share of harm and healing: amounts, and conditions that can be any word."""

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
_WEAPON = re.compile(rf"(.*?[^\W\d].*?)(?: ?\({_DICE}\)|,? {_DICE})", re.IGNORECASE)


def require_something(request: Harm | Healing) -> None:
    if request.amount is None and request.condition is None:
        raise Refusal(f"Give an {code('amount')}, such as 3 or d6, or a {code('condition')}.")


def damage_dice(typed: str) -> str:
    """A weapon's, or none."""
    if means_nothing(typed):
        return ""
    check_amount(dice := numerals.figure(tidy(typed, "Damage")))
    return dice


def weapon_in(typed: str) -> tuple[str, str]:
    """The name and the dice, if any, of `Needle (d6)` or `Sword d8+1`."""
    found = _WEAPON.fullmatch(typed.strip())
    return (found[1], damage_dice(found[2] or found[3])) if found else (typed, "")


def amount_line(what: str, amount: Amount, *, working: bool = True) -> str:
    shown = working and amount.working
    return f"{what}: {amount.working} = {bold(amount.total)}" if shown else f"{what} {amount.total}"


def mark(name: str, held: list[str], harm: Harm, known: Iterable[str]) -> str:
    """Add the harm's conditions to those that are held, spelled as they are known."""
    spellings = {names.stem(word): word for word in reversed([*known])}
    typed = (tidy(part, "A condition") for part in _conditions_in(harm.condition or "", spellings.values()))
    named = dict.fromkeys(spellings.setdefault(names.stem(part), part) for part in typed)
    new = [condition for condition in named if condition not in held]
    had = [condition for condition in named if condition in held]
    if not new and harm.amount is None:
        raise Refusal(f"{name} has the condition{'s' * (len(had) > 1)} {listing(had)} already.")
    held += new
    return dotted(_said("gained", new), _said("held already", had))


def clear(turn: Turn, who: C, typed: str, conditions: Callable[[C], list[str]]) -> str:
    if not (held := conditions(who)):
        raise Refusal(f"{who.name} has no condition to heal.")
    healed = []
    for part in to_clear(typed, held):
        refuse_if_just_gone(turn, who, part, lambda _, sheet: conditions(sheet))
        healed.append(names.choose(part, held, "condition"))
    return cure(held, *dict.fromkeys(healed))


def to_clear(typed: str, held: Collection[str]) -> list[str]:
    """Each condition that was typed. One that is held may itself look like a list."""
    return [typed] if names.in_full(typed, held) else _conditions_in(typed, held)


def cure(held: list[str], *conditions: str) -> str:
    for condition in conditions:
        held.remove(condition)
    return _said("healed", conditions)


def _conditions_in(typed: str, known: Iterable[str]) -> list[str]:
    """`Deprived, Fatigue` is two. `Poisoned (d4, 3 rounds)` is one, and so is `Sick and tired`."""
    text = unstopped(tidy(typed, "A condition", limits.NOTE))
    parts: list[str] = []
    for part in split_list(text):
        if parts and parts[-1].count("(") > parts[-1].count(")"):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    if not parts:
        return [text]
    if len(parts) > _MOST_CONDITIONS:
        raise Refusal(f"Name at most {_MOST_CONDITIONS} conditions at once.")
    is_known = names.speller(known)
    last = [piece for piece in _AND.split(parts[-1], maxsplit=1) if piece]
    if not is_known(parts[-1]) and "(" not in parts[-1] and (parts[1:] or all(map(is_known, last))):
        parts[-1:] = last
    return parts


def _said(what: str, conditions: Sequence[str]) -> str:
    return f"Condition{'s' * (len(conditions) > 1)} {what}: {', '.join(conditions)}" if conditions else ""
