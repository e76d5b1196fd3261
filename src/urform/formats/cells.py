"""The words in a cell as a linguist types it: synonyms, notes and marks for missing data."""

import re
from collections.abc import Container
from typing import NamedTuple

_NO_DATA = (
    r"(?:(?:form|word|data) )?not (?:yet )?(?:recorded|found|attested|known|elicited|collected|available|applicable|"
    r"given|listed|used|reconstruct[aie]\w+)|no (?:data|entry|word|form|term|equivalent|response|record)|sin datos?"
)
_MISSING = re.compile(
    rf"[\s?#.…_*/\-‐‑–—−∅Ø]*|#?n/a|n\.[ad]\.|[(\[]?(?:{_NO_DATA})\.?[)\]]?|#[A-Z/0]+[!?]", re.IGNORECASE
)
_PUNCTUATION = re.compile(r"""[ =→〃,;/\\~|()\[\]{}<>⟨⟩"“”«»?\n、！-～'‘](?<!\S['‘])|\.$""")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("、"): ord(",")}
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|\{[^{}]*\}|⟨[^⟨⟩]*⟩|<[^<>\s]+>|#[^#\s]+#|[\"“«][^\"“”«»]*[\"”»]"
# In single quotes only after a space and up to the end of a form, since an apostrophe can also be a sound.
_GLOSS = r"(?<=\S) +['‘’][^\n]*?['’](?=\s*(?:[,;/(\[\n]|$))"
_ETYMOLOGY = r" (?:[<>←→–—] |<\*)[^,;\n]*"
_UNCLOSED = r" [(\[][^)\]\n]*$| ['‘](?:to |the |(?:[a-z.]+ ){3})[a-z ,.]+$"
_GRAMMAR = r"(?<=\S)[,;]? (?:pl|fem)\. [^,;\n]+|(?<=\w\w) (?:n|v|v[it]|adj|adv|sg|pl)\.(?= *(?:[,;(]|$))"
_TAG = r"(?<=\S[^\s,;]) [A-Z]{2,5}(?= *(?:[,;(\n]|$))"  # a label for a language, a source or a category
_SEPARATOR = r"[,;/\n]|\\\\| [~|⪤] ?|~ |(?<=\w{3})~(?=\w{3})|(?<=\w\w) or (?=\w\w)"
_PART = re.compile(
    f"(?P<note>{_BRACKETED}|{_GLOSS}|{_ETYMOLOGY}|{_GRAMMAR}|{_UNCLOSED})|(?P<tag>{_TAG})|"
    f"(?P<separator>{_SEPARATOR})|(?P<text>\\w+|.)",
    re.DOTALL,
)
_SPLITS = re.compile(r"""[,;/~|()\[\]{}<>⟨⟩"“”«»?\n←→⪤#'‘’–—]| or | \w+\.| [A-Z][A-Z]|\\\\""")
# A transcription of the word before it, and a spelling in a cell that also has a transcription.
_REPEATED = re.compile(r"(?<=\S/) ?\[[^\[\]]*\]|[<⟨][^<>⟨⟩]+[>⟩](?=[, ]*(?:/[^/]+/|\[))|^[^\s/,;]+ (?=/[^/\s][^/]*/$)")
# In a reconstruction, square brackets hold a sound that was there, though its value is uncertain: `*[ts]əʔ`.
_STARRED, _UNCERTAIN_SOUND = re.compile(r"\*[^\s,;/]+"), re.compile(r"\[([^\s\d\[\]?]{1,3})\]")
_ITEM = re.compile(r"(?<!\S)(?:[1-9]\.|\(?[1-9a-e]\)) ?(?=[^\s\d,;])")  # `1. mata 2. kano`
_REFERENCE = re.compile(
    r"(?:cf\b\.?|same as|as (?:above|below)|= |→|véase|siehe|см\.).*|"
    r"(?:ditto|idem|ibid|unknown|unattested)\.?|id\.|[\"〃]|"
    r"(?:see(?: also| under)? |=)(?P<target>.+)",
    re.IGNORECASE,
)
DITTO = frozenset(['"', "”", "“", "„", "〃", "''", '-"-', "ditto", "Ditto"])
_REMARKS = frozenset(["ditto", "idem", "unknown", "unattested", "Ditto", "Idem", "Unknown", "Unattested"])
_ENGLISH = re.compile(r"\b(?:the|of|is|for|this|that|not|word|used|with|only|same|from|does|they|which|have|has)\b")
_LOAN = re.compile(r"(?<!not )(?<!not a )\b(?:loan(?:word)?|borrow(?:ed|ing))\b", re.IGNORECASE)
_UNSURE = re.compile(r"\?|\b(?:possibl[ey]|perhaps|maybe|uncertain|doubtful|unsure)\b", re.IGNORECASE)


class Cell(NamedTuple):
    forms: tuple[str, ...]
    doubt: str = ""  #: what may have been misread
    doubtful: tuple[str, ...] = ()  #: the forms that the linguist is not sure of
    loans: tuple[str, ...] = ()  #: and those that a note calls borrowed


