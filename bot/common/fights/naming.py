"""Which foes somebody means: `Crinwin 2`, `crin 1-3`, `Crinwin 1, 4 and Chief`, `all crinwin`, `all`.

A foe's label is what the fight's card calls the foe: `Crinwin 2`, or `Chief` for the only foe of its kind.
"""

import re
from collections.abc import Iterator

from bot.common.fights.state import Fight, Foe
from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.text import code, require_short_list, split_list

AND = re.compile(r"(?i) (?:and|&) ")

_MOST_NAMES = 2 * limits.FOES  # in one list, once its ranges are spelled out
_WHERE_LISTED = f"{code('/fight show')} lists them."
# `Crinwin 2`, `Crinwin #2`, `Crinwin 2-5`, or the numbers alone.
_NUMBERED = re.compile(r"(?i)(?P<kind>\D*?) ?#?(?P<first>\d{1,2})(?: ?(?:[-–]|to) ?(?P<last>\d{1,2}))?")
_SPACE_BETWEEN_NUMBERS = re.compile(r"(?<=\d) (?=#?\d)")


def find_foes(fight: Fight, typed: str, *, exactly: bool = False) -> list[Foe]:
    """The foes that typed text names, without repeats. With `exactly`, each name must be typed in full."""
    if names.fold(typed) == "all" and fight.standing:
        return list(fight.standing.values())
    foes_by_id = {}
    for name in _distinct_names(fight, typed):
        named_foes = whole_kind(fight, name)
        if not named_foes:
            named_foes = [_single_foe(fight, name, exactly=exactly)]
        for foe in named_foes:
            foes_by_id[foe.id] = foe
    if not foes_by_id:
        raise Refusal(f"Name a foe. {_WHERE_LISTED}")
    return list(foes_by_id.values())


def whole_kind(fight: Fight, typed: str) -> list[Foe]:
    """The foes that `all crinwin` or `crinwins` means. Empty if the text does not name a whole kind.

    Foes that are down are left out, unless every foe of the kind is down.
    """
    if is_label(fight, typed):
        return []
    says_all = names.fold(typed).startswith("all ")
    typed_kind = names.fold(typed).removeprefix("all ").removeprefix("the ")
    foes_of_kind = []
    for foe in fight.foes:
        kind = names.fold(foe.name).removeprefix("the ")
        # `names.same` ignores plurals, so a match that is longer than the kind's name is its plural.
        is_plural = len(typed_kind) > len(kind)
        if names.same(typed_kind, kind) and (says_all or is_plural):
            foes_of_kind.append(foe)
    standing = [foe for foe in foes_of_kind if not foe.is_down]
    return standing or foes_of_kind


def is_label(fight: Fight, typed: str) -> bool:
    """Whether typed text is the whole label of a foe in the fight."""
    return names.fold(typed) in _folded_labels(fight)


def _folded_labels(fight: Fight) -> set[str]:
    return {names.fold(label) for label in fight.by_label}


def _single_foe(fight: Fight, typed: str, *, exactly: bool) -> Foe:
    """The foe that one name means. A part of a name prefers the foes that are standing."""
    candidates = fight.by_label
    if not is_label(fight, typed):
        numbered_foe = _foe_by_number(fight, typed, exactly=exactly)
        if numbered_foe:
            return numbered_foe
        matching = {label: candidates[label] for label in names.matches(typed, candidates)}
        standing = {label: foe for label, foe in matching.items() if not foe.is_down}
        if standing and not exactly:
            candidates = standing

    hint = _WHERE_LISTED
    if not fight.foes:
        hint = f"A GM brings some in with {code('/foe add')}."
    if exactly:
        return names.exactly(typed, candidates, "foe", hint)
    return names.resolve(typed, candidates, "foe", hint)


def _foe_by_number(fight: Fight, typed: str, *, exactly: bool) -> Foe | None:
    """The one foe that a kind and a number mean, such as `crin 1`, or None.

    `Crinwin 1` finds its foe even when that foe is labelled `Crinwin`, and never finds `Crinwin 12`.
    """
    numbered = _NUMBERED.fullmatch(typed)
    if numbered is None:
        return None
    kinds = list(dict.fromkeys(foe.name for foe in fight.foes))
    if exactly:
        kinds = [kind for kind in kinds if names.fold(kind) == names.fold(numbered["kind"])]
    elif numbered["kind"]:
        kinds = names.matches(numbered["kind"], kinds)
    foes = [foe for foe in fight.foes if foe.name in kinds and foe.number == int(numbered["first"])]
    if len(foes) == 1:
        return foes[0]
    if kinds and not foes and not exactly and names.matches(typed, fight.by_label):
        # No foe has the number. If None were returned, the caller would match `Crinwin 1` to `Crinwin 12`.
        raise Refusal(f"There is no foe called “{typed}”. {_WHERE_LISTED}")
    return None


def _distinct_names(fight: Fight, typed: str) -> Iterator[str]:
    """Each name in a list once. Finding a foe is slow, and ranges can spell out thousands of names."""
    seen: set[str] = set()
    for name in _single_names(fight, typed):
        if name in seen:
            continue
        seen.add(name)
        if len(seen) > _MOST_NAMES:
            raise Refusal(f"Name at most {_MOST_NAMES} foes at once, counting each number in a range.")
        yield name


def _single_names(fight: Fight, typed: str) -> Iterator[str]:
    """Spell a list out: `Crinwin 1-2, 4` gives `Crinwin 1`, `Crinwin 2` and `Crinwin 4`."""
    latest_kind = ""  # A bare number belongs to the kind that was named before it.
    labels = _folded_labels(fight)
    for part in _split_list_of_foes(typed, labels):
        numbered = _NUMBERED.fullmatch(part)
        if numbered and numbered["kind"]:
            latest_kind = numbered["kind"]
        if numbered is None or names.fold(part) in labels:
            yield part
            continue
        first = int(numbered["first"])
        last = int(numbered["last"] or numbered["first"])
        for number in range(min(first, last), max(first, last) + 1):
            yield f"{latest_kind} {number}".strip()


def _split_list_of_foes(typed: str, folded_labels: set[str]) -> list[str]:
    """Split at commas, then at `and`, then between numbers. A foe's whole label is never split."""
    parts = [typed]
    for split in (split_list, AND.split, _SPACE_BETWEEN_NUMBERS.split):
        smaller_parts = []
        for part in parts:
            if names.fold(part) in folded_labels:
                smaller_parts.append(part)
            else:
                smaller_parts += split(part)
        parts = smaller_parts
        require_short_list(parts)
    return parts
