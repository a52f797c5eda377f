"""Which foes somebody means: `Crinwin 2`, `crin 1-3`, `Crinwin 1, 4 and Chief`, `all crinwin`, `all`."""

import re
from collections.abc import Iterator

from bot.common.fights.state import Fight, Foe
from bot.core import names
from bot.core.refusal import Refusal
from bot.core.text import code, split_list

_LISTED = f"{code('/fight show')} lists them."
_NUMBERED = re.compile(r"(?i)(\D*?) ?#?(\d{1,2})(?: ?(?:[-–]|to) ?(\d{1,2}))?")
AND = re.compile(r"(?i) (?:and|&) ")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d) (?=#?\d)")


def several(fight: Fight, typed: str, *, exactly: bool = False) -> list[Foe]:
    """With `exactly`, each name must be there in full."""
    if names.fold(typed) == "all" and fight.standing:
        return list(fight.standing.values())
    found = [
        foe
        for part in _spelled_out(fight, typed)
        for foe in whole_kind(fight, part) or [_one(fight, part, exactly=exactly)]
    ]
    if not found:
        raise Refusal(f"Name a foe. {_LISTED}")
    return list({foe.id: foe for foe in found}.values())


def whole_kind(fight: Fight, typed: str) -> list[Foe]:
    """`all crinwin` or `crinwins` is all of them that stand, if any do."""
    if is_label(fight, typed):
        return []
    name = names.fold(typed).removeprefix("all ").removeprefix("the ")
    every = names.fold(typed).startswith("all ")
    kin = [
        foe
        for foe in fight.foes
        if names.same(name, kind := names.fold(foe.name).removeprefix("the "))
        and (every or len(name) > len(kind))
    ]
    return [foe for foe in kin if foe.left] or kin


def is_label(fight: Fight, typed: str) -> bool:
    return any(names.fold(typed) == names.fold(label) for label in fight.by_label)


def _one(fight: Fight, typed: str, *, exactly: bool) -> Foe:
    labelled = fight.by_label
    if not is_label(fight, typed):
        if foe := _by_number(fight, typed, exactly=exactly):
            return foe
        fitting = names.matches(typed, labelled)
        if not exactly and (standing := [label for label in fitting if labelled[label].left]):
            labelled = {label: labelled[label] for label in standing}
    hint = _LISTED if fight.foes else f"A GM brings some in with {code('/foe add')}."
    return (names.exactly if exactly else names.resolve)(typed, labelled, "foe", hint)


def _by_number(fight: Fight, typed: str, *, exactly: bool) -> Foe | None:
    """A number is never the start of a longer one, and still finds a foe that is now the last of its kind."""
    if not (found := _NUMBERED.fullmatch(typed)):
        return None
    kinds = [*dict.fromkeys(foe.name for foe in fight.foes)]
    if exactly:
        kinds = [kind for kind in kinds if names.fold(kind) == names.fold(found[1])]
    elif found[1]:
        kinds = names.matches(found[1], kinds)
    fitting = [foe for foe in fight.foes if foe.name in kinds and foe.number == int(found[2])]
    if kinds and not fitting and not exactly and names.matches(typed, fight.by_label):
        raise Refusal(f"There is no foe called “{typed}”. {_LISTED}")
    return fitting[0] if len(fitting) == 1 else None


def _spelled_out(fight: Fight, typed: str) -> Iterator[str]:
    """Each name of a list. A bare number is of the kind before it."""
    parts = [typed]
    for split in (split_list, AND.split, _BETWEEN_NUMBERS.split):
        parts = [piece for part in parts for piece in ([part] if is_label(fight, part) else split(part))]
    kind = ""
    for part in parts:
        if numbers := _NUMBERED.fullmatch(part):
            kind, (first, last) = numbers[1] or kind, sorted([int(numbers[2]), int(numbers[3] or numbers[2])])
            if not is_label(fight, part):
                yield from (f"{kind} {number}".strip() for number in range(first, last + 1))
                continue
        yield part
