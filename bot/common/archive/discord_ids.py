"""Discord ids in a file, where they are strings, and in a document, where they are numbers.

An id has up to 19 digits. JavaScript, and many other tools, read a JSON number as a double, which keeps about
16. Formats 1 and 2 wrote ids as numbers, so such a file may arrive with its ids rounded.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from bot.common.archive.contents import USER_ID_LIMIT, Json

# The fields of any document, in any version, that hold a Discord id or a list of Discord ids.
ID_FIELDS = ("owner", "users", "author", "gms", "gm_roles", "channels", "announce_channel", "announce_role")

_LARGEST_EXACT = 2**53  # A double holds every whole number up to this.
_DIGITS = re.compile(r"[0-9]{1,30}")


def as_strings(body: Json) -> Json:
    """Copy a document's body for an export, with each Discord id written as a string."""
    return _converted(body, _as_string)


def as_numbers(body: Json) -> Json:
    """Copy a document's body from an export of any format, with each Discord id turned into an integer."""
    return _converted(body, _as_number)


class RoundingCheck:
    """Finds out whether a tool has rounded the ids that a file holds as numbers.

    About one true id in 200 looks rounded by chance. But a tool rounds every number in the file, so a single
    id that a double could not have given shows that all the ids are whole.
    """

    def __init__(self) -> None:
        self._long_numbers: set[int] = set()

    def examine(self, body: Json) -> None:
        """Note the ids in a body, as the file has that body."""
        for field in ID_FIELDS:
            values = body.get(field)
            if not isinstance(values, list):
                values = [values]
            for value in values:
                if isinstance(value, int | float) and _LARGEST_EXACT < value < USER_ID_LIMIT:
                    self._long_numbers.add(_as_number(value))

    @property
    def rounded_ids(self) -> frozenset[int]:
        """The ids that were rounded. Empty if the file's ids are whole."""
        if all(_looks_rounded(number) for number in self._long_numbers):
            return frozenset(self._long_numbers)
        return frozenset()


def _looks_rounded(number: int) -> bool:
    return number == _as_a_tool_writes(float(number))


def _as_a_tool_writes(double: float) -> int:
    """Return the integer that a JSON tool would write after reading a long number as a double.

    Such a tool writes the fewest digits that tell the double from its neighbours, as `repr` does, and then
    fills the remaining places with zeros.
    """
    return int(Decimal(repr(double)))


def _converted(body: Json, convert: Callable[[Any], Any]) -> Json:
    converted = dict(body)
    for field in ID_FIELDS:
        if field not in body:
            continue
        if isinstance(body[field], list):
            converted[field] = [convert(value) for value in body[field]]
        else:
            converted[field] = convert(body[field])
    return converted


def _as_string(value: Any) -> Any:
    if isinstance(value, int):
        return str(value)
    return value


def _as_number(value: Any) -> Any:
    """Turn an id from a file into an integer.

    A value that is not an id is returned unchanged, for the document's own validation to refuse.
    """
    if isinstance(value, str) and _DIGITS.fullmatch(value):
        return int(value)
    if isinstance(value, float) and value.is_integer():  # Some tools write a large number as 9.1e+17.
        return _as_a_tool_writes(value)
    return value
