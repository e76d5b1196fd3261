"""The form in which written words are compared."""

import unicodedata
from collections.abc import Mapping


def folded(word: str) -> str:
    """NFC in lower case, letter for letter. Unlike `casefold`, this keeps ſ and ß, which are evidence."""
    return unicodedata.normalize("NFC", word).replace("İ", "i").lower()


def by_frequency(counts: Mapping[str, float]) -> dict[str, float]:
    """The folded words with their summed counts, the commonest first, in an order that the input's does not affect."""
    summed: dict[str, float] = {}
    for word, count in zip(map(folded, counts), counts.values(), strict=True):
        summed[word] = summed.get(word, 0) + count
    return {word: summed[word] for word in sorted(sorted(summed), key=summed.__getitem__, reverse=True)}
