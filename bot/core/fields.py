"""The values that `set` commands correct. Each kind of field reads what was typed and reports the change."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.core import limits, names, numerals
from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.text import change, clip, code, dotted, signed, split_list, tidy, unstopped

_YES, _NO = {"yes", "y", "true", "on", "1", "marked"}, {"no", "n", "false", "off", "0", "clear", "cleared"}
_NOTHING = {"none", "nothing", "-"}
_OUT_OF = re.compile(r"(\d{1,9}) ?(?:[/⁄∕]|(?:out )?of) ?(\d{1,9})")


@dataclass(frozen=True)
class Field:
    name: str
    shown: Callable[[], str]
    put: Callable[[str], None]  # takes a typed value
    add: Callable[[int], None] | None = None  # takes `by`; only numbers have it
    values: Sequence[str] = ()  # to autocomplete
    aliases: Sequence[str] = ()
    signed: bool = False  # written with a sign, so that `+2` is a value and not a change
    most: Callable[[], int] | None = None  # of a number that can be full, and so be typed as `12/18`
    sequel: Callable[[Card], None] | None = None  # adds to the card whatever else came of setting it


def facts_of(fields: Iterable[Field]) -> dict[str | tuple[str, str], str | list[str]]:
    return {field.name: field.shown() for field in fields}


def set_field(fields: Iterable[Field], name: str, value: str | None, by: int | None) -> str:
    """Set the named field to `value`, or change it `by` a number. Returns a line such as `HP 5 → 14`."""
    fields = list(fields)
    field = find_field(fields, name)
    before = field.shown()
    if by is None and field.add and (both := _OUT_OF.fullmatch(numerals.figure(value or ""))):
        return _set_out_of(fields, field, both[1], whole_number(both[2], field.name))
    if by is None and field.most and numerals.means_full(value or ""):
        field.put(str(field.most()))
    elif by is None and field.add and not field.signed and is_change(value or ""):
        field.add(whole_number(value or "", field.name))
    elif value is not None and by is None:
        field.put(value)
    elif by is not None and value is None:
        if field.add is None:
            raise Refusal(f"{field.name} is not a number, so give it a {code('value')}, not {code('by')}.")
        field.add(by)
    else:
        raise Refusal(
            f"{field.name} is {clip(before, 100)} now. "
            f"Give either a new {code('value')} or a change {code('by')}, one of the two."
        )
    return change(field.name, before, field.shown())


def _set_out_of(fields: list[Field], field: Field, value: str, most: int) -> str:
    """`12/18` sets both HP and Max HP."""
    before, lines = field.shown(), []
    is_new = not (field.most and field.most() == most)
    maximum = next((other for other in fields if other.name == f"Max {field.name}"), None)
    if is_new and maximum is None:
        raise Refusal(f"{field.name} has no maximum to set here, so give one number, such as {value}.")
    check_out_of(field.name, int(value), most)
    if is_new and maximum:
        lines.append(set_field([maximum], maximum.name, str(most), None))
    field.put(value)
    return dotted(change(field.name, before, field.shown()), *lines)


def check_out_of(name: str, value: int, most: int) -> None:
    if value > most:
        raise Refusal(f"{name} cannot be {value} out of {most}. Give the value first, and then its maximum.")


def is_change(typed: str) -> bool:
    """Whether it begins with a sign, and so adds to what is there or takes from it."""
    return typed.lstrip().startswith(tuple("+＋-−–"))


def list_edits(typed: str, held: Iterable[str]) -> tuple[list[str], list[tuple[bool, str]]]:
    """What is kept of a list, and each typed entry with whether it is to be removed.

    `a, b` replaces the list, `+a` and `-b` add and remove, and `none` empties it.
    """
    parts = [] if means_nothing(typed) else split_list(unstopped(typed))
    edits = [(part[0] not in "+＋", part[1:].strip()) if is_change(part) else (False, part) for part in parts]
    return list(held) if parts and is_change(typed) else [], edits


def find_field(fields: Iterable[Field], name: str) -> Field:
    by_name = {field.name: field for field in fields}
    for field in by_name.values():
        if any(names.same(alias, name) for alias in field.aliases):
            return field
    return names.resolve(name, by_name, "field")


def whole_number(typed: str, what: str) -> int:
    """It may be followed by what it counts, as in `20 Waxbits`."""
    text = numerals.figure(typed)
    unsigned = text[1:].lstrip() if is_change(text) else text
    head, _, unit = unsigned.partition(" ")
    if (number := numerals.number_in(head if names.same(unit, what) else unsigned)) is None:
        raise Refusal(f"{what} needs a whole number, not “{clip(typed, 40)}”.")
    return -number if text.startswith("-") else number


def yes_or_no(typed: str, what: str) -> bool:
    word = names.as_it_looks(unstopped(typed))
    if word not in _YES | _NO:
        raise Refusal(f"{what} is either yes or no, not “{clip(typed, 40)}”.")
    return word in _YES


def means_nothing(typed: str) -> bool:
    return names.as_it_looks(unstopped(typed)) in _NOTHING


def _place(holder: Any, key: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
    """How to read and write an attribute, or a dict's key."""
    if isinstance(holder, dict):
        return lambda: holder[key], lambda value: holder.__setitem__(key, value)
    return lambda: getattr(holder, key), lambda value: setattr(holder, key, value)


