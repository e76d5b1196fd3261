"""Running the analysis again around the linguist's decisions, in the background."""

import logging
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextvars import Context
from dataclasses import replace
from typing import Any, TypeVar

from urform.analysis import steps
from urform.analysis.results import Analysis
from urform.analysis.study import Study
from urform.core.errors import UrformError
from urform.core.progress import Reporter, reporting
from urform.core.wordlist import Wordlist
from urform.formats.project import JUDGED_COLUMNS, project_words
from urform.report.result_data import result_data
from urform.report.word_data import Data, proto_data
from urform.workbench.law_edits import parse_ahead
from urform.workbench.open_project import RESULTS_LAYOUT, OpenProject, Touched

T = TypeVar("T")
Suggestions = dict[tuple[str, str], Any]


class Updater(Reporter):
    def __init__(self, opened: OpenProject, context: Context) -> None:
        self.opened, self.step, self.error, self.running = opened, "", "", False
        self._context = context
        self._thread = threading.Thread()

    def note(self, message: str) -> None:
        self.step = message

    def track(self, items: Iterable[T], label: str, total: int) -> Iterator[T]:
        self.step = label
        return iter(items)

    def start(self) -> None:
        with self.opened.lock:
            if not self.running:
                self.running, self.step, self.error = True, "Starting", ""
                self._thread = threading.Thread(target=self._context.copy().run, args=[self._run], daemon=True)
                self._thread.start()

    def wait(self) -> None:
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        try:
            with reporting(self):
                update(self.opened)
        except UrformError as error:
            self.error = f"{error.cause} {error.remedy}"
        except Exception as error:
            logging.getLogger("urform").exception("The update failed.")
            self.error = f"The update failed ({error!r}). Your decisions are saved."
        finally:
            self.running = False
        parse_ahead(self.opened)  # the page need not wait for this


def update(opened: OpenProject) -> None:
    """Edits may go on meanwhile: they outrank whatever this suggests."""
    project = opened.project
    with opened.lock:
        after, before = opened.last_edit(), dict(opened.words)
        given = {name: project.decided("setting", name) for name in ("tree", "laws")}
        study = Study.of(project_words(project)).without_suggestions()
    words = study.words
    study.daughters.require_languages()
    study = steps.with_cognates(study)
    with opened.lock:
        numbers = _numbered_as_before(study.words, words.cogids.tolist(), before, opened)
    judged = study.words.with_suggestions(COGID=numbers)
    analysis = Analysis.of(replace(study, words=judged))
    free = analysis.study.daughters
    if any(judged["ALIGNMENT"]):  # what a set returns to if its alignment is withdrawn
        free = steps.with_alignments(study.with_words(judged.without_columns("ALIGNMENT"))).daughters
    protos, results = proto_data(analysis.reconstruction), result_data(analysis)
    results["laws"]["text"] = analysis.derivations.laws.text()

    def save() -> Touched:
        suggestions = _word_suggestions(judged, free, _decided(words) & project.suggestions["cognate"].keys())
        suggestions |= _proto_suggestions(protos, project.suggestions["proto"] if opened.results else {})
        results["changes"] = _changes(opened, judged, protos) if opened.results else None
        stored = {"analysis": results, "layout": RESULTS_LAYOUT, "after": after, "given": given}
        project.suggest(suggestions | {("results", key): value for key, value in stored.items()})
        return [("results", "analysis")]

    with opened.lock:
        opened.catch_up()
        opened.change(project.revision, save)


def _decided(words: Wordlist) -> set[str]:
    return {key for key, cogid in zip(words["ID"], words.cogids.tolist(), strict=True) if cogid}


def _numbered_as_before(
    judged: Wordlist, decided: list[int], before: dict[int, Data], opened: OpenProject
) -> list[int]:
    """A set with a decided word keeps that number, and another takes that of the old set it shares most words with."""
    found = judged.cogids.tolist()
    numbers = {cogid: cogid for cogid in decided if cogid}
    taken = set(numbers)
    overlaps = Counter(zip(found, (before[number]["cogid"] for number in judged.ids.tolist()), strict=True))
    for (new, old), _ in overlaps.most_common():
        if new not in numbers and old > 0 and old not in taken:
            numbers[new] = old
            taken.add(old)
    numbers |= {cogid: opened.new_set() for cogid in dict.fromkeys(found) if cogid not in numbers}
    return [numbers[cogid] for cogid in found]


def _word_suggestions(judged: Wordlist, free: Wordlist, decided: set[str]) -> Suggestions:
    """A decided word keeps its last suggestion, to which it returns if the decision is undone."""
    cognates = zip(judged["ID"], abs(judged.cogids).tolist(), *map(judged.get, JUDGED_COLUMNS[2:4]), strict=True)
    alignments = zip(free["ID"], free.cogids.tolist(), free["ALIGNMENT"], free["ADDED"], strict=True)
    found: Suggestions = {("cognate", key): value for key, *value in cognates if key not in decided}
    return found | {("alignment", key): value for key, *value in alignments}


def _proto_suggestions(protos: dict[int, Data], old: dict[str, Data]) -> Suggestions:
    """A decided form carries the last suggestion with it, for the same reason."""
    found: Suggestions = {("proto", key): None for key in old}
    for cogid, proto in protos.items():
        last = old.get(str(cogid)) if proto["known"] else None
        found["proto", str(cogid)] = (
            proto | {"before": last.get("before") if last["known"] else last} if last else proto
        )
    return found


def _changes(opened: OpenProject, judged: Wordlist, protos: dict[int, Data]) -> Data:
    """What the page shows differently after this update, and the linguist did not decide."""
    moved = [
        [number, opened.words[number]["cogid"], cogid]
        for number, cogid in zip(judged.ids.tolist(), judged.cogids.tolist(), strict=True)
        if number in opened.words and opened.words[number]["cogid"] != cogid and "decided" not in opened.words[number]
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
