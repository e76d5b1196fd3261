"""A table in memory, which every reader of tables takes in place of a file."""

import re
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.formats.workbooks import typed_text

NAME = "<data frame>"
_OF_SEGMENTS = ("TOKENS", "SEGMENTS", "ALIGNMENT", "COGIDS")


@dataclass(frozen=True, eq=False)
class Frame:
    """Passes for a file's name until `read_sheets` takes its cells."""

    table: Table

    def __fspath__(self) -> str:
        return NAME

    def __str__(self) -> str:
        return NAME

    def grid(self) -> list[list[str]]:
        """The header and the rows, as a spreadsheet would hold them."""
        joints = [" " if name.upper() in _OF_SEGMENTS else ", " for name in self.table.header]
        return [list(map(_text, row, joints)) for row in (self.table.header, *self.table.rows)]


def is_pandas(value: object, *kinds: str) -> bool:
    """Whether the value is a `DataFrame`, a `Series` or the like. Nobody has one without importing pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, tuple(getattr(pandas, kind) for kind in kinds))


def table_of(data: Any) -> Table:
    """A result's table, or a data frame's. Its index gives columns, unless it is unnamed and of integers."""
    if isinstance(data, Tabular):
        return (data.stored() if isinstance(data, Wordlist) else data).table()
    header, labels = _header(data.columns), []
    for level, name in enumerate(data.index.names):
        values = data.index.get_level_values(level)
        if (values.inferred_type != "integer" and len(values)) if name is None else str(name) not in header:
            labels.append(("" if name is None else str(name), values))
    columns = [*(values for _, values in labels), *(column for _, column in data.items())]
    cells = [column.to_numpy(dtype=object, na_value=None).tolist() for column in columns]
    return Table([*(name for name, _ in labels), *header], list(zip(*cells, strict=True)))


def _header(columns: Any) -> list[str]:
    if type(columns).__name__ == "RangeIndex" and columns.name is None:  # the frame was given no header
        return [""] * len(columns)
    labels = [label if isinstance(label, tuple) else (label,) for label in columns]
    # A pivot puts the name of its values above every column.
    full = [label for label in labels if "" not in label]
    varying = [level for level in range(columns.nlevels) if len({label[level] for label in full}) > 1]
    if len(varying) > 1:
        remedy = "Give it one row of column names, or a row per word."
        raise InputError("The columns have several levels.", remedy, Place(NAME))
    level = varying[0] if varying else -1
    names = [typed_text(label[0] if label[level] == "" else label[level]) for label in labels]
    return [re.sub(r"^Unnamed: \d+$", "", name) for name in names]


def _text(cell: Any, joint: str) -> str:
    if cell is None or (isinstance(cell, float) and cell != cell):
        return ""
    if isinstance(cell, list | tuple) or (isinstance(cell, np.ndarray) and cell.ndim):
        return joint.join(filter(None, (_text(part, joint) for part in cell)))
    return typed_text(cell if isinstance(cell, float) else str(cell))
