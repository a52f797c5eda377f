"""The cells of an xlsx workbook, which is a zip archive of XML parts."""

import io
import zipfile
from datetime import date
from typing import IO, Any, NamedTuple

from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import (
    MOST_BYTES,
    MOST_TITLE_LINES,
    Grid,
    Line,
    matching_titles,
    number_lines,
    quote_some,
)
from bot.core.tables.formats.headers import find_header, has_roll
from bot.core.tables.formats.sources.workbook_size import ElementCounter

_ZIP_SIGNATURE = b"PK\x03\x04"
_MOST_UNPACKED_BYTES = 5 * MOST_BYTES
_MOST_BYTES_UNPACKED_IN_ALL = 3 * _MOST_UNPACKED_BYTES  # openpyxl opens some parts more than once
_MOST_SHEETS_READ = 10
_MOST_COLUMNS_READ = 100


class _Sheet(NamedTuple):
    worksheet: Any  # openpyxl's
    lines: list[Line]
    has_unread_columns: bool


class _RationedArchive(zipfile.ZipFile):
    """An archive that limits how much is unpacked in all.

    Thousands of sheets can name one large part, which would otherwise be unpacked once for each sheet.
    """

    unpacked_bytes = 0

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **options: Any) -> IO[bytes]:
        part = name
        if isinstance(part, str):
            part = self.getinfo(part)
        self.unpacked_bytes += part.file_size
        if self.unpacked_bytes > _MOST_BYTES_UNPACKED_IN_ALL:
            raise ValueError("its parts are used over and over")
        return super().open(name, *args, **options)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP_SIGNATURE)


def read_workbook(name: str, data: bytes) -> Grid:
    """Read the sheet with the table's name, else the first with a header or rolls, else the first in use."""
    try:
        _check_archive(data)
        return _read_best_sheet(name, _open_worksheets(data))
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no single exception for a damaged file
        raise Refusal("That file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise Refusal("That workbook unpacks to more than 5 MB. Save the table by itself, or as CSV.")
        counter = ElementCounter()
        for part in archive.infolist():
            with archive.open(part) as packed:
                counter.count_part(packed)


def _open_worksheets(data: bytes) -> list[Any]:
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = _RationedArchive(io.BytesIO(data))
    reader.read()
    return list(reader.wb.worksheets)


def _read_best_sheet(name: str, worksheets: list[Any]) -> Grid:
    visible = [worksheet for worksheet in worksheets if worksheet.sheet_state == "visible"]
    titles = [worksheet.title for worksheet in visible]
    named = [visible[position] for position in matching_titles(name, titles)]
    sheet = _first_with_a_table(named or visible)
    if sheet is None:
        return Grid([])

    left_out = []
    if sheet.has_unread_columns:
        left_out.append(f"any column past the {_MOST_COLUMNS_READ}th")
    other_titles = [worksheet.title for worksheet in worksheets if worksheet is not sheet.worksheet]
    if other_titles:
        title = sheet.worksheet.title[:40]
        left_out.append(f"every sheet but “{title}”: {quote_some(other_titles, 'sheets', most_shown=8)}")
    return Grid(sheet.lines, left_out=left_out)


def _first_with_a_table(worksheets: list[Any]) -> _Sheet | None:
    """Read sheets until a sheet has a header or rolls. Failing that, return the first that holds anything."""
    first_in_use = None
    for worksheet in worksheets[:_MOST_SHEETS_READ]:
        sheet = _read_sheet(worksheet)
        if find_header(sheet.lines) or any(has_roll(line) for line in sheet.lines[:MOST_TITLE_LINES]):
            return sheet
        if sheet.lines and first_in_use is None:
            first_in_use = sheet
    return first_in_use


def _read_sheet(worksheet: Any) -> _Sheet:
    has_unread_columns = (worksheet.max_column or 0) > _MOST_COLUMNS_READ
    worksheet.reset_dimensions()  # some programs write wrong dimensions
    rows = worksheet.iter_rows(max_col=_MOST_COLUMNS_READ, values_only=True)
    lines = number_lines([_cell_text(value) for value in row] for row in rows)
    return _Sheet(worksheet, lines, has_unread_columns)


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # the 15 digits that a spreadsheet shows, so 6.0 is `6` and 0.1 + 0.2 is `0.3`
    return str(value).replace("_x000D_", "")  # Excel's way to write a carriage return
