"""Documents as a workbook: a sheet for each part, with every table whole."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import Cell as SheetCell
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, NamedStyle

from urform.formats.documents.fitting import width
from urform.formats.documents.model import (
    Block,
    Cell,
    Document,
    Entry,
    Figure,
    Grid,
    Heading,
    Listing,
    Paragraph,
    Span,
    plain,
)
from urform.formats.workbooks import column_letters, sheet_cells, workbook_bytes

_WIDEST_COLUMN, _LINE, _MEASURED_ROWS, _ROW_HEIGHT = 60, 130, 2000, 15


class _Row(NamedTuple):
    cells: Sequence[Cell]
    style: str = ""
    in_table: bool = False


def workbook_document(document: Document) -> bytes:
    return workbook_bytes(lambda book: _fill(book, document))


def _fill(book: Workbook, document: Document) -> None:
    name = document.font or "Calibri"
    styles = [
        NamedStyle("Section", Font(name, 13, bold=True)),
        NamedStyle("Column", Font(name, 11, bold=True)),
        NamedStyle("Form", Font(name, 11, italic=True)),
        NamedStyle("Outline", Font("Courier New", 11)),
        NamedStyle("Wrapped", Font(name, 11), alignment=Alignment(wrap_text=True, vertical="top")),
    ]
    for style in styles:
        book.add_named_style(style)
    for part in document.parts:
        sheet = book.create_sheet(part.title)
        listing = next((block for block in part.blocks if isinstance(block, Listing)), None)
        rows = [row for block in ([listing] if listing else part.blocks) for row in _rows(block)]
        widths = _widths(rows)
        for at, own in enumerate(widths):
            sheet.column_dimensions[column_letters(at)].width = own
        if listing:
            sheet.freeze_panes = "A2"
            sheet.auto_filter.ref = f"A1:{column_letters(len(widths) - 1)}{len(rows) - 1}"
        for number, row in enumerate(rows, 1):
            if row.in_table and not listing:  # not every program fits a row to its lines when it opens a file
                lines = (plain(cell).split("\n") for cell in row.cells)
                tallest = max(sum(len(line) // _WIDEST_COLUMN + 1 for line in own) for own in lines)
                sheet.row_dimensions[number].height = _ROW_HEIGHT * tallest
            sheet.append(list(_cells(sheet, row)))


def _rows(block: Block) -> Iterator[_Row]:
    match block:
        case Heading(text):
            yield _Row([text], "Section")
        case Paragraph(text):
            # Text runs on over empty cells, so lines of their own keep the columns narrow.
            yield from (_Row([line]) for line in wrap(plain(text), _LINE, break_long_words=False))
            yield _Row([])
        case Entry(_, paragraphs):
            yield from (row for paragraph in paragraphs for row in _rows(paragraph))
        case Grid(header, rows, caption):
            yield from _rows(Paragraph(caption)) if caption else ()
            yield _Row(header, "Column", True)
            yield from (_Row(cells, "", True) for cells in rows)
            yield _Row([])
        case Figure(caption=caption, outline=outline):
            yield from _rows(Paragraph(caption))
            yield from (_Row([line], "Outline") for line in outline.splitlines())
        case Listing():
            yield from _rows(block.grid())


def _widths(rows: Sequence[_Row]) -> list[float]:
    """In Excel's unit, the width of a digit."""
    widths: dict[int, float] = {}
    for row in rows[:_MEASURED_ROWS]:
        for at, cell in enumerate(row.cells if row.in_table else ()):
            widths[at] = max(widths.get(at, 0), *map(width, plain(cell).split("\n")))
    return [min(1.8 * own + 4, _WIDEST_COLUMN) for own in widths.values()]


def _cells(sheet: Any, row: _Row) -> Iterator[object]:
    values = [cell if isinstance(cell, int | float) else plain(cell) for cell in row.cells]
    for cell, text, value in zip(row.cells, values, sheet_cells(sheet, values), strict=True):
        wraps = row.in_table and isinstance(text, str) and ("\n" in text or len(text) > _WIDEST_COLUMN)
        is_form = isinstance(cell, Span) and cell.style == "form"
        if value is not None and (style := row.style or ("Wrapped" if wraps else "Form" * is_form)):
            is_guarded = isinstance(value, SheetCell)
            styled: Any = value if is_guarded else WriteOnlyCell(sheet, value)
            styled.style = style
            if is_guarded:
                styled.quotePrefix = True
            yield styled
        else:
            yield value
