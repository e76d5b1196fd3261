import openpyxl
import pytest


@pytest.fixture
def saved(tmp_path):
    """Save text, with `|` for a tab."""

    def save(text, name="words.tsv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.replace("|", "\t").encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def workbook(tmp_path):
    """Save sheets given as text, with `|` between cells."""

    def save(merged=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, text in sheets.items():
            sheet = book.create_sheet(name)
            for line in text.split("\n"):
                sheet.append([int(cell) if cell.isdigit() else cell or None for cell in line.split("|")])
            for cells in merged:
                sheet.merge_cells(cells)
        book.save(tmp_path / "words.xlsx")
        return tmp_path / "words.xlsx"

    return save
