"""The objectives and constraints, for many dialects at once. A dialect is a row of numbers, each that of a form."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from urform.core.sequences import Sequences
from urform.laws.engine import Alphabet, Lexicon, Word
from urform.laws.evolution.paradigm import Paradigm
from urform.laws.model import EDGE, Law, Sounds, identity

_HEIGHT_WEIGHT = 0.1
_NO_ONSET, _CODA_CONSONANT, _EXTRA_ONSET_CONSONANT = 0.1, 0.1, 0.2
_HOMOPHONY = 20.0
MOST_HOMOPHONES = 2
_UNKNOWN = -1


class Scores(NamedTuple):
    """An array of each, with a value for each dialect."""

    effort: np.ndarray
    confusion: np.ndarray  #: the paper's distinctiveness objective: lower is more distinct
    regularity: np.ndarray  #: -1 where forms differ just as their attributes do
    homophones: np.ndarray  #: pairs of cells with one form
    unpronounceable: np.ndarray  #: forms that break the phonotactics


class Articulation:
    """A syllable may begin or end with any one consonant, or with a cluster that begins or ends a real form.

    Vowels may follow each other only as they do in some real form.
    """

    def __init__(self, paradigm: Paradigm) -> None:
        self.vowels = paradigm.sounds.vowels
        real = [self.clusters(form) for forms in paradigm.dialects.values() for form in forms]
        self.onsets, self.codas = {clusters[0] for clusters in real}, {clusters[-1] for clusters in real}
        self.medials = {cluster for clusters in real for cluster in clusters[1:-1]}
        self.nuclei = {run for forms in paradigm.dialects.values() for form in forms for run in self._vowel_runs(form)}

    def clusters(self, form: Word) -> list[Word]:
        """The consonants before the first vowel, between each two, and after the last."""
        found: list[Word] = [()]
        for token in form:
            found[-1:] = [found[-1], ()] if token in self.vowels else [(*found[-1], token)]
        return found

    def effort(self, form: Word) -> tuple[float, bool]:
        """The paper's equation 2, and whether the form can be syllabified."""
        clusters = self.clusters(form)
        onsets, codas, legal = [clusters[0]], [clusters[-1]], len(clusters) > 1
        legal &= self._is_allowed(clusters[0], self.onsets) and self._is_allowed(clusters[-1], self.codas)
        legal &= all(self._is_allowed(run, self.nuclei) for run in self._vowel_runs(form))
        for cluster in clusters[1:-1]:
            cut = next(at for at in range(len(cluster) + 1) if self._is_allowed(cluster[at:], self.onsets))
            legal &= self._is_allowed(cluster[:cut], self.codas) or cluster in self.medials
            codas.append(cluster[:cut])
            onsets.append(cluster[cut:])
        hardness = sum(_EXTRA_ONSET_CONSONANT * (len(onset) - 1) if onset else _NO_ONSET for onset in onsets)
        hardness += _CODA_CONSONANT * sum(map(len, codas))
        heights = [self.vowels[token].height for token in form if token in self.vowels]
        return len(form) + hardness + _HEIGHT_WEIGHT * sum(abs(a - b) for a, b in pairwise(heights)), legal

    def _vowel_runs(self, form: Word) -> list[Word]:
        return [tuple(run) for is_vowel, run in groupby(form, self.vowels.__contains__) if is_vowel]

    @staticmethod
    def _is_allowed(cluster: Word, known: set[Word]) -> bool:
        return len(cluster) < 2 or cluster in known


def _sounds_needed(law: Law) -> set[str]:
    """Some sounds without which a form is not worth giving to the law."""
    contexts = law.environment[0] if len(law.environment) == 1 else ()
    parts = [
        *(law.changes[0].target if len(law.changes) == 1 else ()),
        *(p for c in contexts for p in c.left + c.right),
    ]
    return {identity(part.literal) for part in parts if isinstance(part, Sounds) and part.literal}


