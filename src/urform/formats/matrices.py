"""Square tables of numbers with the same names along both sides."""

import math
import os
from collections import Counter
from dataclasses import dataclass

import numpy as np

from urform.core.distances import Distances
from urform.core.errors import InputError, Place
from urform.core.progress import listed
from urform.formats.conversions import Source, loaded
from urform.formats.tables import HEADER_DEPTH, Sheet, number_in, read_sheets

_NO_VALUE = {"", "-", "–", "—", "?", "NA", "N/A"}


@dataclass(frozen=True, eq=False)
class Matrix:
    """`values[i, j]` stands in the row of `names[i]` and the column of `names[j]`; NaN for an empty cell."""

    names: tuple[str, ...]
    values: np.ndarray
    heading: str  #: the corner cell


def read_matrix(path: str | os.PathLike[str]) -> Matrix:
    """The first such table in the file. Its columns may stand in another order than its rows."""
    sheet, top = _header(read_sheets(path))
    header = sheet.rows[top]
    if header[0] and not header[-1] and header[0] == sheet.rows[top + 1][0]:  # R leaves out the corner cell
        header = ["", *header[:-1]]
    body = [index for index in range(top + 1, len(sheet.rows)) if _is_data(sheet.rows[index], header)]
    names, headings = [sheet.rows[index][0] for index in body], [name for name in header[1:] if name]
    if repeated := [name for side in (names, headings) for name, count in Counter(side).items() if count > 1]:
        raise InputError(f"The name {repeated[0]} stands twice.", "Give each its own name.", sheet.place(top))
    if lone := sorted(set(names) ^ set(headings)):
        cause = f"The table is not square: there is a row or a column, but not both, for {listed(lone)}."
        raise InputError(cause, "Put the same names along the top and down the left.", sheet.place(top))
    columns = [header.index(name, 1) for name in names]
    values = np.array([_numbers(sheet, index, columns, header) for index in body])
    return Matrix(tuple(names), values, header[0])


DistancesLike = Distances | Source


def as_distances(distances: DistancesLike, name: str = "distances") -> Distances:
    return loaded(distances, Distances, read_distances, name)


def read_distances(path: str | os.PathLike[str]) -> Distances:
    """A symmetric table, or one triangle of it."""
    found = read_matrix(path)
    values = np.where(np.isnan(found.values), found.values.T, found.values)
    np.fill_diagonal(values, np.nan_to_num(values.diagonal()))
    faults = {
        "is negative or infinite": (values < 0) | np.isinf(values),
        "is not 0, as in a table of similarities": np.diag(values.diagonal() != 0),
        "differs from the distance back": ~np.isclose(values, values.T, rtol=1e-4, equal_nan=True),
    }
    for fault, cells in faults.items():
        for a, b in np.argwhere(cells)[:1]:
            cause = f"The distance from {found.names[a]} to {found.names[b]} {fault}."
            raise InputError(cause, "Correct the table.", Place(path))
    return Distances(found.names, (values + values.T) / 2, found.heading or "DOCULECT")


def _header(sheets: list[Sheet]) -> tuple[Sheet, int]:
    """The row that shares most names with the first column below it."""

    def shared(sheet: Sheet, top: int) -> int:
        return len(set(filter(None, sheet.rows[top][1:])) & {row[0] for row in sheet.rows[top + 1 :]})

    rows = [(sheet, top) for sheet in sheets for top in range(min(HEADER_DEPTH, len(sheet.rows)))]
    best = max(rows, key=lambda row: shared(*row))
    if not shared(*best):
        remedy = "Put the same names along the top and down the left."
        raise InputError("This is not a square table with named rows and columns.", remedy, Place(sheets[0].file))
    return best


def _is_data(row: list[str], header: list[str]) -> bool:
    return any(row[1:]) or row[0] in header[1:]


def _numbers(sheet: Sheet, index: int, columns: list[int], header: list[str]) -> list[float]:
    row = sheet.rows[index]
    try:
        return [float(row[column]) for column in columns]
    except ValueError:
        return [math.nan if row[c] in _NO_VALUE else number_in(row[c], sheet.place(index, header[c])) for c in columns]
