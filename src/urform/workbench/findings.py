"""An analysis as the suggestions that a project stores."""

from typing import Any

import numpy as np

from urform.analysis.results import Analysis
from urform.core.morphemes import by_morpheme
from urform.core.provenance import DERIVED
from urform.core.wordlist import Wordlist
from urform.correspondences import find_misalignments
from urform.formats.project import JUDGED_COLUMNS, SUGGESTED_CELLS
from urform.report.result_data import result_data
from urform.report.word_data import Data, proto_data
from urform.workbench.open_project import RESULTS_LAYOUT, OpenProject

Suggestions = dict[tuple[str, str], Any]


def suggested_cells(words: Wordlist) -> Suggestions:
    found: Suggestions = {}
    for name in SUGGESTED_CELLS:
        mask = np.array(words.get(name), bool) if name in DERIVED else words.suggestion_mask(name)
        for row in np.flatnonzero(mask).tolist():
            found.setdefault(("cells", words["ID"][row]), {})[name] = words[name][row]
    return found


class Findings:
    """The slow part is done here, before the project is locked. `free` has the alignments that no decision shaped."""

    def __init__(self, analysis: Analysis, failures: list[str], judged: Wordlist, free: Wordlist) -> None:
        self.cells, self.units, self.free = suggested_cells(free), by_morpheme(judged), by_morpheme(free)
        self.protos, self.results = proto_data(analysis.reconstruction), result_data(analysis)
        self.laws = [(section.name, law.text) for section in analysis.derivations.laws.sections for law in section.laws]
        self.results["laws"]["text"] = analysis.derivations.laws.text()
        self.results["warnings"] += failures
        self.results["shifts"] = [
            [case.word, case.cogid, case.alignment, case.better]
            for case in find_misalignments(analysis.reconstruction.words).found
        ]
        self.given = {name: analysis.words.settings.get(name) for name in ("tree", "sounds")}
        self.given["laws"] = laws.text() if (laws := analysis.study.decided_laws) else None

    def suggestions(self, opened: OpenProject, *, again: bool) -> Suggestions:
        """If they are stored `again`, the page goes on telling what they changed the first time."""
        old, last = opened.project.suggestions, opened.results
        changes = last and (last["changes"] if again else self._changes(opened))
        stored = {"analysis": self.results | {"changes": changes}, "layout": RESULTS_LAYOUT, "given": self.given}
        return (
            self._of_units(old["cognate"])
            | self._of_words(old["cells"])
            | self._of_sets(old["proto"] if opened.results else {})
            | {("results", key): value for key, value in stored.items()}
        )

    def _of_units(self, old: dict[str, list[Any]]) -> Suggestions:
        """A decided unit keeps its last suggestion, to which it returns if the decision is undone."""
        units, free, found = self.units, self.free, Suggestions()
        columns = units.cogids.tolist(), *map(units.get, JUDGED_COLUMNS[2:4]), units.decided_cogids.tolist()
        for key, cogid, sure, loan, decided in zip(units["ID"], *columns, strict=True):
            found["cognate", key] = [*(old.get(key, [abs(cogid), sure])[:2] if decided else [cogid, sure]), loan]
        alignments = zip(free["ID"], free.cogids.tolist(), free["ALIGNMENT"], free["ADDED"], strict=True)
        return found | {("alignment", key): value for key, *value in alignments if value[1]}

    def _of_words(self, old: dict[str, Data]) -> Suggestions:
        return {("cells", key): None for key in old} | self.cells

    def _of_sets(self, old: dict[str, Data]) -> Suggestions:
        """A decided form carries the last suggestion with it, for the same reason."""
        found: Suggestions = {("proto", key): None for key in old}
        for cogid, proto in self.protos.items():
            last = old.get(str(cogid)) if proto["known"] else None
            found["proto", str(cogid)] = (
                proto | {"before": last.get("before") if last["known"] else last} if last else proto
            )
        return found

    def _changes(self, opened: OpenProject) -> Data:
        """What the page shows differently after this update, and the linguist did not decide."""
        words, protos = opened.words, self.protos
        moved = [
            [number, words[number]["cogid"], cogid]
            for number, cogid in zip(self.units.ids.tolist(), self.units.cogids.tolist(), strict=True)
            if number in words and words[number]["cogid"] != cogid and "decided" not in words[number]
        ]
        regrouped = {cogid for _, *both in moved for cogid in both}
        old = {cogid: opened.sets[cogid] for cogid in protos if cogid in opened.sets}
        forms = {cogid: found.get("proto", {}).get("tokens", "") for cogid, found in old.items()}
        return {
            "moved": moved,
            "aligned": [c for c, found in old.items() if found["basis"] != protos[c]["basis"] and c not in regrouped],
            "protos": [
                [cogid, form, protos[cogid]["tokens"]]
                for cogid, form in forms.items()
                if form != protos[cogid]["tokens"] and str(cogid) not in opened.project.decisions["proto"]
            ],
        }
