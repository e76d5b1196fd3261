"""A word list as the comparison kernel takes it."""

import re
from typing import NamedTuple

import numpy as np

from urform.align.recurring import inward, recurring
from urform.core.hashing import hashes_of, mixed
from urform.core.sequences import Sequences, offsets_of
from urform.core.wordlist import Wordlist
from urform.sounds import sound

CONSONANT, VOWEL, TONE = range(3)
_LONGEST_AFFIX = 6
_UNSEEN = 15  # a short list lacks some of its language's sounds
_REDUPLICATION = re.compile(r"(..+)\1")


class Lexicon(NamedTuple):
    """Words in order of language and then concept. Boundaries are not among their sounds."""

    offsets: np.ndarray
    symbols: np.ndarray  #: per sound: its number in the list
    local: np.ndarray  #: per sound: its number in its language's inventory
    kinds: np.ndarray  #: per sound: CONSONANT, VOWEL or TONE
    closes: np.ndarray  #: per sound: whether a morpheme or a tonal syllable ends with it
    stem: np.ndarray  #: per sound: from 0, in a recurring affix or a reduplicated copy, to 1
    concepts: np.ndarray  #: per word
    judged: np.ndarray  #: per word: the linguist's set, or 0
    word_starts: np.ndarray  #: per language
    inventory: np.ndarray  #: each language's symbols, end to end
    shares: np.ndarray  #: the same: how likely each is to stand opposite a sound of its kind by chance
    inventory_starts: np.ndarray


class Prepared(NamedTuple):
    lexicon: Lexicon
    sounds: Sequences
    languages: np.ndarray  #: per word
    rows: np.ndarray  #: per word: where it stands in the word list
    hashes: np.ndarray  #: per word: the seed of its random draws


def prepare(words: Wordlist) -> Prepared:
    rows = words.content_order
    languages, concepts, _ = words.content_keys[:, rows]
    sounds, closes = plain_sounds(words.tokens.take(rows))
    kinds = np.array([{"vowel": VOWEL, "tone": TONE}.get(sound(s).kind, CONSONANT) for s in sounds.symbols], np.int8)

    size, spoken = len(sounds.symbols), languages[sounds.owners]
    used, position, counts = np.unique(spoken * size + sounds.data, return_inverse=True, return_counts=True)
    inventory_starts = offsets_of(np.bincount(used // size))
    lexicon = Lexicon(
        sounds.offsets,
        sounds.data,
        (position - inventory_starts[spoken]).astype(np.int32),
        kinds[sounds.data],
        closes | (kinds[sounds.data] == TONE),
        _stem_weights(sounds, languages),
        concepts,
        words.decided_cogids[rows],
        offsets_of(np.bincount(languages)),
        used % size,
        _within_kind(counts, used // size * 3 + kinds[used % size]),
        inventory_starts,
    )
    return Prepared(lexicon, sounds, languages, rows, _distinct_hashes(hashes_of(words["TOKENS"])[rows]))


def _within_kind(counts: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Unrelated words pair vowel with vowel and tone with tone too, so that alone must earn the same in any list."""
    return 0.5 * (counts + 0.5) / (np.bincount(kinds, counts) + _UNSEEN)[kinds]


def _distinct_hashes(hashes: np.ndarray) -> np.ndarray:
    """Words of one form are told apart by their order."""
    order = np.argsort(hashes, kind="stable")
    repeats = np.empty_like(order)
    repeats[order] = np.arange(len(order)) - np.searchsorted(hashes[order], hashes[order])
    return mixed(hashes, repeats)


def plain_sounds(tokens: Sequences) -> tuple[Sequences, np.ndarray]:
    """Sounds without stress and in one spelling each, and whether a morpheme ends with each."""
    sounds = [sound(symbol) for symbol in tokens.symbols]
    keys = [(s.base, s.place, s.manner, s.voiced, s.traits - {"stressed"}) for s in sounds]
    spelling = dict(zip(reversed(keys), reversed(tokens.symbols), strict=True))
    symbols, plain = np.unique([spelling[key] for key in keys], return_inverse=True)
    kept = ~np.array([s.kind in ("boundary", "mark") for s in sounds])[tokens.data]
    kept |= (np.bincount(tokens.owners, kept) == 0)[tokens.owners]  # a word of nothing else keeps them
    result = Sequences(tuple(symbols.tolist()), plain[tokens.data].astype(np.int32), tokens.offsets).keeping(kept)
    closes = np.roll(np.array([s.kind == "boundary" for s in sounds])[tokens.data], -1)[kept]
    closes[result.offsets[1:] - 1] = True
    return result, closes


def _stem_weights(sounds: Sequences, languages: np.ndarray) -> np.ndarray:
    """A beginning or ending is an affix as far as its language has it in more words than chance would give."""
    affix = np.zeros(len(sounds.data))
    for is_end in (False, True):
        found = recurring(sounds, languages, _LONGEST_AFFIX, is_end)
        items = found.items[found.valid]
        affix[items] = np.maximum(affix[items], inward(found.excess)[found.valid])
    text = "".join(map(chr, (sounds.data + 256).tolist()))
    for start, stop in zip(sounds.offsets[:-1].tolist(), sounds.offsets[1:].tolist(), strict=True):
        if match := _REDUPLICATION.search(text, start, stop):
            affix[match.end(1) : match.end()] = 1
    return 1 - affix
