"""Writing an export, a batch at a time.

Each batch is gzipped as it is added, so an export never takes more memory than the file that is sent.

A file has limited room. The documents come first, and are never left out. The newest undo images come next,
up to a tenth of the room. Then come the history's entries, newest first, and last the other undo images,
newest first.
"""

import gzip
import json
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.common.archive import contents, discord_ids
from bot.common.archive.contents import FORMAT, ExportedDocument, ExportedEntry, Image
from bot.common.archive.document_tally import DocumentTally, OverLimit
from bot.common.kinds import kinds_of
from bot.core.game import Game
from bot.core.refusal import Refusal
from bot.core.text import BOLD, MENTION, code, plural

SENDABLE = 10_000_000  # bytes; every server takes a file of 10 MiB

_SHARE_KEPT_FOR_UNDO = 0.1  # of the file's room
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
    entry_count: int = 0
    entries_with_images: int = 0


class _EntryLine(NamedTuple):
    text: str
    has_images: bool


class Packer:
    """Takes the documents, and then the history from its newest entry back, for as long as entries fit.

    The file has a line for each document and each entry, so that two exports can be compared.
    """

    def __init__(self, game: Game, clock: int) -> None:
        top_fields = json.dumps({"haversack": "campaign", "format": FORMAT, "game": game.key, "clock": clock})
        # The object's closing brace is taken off, and `_closing` puts the brace back after the two lists.
        self._opening = _section(top_fields.removesuffix("}") + ',\n"documents": [\n')
        self._documents: list[_Section] = []
        self._between_lists = _section('\n],\n"history": [\n')
        self._history: list[_Section] = []  # newest first
        self._closing = _section("\n]}\n")

        self._tally = DocumentTally(kinds_of(game))
        self._history_rows = 0
        self._whole_sections = 0  # how many sections, at the start of `_history`, have their undo images
        # The newest section that lost its images, as that section was before. `finish` gives some back.
        self._newest_stripped: _Section | None = None
        self._images_left_out = False

    @property
    def takes_images(self) -> bool:
        """Whether the next batch of history entries should be read from the database with its undo images.

        The history is added newest first. Once a batch has lost its images for lack of room, every older
        batch is written without images too, so reading those images would be wasted work.
        """
        return self._newest_stripped is None

    def add_documents(self, documents: Sequence[ExportedDocument]) -> None:
        """Add a batch of documents to the file.

        No document is ever left out, so the export is refused if the batch does not fit.
        """
        if not documents:
            return
        try:
            for document in documents:
                self._tally.add(document.kind, contents.compact(document.body))
        except OverLimit as error:
            raise Refusal(
                f"This campaign is too big to be imported again, as {error}. "
                "Remove what you no longer need, or ask whoever runs this bot for a backup."
            ) from error
        lines = [_document_line(document) for document in documents]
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
        """Add a batch of history entries, and return whether every entry of the batch fitted.

        The batch lists its entries oldest first, and is older than every batch that was added before.
        """
        offered_count = len(entries)
        lines = self._lines_that_an_import_takes(entries)
        entries = entries[offered_count - len(lines) :]
        if not entries:
            return offered_count == 0

        if self.takes_images:
            whole_section = _history_section(lines, position=len(self._history))
            if self._has_room_for(whole_section):
                self._history.append(whole_section)
                self._whole_sections += 1
                return len(entries) == offered_count
            self._note_stripped(whole_section)
        return self._add_without_images(entries) == offered_count

    def finish(self, entry_count: int) -> Packed:
        """Return the finished file: plain JSON if Discord can carry that much, and otherwise gzipped JSON.

        `entry_count` is the length of the whole history, and is used to say how many entries were left out.
        """
        self._give_images_back()
        sections = self._sections()
        left_out = self._describe_left_out(entry_count)
        if sum(section.size for section in sections) <= SENDABLE:
            return Packed(
                b"".join(gzip.decompress(section.gzipped) for section in sections), "json", left_out
            )
        # Gzipped files that are joined end to end make one gzipped file.
        return Packed(b"".join(section.gzipped for section in sections), "json.gz", left_out)

    def _lines_that_an_import_takes(self, entries: Sequence[ExportedEntry]) -> list[_EntryLine]:
        """Write a line of JSON for each entry that an import would accept, and return the lines oldest first.

        The entries are taken newest first. The first entry that is past an import's limits is left out, with
        every older entry. An entry that is too big only because of its undo images, such as the images of a
        huge table, is written without its images.
        """
        lines = []
        for entry in reversed(entries):
            line = _entry_line(entry, with_images=self.takes_images)
            if line.has_images and contents.is_oversized(line.text):
                line = _entry_line(entry, with_images=False)
                self._images_left_out = True
            self._history_rows += 1 + len(entry.about)
            if self._history_rows > contents.MOST_ROWS or contents.is_oversized(line.text):
                break
            lines.append(line)
        return lines[::-1]

    def _add_without_images(self, entries: Sequence[ExportedEntry]) -> int:
        """Add as many of a batch's newest entries as fit, with no undo images. Return how many were added.

        To make room, entries that are already in the file may lose their undo images.
        """
        lines = [_entry_line(entry, with_images=False) for entry in entries]

        def section_of_newest(count: int) -> _Section:
            return _history_section(lines[-count:], position=len(self._history))

        count = len(lines)
        section = section_of_newest(count)
        while not self._has_room_for(section) and self._has_images_to_spare():
            self._strip_oldest_whole_section()
        if not self._has_room_for(section):
            count = _most_that_fit(count, lambda count: self._has_room_for(section_of_newest(count)))
            if count == 0:
                return 0
            section = section_of_newest(count)
        self._history.append(section)
        return count

    def _has_images_to_spare(self) -> bool:
        return _fullness(self._history[: self._whole_sections]) > _SHARE_KEPT_FOR_UNDO

    def _strip_oldest_whole_section(self) -> None:
        self._whole_sections -= 1
        position = self._whole_sections
        whole_section = self._history[position]
        self._note_stripped(whole_section)
        lines = [_entry_line(entry, with_images=False) for entry in _entries_in(whole_section)]
        self._history[position] = _history_section(lines, position)

    def _note_stripped(self, whole_section: _Section) -> None:
        self._newest_stripped = whole_section
        if whole_section.entries_with_images:
            self._images_left_out = True

    def _give_images_back(self) -> None:
        """Fill the file's remaining room with the newest of the undo images that were left out.

        A whole section loses its images at once, which may free more room than was needed.
        """
        position = self._whole_sections
        if self._newest_stripped is None or position == len(self._history):
            return
        stripped_section = self._history.pop(position)
        entries = _entries_in(self._newest_stripped)[-stripped_section.entry_count :]
        bare_lines = [_entry_line(entry, with_images=False) for entry in entries]
        whole_lines = [_entry_line(entry, with_images=True) for entry in entries]

        def section_with_images(count: int) -> _Section:
            first_whole = len(entries) - count
            return _history_section(bare_lines[:first_whole] + whole_lines[first_whole:], position)

        count = _most_that_fit(len(entries), lambda count: self._has_room_for(section_with_images(count)))
        self._history.insert(position, section_with_images(count))

    def _sections(self) -> list[_Section]:
        """The sections so far, in the file's order."""
        return [self._opening, *self._documents, self._between_lists, *reversed(self._history), self._closing]

    def _has_room_for(self, new_section: _Section) -> bool:
        """Whether Discord would still carry the file, and an import would still take the file."""
        return _fullness([*self._sections(), new_section]) <= 1

    def _describe_left_out(self, entry_count: int) -> str:
        left_out = []
        if self._images_left_out:
            undoable_count = sum(section.entries_with_images for section in self._history)
            if undoable_count:
                left_out.append(f"what undo needs, except for {plural(undoable_count, 'recent change')}")
            else:
                left_out.append("what undo needs")
        entries_left_out = entry_count - sum(section.entry_count for section in self._history)
        if entries_left_out:
            left_out.append(f"the oldest {plural(entries_left_out, 'entry', 'entries')} of the history")
        return ", and ".join(left_out)


