"""One language's entries, made ready for comparison with any other's."""

import hashlib
import re
import zlib
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from urform.cognates.learned.chance import typicality
from urform.core.sequences import Sequences, groups_of, offsets_of
from urform.core.wordlist import Wordlist
from urform.dictionary.embeddings import Encoder
from urform.dictionary.glosses import CHANNELS, describe
from urform.dictionary.vectors import Vectors, distinct, shortlist
from urform.sounds import BOUNDARIES, sound, sound_class

_REDUPLICATION = re.compile(r"(..+)\1")
#: How many partners each entry gets from each channel of meaning, and for its shape.
BY_MEANING, _BY_SOUND = 8, 12


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Entries stand in order of form and gloss, so that the order of a file's rows cannot change a result."""

    rows: np.ndarray  #: where each entry stands in the word list
    glosses: list[str]
    judged: np.ndarray  #: the linguist's set, or 0
    sounds: Sequences  #: each entry's form, and after them all each form without its reduplication
    typicality: np.ndarray  #: for each of `sounds`
    meanings: list[Vectors]  #: for each of `CHANNELS`
    shapes: Vectors
    embeddings: np.ndarray | None
    digest: str  #: changes with anything that a comparison depends on

    def __len__(self) -> int:
        return len(self.rows)


def lexicons(words: Wordlist, encoder: Encoder | None = None) -> list[Lexicon]:
    """By the languages' names. Words marked as loans are left out."""
    inherited = np.flatnonzero(words.cogids >= 0)
    groups = [inherited[own] for own in groups_of(words.doculect_index[inherited])]
    return [_lexicon(words, rows, encoder) for rows in sorted(groups, key=lambda rows: words["DOCULECT"][rows[0]])]


def side_by_side(first: Lexicon, second: Lexicon) -> Sequences:
    """The `sounds` of both. A sound of the second is never the same symbol as one of the first."""
    x, y = first.sounds, second.sounds
    data = np.concatenate([x.data, y.data + np.int32(len(x.symbols))])
    return Sequences(x.symbols + y.symbols, data, offsets_of(np.concatenate([x.lengths, y.lengths])))


def candidates(first: Lexicon, second: Lexicon) -> np.ndarray:
    """The pairs worth a look, for their meanings or their shapes."""
    channels = range(CHANNELS.index("related meaning") + 1)
    by_meaning = [shortlist(first.meanings[at], second.meanings[at], BY_MEANING) for at in channels]
    return distinct(*by_meaning, shortlist(first.shapes, second.shapes, _BY_SOUND))


def _lexicon(words: Wordlist, rows: np.ndarray, encoder: Encoder | None) -> Lexicon:
    tokens, glosses = words["TOKENS"], words["GLOSS" if "GLOSS" in words else "CONCEPT"]
    rows = np.array(sorted(rows.tolist(), key=lambda row: (tokens[row], glosses[row])))
    own, judged = [glosses[row] for row in rows], words.cogids[rows]
    forms = [_plain(tokens[row]) for row in rows]
    full = Sequences.encode(forms)
    sounds = Sequences.encode([*forms, *map(_without_copies, forms)], full.symbols)
    simple = sounds.take(np.arange(len(rows), len(sounds)))
    typical = np.concatenate([typicality(each, np.zeros(len(rows), int)) for each in (full, simple)])
    digest, embeddings = hashlib.sha256(repr((forms, own, judged.tolist())).encode()), encoder(own) if encoder else None
    digest.update(b"" if embeddings is None else embeddings.tobytes())
    meanings = list(map(Vectors.of_texts, describe(own)))
    return Lexicon(rows, own, judged, sounds, typical, meanings, _shapes(simple), embeddings, digest.hexdigest())


def _plain(tokens: str) -> list[str]:
    """Without boundaries, and with a doubled letter as one long sound."""
    kept = [token for token in tokens.split() if token not in BOUNDARIES] or tokens.split()
    return [token + "ː" * (len(list(run)) > 1 and "ː" not in token) for token, run in groupby(kept)]


def _without_copies(form: list[str]) -> list[str]:
    bases = [sound(token).base for token in form]
    match = _REDUPLICATION.search("".join(chr(256 + bases.index(base)) for base in bases))
    return form[: match.end(1)] + form[match.end() :] if match else form


def _shapes(sounds: Sequences) -> Vectors:
    """Runs of sound classes: in the whole word, in its consonants and in its vowels, each with the word's edges."""
    vowel = np.array([sound(symbol).kind == "vowel" for symbol in sounds.symbols])
    classes = [sound_class(s, "asjp" if own else "dolgo") for s, own in zip(sounds.symbols, vowel, strict=True)]
    codes = np.array([zlib.crc32(name.encode()) for name in classes], np.int64)
    entries, features = [], []
    for kind, (kept, sizes) in enumerate(((vowel | True, (3, 5)), (~vowel, (3,)), (vowel, (4,))), 1):
        part = sounds.keeping(kept[sounds.data])
        edges = np.repeat(part.offsets, 2)[1:-1]
        items, owners = np.insert(codes[part.data], edges, 0), np.repeat(np.arange(len(part)), part.lengths + 2)
        runs = np.full(len(items), kind)
        for size in range(1, min(max(sizes), len(items)) + 1):
            runs = (runs[: len(items) - size + 1] * 1_000_003 + items[size - 1 :]) & 0xFFFFFFFF
            if size in sizes:
                within = owners[: len(runs)] == owners[size - 1 :]
                entries.append(owners[: len(runs)][within])
                features.append(runs[within])
    return Vectors.of(np.concatenate(entries), np.concatenate(features), len(sounds))
