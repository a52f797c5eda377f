"""JSON that is too big to hold at once, read one value at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

MOST_IN_A_PIECE = 8 * 2**20  # characters
_MOST_VALUES_IN_A_PIECE = 500_000  # each costs far more in memory than it does in the file
_SPACE = re.compile(r"[ \t\r\n]*")
_MARGIN = 16  # so near the end of what has been read, a value or an error may be only a part of something


class Broken(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


class Oversized(Exception):
    """One value is more than may be held."""


def oversized(piece: str) -> bool:
    if len(piece) <= min(MOST_IN_A_PIECE, _MOST_VALUES_IN_A_PIECE):
        return False
    return len(piece) > MOST_IN_A_PIECE or sum(map(piece.count, "[{,")) > _MOST_VALUES_IN_A_PIECE


class Stream:
    def __init__(self, chunks: Iterator[str], decoder: json.JSONDecoder) -> None:
        self._chunks, self._decoder = chunks, decoder
        self._text, self._at, self._line = "", 0, 1

    def peek(self) -> str:
        """The next character that is not a space, if there is one."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut_short = error.pos > len(self._text) - _MARGIN or error.msg.startswith("Unterminated")
                if cut_short and oversized(self._text[self._at :]):
                    raise Oversized from error
                if not (cut_short and self._read_on()):
                    raise self._broken(error.pos) from error
                continue
            if end > len(self._text) - _MARGIN and self._read_on():
                continue
            if oversized(self._text[self._at : end]):
                raise Oversized
            self._at = end
            return value

    def keys(self) -> Iterator[str]:
        """Those of the object that comes next. The caller reads each one's value."""
        for _ in self._parts("{}"):
            if self.peek() != '"':
                raise self._broken(self._at)
            key = self.value()
            self._take(":")
            yield key

    def items(self) -> Iterator[Any]:
        """Those of the array that comes next."""
        for _ in self._parts("[]"):
            yield self.value()

    def end(self) -> None:
        self._take("")

    def _parts(self, brackets: str) -> Iterator[None]:
        self._take(brackets[0])
        if self.peek() != brackets[1]:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self._take(brackets[1])

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._broken(self._at)
        self._at += len(mark)

    def _read_on(self) -> bool:
        """Double what is in hand, so that a long value is not parsed afresh for every chunk."""
        more, wanted = [], len(self._text) - self._at
        for chunk in filter(None, self._chunks):
            more.append(chunk)
            if (wanted := wanted - len(chunk)) <= 0:
                break
        if more:
            self._line += self._text.count("\n", 0, self._at)
            self._text, self._at = "".join([self._text[self._at :], *more]), 0
        return bool(more)

    def _broken(self, at: int) -> Broken:
        return Broken(self._line + self._text.count("\n", 0, at))
