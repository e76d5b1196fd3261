"""What a user can say about a file where it does not speak for itself."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from urform.core.progress import listed
from urform.formats.conversions import CallError, as_path, as_texts, flag, one_of

TABLE_OPTIONS = ("sheet", "layout", "concept_column", "language_column", "form_column", "role", "roles")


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
    language_column: str | None = None
    """The heading or letter of the column with the languages."""
    form_column: str | None = None
    """The heading or letter of the column with the words, in a table with a row per word."""
    skip: tuple[str, ...] = ()
    """A column, row, sheet or language to leave out; may be repeated."""
    role: tuple[str, ...] = ()
    """What a column or row holds, such as C=note, 2=language or "E=set of D"; may be repeated."""
    roles: Path | None = None
    """A table of such roles, as `check -o` writes it."""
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
    ignore_tones: bool = False
    """Leave tones out of the segments."""

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "ReadingOptions":
        """From the keywords of `urform.read`."""
        kinds = {own.name: own.type for own in fields(cls)}
        given = {name: value for name, value in keywords.items() if value is not None}
        for name, value in given.items():
            if name not in kinds:
                raise CallError(f"read() has no option {name}.", f"It takes {listed(kinds, 30)}.")
            if kinds[name] is bool:
                flag(name, value)
            elif name in ("skip", "role"):
                given[name] = as_texts(value, name)
            elif name in ("profile", "roles"):
                given[name] = as_path(value, name)
            elif get_origin(choices := get_args(kinds[name])[0]) is Literal:
                one_of(name, value, choices)
        return cls(**given)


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
