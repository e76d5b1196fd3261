"""Cells that give a word twice, in its spelling and transcribed: `taringa [tariŋa]`, `глаз (glaz)`, `眼 ŋan²¹`."""

import re
from collections.abc import Callable
from dataclasses import replace

from urform.core.errors import Problem
from urform.core.progress import listed
from urform.formats.cells import is_missing, read_cell
from urform.formats.entries import Entries, free_name
from urform.formats.layouts.evidence import Line, likeness, spread
from urform.formats.layouts.glosses import known_share

_LATIN = "a-zA-Z\xc0-\u02af\u1e00-\u1eff"
_HAN = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003134f"  # with kana
_OTHER = "\u0370-\u1aaf\u1f00-\u1fff\uac00-\ud7af"  # the scripts from Greek on, and Hangul
_WORD = rf"[{_HAN}□]+|(?<![^\s,;/(\[])[{_OTHER}][{_OTHER}\u0300-\u036fI'’-]*(?![^\s,;/()\[\]])"
_SPELLED = rf"(?:{_WORD})(?: (?:{_WORD}))*"
_IN_OTHER_SCRIPT = re.compile(
    rf"(?<![^,;，；、\n]) ?({_SPELLED})\s*[(（]([^()（）“]+?)(?:, “[^()]*)?[)）]|({_SPELLED})"
)
_BEFORE_IPA = re.compile(r"(?<![^,;\n])([^,;/()\[\]\n]{1,60}?)\s\(?(?:/([^\s/][^/]*)/|\[([^\[\]]+)\])\)?(?![^\s,;])")
_HINT = re.compile(rf"\s\(?[\[/]|[{_HAN}]|[{_OTHER}]{{2}}")
#: From a cell to its spellings, and the cell without them.
_Split = Callable[[str], tuple[str, str]]


def with_transcriptions(entries: Entries) -> Entries:
    """What follows a word is a note or a synonym, unless it repeats the word in most cells of the language."""
    if "TOKENS" in entries.columns or not _HINT.search("|".join(spread(typed := entries.typed, 2000))):
        return entries
    languages, cells = entries.columns["DOCULECT"], dict[str, list[str]]()
    for name, cell in zip(languages, typed, strict=True):
        if not is_missing(cell):
            cells.setdefault(name, []).append(cell)
    splits = {name: split for name, own in cells.items() if (split := _usual_split(own))}
    if not splits:
        return entries
    pairs = (splits[name](cell) if name in splits else ("", cell) for name, cell in zip(languages, typed, strict=True))
    spellings, forms = zip(*pairs, strict=True)
    first = next(at for at, spelling in enumerate(spellings) if spelling)
    example = " ".join(typed[first].split())
    message = f"Cells in {listed(splits, 4)} spell a word and transcribe it: of “{example}”, {forms[first]} was read."
    columns = entries.columns | {"FORM": forms, free_name("ORTHOGRAPHY", entries.columns): spellings}
    problems = [*entries.problems, Problem("assumption", message, entries.place(first))]
    return replace(entries, columns=columns, problems=problems)


def _usual_split(cells: list[str]) -> _Split | None:
    sample = spread(cells)

    def lines(split: _Split, chosen: list[str]) -> list[Line]:
        """The spellings and the transcriptions, if most cells have both, and those are not a few notes."""
        pairs = [pair for pair in map(split, chosen) if pair[0]]
        is_usual = 2 * len({form for _, form in pairs}) > max(len(sample), 4)
        return [Line(own) for own in zip(*pairs, strict=True)] if is_usual else []

    unread = [cell for cell in sample if any(map(_IN_OTHER_SCRIPT.search, read_cell(cell).forms))]
    if found := lines(_without_other_script, unread):
        return _without_other_script if known_share(found[1].cells) < 0.3 else None
    if found := lines(_without_spelling, list(sample)):
        plain, phonetic = (line.share("phonetic") for line in found)
        if phonetic > 2 * plain and likeness(found[0].cells, found[1].cells) > 0.3:
            return _without_spelling
    return None


def _without_other_script(cell: str) -> tuple[str, str]:
    rest = _IN_OTHER_SCRIPT.sub(lambda match: match[2] or " ", cell).strip().removeprefix("/ ").removesuffix(" /")
    spellings = ", ".join(first or second for first, _, second in _IN_OTHER_SCRIPT.findall(cell))
    return (spellings, rest) if spellings and re.search(f"[{_LATIN}]", rest) else ("", cell)


def _without_spelling(cell: str) -> tuple[str, str]:
    spellings = ", ".join(spelling.strip() for spelling, _, _ in _BEFORE_IPA.findall(cell))
    return spellings, _BEFORE_IPA.sub(lambda match: match[2] or match[3], cell)
