"""The linguist's cognate sets, loans and doubts, from however the file marks them."""

import re
from collections.abc import Sequence
from itertools import count, groupby, islice

from urform.core.errors import Problem
from urform.core.morphemes import morphemes_of
from urform.core.progress import counted, listed
from urform.core.provenance import SUGGESTED, parse_masks
from urform.formats import exports, identifiers
from urform.formats.cells import is_missing
from urform.formats.entries import Entries, free_name
from urform.formats.transcriptions import Words

#: The column that says of a word whether the linguist doubts its `form`, its `set` or both.
DOUBT = "DOUBT"
Columns = dict[str, Sequence[str]]
_AS_SPACES = str.maketrans("+,;&", "    ")
_INHERITED = re.compile(
    r"(?:no|not|non|nein|false|none|inherited|native|5\.|4\.)(?!\w).*|[nf0]|0[.,][0-4]?|0[.,][0-4]\d+"
)
_UNSURE = re.compile(r".*(?:\?|possibl|perhaps|maybe|uncertain|unclear|unknown|doubt).*|0[.,][56]\d*", re.DOTALL)
_PLAIN_MARK = re.compile(r"[\W\d]*|\w|yes|true|sí?|ja|oui|loan\w*|.*borrow.*|clear|probabl.|certain|likely", re.DOTALL)


def labelled(entries: Entries, found: Words) -> tuple[Words, list[str], list[Problem]]:
    """Each word's set label. `1 & 2` gives two synonyms their own sets, and a single word a row in each set."""
    cells = entries.columns["COGID"]
    several = {cell: own for cell in set(cells) if len(own := identifiers.labels_in(cell)) > 1}
    if not several:
        return found, [cells[origin] for origin in found.entries], []
    kept, labels, problems = list[int](), list[str](), []
    for origin, group in groupby(range(len(found.entries)), found.entries.__getitem__):
        words = list(group)
        own = several.get(cells[origin], [cells[origin]] * len(words))
        if len(words) == 1 < len(own):
            message = f"“{found.forms[words[0]]}” is in the sets {listed(own)}, and has a row in each."
            problems.append(Problem("cognate sets", message, entries.place(origin)))
            words *= len(own)
        elif len(own) != len(words):
            message = f"The sets “{cells[origin]}” do not match the cell's words one to one, which stay unjudged."
            problems.append(Problem("cognate sets", message, entries.place(origin)))
            own = [""] * len(words)
        kept += words
        labels += own
    return found.take(kept), labels, problems


def are_partial(entries: Entries, found: Words) -> bool:
    """Whether the column of sets has a label for each morpheme."""
    cells = entries.columns["COGID"]
    sizes = {cell: len(identifiers.labels_in(cell)) for cell in set(cells) if not is_missing(cell)}
    if "COGIDS" in entries.columns or max(sizes.values(), default=0) < 2:
        return False
    judged = zip(map(cells.__getitem__, found.entries), found.tokens, strict=True)
    pairs = [(sizes[cell], len(morphemes_of(tokens))) for cell, tokens in judged if cell in sizes]
    compounds = [labels == morphemes for labels, morphemes in pairs if labels > 1 or morphemes > 1]
    return sum(compounds) > 0.9 * len(compounds)


def number_sets(columns: Columns, typed: list[str], scope: str | None, sheets: Sequence[str], entries: Entries) -> str:
    """Make `COGID` integers, and say what sets there are."""
    concepts, words = columns["CONCEPT"], (columns["DOCULECT"], columns["TOKENS"])
    labels, verdicts = identifiers.without_verdicts(typed)
    from_zero = not entries.ids_span_concepts and not exports.is_export(columns)
    if from_zero := from_zero and identifiers.count_from_zero(labels, concepts, words[1], entries.zero_is_unjudged):
        labels = [str(int(label) + 1) if label.isdecimal() else label for label in labels]
    if not scope and identifiers.restart_in_each_concept(labels, concepts, *words):
        scope = "concept"
    elif not scope and sheets and identifiers.restart_in_each_sheet(labels, concepts, sheets):
        scope = "sheet"
    scopes = {"concept": concepts, "sheet": sheets}.get(scope or "list")
    ids, renamed = identifiers.set_ids(labels, scopes)
    highest = max(abs(int(own)) for own in set(ids))
    for fresh, (position, sign) in enumerate(verdicts.items(), highest + 1):
        ids[position] = str(sign * fresh)
    columns["COGID"] = ids
    if renamed or labels is not typed:
        columns[free_name("COGNATE_LABEL", columns)] = typed
        mark_doubts(columns, "set", [at for at, label in enumerate(typed) if "?" in label and ids[at] != "0"])
    number = len({own for own in set(ids) if int(own) > 0})
    how = f" numbered within {scope}s" * bool(scopes) + " from 0" * from_zero
    how += ", with 0 as not judged" * (bool(scopes) and not from_zero and "0" in typed)
    return counted(number, "cognate set") + how if number else ""


