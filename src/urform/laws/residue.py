"""What recurs in the words that a language's laws leave over: changes with many exceptions, and affixes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from rapidfuzz.distance import Levenshtein

from urform.laws.diagnosis import DerivedPair
from urform.laws.engine import Word
from urform.laws.naturalness import is_plausible
from urform.laws.results import Derivation, Tendency, clarity
from urform.laws.scanner import written
from urform.sounds import GAP
from urform.sounds.prosody import is_nucleus

_LEAST_WORDS, _LEAST_SHARE, _MOST_OF_A_KIND = 3, 0.15, 8
_NEARLY_ALL = 0.85  # a context is named if it holds so much of a change, and doubles its rate
_CONTEXTS = {"_ #": (None, "#"), "# _": ("#", None), "V _ V": ("V", "V"), "_ C": (None, "C"), "C _": ("C", None)}

Affix = tuple[Literal["ending", "prefix"], Word, Word]


def residue_of(words: Sequence[tuple[DerivedPair, Derivation]]) -> list[Tendency]:
    kinds = (sorted(find(words), key=lambda each: (-len(each.support), each.text)) for find in (_changes, _morphology))
    return [each for kind in kinds for each in kind[:_MOST_OF_A_KIND]]


def _changes(words: Sequence[tuple[DerivedPair, Derivation]]) -> Iterator[Tendency]:
    """A word that is far off shows none."""
    changes: dict[tuple[str, str, str], list[Derivation]] = {}
    for pair, word in words:
        if not word.exact and 4 * len(pair.edits) <= len(pair.attested) + len(pair.derived) + 2:
            edits = (
                (edit.src_pos, GAP if edit.tag == "delete" else pair.attested[edit.dest_pos])
                for edit in pair.edits
                if edit.tag != "insert"
            )
            for change in {
                (pair.derived[at], new, context) for at, new in edits for context in _contexts(pair.derived, at)
            }:
                changes.setdefault(change, []).append(word)
    recurrent = [(old, new) for (old, new, context), own in changes.items() if not context and len(own) >= _LEAST_WORDS]
    sources = {old for old, _ in recurrent}
    totals = Counter(
        key
        for pair, _ in words
        for key in {(a, c) for at, a in enumerate(pair.derived) if a in sources for c in _contexts(pair.derived, at)}
    )
    for old, new in recurrent:
        narrower = (
            c for c in _CONTEXTS if len(changes.get((old, new, c), ())) >= _NEARLY_ALL * len(changes[old, new, ""])
        )
        total, best = min(
            (totals[old, c], c) for c in ["", *narrower] if not c or 2 * totals[old, c] <= totals[old, ""]
        )
        if len(support := changes[old, new, best]) >= _LEAST_SHARE * total and is_plausible(old, new):
            text = f"{written(old)} > {_spelled([new])}" + f" / {best}" * bool(best)
            yield Tendency("tendency", text, tuple(sorted(support, key=clarity)), total)


def _morphology(words: Sequence[tuple[DerivedPair, Derivation]]) -> Iterator[Tendency]:
    affixes: dict[Affix, list[Derivation]] = {}
    for pair, word in words:
        for affix in _affixes(pair.derived, pair.attested) if not word.exact else ():
            affixes.setdefault(affix, []).append(word)
    for (kind, old, new), support in affixes.items():
        if len(support) >= _LEAST_WORDS:
            step, shape = (-1, "-{} > -{}") if kind == "ending" else (1, "{}- > {}-")
            total = sum(pair.derived[::step][: len(old)] == old[::step] for pair, _ in words)
            yield Tendency(kind, shape.format(_spelled(old), _spelled(new)), tuple(sorted(support, key=clarity)), total)


def _spelled(sounds: Sequence[str]) -> str:
    return " ".join(written(token) for token in sounds if token != GAP) or "∅"


def _contexts(word: Word, at: int) -> Iterator[str]:
    left, right = (
        "#" if not 0 <= own < len(word) else "V" if is_nucleus(word[own]) else "C" for own in (at - 1, at + 1)
    )
    yield ""
    yield from (name for name, (a, b) in _CONTEXTS.items() if a in (None, left) and b in (None, right))


def _affixes(derived: Word, attested: Word) -> Iterator[Affix]:
    """What differs beyond the first or last two sounds that agree, if it is more than one sound change would do."""
    blocks = [
        own for own in Levenshtein.opcodes(derived, attested) if own.tag == "equal" and own.src_end - own.src_start > 1
    ]
    if blocks:
        ends: list[Affix] = [
            ("prefix", derived[: blocks[0].src_start], attested[: blocks[0].dest_start]),
            ("ending", derived[blocks[-1].src_end :], attested[blocks[-1].dest_end :]),
        ]
        for kind, old, new in ends:
            edit, *others = Levenshtein.editops(old, new) or [None]
            if edit and (
                others
                or edit.tag == "insert"
                or not is_plausible(old[edit.src_pos], GAP if edit.tag == "delete" else new[edit.dest_pos])
            ):
                yield kind, old, new
