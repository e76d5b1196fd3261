"""Running the analysis again around the linguist's decisions."""

import threading
from collections import Counter, deque
from dataclasses import replace

from urform.analysis import steps
from urform.analysis.results import Analysis
from urform.analysis.study import Study
from urform.core.morphemes import by_morpheme, by_word, morphemes_of
from urform.core.provenance import SET_COLUMNS
from urform.core.wordlist import Wordlist
from urform.formats.project import project_words
from urform.workbench.findings import Findings
from urform.workbench.law_edits import without_endless_laws
from urform.workbench.open_project import OpenProject, Touched

#: The columns and settings that no step reads, and those that are first read after the tree, or after the cognates.
_NOTES = {"NOTE", "SOURCE", "SET_GLOSS", "SET_NOTE", "SET_SOURCE", "notes", "published", "bibliography"}
_AFTER_TREE = {*_NOTES, *SET_COLUMNS, "laws", "rejected_laws", "sounds", "stress"}
_AFTER_COGNATES = {*_AFTER_TREE, "ALIGNMENT", "tree"}
_MOST_KEPT = 4


class Update:
    """The analysis of one project. It remembers what its steps last read, and runs only those whose input differs."""

    def __init__(self, opened: OpenProject) -> None:
        self.opened, self._busy = opened, threading.Lock()
        self._judged: tuple[object, Study, Study] | None = None  # and aligned with no regard to decisions
        self._with_tree: tuple[object, Study] | None = None
        self._recent: deque[tuple[object, Findings]] = deque(maxlen=_MOST_KEPT)
        self._stored: tuple[str, Findings] | None = None

    def run(self) -> None:
        """Edits may go on meanwhile: they outrank whatever this suggests, and leave the project outdated."""
        opened, project = self.opened, self.opened.project
        with opened.lock:
            started, words = opened.decided_at, project_words(project)
        found = self.findings(words)

        def save() -> Touched:
            is_stored = self._stored == (opened.key, found) and opened.results is not None
            touched = project.suggest(found.suggestions(opened, again=is_stored))
            project.suggest({("results", "outdated"): None if started == opened.decided_at else True})
            # A suggested alignment is stored under its unit, and a decided one under its set.
            return [("cognate" if kind == "alignment" else kind, key) for kind, key in touched]

        with opened.lock:
            if not opened.closed:
                opened.catch_up()
                opened.suggest(save)
                self._stored = opened.key, found

    def findings(self, words: Wordlist) -> Findings:
        """For the decisions in this list. The last few are kept, for an undo or a decision that was tried first."""
        words = _decisions(words)
        read = _input(words, _NOTES)
        with self._busy:
            found = next((own for earlier, own in self._recent if earlier == read), None)
            if found is None:
                self._recent.append((read, found := self._found(words)))
            return found

    def _found(self, words: Wordlist) -> Findings:
        read = _input(words, _AFTER_COGNATES)
        if self._judged is None or self._judged[0] != read:
            study = Study.of(words.without_columns("ALIGNMENT", *SET_COLUMNS))
            study.daughters.require_languages()
            study = steps.with_cognates(study)
            study = replace(study, words=self._numbered_as_before(study.words))
            self._judged, self._with_tree = (read, study, steps.with_alignments(study)), None
        _, judged, free = self._judged
        read = _input(words, _AFTER_TREE)
        if self._with_tree is None or self._with_tree[0] != read:
            # With no decided alignment, the free ones are those of the study.
            study = _resumed(judged if any(words.get("ALIGNMENT")) else free, words, {"ALIGNMENT"})
            self._with_tree = read, steps.with_tree(steps.with_alignments(study))
        study = _resumed(self._with_tree[1], words, _AFTER_TREE)
        return Findings(*analysis_around_endless_laws(study), judged.words, free.words)

    def _numbered_as_before(self, words: Wordlist) -> Wordlist:
        """A set with a decided word keeps that number, and another takes that of the old set most like it."""
        units, opened = by_morpheme(words), self.opened
        found = units.cogids.tolist()
        numbers = {cogid: cogid for cogid in units.decided_cogids.tolist() if cogid}
        taken = set(numbers)
        with opened.lock:
            before = (opened.words.get(unit, {"cogid": 0})["cogid"] for unit in units.ids.tolist())
            for (new, old), _ in Counter(zip(found, before, strict=True)).most_common():
                if new not in numbers and old * new > 0 and old not in taken:
                    numbers[new] = old
                    taken.add(old)
            numbers |= {c: opened.new_set() * (1 if c > 0 else -1) for c in dict.fromkeys(found) if c not in numbers}
        cells = [str(numbers[cogid]) for cogid in found]
        if units is words:
            return words.with_suggestions(COGID=cells)
        return words.with_suggestions(COGIDS=by_word(units, cells))


def _resumed(earlier: Study, words: Wordlist, later: set[str]) -> Study:
    """What the steps found so far, with the list's settings and those of its columns that only `later` steps read."""
    columns = {name: cells for name, cells in earlier.words.columns.items() if name not in _NOTES}
    columns |= {name: words[name] for name in later if any(words.columns.get(name, ()))}
    study = Study.of(replace(earlier.words, columns=columns, settings=words.settings))
    return replace(earlier, words=study.words, decided_tree=study.decided_tree, decided_laws=study.decided_laws)


def analysis_around_endless_laws(study: Study) -> tuple[Analysis, list[str]]:
    """A law that would never end on some proto-form is left out, and named."""
    if (decided := study.decided_laws) is None:
        return Analysis.of(study), []
    study = steps.with_tree(steps.with_alignments(study))
    return without_endless_laws(decided, lambda laws: Analysis.of(replace(study, decided_laws=laws)))


def _decisions(words: Wordlist) -> Wordlist:
    decided = words.without_suggestions()
    if "COGIDS" not in words:
        return decided
    # A list with no id for any morpheme would be judged by whole words.
    blank = (" ".join("0" * len(morphemes_of(tokens))) for tokens in words["TOKENS"])
    return decided.with_columns(COGIDS=[cell or zeros for cell, zeros in zip(decided["COGIDS"], blank, strict=True)])


def _input(words: Wordlist, unread: set[str]) -> object:
    columns = {name: cells for name, cells in words.columns.items() if name not in unread and any(cells)}
    return columns, {name: value for name, value in words.settings.items() if name not in unread}
