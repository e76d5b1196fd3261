"""Aligning the words of each cognate set."""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np

from urform.align.hmm import DELETE, MATCH, OUTSIDE, PairModel
from urform.align.learning import adapted, counts_over, pairs_within
from urform.align.prior import prior_model
from urform.core.parallel import parallel_map, spans
from urform.core.sequences import Sequences, offsets_of, ranges
from urform.sounds import GAP, sound

_SETS_PER_JOB = 64
_LEARNING_ROUNDS, _PRIOR_STRENGTH = 3, 5.0
_WEIGHT_OF_SOUND_ODDS = 0.05


def align_words(sets: Sequence[Sequence[str]], *, teachers: Sequence[Sequence[str]] = ()) -> list[dict[str, str]]:
    """For each set of `TOKENS` cells, the `ALIGNMENT` of each.

    Correspondences are learned from all the sets or, if there are `teachers`, from those sets alone.
    """
    from urform.align.multiple_kernels import CAUTION, align_sets

    # An order that ignores the input's, and in which the first words of a huge set are a fair sample.
    forms = [sorted(set(each), key=lambda form: (zlib.crc32(form.encode()), form)) for each in (*teachers, *sets)]
    words = Sequences.encode(form.split() for each in forms for form in each)
    starts = offsets_of(np.array([len(each) for each in forms]))
    taught = np.array(sorted(range(len(teachers) or len(forms)), key=forms.__getitem__), int)
    sizes = np.diff(starts)[taught]
    model = _learned_model(words.take(ranges(starts[taught], sizes)), offsets_of(sizes))
    forms, starts = forms[len(teachers) :], starts[len(teachers) :]
    affinity = np.where(model.match > 0, _WEIGHT_OF_SOUND_ODDS * np.log(model.match + 1e-3) - CAUTION, -np.inf)

    def align_span(span: tuple[int, int]) -> np.ndarray:
        bounds = starts[span[0] : span[1] + 1]
        chosen = words.take(np.arange(bounds[0], bounds[-1]))
        return align_sets(chosen.data, chosen.offsets, bounds - bounds[0], model, affinity)

    columns = iter(np.concatenate(parallel_map(align_span, spans(len(forms), _SETS_PER_JOB), "Aligning")).tolist())
    return [_written(each, columns) for each in forms]


def _learned_model(words: Sequences, starts: np.ndarray) -> PairModel:
    frequencies = np.bincount(words.data, minlength=len(words.symbols))
    model = prior = _as_linguists_align(prior_model(words.symbols, frequencies), words.symbols)
    pairs = pairs_within(starts)
    for _ in range(_LEARNING_ROUNDS if len(pairs) else 0):
        model = adapted(prior, counts_over(words, pairs, np.ones(len(pairs)), model), _PRIOR_STRENGTH)
    return model


def _as_linguists_align(model: PairModel, symbols: Sequence[str]) -> PairModel:
    """They open gaps more readily than the prior does, above all for prefixes, and keep vowels from consonants."""
    moves = model.moves.copy()
    moves[[MATCH, OUTSIDE], DELETE:OUTSIDE] *= 2
    vowel = np.array([sound(symbol).kind == "vowel" for symbol in symbols])
    match = np.where(vowel[:, None] == vowel, model.match, model.match / 7)
    return model._replace(match=match, moves=moves, edges=np.array([1.5, 1.0]))


def _written(forms: list[str], columns: Iterator[int]) -> dict[str, str]:
    placed = {form: {next(columns): token for token in form.split()} for form in forms}
    width = max(map(max, placed.values())) + 1
    return {form: " ".join(cells.get(column, GAP) for column in range(width)) for form, cells in placed.items()}
