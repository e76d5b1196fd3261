"""Raw text as a sequence of words, in any script that puts spaces between them."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from urform.core.errors import InputError, Place
from urform.formats.text import read_text

#: No language has longer words. The methods leave anything longer as it is.
LONGEST_WORD = 100
_UNSEEN = "\u00ad\u200c\u200d"  # soft hyphens and joiners


def find_words(text: str) -> Iterator[re.Match[str]]:
    """Runs of letters with their marks, which `\\w` would cut at. Apostrophes and hyphens may stand inside."""
    # Editions of manuscripts keep their special letters in the private use area.
    own = "".join(c for c in sorted(set(text)) if unicodedata.category(c)[0] in "LM" or unicodedata.category(c) == "Co")
    return re.finditer(f"[{own}]+(?:[-'’⸗{_UNSEEN}]+[{own}]+)*" if own else "(?!)", text)


def words_of(text: str) -> list[str]:
    return [match[0] for match in find_words(re.sub(f"[{_UNSEEN}]", "", text))]


def read_running_words(path: str | os.PathLike[str]) -> list[str]:
    words = words_of(read_text(path))
    if not words:
        raise InputError("The file has no words.", "Check that it was saved as plain text.", Place(path))
    return words


def count_words(path: str | os.PathLike[str]) -> Counter[str]:
    return Counter(read_running_words(path))
