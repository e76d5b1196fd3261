"""What a user can say about a file where it does not speak for itself."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    fresh: bool = False
    """Discard the input's cognate judgements and alignments."""
    sheet: str | None = None
    """The sheet of a workbook to read."""
    layout: Literal["words", "concepts", "sets", "languages"] | None = None
    """What each row holds."""
    concept_column: str | None = None
    """The heading or letter of the column with the concepts."""
    skip: tuple[str, ...] = ()
    """A column or language to leave out; may be repeated."""
    set_ids: Literal["concept", "list"] | None = None
    """Whether a cognate id counts within its concept or in the whole list."""
    profile: Path | None = None
    """An orthography profile, or a folder with one per language."""
    xsampa: bool = False
    """The forms are in X-SAMPA."""
    affricates: Literal["one", "two"] | None = None
    """Whether an untied ts or dʒ is one sound or two."""
    diphthongs: Literal["one", "two"] | None = None
    """Whether vowels in a row are one sound or two."""


@dataclass(frozen=True, kw_only=True)
class DictionaryOptions:
    pos: tuple[str, ...] = ()
    """Compare only this part of speech; may be repeated. `n` also takes `n2` and `n.rel`."""
    profile: Path | None = None
    """An orthography profile, or a folder with one named after each dictionary."""
    gloss_language: str | None = None
    """Which glosses to read: a code of a LIFT file, or en, national or regional in Toolbox."""
    pronunciation: bool = False
    """Compare an entry's pronunciation, where it has one, in place of its headword."""
    fresh: bool = False
    """Ignore earlier judgements and comparisons."""