class Forms:
    """Numbers every form that turns up, and remembers its effort and what each operator makes of it."""

    def __init__(self, paradigm: Paradigm, operators: Sequence[Law]) -> None:
        self.paradigm, self.operators, self.articulation = paradigm, operators, Articulation(paradigm)
        self.forms: list[Word] = []
        self._numbers: dict[Word, int] = {}
        self._efforts: list[tuple[float, bool]] = []
        self._sounds: list[set[str]] = []
        self._needed, self._alphabet = list(map(_sounds_needed, operators)), Alphabet()
        self._results = np.empty((0, len(operators)), np.int32)  #: by form and operator
        self.ancestor = self.numbered(paradigm.ancestor)
        self._cells = np.triu_indices(len(self.ancestor), 1)
        attributes = [set(enumerate(cell)) for cell in paradigm.attributes]
        self._shared = np.array([len(attributes[a] & attributes[b]) for a, b in zip(*self._cells, strict=True)], float)

    def numbered(self, forms: Sequence[Word]) -> np.ndarray:
        for form in forms:
            if self._numbers.setdefault(form, len(self.forms)) == len(self.forms):
                self.forms.append(form)
                self._efforts.append(self.articulation.effort(form))
                self._sounds.append({EDGE, *map(identity, form)})
        if len(self.forms) > len(self._results):
            room = np.full((2 * len(self.forms) - len(self._results), len(self.operators)), _UNKNOWN, np.int32)
            self._results = np.vstack([self._results, room])
        return np.array([self._numbers[form] for form in forms], np.int64)

    def dialects(self, genomes: np.ndarray) -> np.ndarray:
        """The ancestor after each genome's operators. A negative gene is switched off.

        Each genome runs on until it meets something new, so that an operator meets many new forms at once.
        """
        dialects, done = np.tile(self.ancestor, (len(genomes), 1)), np.zeros(len(genomes), np.int64)
        genomes = np.take_along_axis(genomes, np.argsort(genomes < 0, axis=1, kind="stable"), 1)
        lengths = (genomes >= 0).sum(1)
        while len(running := np.flatnonzero(done < lengths)):
            genes = genomes[running, done[running], None]
            results = self._results[dialects[running], genes]
            if (ready := (results != _UNKNOWN).all(1)).any():
                dialects[running[ready]], done[running[ready]] = results[ready], done[running[ready]] + 1
            else:
                self._learn(np.unique((genes * len(self.forms) + dialects[running])[results == _UNKNOWN]))
        return dialects

    def _learn(self, keys: np.ndarray) -> None:
        genes, numbers = np.divmod(keys, len(self.forms))
        self._results[numbers, genes] = numbers
        for gene, group in groupby(zip(genes.tolist(), numbers.tolist(), strict=True), itemgetter(0)):
            if asked := [number for _, number in group if self._needed[gene] <= self._sounds[number]]:
                lexicon = Lexicon.of([self.forms[number] for number in asked], self._alphabet)
                if (changed := lexicon.after(self.operators[gene])) is not lexicon:
                    results = self.numbered(changed.words())
                    self._results[asked, gene] = results

    def scores(self, dialects: np.ndarray) -> Scores:
        from urform.align.edit_kernels import pair_costs

        used, local = np.unique(dialects, return_inverse=True)
        efforts, legal = np.array([self._efforts[number] for number in used.tolist()]).T
        words = Sequences.encode(self.forms[number] for number in used.tolist())
        is_vowel = np.array([symbol in self.paradigm.sounds.vowels for symbol in words.symbols], bool)
        substitution, gap = 1.0 + (is_vowel[:, None] != is_vowel) - np.eye(len(is_vowel)), np.ones(len(is_vowel))
        keys, inverse = np.unique(local[:, self._cells[0]] * len(used) + local[:, self._cells[1]], return_inverse=True)
        distances = pair_costs(
            words.data, words.offsets, np.stack(np.divmod(keys, len(used)), 1), substitution, gap, gap
        )[inverse]
        confusion = np.where(distances > 0, 1 / np.maximum(distances, 1), _HOMOPHONY).mean(1)
        spread, shared = distances - distances.mean(1, keepdims=True), self._shared - self._shared.mean()
        scale = np.sqrt((spread**2).sum(1) * (shared**2).sum())
        regularity = (spread * shared).sum(1) / np.maximum(scale, 1e-12)
        return Scores(efforts[local].mean(1), confusion, regularity, (distances == 0).sum(1), (1 - legal[local]).sum(1))