def number_partial_sets(columns: Columns, scope: str | None) -> None:
    cells = [cell.translate(_AS_SPACES).split() for cell in columns["COGIDS"]]
    labels = [label for cell in cells for label in cell]
    concepts = [concept for concept, cell in zip(columns["CONCEPT"], cells, strict=True) for _ in cell]
    # A prefix can occur in most concepts, so only a shortage of labels shows that they restart.
    per_concept = scope == "concept" or (scope is None and 0 < 2 * len(set(labels)) < len(set(concepts)))
    ids, renamed = identifiers.set_ids(labels, concepts if per_concept else None)
    if renamed:
        columns[free_name("COGNATE_LABEL", columns)] = columns["COGIDS"]
    stream = iter(ids)
    columns["COGIDS"] = [" ".join(islice(stream, len(cell))) for cell in cells]


def mark_doubts(columns: Columns, about: str, positions: Sequence[int]) -> None:
    if positions:
        cells = list(columns.get(DOUBT) or [""] * len(columns["TOKENS"]))
        for at in positions:
            cells[at] = " ".join(sorted({*cells[at].split(), about}))
        columns[DOUBT] = cells


def mark_loans(columns: Columns, entries: Entries, found: Words) -> list[Problem]:
    """Give a negative `COGID` to each word that a column or its cell's note calls borrowed."""
    loans, unsure = set(found.positions("loan")), set[int]()
    for name in (name for name in entries.loan_columns if name in columns):
        verdicts = {cell: loan_verdict(cell) for cell in set(columns[name])}
        loans |= {at for at, cell in enumerate(columns[name]) if verdicts[cell]}
        unsure |= {at for at, cell in enumerate(columns[name]) if verdicts[cell] is None}
        donors = {cell for cell, verdict in verdicts.items() if verdict and not _PLAIN_MARK.fullmatch(cell.lower())}
        if donors and "DONOR" not in columns and max(map(len, donors)) < 60:
            columns["DONOR"] = [cell.lstrip("< ") if cell in donors else "" for cell in columns[name]]
    if not loans and not unsure:
        return []
    problems, size = [], len(found.entries)
    if len(loans) == size > 5:
        message = f"The column {listed(entries.loan_columns)} calls every word a loan, and was not followed."
        return [Problem("loans", message, entries.place(0))]
    if unsure:
        message = f"{counted(len(unsure), 'word')} marked as a possible loan will count as inherited."
        problems.append(Problem("loans", message, entries.place(found.entries[min(unsure)])))
    ids = [int(cell or 0) for cell in columns.get("COGID") or [""] * size]
    if exports.is_export(columns):  # the linguist has since decided otherwise
        suggested = parse_masks(columns.get(SUGGESTED) or [""] * size)["COGID"]
        if kept := {at for at in loans if ids[at] > 0 and not suggested[at]}:
            message = f"{counted(len(kept), 'word')} marked as a loan stays in the set that you gave it. Negate COGID."
            problems.append(Problem("loans", message, entries.place(found.entries[min(kept)])))
        loans -= kept
    fresh = count(max(map(abs, ids)) + 1)
    for at in sorted(loans - unsure):
        ids[at] = -abs(ids[at] or next(fresh))
    if loans - unsure:
        columns["COGID"] = list(map(str, ids))
    return problems


def loan_verdict(cell: str) -> bool | None:
    """Whether a cell in a column of loans marks one; None if it says perhaps."""
    text = cell.lower()
    if _UNSURE.fullmatch(text):
        return None
    return not (_INHERITED.fullmatch(text) or (is_missing(cell) and cell != "*"))
