"""Weighing the rival readings of a sheet, and refusing to choose where none clearly wins."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby

from urform.core.errors import InputError, Place, Problem
from urform.core.progress import listed
from urform.formats.cells import is_missing
from urform.formats.entries import Entries, filled_down
from urform.formats.headings import ALIASES, kind_of, parse_heading
from urform.formats.layouts.concept_lines import ConceptLines
from urform.formats.layouts.description import CONCEPT, Layout, form_lines, lines_with
from urform.formats.layouts.evidence import CODE, Reading, spread
from urform.formats.layouts.extraction import sheet_entries
from urform.formats.layouts.frame_scores import IMPOSSIBLE, body_score, coarseness, frames, is_promising, label_score
from urform.formats.layouts.frames import Frame, Grid
from urform.formats.layouts.glosses import BASIC, core, known_share
from urform.formats.layouts.language_lines import LanguageLines
from urform.formats.layouts.long import Records
from urform.formats.layouts.uneven_rows import refuse_shifted_cells
from urform.formats.tables import Sheet

#: In points of a reading's score: the least that is believed, the lead that it needs over a rival, and the score and
#: lead past which the slower evidence could change nothing.
_PLAUSIBLE, _LEAD, _CERTAIN = 1.75, 1.5, 6.0
_MOST_WORDS_IN_A_SLOT, _MOST_LANGUAGES_FOR_A_CONCEPT = 4, 40


@dataclass(frozen=True)
class Choice:
    """The likeliest layout of a sheet, and why it must not be used if it is not likely enough."""

    layout: Layout
    problems: tuple[Problem, ...] = ()
    error: InputError | None = None


def choose(sheet: Sheet, said: Layout, *, named_sheet: bool = False, is_minor: bool = False) -> Choice:
    """`said` is what the user has settled. With `named_sheet`, the sheet's name may be its language.

    A sheet that `is_minor` beside the others is passed over unless it is a word list at first sight.
    """
    _refuse_other_formats(sheet)
    is_exported = sheet.rows[0][:2] == ["CONCEPT", "COGID"] and all(row[1] for row in sheet.rows[:3])
    if is_exported and not said.shape and "DOCULECT" not in map(kind_of, sheet.rows[0]):
        said = replace(said, columns={0: CONCEPT} | said.columns, shape="sets")  # as `convert --wide` writes it
    records = Records(sheet, said, named_sheet)
    if records.is_standard and said.shape in (None, "words"):
        found = records.readings(False)
    else:
        rivals = _Rivals(sheet, said, records)
        found = rivals.ranked(False)
        if is_minor and (not found or found[0].score < _PLAUSIBLE):
            return Choice(said, error=InputError("No words were found.", "", Place(sheet.file, sheet=sheet.name)))
        if not found or found[0].score < _CERTAIN or (found[1:] and found[0].score - found[1].score < _CERTAIN):
            found = rivals.ranked(True)
    is_settled = said.shape or any(lines_with(own, "concept", "language") for own in (said.rows, said.columns))
    if not found or (found[0].score < _PLAUSIBLE and not is_settled):
        return Choice(found[0].layout if found else said, error=_no_reading(sheet, records, found))
    best = found[0]
    if found[1:] and best.score - found[1].score < _LEAD:
        return Choice(best.layout, error=_two_readings(sheet, found[:2]))
    try:
        if not said.shape:
            refuse_shifted_cells(sheet, best.layout)
        layout = _with_sets(sheet, best.layout, said)
    except InputError as error:
        return Choice(best.layout, error=error)
    top = min(layout.header_rows(), default=0)
    doubts = (
        (text, sheet.place(at) if is_row else sheet.place(top, sheet.letters(at))) for at, is_row, text in best.doubts
    )
    return Choice(layout, tuple(Problem("layout", text, place) for text, place in doubts))


def _refuse_other_formats(sheet: Sheet) -> None:
    opening, place = sheet.rows[0][0], Place(sheet.file)
    if opening.lower().startswith(("<table", "<html", "<!doctype", "{|", "\\begin", "\\documentclass")):
        remedy = "Open the page or document that it makes, and copy the table into a spreadsheet."
        raise InputError("This is HTML, wiki text or LaTeX, and no table of cells.", remedy, place)
    if opening.startswith(("\\", "<?xml", "<lift")):
        remedy = "Give a Toolbox or LIFT file to `urform dictionary`, which also drafts a profile for its spelling."
        raise InputError("This looks like a dictionary, not a word list.", remedy, place)


class _Rivals:
    def __init__(self, sheet: Sheet, said: Layout, records: Records) -> None:
        self.said, self.records, self.frames = said, records, list[list[Frame]]()
        self._readings: dict[Frame, Reading] = {}
        if said.shape == "words" or len(sheet.rows) < 2:
            return
        columns = list(zip(*sheet.rows, strict=True))
        if said.shape != "languages":
            self.frames.append(frames(Grid(sheet.rows, columns, said, False, {})))
        if said.shape in (None, "languages"):
            self.frames.append(frames(Grid(columns, sheet.rows, said.turned(), True, {})))

    def ranked(self, thorough: bool) -> list[Reading]:
        """The best reading of each kind. Unless `thorough`, by headings and English glosses alone."""
        found: list[Reading] = []
        best = []
        for own in self.frames:
            scores = {frame: label_score(frame, thorough) for frame in own if thorough or is_promising(frame)}
            leaders = sorted(scores, key=lambda frame: coarseness(frame) - scores[frame])[:3]
            scores = {frame: scores[frame] + (body_score(frame) if thorough else 0) for frame in leaders}
            best += sorted(scores.items(), key=lambda pair: coarseness(pair[0]) - pair[1])[:1]
        for frame, score in sorted(best, key=lambda pair: -pair[1]):
            # The roles of all lines take longest, and only a contender needs them.
            if score > max([IMPOSSIBLE / 2, *(own.score for own in found)]) - _CERTAIN:
                reading = self._readings[frame] = self._readings.get(frame) or _wide_reading(frame)
                found += [replace(reading, score=score + reading.score)] * (reading.score > IMPOSSIBLE)
        is_plainly_wide = any(own.score >= _CERTAIN and self._is_broad(own.layout) for own in found)
        if self.said.shape in (None, "words", "sets") and not is_plainly_wide:
            found += [own for own in self.records.readings(thorough) if self.said.shape in (None, own.layout.shape)]
        return sorted(found, key=lambda own: -own.score)

    def _is_broad(self, layout: Layout) -> bool:
        """Whether it has more columns of words than a table with a row per word has of anything."""
        rows = self.records.sheet.rows
        count, labels = len(form_lines(layout.columns, len(rows[0]))), lines_with(layout.columns, "concept", "language")
        is_varied = bool(labels) and 3 * len({row[labels[0]] for row in rows}) > len(rows)
        return (count > 20 or (count > 3 and is_varied)) and not {"language", "concept"} <= set(self.records.topics[:8])


def _wide_reading(frame: Frame) -> Reading:
    """Its score is for what the roles of the lines leave unexplained."""
    languages = LanguageLines(frame)
    columns, doubts = languages.roles()
    forms = lines_with(columns, "form")
    layout = Layout(ConceptLines(frame, columns).roles() | frame.said.rows, columns | frame.said.columns)
    topics = Counter(topic for name, topic in map(parse_heading, frame.rows[frame.top][:40]) if not name)
    has_long_header = not frame.turned and topics["form"] + topics["transcription"] == 1 and topics["language"] > 0
    concepts = frame.down(frame.label).cells[:2000]
    has_long_body = len(forms) < 3 and 2 * len(set(concepts)) <= len(concepts) and "" not in concepts
    score = -4 * has_long_header - 3 * has_long_body - 20 * max(languages.unread_share(layout.columns) - 0.55, 0)
    words = [cell for column in spread(forms, 6) for cell in frame.down(column).words.sample[:10]]
    score -= 12 * (len(forms) > 2 and known_share([own for own in words if not CODE.fullmatch(own)]) > 0.9)  # no words
    layout = replace(layout.turned(), shape="languages") if frame.turned else replace(layout, shape="concepts")
    return Reading(layout, score if forms else IMPOSSIBLE, tuple((line, frame.turned, text) for line, text in doubts))


def _with_sets(sheet: Sheet, layout: Layout, said: Layout) -> Layout:
    """Rows of one concept are sets if they share out its languages, and synonyms if the later ones only add words."""
    if layout.shape != "concepts":
        return layout
    if said.shape == "concepts":
        kept = {c: own._replace(holds="keep") for c, own in layout.columns.items() if own == ("set", 0)}
        return replace(layout, columns=layout.columns | kept | said.columns)
    label = lines_with(layout.columns, "concept")[0]
    if said.shape == "sets" or parse_heading(layout.heading(sheet, label)).topic in ("set", "proto"):
        return replace(layout, shape="sets")
    if lines_with(layout.columns, "set", "proto") or lines_with(layout.rows, "set"):
        return layout
    rows, columns = form_lines(layout.rows, len(sheet.rows)), form_lines(layout.columns, len(sheet.rows[0]))
    labels = filled_down([sheet.rows[row][label] for row in rows])
    runs = [[row for _, row in run] for _, run in groupby(zip(labels, rows, strict=True), key=lambda pair: pair[0])]
    alone = [
        is_missing(sheet.rows[first][column])
        for first, *later in runs
        for row in later
        for column in columns
        if not is_missing(sheet.rows[row][column])
    ]
    several = sum(len(run) > 1 for run in runs)
    if sum(alone) <= len(alone) / 20 or (
        several < 3 and not any(sheet.rows[run[-1]][label] for run in runs if run[1:]) and len(runs) > 20
    ):
        return layout
    if sum(alone) >= len(alone) / 5 and 20 * several >= len(runs):
        return replace(layout, shape="sets")
    cause = "Some concepts have several rows, which may be cognate sets or synonyms."
    place = sheet.place(next(run[1] for run in runs if len(run) > 1))
    raise InputError(cause, "Say which with --layout sets or --layout concepts.", place)


def _no_reading(sheet: Sheet, records: Records, found: list[Reading]) -> InputError:
    top, place = max(records.top, 0), Place(sheet.file, sheet=sheet.name)
    cells = list(filter(None, sheet.rows[top]))
    if len(sheet.rows[0]) == 1 and " " in sheet.rows[len(sheet.rows) // 2][0]:
        cause = "The table has one column: no tab, comma, semicolon or bar parts its cells."
        return InputError(cause, "Split it into columns in a spreadsheet, and save that.", place)
    kinds = {ALIASES.get(key) for key in records.keys}
    has = {"DOCULECT": "DOCULECT" in kinds, "CONCEPT": "CONCEPT" in kinds}
    has["FORM or TOKENS"] = bool(kinds & {"FORM", "TOKENS", "ALIGNMENT"})
    if sum(has.values()) > 1 and top + 1 == len(sheet.rows):
        return InputError("There are no words under the header.", "Add a row for each word.", sheet.place(top))
    if sum(has.values()) == 2:
        cause = f"The header has no column {next(name for name in has if not has[name])}; it has {listed(cells)}."
        remedy = "Add it, or name the columns with --language-column, --concept-column and --form-column."
        return InputError(cause, remedy, sheet.place(top))
    is_word = core(cells[0]) in BASIC or all(map(str.islower, cells))
    if found and is_word and not any(parse_heading(cell).topic for cell in cells):
        remedy = "Add a row with Concept and the languages' names or, if this is the header, give --layout."
        return InputError(f"The table begins with words ({listed(cells, 3)}), not a header.", remedy, sheet.place(top))
    if found[1:] and found[0].score - found[1].score < _LEAD:
        return _two_readings(sheet, found[:2])
    if found:
        cause = f"No row or column clearly holds the concepts. At best, the table has {_shown(sheet, found[0].layout)}"
        return InputError(cause, "Otherwise add a column headed Concept, or name it with --concept-column.", place)
    remedy = (
        "A word list has the columns DOCULECT, CONCEPT and FORM, or a column of concepts and one for each language, "
        "with a header above the words."
    )
    return InputError(f"No words were found under a header; the file begins with {listed(cells, 4)}.", remedy, place)


def _two_readings(sheet: Sheet, readings: list[Reading]) -> InputError:
    shown = "".join(f"\n  {number}. It has {_shown(sheet, own.layout)}" for number, own in enumerate(readings, 1))
    return InputError("The table can be read in two ways.", f"Say which.{shown}", Place(sheet.file, sheet=sheet.name))


def _shown(sheet: Sheet, layout: Layout) -> str:
    """A few cells of a reading, and the options that ask for it."""
    options = [] if layout.shape == "words" else [f"--layout {layout.shape}"]
    for holds in ("language", "concept", "form") if layout.shape == "words" else ("concept",):
        options += [f"--{holds}-column {sheet.letters(column)}" for column in lines_with(layout.columns, holds)[:1]]
    try:
        entries = sheet_entries(sheet, layout)
    except InputError:
        return "no words."
    languages, concepts = entries.columns["DOCULECT"], entries.columns["CONCEPT"]
    words = (own for own in zip(languages, entries.typed, concepts, strict=True) if not is_missing(own[1]))
    example = "{} {} ‘{}’".format(*(cell[:30] for cell in next(words, ("", "", ""))))
    names = [listed((name[:30] for name in dict.fromkeys(own)), 3) for own in (languages, concepts)]
    return (
        f"{entries.layout}, with the languages {names[0]} and the concepts {names[1]}, as in {example}. "
        f"For this, give {' '.join(options or ['--layout words'])}."
    )


def check_sense(entries: Entries, layout: Layout, said: Layout) -> None:
    """Refuse a guess that no word list looks like, such as one whose languages are groups of languages."""
    if said.shape or layout.shape == "sets" or ("COGID" in entries.columns and layout.shape == "concepts"):
        return
    if any(lines_with(roles, "language") for roles in (said.rows, said.columns)):
        return
    cells = zip(entries.columns["DOCULECT"], entries.columns["CONCEPT"], entries.typed, strict=True)
    slots = Counter((language, concept) for language, concept, cell in cells if cell and language and concept)
    languages, concepts = ({slot[side] for slot in slots} for side in (0, 1))
    if slots.total() > _MOST_WORDS_IN_A_SLOT * len(slots):
        (language, concept), size = slots.most_common(1)[0]
        oddity = f"{language} would have {size:,} words for “{concept}”, and others as many"
    elif layout.shape != "words" and len(runs := _languages_of_first(entries)) >= 1.5 * len(set(runs)):
        oddity = f"the languages ({listed(runs, 3)}) would come again for the same concepts"
    elif len(languages) > _MOST_LANGUAGES_FOR_A_CONCEPT * len(concepts):
        oddity = f"the languages {listed(sorted(languages), 3)} would have just {listed(sorted(concepts), 3)}"
    else:
        return
    remedy = (
        f"Name the columns with --language-column and --concept-column or, if that is so, give --layout {layout.shape}."
    )
    raise InputError(f"Read with {entries.layout}, {oddity}.", remedy, Place(entries.file, sheet=entries.sheets[0]))


def _languages_of_first(entries: Entries) -> list[str]:
    """In the line of the first concept. A language whose lines stand together counts once."""
    columns, is_turned = entries.columns, "row per language" in entries.layout
    lines = entries.cell_columns if is_turned else entries.rows
    cells = zip(columns["DOCULECT"], columns["CONCEPT"], lines, strict=True)
    names = (name for name, concept, line in cells if (concept, line) == (columns["CONCEPT"][0], lines[0]))
    return [name for name, _ in groupby(names)]
