"""Sound laws as characters for cladistics.

Two languages' laws for the same change are often worded differently, so a change is known here by what it does: which
sound it turns into which, at which places of the proto-forms.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from rapidfuzz.distance import Levenshtein

from urform.core.characters import Character, CharacterMatrix
from urform.laws import Derivation, Derivations, Law, Lexicon
from urform.trees.parsimony.recoding import binary_character

_SAME_CHANGE = 0.6  # the share of a change's places at which a language must make it, to have it
_FEWEST_WORDS = 2  # a language with fewer words at those places does not show whether it has the change
_NOTHING = "∅"


@dataclass
class _Reach:
    """Where one language turns one sound into another."""

    context: str  #: of the first law that does so
    places: set[int] = field(default_factory=set)


def law_characters(derivations: Derivations) -> CharacterMatrix:
    """An irreversible binary character for each change that some language's laws make.

    A language has the change if its own laws make it, or if most of its words show the result, which they may where
    they are too few for a law. It lacks the change if most keep the old sound. Otherwise its state is unknown.
    """
    languages = list(derivations.languages.values())
    etyma = list(dict.fromkeys(word.etymon for word in languages[0].derivations))
    lexicon = Lexicon.of(etyma)
    starts = dict(zip(etyma, (lexicon.edges[:-1] + 1).tolist(), strict=True))
    # For each place in the proto-forms: the old sound, then what each language's word has there.
    sounds = np.full((len(lexicon.data), 1 + len(languages)), "", object)
    sounds[:, 0] = [lexicon.alphabet.tokens[token] for token in lexicon.data]
    reaches: dict[tuple[str, str], dict[int, _Reach]] = {}
    for index, language in enumerate(languages):
        for word in language.attested:
            sounds[starts[word.etymon] : starts[word.etymon] + len(word.etymon), 1 + index] = _reflexes(word)
        for change, context, place in _changes(lexicon, [evidence.law for evidence in language.evidence]):
            reaches.setdefault(change, {}).setdefault(index, _Reach(context)).places.add(place)
    characters = (character for change in sorted(reaches) for character in _variants(*change, reaches[change], sounds))
    return CharacterMatrix(tuple(derivations.languages), tuple(characters))


def _reflexes(word: Derivation) -> list[str]:
    """What stands in the attested word for each sound of its etymon."""
    found = list(word.etymon)
    for edit in Levenshtein.editops(word.etymon, word.attested):
        if edit.tag != "insert":
            found[edit.src_pos] = word.attested[edit.dest_pos] if edit.tag == "replace" else _NOTHING
    return found


def _changes(lexicon: Lexicon, laws: Sequence[Law]) -> Iterator[tuple[tuple[str, str], str, int]]:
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
                    yield ("".join(before) or _NOTHING, "".join(after) or _NOTHING), context, int(origins[at])
            lexicon, origins = rewriting.lexicon, origins.repeat(widths)


def _variants(old: str, new: str, reaches: dict[int, _Reach], sounds: np.ndarray) -> Iterator[Character]:
    """One character for each distinct reach of a change. A language with a wider reach also has the narrower."""
    variants: list[set[int]] = []
    names = Counter[str]()
    for own, reach in sorted(reaches.items(), key=lambda item: (-len(item[1].places), item[1].context)):
        places = reach.places
        if any(len(places & other) >= _SAME_CHANGE * len(places | other) for other in variants):
            continue
        before, after = np.hsplit(sounds[list(places)], [1])
        words = (after != "").sum(0)
        if words[own] >= _FEWEST_WORDS:
            most = np.maximum(words // 2 + 1, _FEWEST_WORDS)
            present = (after == new).sum(0) >= most
            present[list(reaches)] |= [len(r.places & places) >= _SAME_CHANGE * len(places) for r in reaches.values()]
            known = (words if old == _NOTHING else (after == before).sum(0)) >= most
            variants.append(places)
            name = f"{old} > {new}{reach.context}"
            names[name] += 1
            yield binary_character(name + f" ({names[name]})" * (names[name] > 1), present, known, irreversible=True)
