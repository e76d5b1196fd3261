"""Heeringa and Joseph (2007): known directions of change decide which of a column's reflexes is the oldest."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from urform.core.aligned import AlignedSet
from urform.laws import Law, Lexicon
from urform.laws.engine import Word
from urform.laws.model import identity
from urform.reconstruct.evidence import MOST_ALTERNATIVES, Draft, Drafts, Evidence, Method
from urform.reconstruct.published.chain_rules import Chain, ChainRules, default_chain_rules, quality
from urform.reconstruct.results import Criterion, Option, ProtoSound
from urform.sounds import GAP, sound

_LEAST_VOWELS = 2  # a vowel found in fewer varieties is no evidence of a chain
_MOST_REFLEXES, _MOST_CONTEXTS = 12, 3

#: For each reflex of a column, those that a tendency makes older, each with that tendency's name.
_Elders = dict[str, dict[str, str]]


class _Probe(NamedTuple):
    """A word with one reflex put in a column, to see what the tendencies make of it."""

    column: tuple[int, int]  #: the set, and the place in it
    older: str
    host: str  #: what the word really has there
    before: Word
    after: Word


def by_chains(evidence: Evidence) -> Drafts:
    return chains_with(default_chain_rules())(evidence)


def chains_with(rules: ChainRules) -> Method:
    """The method with other rules than those for Dutch."""

    def chains(evidence: Evidence) -> Drafts:
        elders = _elders(
            [p for number, each in enumerate(evidence.sets) for p in _probes(number, each)], rules.tendencies
        )
        columns = [enumerate(zip(*each.rows, strict=True)) for each in evidence.sets]
        return Drafts(
            [
                Draft([_oldest(Counter(cells), elders.get((number, at), {}), rules.chains) for at, cells in of_set])
                for number, of_set in enumerate(columns)
            ]
        )

    return chains


def _probes(number: int, aligned: AlignedSet) -> Iterator[_Probe]:
    rows = Counter(map(tuple, aligned.rows)).most_common()
    for at, cells in enumerate(zip(*aligned.rows, strict=True)):
        reflexes = [reflex for reflex, _ in Counter(cells).most_common(_MOST_REFLEXES)]
        for host in reflexes if len(reflexes) > 1 else ():
            for row in [row for row, _ in rows if row[at] == host][:_MOST_CONTEXTS]:
                before, after = (tuple(cell for cell in part if cell != GAP) for part in (row[:at], row[at + 1 :]))
                yield from (_Probe((number, at), older, host, before, after) for older in reflexes)


def _elders(probes: Sequence[_Probe], tendencies: Sequence[Law]) -> dict[tuple[int, int], _Elders]:
    """A tendency counts if its context is met in a word that has either of the two sounds."""
    lexicon = Lexicon.of((*p.before, *[p.older] * (p.older != GAP), *p.after) for p in probes)
    places = lexicon.edges[:-1] + 1 + np.array([len(probe.before) for probe in probes], np.int64)
    found: dict[tuple[int, int], _Elders] = defaultdict(lambda: defaultdict(dict))
    for law in tendencies:
        if not (rewriting := next(lexicon.rewritings(law), None)):
            continue
        starts, stops = rewriting.moved[places], rewriting.moved[places + 1]
        data, tokens = rewriting.lexicon.data, lexicon.alphabet.tokens
        for index in np.flatnonzero((stops - starts != 1) | (data[starts] != lexicon.data[places])).tolist():
            probe, made = probes[index], data[starts[index] : stops[index]].tolist()
            inserts = not law.changes[0].target
            if inserts == (probe.older == GAP) and len(made) <= 1 + inserts:
                younger = identity(tokens[made[0]]) if made else GAP
                if identity(probe.host) in (younger, identity(probe.older)):
                    found[probe.column][younger].setdefault(probe.older, law.comment or law.text)
    return found


def _oldest(counts: Counter[str], elders: _Elders, chains: Sequence[Chain]) -> ProtoSound:
    """From the commonest reflex back along the tendencies, then along a chain, and then along the tendencies again."""
    ranked = sorted(counts, key=lambda reflex: (-counts[reflex], reflex == GAP, reflex))
    usable = [reflex for reflex in ranked if counts[reflex] >= _LEAST_VOWELS or not quality(reflex)]
    best, reasons = _traced_back(ranked[0], elders, usable)
    if quality(best):
        if chosen := _start_of_chain(counts, ranked, chains):
            best, reasons = _traced_back(chosen[0], elders, usable)
            reasons = [f"chain {chosen[1].text}", *reasons]
        elif "diphthong" in sound(best).traits:
            plain = [reflex for reflex in ranked if quality(reflex) and "diphthong" not in sound(reflex).traits]
            best, reasons = (plain[0], ["commonest monophthong"]) if plain else (best, reasons)
    # The method gives no probabilities. A sound's is the share of varieties that have it, or the commonest if higher.
    total = counts.total()
    rivals = [reflex for reflex in ranked if reflex != best][:MOST_ALTERNATIVES]
    share = counts[ranked[0]] / total
    scale = (1 - share) / max(total - counts[best], 1)
    others = tuple(Option("" if reflex == GAP else reflex, min(counts[reflex] * scale, share)) for reflex in rivals)
    criteria = tuple(Criterion(reason, 1.0) for reason in dict.fromkeys(reasons or ["majority"]))
    return ProtoSound("" if best == GAP else best, share, others, criteria)


def _traced_back(start: str, elders: _Elders, usable: Sequence[str]) -> tuple[str, list[str]]:
    """The commonest of the start's forebears that has none of its own, and the tendencies that lead from it."""
    paths: dict[str, list[str]] = {start: []}
    waiting, roots = [start], []
    for reflex in waiting:
        older = {other: name for other, name in elders.get(identity(reflex), {}).items() if other in usable}
        older = {other: name for other, name in older.items() if identity(other) != identity(reflex)}
        roots += [reflex] * (not older)
        for other in older.keys() - paths.keys():
            paths[other] = [older[other], *paths[reflex]]
        waiting += [other for other in usable if other in paths and other not in waiting]
    best = next((reflex for reflex in usable if reflex in roots), start)
    return best, paths[best]


def _start_of_chain(counts: Counter[str], ranked: Sequence[str], chains: Sequence[Chain]) -> tuple[str, Chain] | None:
    """The oldest attested vowel of the chain that takes in most of the column's vowels, and at least half."""
    qualities: Counter[str] = Counter()
    for reflex in filter(quality, counts):
        qualities[quality(reflex)] += counts[reflex]
    best, most = None, (qualities.total() - 1) / 2
    for chain in chains:
        steps = [found for step in chain.steps if (found := {v for v in step if qualities[v] >= _LEAST_VOWELS})]
        covered = sum(qualities[vowel] for step in steps for vowel in step)
        if len(steps) > 1 and covered > most and chain.is_borne_out(qualities):
            best, most = (next(reflex for reflex in ranked if quality(reflex) in steps[0]), chain), covered
    return best
