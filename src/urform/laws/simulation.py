"""Made-up families whose tree, cognates and sound laws are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from urform.core.errors import InputError
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.laws.engine import Lexicon, Word
from urform.laws.model import Law, Laws, Section
from urform.laws.notation import parse_law
from urform.sounds import sound

_CONSONANTS = ("t", "k", "n", "m", "s", "p", "l", "r", "d", "b", "g", "w", "j", "h", "f", "ŋ")
_VOWELS = ("a", "i", "u", "e", "o")
_CODAS = ("n", "r", "s", "l", "m", "t", "k", "d")

# Common kinds of change. A line of several laws is one event, such as a chain shift.
_NATURAL_CHANGES = """
k > tʃ / _ [+front] | {k g} > {tʃ dʒ} / _ i | t > s / _ i | {t d} > {ts dz} / _ i | s > ʃ / _ i | n > ɲ / _ i
[+stop -voiced] > [+voiced] / V _ V | {b d g} > {β ð ɣ} / V _ V | s > z / V _ V | s > r / V _ V | d > r / V _ V
[+obstruent] > [-voiced] / _ # | {p t k} > {b d g} / N _ | {p t k} > {pʰ tʰ kʰ} / # _ | {b d g} > {m n ŋ} / N _
p > f | f > h | s > h | s > h / # _ | w > v | j > dʒ / # _ | l > r | r > l | ŋ > n | k > ʔ | g > ɣ | tʃ > ʃ | ts > s
z > r | β > w | ð > l | v > b | ʃ > s | k > x / _ C | l > w / _ {C #} | m > n / _ # | n > ŋ / _ [+velar]
n > m / _ [+labial] | {t k} > ʔ / _ # | h > ∅ | ʔ > ∅ | ɣ > ∅ | w > ∅ / _ [+rounded] | j > ∅ / _ i | g > ∅ / V _ V
C > ∅ / _ # | s > ∅ / _ C | r > ∅ / _ # | V > ∅ / V C _ # | {i u} > ∅ / V C _ # | i > ∅ / V C _ C V
{e o} > {i u} / _ # | {i u} > {e o} / _ C* a | a > e / _ C* i | {u o} > {y ø} / _ C* i | a > ə / _ # | a > o / _ N
e > i | o > u | a > o | u > y | y > i | ø > e | ə > a | e > j e / C _ C V | a i > e | a u > o | V > [+long] / _ r C
∅ > ʔ / # _ V | ∅ > j / i _ V | ∅ > ə / C _ # | ∅ > e / # _ r | V r > r V / C _ C | V[+long] > [-long]
k > ʔ; t > k | u > y; o > u | e > i; a > e | {p t k} > {f θ x}; {b d g} > {p t k} | h > ∅; s > h
V > [+nasalized] / _ N {C #}; N > ∅ / [+nasalized] _ | V > [+long] / _ s C; s > ∅ / V _ C | V[+nasalized] > [-nasalized]
"""
_LEAST_WORDS_CHANGED = 0.02
_MOST_TRIES = 10


@dataclass(frozen=True, eq=False)
class SimulatedFamily:
    words: Wordlist  #: the daughters, with their true `COGID`
    etyma: Wordlist  #: the root's words, as the language `Proto`
    tree: Tree
    laws: Laws  #: a section for each branch

    def with_ancestor(self) -> Wordlist:
        """The daughters and `Proto` in one list."""
        return Wordlist({name: cells + self.etyma[name] for name, cells in self.words.columns.items()})


def simulate_family(
    languages: int = 10, concepts: int = 200, *, laws: float = 10, replacement: float = 0.3, seed: int = 0
) -> SimulatedFamily:
    """A family on a random tree, with one word for each language and concept.

    From the root to a daughter there are about `laws` changes, and a share of about `replacement` of the words give
    way to new ones. Some concepts are much more stable than others.
    """
    if languages < 1 or concepts < 1 or laws < 0 or not 0 <= replacement < 1:
        raise InputError("No such family can be made.", "Give 1 language and concept or more, and a share below 1.")
    random = np.random.default_rng(seed)
    tree, roots = _random_tree(languages, random), random_words(concepts, random)
    rates = -np.log1p(-replacement) * random.gamma(2.0, 0.5, concepts)
    states = {tree.root: (roots, np.arange(1, concepts + 1))}
    next_id, sections = concepts + 1, []
    for node in reversed(range(tree.root)):
        (forms, cogids), length = states[tree.parents[node]], tree.lengths[node]
        cascade, changed = random_cascade(forms, int(laws * length + random.random()), random)
        replaced = np.flatnonzero(random.random(concepts) < -np.expm1(-rates * length))
        cogids = cogids.copy()
        cogids[replaced], next_id = next_id + np.arange(len(replaced)), next_id + len(replaced)
        for concept, word in zip(replaced.tolist(), _coined(changed, len(replaced), random), strict=True):
            changed[concept] = word
        states[node] = changed, cogids
        if cascade or not tree.children[node]:
            members = tuple(sorted(tree.clades[node])) if tree.children[node] else ()
            sections.append(Section(tree.label(node), tuple(cascade), members))
    words = _wordlist({name: states[tree.leaves[name]] for name in sorted(tree.leaves)}, 1)
    etyma = _wordlist({"Proto": states[tree.root]}, len(words) + 1)
    return SimulatedFamily(words, etyma, tree, Laws(tuple(sections)))


def random_words(count: int, random: np.random.Generator) -> list[Word]:
    """Words of two or three syllables, in which some sounds are commoner than others."""

    def drawn(sounds: tuple[str, ...], chance: np.ndarray) -> np.ndarray:
        weights = 1 / np.arange(4, len(sounds) + 4)
        return np.where(
            random.random((count, 3)) < chance, random.choice(sounds, (count, 3), p=weights / weights.sum()), ""
        )

    onsets, vowels = drawn(_CONSONANTS, np.array([0.88, 0.95, 0.95])), drawn(_VOWELS, np.ones(3))
    syllables = np.stack([onsets, vowels, drawn(_CODAS, np.full(3, 0.25))], 2).tolist()
    sizes = random.choice([2, 3], count, p=[0.7, 0.3]).tolist()
    return [tuple(filter(None, chain(*word[:size]))) for word, size in zip(syllables, sizes, strict=True)]


def random_cascade(
    words: list[Word], count: int, random: np.random.Generator, further: Sequence[str] = ()
) -> tuple[list[Law], list[Word]]:
    """Up to so many natural laws, each of which changes some of the words; and the words after them.

    They are drawn from the common kinds of change, and from any `further` ones.
    """
    if not count:
        return [], list(words)
    events = [*_NATURAL_CHANGES.strip().replace("\n", "|").split("|"), *further]
    lexicon, cascade = Lexicon.of(words), list[Law]()
    for choice in random.integers(len(events), size=_MOST_TRIES * count).tolist():
        laws = [parse_law(text.strip()) for text in events[choice].split(";")]
        if len(cascade) + len(laws) <= count and (changed := _undergone(lexicon, laws)):
            lexicon, cascade = changed, cascade + laws
    return cascade, lexicon.words()


def _undergone(lexicon: Lexicon, laws: list[Law]) -> Lexicon | None:
    """Nothing, if a law would hardly apply or would leave a word without a sound."""
    for law in laws:
        rewriting = next(lexicon.rewritings(law), None)
        if not rewriting or rewriting.changed.sum() < _LEAST_WORDS_CHANGED * (len(lexicon.edges) - 1):
            return None
        lexicon = rewriting.lexicon
    return lexicon if np.diff(lexicon.edges).min() > 1 else None


def _coined(words: list[Word], count: int, random: np.random.Generator) -> list[Word]:
    """New words that sound like the language's own: one word's shape, filled with sounds from others."""
    if not count:
        return []
    tokens = list(chain(*words))
    kinds = {token: sound(token).kind for token in set(tokens)}
    pools = {kind: [token for token in tokens if kinds[token] == kind] for kind in set(kinds.values())}
    shapes = [words[index] for index in random.integers(len(words), size=count).tolist()]
    draws = iter(random.random(sum(map(len, shapes))).tolist())
    return [tuple((pool := pools[kinds[old]])[int(next(draws) * len(pool))] for old in shape) for shape in shapes]


def _random_tree(languages: int, random: np.random.Generator) -> Tree:
    """Every leaf is at depth 1, and each lineage is as likely to split as any other."""
    names = [f"L{number:0{len(str(languages))}}" for number in random.permutation(languages) + 1]
    waits = random.exponential(size=languages) / np.arange(languages, 0, -1)
    waits[0] += 0.15 * waits.sum()  # so that the closest sisters still differ
    heights = np.cumsum(waits[: max(languages - 1, 1)])
    ages, parents, living = [0.0] * languages, [-1] * languages, list(range(languages))
    for height in (heights / heights[-1]).tolist():
        for _ in range(min(2, len(living))):
            parents[living.pop(random.integers(len(living)))] = len(parents)
        living.append(len(parents))
        parents.append(-1)
        ages.append(height)
    lengths = [ages[parent] - age if parent >= 0 else np.nan for parent, age in zip(parents, ages, strict=True)]
    return Tree.from_parents(parents, names + [""] * (len(parents) - languages), lengths)


def _wordlist(languages: dict[str, tuple[list[Word], np.ndarray]], first_id: int) -> Wordlist:
    forms = [form for words, _ in languages.values() for form in words]
    concepts = tuple(f"concept {number + 1}" for number in range(len(forms) // len(languages)))
    return Wordlist(
        {
            "ID": tuple(map(str, range(first_id, first_id + len(forms)))),
            "DOCULECT": tuple(name for name in languages for _ in concepts),
            "CONCEPT": concepts * len(languages),
            "FORM": tuple(map("".join, forms)),
            "TOKENS": tuple(map(" ".join, forms)),
            "COGID": tuple(str(cogid) for _, cogids in languages.values() for cogid in cogids.tolist()),
        }
    )
