"""Adding a word list to a project."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from urform.align.sets import alignment_cells
from urform.analysis.kept_alignments import sounds_of
from urform.core.errors import InputError, Problem
from urform.core.morphemes import has_partial_cognates
from urform.core.progress import counted
from urform.core.wordlist import Wordlist
from urform.formats.project import JUDGED_COLUMNS
from urform.workbench.bench import Bench, Proposal

_PARTIAL = Problem(
    "partial cognates",
    "The workbench judges whole words. The list’s COGIDS are kept, and their alignments as PARTIAL_ALIGNMENT.",
)


def import_words(bench: Bench, words: Wordlist, settings: dict[str, str | None] | None = None) -> Proposal:
    """The list's new words, with its judgements and alignments as decisions. Nothing in the project changes."""
    if has_partial_cognates(words):
        kept = {"PARTIAL_ALIGNMENT": words["ALIGNMENT"]} if "ALIGNMENT" in words else {}
        words = words.with_columns(**kept).without_columns("ALIGNMENT").with_problems([_PARTIAL])
    old = already_there(bench, words)
    rows = [row for row in range(len(words)) if row not in old]
    if not rows:
        raise InputError("The project has all these words already.", "Nothing was added.")
    keys, sets = _keys(bench, words, rows), _sets(bench, words, old)
    stored = {name: cells for name, cells in words.columns.items() if name not in ("ID", *JUDGED_COLUMNS)}
    changes: dict[tuple[str, str], Any] = {
        ("setting", name): value for name, value in (settings or {}).items() if value
    }
    for row, cogid in zip(rows, words.cogids[rows].tolist(), strict=True):
        changes["word", keys[row]] = {name: cells[row] for name, cells in stored.items() if cells[row] or not row}
        if cogid:
            changes["cognate", keys[row]] = sets[abs(cogid)] * (1 if cogid > 0 else -1)
    for cogid, members in words.cognate_sets().items():
        if sets[cogid] in bench.sets:
            if any(row in keys for row in members.tolist()):  # a set keeps its number only while a word is decided
                changes |= {
                    ("cognate", str(old[row])): sets[cogid]
                    for row in members.tolist()
                    if _in(bench, old.get(row), sets[cogid])
                }
        elif alignments := _alignments(words, {row: keys[row] for row in members.tolist() if row in keys}):
            changes["alignment", str(sets[cogid])] = alignments
    name = Path(words.source).name
    problems = [
        [p.kind, p.message, Path(p.place.file).name, p.place.row, p.place.column, p.place.sheet] for p in words.problems
    ]
    changes["source", keys[rows[0]]] = {"name": name, "problems": problems}
    return Proposal(f"Import {counted(len(rows), 'word')} from {name}", changes)


def already_there(bench: Bench, words: Wordlist) -> dict[int, int]:
    """The rows that the project has, or had before the linguist corrected or deleted them, each with its id there."""
    ids: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for key, cells in bench.project.past_values("word"):
        for spelling in {cells.get("FORM", ""), cells["TOKENS"]} - {""}:
            ids[cells["DOCULECT"], cells["CONCEPT"], spelling].append(int(key))
    found, taken = {}, set()
    for row, (language, concept, *spellings) in enumerate(
        zip(words["DOCULECT"], words["CONCEPT"], words.get("FORM"), words["TOKENS"], strict=True)
    ):
        same = (number for text in spellings for number in ids.get((language, concept, text), ()))
        if (number := next((number for number in same if number not in taken), None)) is not None:
            found[row] = number
            taken.add(number)
    return found


def next_word_id(bench: Bench) -> int:
    """Above every id in use, deleted or suggested for."""
    project = bench.project
    return max([project.last_key("word"), *map(int, project.suggestions["alignment"])]) + 1


def _in(bench: Bench, number: int | None, cogid: int) -> bool:
    return number in bench.words and bench.words[number]["cogid"] == cogid and "decided" not in bench.words[number]


def _keys(bench: Bench, words: Wordlist, rows: list[int]) -> dict[int, str]:
    """The list's own ids if they are all free, and otherwise new ones."""
    first = next_word_id(bench)
    own = first == 1 or int(words.ids[rows].min()) >= first
    return {row: str(words.ids[row] if own else first + index) for index, row in enumerate(rows)}


def _sets(bench: Bench, words: Wordlist, old: dict[int, int]) -> dict[int, int]:
    """The project's number for each set of the list. Two files' numbers mean the same only through shared words."""
    numbers = sorted(set(map(abs, words.cogids.tolist())) - {0})
    if not bench.project.last_key("word") and not bench.project.suggestions["cognate"]:
        bench.reserve_sets(numbers)
        return {number: number for number in numbers}
    shared: dict[int, Counter[int]] = defaultdict(Counter)
    for row, number in old.items():
        if number in bench.words and bench.words[number]["cogid"] > 0:
            shared[int(words.cogids[row])][bench.words[number]["cogid"]] += 1
    return {number: shared[number].most_common(1)[0][0] if shared[number] else bench.new_set() for number in numbers}


def _alignments(words: Wordlist, keys: dict[int, str]) -> dict[str, str]:
    """The set's alignments that spell their words and are as wide as most."""
    cells, tokens = words.get("ALIGNMENT") if "ALIGNMENT" in words else (), words["TOKENS"]
    widths = {
        row: len(alignment_cells(cells[row]))
        for row in keys
        if cells and sounds_of(cells[row]) == sounds_of(tokens[row])
    }
    usual = Counter(widths.values()).most_common(1)
    fitting = {keys[row]: cells[row] for row, width in widths.items() if width == usual[0][0]}
    return fitting if len(fitting) > 1 else {}
