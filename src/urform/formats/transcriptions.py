"""From each entry's cell to its words and their segments. The work is done once for each distinct cell."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal

from urform.core.errors import Problem
from urform.formats.assumptions import assumptions, refuse_damaged, with_glottal_question_marks
from urform.formats.cells import Cell, is_missing, read_cell
from urform.formats.entries import Entries
from urform.formats.profiles import profiles_for
from urform.formats.reading_options import ReadingOptions
from urform.sounds.chart import GAP, MISSING
from urform.sounds.profiles import Profile
from urform.sounds.segmentation import APOSTROPHES, Conventions, segment_all
from urform.sounds.spelling import Spelling
from urform.sounds.xsampa import from_xsampa

MOST_SEGMENTS = 100
MOST_CELL_LENGTH = 1000
_NO_SOUND = {GAP, MISSING, "(", ")"}
_UNTIDY = re.compile(r"[()Ø-]|  |^[+_]|[+_]$|[+_] [+_]|\+\S|\S\+")
_STUCK = re.compile(r"[^\s/+]\+|\+[^\s/+]")
_STRESS = re.compile(f"[{APOSTROPHES.replace('ʼ', '')}]")
_LETTER = re.compile(r"[^\W\d_⁰¹²³⁴-⁹]")


@dataclass
class Words:
    """The words of a list, in order, each with the entry that it came from."""

    entries: list[int] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    set_aside: int = 0  #: cells that hold something, but no word
    conventions: str = ""  #: how forms were segmented, in words; nothing if all segments were given
    marks: dict[int, Cell] = field(default_factory=dict)  #: by entry, the cells that mark a word as doubtful or a loan

    def take(self, positions: Sequence[int]) -> "Words":
        entries, forms, tokens = ([cells[at] for at in positions] for cells in (self.entries, self.forms, self.tokens))
        return replace(self, entries=entries, forms=forms, tokens=tokens)  # type: ignore[arg-type]

    def positions(self, mark: Literal["doubtful", "loan"]) -> list[int]:
        marked = {entry: cell.loans if mark == "loan" else cell.doubtful for entry, cell in self.marks.items()}
        return (
            [at for at, entry in enumerate(self.entries) if entry in marked and self.forms[at] in marked[entry]]
            if marked
            else []
        )


def find_words(entries: Entries, options: ReadingOptions) -> Words:
    """Given segments are kept, unless a profile or X-SAMPA is asked for and there are forms to apply it to."""
    typed, given = entries.typed, entries.get("TOKENS")
    if ("FORM" in entries.columns and (options.profile or options.xsampa)) or _holds_forms(given):
        typed, given = [form or own for form, own in zip(typed, given, strict=True)], [""] * len(entries)
    tidied = {cell: _tidied(cell) for cell in set(given)}
    tokens = list(map(tidied.__getitem__, given))
    stuck = [cell for cell, own in tidied.items() if own != cell and _STUCK.search(cell)]
    message = "A boundary in “{}” stuck to a sound, and was read as “{}”."
    first = {cell: index for index, cell in reversed(list(enumerate(given)))} if stuck else {}
    problems = [
        Problem("segments", message.format(cell, tidied[cell]), entries.place(first[cell]))
        for cell in sorted(stuck, key=first.__getitem__)
    ]
    if all(tokens):
        return Words(list(range(len(entries))), list(typed), tokens, problems)

    doculects = entries.columns["DOCULECT"]
    profiles = profiles_for(list(dict.fromkeys(doculects)), options.profile) if options.profile else {}
    cells: dict[str, dict[str, None]] = {name: {} for name in dict.fromkeys(doculects)}
    for name, cell, own in zip(doculects, typed, tokens, strict=True):
        if not own:
            cells[name][cell] = None
    reader = _Reader(cells, entries, options, profiles.keys())
    words = Words(problems=problems + reader.assumptions, conventions=reader.described(bool(profiles)))
    spellings = _spellings(doculects, typed, tokens, reader) if any(tokens) else {}
    lacking: dict[tuple[str, str], int] = {}
    for index, (name, cell, own) in enumerate(zip(doculects, typed, tokens, strict=True)):
        if own:
            found, doubt = [(cell, own)], ""
        elif name in profiles:
            found, doubt, letters = reader.by_profile(cell, profiles[name])
            lacking |= {key: index for letter in letters if (key := (name, letter)) not in lacking}
        else:
            found, doubt = reader.words[name][cell]
            if name in spellings:
                found = [(form, _tidied(spellings[name].apply(form)) or own) for form, own in found]
        for form, segments in found:
            words.entries.append(index)
            words.forms.append(form)
            words.tokens.append(segments)
        if doubt:
            words.set_aside += not found
            message = f"“{' '.join(cell.split())[:60]}”: {doubt}"
            words.problems.append(Problem("doubtful cell" if found else "set aside", message, entries.place(index)))
    if marked := {text: cell for text, cell in reader.cells.items() if cell.doubtful or cell.loans}:
        words.marks = {index: marked[cell] for index, cell in enumerate(typed) if cell in marked}
    for (doculect, letter), index in lacking.items():
        message = f"The profile of {doculect} lacks “{letter}”, which was read as IPA."
        words.problems.append(Problem("not in profile", message, entries.place(index)))
    return words


class _Reader:
    """Reads the distinct cells of each language, by the conventions that the list and the language show."""

    def __init__(
        self, typed: Mapping[str, Collection[str]], entries: Entries, options: ReadingOptions, profiled: Collection[str]
    ) -> None:
        distinct = dict.fromkeys(chain.from_iterable(typed.values()))
        cells = [cell for cell in distinct if len(cell) <= MOST_CELL_LENGTH]
        text = "\n".join(cells)
        if not options.profile and not options.xsampa:
            refuse_damaged(text, entries)
        glottal = with_glottal_question_marks(typed, text)
        concepts = {own.lower() for own in set(entries.get("CONCEPT"))}
        texts = [from_xsampa(cell) if not is_missing(cell) else "" for cell in cells] if options.xsampa else cells
        read = [
            read_cell(own, glottal_question_mark=cell in glottal, concepts=concepts)
            for cell, own in zip(cells, texts, strict=True)
        ]
        if entries.single_forms:
            read = [Cell((" ".join(own.forms),)) if len(own.forms) > 1 else own for own in read]
        self.cells = dict.fromkeys(distinct, Cell((), f"The cell is longer than {MOST_CELL_LENGTH:,} characters."))
        self.cells.update(zip(cells, read, strict=True))
        forms = list(dict.fromkeys([form for cell in read for form in cell.forms]))
        self.conventions = Conventions.of(forms)
        for name in ("affricates", "diphthongs"):
            if chosen := getattr(options, name):
                self.conventions = replace(self.conventions, **{name: chosen == "one"})
        self.segmented = not options.xsampa and _are_segmented(forms)

        own_forms = {
            name: [form for cell in own for form in self.cells[cell].forms]
            for name, own in typed.items()
            if name not in profiled
        }
        conventions = {name: self.conventions.in_language(own) for name, own in own_forms.items()}
        self.assumptions = [] if self.segmented else list(assumptions(own_forms, conventions, entries))
        self.words: dict[str, dict[str, tuple[list[tuple[str, str]], str]]] = {}
        for shared in dict.fromkeys(conventions.values()):
            names = [name for name, own in conventions.items() if own == shared]
            forms = list(dict.fromkeys(chain.from_iterable(map(own_forms.__getitem__, names))))
            segments = map(_tidied, forms) if self.segmented else segment_all(forms, shared)
            tokens = dict(zip(forms, segments, strict=True))
            used = dict.fromkeys(chain.from_iterable(map(typed.__getitem__, names)))
            found = {text: _usable(self.cells[text], tokens) for text in used}
            if shared.apostrophe == "stress":  # later steps read stress from the form
                found = {
                    text: ([(_STRESS.sub("ˈ", form), own) for form, own in words], doubt)
                    for text, (words, doubt) in found.items()
                }
            self.words |= dict.fromkeys(names, found)

    def by_profile(self, text: str, profile: Profile) -> tuple[list[tuple[str, str]], str, list[str]]:
        """The cell's words, the doubt about it, and the letters that the profile lacks."""
        results = {form: profile.apply(form) for form in self.cells[text].forms}
        found, doubt = _usable(self.cells[text], {form: _tidied(tokens) for form, (tokens, _) in results.items()})
        return found, doubt, [letter for _, letters in results.values() for letter in letters] if found else []

    def described(self, by_profile: bool) -> str:
        if by_profile or self.segmented or not any(found for own in self.words.values() for found, _ in own.values()):
            return "by the profile" if by_profile else "as the spaces part them" if self.segmented else ""
        number, own = {True: "one sound", False: "two sounds"}, self.conventions
        return f"with untied affricates as {number[own.affricates]}, vowel pairs as {number[own.diphthongs]}"


