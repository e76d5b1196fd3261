"""The head of a table, as a notebook or a terminal shows it."""

from collections.abc import Sequence
from html import escape
from numbers import Real
from typing import Any

from urform.core.progress import counted

_ROWS, _COLUMNS, _CELL_LENGTH = 20, 30, 140


def table_html(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    cells, numeric = _head(header, rows)
    styles = [f"text-align:{'right' if right else 'left'};white-space:nowrap" for right in numeric]

    def line(row: list[str], tag: str) -> str:
        pairs = zip(styles, map(escape, row), strict=False)
        return "<tr>" + "".join(f'<{tag} style="{style}">{cell}</{tag}>' for style, cell in pairs) + "</tr>"

    body = "".join(line(row, "td") for row in cells[1:])
    table = f"<table><thead>{line(cells[0], 'th')}</thead><tbody>{body}</tbody></table>"
    return f'<div style="overflow-x:auto">{table}</div>{paragraphs([_extent(header, rows)])}'


def table_text(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    cells, numeric = _head(header, rows)
    widths = [max(map(len, column)) for column in zip(*cells, strict=False)]
    formats = [f"{'>' if right else '<'}{width}" for right, width in zip(numeric, widths, strict=True)]
    return "\n".join([*("  ".join(map(format, row, formats)).rstrip() for row in cells), _extent(header, rows)])


def paragraphs(lines: Sequence[object]) -> str:
    return "".join(f"<p>{escape(str(line))}</p>" for line in lines)


def notebook_html(*parts: str) -> str:
    """The classes keep Jupyter from reading what stands between two dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _head(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> tuple[list[list[str]], list[bool]]:
    """The cells that are shown, under their header, and which columns hold numbers."""
    shown = [row[:_COLUMNS] for row in (header, *rows[:_ROWS])]
    numeric = [any(isinstance(cell, Real) for cell in column) for column in zip(*shown, strict=False)]
    return [list(map(_short, row)) for row in shown], numeric


def _short(cell: object) -> str:
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.3g}" if abs(cell) < 100 else f"{cell:.1f}".removesuffix(".0")
    text = "" if cell is None else " ".join(str(cell).splitlines())
    return text if len(text) <= _CELL_LENGTH else text[: _CELL_LENGTH - 1].rsplit(" ", 1)[0] + "…"


def _extent(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    if len(rows) <= _ROWS and len(header) <= _COLUMNS:
        return counted(len(rows), "row")
    columns = f" and {_COLUMNS} of {len(header):,} columns" * (len(header) > _COLUMNS)
    return f"{min(len(rows), _ROWS)} of {counted(len(rows), 'row')}{columns}; .to_frame() gives all."