def number(
    name: str,
    holder: object,
    key: str,
    low: int = 0,
    high: int | Callable[[], int] = limits.NUMBER,
    *,
    sign: bool = False,
    then: Callable[[], None] | None = None,
    aliases: Sequence[str] = (),
) -> Field:
    """A number from `low` to `high`. `then` keeps whatever depends on it in step.

    Where `high` is another field, such as Max HP, give a function that reads it.
    """
    read, write = _place(holder, key)
    show: Callable[[int], str] = signed if sign else str

    def most() -> int:
        return high() if callable(high) else high

    def put(value: int) -> None:
        if not low <= value <= most():
            raise Refusal(f"{name} runs from {show(low)} to {show(most())}, so it cannot be {show(value)}.")
        write(value)
        if then:
            then()

    return Field(
        name,
        lambda: show(read()),
        lambda typed: put(whole_number(typed, name)),
        lambda by: put(read() + by),
        aliases=aliases,
        signed=sign,
        most=most if most() < limits.NUMBER or callable(high) else None,
    )


def text(name: str, holder: object, key: str, most: int = limits.NOTE, *, required: bool = False) -> Field:
    """Free text. Unless it is required, `none` empties it."""
    read, write = _place(holder, key)
    return Field(
        name,
        lambda: read() or "none",
        lambda typed: write("" if means_nothing(typed) and not required else tidy(typed, name, most)),
    )


def notes(name: str, holder: object, key: str) -> Field:
    """Free text, to which `+text` adds."""
    read, _ = _place(holder, key)
    whole = text(name, holder, key)

    def put(typed: str) -> None:
        adding = typed.lstrip().startswith(("+", "＋"))
        whole.put(dotted(read(), tidy(typed.lstrip()[1:], name, limits.NOTE)) if adding else typed)

    return replace(whole, put=put)


def flag(name: str, holder: object, key: str, *, aliases: Sequence[str] = ()) -> Field:
    read, write = _place(holder, key)
    return Field(
        name,
        lambda: "yes" if read() else "no",
        lambda typed: write(yes_or_no(typed, name)),
        values=("yes", "no"),
        aliases=aliases,
    )


def choice(name: str, holder: object, key: str, values: Sequence[str]) -> Field:
    read, write = _place(holder, key)
    return Field(name, read, lambda typed: write(names.choose(typed, values, name.lower())), values=values)


def words(name: str, holder: object, key: str, values: Sequence[str] = (), *, only: bool = False) -> Field:
    """A list. A word that is one of `values` takes that spelling; with `only`, no other word is allowed."""
    read, write = _place(holder, key)

    def spelled(word: str) -> str:
        if only:
            return names.choose(word, values, f"entry in {name}")
        return next((known for known in values if names.same(known, word)), None) or tidy(word, name)

    def put(typed: str) -> None:
        held, edits = list_edits(typed, read())
        for removing, part in edits:
            if removing:
                held.remove(names.exactly(part, {word: word for word in held}, f"entry in {name}"))
            elif (word := spelled(part)) not in held:
                held.append(word)
        write(held)

    return Field(name, lambda: ", ".join(read()) or "none", put, values=values)
