"""Words, sets and proto-forms as the report's and the workbench's scripts read them."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, repeat
from typing import Any

from urform.analysis.ancestors import node_name, proto_row
from urform.analysis.doubts import probabilities
from urform.cognates.summary import LIKELY_LOAN
from urform.core.aligned import AlignedSet, alignment_cells
from urform.core.morphemes import word_id
from urform.core.wordlist import Wordlist
from urform.formats.project import NO_DONOR
from urform.reconstruct import ProtoForm, Reconstruction
from urform.sounds import BOUNDARIES, GAP, sound

Data = dict[str, Any]

_SAID_OF_WORDS = {
    "NOTE": "note",
    "COMMENT": "note",
    "SOURCE": "source",
    "DONOR": "donor",
    "DONOR_WORD": "donorWord",
    "IRREGULAR": "irregular",
    "CUTS": "cuts",
}
_SAID_OF_SETS = {"SET_GLOSS": "gloss", "SET_NOTE": "note", "SET_SOURCE": "source"}
# The first that fits gives a sound its colour.
_COLOURS = (
    ("tone", {"tone"}),
    ("front", {"vowel", "front", "high"}),
    ("front", {"vowel", "front", "mid"}),
    ("back", {"vowel", "rounded"}),
    ("open", {"vowel"}),
    ("nasal", {"nasal"}),
    ("liquid", {"liquid"}),
    ("glide", {"glide"}),
    ("sibilant", {"sibilant"}),
    *((place, {place}) for place in ("labial", "coronal", "dorsal", "guttural")),
)


def words_and_sets(words: Wordlist) -> tuple[list[Data], dict[int, Data]]:
    """Each word with its row in its set's alignment, and each set with its words."""
    columns = words.ids.tolist(), words["DOCULECT"], words["CONCEPT"], words.get("FORM"), words["TOKENS"]
    found: list[Data] = [
        {"id": number, "language": language, "concept": concept, "form": form, "tokens": tokens, "cogid": cogid}
        for number, language, concept, form, tokens, cogid in zip(*columns, words.cogids.tolist(), strict=True)
    ]
    sure, loans = probabilities(words, "COGNATE_PROBABILITY", 1.0), probabilities(words, "LOAN_PROBABILITY", 0.0)
    for word, p, loan, added, cell in zip(found, sure, loans, words.get("ADDED"), words["ALIGNMENT"], strict=True):
        if p < 1:
            word["p"] = round(p, 2)
        if loan >= LIKELY_LOAN:
            word["loan"] = round(loan, 2)
        if added:
            word["added"] = _added_sounds(cell, added.split())
    for column, name in _SAID_OF_WORDS.items():
        for word, cell in zip(found, words.columns.get(column, ()), strict=False):
            if cell:
                word.setdefault(name, cell)
    for word, whole in _whole_words(found) if "WORD_ID" in words else ():
        word |= {"whole": whole, "of": word_id(word["id"])}
    for word in found:
        if word.get("donor") == NO_DONOR:
            word["inherited"] = bool(word.pop("donor"))
            word.pop("loan", None)
    said = {name: words[column] for column, name in _SAID_OF_SETS.items() if column in words}
    sets: dict[int, Data] = {}
    for aligned in words.aligned_sets:
        members = [found[row] for row in aligned.words.tolist()]
        for word, row in zip(members, aligned.rows, strict=True):
            word["row"] = " ".join(row)
        ids = [word["id"] for word in members]
        sets[aligned.cogid] = {"words": ids, "ignored": sorted(aligned.ignored), "basis": basis(aligned)}
        for name, cells in said.items():
            if cell := next(filter(None, (cells[row] for row in aligned.words.tolist())), ""):
                sets[aligned.cogid][name] = cell
    return found, sets


def _whole_words(morphemes: list[Data]) -> Iterator[tuple[Data, str]]:
    """Each morpheme that is not alone in its word, with that word's segments."""
    for _, group in groupby(morphemes, lambda morpheme: word_id(morpheme["id"])):
        if len(own := list(group)) > 1:
            yield from zip(own, repeat(" + ".join(morpheme["tokens"] for morpheme in own)))


def basis(aligned: AlignedSet) -> int:
    """Changes when the alignment does, so that a proto-form can tell that it is out of date."""
    return zlib.crc32(repr((aligned.rows, sorted(aligned.ignored))).encode())


def proto_data(reconstruction: Reconstruction, *, with_inner: bool = True) -> dict[int, Data]:
    names = [node_name(reconstruction.tree, node, reconstruction.known) for node in range(len(reconstruction.tree))]
    return {form.cogid: _proto(form, names, form.inner if with_inner else {}) for form in reconstruction}


def sound_colours(texts: Iterable[str]) -> dict[str, str]:
    """The colour group of each segment in these texts."""
    tokens = sorted({token for text in texts for token in text.split()})
    return {t: next((name for name, needs in _COLOURS if needs <= sound(t).features), "other") for t in tokens}


def _proto(form: ProtoForm, node_names: list[str], inner: Mapping[int, Sequence[str]]) -> Data:
    return {
        "tokens": " ".join(form.tokens),
        "row": proto_row(form),
        "confidence": round(form.confidence, 3),
        "known": form.known,
        "alternatives": _rounded(form.alternatives),
        "columns": [
            [column.sound, round(column.probability, 2), _rounded(column.alternatives), _rounded(column.criteria)]
            for column in form.columns
        ],
        "reach": node_names[form.node],
        "late": form.late,
        "inner": {node_names[node]: " ".join(tokens) for node, tokens in sorted(inner.items(), reverse=True)},
        "basis": basis(form.aligned),
    }


def _rounded(pairs: Iterable[tuple[str, float]]) -> list[list[object]]:
    return [[text, round(float(value), 2)] for text, value in pairs]


def _added_sounds(alignment: str, positions: list[str]) -> list[int]:
    """From positions in the alignment to numbers of the word's sounds."""
    cells = enumerate(alignment_cells(alignment), 1)
    filled = [str(position) for position, cell in cells if cell != GAP and cell not in BOUNDARIES]
    return [number for number, position in enumerate(filled) if position in positions]
