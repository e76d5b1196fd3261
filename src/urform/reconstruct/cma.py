"""The Comparative Method Algorithm (Gilman 2013). Its confidences are DOCEs: scores, and not probabilities."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from urform.core.progress import track
from urform.reconstruct.class_matrices import class_matrix, classes_of, given_matrix
from urform.reconstruct.evidence import MOST_ALTERNATIVES, Draft, Drafts, Evidence
from urform.reconstruct.results import Criterion, Option, ProtoSound
from urform.reconstruct.sites import NOTHING, at, nearest_after, nearest_before

FREE, ONE_SIDED, TWO_SIDED = range(3)  # how closely a rival pattern with the same proto-sound shares the context


@dataclass(frozen=True, eq=False)
class Solved:
    """A column's best trees. Biuniqueness touches only the root, so these serve for every run."""

    candidates: list[int]
    scores: list[list[float]]  #: (levels, candidates), as logs
    picks: np.ndarray
    nodes: list[int]
    parents: np.ndarray
    leaves: np.ndarray  #: the sounds of the root's own leaves, and their weights
    reflexes: int  #: a bit for each language's reflex
    rivals: int  #: a bit for every other reflex of those languages

    def states(self, level: int, slot: int) -> list[int]:
        """The sound at each node."""
        slots = [slot] * len(self.nodes)
        for node in reversed(range(len(slots) - 1)):
            parent = self.parents[node]
            slots[node] = self.picks[level if parent == len(slots) - 1 else FREE, node, slots[parent]]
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

    def solved(self) -> Iterator[Solved]:
        """Each site's. Columns that are the same are solved once."""
        sites, tree, seen = self.sites, self.evidence.tree, {}
        for first, last in track(pairwise(sites.word_starts.tolist()), "Reconstructing", len(sites.sets)):
            languages, cells = sites.word_languages[first:last].tolist(), slice(*sites.rows.offsets[[first, last]])
            inner: set[int] = {tree.root}
            for node in (self.above[language] for language in languages):
                while node >= 0 and node not in inner:
                    inner.add(node)
                    node = tree.parents[node]
            for column in sites.cell_reflexes[cells].reshape(last - first, -1).T:
                key = np.sort(column).tobytes()
                if key not in seen:
                    seen[key] = self._solve(column, languages, 1 / sites.synonyms[first:last], sorted(inner))
                yield seen[key]

    def _solve(self, reflexes: np.ndarray, languages: list[int], shares: np.ndarray, nodes: list[int]) -> Solved:
        from urform.reconstruct.cma_kernels import best_trees

        tree, sounds = self.evidence.tree, self.sites.reflex_sounds[reflexes]
        present = np.unique(sounds)
        sources = self.naturality[:, present].sum(1)
        sources[present] = 0
        shortlist = np.argsort(-sources, kind="stable")[: self.evidence.cma.shortlist]
        candidates = np.concatenate([present, shortlist[sources[shortlist] > 0]])
        number = {node: index for index, node in enumerate(nodes)} | {-1: -1}
        parents = np.array([number[tree.parents[node]] for node in nodes])
        holders = np.array([number[self.above[language]] for language in languages]) % len(nodes)
        from_leaves = np.zeros((len(nodes), len(candidates)))
        np.add.at(from_leaves, holders, self.gain[candidates][:, sounds].T * shares[:, None])
        arity = np.array([len(tree.children[node]) or 1 for node in nodes])
        gain, own = self.gain[np.ix_(candidates, candidates)], np.ascontiguousarray(self.own[:, candidates])
        scores, picks = best_trees(parents, arity, from_leaves, gain, own)
        bits = sum(1 << reflex for reflex in set(reflexes.tolist()))
        rivals = sum(self.language_bits[language] for language in set(languages)) & ~bits
        leaves = np.stack([sounds, shares])[:, holders == len(nodes) - 1]
        return Solved(
            candidates.tolist(), scores.tolist(), picks.astype(np.int16), nodes, parents, leaves, bits, rivals
        )

    def contexts(self) -> list[tuple[str, str]]:
        """For each site, the classes of the commonest sounds in the nearest columns that most words fill."""
        sites, settings = self.sites, self.evidence.cma
        given = settings.context_classes
        classes = (
            classes_of(sites.symbols, settings.matrix) if given is None else [given.get(s, s) for s in sites.symbols]
        )
        commonest = sites.table(np.ones(len(sites.cell_sounds)), sites.cell_sounds).argmax(axis=1)
        names, filled = np.array(["#", *classes[1:]], object), commonest != NOTHING
        left, right = (names[at(commonest, near(filled, sites.site_sets))] for near in (nearest_before, nearest_after))
        return list(zip(left, right, strict=True))

    def explained(self, solved: Solved, levels: list[int], slot: int) -> ProtoSound:
        """The criteria are the root's weighted scores, less those under the next-best sound."""
        names = ["", *self.sites.symbols[1:]]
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

    def _root_scores(self, solved: Solved, level: int, slot: int) -> np.ndarray:
        states, tree = np.array(solved.states(level, slot)), self.evidence.tree
        inner, top = states[solved.parents == len(states) - 1], states[-1]
        children = np.concatenate([solved.leaves[0].astype(int), inner])
        shares = np.concatenate([solved.leaves[1], np.ones(len(inner))]) / max(len(tree.children[tree.root]), 1)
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
        drafts.append(Draft(columns, doce, dict(zip(solved[start].nodes, forms, strict=True))))
    return Drafts(drafts)


def _run(
    solved: list[Solved], contexts: list[tuple[str, str]], order: list[int]
) -> tuple[float, list[tuple[list[int], int]]]:
    """One pass in this order: the log of its total DOCE, and for each site its candidates' levels and the winner."""
    taken: dict[tuple[int, str | None, str | None], int] = defaultdict(int)  # the reflexes that a sound has, by context
    decisions, scores = [([FREE], 0)] * len(solved), []
    for site in order:
        column, (left, right) = solved[site], contexts[site]
        levels = [
            TWO_SIDED
            if taken[sound, left, right] & column.rivals
            else ONE_SIDED * bool((taken[sound, left, None] | taken[sound, None, right]) & column.rivals)
            for sound in column.candidates
        ]
        options = [column.scores[level][index] for index, level in enumerate(levels)]
        slot = options.index(max(options))
        decisions[site] = levels, slot
        scores.append(options[slot])
        if (sound := column.candidates[slot]) != NOTHING:
            for key in ((sound, left, right), (sound, left, None), (sound, None, right)):
                taken[key] |= column.reflexes
    return float(np.logaddexp.reduce(scores)), decisions
