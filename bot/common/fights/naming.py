"""Which foes somebody means: `Crinwin 2`, `crin 1-3`, `Crinwin 1, 4 and Chief`, `all crinwin`, `all`.

A foe's label is what the fight's card calls the foe: `Crinwin 2`, or `Chief` for the only foe of its kind.

Where a function takes a `group`, `all`, a kind or a part of a name means only the foes that fight that group.
A whole label means its foe, whichever group the foe fights.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.common.fights.state import Fight, Foe
from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.text import clip, code, listing, require_short_list, split_list

AND = re.compile(r"(?i) (?:and|&) ")

_MOST_NAMES = 2 * limits.FOES  # in one list, once its ranges are spelled out
_WHERE_LISTED = f"{code('/fight show')} lists them."
# `Crinwin 2`, `Crinwin #2`, `Crinwin 2-5`, or the numbers alone.
_NUMBERED = re.compile(r"(?i)(?P<kind>\D*?) ?#?(?P<first>\d{1,2})(?: ?(?:[-–]|to) ?(?P<last>\d{1,2}))?")
_SPACE_BETWEEN_NUMBERS = re.compile(r"(?<=\d) (?=#?\d)")
_DIGIT = re.compile(r"\d")
_SHORTEST_ABBREVIATION = 3  # of a kind, before a number that the foe's label does not show


class _Name(NamedTuple):
    """One name out of a typed list."""

    text: str
    is_in_a_range: bool = False  # A range may pass over the numbers of foes that have left the fight.


def find_foes(fight: Fight, typed: str, group: str | None = None, *, exactly: bool = False) -> list[Foe]:
    """The foes that typed text names, without repeats. With `exactly`, each name must be typed in full.

    Refuses foes that fight different groups.
    """
    foes = _named_foes(fight, typed, group, exactly=exactly)
    if not foes:
        raise Refusal(f"“{clip(typed, 80)}” names no foe. {_WHERE_LISTED}")
    groups = list(dict.fromkeys(foe.group for foe in foes))
    if len(groups) > 1:
        raise Refusal(
            f"Those foes fight different groups: {listing(groups)}. "
            f"Name the foes of one group, by their numbers. {_WHERE_LISTED}"
        )
    return foes


def _named_foes(fight: Fight, typed: str, group: str | None, *, exactly: bool) -> list[Foe]:
    if names.fold(typed) == "all" and fight.standing_against(group):
        return list(fight.standing_against(group).values())
    foes_by_id = {}
    for name in _distinct_names(fight, typed):
        if name.is_in_a_range and not _could_be_a_foe(fight, name.text, group):
            continue
        named_foes = whole_kind(fight, name.text, group)
        if not named_foes:
            named_foes = [_single_foe(fight, name.text, group, exactly=exactly)]
        for foe in named_foes:
            foes_by_id[foe.id] = foe
    return list(foes_by_id.values())


def whole_kind(fight: Fight, typed: str, group: str | None = None) -> list[Foe]:
    """The foes that `all crinwin` or `crinwins` means. Empty if the text does not name a whole kind.

    Foes that are down are left out, unless every foe of the kind is down.
    """
    if is_label(fight, typed):
        return []
    says_all = names.fold(typed).startswith("all ")
    typed_kind = names.fold(typed).removeprefix("all ").removeprefix("the ")
    foes_of_kind = []
    for foe in fight.foes_of(group).values():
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


def _single_foe(fight: Fight, typed: str, group: str | None, *, exactly: bool) -> Foe:
    """The foe that one name means. A part of a name prefers the foes that are standing."""
    candidates = fight.by_label
    if not is_label(fight, typed):
        numbered_foes = _foes_by_number(fight, typed, group, exactly=exactly)
        if len(numbered_foes) == 1:
            return numbered_foes[0]
        candidates = fight.foes_of(group)
        matching = {label: candidates[label] for label in _matching_labels(typed, candidates)}
        if not matching and not exactly and names.matches(typed, candidates):
            raise Refusal(f"There is no foe called “{typed}”. {_WHERE_LISTED}")
        standing = {label: foe for label, foe in matching.items() if not foe.is_down}
        if standing and not exactly:
            candidates = standing

    hint = _WHERE_LISTED
    if not fight.foes:
        hint = f"A GM brings some in with {code('/foe add')}."
    elif not candidates:
        hint = f"The {group} group has no foes, and another group's foe must be named in full. {hint}"
    if exactly:
        return names.exactly(typed, candidates, "foe", hint)
    return names.resolve(typed, candidates, "foe", hint)


def _matching_labels(typed: str, foes: dict[str, Foe]) -> list[str]:
    """The labels that a part of a name fits. A number must fit whole: `Crinwin 1` is not `Crinwin 12`."""
    typed_numbers = set(re.findall(r"\d+", typed))
    return [label for label in names.matches(typed, foes) if typed_numbers <= set(re.findall(r"\d+", label))]


def _could_be_a_foe(fight: Fight, typed: str, group: str | None) -> bool:
    if is_label(fight, typed) or _foes_by_number(fight, typed, group, exactly=False):
        return True
    return bool(_matching_labels(typed, fight.foes_of(group)))


def _foes_by_number(fight: Fight, typed: str, group: str | None, *, exactly: bool) -> list[Foe]:
    """The foes that a kind and a number could mean, such as `crin 1`.

    `Crinwin 1` finds its foe even when that foe is labelled `Crinwin`. A foe that has a number in its own
    name, such as `Ghoul A1`, is found by that name alone.
    """
    numbered = _NUMBERED.fullmatch(typed)
    if numbered is None or _is_lettering(fight, numbered["kind"]):
        return []
    typed_kind = numbered["kind"]
    foes = fight.foes_of(group)
    kinds = list(dict.fromkeys(foe.name for foe in foes.values() if not _DIGIT.search(foe.name)))
    if exactly:
        kinds = [kind for kind in kinds if names.fold(kind) == names.fold(typed_kind)]
    elif typed_kind:
        kinds = names.matches(typed_kind, kinds)

    found = []
    for label, foe in foes.items():
        if foe.name not in kinds or foe.number != int(numbered["first"]):
            continue
        names_the_kind = len(typed_kind) >= _SHORTEST_ABBREVIATION or names.same(typed_kind, foe.name)
        if names_the_kind or label == foe.numbered:
            found.append(foe)
    return found


def _is_lettering(fight: Fight, letters: str) -> bool:
    """Whether these letters stand just before a number in a foe's own name, as `A` does in `Ghoul A1`."""
    if not letters:
        return False
    lettered = re.compile(rf"(?:^| ){re.escape(names.fold(letters))}\d")
    return any(lettered.search(names.fold(foe.name)) for foe in fight.foes)


