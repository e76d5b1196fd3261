"""Deriving the daughters' words from the etyma, and comparing them with those attested."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from urform.core.progress import track
from urform.core.wordlist import Wordlist
from urform.formats.conversions import as_texts
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.laws.chronology import proven_orders
from urform.laws.diagnosis import DerivedPair, Diagnostician
from urform.laws.engine import Alphabet, Lexicon, Word
from urform.laws.model import Law, Laws, Sounds
from urform.laws.naming import respelled
from urform.laws.notation import LawsLike, as_laws
from urform.laws.prosody import word_of
from urform.laws.reflexes import Family, compared, tidied
from urform.laws.residue import residue_of
from urform.laws.results import Derivation, Derivations, LanguageDerivations, LawEvidence, Step, clarity
from urform.sounds import BOUNDARIES
from urform.sounds.prosody import BREAK, unstressed

_BOUNDARY = Sounds((*sorted(BOUNDARIES), BREAK))


def derive(
    words: WordlistLike, laws: LawsLike, *, ancestor: str | Wordlist = "Proto", doculects: Iterable[str] | None = None
) -> Derivations:
    """Apply the laws to each word of the ancestor, which is a language of the list or a list of its own.

    By default that is done for every language that the laws or the list name. Attested words are found by `COGID`.
    """
    words = as_wordlist(words)
    laws = as_laws(laws)
    names = None if doculects is None else as_texts(doculects, "doculects")
    return derive_family(Family.of(words, ancestor), laws, names)


def derive_family(
    family: Family, laws: Laws, doculects: Iterable[str] | None = None, *, attested_only: bool = False
) -> Derivations:
    """With `attested_only`, a language derives just the etyma that it has, so that the work grows with the words."""
    laws = respelled(laws, family.words.doculects)
    named = (name for name in laws.doculects if name != family.ancestor)
    everyone = list(dict.fromkeys((*named, *family.words.doculects)))
    names = (everyone or ["Daughter"]) if doculects is None else list(doculects)
    derived = partial(_derived, family, laws, attested_only, Alphabet())
    languages = {name: derived(name) for name in track(names, "Deriving", len(names))}
    return Derivations(laws, family.ancestor, languages)


@dataclass(frozen=True, eq=False)
class _History:
    """The steps of every etymon in one language, worked out only if someone asks."""

    start: Lexicon
    laws: Sequence[Law]

    @cached_property
    def steps(self) -> list[list[Step]]:
        found: list[list[Step]] = [[] for _ in self.start.edges[1:]]
        lexicon = self.start
        for law in self.laws:
            before, changed = lexicon, set()
            for rewriting in before.rewritings(law):
                lexicon = rewriting.lexicon
                changed |= set((lexicon.edges.searchsorted(rewriting.starts) - 1).tolist())
            for index in changed:
                if (form := lexicon.word(index)) != before.word(index):
                    found[index].append(Step(law, tidied(form)))
        return found

    def of(self, etymon: int) -> list[Step]:
        return self.steps[etymon]


def _traced(lexicon: Lexicon, laws: Sequence[Law]) -> tuple[Lexicon, dict[int, list[tuple[int, int, int]]]]:
    """The result, and for each etymon the laws that changed it, each with the span of sounds that it left behind."""
    sites = np.zeros((3, 0), np.int64)  # law, start, stop
    for number, law in enumerate(laws):
        for rewriting in lexicon.rewritings(law):
            lexicon = rewriting.lexicon
            sites[1:] = rewriting.moved[sites[1:]]
            spans = np.array([np.full(len(rewriting.starts), number), rewriting.starts, rewriting.stops])
            sites = np.hstack([sites, spans[:, rewriting.changed]])
    owners = lexicon.edges.searchsorted(sites[1]) - 1
    sounds_before = np.concatenate([[0], np.cumsum(~lexicon.alphabet.mask(_BOUNDARY)[lexicon.data])])
    sites[1:] = sounds_before[sites[1:]] - sounds_before[lexicon.edges[owners] + 1]
    found: dict[int, list[tuple[int, int, int]]] = {}
    for owner, number, start, stop in zip(owners.tolist(), *sites.tolist(), strict=True):
        found.setdefault(owner, []).append((number, start, stop))
    return lexicon, found


def _verdicts(word: DerivedPair, sites: Sequence[tuple[int, int, int]]) -> dict[int, bool]:
    """For each law that changed the word, whether the attested form shows its result wherever it applied."""
    if word.derived == word.attested:
        return {number: True for number, _, _ in sites}
    wrong = {edit.src_pos for edit in word.edits if edit.tag != "insert"}
    filled = {edit.src_pos for edit in word.edits if edit.tag == "insert"}
    verdicts: dict[int, bool] = {}
    for number, start, stop in sites:
        shown = wrong.isdisjoint(range(start, stop)) if start < stop else start not in filled
        verdicts[number] = shown and verdicts.get(number, True)
    return verdicts


def _derived(family: Family, laws: Laws, attested_only: bool, alphabet: Alphabet, doculect: str) -> LanguageDerivations:
    placed = [(law, section) for section in laws.sections_of(doculect) for law in section.laws]
    reflexes = family.reflexes(doculect)
    parts = sorted({reflex.source for reflex in reflexes if reflex.source != family.forms[reflex.etymon]})
    etyma = sorted({reflex.etymon for reflex in reflexes}) if attested_only else range(len(family.forms))
    start = Lexicon.of([family.forms[e] for e in etyma] + parts, alphabet)
    at = {etymon: n for n, etymon in enumerate(etyma)}
    part_numbers = {part: n for n, part in enumerate(parts, len(etyma))}
    sources = [part_numbers.get(reflex.source, at[reflex.etymon]) for reflex in reflexes]
    history = _History(start, [law for law, _ in placed])
    lexicon, sites = _traced(start, history.laws)
    forms = [tidied(form) for form in lexicon.words()]
    pairs = [DerivedPair(r, compared(forms[n]), compared(r.inherited)) for r, n in zip(reflexes, sources, strict=True)]
    verdicts = [_verdicts(pair, sites.get(source, ())) for pair, source in zip(pairs, sources, strict=True)]
    votes: list[tuple[list[int], list[int]]] = [([], []) for _ in placed]  # against and for
    for index, verdict in enumerate(verdicts):
        for number, holds in verdict.items() if not reflexes[index].irregular else ():
            votes[number][holds].append(index)
    is_regular = [len(support) > 2 * len(against) for against, support in votes]
    judge = Diagnostician(family, doculect, [p for p in pairs if p.derived != p.attested and not p.reflex.irregular])
    cogids, steps_of = family.etyma.cogids.tolist(), history.of

    def shown(index: int) -> Word:
        """Through the cache of `tidied`, so that equal forms are one object."""
        return forms[index] if family.shows_stress else tidied(tuple(map(unstressed, forms[index])))

    def attested(pair: DerivedPair, verdict: dict[int, bool]) -> Derivation:
        (etymon, row, *_), words, exact = pair.reflex, family.words, pair.derived == pair.attested
        broken = [history.laws[number] for number, holds in verdict.items() if not holds and is_regular[number]]
        known = doculect, cogids[etymon], words["CONCEPT"][row], tidied(family.forms[etymon]), shown(at[etymon])
        form, word_id = word_of(words["TOKENS"][row]), int(words.columns.get("WORD_ID", words["ID"])[row])
        diagnosis = None if exact else judge.diagnose(pair, broken)
        return Derivation(*known, form, word_id, exact, diagnosis, steps_of, at[etymon])

    def unattested(etymon: int) -> Derivation:
        known = (
            doculect,
            cogids[etymon],
            family.etyma["CONCEPT"][etymon],
            tidied(family.forms[etymon]),
            shown(at[etymon]),
        )
        return Derivation(*known, (), 0, False, None, steps_of, at[etymon])

    found = list(map(attested, pairs, verdicts))
    by_etymon: dict[int, list[Derivation]] = {}
    for pair, derivation in zip(pairs, found, strict=True):
        by_etymon.setdefault(pair.reflex.etymon, []).append(derivation)
    applied = {number for spans in sites.values() for number, _, _ in spans}
    evidence = tuple(
        LawEvidence(
            *placed[number],
            tuple(sorted((found[index] for index in support), key=clarity)),
            tuple(found[index] for index in against),
            number in applied,
        )
        for number, (against, support) in enumerate(votes)
    )
    derivations = tuple(word for etymon in etyma for word in by_etymon.get(etymon) or [unattested(etymon)])
    counted = [(pair, word) for pair, word in zip(pairs, found, strict=True) if not pair.reflex.irregular]
    exact = [(pair.reflex.source, word) for pair, word in counted if word.exact]
    later = partial(proven_orders, history.laws, exact), partial(residue_of, counted)
    return LanguageDerivations(doculect, derivations, evidence, *later)
