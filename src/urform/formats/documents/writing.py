"""A document or one table to a file, in the format that its extension names."""

from pathlib import Path

from urform.core.errors import OutputError, Place
from urform.formats.documents.latex import latex_document, latex_table
from urform.formats.documents.model import Document, Grid, Part
from urform.formats.output import output_file, write_text

DOCUMENT_EXTENSIONS = (".docx", ".tex", ".html", ".xlsx")
TYPESET_EXTENSIONS = (".docx", ".tex")


def document_extension(path: Path) -> str:
    if (extension := path.suffix.lower()) not in DOCUMENT_EXTENSIONS:
        remedy = "End the name in .docx, .tex, .html or .xlsx." + " Each prints as a PDF." * (extension == ".pdf")
        raise OutputError(f"A paper cannot be written as {extension or 'a folder'}.", remedy, Place(path.name))
    return extension


def write_document(document: Document, path: Path) -> None:
    match document_extension(path):
        case ".docx":
            from urform.formats.documents.word import word_bytes

            data = word_bytes(document)
        case ".xlsx":
            from urform.formats.documents.workbook import workbook_document

            data = workbook_document(document)
        case ".html":
            from urform.formats.documents.web import html_document

            data = html_document(document).encode()
        case _:
            data = latex_document(document).encode()
    with output_file(path) as draft:
        draft.write_bytes(data)


def write_grid(grid: Grid, path: Path) -> None:
    """For a paper of the user's own: LaTeX to `\\input`, or a Word file to copy from."""
    if path.suffix.lower() == ".tex":
        write_text(path, latex_table(grid))
    else:
        write_document(Document("", [Part("", [grid])]), path)
