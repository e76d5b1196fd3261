"""Cognacy per morpheme."""

import re
from collections.abc import Callable

import numpy as np

from urform.core.morphemes import by_morpheme, by_word, fits, mask_by_word, morphemes_of
from urform.core.progress import listed, note
from urform.core.wordlist import Wordlist
from urform.sounds import sound
from urform.sounds.chart import TONE_LETTERS

_AFTER_INNER_TONE = re.compile(rf"( [{TONE_LETTERS}]\S*) (?![+_{TONE_LETTERS}])")


def partial_cognates(words: Wordlist, judge: Callable[[Wordlist], Wordlist]) -> Wordlist:
    """Fill `COGIDS` by giving `judge` the list of morphemes. A word is as doubtful as its most doubtful one."""
    words = with_syllable_boundaries(words)
    given = words.get("COGIDS")
    usable = [
        ids if fits(tokens, ids) and ids.strip("0 ") else " ".join([str(implied)] * len(morphemes_of(tokens)))
        for tokens, ids, implied in zip(words["TOKENS"], given, _implied_ids(words), strict=True)
    ]
    morphemes = by_morpheme(words.with_suggestions(COGIDS=usable).with_masks(COGIDS=words.suggestion_mask("COGIDS")))
    found = judge(morphemes)
    filled = by_word(morphemes, found["COGID"])
    # Ids that do not fit their word are still the linguist's.
    cells = [
        new if old == used or not old.strip("0 ") else old for new, old, used in zip(filled, given, usable, strict=True)
    ]
    result = words.without_suggestions("ALIGNMENT").with_suggestions(COGIDS=cells)
    result = result.with_masks(COGIDS=mask_by_word(found) * np.equal(cells, filled))
    for column, pick in (("COGNATE_PROBABILITY", min), ("LOAN_PROBABILITY", max)):
        if column in found:
            result = result.with_columns(
                **{column: [pick(c.split(), key=float) for c in by_word(morphemes, found[column])]}
            )
    return result


def _implied_ids(words: Wordlist) -> list[int]:
    """What `COGID` says of each word's morphemes: that they are borrowed, or that its only one is in that set.

    The second holds only in concepts with no `COGIDS`, whose sets could be the same ones under other ids.
    """
    given = [[abs(int(part)) for part in cell.split()] for cell in words.get("COGIDS")]
    has_own = np.bincount(words.concept_index, [any(ids) for ids in given]) > 0
    simple = np.array([len(morphemes_of(tokens)) == 1 for tokens in words["TOKENS"]])
    known = (words.cogids < 0) | (simple & ~has_own[words.concept_index])
    highest = max(max(ids, default=0) for ids in given)
    return (known * (words.decided_cogids + np.sign(words.decided_cogids) * highest)).tolist()


def with_syllable_boundaries(words: Wordlist) -> Wordlist:
    """In a list that marks no morphemes, put `+` between the syllables of tonal, monosyllabic languages."""
    tokens, language = words.tokens, words.doculect_index
    kinds = np.array([sound(symbol).kind for symbol in tokens.symbols])
    if np.mean(np.bincount(tokens.owners, (kinds == "boundary")[tokens.data]) > 0) > 0.02:
        return words
    is_tone, size = (kinds == "tone")[tokens.data], np.bincount(language)
    ends_in_tone = np.bincount(language, is_tone[tokens.offsets[1:] - 1]) / size
    monosyllables = np.bincount(language, np.bincount(tokens.owners, is_tone) == 1) / size
    syllabic = (ends_in_tone > 0.8) & (monosyllables > 0.2)
    cells = [
        _AFTER_INNER_TONE.sub(r"\1 + ", cell) if split and not ids.strip("0 ") else cell
        for cell, split, ids in zip(words["TOKENS"], syllabic[language], words.get("COGIDS"), strict=True)
    ]
    if tuple(cells) == words["TOKENS"]:
        return words
    note(f"Each syllable is taken as a morpheme, and marked with +, in {listed(np.array(words.doculects)[syllabic])}.")
    if any(words.get("ALIGNMENT")):
        note("The given alignments are of whole words, and are left out.")
    return words.with_columns(TOKENS=cells).without_columns("ALIGNMENT")
