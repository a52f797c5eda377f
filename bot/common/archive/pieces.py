"""Cutting an export's JSON into its documents and entries, with ijson.

A piece is one document or one entry. A whole export is too big to hold as Python objects, so only one piece
is built at a time.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import ijson

from bot.common.archive import contents
from bot.core.text import BOLD, MENTION, clean

LISTS = ("documents", "history")  # the fields at the top of a file whose items are read one by one

_MOST_FIELDS = 100  # at the top of a file
_MOST_NESTING = 100  # levels of lists and objects within one piece
_LINE_AND_SPACE_AFTER = re.compile(r"[^\n]*\s*")  # a line, with any blank lines and indentation after it
_NOT_A_NUMBER = re.compile(r"NaN|Infinity")
_BETWEEN_EMPHASIS = re.compile(f"[^{BOLD}-{MENTION}]+")  # text that has no mark of emphasis in it

# One of ijson's events: its name, such as "start_map" or "string", and its value.
Event = tuple[str, Any]


class Piece(NamedTuple):
    field: str  # one of `LISTS`
    value: Any


class NotAnObject(Exception):
    """The JSON is not one object, or is nested more deeply than any export is."""


class SurplusField(Exception):
    """A field at the top of the file is repeated, or is one of far too many."""

    def __init__(self, field: str) -> None:
        self.field = field


class BrokenJson(Exception):
    """The text is not JSON. The message says where, in words for whoever uploaded the file."""


class Oversized(Exception):
    """One piece is bigger than `contents` allows."""


def read_pieces(chunks: Iterable[str], other_fields: dict[str, Any]) -> Iterator[Piece]:
    """Yield the items of the file's two lists, in the file's order.

    Every other field is put in `other_fields`, where each of the two lists is noted as an empty list.
    """
    events = _events(chunks)
    name, _ = next(events)
    if name != "start_map":
        raise NotAnObject
    for name, field in events:  # Each event here is a key of the top object, or else that object's end.
        if name == "end_map":
            continue  # Reading on to the end lets ijson refuse any text after the object.
        field = _cleaned(field)
        if field in other_fields or len(other_fields) > _MOST_FIELDS:
            raise SurplusField(field)
        name, value = next(events)
        if field in LISTS and name == "start_array":
            other_fields[field] = []
            for item in _items(events):
                yield Piece(field, item)
        else:
            other_fields[field] = _build((name, value), events)


def _items(events: Iterator[Event]) -> Iterator[Any]:
    """Yield the items of the list that has just been opened."""
    for name, value in events:
        if name == "end_array":
            return
        yield _build((name, value), events)


def _build(first: Event, events: Iterator[Event]) -> Any:
    """Build the value that begins with the event `first`, unless that value is too big."""
    builder = ijson.ObjectBuilder()
    depth = 0
    characters = 0  # an underestimate, so that no piece that an export has written is refused
    values = 0
    name, value = first
    while True:
        if name in ("string", "map_key"):
            characters += len(value) + len('""')
            value = _cleaned(value)
        elif name in ("start_map", "start_array"):
            depth += 1
        elif name in ("end_map", "end_array"):
            depth -= 1
        begins_a_value = name not in ("map_key", "end_map", "end_array")
        if begins_a_value:
            values += 1

        if depth > _MOST_NESTING:
            raise NotAnObject
        if characters + values > contents.MOST_IN_A_PIECE or values > contents.MOST_VALUES_IN_A_PIECE:
            raise Oversized
        builder.event(name, value)
        if depth == 0:
            return builder.value
        name, value = next(events)


def _events(chunks: Iterable[str]) -> Iterator[Event]:
    """Yield ijson's events. ijson does not say where a fault is, so the parser gets one line at a time."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    line_number = 1
    since_last_event = 0  # characters
    try:
        for line in _lines(chunks):
            parser.send(line.encode())
            line_number += line.count("\n")
            if events:
                since_last_event = 0
            else:
                since_last_event += len(line)
            # ijson would gather an endless string whole, and scan it afresh for every chunk.
            if since_last_event > contents.MOST_IN_A_PIECE:
                raise Oversized
            yield from events
            events.clear()
        parser.close()
    except ijson.JSONError as error:
        raise BrokenJson(_describe(error, line_number)) from error
    yield from events


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """Cut chunks at the ends of lines. A long line comes in several parts."""
    for chunk in chunks:
        for line in _LINE_AND_SPACE_AFTER.findall(chunk):
            if line:  # ijson would take an empty text for the end of the file
                yield line


def _describe(error: Exception, line_number: int) -> str:
    """Word a fault for the user. ijson's own message serves only to tell the usual slips apart."""
    if "overflow" in str(error).partition("\n")[0]:
        return f"a number at line {line_number} is too big"
    word = _NOT_A_NUMBER.search(str(error))
    if word:
        return f"at line {line_number}, {word[0]} is not a number"
    return f"its JSON breaks off or goes wrong at line {line_number}"


def _cleaned(text: str) -> str:
    """Drop the characters that a user could not have typed, except for the marks of emphasis."""
    if text.isprintable():
        return text
    return _BETWEEN_EMPHASIS.sub(lambda words: clean(words[0]), text)
