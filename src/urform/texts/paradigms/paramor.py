"""ParaMor (Monson, Carbonell, Lavie and Levin 2007): inflection classes from a list of words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from urform.core.errors import InputError
from urform.core.table import Table, Tabular
from urform.formats.running_text import LONGEST_WORD
from urform.formats.written_words import CountsLike, as_counts
from urform.texts.letters import by_frequency
from urform.texts.paradigms.clusters import Cluster, cluster_schemes, cuts_too_early, is_large
from urform.texts.paradigms.schemes import search_schemes, stems_by_suffix

STEM_RATIO, LEAST_WORDS, SHORTEST_STEM = 0.25, 37, 3
_WORDS_READ = 50_000


@dataclass(frozen=True)
class Paradigm:
    suffixes: tuple[str, ...]  #: in alphabetical order; the empty one is the bare stem
    stems: tuple[str, ...]  #: those with most of the suffixes first
    words: int  #: how many it covers


@dataclass(frozen=True)
class Paradigms(Tabular):
    """Inflection classes, those that cover most words first."""

    classes: tuple[Paradigm, ...]
    schemes: int  #: how many the search selected
    shortest_stem: int

    def __len__(self) -> int:
        return len(self.classes)

    def table(self) -> Table:
        rows = [
            (number, ".".join(s or "Ø" for s in p.suffixes), p.words, len(p.stems), " ".join(p.stems[:8]))
            for number, p in enumerate(self.classes, 1)
        ]
        return Table(("CLASS", "SUFFIXES", "WORDS", "STEMS", "EXAMPLES"), rows)

    def boundaries(self, words: Collection[str]) -> list[list[int]]:
        """Cut a word before each suffix that can be swapped for another of its class to give a word."""
        classes_of, taken = defaultdict(set), defaultdict(list)
        for number, paradigm in enumerate(self.classes):
            for suffix in paradigm.suffixes:
                classes_of[suffix].add(number)
        splits = [
            [(w[:cut], w[cut:]) for cut in range(self.shortest_stem, len(w) + 1) if w[cut:] in classes_of]
            for w in words
        ]
        for stem, suffix in (split for options in splits for split in options):
            taken[stem].append(suffix)

        def alternates(stem: str, suffix: str) -> bool:
            return any(
                other != suffix and not classes_of[suffix].isdisjoint(classes_of[other]) for other in taken[stem]
            )

        return [[len(stem) for stem, suffix in options if suffix and alternates(stem, suffix)] for options in splits]


def find_paradigms(
    words: CountsLike,
    *,
    stem_ratio: float = STEM_RATIO,
    least_words: int = LEAST_WORDS,
    shortest_stem: int = SHORTEST_STEM,
) -> Paradigms:
    """Find inflection classes among the 50,000 commonest words.

    Args:
        words: Words with their counts, or the words of a text or list.
        stem_ratio: The share of a scheme's stems that must also take a further suffix.
        least_words: The number of words that makes a scheme large.
        shortest_stem: In letters. The paper has 1, which fills the classes with the ends of short words.
    """
    words = as_counts(words)
    if not 0 < stem_ratio <= 1:
        raise InputError(f"{stem_ratio} is not a ratio of stems.", "Give a number above 0 and up to 1.")
    shortest_stem = max(shortest_stem, 1)
    stems_of = stems_by_suffix(list(usable_counts(words))[:_WORDS_READ], shortest_stem)
    schemes = search_schemes(stems_of, stem_ratio)
    clusters = cluster_schemes(schemes, stems_of, least_words)
    kept = [_paradigm(cluster) for cluster in clusters if is_large(cluster) and not cuts_too_early(cluster, stems_of)]
    return Paradigms(
        tuple(sorted(kept, key=lambda paradigm: (-paradigm.words, paradigm.suffixes))), len(schemes), shortest_stem
    )


def usable_counts(words: Mapping[str, float] | Collection[str]) -> dict[str, float]:
    counts = by_frequency(words if isinstance(words, Mapping) else Counter(words))
    return {word: count for word, count in counts.items() if 0 < len(word) <= LONGEST_WORD}


def _paradigm(cluster: Cluster) -> Paradigm:
    forms = Counter(stem for stem, _ in cluster.cuts)
    stems = sorted(forms, key=lambda stem: (-forms[stem], -len(stem), stem))
    return Paradigm(tuple(sorted(cluster.suffixes)), tuple(stems), len({stem + end for stem, end in cluster.cuts}))
