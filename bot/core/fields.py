"""The values that `set` commands correct, such as a sheet's HP or a campaign's name.

A game lists a `Field` for each value, most often by calling `number`, `text`, `notes`, `flag`, `choice` or
`words`. Each of those functions takes the field's name, and a `holder` and `key` that say where the value
lives: an object and its attribute, or a dict and its key. `set_field` then applies what a user typed.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.core import limits, names, numerals
from bot.core.card import Card
from bot.core.documents import FactsDict
from bot.core.refusal import Refusal
from bot.core.text import change, clip, code, dotted, signed, split_list, tidy, unstopped

_YES = {"yes", "y", "true", "on", "1", "marked"}
_NO = {"no", "n", "false", "off", "0", "clear", "cleared"}
_NOTHING = {"none", "nothing", "-"}
_PLUS_SIGNS = ("+", "＋")
_MINUS_SIGNS = ("-", "−", "–")
_LONGEST_CHANGE = 160  # characters of an old and a new value that a card shows side by side
_LONGEST_TEXT_SHOWN = 400  # characters
_OUT_OF = re.compile(r"(?P<value>\d{1,9}) ?(?:[/⁄∕]|(?:out )?of) ?(?P<most>\d{1,9})")  # `12/18`, `12 of 18`


@dataclass(frozen=True)
class Field:
    """One value that a user can correct, with the functions that show and change the value."""

    name: str
    shown: Callable[[], str]  # words the present value
    put: Callable[[str], None]  # sets the value from typed text, or refuses the text
    add: Callable[[int], None] | None = None  # changes the value by an amount; only a number has this
    values: Sequence[str] = ()  # what autocomplete suggests
    aliases: Sequence[str] = ()  # other names for the field
    signed: bool = False  # The value is written with a sign, so `+2` sets the value and does not add 2.
    most: Callable[[], int] | None = None  # the maximum of a number that can be typed as `full` or `12/18`
    is_list: bool = False  # `shown` joins the entries with commas.
    # Called after the value is set, to add to the command's card whatever else came of the change.
    add_consequences: Callable[[Card], None] | None = None


def facts_of(fields: Iterable[Field]) -> FactsDict:
    """Each field's present value by the field's name, as `Facts` for undo to compare."""
    return {field.name: field.shown() for field in fields}


# Setting a field


def find_field(fields: Iterable[Field], name: str) -> Field:
    """The field that a typed name or alias means. Refuses a name that is unknown or ambiguous."""
    by_name = {field.name: field for field in fields}
    for field in by_name.values():
        if any(names.same(alias, name) for alias in field.aliases):
            return field
    return names.resolve(name, by_name, "field")


def set_field(fields: Iterable[Field], name: str, value: str | None, by: int | None) -> str:
    """Set the named field to `value`, or change the field `by` a number. Returns a line: `HP 5 → 14`."""
    fields = list(fields)
    field = find_field(fields, name)
    before = field.shown()
    if value is not None and by is None:
        out_of = _OUT_OF.fullmatch(numerals.figure(value))
        if field.add and out_of:
            return _set_out_of(fields, field, out_of["value"], whole_number(out_of["most"], field.name))
        _set_value(field, value)
    elif by is not None and value is None:
        if field.add is None:
            raise Refusal(f"{field.name} is not a number, so give it a {code('value')}, not {code('by')}.")
        field.add(by)
    else:
        raise Refusal(
            f"{field.name} is {clip(before, 100)} now. "
            f"Give either a new {code('value')} or a change {code('by')}, one of the two."
        )
    return _describe_change(field, before)


def _describe_change(field: Field, before: str) -> str:
    """`HP 5 → 14`. Of a long list or a long text, the line has only what is new."""
    after = field.shown()
    if len(before) + len(after) <= _LONGEST_CHANGE:
        return change(field.name, before, after)
    if before == after:
        return f"{field.name} {clip(after, _LONGEST_TEXT_SHOWN)}"
    if field.is_list:
        entries_before, entries_after = _entries_in(before), _entries_in(after)
        edits = [f"+{entry}" for entry in (entries_after - entries_before).elements()]
        edits += [f"−{entry}" for entry in (entries_before - entries_after).elements()]
        if edits:
            return f"{field.name} {', '.join(edits)}"
    if after.startswith(before):
        addition = after.removeprefix(before).lstrip(" ·")
        return f"Added to {field.name}: {clip(addition, _LONGEST_TEXT_SHOWN)}"
    return f"{field.name} → {clip(after, _LONGEST_TEXT_SHOWN)}"


def _entries_in(shown_list: str) -> Counter[str]:
    if means_nothing(shown_list):
        return Counter()
    return Counter(shown_list.split(", "))


def _set_value(field: Field, typed: str) -> None:
    """Set a field from typed text. A number may also be typed as `full` for its maximum, or `+2` to add."""
    if field.most and numerals.means_full(typed):
        field.put(str(field.most()))
    elif field.add and not field.signed and is_change(typed):
        field.add(whole_number(typed, field.name))
    else:
        field.put(typed)


def _set_out_of(fields: list[Field], field: Field, value: str, most: int) -> str:
    """Set a number together with its maximum: `12/18` for HP also sets the field called Max HP."""
    before = field.shown()
    maximum_field = None
    if field.most is None or field.most() != most:
        maximum_field = _maximum_field(fields, field)
        if maximum_field is None:
            raise Refusal(f"{field.name} has no maximum to set here, so give one number, such as {value}.")
    check_out_of(field.name, int(value), most)

    maximum_line = ""
    if maximum_field:
        maximum_line = set_field([maximum_field], maximum_field.name, str(most), None)
    field.put(value)
    return dotted(change(field.name, before, field.shown()), maximum_line)


def _maximum_field(fields: list[Field], field: Field) -> Field | None:
    for other in fields:
        if other.name == f"Max {field.name}":
            return other
    return None


# Reading what was typed


def check_out_of(name: str, value: int, most: int) -> None:
    """Refuse a pair such as `18/12`, in which the value is above its maximum."""
    if value > most:
        raise Refusal(f"{name} cannot be {value} out of {most}. Give the value first, and then its maximum.")


def is_change(typed: str) -> bool:
    """Whether typed text begins with a sign, and so adds to the present value or takes from it."""
    return typed.lstrip().startswith(_PLUS_SIGNS + _MINUS_SIGNS)


def is_addition(typed: str) -> bool:
    """Whether typed text begins with a plus sign, from any keyboard."""
    return typed.lstrip().startswith(_PLUS_SIGNS)


def list_edits(typed: str, held: Iterable[str]) -> tuple[list[str], list[tuple[bool, str]]]:
    """Read typed edits to a list: `a, b` replaces the list, `+a` adds, `-b` removes, and `none` empties.

    Returns the held entries to start from, and then a pair `(is_removal, entry)` for each typed entry.
    """
    if means_nothing(typed):
        return [], []
    edits = []
    for part in split_list(unstopped(typed)):
        if is_change(part):
            is_removal = not is_addition(part)
            edits.append((is_removal, part[1:].strip()))
        else:
            edits.append((False, part))
    # The first entry decides: `+a, b` keeps the held entries, and `a, +b` replaces them.
    if edits and is_change(typed):
        return list(held), edits
    return [], edits


def whole_number(typed: str, what: str) -> int:
    """Read a whole number, with or without a sign, or refuse the text.

    `what` names the value in the refusal, and may be typed after the number, as in `20 Waxbits`.
    """
    figure = numerals.figure(typed)
    unsigned = figure
    if is_change(figure):
        unsigned = figure[1:].lstrip()
    first_word, _, unit = unsigned.partition(" ")
    if names.same(unit, what):
        unsigned = first_word
    magnitude = numerals.number_in(unsigned)
    if magnitude is None:
        raise Refusal(f"{what} needs a whole number, not “{clip(typed, 40)}”.")
    if figure.startswith("-"):
        return -magnitude
    return magnitude


def yes_or_no(typed: str, what: str) -> bool:
    """Read a word such as `yes` or `off`, or refuse the text. `what` names the value in the refusal."""
    word = names.as_it_looks(unstopped(typed))
    if word not in _YES | _NO:
        raise Refusal(f"{what} is either yes or no, not “{clip(typed, 40)}”.")
    return word in _YES


def means_nothing(typed: str) -> bool:
    """Whether typed text is `none`, `nothing` or a dash."""
    return names.as_it_looks(unstopped(typed)) in _NOTHING


# The kinds of field


@dataclass(frozen=True)
class _Location:
    """Where a field's value lives: an object's attribute, or a dict's key."""

    holder: object
    key: str

    def read(self) -> Any:
        if isinstance(self.holder, dict):
            return self.holder[self.key]
        return getattr(self.holder, self.key)

    def write(self, value: object) -> None:
        if isinstance(self.holder, dict):
            self.holder[self.key] = value
        else:
            setattr(self.holder, self.key, value)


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
    """A field for a number from `low` to `high`.

    Where `high` is another field, such as Max HP, give a function that reads that field. With `sign`, the
    number is written as `+2`. `then` is called after each change, to update whatever depends on the number.
    """
    location = _Location(holder, key)

    def show(value: int) -> str:
        if sign:
            return signed(value)
        return str(value)

    def most() -> int:
        if callable(high):
            return high()
        return high

    def put(value: int) -> None:
        if not low <= value <= most():
            raise Refusal(f"{name} runs from {show(low)} to {show(most())}, so it cannot be {show(value)}.")
        location.write(value)
        if then:
            then()

    # A number that is bounded only by `limits.NUMBER` has no maximum of its own, so `full` cannot be typed.
    has_own_maximum = callable(high) or high < limits.NUMBER
    maximum = None
    if has_own_maximum:
        maximum = most
    return Field(
        name,
        shown=lambda: show(location.read()),
        put=lambda typed: put(whole_number(typed, name)),
        add=lambda by: put(location.read() + by),
        aliases=aliases,
        signed=sign,
        most=maximum,
    )


