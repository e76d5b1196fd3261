"""How well a segmentation agrees with an answer key."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np

from urform.core.errors import InputError
from urform.core.table import Table
from urform.formats.conversions import Source, is_source
from urform.formats.written_words import read_analyses
from urform.texts.letters import folded
from urform.texts.paradigms.segmentation import Segmentations

Analyses = Sequence[Sequence[str]]

_SAMPLES = 5


def score_segmentations(found: Segmentations, answers: Mapping[str, Analyses] | Source, *, seed: int = 1) -> Table:
    """The score of Morpho Challenge 2007 and, over the words that the key spells out, that of the boundaries.

    Only words that are in both count. `SD` is the standard deviation of F over five samples of word pairs.
    """
    answers = read_analyses(answers) if is_source(answers) else answers
    spelled = {folded(word): word for word in found.boundaries}
    key: dict[str, list[list[str]]] = {}
    for word, options in answers.items():
        if folded(word) in spelled:
            key.setdefault(spelled[folded(word)], []).extend([folded(m) for m in option] for option in options)
    if not key:
        raise InputError("The answer key has none of the words.", "Give a key for this list.")
    ours = [{folded(morph) for option in found.analyses(word) for morph in option} for word in key]
    theirs = [{morpheme for option in options for morpheme in option} for options in key.values()]
    random = np.random.default_rng(seed)
    precisions, recalls = _confirmed(ours, theirs, random), _confirmed(theirs, ours, random)
    scores = [_f(precision, recall) for precision, recall in zip(precisions, recalls, strict=True)]
    means = (float(np.mean(values)) for values in (precisions, recalls, scores))
    rows = [["Morpho Challenge", len(key), *means, float(np.std(scores, ddof=1))]]
    surface = {word: options for word, options in key.items() if all("".join(o) == folded(word) for o in options)}
    if 2 * len(surface) > len(key):
        rows.append(["boundaries", len(surface), *_boundary_scores(found, surface), None])
    return Table(("MEASURE", "WORDS", "PRECISION", "RECALL", "F", "SD"), rows)


def _confirmed(claims: list[set[str]], checks: list[set[str]], random: np.random.Generator) -> list[float]:
    """For each morpheme of each word, draw another word that has it, and see if `checks` link the two as well."""
    holders = defaultdict(list)
    for word, morphemes in enumerate(claims):
        for morpheme in sorted(morphemes):
            holders[morpheme].append(word)
    hits, tries = np.zeros((len(claims), _SAMPLES)), np.zeros((len(claims), 1))
    for words in holders.values():
        if len(words) > 1:
            steps = random.integers(1, len(words), (len(words), _SAMPLES))
            partners = np.array(words)[(np.arange(len(words))[:, None] + steps) % len(words)].tolist()
            hits[words] += [
                [not checks[w].isdisjoint(checks[p]) for p in row] for w, row in zip(words, partners, strict=True)
            ]
            tries[words] += 1
    return ((hits / np.maximum(tries, 1)).sum(axis=0) / max(np.count_nonzero(tries), 1)).tolist()


def _boundary_scores(found: Segmentations, key: Mapping[str, Analyses]) -> tuple[float, float, float]:
    """Of several right analyses, the closest counts."""
    hits = proposed = wanted = 0
    for word, options in key.items():
        ours = set(found.boundaries[word])
        theirs = min((set(accumulate(map(len, option[:-1]))) for option in options), key=lambda cuts: len(cuts ^ ours))
        hits, proposed, wanted = hits + len(ours & theirs), proposed + len(ours), wanted + len(theirs)
    precision, recall = hits / max(proposed, 1), hits / max(wanted, 1)
    return precision, recall, _f(precision, recall)


def _f(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0
