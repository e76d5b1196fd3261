"""Laws tested against the words: derivations, support and exceptions."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from urform.core.errors import Problem
from urform.core.progress import counted, listed
from urform.core.table import Table, Tabular
from urform.laws.engine import Word
from urform.laws.lint import why_idle, writes_vowel_for_nothing
from urform.laws.model import Law, Laws, Section
from urform.laws.prosody import is_stress_rule

Reason = Literal["irregular", "loan", "false cognate", "missing law", "affix", "unexplained"]
Relation = Literal["feeding", "bleeding", "counterfeeding", "counterbleeding"]

_TALLY = re.compile(
    r"(ending, |prefix, )?[\d,]+ words?(, [\d,]+ exceptions?)?(: \*.*)?|[\d,]+ of [\d,]+ words? derived exactly"
)


class Step(NamedTuple):
    law: Law
    form: Word  #: after the law


class Diagnosis(NamedTuple):
    """The likeliest reason why a word is not what the laws derive."""

    reason: Reason
    detail: str  #: the evidence, as a phrase


@dataclass(frozen=True, eq=False, slots=True)
class Derivation:
    """One etymon in one language, with an attested reflex if the language has one."""

    doculect: str
    cogid: int
    concept: str
    etymon: Word
    derived: Word
    attested: Word  #: empty if there is none
    word_id: int  #: the attested word's `ID`, or 0
    exact: bool  #: whether the morphemes of the attested word that continue the etymon are the derived form
    diagnosis: Diagnosis | None  #: for an attested word that is not exact
    _steps: Callable[[int], Sequence[Step]] = field(repr=False)
    _number: int = field(repr=False)  #: for `_steps`, which a language's words share

    @property
    def steps(self) -> Sequence[Step]:
        """Each law that changed the word."""
        return self._steps(self._number)

    @property
    def example(self) -> str:
        """`*taŋata > kanaka`, with the attested word."""
        return f"*{''.join(self.etymon)} > {''.join(self.attested or self.derived)}"

    def __str__(self) -> str:
        """`*taŋata > kaŋaka (t > k) > kanaka (ŋ > n)`."""
        return " > ".join([f"*{''.join(self.etymon)}", *(f"{''.join(s.form) or '∅'} ({s.law})" for s in self.steps)])


def clarity(word: Derivation) -> tuple[bool, bool, int, Word, Word]:
    """Sorts the best examples first: exact in all their morphemes, and short but not minimal."""
    return not word.exact, word.derived != word.attested, abs(len(word.etymon) - 4), word.etymon, word.attested


@dataclass(frozen=True, eq=False)
class LawEvidence:
    """The attested words that a law changed: those that show its result, and those that show something else there."""

    law: Law
    section: Section
    support: tuple[Derivation, ...]  #: the clearest examples first
    exceptions: tuple[Derivation, ...]
    applies: bool  #: whether it changes any etymon, attested or not

    @property
    def tally(self) -> str:
        if is_stress_rule(self.law):
            return ""
        exceptions = f", {counted(len(self.exceptions), 'exception')}" if self.exceptions else ""
        example = f": {self.support[0].example}" if self.support else ""
        return f"{self.law.affix}, " * bool(self.law.affix) + counted(len(self.support), "word") + exceptions + example


class Order(NamedTuple):
    earlier: Law
    later: Law
    relation: Relation
    word: Derivation  #: that proves it
    otherwise: Word  #: what the other order would give

    @property
    def proof(self) -> str:
        return f"{self.word.example}, not {''.join(self.otherwise)}"


class Tendency(NamedTuple):
    kind: Literal["tendency", "ending", "prefix"]
    text: str  #: in the notation of laws
    support: tuple[Derivation, ...]  #: the clearest examples first
    total: int  #: the words in which it could have happened

    def __str__(self) -> str:
        share = f"{len(self.support):,} of {counted(self.total, 'word')}"
        return f"{self.kind}: {self.text} in {share}: {self.support[0].example}"


@dataclass(frozen=True, eq=False, repr=False)
class LanguageDerivations:
    doculect: str
    derivations: tuple[Derivation, ...]  #: one for each etymon, or for each of its reflexes if there are several
    evidence: tuple[LawEvidence, ...]  #: for all the language's laws in order, those of its subgroups too
    _orders: Callable[[], Sequence[Order]] = tuple
    _residue: Callable[[], Sequence[Tendency]] = tuple

    @cached_property
    def chronology(self) -> tuple[Order, ...]:
        """The orders of two laws that a word proves. Any order that keeps these derives the words as well."""
        return tuple(self._orders())

    @cached_property
    def tendencies(self) -> tuple[Tendency, ...]:
        """What recurs in the words that the laws leave over, and is no law."""
        return tuple(self._residue())

    @cached_property
    def attested(self) -> tuple[Derivation, ...]:
        return tuple(derivation for derivation in self.derivations if derivation.attested)

    @cached_property
    def exceptions(self) -> tuple[Derivation, ...]:
        """The attested words that are not derived exactly."""
        return tuple(derivation for derivation in self.attested if not derivation.exact)

    @cached_property
    def counted(self) -> int:
        """The attested words, but for those that fail and were marked as irregular."""
        return len(self.attested) - sum(
            w.diagnosis is not None and w.diagnosis.reason == "irregular" for w in self.exceptions
        )

    @property
    def exact(self) -> int:
        return len(self.attested) - len(self.exceptions)

    @property
    def share(self) -> float:
        """Of the attested words, those derived exactly; 0 if there are none."""
        return self.exact / max(self.counted, 1)

    @property
    def tally(self) -> str:
        return f"{self.exact:,} of {counted(self.counted, 'word')} derived exactly"

    def __repr__(self) -> str:
        return f"<{self.doculect}: {self.tally}>"


class SectionEvidence(NamedTuple):
    section: Section
    evidence: tuple[LawEvidence, ...]  #: for each of its laws, from all the languages that it covers


@dataclass(frozen=True, eq=False, repr=False)
class Derivations(Tabular):
    """Every etymon in every language."""

    laws: Laws
    ancestor: str
    languages: Mapping[str, LanguageDerivations]

    def __iter__(self) -> Iterator[Derivation]:
        return (derivation for language in self.languages.values() for derivation in language.derivations)

    def __repr__(self) -> str:
        return f"<Derivations: {self.summary()}>"

    @property
    def share(self) -> float:
        """Of all attested words, those derived exactly."""
        attested = sum(language.counted for language in self.languages.values())
        return sum(language.exact for language in self.languages.values()) / max(attested, 1)

    def summary(self) -> str:
        kinds = Counter(bool(law.affix) for section in self.laws.sections for law in section.laws)
        laws = counted(kinds[False], "law") + f" and {counted(kinds[True], 'change of affix', 'changes of affix')}" * (
            kinds[True] > 0
        )
        attested = sum(language.counted for language in self.languages.values())
        exact = f", deriving {self.share:.0%} of {counted(attested, 'attested word')} exactly" if attested else ""
        return f"{laws} for {counted(len(self.languages), 'language')}{exact}"

    @cached_property
    def sections(self) -> tuple[SectionEvidence, ...]:
        """One for each section of `laws`."""
        pooled: dict[int, list[list[LawEvidence]]] = {}
        for language in self.languages.values():
            remaining = iter(language.evidence)
            for section in self.laws.sections_of(language.doculect):
                pooled.setdefault(id(section), []).append([next(remaining) for _ in section.laws])

        def joined(section: Section, at: int) -> LawEvidence:
            parts = [of_language[at] for of_language in pooled.get(id(section), [])]
            support = sorted((word for part in parts for word in part.support), key=clarity)
            exceptions = tuple(word for part in parts for word in part.exceptions)
            return LawEvidence(section.laws[at], section, tuple(support), exceptions, any(p.applies for p in parts))

        return tuple(SectionEvidence(s, tuple(joined(s, at) for at in range(len(s.laws)))) for s in self.laws.sections)

    @property
    def problems(self) -> list[Problem]:
        """What may be a slip: a law that changes no word, ø for ∅, or a section for a language that the list lacks."""
        evidence = [each for _, of_section in self.sections for each in of_section]
        idle = [each.law for each in evidence if not each.applies and not is_stress_rule(each.law)]
        etyma = {word.etymon for word in self} if idle else set()
        found = [Problem("idle law", f"{law} changes no word.{why_idle(law, etyma)}", law.place) for law in idle]
        for law in (each.law for each in evidence if not each.support and writes_vowel_for_nothing(each.law)):
            found.append(
                Problem("vowel for nothing", f"{law} writes the vowel ø. For a loss, write ∅ or 0.", law.place)
            )
        unknown = [name for name, language in self.languages.items() if not language.attested]
        if unknown and len(unknown) < len(self.languages):
            found.insert(0, Problem("no reflexes", f"The list has no reflexes in {listed(unknown)}."))
        return found

    def annotated(self) -> Laws:
        """The laws with their counts and an example as comments. A comment that the user wrote stays."""

        def comment(old: str, tally: str) -> str:
            return old if old and not _TALLY.fullmatch(old) else tally

        sections, last = [], {section.name: section for section in self.laws.sections}
        for section, evidence in self.sections:
            laws = tuple(replace(each.law, comment=comment(each.law.comment, each.tally)) for each in evidence)
            language = None if section.members else self.languages.get(section.name)
            tally = language.tally if language else ""
            notes = (
                tuple(f"# {each}" for each in language.tendencies) if language and last[section.name] is section else ()
            )
            sections.append(replace(section, laws=laws, comment=comment(section.comment, tally), notes=notes))
        return replace(self.laws, sections=tuple(sections))

    def table(self, *, steps: bool = False) -> Table:
        header = ["ID", "DOCULECT", "CONCEPT", "TOKENS", "COGID", "ETYMON", "ATTESTED", "EXACT", "REASON", "DETAIL"]
        rows = [
            [
                *(number, word.doculect, word.concept, " ".join(word.derived), word.cogid or None),
                *(" ".join(word.etymon), " ".join(word.attested)),
                ("yes" if word.exact else "no") if word.attested else "",
                *(word.diagnosis or ("", "")),
                *([str(word)] if steps else []),
            ]
            for number, word in enumerate(self, 1)
        ]
        return Table(header + ["STEPS"] * steps, rows)

    def chronology_table(self) -> Table:
        """A row for each order that a word proves, and for each law that may stand anywhere."""
        rows: list[tuple[str, ...]] = []
        for name, language in self.languages.items():
            rows += ((name, o.earlier.text, o.later.text, o.relation, o.proof) for o in language.chronology)
            bound = {law for order in language.chronology for law in order[:2]}
            rows += ((name, each.law.text, "", "free", "") for each in language.evidence if each.law not in bound)
        return Table(("DOCULECT", "EARLIER", "LATER", "RELATION", "PROOF"), rows)

    def laws_table(self) -> Table:
        """A row for each law, with the words for it and against it."""

        def shown(words: Sequence[Derivation], section: Section) -> str:
            named = len(section.doculects) != 1
            return "; ".join(word.example + f" ({word.doculect})" * named for word in words)

        header = ("SECTION", "LAW", "SUPPORT", "EXCEPTIONS", "SUPPORTING_WORDS", "EXCEPTIONAL_WORDS")
        rows = [
            (s.name, e.law.text, len(e.support), len(e.exceptions), shown(e.support, s), shown(e.exceptions, s))
            for s, evidence in self.sections
            for e in evidence
        ]
        return Table(header, rows)
