"""The word that a language should have, from its cognates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from urform.align.multiple import align_words
from urform.align.sets import AlignedSet, aligned_sets
from urform.core.errors import InputError, Place, Problem
from urform.core.morphemes import by_morpheme
from urform.core.parallel import parallel_map, repeatable_sums
from urform.core.progress import listed
from urform.core.sequences import groups_of, offsets_of
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.formats.queries import ASKED
from urform.reconstruct.forms import next_best, spelled, with_a_sound
from urform.reconstruct.network import load_network
from urform.reconstruct.placing import place
from urform.reconstruct.results import Option, ProtoSound
from urform.reconstruct.sites import Sites
from urform.sounds import GAP

if TYPE_CHECKING:
    from urform.reconstruct.learner import Learner

_WITNESSES_SHOWN = 4


@dataclass(frozen=True)
class PredictedWord:
    tokens: tuple[str, ...]
    confidence: float
    alternatives: tuple[Option, ...]
    columns: tuple[ProtoSound, ...]  #: the sound for each column of its cognates' alignment


@dataclass(frozen=True, eq=False)
class Prediction(Tabular):
    queries: Wordlist
    predicted: dict[int, PredictedWord]  #: by row of `queries`
    problems: tuple[Problem, ...] = ()

    @property
    def words(self) -> Wordlist:
        """The queries with their words filled in. One that could not be predicted keeps its `?`."""
        columns = {name: list(self.queries.get(name)) for name in ("TOKENS", "CONFIDENCE", "ALTERNATIVES")}
        if "FORM" in self.queries:
            columns["FORM"] = list(self.queries["FORM"])
        for row, word in self.predicted.items():
            others = "; ".join(f"{text.replace(' ', '')} {share:.2f}" for text, share in word.alternatives)
            cells = " ".join(word.tokens), f"{word.confidence:.3g}", others, "".join(word.tokens)
            for column, cell in zip(columns.values(), cells, strict=False):
                column[row] = cell
        return self.queries.with_columns(**columns)

    def table(self) -> Table:
        return self.words.table()

    def answers(self) -> Table:
        """The predicted words alone, surest first, each with some of its cognates: a list to take to a speaker."""
        words, sets, rows = self.words, self.queries.cognate_sets(), []
        header = [
            name
            for name in ("DOCULECT", "CONCEPT", "COGID", "FORM", "TOKENS", "CONFIDENCE", "ALTERNATIVES")
            if name in words
        ]
        for row in sorted(self.predicted, key=lambda row: (-self.predicted[row].confidence, row)):
            others = [other for other in sets[self.queries.cogids[row]] if self.queries["TOKENS"][other] != ASKED]
            cognates = (f"{words['DOCULECT'][other]} {words['TOKENS'][other].replace(' ', '')}" for other in others)
            rows.append([*(words[name][row] for name in header), listed(cognates, _WITNESSES_SHOWN)])
        return Table([*header, "COGNATES"], rows)


def missing_words(words: Wordlist, language: str) -> Wordlist:
    """Queries for every set that has no word of this language."""
    words, rows = by_morpheme(words), []
    own = words.rows_of(language)
    for cogid, members in words.cognate_sets().items():
        if not own[members].any():
            cells = [(words["DOCULECT"][row], words["CONCEPT"][row], words["TOKENS"][row]) for row in members]
            rows += [(name, concept, tokens.replace(" ", ""), tokens, cogid) for name, concept, tokens in cells]
            rows.append((language, cells[0][1], ASKED, ASKED, cogid))
    if not rows:
        raise InputError(
            f"{language} has a word in every cognate set.", "There is nothing to predict.", Place(words.source)
        )
    return Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID"))


@repeatable_sums()
def predict(words: Wordlist, queries: Wordlist) -> Prediction:
    """Fill in each `TOKENS` of `?` in `queries` from the other words of its `COGID` there.

    Only `words`, an aligned list, is learned from, so no answer depends on the other sets of `queries`.
    """
    words = by_morpheme(words)
    asked = np.array(queries["TOKENS"], object) == ASKED
    if not asked.any():
        remedy = "Give each word that you want a row with its DOCULECT and COGID, and ? as TOKENS."
        raise InputError("No word is asked for.", remedy, Place(queries.source))
    if unknown := sorted({queries["DOCULECT"][row] for row in np.flatnonzero(asked)} - {*words.doculects}):
        remedy = f"Add some of its words to the list, whose languages are {listed(words.doculects, 20)}."
        raise InputError(f"There is nothing to learn {listed(unknown)} from.", remedy, Place(queries.source))

    taught = [aligned for aligned in aligned_sets(words) if len(aligned.rows) > 1]
    number = {name: index for index, name in enumerate(dict.fromkeys((*words.doculects, *queries.doculects)))}
    languages = np.concatenate([words.doculect_index, [number[name] for name in queries["DOCULECT"]]])
    given = _aligned_queries(
        queries, asked, [[words["TOKENS"][row] for row in each.words] for each in taught], len(words)
    )
    rows = np.array([row for row in np.flatnonzero(asked) if queries.cogids[row] in given], int)
    batches = [rows[group] for group in groups_of(languages[len(words) + rows])]
    jobs = [(languages[len(words) + batch[0]], [given[cogid] for cogid in queries.cogids[batch]]) for batch in batches]
    found = parallel_map(partial(_predicted, taught, languages), jobs, "Predicting")
    predicted = {
        int(row): word
        for batch, each in zip(batches, found, strict=True)
        for row, word in zip(batch, each, strict=False)
    }
    problems = []
    if left := [queries["ID"][row] for row in np.flatnonzero(asked) if row not in predicted]:
        message = f"Not predicted, for want of cognates in the set or in the list: the words with ID {listed(left)}."
        problems.append(Problem("prediction", message, Place(queries.source)))
    return Prediction(queries, predicted, tuple(problems))


def _aligned_queries(
    queries: Wordlist, asked: np.ndarray, teachers: list[list[str]], first: int
) -> dict[int, AlignedSet]:
    """The given words of each set that has a query. Their rows are numbered from `first`."""
    sets = {
        cogid: rows[~asked[rows]] for cogid, rows in queries.cognate_sets().items() if 0 < asked[rows].sum() < len(rows)
    }
    forms = [[queries["TOKENS"][row] for row in rows] for rows in sets.values()]
    aligned = zip(sets.items(), forms, align_words(forms, teachers=teachers) if forms else [], strict=True)
    return {c: AlignedSet.parse(c, rows + first, [found[form] for form in each]) for (c, rows), each, found in aligned}


def lessons(sets: Sequence[AlignedSet], languages: np.ndarray, target: int) -> tuple[list[AlignedSet], list[list[str]]]:
    """The sets that have a word of the target language and of another: those others aligned, and the target's word."""
    witnesses, answers = [], []
    for aligned in sets:
        own = languages[aligned.words] == target
        if own.any() and not own.all():
            rows = [row for row, is_own in zip(aligned.rows, own.tolist(), strict=True) if not is_own]
            witnesses.append(AlignedSet.parse(aligned.cogid, aligned.words[~own], [" ".join(row) for row in rows]))
            answers.append([token for token in aligned.rows[own.argmax()] if token != GAP])
    return witnesses, answers


