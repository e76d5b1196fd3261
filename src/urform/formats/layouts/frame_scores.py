"""The evidence that a sheet is a wide table with its concepts in a certain line."""

from itertools import pairwise
from statistics import fmean

from urform.formats.headings import ALSO_CONCEPTS, parse_heading
from urform.formats.layouts.description import CONCEPT, lines_with
from urform.formats.layouts.evidence import Line, concept_score, kinship, likeness, neighbour_likeness
from urform.formats.layouts.frames import SHORT_NAMES, Frame, Grid
from urform.formats.layouts.glosses import BASIC, core, names_gloss_language
from urform.formats.tables import HEADER_DEPTH

IMPOSSIBLE = -20.0
#: The score of a line that the user named.
SAID = 6.0
_MARGIN = 12  # lines at a table's edge among which the concepts are looked for


def frames(grid: Grid) -> list[Frame]:
    """One for each column that may hold the concepts."""
    said, count = grid.said, len(grid.columns)
    if lines_with(said.rows, "concept") or lines_with(said.columns, "language", "reflexes"):
        return []
    if labels := lines_with(said.columns, "concept")[:1]:
        return [Frame(grid, labels[0])]
    if grid.turned:
        sizes = [len(column) - column.count("") for column in grid.columns[:HEADER_DEPTH]]
        labels = [at for at, size in enumerate(sizes) if 6 * size > max(sizes) and at < count - 1][: _MARGIN // 2]
    else:
        headings = (own for row in grid.rows[:5] for own in enumerate(row[:500]))
        named = [
            column
            for column, cell in headings
            if parse_heading(cell).topic == "concept" or (cell == "English" and column < 2 * _MARGIN)
        ]
        labels = sorted({*range(min(count, _MARGIN)), *range(max(count - 2, 0), count), *named[:6]})
    return [Frame(grid, label) for label in labels if said.columns.get(label, CONCEPT) == CONCEPT]


def is_promising(frame: Frame) -> bool:
    """A quick test, which settles most tables: whether the line is headed as concepts or has English glosses."""
    cells = frame.columns[frame.label]
    if frame.is_said or any(parse_heading(cell).topic == "concept" for cell in cells[:4]):
        return True
    return 5 * sum(core(cell) in BASIC for cell in cells[:30]) > len(cells[:30]) - cells[:30].count("")


def label_score(frame: Frame, thorough: bool) -> float:
    """The evidence of the two lines of names."""
    if not frame.others or not frame.down(frame.label).sample:
        return IMPOSSIBLE
    names = _language_names(frame)
    if not names.sample:
        return IMPOSSIBLE
    return (SAID if frame.is_said else _concepts_score(frame, thorough)) + _languages_score(frame, names, thorough)


def coarseness(frame: Frame) -> float:
    """Among columns of glosses, one that repeats them under no heading of concepts has their semantic fields."""
    line = frame.down(frame.label)
    return 0 if parse_heading(frame.corner).topic == "concept" else 3 * (1 - line.variety) * line.glosses(False)


def _concepts_score(frame: Frame, thorough: bool) -> float:
    line, topic, header = frame.down(frame.label), parse_heading(frame.corner).topic, frame.rows[frame.top]
    if frame.turned and frame.corner and frame.corner in header[frame.label + 1 :]:
        line = Line([cell for column in (frame.label, *frame.further_labels) for cell in frame.down(column).cells])
    # `eye`, `eye IPA` and `eye cognate` name one concept.
    concepts = Line([parse_heading(cell).name or cell for cell in line.sample]) if frame.turned else line
    score = concept_score(concepts, frame.corner, "" if topic == "language" else topic, thorough)
    score -= 0.1 * min(frame.label, 5) + 2 * max(0.3 - line.fill, 0) + 4 * max(0.3 - concepts.variety, 0)
    above = (parse_heading(row[frame.label]).topic for row in frame.rows[: frame.start])
    score -= 5 * any(own in ("spelling", "transcription") for own in above)
    before = [(header[column], frame.down(column)) for column in range(min(frame.label, _MARGIN))]
    # A corner such as `Gloss` or `Language` mostly names the column below it, and sometimes the row beside it.
    if not frame.turned:
        has_rival = any(not name and own.holds_words and min(own.variety, own.fill) > 0.7 for name, own in before)
        is_own = topic == "concept" and parse_heading(frame.corner).name in set(header) - {""}  # `Samoan gloss`
        return score - (topic == "language") - 4 * (has_rival or is_own)
    is_headed = any(parse_heading(cell).topic == "language" for cell in header[: frame.label + 4])
    again = [(name, own) for name, own in before if name and name in header[frame.label :]]
    is_later_block = sum(own.holds_words for _, own in again) > 2 or header[frame.label] in dict(again)
    score += 2.5 * is_headed - 2 * (topic == "concept") - 8 * is_later_block
    is_a_name = frame.corner[:1].isupper() and not topic and not names_gloss_language(frame.corner)
    score -= 4 * (is_a_name and any(not name and own.fill > 0.9 and not own.share("digits") for name, own in before))
    return score - 5 * fmean([_is_heading(cell) for cell in set(concepts.sample)])


def _language_names(frame: Frame) -> Line:
    header, last = frame.rows[frame.top], len(frame.columns) - 1
    named = (column for column in frame.sampled if header[column])
    cells = (header[c] for c in named if frame.down(c).may_hold_words or frame.down(min(c + 1, last)).may_hold_words)
    return Line([name for cell in cells if (name := cell if cell.upper() in SHORT_NAMES else parse_heading(cell).name)])


def _languages_score(frame: Frame, names: Line, thorough: bool) -> float:
    corner, topic = frame.corner, parse_heading(frame.corner).topic
    score = 1.5 * names.capitalised * (1 - frame.capitalised / 2) - 6 * names.glosses(thorough)
    if lines_with(frame.said.rows, "language"):
        return SAID
    is_headed = topic == ("language" if frame.turned else "concept")
    score -= names.share("digits") * (1 if is_headed else 5) + 3 * names.share("prose")
    score -= 4 * (frame.turned and _names_recur(frame))
    passed = (frame.rows[row][frame.label] for row in range(frame.start) if row != frame.top)
    score -= 3 * sum(core(cell) in BASIC and not parse_heading(cell).topic for cell in passed)
    if not (topic or frame.is_said) and names.capitalised < 0.5:  # the header may be the first row of words
        score -= 8 * (core(corner) in BASIC and corner.lower() != "name")
        score -= 8 * (thorough and corner.islower() and likeness(names.sample, names.sample[1:]) > 0.5)
    return score


def _is_heading(cell: str) -> bool:
    topic = parse_heading(cell).topic
    return (
        bool(topic)
        and not cell[-1].isdigit()
        and core(cell) not in BASIC
        and (cell not in ALSO_CONCEPTS or topic == "form")
    )


def _names_recur(frame: Frame) -> bool:
    """Names come in runs or in blocks, but not each in every other row, as in a table with a row per word."""
    names = [name for column in frame.others[:2000] if (name := frame.rows[frame.top][column])]
    uses = len(names) / (len(frame.further_labels) + 1) / max(len(set(names)), 1)
    return uses > 2.5 or (uses >= 2 and not frame.subheadings and len(set(pairwise(names))) <= len(set(names)))


def body_score(frame: Frame) -> float:
    """Words for one concept resemble each other, and words of one language do not."""
    end = min(frame.further_labels, default=len(frame.columns))
    columns = [column for column in frame.others[:40] if column < end and frame.down(column).holds_words][:12]
    rows = [row for row in range(frame.start, len(frame.rows))[:60] if frame.across(row).holds_words]
    if len(rows) < 2 or not columns:
        return 0
    table = [[frame.rows[row][column] for column in columns] for row in rows]
    down = list(zip(*table, strict=True))
    lead = neighbour_likeness(down) - neighbour_likeness(table)
    noise = 0.03 + 0.4 / (len(rows) * len(columns)) ** 0.5
    score = (min(max(1.5 * lead / noise, -3), 3) + (len(frame.rows) >= 5 * len(frame.columns))) * (len(columns) > 1)
    is_named = parse_heading(frame.corner).topic in ("concept", "set", "proto") or frame.corner.lower() == "english"
    if is_named or frame.is_said or frame.down(frame.label).glosses(False) >= 0.5:
        return score
    labels = [frame.rows[row][frame.label] for row in rows]
    is_a_language = kinship(labels, down[:4]) > 0.2 and max(likeness(labels, own) for own in down[:4]) > 0.35
    return score - 7 * is_a_language
