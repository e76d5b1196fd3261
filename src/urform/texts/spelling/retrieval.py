"""Looking words up across spellings: old ones in a modern lexicon, and a modern one in old texts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from urform.core.errors import InputError
from urform.core.table import Table
from urform.formats.running_text import LONGEST_WORD, find_words
from urform.formats.written_words import WordsLike, as_lexicon, as_words
from urform.texts.letters import folded
from urform.texts.spelling.measures import Measure

TOP = 15
_CONTEXT, _SAMPLE = 40, 500
_CLOSE = 0.4  # of the distance to an ordinary word of the texts


def comparable(words: Iterable[str]) -> list[str]:
    """The distinct folded words that can be measured, in order."""
    return [word for word in dict.fromkeys(map(folded, dict.fromkeys(words))) if 0 < len(word) <= LONGEST_WORD]


def rank_spellings(words: WordsLike, lexicon: WordsLike, measure: Measure, *, top: int = TOP) -> Table:
    """The nearest modern words to each distinct historical one. Of equally near words, the lexicon's first leads."""
    words = as_words(words)
    lexicon = as_lexicon(lexicon)
    queries, modern = comparable(words), comparable(lexicon)
    places, distances = measure.nearest(queries, modern, _within_reach(top, modern))
    rows = [
        (query, rank, modern[place], distance)
        for query, *found in zip(queries, places.tolist(), distances.tolist(), strict=True)
        for rank, (place, distance) in enumerate(zip(*found, strict=True), 1)
    ]
    return Table(("HISTORICAL", "RANK", "MODERN", "DISTANCE"), rows)


def find_variants(
    word: str, texts: Mapping[str, str], measure: Measure, *, top: int = TOP, within: float | None = None
) -> Table:
    """Every place in the texts where a spelling of a modern word stands, the nearest spellings first.

    Args:
        texts: Each text's name with its content.
        top: The most spellings to find.
        within: The greatest distance. By default, two fifths of that from an ordinary word of the texts.
    """
    query = comparable([word.strip()])
    if not query or " " in query[0]:
        raise InputError(f"“{word}” is not one word.", "Search for one word at a time.")
    places = defaultdict(list)
    for name, text in texts.items():
        line, counted_to = 1, 0
        for match in find_words(text):
            line, counted_to = line + text.count("\n", counted_to, match.start()), match.start()
            places[folded(match[0])].append((name, line, *match.span()))
    spellings = comparable(sorted(places, key=lambda spelling: -len(places[spelling])))
    nearest, distances = measure.nearest(query, spellings, _within_reach(top, spellings), words_are_old=True)
    if within is None:
        within = _CLOSE * float(np.median(measure.between(spellings[:: len(spellings) // _SAMPLE + 1], query)))
    rows = [
        (spellings[index], distance, name, line, *_quoted(texts[name], start, stop))
        for index, distance in zip(nearest[0].tolist(), distances[0].tolist(), strict=True)
        if distance <= within
        for name, line, start, stop in places[spellings[index]]
    ]
    return Table(("VARIANT", "DISTANCE", "TEXT", "LINE", "BEFORE", "WORD", "AFTER"), rows)


def _within_reach(top: int, words: list[str]) -> int:
    if top < 1:
        raise InputError(f"{top} is not a number of spellings.", "Give 1 or more.")
    if not words:
        raise InputError("There are no words to search among.", "Give a text or a lexicon that has some.")
    return min(top, len(words))


def _quoted(text: str, start: int, stop: int) -> tuple[str, str, str]:
    """A word between the whole words that stand near it."""
    before, after = text[max(start - _CONTEXT, 0) : start].split(), text[stop : stop + _CONTEXT].split()
    cut_before, cut_after = start > _CONTEXT, stop + _CONTEXT < len(text)
    return " ".join(before[cut_before:]), text[start:stop], " ".join(after[: len(after) - cut_after])
