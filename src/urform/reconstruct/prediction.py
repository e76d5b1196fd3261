"""The word that a language should have, from its cognates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from urform.align.multiple import align_words
from urform.core.aligned import AlignedSet
from urform.core.errors import InputError, Place, Problem
from urform.core.morphemes import by_morpheme
from urform.core.parallel import parallel_map, repeatable_sums
from urform.core.progress import listed
from urform.core.sequences import groups_of
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.formats.cells import is_missing
from urform.formats.queries import ASKED
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.reconstruct.forms import next_best, spelled, with_a_sound
from urform.reconstruct.placing import place
from urform.reconstruct.results import Option, ProtoSound
from urform.reconstruct.sites import Sites
from urform.sounds import GAP

if TYPE_CHECKING:
    from urform.reconstruct.learning.learner import Learner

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
        columns = {name: list(self.queries.get(name)) for name in ("TOKENS", "CONFIDENCE", "ALTERNATIVES", "FORM")}
        for row, word in self.predicted.items():
            others = (f"{text.replace(' ', '')} {share:.2f}" for text, share in word.alternatives)
            columns["TOKENS"][row], columns["CONFIDENCE"][row] = " ".join(word.tokens), f"{word.confidence:.3g}"
            columns["ALTERNATIVES"][row] = "; ".join(others)
            if is_missing(columns["FORM"][row]):  # a doubtful word stays beside the one that is expected
                columns["FORM"][row] = "".join(word.tokens)
        filled = self.queries.with_columns(**columns)
        return filled if "FORM" in self.queries else filled.without_columns("FORM")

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


def missing_words(words: WordlistLike, language: str) -> Wordlist:
    """Queries for every set that has no word of this language."""
    words = as_wordlist(words)
    words, rows = by_morpheme(words), []
    if not words.cogids.any():
        raise InputError("The list has no cognate sets.", "Find them first.", Place(words.source))
    language = words.named(language)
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
def predict(words: WordlistLike, queries: WordlistLike) -> Prediction:
    """Fill in each `TOKENS` of `?` in `queries` from the other words of its `COGID` there.

    Only `words`, an aligned list, is learned from, so no answer depends on the other sets of `queries`.
    """
    words = as_wordlist(words)
    queries = as_wordlist(queries, "queries")
    words = by_morpheme(words)
    asked = np.array(queries["TOKENS"], object) == ASKED
    if not asked.any():
        remedy = "Give each word that you want a row with its DOCULECT and COGID, and ? as TOKENS."
        raise InputError("No word is asked for.", remedy, Place(queries.source))
    names = {name: words.named(name) for name in queries.doculects}
    if unknown := sorted({names[queries["DOCULECT"][row]] for row in np.flatnonzero(asked)} - {*words.doculects}):
        remedy = f"Add some of its words to the list, whose languages are {listed(words.doculects, 20)}."
        raise InputError(f"There is nothing to learn {listed(unknown)} from.", remedy, Place(queries.source))

    # The queries' words are numbered after the list's.
    number = {name: index for index, name in enumerate(dict.fromkeys((*words.doculects, *names.values())))}
    targets = np.array([number[names[name]] for name in queries["DOCULECT"]])
    languages = np.concatenate([words.doculect_index, targets])
    taught = [aligned for aligned in words.aligned_sets if len(aligned.rows) > 1]
    teachers = [[words["TOKENS"][row] for row in aligned.words.tolist()] for aligned in taught]
    cognates = _aligned_cognates(queries, asked, targets, teachers, len(words))
    rows = np.array(list(cognates), int)
    batches = [rows[group].tolist() for group in groups_of(targets[rows])]
    jobs = [(targets[batch[0]], [cognates[row] for row in batch]) for batch in batches]
    predicted: dict[int, PredictedWord] = {}
    for batch, found in zip(
        batches, parallel_map(partial(_predicted, taught, languages), jobs, "Predicting"), strict=True
    ):
        predicted.update(zip(batch, found, strict=False))

    messages = []
    if strangers := list(number)[len(words.doculects) :]:
        messages.append(f"The list has no words of {listed(strangers)}, whose sounds were taken at face value.")
    if left := [queries["ID"][row] for row in np.flatnonzero(asked) if row not in predicted]:
        messages.append(
            f"Not predicted, for want of cognates in the set or in the list: the words with ID {listed(left)}."
        )
    problems = (Problem("prediction", message, Place(queries.source)) for message in messages)
    return Prediction(queries, predicted, (*queries.problems, *problems))


def _aligned_cognates(
    queries: Wordlist, asked: np.ndarray, languages: np.ndarray, teachers: list[list[str]], first: int
) -> dict[int, AlignedSet]:
    """For each asked row that has any, the other languages' words of its set. Their rows are numbered from `first`."""
    witnesses = {
        row: (cogid, others)
        for cogid, rows in queries.cognate_sets().items()
        for row in rows[asked[rows]].tolist()
        if len(others := rows[~asked[rows] & (languages[rows] != languages[row])])
    }
    forms = {row: tuple(queries["TOKENS"][other] for other in others) for row, (_, others) in witnesses.items()}
    distinct = list(dict.fromkeys(forms.values()))
    aligned = dict(zip(distinct, align_words(distinct, teachers=teachers), strict=True)) if distinct else {}
    return {
        row: AlignedSet.parse(cogid, others + first, list(map(aligned[forms[row]].__getitem__, forms[row])))
        for row, (cogid, others) in witnesses.items()
    }


def witnesses_and_answers(
    sets: Sequence[AlignedSet], languages: np.ndarray, target: int
) -> tuple[list[AlignedSet], list[list[str]]]:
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
    from urform.reconstruct.learning.learner import Learner  # it needs SciPy

    count = int(languages.max()) + 1
    texts = place(Sites.of(witnesses, languages, count), dict(enumerate(answers))).texts
    sites = Sites.of(witnesses + asked, languages, count)
    return Learner(sites, texts + [None] * (len(sites) - len(texts)))


def _predicted(
    taught: list[AlignedSet], languages: np.ndarray, job: tuple[int, list[AlignedSet]]
) -> list[PredictedWord]:
    """A word for each asked set, or none at all if the target language shares no set of the list."""
    target, asked = job
    witnesses, answers = witnesses_and_answers(taught, languages, target)
    if not witnesses:
        return []
    learned, found = taught_by_words(witnesses, answers, asked, languages).ranking().words("whole_words"), []
    for aligned, (columns, confidence) in zip(asked, learned, strict=True):
        chosen = tuple(with_a_sound(columns, aligned))
        found.append(PredictedWord(spelled(c.sound for c in chosen), confidence, next_best(chosen, confidence), chosen))
    return found
