"""Each proto-form with its reflexes and all that is said about them: the entries of a paper or a dictionary."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from urform.analysis.doubts import probabilities
from urform.cognates.summary import DOUBTFUL
from urform.core.wordlist import Wordlist
from urform.formats.project import NO_DONOR
from urform.laws import Derivation, Derivations
from urform.reconstruct import Reconstruction

_PROBABLE_LOAN = 0.5
_BOUNDARIES = {"+": "-", "_": " "}
# The letters of the IPA whose names do not end in the letter that they are filed under.
_FILED_UNDER = dict(zip("ŋəʃʒɣɤθðβɸχæœɑɒɐʊɩʧʤ", "neszgotdbfxaoaaauitd", strict=True))


class Reflex(NamedTuple):
    language: str
    form: str  #: as it was spelled
    gloss: str
    segments: str = ""  #: of the part that continues the etymon
    part_of_speech: str = ""
    source: str = ""  #: as typed
    note: str = ""
    morpheme: str = ""  #: the part that continues the etymon, if that is not the whole word
    doubtful: bool = False  #: whether Urform, which put it in its set, is unsure of that
    expected: str = ""  #: what the laws derive, if that is something else
    irregular: str = ""  #: `analogical` or `sporadic`, as the linguist marked it
    loan: str = ""  #: `decided` or `probable`
    donor: str = ""
    donor_word: str = ""


@dataclass(frozen=True)
class Etymology:
    cogid: int
    headword: str  #: the proto-form, with its asterisk
    meaning: str
    confidence: float  #: in the headword
    decided: bool  #: whether the linguist gave the headword
    node: int  #: of the tree: the latest ancestor of all the reflexes
    ancestors: dict[int, str]  #: the forms at lower nodes
    reflexes: tuple[Reflex, ...]  #: in the order of the tree
    loans: tuple[Reflex, ...]  #: the words that the linguist took out of this set as borrowed
    notes: tuple[str, ...]
    source: str
    confirmed: bool  #: whether the linguist judged every word of the set
    score: str = ""  #: of a set that the search in dictionaries has only proposed
    late: bool = False  #: whether the word spread after the laws, and so is not of `node`


def find_etymologies(reconstruction: Reconstruction, reflexes: Sequence[Reflex] = ()) -> list[Etymology]:
    """In alphabetical order. A set is one entry, whatever its words mean. `reflexes` are from `reflexes_of`."""
    words, order = reconstruction.words, reconstruction.tree.leaves
    reflexes, cogids, suggested = reflexes or reflexes_of(words), words.cogids.tolist(), words.suggestion_mask("COGID")
    borrowed: dict[int, list[int]] = {}
    for row, cogid in enumerate(cogids):
        if cogid < 0:
            borrowed.setdefault(-cogid, []).append(row)

    def cells(rows: list[int], *columns: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(cell for name in columns if name in words for r in rows if (cell := words[name][r])))

    def in_order(rows: Iterable[int]) -> tuple[Reflex, ...]:
        return tuple(sorted((reflexes[row] for row in rows), key=lambda own: (order.get(own.language, -1), own)))

    found = []
    for form in reconstruction:
        rows = form.aligned.words.tolist()
        # Some lists number all their loans -1, and these have nothing to do with set 1.
        loans = [row for row in borrowed.get(form.cogid, ()) if words["CONCEPT"][row] in cells(rows, "CONCEPT")]
        # A note in a sheet's last column stands beside each word of its row, and is printed once.
        notes = {reflexes[row].note for row in rows}
        shared = notes.pop() if len(notes) == 1 < len(rows) else ""
        entry = Etymology(
            cogid=form.cogid,
            headword=starred(form.tokens),
            meaning=next(iter(cells(rows, "SET_GLOSS")), "") or reconstruction.concept(form),
            confidence=form.confidence,
            decided=form.known,
            node=form.node,
            ancestors={node: starred(tokens) for node, tokens in form.inner.items()},
            reflexes=tuple(own._replace(note="") if shared else own for own in in_order(rows)),
            loans=in_order(loans),
            notes=cells(rows, "SET_NOTE", "VERDICT_NOTE") + (shared,) * bool(shared),
            source="; ".join(cells(rows, "SET_SOURCE")),
            confirmed=not suggested[rows].any(),
            late=form.late,
        )
        found.append(entry)
    return sorted(found, key=lambda entry: (alphabetical(entry.headword), alphabetical(entry.meaning), entry.cogid))


def reflexes_of(words: Wordlist, derivations: Derivations | None = None) -> list[Reflex]:
    """One for each row of a list of words or morphemes."""
    exceptions: dict[tuple[int, int], Derivation] = {
        (word.word_id, word.cogid): word
        for language in (derivations.languages.values() if derivations else ())
        for word in language.exceptions
    }
    ids = list(map(int, words["WORD_ID"])) if "WORD_ID" in words else words.ids.tolist()
    pieces: dict[int, list[str]] = {}
    for number, tokens in zip(ids, words["TOKENS"], strict=True):
        pieces.setdefault(number, []).append(spelled(tokens.split()))
    sure, borrowed = probabilities(words, "COGNATE_PROBABILITY", 1), probabilities(words, "LOAN_PROBABILITY", 0)
    suggested, found = words.suggestion_mask("COGID").tolist(), []
    names = ("DOCULECT", "CONCEPT", "TOKENS", "FORM", "GLOSS", "POS", "SOURCE", "NOTE", "COMMENT", "IRREGULAR")
    columns = {name: words.get(name) for name in (*names, "DONOR", "DONOR_WORD")}
    for row, (number, cogid) in enumerate(zip(ids, words.cogids.tolist(), strict=True)):
        cell, exception = {name: cells[row] for name, cells in columns.items()}, exceptions.get((number, cogid))
        is_loan = cogid < 0 or (cell["DONOR"] != NO_DONOR and (cell["DONOR"] or borrowed[row] > _PROBABLE_LOAN))
        reflex = Reflex(
            language=cell["DOCULECT"],
            form=cell["FORM"] or "-".join(pieces[number]),
            gloss=cell["GLOSS"] or cell["CONCEPT"],
            segments=cell["TOKENS"],
            part_of_speech=cell["POS"],
            source=cell["SOURCE"],
            note="; ".join(dict.fromkeys(filter(None, [cell["NOTE"], cell["COMMENT"]]))),
            morpheme=spelled(cell["TOKENS"].split()) if len(pieces[number]) > 1 else "",
            doubtful=bool(suggested[row]) and sure[row] < DOUBTFUL,
            expected=(spelled(exception.derived) or "∅") if exception else "",
            irregular=cell["IRREGULAR"],
            loan=("decided" if cogid < 0 and not suggested[row] else "probable") if is_loan else "",
            donor=cell["DONOR"],
            donor_word=cell["DONOR_WORD"],
        )
        found.append(reflex)
    return found


def spelled(tokens: Sequence[str]) -> str:
    return "".join(map(_BOUNDARIES.get, tokens, tokens))


def starred(tokens: Sequence[str]) -> str:
    return "*" + spelled(tokens)


@lru_cache(maxsize=65536)
def alphabetical(text: str) -> tuple[str, str]:
    """By letters first, with ɛ under e and ŋ under n, and only then by accents, marks and case."""
    return "".join(map(_base_letter, unicodedata.normalize("NFD", text.casefold()))), text


@cache
def _base_letter(letter: str) -> str:
    if unicodedata.category(letter) not in ("Ll", "Lo", "Zs", "Nd"):
        return ""
    named = re.search(r"^LATIN .*?\b([A-Z])\b", unicodedata.name(letter, ""))
    return _FILED_UNDER.get(letter) or (named[1].lower() if named else letter)
