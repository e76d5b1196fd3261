"""The alignments of a project, whose words come and go."""

from urform.align import align
from urform.core.wordlist import Wordlist
from urform.sounds import GAP


def align_around(words: Wordlist) -> Wordlist:
    """The list with every `ALIGNMENT` filled. Only sets that lack one are looked at, so an edit costs little."""
    cells, tokens = list(words.get("ALIGNMENT")), words["TOKENS"]
    sets = [rows.tolist() for rows in words.cognate_sets().values()]
    if unfinished := [row for rows in sets if len(rows) > 1 and not all(cells[row] for row in rows) for row in rows]:
        for row, cell in zip(unfinished, align(words.take(unfinished))["ALIGNMENT"], strict=True):
            cells[row] = cell
    for rows in sets:
        for row, cell in zip(rows, _without_empty_columns([cells[row] or tokens[row] for row in rows]), strict=True):
            cells[row] = cell
    return words.with_columns(ALIGNMENT=[cell or word for cell, word in zip(cells, tokens, strict=True)])


def _without_empty_columns(cells: list[str]) -> list[str]:
    """Words that have left a set leave such columns behind."""
    grid = [cell.split() for cell in cells]
    if GAP not in grid[0] or len(set(map(len, grid))) > 1:
        return cells
    columns = [column for column in zip(*grid, strict=True) if column.count(GAP) < len(column)]
    return [" ".join(row) for row in zip(*columns, strict=True)]
