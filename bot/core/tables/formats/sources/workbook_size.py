"""Counting what a workbook holds before openpyxl builds any of it.

An empty cell takes four bytes of XML, and about a hundred times as much memory. So a limit on a workbook's
bytes is not enough.
"""

from contextlib import suppress
from typing import IO

from bot.core.refusal import Refusal

# The limits count XML elements. A cell is one element, and its value and its formula are one more each.
MOST_ELEMENTS = 400_000  # in the whole workbook
MOST_IN_A_RECORD = 50_000  # A row of Excel's full width, 16,384 cells, has fewer.
MOST_OUTSIDE_RECORDS = 50_000  # styles, merged ranges and the like, which openpyxl holds all at once

# A record is a row, or a text in the list of shared strings. openpyxl builds one record at a time.
_RECORD_TAGS = ("row", "si")
_CHUNK_SIZE = 2**16  # bytes


class ElementCounter:
    """Counts the elements of a workbook's parts, and refuses at the first element past a limit."""

    def __init__(self) -> None:
        self._total = 0
        self._outside_records = 0
        self._in_this_record = 0
        self._depth_in_record = 0  # 0 outside a record

    def count_part(self, part: IO[bytes]) -> None:
        """Count the elements of one XML part of the workbook.

        defusedxml also raises an error if the part declares entities, which can swell a file endlessly.
        """
        from defusedxml.ElementTree import DefusedXMLParser, ParseError

        self._depth_in_record = 0
        parser = DefusedXMLParser(target=self)
        with suppress(ParseError):  # a part such as a picture is not XML
            while chunk := part.read(_CHUNK_SIZE):
                parser.feed(chunk)
            parser.close()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """The parser calls this method as each element opens. `tag` begins with a namespace in braces."""
        self._total += 1
        if self._depth_in_record:
            self._depth_in_record += 1
            self._in_this_record += 1
        elif tag.rpartition("}")[2] in _RECORD_TAGS:
            self._depth_in_record = 1
            self._in_this_record = 0
        else:
            self._outside_records += 1

        if self._total > MOST_ELEMENTS or self._in_this_record > MOST_IN_A_RECORD:
            raise _too_much("too many cells, counting the empty ones")
        if self._outside_records > MOST_OUTSIDE_RECORDS:
            raise _too_much("too much formatting")

    def end(self, tag: str) -> None:
        """The parser calls this method as each element closes."""
        if self._depth_in_record:
            self._depth_in_record -= 1


def _too_much(what: str) -> Refusal:
    return Refusal(f"That workbook has {what}. Save the table by itself, or as CSV.")
