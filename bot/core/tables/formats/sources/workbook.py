"""The cells of an xlsx workbook."""

import io
import zipfile
from contextlib import suppress
from datetime import date
from typing import IO, Any

from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import MOST_BYTES, TOP, Cells, Line, named_as, numbered, some_of
from bot.core.tables.formats.headers import find_header, has_roll

_MOST_UNPACKED = 5 * MOST_BYTES
_MOST_SHEETS = 10  # looked at
_WIDEST = 100  # columns looked at


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(name: str, data: bytes) -> Cells:
    """The sheet with the table's name, else the first with a header or rolls, else the first in use."""
    try:
        _check_archive(data)
        return _read_sheet(name, data)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged file
        raise Refusal("That file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise Refusal("That workbook unpacks to more than 5 MB. Save the table by itself, or as CSV.")
        for part in archive.infolist():
            with archive.open(part) as packed:
                _forbid_entities(packed)


def _forbid_entities(part: IO[bytes]) -> None:
    """Have defusedxml raise an error if the part declares entities, which can swell a file without limit.

    Entities are declared before the first element, so the rest of the part is not read.
    """
    from defusedxml.ElementTree import ParseError, iterparse

    with suppress(ParseError):  # a part such as a picture is not XML
        next(iterparse(part, events=["start"]))


class _Rationed(zipfile.ZipFile):
    """Thousands of sheets can name one large part, which would then be unpacked for each."""

    unpacked = 0

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **options: Any) -> IO[bytes]:
        self.unpacked += (self.getinfo(name) if isinstance(name, str) else name).file_size
        if self.unpacked > 3 * _MOST_UNPACKED:
            raise ValueError("its parts are used over and over")
        return super().open(name, *args, **options)


def _read_sheet(name: str, data: bytes) -> Cells:
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = _Rationed(io.BytesIO(data))
    reader.read()
    sheets: list[Any] = reader.wb.worksheets
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    named = [visible[at] for at in named_as(name, [sheet.title for sheet in visible])]
    in_use: list[tuple[Any, list[Line], bool]] = []
    for sheet in (named or visible)[:_MOST_SHEETS]:
        too_wide = (sheet.max_column or 0) > _WIDEST
        sheet.reset_dimensions()  # some programs write wrong ones
        rows = sheet.iter_rows(max_col=_WIDEST, values_only=True)
        lines = numbered([_text(value) for value in row] for row in rows)
        if find_header(lines) or any(map(has_roll, lines[:TOP])):
            in_use = [(sheet, lines, too_wide)]
            break
        in_use += [(sheet, lines, too_wide)] if lines else []
    if not in_use:
        return Cells([])
    chosen, lines, too_wide = in_use[0]
    left_out = [f"any column past the {_WIDEST}th"] if too_wide else []
    if others := [sheet.title for sheet in sheets if sheet is not chosen]:
        left_out.append(f"every sheet but “{chosen.title[:40]}”: {some_of(others, 'sheets', 8)}")
    return Cells(lines, left_out=left_out)


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).replace("_x000D_", "")