def taught_by_words(
    witnesses: list[AlignedSet], answers: list[list[str]], asked: list[AlignedSet], languages: np.ndarray
) -> "Learner":
    """The words are placed before the queries join them, so that no query can sway what is learned."""
    from urform.reconstruct.learner import Learner  # it needs SciPy

    count = int(languages.max()) + 1
    texts = place(Sites.of(witnesses, languages, count), dict(enumerate(answers))).texts
    sites = Sites.of(witnesses + asked, languages, count)
    return Learner(sites, texts + [None] * (len(sites) - len(texts)))


def _predicted(
    taught: list[AlignedSet], languages: np.ndarray, job: tuple[int, list[AlignedSet]]
) -> list[PredictedWord]:
    target, asked = job
    witnesses, answers = lessons(taught, languages, target)
    if not witnesses:
        return []
    ranking = taught_by_words(witnesses, answers, asked, languages).weighed().ranking(load_network("learned_sounds"))
    starts, columns = offsets_of(np.array([aligned.width for aligned in asked])), ranking.columns()
    confidences = load_network("whole_words").probabilities(ranking.word_rows(starts)).tolist()
    found = []
    for aligned, (start, stop), confidence in zip(asked, pairwise(starts), confidences, strict=True):
        chosen = tuple(with_a_sound(columns[start:stop], aligned))
        found.append(
            PredictedWord(spelled([c.sound for c in chosen]), confidence, next_best(chosen, confidence), chosen)
        )
    return found
