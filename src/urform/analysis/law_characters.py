"""Sound laws as characters for cladistics.

Two languages' laws for the same change are often worded differently, so a change is known here by what it does: which
sound it turns into which, at which places of the proto-forms.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from urform.core.characters import Character, CharacterMatrix
from urform.laws import Derivations, Law, Lexicon
from urform.trees.parsimony.recoding import binary_character

_SAME_CHANGE = 0.6  # the share of a change's places at which a language must make it, to have it
_FEWEST_WORDS = 2  # a language with fewer words at those places does not show whether it has the change


@dataclass
class _Reach:
    """Where one language turns one sound into another."""

    context: str  #: of the first law that does so
    places: set[int] = field(default_factory=set)


def law_characters(derivations: Derivations) -> CharacterMatrix:
    """An irreversible binary character for each change. A change that goes further also has the narrower one."""
    languages = list(derivations.languages.values())
    etyma = list(dict.fromkeys(word.etymon for word in languages[0].derivations))
    lexicon, number = Lexicon.of(etyma), {etymon: index for index, etymon in enumerate(etyma)}
    attested = np.zeros((len(etyma) + 1, len(languages)), bool)
    reaches: dict[str, dict[int, _Reach]] = {}
    for index, language in enumerate(languages):
        attested[[number[word.etymon] for word in language.attested], index] = True
        for change, context, place in _changes(lexicon, [evidence.law for evidence in language.evidence]):
            reaches.setdefault(change, {}).setdefault(index, _Reach(context)).places.add(place)
    shown = attested[np.maximum(lexicon.edges.searchsorted(np.arange(len(lexicon.data))) - 1, 0)]
    characters = (character for change in sorted(reaches) for character in _variants(change, reaches[change], shown))
    return CharacterMatrix(tuple(derivations.languages), tuple(characters))


def _changes(lexicon: Lexicon, laws: Sequence[Law]) -> Iterator[tuple[str, str, int]]:
    """Each thing that a law does: the change, the law's context, and the place in the proto-forms."""
    origins, tokens = np.arange(len(lexicon.data)), lexicon.alphabet.tokens
    for law in laws:
        context = law.text[law.text.find(" /") :] if " /" in law.text else ""
        span = max(1, min(len(change.target) for change in law.changes))
        for rewriting in lexicon.rewritings(law):
            old, new, moved, free = lexicon.data, rewriting.lexicon.data, rewriting.moved, 0
            widths = np.diff(moved)
            for at in np.flatnonzero((widths != 1) | (new.take(moved[:-1], mode="clip") != old)).tolist():
                if at >= free:
                    free = min(at + (span if widths[at : at + span].sum() != span else 1), len(old))
                    before, after = ([tokens[t] for t in side] for side in (old[at:free], new[moved[at] : moved[free]]))
                    if after[-1:] == before:
                        before, after = [], after[:-1]
                    yield f"{''.join(before) or '∅'} > {''.join(after) or '∅'}", context, int(origins[at])
            lexicon, origins = rewriting.lexicon, origins.repeat(widths)


def _variants(change: str, reaches: dict[int, _Reach], shown: np.ndarray) -> Iterator[Character]:
    """One character for each distinct reach of a change. `shown` (places, languages) is true where a word is known."""
    variants: list[set[int]] = []
    names = Counter[str]()
    for own, reach in sorted(reaches.items(), key=lambda item: (-len(item[1].places), item[1].context)):
        if any(len(reach.places & other) >= _SAME_CHANGE * len(reach.places | other) for other in variants):
            continue
        known, present = shown[list(reach.places)].sum(0) >= _FEWEST_WORDS, np.zeros(shown.shape[1], bool)
        present[list(reaches)] = [
            len(r.places & reach.places) >= _SAME_CHANGE * len(reach.places) for r in reaches.values()
        ]
        if known[own]:
            variants.append(reach.places)
            name = change + reach.context
            names[name] += 1
            yield binary_character(name + f" ({names[name]})" * (names[name] > 1), present, known, irreversible=True)
