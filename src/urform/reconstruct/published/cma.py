"""The Comparative Method Algorithm (Gilman 2013). Its confidences are DOCEs: scores, and not probabilities."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from urform.core.progress import track
from urform.reconstruct.arrays import largest
from urform.reconstruct.evidence import MOST_ALTERNATIVES, Draft, Drafts, Evidence
from urform.reconstruct.published.class_matrices import class_matrix, classes_of, given_matrix
from urform.reconstruct.results import Criterion, Option, ProtoSound
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before

FREE, ONE_SIDED, TWO_SIDED = range(3)  # how closely a rival pattern with the same proto-sound shares the context
_OPTIONS_KEPT = 2000


@dataclass(frozen=True, eq=False)
class _Span:
    """The inner nodes above a set's words, children first. Other arrays give a node by its position in `nodes`."""

    nodes: list[int]
    parents: np.ndarray
    arity: np.ndarray  #: children without data count too
    holders: np.ndarray  #: the node above each word
    shares: np.ndarray  #: each word's part of its language's vote
    reflexes: int  #: a bit for every reflex that the set's languages have anywhere

    @cached_property
    def below_root(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The root's own words, its inner children, and the weights of both."""
        words, inner = (np.flatnonzero(above == len(self.nodes) - 1) for above in (self.holders, self.parents))
        return words, inner, np.concatenate([self.shares[words], np.ones(len(inner))]) / self.arity[-1]


@dataclass(frozen=True, eq=False)
class _Solved:
    """A column's best trees. Biuniqueness touches only the root, so these serve for every run."""

    span: _Span
    sounds: np.ndarray  #: of the span's words
    candidates: list[int]
    scores: list[list[float]]  #: (levels, candidates), as logs
    picks: np.ndarray  #: (levels, nodes, candidates): a node's candidate, given its parent's
    reflexes: int  #: a bit for each language's reflex
    rivals: int  #: a bit for every other reflex of those languages

    def states(self, level: int, slot: int) -> list[int]:
        """The sound at each node."""
        parents, pick = self.span.parents.tolist(), self.picks.item
        slots, root = [slot] * len(parents), len(parents) - 1
        for node in reversed(range(root)):
            slots[node] = pick(level if parents[node] == root else FREE, node, slots[parents[node]])
        return [self.candidates[each] for each in slots]


class _Model:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.sites, settings = evidence, evidence.sites, evidence.cma
        symbols, total = self.sites.symbols, sum(settings.weights.values())
        self.weights = {name: weight / total for name, weight in settings.weights.items()}
        given = evidence.naturality
        self.naturality = given_matrix(symbols, given) if given else class_matrix(symbols, settings.matrix)
        self.attested = np.bincount(self.sites.cell_sounds, minlength=len(symbols)) > 0
        self.attested[NOTHING] = True
        self.unique = 1 - np.array([0.0, settings.one_sided_penalty, settings.two_sided_penalty])
        self.gain = self.weights["naturality"] * self.naturality + self.weights["majority"] * np.eye(len(symbols))
        self.own = (
            self.weights["biuniqueness"] * self.unique[:, None]
            + self.weights["no empty node"] * (np.arange(len(symbols)) != NOTHING)
            + self.weights["no foreign sounds"] * self.attested
        )
        tree = evidence.tree
        self.above = [tree.parents[tree.leaves[name]] for name in evidence.languages]
        bounds = np.searchsorted(self.sites.reflex_languages, np.arange(self.sites.language_count + 1)).tolist()
        self.language_bits = [(1 << stop) - (1 << start) for start, stop in pairwise(bounds)]
        self.names, self.reflex_sounds = ["", *symbols[1:]], self.sites.reflex_sounds
        self.options = lru_cache(_OPTIONS_KEPT)(self._options)

    def solved(self) -> Iterator[_Solved]:
        """Each site's. Columns that are the same are solved once."""
        sites, seen = self.sites, {}
        for first, last in track(pairwise(sites.word_starts.tolist()), "Reconstructing", len(sites.sets)):
            span, cells = self._span(slice(first, last)), slice(*sites.rows.offsets[[first, last]])
            columns = sites.cell_reflexes[cells].reshape(last - first, -1).T
            for column, key in zip(columns, map(np.ndarray.tobytes, np.sort(columns)), strict=True):
                if key not in seen:
                    seen[key] = self._solve(span, column)
                yield seen[key]

    def _span(self, words: slice) -> _Span:
        tree, languages = self.evidence.tree, self.sites.word_languages[words].tolist()
        inner = {tree.root}
        for node in (self.above[language] for language in languages):
            while node >= 0 and node not in inner:
                inner.add(node)
                node = tree.parents[node]
        nodes = sorted(inner)
        number = {node: index for index, node in enumerate(nodes)} | {-1: -1}
        return _Span(
            nodes,
            parents=np.array([number[tree.parents[node]] for node in nodes]),
            arity=np.array([len(tree.children[node]) or 1 for node in nodes]),
            holders=np.array([number[self.above[language]] for language in languages]) % len(nodes),
            shares=1 / self.sites.synonyms[words],
            reflexes=sum(self.language_bits[language] for language in set(languages)),
        )

    def _options(self, present: frozenset[int]) -> tuple[list[int], np.ndarray, np.ndarray, np.ndarray]:
        """A column's sounds and their likeliest other sources; their rows of `gain`, its square, and their `own`."""
        sounds = sorted(present)
        sources = self.naturality[:, sounds].sum(1)
        sources[sounds] = 0
        shortlist = np.argsort(-sources, kind="stable")[: self.evidence.cma.shortlist]
        candidates = sounds + shortlist[sources[shortlist] > 0].tolist()
        rows = self.gain[candidates]
        return candidates, rows.T, rows.take(candidates, 1), self.own.take(candidates, 1)

    def _solve(self, span: _Span, reflexes: np.ndarray) -> _Solved:
        from urform.reconstruct.published.cma_kernels import best_trees

        sounds = self.reflex_sounds[reflexes]
        candidates, gain_by_sound, gain, own = self.options(frozenset(sounds.tolist()))
        from_leaves = np.zeros((len(span.nodes), len(candidates)))
        np.add.at(from_leaves, span.holders, gain_by_sound[sounds] * span.shares[:, None])
        scores, picks = best_trees(span.parents, span.arity, from_leaves, gain, own)
        bits = sum(1 << reflex for reflex in set(reflexes.tolist()))
        return _Solved(span, sounds, candidates, scores.tolist(), picks.astype(np.int16), bits, span.reflexes & ~bits)

    def contexts(self) -> list[tuple[str, str]]:
        """For each site, the classes of the commonest sounds in the nearest columns that most words fill."""
        sites, settings = self.sites, self.evidence.cma
        given = settings.context_classes
        classes = (
            classes_of(sites.symbols, settings.matrix) if given is None else [given.get(s, s) for s in sites.symbols]
        )
        commonest = largest(sites.table(np.ones(len(sites.cell_sounds)), sites.cell_sounds), 1)[:, 0]
        names, filled = np.array(["#", *classes[1:]], object), commonest != NOTHING
        left, right = (names[at(commonest, near(filled, sites.site_sets))] for near in (nearest_before, nearest_after))
        return list(zip(left, right, strict=True))

    def explained(self, solved: _Solved, levels: list[int], slot: int) -> ProtoSound:
        """The criteria are the root's weighted scores, less those under the next-best sound."""
        names = self.names
        doces = np.exp([solved.scores[level][index] for index, level in enumerate(levels)]).tolist()
        rest = sorted(set(range(len(doces))) - {slot}, key=lambda index: (-doces[index], index))[:MOST_ALTERNATIVES]
        leads = self._root_scores(solved, levels[slot], slot)
        if rest:
            leads -= self._root_scores(solved, levels[rest[0]], rest[0])
        weighed = (
            Criterion(name, round(w * lead, 4))
            for (name, w), lead in zip(self.weights.items(), leads.tolist(), strict=True)
        )
        criteria = sorted((each for each in weighed if each.weight), key=lambda each: -abs(each.weight))
        options = tuple(Option(names[solved.candidates[index]], doces[index]) for index in rest)
        return ProtoSound(names[solved.candidates[slot]], doces[slot], options, tuple(criteria))

    def _root_scores(self, solved: _Solved, level: int, slot: int) -> np.ndarray:
        (words, inner, shares), top = solved.span.below_root, solved.candidates[slot]
        children = np.concatenate([solved.sounds[words], np.take(solved.candidates, solved.picks[level, inner, slot])])
        natural, same = shares @ self.naturality[top, children], shares @ (children == top)
        return np.array([natural, same, self.unique[level], top != NOTHING, self.attested[top]])


def by_cma(evidence: Evidence) -> Drafts:
    model, rng = _Model(evidence), np.random.default_rng(evidence.seed)
    solved, contexts = list(model.solved()), model.contexts()
    runs = evidence.cma.runs if evidence.cma.biuniqueness else 1
    orders = (rng.permutation(len(solved)).tolist() for _ in range(runs))
    _, decisions = max((_run(solved, contexts, order) for order in orders), key=lambda run: run[0])
    drafts, symbols, explained = [], evidence.sites.symbols, {}
    for start, stop in pairwise(evidence.sites.starts.tolist()):
        columns, states = [], []
        for each, (levels, slot) in zip(solved[start:stop], decisions[start:stop], strict=True):
            if (key := (each, *levels, slot)) not in explained:
                explained[key] = model.explained(each, levels, slot), each.states(levels[slot], slot)
            columns.append(explained[key][0])
            states.append(explained[key][1])
        forms = (tuple(symbols[sound] for sound in form if sound != NOTHING) for form in zip(*states, strict=True))
        doce = sum(column.probability for column in columns) / len(columns)
        drafts.append(Draft(columns, doce, dict(zip(solved[start].span.nodes, forms, strict=True))))
    return Drafts(drafts)


def _run(
    solved: list[_Solved], contexts: list[tuple[str, str]], order: list[int]
) -> tuple[float, list[tuple[list[int], int]]]:
    """One pass in this order: the log of its total DOCE, and for each site its candidates' levels and the winner."""
    # By context, the reflexes that each sound has been given so far.
    taken: dict[tuple[str | None, str | None], dict[int, int]] = defaultdict(lambda: defaultdict(int))
    decisions, scores = [([FREE], 0)] * len(solved), []
    for site in order:
        column, (left, right) = solved[site], contexts[site]
        both, before, after, rivals = taken[left, right], taken[left, None], taken[None, right], column.rivals
        levels = [
            TWO_SIDED if both[s] & rivals else ONE_SIDED if before[s] & rivals or after[s] & rivals else FREE
            for s in column.candidates
        ]
        options = [column.scores[level][index] for index, level in enumerate(levels)]
        slot = options.index(max(options))
        decisions[site] = levels, slot
        scores.append(options[slot])
        if (sound := column.candidates[slot]) != NOTHING:
            for given in (both, before, after):
                given[sound] |= column.reflexes
    return float(np.logaddexp.reduce(scores)), decisions