def text(name: str, holder: object, key: str, most: int = limits.NOTE, *, required: bool = False) -> Field:
    """A field for free text of at most `most` characters. Typing `none` empties text that is not required."""
    location = _Location(holder, key)

    def put(typed: str) -> None:
        if means_nothing(typed) and not required:
            location.write("")
        else:
            location.write(tidy(typed, name, most))

    return Field(name, shown=lambda: location.read() or "none", put=put)


def notes(name: str, holder: object, key: str) -> Field:
    """A field for free text, where typing `+more` appends to the present text."""
    location = _Location(holder, key)
    text_field = text(name, holder, key)

    def put(typed: str) -> None:
        if typed.lstrip().startswith(_PLUS_SIGNS):
            addition = tidy(typed.lstrip()[1:], name, limits.NOTE)
            text_field.put(dotted(location.read(), addition))
        else:
            text_field.put(typed)

    return replace(text_field, put=put)


def flag(name: str, holder: object, key: str, *, aliases: Sequence[str] = ()) -> Field:
    """A field for a value that is yes or no."""
    location = _Location(holder, key)

    def shown() -> str:
        if location.read():
            return "yes"
        return "no"

    def put(typed: str) -> None:
        location.write(yes_or_no(typed, name))

    return Field(name, shown, put, values=("yes", "no"), aliases=aliases)


def choice(name: str, holder: object, key: str, values: Sequence[str]) -> Field:
    """A field whose value must be among `values`."""
    location = _Location(holder, key)

    def put(typed: str) -> None:
        location.write(names.choose(typed, values, name.lower()))

    return Field(name, location.read, put, values=values)


def words(name: str, holder: object, key: str, values: Sequence[str] = (), *, only: bool = False) -> Field:
    """A field for a list of words, which is edited as `list_edits` describes.

    A typed word that is among `values` takes the spelling in `values`. With `only`, other words are refused.
    """
    location = _Location(holder, key)

    def spelled(word: str) -> str:
        if only:
            return names.choose(word, values, f"entry in {name}")
        for known in values:
            if names.same(known, word):
                return known
        return tidy(word, name)

    def put(typed: str) -> None:
        held, edits = list_edits(typed, location.read())
        for is_removal, entry in edits:
            if is_removal:
                held.remove(names.exactly(entry, {word: word for word in held}, f"entry in {name}"))
                continue
            new_word = spelled(entry)
            if new_word not in held:
                held.append(new_word)
        location.write(held)

    return Field(
        name, shown=lambda: ", ".join(location.read()) or "none", put=put, values=values, is_list=True
    )
