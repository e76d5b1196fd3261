"""How well measures find the modern word for an old spelling (Pilz, Philipsenburg and Luther 2007)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from urform.core.errors import InputError
from urform.core.progress import track
from urform.core.table import Table, Tabular
from urform.formats.running_text import LONGEST_WORD
from urform.formats.written_words import PairsLike, WordsLike, as_lexicon, as_pairs
from urform.texts.letters import folded
from urform.texts.spelling.costs import Pair
from urform.texts.spelling.measures import Measure, Weighted
from urform.texts.spelling.retrieval import TOP, comparable

MOST_PAIRS = 1000
PRECISION_AT = (1, 3, 5, 10, TOP)
_RESERVES = 10  # further words kept for a measure whose costs may be edited


@dataclass(frozen=True, eq=False)
class Ranking:
    measure: Measure
    nearest: list[list[str]]  #: for each pair, the nearest words of the lexicon in order
    ranks: np.ndarray  #: of each pair's modern word, from 1; `TOP + 1` stands for any lower rank


@dataclass(frozen=True, eq=False)
class Evaluation(Tabular):
    pairs: tuple[Pair, ...]
    lexicon_size: int
    rankings: Mapping[str, Ranking]

    def table(self) -> Table:
        rows = [
            [name, float(r.ranks.mean()), float(r.ranks.std()), *(float((r.ranks <= n).mean()) for n in PRECISION_AT)]
            for name, r in self.rankings.items()
        ]
        return Table(["MEASURE", "MEAN", "SD", *(f"P@{n}" for n in PRECISION_AT)], rows)


def evaluate_measures(
    pairs: PairsLike, measures: Mapping[str, Measure], *, lexicon: WordsLike = (), most: int = MOST_PAIRS
) -> Evaluation:
    """Hide the modern words in the lexicon, and see at which rank each measure finds them.

    Args:
        pairs: Those count whose spellings differ, each once. They should be new to a measure that was learned.
        most: Of more pairs, an even sample of this size is taken.
    """
    pairs = as_pairs(pairs)
    lexicon = as_lexicon(lexicon)
    variants = [(old, new) for old, new in dict.fromkeys((folded(a), folded(b)) for a, b in pairs) if old != new]
    variants = [pair for pair in variants if all(0 < len(word) <= LONGEST_WORD for word in pair)]
    if most < 1:
        raise InputError(f"{most} is not a number of pairs to test.", "Give 1 or more.")
    if not variants:
        raise InputError("There is no pair whose spellings differ to test on.", "Give at least one.")
    # In alphabetical order, so that a tie does not favour the hidden words or the others.
    words = sorted(comparable([*lexicon, *(new for _, new in pairs)]))
    tested = [variants[at * len(variants) // most] for at in range(most)] if most < len(variants) else variants
    rankings = {}
    for name, measure in track(measures.items(), "Ranking", len(measures)):
        top = min(TOP + _RESERVES * isinstance(measure, Weighted), len(words))
        nearest = [[words[at] for at in row] for row in measure.nearest([old for old, _ in tested], words, top)[0]]
        ranks = [[*row[:TOP], new].index(new) + 1 for row, (_, new) in zip(nearest, tested, strict=True)]
        rankings[name] = Ranking(measure, nearest, np.array(ranks))
    return Evaluation(tuple(tested), len(words), rankings)