def _spellings(
    doculects: Sequence[str], forms: Sequence[str], tokens: Sequence[str], reader: _Reader
) -> dict[str, Spelling]:
    """Of the languages in which some words lack segments, and the others are not spelled in the IPA."""
    words: dict[str, list[tuple[str, str]]] = {
        name: [] for name, cells in reader.words.items() if any(found for found, _ in cells.values())
    }
    for name, form, own in zip(doculects, forms, tokens, strict=True):
        if name in words and not reader.segmented:
            words[name].append((form, own))
    return {name: spelling for name, own in words.items() if (spelling := Spelling.of(own)).sounds}


def _usable(cell: Cell, segments: Mapping[str, str]) -> tuple[list[tuple[str, str]], str]:
    if (
        len(cell.forms) == 1
        and (own := segments[form := cell.forms[0]])[:1].isalpha()
        and form[0].isalpha()
        and len(own) < MOST_SEGMENTS
    ):
        return [(form, own)], cell.doubt  # most cells
    found, doubt = [], cell.doubt
    for form in cell.forms:
        tokens = segments[form]
        if not ((tokens[:1].isalpha() and form[:1].isalpha()) or (_LETTER.search(tokens) and _LETTER.search(form))):
            doubt = "A form without letters is no word."
        elif tokens.count(" ") >= MOST_SEGMENTS:
            doubt = f"A word may have at most {MOST_SEGMENTS} segments."
        else:
            found.append((form, tokens))
    return found, doubt


