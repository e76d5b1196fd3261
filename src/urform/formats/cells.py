"""The words in a cell as a linguist types it: synonyms, notes and marks for missing data."""

import re
from typing import NamedTuple

_MISSING = re.compile(r"[\s?#.…_*/\-‐‑–—−∅Ø]*|#?n/a|n\.[ad]\.|no (?:data|entry|word|form)|#[A-Z/0]+[!?]", re.IGNORECASE)
_PUNCTUATION = re.compile(r"""[,;/~|()\[\]{}<>⟨⟩"“”«»?\n、！-～'‘](?<!\S['‘])""")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("、"): ord(",")}
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|\{[^{}]*\}|⟨[^⟨⟩]*⟩|<[^<>\s]+>|[\"“«][^\"“”«»]*[\"”»]"
# In single quotes only after a space and up to the end of a form, since an apostrophe can also be a sound.
_GLOSS = r"(?<=\S) +['‘][^\n]*?['’](?=\s*(?:[,;/(\[\n]|$))"
_ETYMOLOGY = r" [<>←→] [^,;\n]*"
_SEPARATOR = r"[,;/\n]| [~|] ?|~ |(?<=\w{3})~(?=\w{3})"
_PART = re.compile(f"(?P<note>{_BRACKETED}|{_GLOSS}|{_ETYMOLOGY})|(?P<separator>{_SEPARATOR})|(?P<text>.)", re.DOTALL)


class Cell(NamedTuple):
    forms: tuple[str, ...]
    doubt: str = ""  #: what may have been misread


def is_missing(cell: str) -> bool:
    """Whether the cell only says that there is no word. `nan`, `null`, `NA` and `ø` are words."""
    return cell in ("Ø", "xxx", "XXX") if cell.isalpha() else _MISSING.fullmatch(cell) is not None and "ø" not in cell


def read_cell(cell: str, *, glottal_question_mark: bool = False) -> Cell:
    """The distinct forms in a cell, as typed but without their notes.

    A question mark inside a form stays. At its edge it marks doubt, unless the list writes the glottal stop so.
    """
    if not _PUNCTUATION.search(cell):
        return Cell(() if is_missing(cell) else (cell,))
    if is_missing(cell):
        return Cell(())
    pieces = _pieces(cell.translate(_FULL_WIDTH))
    forms, doubt = [], ""
    for text, notes in pieces:
        if re.search(r"\w\0|\0\w", text):
            doubt = "What is in brackets was left out of the word."
        form = " ".join(text.replace("\0", "").split())
        if not form.strip("*") and notes and (notes[0][0] != "(" or len(pieces) == 1):
            inner = notes[0][1:-1].strip()
            if notes[0][0] == "(" and not is_missing(inner):
                doubt = "The whole cell is in brackets, and was read as a " + ("note." if " " in inner else "word.")
                inner = "" if " " in inner else inner
            forms += [form + own for own in read_cell(inner, glottal_question_mark=glottal_question_mark).forms]
        elif not is_missing(form):
            bare = re.sub(r" \?+$|^\?+ ", "", form) if glottal_question_mark else form.strip("? ")
            doubt = "The question mark was read as doubt." if bare != form else doubt
            forms.append(bare)
    if re.search(r"\w{4}/\w(?![\w-])", cell) and any(len(form) == 1 for form in forms):
        doubt = "A letter after a slash was read as a whole word."
    return Cell(tuple(dict.fromkeys(forms)), doubt)


def _pieces(cell: str) -> list[tuple[str, list[str]]]:
    """Each stretch between separators, with a NUL where a note stood, and its notes."""
    texts, notes = [""], [list[str]()]
    for part in _PART.finditer(cell):
        if part.lastgroup == "separator":
            texts.append("")
            notes.append([])
        elif part.lastgroup == "note":
            texts[-1] += " \0" if part[0][0] == " " else "\0"
            notes[-1] += [part[0]] * (part[0][0] != " ")
        else:
            texts[-1] += part[0]
    return [(text, own) for text, own in zip(texts, notes, strict=True) if text.strip()]
