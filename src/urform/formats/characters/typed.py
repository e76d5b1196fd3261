"""Characters as a linguist types them. `docs/cladistics.md` describes the format."""

import re
from dataclasses import replace

from urform.core.characters import CharacterMatrix
from urform.core.errors import InputError, Place
from urform.core.names import match_names, names_in, resolve_names
from urform.core.progress import counted
from urform.formats.characters.drafts import Draft, cell_states, has_arrow, state_name
from urform.formats.tables import number_in

_KEYWORD = re.compile(r"(languages|character|clade|matrix|weight|ancestor|states|reversible)(?:\s*:|\s|$)(.*)", re.I)


def parse_typed(text: str, place: Place | None = None) -> CharacterMatrix:
    reader = _Reader()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith("#"):
            here = replace(place or Place(), row=number)
            try:
                reader.read(line, here)
            except InputError as error:
                raise InputError(error.cause, error.remedy, here) from None
    languages = tuple(reader.languages)
    if not reader.drafts or not languages:
        remedy = "Begin with a line `languages: A, B, C`, and each character with a line `character NAME`."
        raise InputError("The file has no characters, or no languages.", remedy, place)
    return CharacterMatrix(
        languages, tuple(d.character(languages) for d in reader.drafts), tuple(reader.clades.items())
    )


class _Reader:
    def __init__(self) -> None:
        self.languages: dict[str, None] = {}
        self.drafts: list[Draft] = []
        self.clades: dict[str, tuple[str, ...]] = {}
        self.rows: set[str] | None = None  # the languages read so far, while within a matrix

    def read(self, line: str, place: Place) -> None:
        match = _KEYWORD.fullmatch(line)
        keyword, rest = (match[1].lower(), match[2].strip()) if match else ("", line)
        if keyword == "languages":
            self.languages |= dict.fromkeys(names_in(rest))
        elif keyword == "character":
            self.drafts.append(Draft(rest.rstrip(":") or str(len(self.drafts) + 1), place))
            self.rows = None
        elif keyword == "clade":
            name, members = self._members(rest)
            self.clades[name] = tuple(members)
        elif keyword == "matrix":
            self.rows = set()
        elif self.rows is not None:
            self._read_row(line, self.rows)
        elif self.drafts:
            self._describe(self.drafts[-1], keyword, rest)
        else:
            raise InputError("This line belongs to no character.", "Put `character NAME` above it, or # before it.")

    def _describe(self, draft: Draft, keyword: str, text: str) -> None:
        if keyword == "weight":
            draft.weight = number_in(text, draft.place)
        elif keyword == "ancestor":
            draft.ancestor = state_name(text)
        elif keyword == "states":
            draft.listed |= dict.fromkeys(map(state_name, names_in(text)))
        elif keyword == "reversible":
            draft.reversible = text.lower() != "no"
        elif has_arrow(text):
            if (named := re.search(r":\s([^>→]*)$", text)) and match_names(names_in(named[1]), self.languages):
                raise InputError("This line has both a change and languages.", "Write `k > h`, and `h: A, B` below it.")
            draft.add_derivation(text)
        else:
            states, members = self._members(text)
            for language in members:
                draft.cells[language] = draft.cells.get(language, frozenset()) | cell_states(states)

    def _members(self, text: str) -> tuple[str, list[str]]:
        head, colon, names = text.rpartition(":")
        if not colon:
            raise InputError("This line is not understood.", "Write a change as `k > h`, and a state as `h: A, B`.")
        if not self.languages:
            raise InputError("No languages are named yet.", "Put a line `languages: A, B, C` above this one.")
        return head.strip(), resolve_names(names_in(names), self.languages)

    def _read_row(self, line: str, done: set[str]) -> None:
        """A language, then its states: parted by spaces, or one letter each."""
        count, words = len(self.drafts), line.split()
        name, cells = (words[:-count], words[-count:]) if len(words) > count else (words[:-1], list(words[-1]))
        if not name or len(cells) != count:
            raise InputError(f"This row does not hold a name and {counted(count, 'state')}.", "Write ? where unknown.")
        language = " ".join(name).rstrip(":")
        if language in done:
            raise InputError(f"{language} has two rows.", "Remove one, or rename it.")
        if not done.issuperset(self.languages):
            [language] = resolve_names([language], self.languages)
        self.languages[language] = None
        done.add(language)
        for draft, cell in zip(self.drafts, cells, strict=True):
            draft.cells[language] = cell_states(cell)
