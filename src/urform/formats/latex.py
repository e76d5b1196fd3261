"""Tables for a paper, for XeLaTeX or LuaLaTeX and a font that has the IPA."""

import re

from urform.core.table import Table, cell_text

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {character: "{" + character + "}" for character in "[]*"}  # after \\ they would be its arguments
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {'"': r"\textquotedbl{}", "`": r"\textasciigrave{}"}
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")
)
# The marks that would join a second like them in a ligature are parted from it.
_SPECIAL = re.compile(rf"[{re.escape(''.join(map(chr, _ESCAPES)))}]|([-',])(?=\1)")
_WIDEST_UNWRAPPED = 40


def escape(text: str) -> str:
    """The text as LaTeX source that prints it and does nothing else."""
    return _SPECIAL.sub(lambda found: _ESCAPES.get(ord(found[0])) or found[0] + "{}", text)


def latex_table(table: Table) -> str:
    """A table to `\\input`, which breaks across pages."""
    columns = "".join(_column_type([row[index] for row in table.rows]) for index in range(len(table.header)))
    header, *body = (" & ".join(escape(cell_text(c)) for c in row) + r" \\" for row in [table.header, *table.rows])
    lines = [
        r"% Needs \usepackage{booktabs,longtable,fontspec}, a font with the IPA, and XeLaTeX or LuaLaTeX.",
        rf"\begin{{longtable}}{{{columns}}}",
        *(r"\toprule", header, r"\midrule", r"\endhead", r"\bottomrule", r"\endfoot"),
        *body,
        r"\end{longtable}",
    ]
    return "\n".join(lines) + "\n"


def _column_type(cells: list[object]) -> str:
    if cells and all(isinstance(cell, int | float) for cell in cells):
        return "r"
    return r"p{0.3\linewidth}" if any(len(cell_text(cell)) > _WIDEST_UNWRAPPED for cell in cells) else "l"
