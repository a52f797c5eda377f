"""Reading an exported file, a piece at a time. Whatever `packing` writes, this takes."""

import codecs
import gzip
import json
import zlib
from collections import Counter
from collections.abc import Generator, Iterator
from io import BytesIO
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError

from bot.common.archive import contents, pieces
from bot.common.archive.contents import FORMAT, Outline, Past, Saved
from bot.core import validation_messages
from bot.core.documents import Model
from bot.core.refusal import Refusal
from bot.core.text import clip, code

M = TypeVar("M", bound=Model)

MOST_UPLOADED = 25 * 2**20  # an editor may have spread it out
_CHUNK = 2**18  # bytes

_NOT_OURS = f"That file is not a Haversack campaign. Use one from {code('/game export')}."


class ArchiveFile:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._named = False  # it has our name in it, so a fault is damage and not another program's file
        self._lengths: Counter[str] = Counter()  # of the file's two lists, as the survey counted them

    @property
    def length(self) -> int:
        """How many documents and entries the survey found."""
        return self._lengths.total()

    def survey(self) -> Generator[None, None, Outline]:
        """Hold it to the limits and find its outline, before anything costly. Yields often."""
        size = values = 0
        for chunk in self._unpacked():
            size, values = size + len(chunk), values + contents.values_in(chunk)
            self._named = self._named or b'"haversack"' in chunk.replace(b"\0", b"")
            if size > contents.MOST_UNPACKED:
                raise too_big(f"it unpacks to over {contents.MOST_UNPACKED // 2**20} MB")
            if values > contents.MOST_VALUES:
                raise too_big(f"it holds over {contents.MOST_VALUES:,} values")
            yield
        top: dict[str, Any] = {}
        rows = 0
        for key, part in self._parts(top):
            self._lengths[key] += 1
            if key == "history":
                about = part.get("about") if isinstance(part, dict) else None
                rows += 1 + (len(about) if isinstance(about, dict) else 0)
                if rows > contents.MOST_ROWS:
                    raise too_big(f"its history has over {contents.MOST_ROWS:,} entries and mentions")
            yield
        return _outline(top)

    def documents(self) -> Iterator[Saved]:
        return self._items("documents", Saved)

    def history(self) -> Iterator[Past]:
        return self._items("history", Past)

    def _items(self, field: str, model: type[M]) -> Iterator[M]:
        """Validate the items of one of the file's two lists. Reading stops at the list's last item."""
        values = (value for key, value in self._parts({}) if key == field)
        for index, value in enumerate(islice(values, self._lengths[field])):
            yield _validated(model, value, f"{field}.{index}")

    def _parts(self, top: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        """What is in its two lists. All else goes into `top`."""
        try:
            yield from pieces.read_pieces(self._text(), top)
        except pieces.NotAnObject as error:
            raise Refusal(_NOT_OURS) from error
        except pieces.SurplusField as error:
            raise self._unreadable(f"it has one field too many: {code(clip(error.field, 80))}") from error
        except pieces.BrokenJson as error:
            raise self._unreadable(str(error)) from error
        except pieces.Oversized as error:
            raise too_big("one of its documents or entries is bigger than play can make it") from error
        except UnicodeError as error:
            raise self._unreadable("it was not saved as UTF-8") from error

    def _unreadable(self, cause: str) -> Refusal:
        return damaged(cause) if self._named else Refusal(_NOT_OURS)

    def _unpacked(self) -> Iterator[bytes]:
        raw = BytesIO(self._data)
        file = gzip.GzipFile(fileobj=raw) if self._data.startswith(b"\x1f\x8b") else raw
        try:
            while chunk := file.read(_CHUNK):
                yield chunk
        except (OSError, EOFError, zlib.error) as error:
            raise damaged("it cannot be unpacked") from error

    def _text(self) -> Iterator[str]:
        chunks = self._unpacked()
        first = next(chunks, b"")
        decoder = codecs.getincrementaldecoder(json.detect_encoding(first))()
        yield decoder.decode(first).lstrip("\ufeff")
        yield from map(decoder.decode, chunks)
        yield decoder.decode(b"", final=True)


def damaged(cause: str) -> Refusal:
    return Refusal(f"That file is damaged: {cause}. Mend it, or use another from {code('/game export')}.")


def too_big(cause: str) -> Refusal:
    return Refusal(
        f"That file is too big: {cause}, which is more than any export. Use one from {code('/game export')}."
    )


def too_new() -> Refusal:
    return Refusal("That file comes from a newer Haversack. Ask whoever runs this bot to upgrade it.")


def fault(error: ValidationError, within: str = "") -> str:
    first = error.errors(include_input=False)[0]
    where = ".".join(map(str, [within, *first["loc"]])).strip(".")
    return clip(f"at {code(clip(where, 80))}, " * bool(where) + validation_messages.why(error), 300)


def _outline(top: dict[str, Any]) -> Outline:
    if top.pop("haversack", None) != "campaign":
        raise Refusal(_NOT_OURS)
    written_as = top.pop("format", None)
    if type(written_as) is not int or written_as < 1:
        raise damaged("it does not say which format it is in")
    if written_as > FORMAT:
        raise too_new()
    return _validated(Outline, top, "")


def _validated(model: type[M], part: Any, where: str) -> M:
    try:
        return model.model_validate(part)
    except ValidationError as error:
        raise damaged(fault(error, where)) from error
