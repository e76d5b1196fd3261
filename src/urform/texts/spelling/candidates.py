"""The modern words that an old spelling may stand for, each with the evidence that needs no context."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from urform.core.sequences import Sequences, offsets_of
from urform.texts.ngrams import NGrams, fit_ngrams
from urform.texts.spelling.costs import Pair
from urform.texts.spelling.transducer import Transducer
from urform.texts.trie import Costs, Trie

_LETTER_ORDER, _MOST_WORDS_MODELLED = 6, 60_000
_WELL_ATTESTED = 8  # times in the pairs: such a spelling stands only for what it stood for there
_RESPELLINGS, _NEIGHBOURS, _FARTHEST_NEIGHBOUR = 6, 6, 9.0

#: The evidence for a candidate, in the order of its columns, with the weight that it has before any is learned.
EVIDENCE = {
    "share of the spelling's pairs": 4.0,
    "log count of the pair": 1.0,
    "pair attested": 3.0,
    "edit cost": -0.2,
    "units from the left": 0.25,
    "units from the right": 0.25,
    "changes that no pair shows": -4.0,
    "letters, as in the pairs' modern words": 0.0,
    "letters, as in the lexicon": 0.1,
    "in the lexicon": 2.0,
    "in the pairs": 1.5,
    "log count of the modern word": 0.3,
    "log number of its spellings": 0.0,
    "similar old spellings": 0.2,
    "unchanged": 0.5,
    "letters gained": 0.0,
    "log count of the old spelling": 0.0,
    "log length": 0.0,
}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Modern words, ready to be searched, and a model of how they are spelled."""

    words: frozenset[str]
    trie: Trie
    model: NGrams

    @classmethod
    def of(cls, words: Collection[str], letters: Sequence[str]) -> "Vocabulary":
        known = frozenset(words)
        encoded = Sequences.encode(sorted(known), letters)
        sample = encoded.take(np.arange(0, len(known), len(known) // _MOST_WORDS_MODELLED + 1))
        return cls(known, Trie.of(encoded), fit_ngrams(sample, _LETTER_ORDER))


@dataclass(frozen=True, eq=False)
class Candidates:
    """Those of spelling i are `words[offsets[i]:offsets[i + 1]]`."""

    words: list[str]
    offsets: np.ndarray
    evidence: np.ndarray  #: (candidates, len(EVIDENCE))


def find_candidates(
    spellings: Sequence[str], pairs: Sequence[Pair], lexicon: Vocabulary, letters: tuple[str, ...], costs: Costs
) -> Candidates:
    counts, old_counts, new_counts = Counter(pairs), Counter(p[0] for p in pairs), Counter(p[1] for p in pairs)
    meant: dict[str, dict[str, float]] = defaultdict(dict)
    for (old, new), count in counts.items():
        meant[old][new] = count / old_counts[old]
    transducer = Transducer.fit(list(counts), 1 + np.log(list(counts.values())), letters, costs)
    attested = Vocabulary.of(new_counts, letters)

    doubtful = [spelling for spelling in spellings if old_counts[spelling] < _WELL_ATTESTED]
    support = dict(zip(doubtful, _support_of_neighbours(doubtful, meant, letters, costs), strict=True))
    proposed = {spelling: [spelling, *support[spelling]] for spelling in doubtful}
    for within in (None, attested.trie, lexicon.trie):
        for spelling, respelled in zip(doubtful, transducer.respell(doubtful, _RESPELLINGS, within), strict=True):
            proposed[spelling] += respelled
    options = [list(dict.fromkeys([*meant.get(old, ()), *proposed.get(old, ())])) for old in spellings]

    listed = [(old, new) for old, news in zip(spellings, options, strict=True) for new in news]
    words = [new for _, new in listed]
    encoded, variants = Sequences.encode(words, letters), Counter(new for _, new in counts)
    times, old_times = np.array([counts[pair] for pair in listed]), np.array([old_counts[old] for old, _ in listed])
    old_lengths = np.array([len(old) for old, _ in listed])
    columns = [
        times / np.maximum(old_times, 1),
        np.log1p(times),
        times > 0,
        *transducer.scores(listed),
        attested.model.scores(encoded),
        lexicon.model.scores(encoded) * bool(lexicon.words),
        [word in lexicon.words for word in words],
        [word in attested.words for word in words],
        np.log1p([new_counts[word] for word in words]),
        np.log1p([variants[word] for word in words]),
        np.log1p([support[old].get(new, 0) if old in support else 0 for old, new in listed]),
        [old == new for old, new in listed],
        encoded.lengths - old_lengths,
        np.log1p(old_times),
        np.log(old_lengths),
    ]
    return Candidates(words, offsets_of(np.array(list(map(len, options)))), np.column_stack(columns))


def _support_of_neighbours(
    spellings: list[str], meant: dict[str, dict[str, float]], letters: tuple[str, ...], costs: Costs
) -> list[dict[str, float]]:
    """What the most similar other old spellings stood for. Old letters are alike if they become the same letter."""
    alike = np.array([(row + costs.substitution).min(axis=1) for row in costs.substitution])
    gaps = np.minimum(costs.deletion, (costs.substitution + costs.insertion).min(axis=1))
    known = list(meant)
    trie, queries = Trie.of(Sequences.encode(known, letters)), Sequences.encode(spellings, letters)
    nearest, totals = trie.nearest(queries, Costs(alike, gaps, gaps), _NEIGHBOURS, _FARTHEST_NEIGHBOUR)
    found = []
    for spelling, row, weights in zip(spellings, nearest.tolist(), np.exp(_FARTHEST_NEIGHBOUR - totals), strict=True):
        support: dict[str, float] = defaultdict(float)
        for neighbour, weight in zip(row, weights.tolist(), strict=True):
            if neighbour >= 0 and known[neighbour] != spelling:
                for new, share in meant[known[neighbour]].items():
                    support[new] += weight * share
        found.append(support)
    return found
