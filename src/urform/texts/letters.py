"""The form in which written words are compared."""

import unicodedata
from collections import Counter
from collections.abc import Mapping


def folded(word: str) -> str:
    """NFC in lower case, letter for letter. Unlike `casefold`, this keeps ſ and ß, which are evidence."""
    return unicodedata.normalize("NFC", word).replace("İ", "i").lower()


def by_frequency(counts: Mapping[str, float]) -> dict[str, float]:
    """The folded words with their summed counts, the commonest first, in an order that the input's does not affect."""
    summed: dict[str, float] = Counter()  # type: ignore[assignment]
    for word, count in counts.items():
        summed[folded(word)] += count
    return dict(sorted(summed.items(), key=lambda item: (-item[1], item[0])))
