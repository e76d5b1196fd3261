"""Text with a tab, comma, semicolon or bar between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from urform.core.table import cell_text

#: What copying from web pages and databases leaves in a text, unseen.
INVISIBLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff]")
_SAMPLED_LINES = 200
_QUOTED_CELL = re.compile(r'"(?<![^\t\n]")(?![\t\n])((?:[^"]++|"")*+)"(?![^\t\n])')
# A spreadsheet runs a CSV cell that begins like a formula, unless an apostrophe stands before it.
_FORMULA = re.compile(r"(?!-[\d.e+-]+$)'*[=+\-@].")


def split_rows(text: str) -> list[list[str]]:
    """A row of trimmed cells per line. The later lines of a cell with line breaks give empty rows."""
    text = INVISIBLE.sub("", text).replace("\xa0", " ")
    lines = text.split("\n")
    if "\n</" in text:
        _blank_blocks(lines)
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0], re.IGNORECASE):
        separator, lines[0] = declared[1], ""
    else:
        separator = _separator(lines)
    if '"' in text and (separator != "\t" or _is_quoted_tsv(text)):
        rows = list(_quoted_rows(lines, separator))
    else:
        rows = [line.split(separator) for line in lines]
    for row in rows:
        row[:] = map(str.strip, row)
    if separator in ",;" and re.search(r"'[=+\-@]", text):
        return [[cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row] for row in rows]
    return rows


def tsv_text(rows: Sequence[Sequence[object]]) -> str:
    """Without quoting, as LingPy and EDICTOR read it; a tab or line break in a cell becomes a space."""
    return "".join([_tsv_line(row) + "\n" for row in rows])


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """With the byte order mark by which Excel knows UTF-8."""
    out = io.StringIO()
    texts = (map(cell_text, row) for row in rows)
    csv.writer(out, lineterminator="\n").writerows(["'" * bool(_FORMULA.match(c)) + c for c in row] for row in texts)
    return "\ufeff" + out.getvalue()


def _tsv_line(row: Sequence[object]) -> str:
    cells = [cell if type(cell) is str else cell_text(cell) for cell in row]
    line = "\t".join(cells)
    if line.count("\t") >= len(cells) or "\n" in line or "\r" in line:
        return "\t".join(re.sub(r"[\t\r\n]+", " ", cell) for cell in cells)
    return line


def _blank_blocks(lines: list[str]) -> None:
    """LingPy keeps alignments, trees and settings between `<msa>` and `</msa>` and the like, beside its table."""
    opened: dict[str, int] = {}
    for number, line in enumerate(lines):
        if tag := re.match(r"<(/?)(msa|json|csv|dst|tre|nwk|scorer|taxa)\b.*>\s*$", line):
            if not tag[1]:
                opened[tag[2]] = number
            elif (start := opened.pop(tag[2], None)) is not None:
                lines[start : number + 1] = [""] * (number + 1 - start)


def _separator(lines: list[str]) -> str:
    """The one that cuts most lines into equally many cells; a tab for a file of one column."""
    sample = list(islice((line for line in lines if line.strip() and line[:2] != "# "), _SAMPLED_LINES))
    support = {"\t": (sum("\t" in line for line in sample), float("inf"))}
    for separator in ",;|":
        widths = Counter(len(row) for row in _quoted_rows(sample, separator) if len(row) > 1)
        support[separator] = max(((count, width) for width, count in widths.items()), default=(0, 0))
    best = max(support, key=support.__getitem__)
    return best if 2 * sum(best in line for line in sample) > len(sample) - 5 * (support[best][1] > 2) else "\t"


def _is_quoted_tsv(text: str) -> bool:
    """Whether the quotation marks are a spreadsheet's, and not the user's text, stress marks or ditto marks."""
    cells = _QUOTED_CELL.findall(text)
    if sum(cell.count('"') + 2 for cell in cells) != text.count('"'):
        return False
    if any("\n" in cell and ("\t" in cell or "\t" not in text) for cell in cells):
        return False
    header_end = text.find("\n", max(text.find("\t"), 0))
    return '"' in text[:header_end] or all(re.search('[,;"\t\n]', cell) for cell in cells)


def _quoted_rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    done = 0
    while done < len(lines):
        start, rest = done, (lines[index] + "\n" for index in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                yield row
                yield from ([] for _ in range(start + reader.line_num - done - 1))
                done = start + reader.line_num
        except csv.Error:  # A stray quotation mark is text, and must not swallow the rows below.
            yield lines[done].split(separator)
            done += 1
