"""Reading an exported file, one document or entry at a time.

A file that exceeds the limits in `contents.py` is refused. No file that `packing.py` writes exceeds them.
"""

import codecs
import gzip
import json
import zlib
from collections import Counter
from collections.abc import Generator, Iterator
from io import BufferedIOBase, BytesIO
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError

from bot.common.archive import contents, pieces
from bot.common.archive.contents import FORMAT, ExportedDocument, ExportedEntry, Outline
from bot.common.archive.pieces import Piece
from bot.core import validation_messages
from bot.core.documents import Model
from bot.core.refusal import Refusal
from bot.core.text import clip, code

M = TypeVar("M", bound=Model)

MOST_UPLOADED = 25 * 2**20  # bytes; more than an export has, as an editor may have indented the file
_CHUNK_SIZE = 2**18  # bytes
_GZIP_SIGNATURE = b"\x1f\x8b"

_NOT_AN_EXPORT = f"That file is not a Haversack campaign. Use one from {code('/game export')}."


class ArchiveFile:
    """An uploaded file. Run `survey` to its end before reading `documents` and `history`."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        # If the file has our name in it, a fault is damage, and not a sign of another program's file.
        self._mentions_haversack = False
        self._list_lengths: Counter[str] = Counter()  # by the list's field: `documents` or `history`

    @property
    def length(self) -> int:
        """How many documents and entries the survey found."""
        return self._list_lengths.total()

    def survey(self) -> Generator[None, None, Outline]:
        """Check the file against the limits before anything costly is done, and return the file's outline.

        This generator yields often, so that its caller can let other work run.
        """
        yield from self._check_size()
        top_fields: dict[str, Any] = {}
        history_rows = 0
        for piece in self._pieces(top_fields):
            self._list_lengths[piece.field] += 1
            if piece.field == "history":
                history_rows += _rows_for_entry(piece.value)
            if history_rows > contents.MOST_ROWS:
                raise too_big(f"its history has over {contents.MOST_ROWS:,} entries and mentions")
            yield
        return _outline(top_fields)

    def documents(self) -> Iterator[ExportedDocument]:
        return self._items("documents", ExportedDocument)

    def history(self) -> Iterator[ExportedEntry]:
        return self._items("history", ExportedEntry)

    def _check_size(self) -> Iterator[None]:
        size = 0
        values = 0
        for chunk in self._unpacked_chunks():
            size += len(chunk)
            values += contents.values_in(chunk)
            if b'"haversack"' in chunk.replace(b"\0", b""):  # UTF-16 has a zero byte beside each letter.
                self._mentions_haversack = True
            if size > contents.MOST_UNPACKED:
                raise too_big(f"it unpacks to over {contents.MOST_UNPACKED // 2**20} MB")
            if values > contents.MOST_VALUES:
                raise too_big(f"it holds over {contents.MOST_VALUES:,} values")
            yield

    def _items(self, field: str, model: type[M]) -> Iterator[M]:
        """Validate the items of one of the file's two lists. Reading stops at the list's last item."""
        values = (piece.value for piece in self._pieces({}) if piece.field == field)
        for index, value in enumerate(islice(values, self._list_lengths[field])):
            yield _validated(model, value, f"{field}.{index}")

    def _pieces(self, top_fields: dict[str, Any]) -> Iterator[Piece]:
        """Read the file from its start with `pieces.read_pieces`, and turn each fault into a refusal."""
        try:
            yield from pieces.read_pieces(self._text_chunks(), top_fields)
        except pieces.NotAnObject as error:
            raise Refusal(_NOT_AN_EXPORT) from error
        except pieces.SurplusField as error:
            raise self._unreadable(f"it has one field too many: {code(clip(error.field, 80))}") from error
        except pieces.BrokenJson as error:
            raise self._unreadable(str(error)) from error
        except pieces.Oversized as error:
            raise too_big("one of its documents or entries is bigger than play can make it") from error
        except UnicodeError as error:
            raise self._unreadable("it was not saved as UTF-8") from error

    def _unreadable(self, cause: str) -> Refusal:
        if self._mentions_haversack:
            return damaged(cause)
        return Refusal(_NOT_AN_EXPORT)

    def _unpacked_chunks(self) -> Iterator[bytes]:
        file: BufferedIOBase = BytesIO(self._data)
        if self._data.startswith(_GZIP_SIGNATURE):
            file = gzip.GzipFile(fileobj=file)
        try:
            while chunk := file.read(_CHUNK_SIZE):
                yield chunk
        except (OSError, EOFError, zlib.error) as error:
            raise damaged("it cannot be unpacked") from error

    def _text_chunks(self) -> Iterator[str]:
        chunks = self._unpacked_chunks()
        first_chunk = next(chunks, b"")
        decoder = codecs.getincrementaldecoder(json.detect_encoding(first_chunk))()
        yield decoder.decode(first_chunk).lstrip("\ufeff")  # Some editors add a second byte order mark.
        for chunk in chunks:
            yield decoder.decode(chunk)
        yield decoder.decode(b"", final=True)


def damaged(cause: str) -> Refusal:
    return Refusal(f"That file is damaged: {cause}. Mend it, or use another from {code('/game export')}.")


def too_big(cause: str) -> Refusal:
    return Refusal(
        f"That file is too big: {cause}, which is more than any export. Use one from {code('/game export')}."
    )


def too_new() -> Refusal:
    return Refusal("That file comes from a newer Haversack. Ask whoever runs this bot to upgrade it.")


def describe_fault(error: ValidationError, outer_path: str = "") -> str:
    """Say where the first invalid value is, as in "at history.3.at", and what is wrong with the value."""
    first_fault = error.errors(include_input=False)[0]
    path = ".".join(str(step) for step in (outer_path, *first_fault["loc"])).strip(".")
    description = validation_messages.reason_for(error)
    if path:
        description = f"at {code(clip(path, 80))}, {description}"
    return clip(description, 300)


def _rows_for_entry(entry: Any) -> int:
    """The database rows that an entry will take: one, and one more for each character that it is about.

    The entry is not yet validated, and so may be any JSON value.
    """
    if isinstance(entry, dict) and isinstance(entry.get("about"), dict):
        return 1 + len(entry["about"])
    return 1


def _outline(top_fields: dict[str, Any]) -> Outline:
    if top_fields.pop("haversack", None) != "campaign":
        raise Refusal(_NOT_AN_EXPORT)
    file_format = top_fields.pop("format", None)
    if type(file_format) is not int or file_format < 1:  # `isinstance` would take JSON's `true` for a number.
        raise damaged("it does not say which format it is in")
    if file_format > FORMAT:
        raise too_new()
    return _validated(Outline, top_fields, "")


def _validated(model: type[M], value: Any, path: str) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise damaged(describe_fault(error, path)) from error
