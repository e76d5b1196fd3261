"""Any table for LaTeX."""

from urform.core.table import Table
from urform.formats.documents import latex
from urform.formats.documents.model import Grid


def latex_table(table: Table) -> str:
    return latex.latex_table(Grid.of(table))
