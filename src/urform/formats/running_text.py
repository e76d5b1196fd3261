"""Raw text as a sequence of words, in any script that puts spaces between them."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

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


def corpus_files(paths: Iterable[str | os.PathLike[str]]) -> dict[str, Path]:
    """Each language's file, named after it. A folder stands for its `.txt` files."""
    files: dict[str, Path] = {}
    for path in map(Path, paths):
        inside = [f for f in sorted(path.glob("[!.]*")) if f.suffix.lower() == ".txt"] if path.is_dir() else [path]
        if not inside:
            raise InputError("The folder has no .txt files.", "Give a plain text file per language.", Place(path))
        for file in inside:
            if files.setdefault(unicodedata.normalize("NFC", file.stem), file) != file:
                raise InputError(f"Two texts are named {file.stem}.", "Join them, or rename one.", Place(file))
    return files


def read_corpora(*paths: str | os.PathLike[str]) -> dict[str, Counter[str]]:
    """Each language's words with their counts, from files or folders as `corpus_files` takes them."""
    return {name: Counter(read_running_words(file)) for name, file in corpus_files(paths).items()}
