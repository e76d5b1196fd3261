"""Loans within the family: words that miss their language's laws or show a relative's, and their strata."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from urform.laws.engine import Word
from urform.laws.model import Law
from urform.laws.reflexes import compared
from urform.laws.results import Derivation, Derivations, LanguageDerivations
from urform.sounds import sound

_LEAST_SUPPORT, _LEAST_STRATUM, _LEAST_TOGETHER, _LEAST_LATE = 5, 4, 2, 3
Change = tuple[str, str]


@dataclass(frozen=True, eq=False)
class Irregular:
    word: Derivation
    missed: tuple[Law, ...]  #: its language's laws that should have changed it, and did not
    sources: tuple[Derivation, ...]  #: cognates that are regular, and whose reflexes it shows; the likeliest first

    @property
    def source(self) -> str:
        return self.sources[0].doculect if self.sources else ""

    @property
    def evidence(self) -> str:
        parts = [f"expected {''.join(self.word.derived)}"]
        parts += [f"misses {'; '.join(law.text for law in self.missed)}"] * bool(self.missed)
        return ", ".join(parts + [f"like {own.doculect} {''.join(own.attested)}" for own in self.sources[:1]])


@dataclass(frozen=True, eq=False)
class Stratum:
    """A second set of reflexes in one language. Its words came after the laws that they miss, and before the others."""

    doculect: str
    words: tuple[Irregular, ...]
    missed: tuple[Law, ...]
    undergone: tuple[Law, ...]
    source: str
    inherited: tuple[Derivation, ...]  #: the words that have the regular reflexes instead

    @property
    def dating(self) -> str:
        bounds = (("after", self.missed), ("before", self.undergone))
        return ", and ".join(f"{word} {'; '.join(law.text for law in laws)}" for word, laws in bounds if laws)


def irregular_words(derivations: Derivations) -> list[Irregular]:
    regular: dict[int, list[Derivation]] = defaultdict(list)
    for word in derivations:
        if word.exact:
            regular[word.cogid].append(word)
    sure = {name: _sure_laws(language) for name, language in derivations.languages.items()}
    found = []
    for language in derivations.languages.values():
        own = [each for word in language.exceptions if (each := _irregular(word, regular[word.cogid], sure))]
        # Of the relatives that a word could come from, the one that explains most such words is the likeliest.
        votes = Counter(name for each in own for name in {source.doculect for source in each.sources})
        for each in own:
            ranked = sorted(
                each.sources, key=lambda s: (-votes[s.doculect], _apart(s, each.word), s.attested, s.doculect)
            )
            found.append(replace(each, sources=tuple(ranked)))
    return found


def late_sets(derivations: Derivations, irregular: Sequence[Irregular]) -> dict[int, list[Irregular]]:
    """The sets whose words miss the laws in most of the languages in which they had any to undergo."""
    missing: dict[int, list[Irregular]] = defaultdict(list)
    for each in irregular:
        missing[each.word.cogid] += [each] * bool(each.missed)
    sure = {name: _sure_laws(language) for name, language in derivations.languages.items()}
    keeping = Counter(
        word.cogid
        for word in derivations
        if word.exact and len(missing.get(word.cogid, ())) >= _LEAST_LATE
        if any(step.law in sure[word.doculect] for step in word.steps)
    )
    return {
        c: own for c, own in missing.items() if len({w.word.doculect for w in own}) >= max(_LEAST_LATE, 2 * keeping[c])
    }


def strata(derivations: Derivations, irregular: Sequence[Irregular]) -> Iterator[Stratum]:
    """Words belong together if the laws that they miss, and their sources, go together in other words too."""
    for name, language in derivations.languages.items():
        own = [each for each in irregular if each.word.doculect == name]
        for words in _connected(own):
            counts = Counter(law for each in words for law in each.missed)
            missed = tuple(each.law for each in language.evidence if counts[each.law] >= _LEAST_TOGETHER)
            source, count = min(Counter(each.source for each in words).items(), key=lambda item: (-item[1], item[0]))
            source *= 4 * count >= 3 * len(words)
            # The exceptions to a single law, with nowhere to come from, may just show that its context is wrong.
            if len(words) >= _LEAST_STRATUM and (source or len(missed) > 1):
                shown = Counter(law for each in words for law in _shown(each.word) if not counts[law])
                undergone = tuple(each.law for each in language.evidence if shown[each.law] >= _LEAST_TOGETHER)
                displaced = {old for each in words for old, _ in _changes(each.word.derived, each.word.attested)}
                inherited = [
                    word
                    for word in language.attested
                    if word.exact
                    and (any(s.law in missed for s in word.steps) if missed else displaced & {*word.derived})
                ]
                yield Stratum(name, tuple(words), missed, undergone, source, tuple(inherited))


def _sure_laws(language: LanguageDerivations) -> set[Law]:
    return {each.law for each in language.evidence if len(each.support) >= max(_LEAST_SUPPORT, len(each.exceptions))}


def _irregular(word: Derivation, cognates: Sequence[Derivation], sure: dict[str, set[Law]]) -> Irregular | None:
    if word.diagnosis is None or word.diagnosis.reason in ("irregular", "affix"):
        return None
    differences = _changes(word.derived, word.attested)
    undone, missed = {(new, old) for old, new in differences}, []
    for law, changes in _steps(word):
        # A sound that is still as it was has missed each law in the chain that leads from it.
        if hits := {(new, last) for old, new in changes for first, last in undone if first == old and old}:
            undone |= hits
            missed.append(law)
    explained = {last for new, last in undone if new == last}
    missed = [law for law in missed if law in sure[word.doculect] and explained]
    sources = [
        other
        for other in cognates
        if other.doculect != word.doculect and _apart(other, word) <= (len(differences) > 2)
        if missed or _shows_laws_of(other, differences, sure[other.doculect])
    ]
    if sources or (missed and 2 * len(explained) >= len(differences)):
        return Irregular(word, tuple(missed), tuple(sources))
    return None


def _shows_laws_of(other: Derivation, differences: set[Change], sure: set[Law]) -> bool:
    """A sound that is lost, added or lengthened proves nothing: any language, or transcriber, may do that."""
    made = {new for law, changes in _steps(other) if law in sure for old, new in changes if old and new}
    return any(old and new in made and sound(old).base != sound(new).base for old, new in differences)


def _shown(word: Derivation) -> list[Law]:
    """The laws whose results the word has."""
    wrong = {old for old, _ in _changes(word.derived, word.attested)}
    return [law for law, changes in _steps(word) if not any(new in wrong for _, new in changes)]


def _steps(word: Derivation) -> list[tuple[Law, set[Change]]]:
    forms = [word.etymon, *(step.form for step in word.steps)]
    return [(step.law, _changes(before, step.form)) for before, step in zip(forms, word.steps, strict=False)]


def _changes(before: Word, after: Word) -> set[Change]:
    """Each sound with what stands in its place; no sound is an empty text."""
    before, after = compared(before), compared(after)
    return {
        (before[edit.src_pos] if edit.tag != "insert" else "", after[edit.dest_pos] if edit.tag != "delete" else "")
        for edit in Levenshtein.editops(before, after)
    }


def _apart(one: Derivation, other: Derivation) -> int:
    return Levenshtein.distance(compared(one.attested), compared(other.attested))


def _connected(words: Sequence[Irregular]) -> list[list[Irregular]]:
    marks = [[*(law.text for law in each.missed), *filter(None, [each.source])] for each in words]
    groups = {mark: frozenset([mark]) for own in marks for mark in own}
    for (a, b), count in Counter(pair for own in marks for pair in combinations(own, 2)).items():
        if count >= _LEAST_TOGETHER:
            groups |= dict.fromkeys(joined := groups[a] | groups[b], joined)
    found: dict[frozenset[str], list[Irregular]] = defaultdict(list)
    for each, own in zip(words, marks, strict=True):
        found[groups[own[0]]].append(each)
    return list(found.values())
