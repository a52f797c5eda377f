"""What games share of harm and healing: amounts, and conditions that can be any word."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from bot.common.just_gone import refuse_if_just_gone
from bot.core import names, numerals
from bot.core.dice.notation import Amount, check_amount
from bot.core.documents import Character
from bot.core.fields import means_nothing
from bot.core.refusal import Refusal
from bot.core.requests import Harm, Healing
from bot.core.text import bold, code, tidy, unstopped
from bot.core.turn import Turn

C = TypeVar("C", bound=Character)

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
    """Add the harm's condition to those that are held, spelled as it is known."""
    typed = tidy(unstopped(harm.condition or ""), "A condition")
    condition = next((word for word in known if names.same(word, typed)), typed)
    if condition not in held:
        held.append(condition)
        return f"Condition gained: {condition}"
    if harm.amount is None:
        raise Refusal(f"{name} has the condition {condition} already.")
    return f"Condition held already: {condition}"


def clear(turn: Turn, who: C, typed: str, conditions: Callable[[C], list[str]]) -> str:
    if not (held := conditions(who)):
        raise Refusal(f"{who.name} has no condition to heal.")
    refuse_if_just_gone(turn, who, typed, lambda _, sheet: conditions(sheet))
    return cure(held, names.choose(typed, held, "condition"))


def cure(held: list[str], condition: str) -> str:
    held.remove(condition)
    return f"Condition healed: {condition}"