def is_missing(cell: str) -> bool:
    """Whether the cell only says that there is no word. `nan`, `null`, `NA` and `ø` are words."""
    if cell[:1].isalpha() and " " not in cell and cell[1:2] not in ("/", "."):
        return cell in ("Ø", "xx", "XX", "xxx", "XXX")
    return not cell or (not cell[0].isdigit() and _MISSING.fullmatch(cell) is not None and "ø" not in cell)


def read_cell(cell: str, *, glottal_question_mark: bool = False, concepts: Container[str] = ()) -> Cell:
    """The distinct forms in a cell, as typed but without their notes.

    A question mark inside a form stays. At its edge it marks doubt, unless the list writes the glottal stop so.
    `see hand` refers to another word if `hand` is among the `concepts`, which are in lower case.
    """
    if cell not in _REMARKS and ((cell.isalpha() and cell < "！") or not _PUNCTUATION.search(cell)):
        return Cell(() if is_missing(cell) else (cell,))
    if is_missing(cell):
        return Cell(())
    if _is_remark(cell, concepts) and (not _SPLITS.search(cell) or _REFERENCE.fullmatch(cell)):
        return Cell((), "This is a remark or a cross-reference, and no word.")
    cell = cell.translate(_FULL_WIDTH)
    if "[" in cell and "*" in cell:
        cell = _STARRED.sub(lambda form: _UNCERTAIN_SOUND.sub(r"\1", form[0]), cell)
    if len(_ITEM.findall(cell)) > 1 and _ITEM.match(cell):
        cell = _ITEM.sub(";", cell)
    pieces = _pieces(_parted_variants(_REPEATED.sub("", cell))) if _SPLITS.search(cell) else [(cell, [])]
    forms, doubtful, loans, doubt = list[str](), list[str](), list[str](), ""
    for text, notes in pieces:
        if re.search(r"\w\0|\0\w", text):
            doubt = "What is in brackets was left out of the word."
        form, start = " ".join(text.replace("\0", "").split()), len(forms)
        if not form.strip("*") and notes and notes[0][0] not in " {" and (notes[0][0] != "(" or len(pieces) == 1):
            inner = notes.pop(0)[1:-1].strip()
            if cell.lstrip("* ")[0] == "(" and not is_missing(inner):
                is_note = " " in inner or _LOAN.match(inner)
                doubt = "The whole cell is in brackets, and was read as a " + ("note." if is_note else "word.")
                inner = "" if is_note else inner
            found = read_cell(inner, glottal_question_mark=glottal_question_mark, concepts=concepts)
            forms += [form + own for own in found.forms]
            doubt = doubt or found.doubt
        elif _is_remark(form, concepts):
            doubt = f"“{form[:40]}” is a remark or a cross-reference, and no word."
        elif not is_missing(form):
            bare = re.sub(r" \?+$|^\?+ ", "", form) if glottal_question_mark else form.strip("? ")
            if bare != form:
                doubt = "The question mark was read as doubt."
                doubtful.append(bare)
            forms.append(bare)
        said = " ".join(notes)
        if _LOAN.search(said):
            loans += forms[start:] * (not _UNSURE.search(said))
        elif any(_UNSURE.fullmatch(note[1:-1]) for note in notes):
            doubtful += forms[start:]
    if re.search(r"\w{4}/\w(?![\w-])", cell) and any(len(form) == 1 for form in forms):
        doubt = "A letter after a slash was read as a whole word."
    elif " or " in cell and len(forms) > 1 and not re.search("[,;/~(]", cell):
        doubt = "“or” was read as parting two words."
    return Cell(tuple(dict.fromkeys(forms)), doubt, tuple(doubtful), tuple(loans))


def _is_remark(text: str, concepts: Container[str]) -> bool:
    if match := _REFERENCE.fullmatch(text):
        target = match["target"]  # `see` is a word in many languages, and `=` opens a clitic
        if (
            not target
            or target.lower().strip(".") in concepts
            or re.match(r"(no\. ?|#)?\d|['‘\"“]|above|below|note", target)
        ):
            return True
    return text.count(" ") > 2 and len(set(_ENGLISH.findall(text))) > 1


def _parted_variants(cell: str) -> str:
    """`ua~lua` is two words, though they are too short to be known as such. A tilde may also nasalise a vowel."""
    if match := re.fullmatch(r"(\w{2,})~(\w{2,})", cell):
        short, long = sorted(match.groups(), key=len)
        if any(long[:at] + long[at + 1 :] == short for at in range(len(long))):
            return cell.replace("~", " ~ ")
    return cell


def _pieces(cell: str) -> list[tuple[str, list[str]]]:
    """Each stretch between separators, with a NUL where a note stood, and its notes."""
    texts, notes = [""], [list[str]()]
    for part in _PART.finditer(cell):
        if part.lastgroup == "separator":
            texts.append("")
            notes.append([])
        elif part.lastgroup == "note" or (part.lastgroup == "tag" and not texts[-1].isupper()):
            texts[-1] += " \0" if part[0][0] in " ,;" else "\0"
            notes[-1].append(part[0])
        else:
            texts[-1] += part[0]
    return [(text, own) for text, own in zip(texts, notes, strict=True) if text.strip()]
