"""Making a word list of a file's entries, with an account of every cell."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from urform.core.errors import InputError, Place, Problem
from urform.core.progress import counted, listed
from urform.core.provenance import DERIVED, PROTOFORM, SUGGESTIBLE
from urform.core.table import Table
from urform.core.wordlist import Wordlist
from urform.formats import exports, identifiers, judgements
from urform.formats.assumptions import outdated_segments, without_placeholders
from urform.formats.cells import is_missing
from urform.formats.entries import Entries, free_name
from urform.formats.headings import ALIASES
from urform.formats.paired_notations import with_transcriptions
from urform.formats.reading_options import ReadingOptions
from urform.formats.tables import heading_key
from urform.formats.transcriptions import Words, find_words
from urform.formats.unknown_sounds import sound_problems
from urform.sounds.chart import GAP
from urform.sounds.look_alikes import LOOK_ALIKES, in_latin_script
from urform.sounds.segmentation import without_tones

#: The judgements, and what Urform works out from them.
JUDGEMENTS = (*SUGGESTIBLE, *DERIVED, PROTOFORM, "COGNATE_LABEL")
_NAMES_SHOWN = 12
_Columns = dict[str, Sequence[str]]


@dataclass(frozen=True)
class Interpretation:
    """A word list, and how its file was understood."""

    words: Wordlist
    summary: str  #: one line
    details: tuple[str, ...]  #: a sentence for each part of the file and each choice made
    used: int  #: of the cells that could hold words
    empty: int
    set_aside: int  #: each with a problem that says why
    _entries: Entries
    _origins: Sequence[int]
    roles: Table | None = None  #: of a table's rows and columns

    def place(self, position: int) -> Place:
        """The cell that the word at this position came from."""
        return self._entries.place(self._origins[position])


def interpret(entries: Entries, options: ReadingOptions) -> Interpretation:
    if options.fresh:
        kept = {n: cells for n, cells in entries.columns.items() if ALIASES.get(heading_key(n), n) not in JUDGEMENTS}
        entries = replace(entries, columns=kept)
    entries = _without_skipped(_with_tidy_names(entries), options.skip)
    cell_count = len(entries)
    entries, nameless = _named(without_placeholders(entries))
    entries = exports.as_edited(entries if options.profile else with_transcriptions(entries))
    found = find_words(entries, options)
    problems = [*entries.problems, *nameless, *found.problems]
    if not found.entries:
        cause = f"No cell holds a word. {problems[0]}" if problems else "No cell holds a word."
        raise InputError(cause, "Fill in the forms.", Place(entries.file))
    is_export = exports.is_export(entries.columns)
    if {"FORM", "TOKENS"} <= entries.columns.keys() and not (
        is_export or options.profile or options.xsampa or entries.single_forms
    ):
        problems += outdated_segments(entries)

    labels: list[str] = []
    if "COGID" in entries.columns and judgements.are_partial(entries, found):
        entries = replace(entries, columns={"COGIDS" if n == "COGID" else n: own for n, own in entries.columns.items()})
    elif "COGID" in entries.columns:
        found, labels, faults = judgements.labelled(entries, found)
        problems += faults
    columns, remarks = _word_columns(entries, found), []
    columns["ID"], ids_replaced = identifiers.word_ids(entries, found.entries)
    if ids_replaced:
        columns[name := free_name("SOURCE_ID", columns)] = [entries.columns["ID"][origin] for origin in found.entries]
        remarks.append(f"Ids that are no positive integers were replaced, and are kept under {name}.")
    scope: str | None = options.set_ids or ("list" if entries.ids_span_concepts or is_export else None)
    sheets = [entries.sheets[origin] for origin in found.entries] if len(set(entries.sheets)) > 1 else []
    sets = judgements.number_sets(columns, labels, scope, sheets, entries) if labels else ""
    if "COGIDS" in columns:
        judgements.number_partial_sets(columns, scope)
        sets = f"{sets} and partial cognates" if sets else "partial cognates"
    judgements.mark_doubts(columns, "form", found.positions("doubtful"))
    problems += [] if options.fresh else judgements.mark_loans(columns, entries, found)
    problems += sound_problems(found.tokens, lambda position: entries.place(found.entries[position]))
    words = Wordlist({name: tuple(cells) for name, cells in columns.items()}, entries.file, tuple(problems))
    words = _with_plain_sounds(exports.restored(words.with_settings(**entries.settings)), options.ignore_tones)
    if loans := "".join(words.get("COGID")).count("-"):
        sets = "; ".join(filter(None, [sets, counted(loans, "loan")]))

    # A wide table's languages are named, so that a column of glosses among them is noticed.
    if len(set(entries.cell_columns)) > 1 and len(words.doculects) <= _NAMES_SHOWN:
        size = words.summary().replace(" for ", f" ({', '.join(words.doculects)}) for ")
    else:
        size = words.summary()
    segmented = found.conventions and f"segmented {found.conventions}"
    summary = "; ".join(filter(None, [f"{Path(entries.file).name}: {entries.layout}", size, sets, segmented]))
    used, set_aside = len(set(found.entries)), found.set_aside + len(nameless)
    empty = cell_count - used - set_aside
    account = f"Of {counted(cell_count, 'cell')} for words, {used:,} used, {empty:,} empty, {set_aside:,} set aside."
    details = (*entries.remarks, *remarks, account)
    return Interpretation(words, summary + ".", details, used, empty, set_aside, entries, found.entries)


def _with_tidy_names(entries: Entries) -> Entries:
    """Names that differ only in letter case are one, unless both have a word for the same concept or language."""
    columns, problems = dict(entries.columns), list(entries.problems)
    for name, other in (("DOCULECT", "CONCEPT"), ("CONCEPT", "DOCULECT")):
        cells = columns[name]
        tidy = {cell: " ".join(cell.split()) for cell in dict.fromkeys(cells)}
        spellings: dict[str, set[str]] = {}
        for own in tidy.values():
            spellings.setdefault(heading_key(own), set()).add(own)
        if rivals := [group for group in spellings.values() if len(group) > 1]:
            merged, doubts = _merged(rivals, [tidy[cell] for cell in cells], columns[other], entries)
            tidy = {cell: merged.get(own, own) for cell, own in tidy.items()}
            problems += doubts
        if any(cell != own for cell, own in tidy.items()):
            columns[name] = [tidy[cell] for cell in cells]
    return replace(entries, columns=columns, problems=problems)


def _merged(
    rivals: list[set[str]], names: list[str], others: Sequence[str], entries: Entries
) -> tuple[dict[str, str], list[Problem]]:
    filled: dict[str, dict[str, int]] = {name: {} for group in rivals for name in group}
    for index, (name, other, cell) in enumerate(zip(names, others, entries.typed, strict=True)):
        if name in filled and not is_missing(cell):
            filled[name].setdefault(other, index)
    merged, problems = {}, []
    for group in rivals:
        main, *rest = sorted(group, key=lambda name: (-len(filled[name]), name))
        for name in filter(filled.get, rest):
            shared = len(filled[name].keys() & filled[main].keys())
            apart = 2 * shared > len(filled[name]) and (shared > 1 or len(filled[main]) == 1)
            merged[name] = name if apart else main
            message = f"“{name}” was {'kept apart from' if apart else 'read as'} “{main}”."
            problems.append(Problem("similar names", message, entries.place(min(filled[name].values()))))
    return merged, problems


def _without_skipped(entries: Entries, skip: Sequence[str]) -> Entries:
    skipped = {heading_key(name): name for name in skip if name not in entries.skipped}
    if not skipped:
        return entries
    languages = {name: heading_key(name) for name in dict.fromkeys(entries.columns["DOCULECT"])}
    columns = {name: heading_key(name) for name in entries.columns if name not in ("DOCULECT", "CONCEPT", "FORM")}
    if unknown := skipped.keys() - {*languages.values(), *columns.values()}:
        remedy = f"Correct --skip. The languages are {listed(languages, 20)}."
        raise InputError(f"No column or language is named {skipped[min(unknown)]}.", remedy, Place(entries.file))
    kept = {name: cells for name, cells in entries.columns.items() if columns.get(name) not in skipped}
    rows = [index for index, name in enumerate(kept["DOCULECT"]) if languages[name] not in skipped]
    return replace(entries, columns=kept).take(rows)


def _named(entries: Entries) -> tuple[Entries, list[Problem]]:
    """The entries that have a language and a concept, and a problem for each other one with a word."""
    doculects, concepts = entries.columns["DOCULECT"], entries.columns["CONCEPT"]
    if all(doculects) and all(concepts):
        return entries, []
    kept, problems = [], []
    for index, (doculect, concept, cell) in enumerate(zip(doculects, concepts, entries.typed, strict=True)):
        if doculect and concept:
            kept.append(index)
        elif not is_missing(cell):
            message = f"“{cell[:60]}” has no {'concept' if doculect else 'language'}."
            problems.append(Problem("set aside", message, entries.place(index)))
    return entries.take(kept), problems


def _word_columns(entries: Entries, found: Words) -> _Columns:
    one_each = found.entries == list(range(len(entries)))
    columns = {n: cells if one_each else [cells[i] for i in found.entries] for n, cells in entries.columns.items()}
    typed = columns["FORM" if "FORM" in columns else "TOKENS"]
    if found.conventions:
        if found.forms != list(typed):
            columns[free_name("VALUE", columns)] = [cell.replace("\n", "; ") for cell in typed]
        columns["FORM"] = found.forms
    columns["TOKENS"] = found.tokens
    # What was said of a whole cell's segments fits none of its synonyms.
    for name in () if one_each else {"ALIGNMENT", "COGIDS"} & columns.keys():
        sizes = Counter(found.entries)
        columns[name] = [cell * (sizes[own] == 1) for cell, own in zip(columns[name], found.entries, strict=True)]
    return columns


def _with_plain_sounds(words: Wordlist, ignore_tones: bool) -> Wordlist:
    """Given segments too have one sign for one sound. This is no edit by the linguist, and so confirms nothing."""
    text = "\n".join(words["TOKENS"])
    twins = {ord(own): LOOK_ALIKES[own] for own in LOOK_ALIKES if own in text and LOOK_ALIKES[own] in text}
    if not twins and not ignore_tones:
        return words
    columns = dict(words.columns)
    for name in columns.keys() & {"TOKENS", "ALIGNMENT", PROTOFORM}:
        plain = {
            cell: cell.translate(twins) if twins and in_latin_script(cell) else cell for cell in set(columns[name])
        }
        if ignore_tones:
            plain = {cell: without_tones(own, gap=GAP * (name == "ALIGNMENT")) or own for cell, own in plain.items()}
        columns[name] = tuple(map(plain.__getitem__, columns[name]))
    return replace(words, columns=columns)
