"""Giving each word of a historical text its modern spelling."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from urform.core.errors import InputError
from urform.core.table import Table, Tabular
from urform.formats.running_text import LONGEST_WORD
from urform.formats.written_words import PairsLike, WordsLike, as_lexicon, as_pairs, as_words
from urform.texts.letters import folded
from urform.texts.spelling.costs import Pair
from urform.texts.spelling.in_context import normalise_in_context
from urform.texts.spelling.measures import Measure
from urform.texts.spelling.retrieval import comparable


@dataclass(frozen=True)
class Normalised(Tabular):
    historical: tuple[str, ...]
    modern: tuple[str, ...]
    confidence: tuple[float, ...]  #: from 0 to 1; NaN where a measure chose, or the word was left alone

    def __len__(self) -> int:
        return len(self.historical)

    def table(self) -> Table:
        rows = zip(self.historical, self.modern, self.confidence, strict=True)
        return Table(("HISTORICAL", "MODERN", "CONFIDENCE"), [(old, new, round(sure, 3)) for old, new, sure in rows])


def normalise(
    words: WordsLike, pairs: PairsLike, *, lexicon: WordsLike = (), measure: Measure | None = None
) -> Normalised:
    """The modern spelling of each word. Numbers and punctuation that the pairs do not show are left alone.

    Args:
        words: Best in the order of their text, so that neighbours can settle what a spelling stands for.
        pairs: Historical spellings with their modern ones; best a running text too.
        lexicon: Modern words.
        measure: Take the commonest answer of the pairs, or else the nearest modern word by this measure.
    """
    words = as_words(words)
    pairs = as_pairs(pairs)
    lexicon = as_lexicon(lexicon)
    fold = {word: folded(word) for word in {*words, *(word for pair in set(pairs) for word in pair)}}
    usable = {word for word, plain in fold.items() if 0 < len(plain) <= LONGEST_WORD and min(plain) >= " "}
    examples = [(fold[old], fold[new]) for old, new in pairs if old in usable and new in usable]
    if not examples:
        raise InputError("There are no pairs of spellings to learn from.", "Give at least one.")
    shown = {old for old, _ in examples}
    places = [at for at, w in enumerate(words) if w in usable and (fold[w] in shown or any(map(str.isalpha, w)))]
    spellings, modern_words = [fold[words[at]] for at in places], comparable(lexicon)
    if measure:
        answers = _remembered_or_nearest(spellings, examples, modern_words, measure)
    else:
        answers = normalise_in_context(spellings, examples, modern_words) if spellings else []
    # A capital that the old text has too may only begin a sentence.
    written = _usual_case([new for old, new in pairs if old.islower() or new.islower()], lexicon)
    modern, confidence = list(words), [math.nan] * len(words)
    for at, (answer, sure) in zip(places, answers, strict=True):
        modern[at], confidence[at] = _with_capitals(written.get(answer, answer), words[at]), sure
    return Normalised(tuple(words), tuple(modern), tuple(confidence))


def _remembered_or_nearest(
    spellings: list[str], pairs: list[Pair], lexicon: list[str], measure: Measure
) -> list[tuple[str, float]]:
    answers = dict(pair for pair, _ in reversed(Counter(pairs).most_common()))
    modern = list(dict.fromkeys([*(new for new, _ in Counter(new for _, new in pairs).most_common()), *lexicon]))
    unseen = [spelling for spelling in dict.fromkeys(spellings) if spelling not in answers]
    answers |= {old: modern[row[0]] for old, row in zip(unseen, measure.nearest(unseen, modern, 1)[0], strict=True)}
    return [(answers[spelling], math.nan) for spelling in spellings]


def _usual_case(attested: list[str], lexicon: Collection[str]) -> dict[str, str]:
    """The words that are never written in lower case, in the pairs or else in the lexicon, as they are written."""
    usual: dict[str, str] = {}
    for source in (lexicon, attested):
        counts = Counter(source)
        usual |= {folded(word): word for word, _ in reversed(counts.most_common()) if not word.islower()}
        usual = {plain: word for plain, word in usual.items() if plain not in counts}
    return usual


def _with_capitals(modern: str, historical: str) -> str:
    if historical.isupper() and len(historical) > 1:
        return modern.upper()
    return modern[:1].upper() + modern[1:] if historical[:1].isupper() else modern