# Lines


def _document_line(document: ExportedDocument) -> str:
    written = document.model_copy(update={"body": discord_ids.as_strings(document.body)})
    return _escape_emphasis(written.model_dump_json())


def _entry_line(entry: ExportedEntry, *, with_images: bool) -> _EntryLine:
    images: list[Image] | None = None
    if with_images and entry.images is not None:
        images = [image.with_bodies(discord_ids.as_strings) for image in entry.images]
    text = entry.model_copy(update={"images": images}).model_dump_json(exclude_defaults=True)
    return _EntryLine(_escape_emphasis(text), has_images=images is not None)


def _escape_emphasis(line: str) -> str:
    """Write each mark of emphasis in a line as a JSON escape.

    The marks are Unicode noncharacters, which some text editors reject.
    """
    if line.isascii():
        return line
    return _EMPHASIS_MARK.sub(lambda mark: f"\\u{ord(mark[0]):x}", line)


# Sections


def _section(text: str) -> _Section:
    data = text.encode()
    gzipped = gzip.compress(data, compresslevel=6, mtime=0)
    return _Section(gzipped, len(data), contents.values_in(data))


def _history_section(lines: Sequence[_EntryLine], position: int) -> _Section:
    """A section of entries, given oldest first. `position` is 0 for the newest section of the history."""
    text = _SEPARATOR.join(line.text for line in lines)
    if position > 0:  # In the file, a newer section follows this section.
        text += _SEPARATOR
    entries_with_images = sum(line.has_images for line in lines)
    return _section(text)._replace(entry_count=len(lines), entries_with_images=entries_with_images)


def _entries_in(section: _Section) -> list[ExportedEntry]:
    text = gzip.decompress(section.gzipped).decode().removesuffix(_SEPARATOR)
    return [ExportedEntry.model_validate_json(line) for line in text.split(_SEPARATOR)]


def _fullness(sections: Sequence[_Section]) -> float:
    """The share of a file's room that the sections take, by whichever limit they come nearest to."""
    unpacked_size = sum(section.size for section in sections)
    gzipped_size = sum(len(section.gzipped) for section in sections)
    return max(
        min(unpacked_size, gzipped_size) / SENDABLE,
        unpacked_size / contents.MOST_UNPACKED,
        sum(section.values for section in sections) / contents.MOST_VALUES,
    )


def _most_that_fit(most: int, fits: Callable[[int], bool]) -> int:
    """The highest count from 1 to `most` that fits, found by halving. 0 if no count fits."""
    return bisect_left(range(1, most + 1), True, key=lambda count: not fits(count))