def _tidied(tokens: str) -> str:
    """Given segments without gaps or empty morphemes; nothing if they are no word."""
    if len(tokens) > 2 * MOST_SEGMENTS and len(tokens.split()) > MOST_SEGMENTS:
        return ""
    if _UNTIDY.search(tokens) or not tokens.isprintable():
        kept: list[str] = []
        for token in re.sub(r"(?<!/)\+(?!/)", " + ", tokens).split():
            if token not in _NO_SOUND and (token not in "+_" or (kept and kept[-1] not in "+_")):
                kept.append(token)
        tokens = " ".join(kept[:-1] if kept and kept[-1] in "+_" else kept)
    return "" if len(tokens) < 12 and is_missing(tokens) else tokens


def _holds_forms(tokens: Sequence[str]) -> bool:
    """Whether a `TOKENS` column was filled with whole words."""
    if any(" " in cell for cell in tokens):
        return False
    sample = list(filter(None, tokens))[:200]
    return 2 * sum(cell.count(" ") > 1 for cell in segment_all(sample)) > len(sample)


def _are_segmented(forms: Sequence[str]) -> bool:
    """Whether the forms already have a space between their sounds."""
    sample = forms[:: len(forms) // 500 + 1]
    pieces = [piece for form in sample for piece in form.split()]
    if len(pieces) < 2 * len(sample) or not pieces:
        return False
    single = sum(" " not in cut for cut in segment_all(pieces, Conventions(affricates=True, diphthongs=True)))
    return single > 0.85 * len(pieces)
