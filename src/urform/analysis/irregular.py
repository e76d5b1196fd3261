"""Loans within the family: words that miss their language's laws or show a relative's, and their strata."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from urform.laws.engine import Word
from urform.laws.model import Law
from urform.laws.reflexes import compared
from urform.laws.results import Derivation, Derivations, LawEvidence
from urform.reconstruct import Reconstruction
from urform.sounds import sound, sound_class

_SUPPORT_PER_EXCEPTION, _LEAST_KINDS = 3, 3
_LEAST_SUPPORT, _LEAST_STRATUM, _LEAST_TOGETHER, _LEAST_LATE = 5, 4, 2, 3
Change = tuple[str, str]


@dataclass(frozen=True, eq=False)
class Irregular:
    word: Derivation
    missed: dict[Law, set[str]]  #: its language's laws that should have changed it, with the sounds that they left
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


@dataclass(frozen=True, eq=False)
class _Breaches:
    """The words that break and that obey the laws which are regular enough to speak against a word."""

    derivations: Derivations

    @cached_property
    def sure(self) -> list[LawEvidence]:
        evidence = (each for language in self.derivations.languages.values() for each in language.evidence)
        return [
            e for e in evidence if len(e.support) >= max(_LEAST_SUPPORT, _SUPPORT_PER_EXCEPTION * len(e.exceptions))
        ]

    @cached_property
    def broken(self) -> dict[Derivation, set[Law]]:
        found: dict[Derivation, set[Law]] = {}
        for each in self.sure:
            for word in each.exceptions:
                found.setdefault(word, set()).add(each.law)
        return found

    @cached_property
    def obeying(self) -> dict[int, list[Derivation]]:
        """By set, the exact words that show such a law."""
        found = defaultdict(list)
        for word in dict.fromkeys(word for each in self.sure for word in each.support if word.exact):
            found[word.cogid].append(word)
        return found

    def missed(self, word: Derivation) -> dict[Law, set[str]]:
        """The laws that left the word as it was, each with the sounds that it should have changed."""
        undone, laws = {(new, old) for old, new in _changes(word.derived, word.attested)}, {}
        for law, changes in _steps(word) if word in self.broken else ():
            # A sound that is still as it was has missed each law in the chain that leads from it.
            if hits := {(new, last) for old, new in changes for first, last in undone if first == old and old}:
                undone |= hits
                laws[law] = {old for old, new in changes if any(new == hit for hit, _ in hits)}
        is_undone = any(new == last for new, last in undone)
        return {law: kept for law, kept in laws.items() if is_undone and law in self.broken[word]}


def irregular_words(derivations: Derivations) -> list[Irregular]:
    regular: dict[int, list[Derivation]] = defaultdict(list)
    for word in derivations:
        if word.exact:
            regular[word.cogid].append(word)
    breaches, found = _Breaches(derivations), []
    for language in derivations.languages.values():
        own = [each for word in language.exceptions if (each := _irregular(word, regular[word.cogid], breaches))]
        # Of the relatives that a word could come from, the one that explains most such words is the likeliest.
        shown: dict[str, list[frozenset[Change]]] = defaultdict(list)
        for each in own:
            for name in {source.doculect for source in each.sources}:
                shown[name].append(frozenset(_changes(each.word.derived, each.word.attested)))
        for each in own:
            ranked = sorted(
                each.sources, key=lambda s: (-len(shown[s.doculect]), _apart(s, each.word), s.attested, s.doculect)
            )
            # One sound of a relative's, however often, may be a law that was not found, or a habit of transcription.
            if each.missed or len(set(shown[ranked[0].doculect])) >= _LEAST_KINDS:
                found.append(replace(each, sources=tuple(ranked)))
    return found


def late_sets(derivations: Derivations) -> dict[int, list[Irregular]]:
    """The sets whose words miss the laws in most of the languages in which they had any to undergo."""
    breaches, suspects, found = _Breaches(derivations), defaultdict(list), {}
    for word in filter(_is_unexplained, breaches.broken):
        suspects[word.cogid].append(word)
    for cogid, words in suspects.items():
        least = max(_LEAST_LATE, 2 * len(breaches.obeying[cogid]))
        if len(words) >= least and _suffice({word: _unchanged(word) for word in words}, least):  # no law is run yet
            own = [each for word in words if (each := _irregular(word, (), breaches))]
            if _suffice({each.word: set().union(*each.missed.values()) for each in own}, least):
                found[cogid] = own
    return found


def _unchanged(word: Derivation) -> set[str]:
    due = _changes(word.etymon, word.derived)
    return {old for new, old in _changes(word.derived, word.attested) if (old, new) in due and old}


def _suffice(kept: dict[Derivation, set[str]], languages: int) -> bool:
    """Where it is nearly always one sound that should have changed, the etymon or a law is likelier to be wrong."""
    classes = {(word.doculect, sound_class(old, "asjp")) for word, sounds in kept.items() for old in sounds}
    counts = sorted(Counter(old for _, old in classes).values())
    return len({name for name, _ in classes}) >= languages and sum(counts[:-1]) >= _LEAST_TOGETHER


def with_late_words(found: Reconstruction, derivations: Derivations) -> Reconstruction:
    """A late word keeps its form, as that in which it spread, but stands at no node. A given form stays as it is."""
    late = late_sets(derivations)
    forms = (replace(form, late=True, inner={}) if form.cogid in late and not form.known else form for form in found)
    return replace(found, forms=tuple(forms))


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


def _is_unexplained(word: Derivation) -> bool:
    return word.diagnosis is not None and word.diagnosis.reason not in ("irregular", "affix")


def _irregular(word: Derivation, cognates: Sequence[Derivation], breaches: _Breaches) -> Irregular | None:
    if not _is_unexplained(word):
        return None
    missed, differences = breaches.missed(word), _changes(word.derived, word.attested)
    sources = [
        other
        for other in (cognates if missed else breaches.obeying[word.cogid] if cognates else ())
        if other.doculect != word.doculect and _apart(other, word) <= (len(differences) > 2)
        if missed or _shows_laws_of(other, differences)
    ]
    if sources or (missed and 2 * len(set().union(*missed.values())) >= len(differences)):
        return Irregular(word, missed, tuple(sources))
    return None


def _shows_laws_of(other: Derivation, differences: set[Change]) -> bool:
    """A sound that is lost, added or slightly other proves nothing, nor does a vowel: transcribers differ so much."""
    made = {new for old, new in _changes(other.etymon, other.derived) if old and new}
    return any(old and new in made and _differ_as_consonants(old, new) for old, new in differences)


def _differ_as_consonants(one: str, other: str) -> bool:
    return sound(one).kind == "consonant" and sound_class(one, "asjp") != sound_class(other, "asjp")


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
