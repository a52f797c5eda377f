"""Writing an export, a batch at a time.

Each batch is gzipped as it is added, so an export never takes more memory than the file that is sent.
"""

import gzip
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.common.archive import contents
from bot.common.archive.contents import FORMAT, ExportedDocument, ExportedEntry
from bot.core.refusal import Refusal
from bot.core.text import BOLD, MENTION, code, plural

SENDABLE = 10_000_000  # bytes; every server takes a file of 10 MiB

_EMPHASIS_MARK = re.compile(f"[{BOLD}-{MENTION}]")  # a range of characters that covers every mark
_SEPARATOR = ",\n"


@dataclass(frozen=True)
class Packed:
    data: bytes
    extension: str
    left_out: str = ""  # the words for what did not fit


class _Section(NamedTuple):
    """A stretch of the file's text, with what the text counts towards each limit of an import."""

    gzipped: bytes
    size: int  # in bytes, unpacked
    values: int
    history_rows: int


class _EntryLine(NamedTuple):
    text: str
    history_rows: int


class Packer:
    """Takes the documents, and then the history from its newest entry back, for as long as entries fit.

    The file has a line for each document and each entry, so that two exports can be compared.
    """

    def __init__(self, game: str, clock: int) -> None:
        top_fields = json.dumps({"haversack": "campaign", "format": FORMAT, "game": game, "clock": clock})
        # The object's closing brace is taken off, and `_closing` puts the brace back after the two lists.
        self._opening = _section(top_fields.removesuffix("}") + ',\n"documents": [\n')
        self._documents: list[_Section] = []
        self._between_lists = _section('\n],\n"history": [\n')
        self._history: list[_Section] = []  # newest first
        self._closing = _section("\n]}\n")
        self._entries_packed = 0
        self._images_left_out = False
        self.has_images = False  # whether any entry that was offered had undo images

    def add_documents(self, documents: Sequence[ExportedDocument]) -> None:
        """No document is ever left out, so the export is refused if these documents do not fit."""
        if not documents:
            return
        lines = [_escape_emphasis(document.model_dump_json()) for document in documents]
        text = _SEPARATOR.join(lines)
        if self._documents:
            text = _SEPARATOR + text
        section = _section(text)
        if any(contents.is_oversized(line) for line in lines) or not self._has_room_for(section):
            raise Refusal(
                "This campaign is too big for Discord to carry. Remove a large table with "
                f"{code('/table reset')}, or ask whoever runs this bot for a backup."
            )
        self._documents.append(section)

    def add_older_entries(self, entries: Sequence[ExportedEntry]) -> bool:
        """Add entries, given oldest first, before the entries so far. Return whether all of them fitted."""
        lines = []
        for entry in entries:
            if entry.images is not None:
                self.has_images = True
            text = _escape_emphasis(entry.model_dump_json(exclude_defaults=True))
            lines.append(_EntryLine(text, history_rows=1 + len(entry.about)))
        return self._add_entry_lines(lines)

    def start_again_without_images(self) -> None:
        """Drop the history, which the caller then adds again without its undo images."""
        self._history = []
        self._entries_packed = 0
        self._images_left_out = True

    def finish(self, entry_count: int) -> Packed:
        """The file: plain JSON if that fits, and else gzipped. `entry_count` is the history's length."""
        sections = self._sections()
        left_out = self._describe_left_out(entry_count)
        if sum(section.size for section in sections) <= SENDABLE:
            return Packed(
                b"".join(gzip.decompress(section.gzipped) for section in sections), "json", left_out
            )
        # Gzipped files that are joined end to end make one gzipped file.
        return Packed(b"".join(section.gzipped for section in sections), "json.gz", left_out)

    def _add_entry_lines(self, lines: list[_EntryLine]) -> bool:
        """Add as many of the newest lines as fit, which are found by halving. Return whether all fitted."""
        if not lines:
            return True
        text = _SEPARATOR.join(line.text for line in lines)
        if self._history:  # In the file, the newer entries that are packed already follow these entries.
            text += _SEPARATOR
        section = _section(text, history_rows=sum(line.history_rows for line in lines))
        if self._has_room_for(section) and not any(contents.is_oversized(line.text) for line in lines):
            self._history.append(section)
            self._entries_packed += len(lines)
            return True
        if len(lines) == 1:
            return False
        middle = len(lines) // 2
        older_lines = lines[:middle]
        newer_lines = lines[middle:]
        if not self._add_entry_lines(newer_lines):
            return False
        return self._add_entry_lines(older_lines)

    def _sections(self) -> list[_Section]:
        """The sections so far, in the file's order."""
        return [self._opening, *self._documents, self._between_lists, *reversed(self._history), self._closing]

    def _has_room_for(self, new_section: _Section) -> bool:
        """Whether Discord would still carry the file, and an import would still take the file."""
        sections = [*self._sections(), new_section]
        unpacked_size = sum(section.size for section in sections)
        gzipped_size = sum(len(section.gzipped) for section in sections)
        return (
            min(unpacked_size, gzipped_size) <= SENDABLE
            and unpacked_size <= contents.MOST_UNPACKED
            and sum(section.values for section in sections) <= contents.MOST_VALUES
            and sum(section.history_rows for section in sections) <= contents.MOST_ROWS
        )

    def _describe_left_out(self, entry_count: int) -> str:
        left_out = []
        if self._images_left_out:
            left_out.append("what undo needs")
        entries_left_out = entry_count - self._entries_packed
        if entries_left_out:
            left_out.append(f"the oldest {plural(entries_left_out, 'entry', 'entries')} of the history")
        return ", and ".join(left_out)


def _escape_emphasis(line: str) -> str:
    """The marks of emphasis are Unicode noncharacters, which editors balk at. Write each as a JSON escape."""
    if line.isascii():
        return line
    return _EMPHASIS_MARK.sub(lambda mark: f"\\u{ord(mark[0]):x}", line)


def _section(text: str, history_rows: int = 0) -> _Section:
    data = text.encode()
    gzipped = gzip.compress(data, compresslevel=6, mtime=0)
    return _Section(gzipped, len(data), contents.values_in(data), history_rows)