def _distinct_names(fight: Fight, typed: str) -> Iterator[_Name]:
    """Each name in a list once. Finding a foe is slow, and ranges can spell out thousands of names."""
    seen: set[_Name] = set()
    for name in _single_names(fight, typed):
        if name in seen:
            continue
        seen.add(name)
        if len(seen) > _MOST_NAMES:
            raise Refusal(f"Name at most {_MOST_NAMES} foes at once, counting each number in a range.")
        yield name


def _single_names(fight: Fight, typed: str) -> Iterator[_Name]:
    """Spell a list out: `Crinwin 1-2, 4` gives `Crinwin 1`, `Crinwin 2` and `Crinwin 4`."""
    before_number = ""  # A bare number belongs to the kind that was named before it.
    labels = _folded_labels(fight)
    for part in _split_list_of_foes(typed, labels):
        numbered = _NUMBERED.fullmatch(part)
        if numbered and numbered["kind"]:
            before_number = numbered["kind"]
            if not _is_lettering(fight, before_number):
                before_number += " "
        if numbered is None or names.fold(part) in labels:
            yield _Name(part)
            continue
        first = int(numbered["first"])
        last = int(numbered["last"] or numbered["first"])
        for number in range(min(first, last), max(first, last) + 1):
            yield _Name(f"{before_number}{number}", is_in_a_range=first != last)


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
