"""The attested spellings, read, grouped into words, and aligned with their sources."""

from collections.abc import Sequence
from dataclasses import dataclass

from urform.core.errors import InputError
from urform.formats.attestations import Attestation
from urform.laws.engine import Word
from urform.texts.ot.hypotheses import Hypotheses
from urform.texts.ot.lexicon import Lexeme
from urform.texts.ot.licensing import align_pairs, fits, licences
from urform.texts.ot.signs import Reading, read_signs, read_sources

MOST_SPELLINGS, MOST_LETTERS = 100_000, 120


@dataclass(frozen=True)
class Spelling:
    attested: Attestation
    word: str
    reading: Reading
    source: Word = ()  #: as sounds, if it has one that fits
    licences: str = ""
    note: str = ""


def read_corpus(attestations: Sequence[Attestation], hypotheses: Hypotheses) -> list[Spelling]:
    """A source given for one spelling of a word serves for its others."""
    if len(attestations) > MOST_SPELLINGS:
        raise InputError(f"There are {len(attestations):,} spellings.", f"The limit is {MOST_SPELLINGS:,}.")
    if long := [text for a in attestations for text in (a.spelling, a.source) if len(text) > MOST_LETTERS]:
        raise InputError(f"{long[0][:30]}… is over {MOST_LETTERS} characters long.", "Give one word in a row.")
    words = [a.word or a.source.lower() or a.spelling for a in attestations]
    known = {word: a.source for word, a in reversed(list(zip(words, attestations, strict=True))) if a.source}
    given = [a.source or known.get(word, "") for word, a in zip(words, attestations, strict=True)]
    readings = read_signs([a.spelling for a in attestations], hypotheses.signs)
    if all(reading.fault for reading in readings):
        cause = (
            f"No spelling can be read: in the first, {readings[0].fault}." if readings else "There are no spellings."
        )
        raise InputError(cause, "Transliterate them in Latin letters, or give their values in signs: rules.")
    sources = read_sources(given, hypotheses.source)
    aligned = align_pairs([reading.letters for reading in readings], sources)

    def spelling(index: int) -> Spelling:
        reading, source = readings[index], sources[index]
        known = attestations[index], words[index], reading
        if reading.fault:
            return Spelling(*known, note=f"Left out: {reading.fault}.")
        if not given[index]:
            return Spelling(*known)
        if not source or not fits(reading.letters, partners := aligned.partners(index)):
            return Spelling(*known, note="The source does not fit the signs, and is not used.")
        return Spelling(*known, source, " ".join(map("=".join, licences(reading, source, partners))))

    return [spelling(index) for index in range(len(attestations))]


def lexemes_of(spellings: Sequence[Spelling]) -> dict[str, Lexeme]:
    variants: dict[str, list[Spelling]] = {}
    for spelling in spellings:
        variants.setdefault(spelling.word, []).append(spelling)
    return {word: _lexeme(own) for word, own in variants.items()}


def _lexeme(variants: list[Spelling]) -> Lexeme:
    counts: dict[Word, float] = {}
    for variant in variants:
        counts[variant.reading.letters] = counts.get(variant.reading.letters, 0) + variant.attested.count
    estimate = next((variant.source for variant in variants if variant.source), max(counts, key=counts.__getitem__))
    return Lexeme(tuple(counts), tuple(counts.values()), estimate)
