"""Writing an export, a batch at a time. It is held deflated, so it never takes more memory than its file."""

import gzip
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.common.archive import contents
from bot.common.archive.contents import FORMAT, Past, Saved
from bot.core.refusal import Refusal
from bot.core.text import BOLD, MENTION, code, plural

SENDABLE = 10_000_000  # bytes; any server takes 10 MiB

_EMPHASIS = re.compile(f"[{BOLD}-{MENTION}]")


@dataclass(frozen=True)
class Packed:
    data: bytes
    extension: str
    left_out: str = ""


class _Piece(NamedTuple):
    deflated: bytes
    size: int
    values: int
    rows: int


class Packer:
    """Takes the documents, and then the history from its newest entry back, for as long as it fits.

    The file has a line for each document and entry, so that two exports can be compared.
    """

    def __init__(self, game: str, clock: int) -> None:
        head = {"haversack": "campaign", "format": FORMAT, "game": game, "clock": clock}
        self._front = [_piece(f'{json.dumps(head)[:-1]},\n"documents": [\n')]
        self._between, self._back = _piece('\n],\n"history": [\n'), _piece("\n]}\n")
        self._history: list[_Piece] = []  # newest first
        self._kept = 0
        self._bare = False
        self.has_images = False  # among the entries that it has been offered

    def add_documents(self, documents: Sequence[Saved]) -> None:
        lines = [_escaped(one.model_dump_json()) for one in documents]
        if not lines:
            return
        piece = _piece(",\n" * (len(self._front) > 1) + ",\n".join(lines))
        if any(map(contents.is_oversized, lines)) or not self._fits(piece):
            raise Refusal(
                "This campaign is too big for Discord to carry. Remove a large table with "
                f"{code('/table reset')}, or ask whoever runs this bot for a backup."
            )
        self._front.append(piece)

    def add_older(self, entries: Sequence[Past]) -> bool:
        """Take entries, which are oldest first. False if only the newer of them fitted, or none."""
        self.has_images = self.has_images or any(one.images is not None for one in entries)
        lines = [_escaped(one.model_dump_json(exclude_defaults=True)) for one in entries]
        return self._add(lines, [1 + len(one.about) for one in entries])

    def start_again_without_images(self) -> None:
        self._history, self._kept, self._bare = [], 0, True

    def finish(self, entries: int) -> Packed:
        """Plain JSON if that fits, and else gzipped. `entries` is how many the whole history has."""
        lost = entries - self._kept
        left_out = [
            *["what undo needs"] * self._bare,
            *[f"the oldest {plural(lost, 'entry', 'entries')} of the history"] * bool(lost),
        ]
        pieces = self._pieces()
        size = sum(one.size for one in pieces)
        if size <= SENDABLE:
            data = b"".join(gzip.decompress(one.deflated) for one in pieces)
            return Packed(data, "json", ", and ".join(left_out))
        # Gzipped files that are joined end to end make one gzipped file.
        return Packed(b"".join(one.deflated for one in pieces), "json.gz", ", and ".join(left_out))

    def _add(self, lines: list[str], rows: list[int]) -> bool:
        if not lines:
            return True
        piece = _piece(",\n".join(lines) + ",\n" * bool(self._history), sum(rows))
        if self._fits(piece) and not any(map(contents.is_oversized, lines)):
            self._history.append(piece)
            self._kept += len(lines)
            return True
        half = len(lines) // 2
        return bool(half) and self._add(lines[half:], rows[half:]) and self._add(lines[:half], rows[:half])

    def _pieces(self) -> list[_Piece]:
        return [*self._front, self._between, *reversed(self._history), self._back]

    def _fits(self, more: _Piece) -> bool:
        deflated, sizes, values, rows = zip(*self._pieces(), more, strict=True)
        return (
            min(sum(sizes), sum(map(len, deflated))) <= SENDABLE
            and sum(sizes) <= contents.MOST_UNPACKED
            and sum(values) <= contents.MOST_VALUES
            and sum(rows) <= contents.MOST_ROWS
        )


def _escaped(line: str) -> str:
    """Editors balk at noncharacters."""
    return line if line.isascii() else _EMPHASIS.sub(lambda mark: f"\\u{ord(mark[0]):x}", line)


def _piece(text: str, rows: int = 0) -> _Piece:
    data = text.encode()
    return _Piece(gzip.compress(data, compresslevel=6, mtime=0), len(data), contents.values_in(data), rows)
