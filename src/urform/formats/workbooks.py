"""Spreadsheet files: xlsx, xls and ods in, and xlsx out."""

import errno
import io
import math
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from numbers import Real
from typing import Any

from urform.core.errors import InputError, OutputError, Place
from urform.core.table import cell_text
from urform.formats.delimited import INVISIBLE

MOST_UNPACKED_BYTES = 500_000_000
MOST_CELLS = 50_000_000
NO_DATE = datetime(2000, 1, 1)
_XLSX_ROWS, _XLSX_COLUMNS, _XLSX_CELL_LENGTH = 1_048_576, 16_384, 32_767
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>/]*>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def workbook_rows(data: bytes, place: Place) -> Iterator[tuple[str, list[list[str]]]]:
    """Each sheet's name, and its cells as text from A1 on."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(_ZIP):
            _refuse_oversized(zipfile.ZipFile(io.BytesIO(data)), place)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        has_merges = b"opendocument" not in data[:100]  # calamine reads none from ods, whose first entry says so
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
            last_row, last_column = sheet.end or (0, 0)
            refuse_too_many_cells(last_row + 1, last_column + 1, place)
            rows = [[typed_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            for first, last in sheet.merged_cell_ranges if has_merges else []:
                _fill_merged(rows, *first, *last)
            yield unicodedata.normalize("NFC", name).strip(), rows
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, NotImplementedError) as error:
        cause = f"This is not a workbook that can be opened ({error})."
        remedy = "Save it again as xlsx or CSV, without a password. If it is a zip archive, unpack it first."
        raise InputError(cause, remedy, place) from error


def _fill_merged(rows: list[list[str]], top: int, left: int, bottom: int, right: int) -> None:
    """A merged cell counts in each row, and in each column unless it opens its row, as a title does."""
    if top < len(rows) and left < len(rows[top]):
        width = min(right + 1, len(rows[top])) - left if any(rows[top][:left]) else 1
        for row in rows[top : bottom + 1]:
            row[left : left + width] = [rows[top][left]] * width


def refuse_too_many_cells(height: int, width: int, place: Place) -> None:
    if height * width > MOST_CELLS:
        cause = f"The table spans {height:,} rows and {width:,} columns; the limit is {MOST_CELLS:,} cells."
        raise InputError(cause, "Delete stray cells far from the table, or split it.", place)


def column_letters(index: int) -> str:
    """A spreadsheet's name for the column at this position, counted from 0."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def xlsx_bytes(header: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    """One sheet in which text is never a formula. The same table gives the same bytes."""
    if len(rows) >= _XLSX_ROWS or len(header) > _XLSX_COLUMNS:
        raise OutputError("The table has more rows or columns than a workbook can hold.", "Write it as .tsv.")

    def fill(book: Any) -> None:
        sheet = book.create_sheet("Urform")
        sheet.freeze_panes = "A2"
        for index, column in enumerate(zip(header, *rows[:200], strict=False)):
            sheet.column_dimensions[column_letters(index)].width = min(max(len(cell_text(c)) for c in column) + 3, 40)
        for row in (header, *rows):
            sheet.append(list(sheet_cells(sheet, row)))

    return workbook_bytes(fill)


def workbook_bytes(fill: Callable[[Any], None]) -> bytes:
    """A new workbook, once `fill` has written its sheets."""
    from lxml.etree import SerialisationError
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    book, archive = Workbook(write_only=True), io.BytesIO()
    book.properties.created = book.properties.modified = NO_DATE
    try:
        fill(book)
        ExcelWriter(book, zipfile.ZipFile(archive, "w")).save()
    except SerialisationError as error:  # the sheets pass through temporary files, and lxml says IO_ENOSPC
        for sheet in book:
            for _ in ("rows", "file"):  # left open, each would raise again when it is collected
                with suppress(Exception):
                    sheet.close()
        code = getattr(errno, str(error).removeprefix("IO_"), errno.EIO)
        raise OSError(code, os.strerror(code)) from error
    return undated(archive)


def undated(archive: io.BytesIO) -> bytes:
    """A zip archive without the times at which its files were written."""
    packed = io.BytesIO()
    with zipfile.ZipFile(archive) as source, zipfile.ZipFile(packed, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def sheet_cells(sheet: Any, row: Iterable[object]) -> Iterator[object]:
    from openpyxl.cell import WriteOnlyCell

    for value in row:
        if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
            yield float(cell_text(value))
            continue
        text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", INVISIBLE.sub("", cell_text(value)))
        if len(text) > _XLSX_CELL_LENGTH:
            raise OutputError("A cell is longer than a workbook can hold.", "Write the table as .tsv.")
        if text.startswith(("=", "#", "+", "-", "@")):
            cell = WriteOnlyCell(sheet, text)
            cell.data_type, cell.quotePrefix = "s", True
            yield cell
        else:
            yield text or None


def typed_text(cell: object) -> str:
    """A cell's value as it was typed: 12, not 12.0."""
    if isinstance(cell, str):
        cleaned = INVISIBLE.sub("", cell).replace("\xa0", " ").replace("\r", "")
        return unicodedata.normalize("NFC", cleaned).strip()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell).upper()


def _refuse_oversized(archive: zipfile.ZipFile, place: Place) -> None:
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
        cause = f"The workbook unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB."
        raise InputError(cause, "Save the sheet that you need as CSV.", place)
    # calamine sets aside memory for the whole rectangle around a sheet's cells before it reports their extent.
    for name in archive.namelist():
        if "worksheets/" in name and (cells := _FILLED_CELL.findall(archive.read(name))):
            last = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters))
            width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))
            refuse_too_many_cells(max(int(row) for _, row in cells), width, place)
