"""The paper's extraction of sets: again and again the heaviest connected subgraph with one word per language."""

import heapq
import math
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product

import numpy as np

#: A component with no more choices of words than this is searched exhaustively, as in the paper.
MOST_CHOICES = 1000
Graph = dict[int, dict[int, float]]


def heaviest_subgraphs(
    pairs: np.ndarray, weights: np.ndarray, languages: Sequence[int], smallest: int = 2
) -> list[list[int]]:
    graph: Graph = {}
    for (a, b), weight in zip(pairs.tolist(), weights.tolist(), strict=True):
        graph.setdefault(a, {})[b] = graph.setdefault(b, {})[a] = weight
    queue, sets = list(_components(graph, graph)), []
    for component in queue:
        choices: dict[int, list[int | None]] = {}
        for word in component:
            choices.setdefault(languages[word], [None]).append(word)
        if len(choices) < smallest:
            continue
        if len(choices) == len(component):
            sets.append(component)
        elif math.prod(map(len, choices.values())) > MOST_CHOICES:
            sets += _grown_sets(graph, component, languages, smallest)
        elif best := _exhaustive(graph, list(choices.values()), smallest):
            sets.append(best)
            queue += _components(graph, set(component) - set(best))
    return sets


def _components(graph: Graph, words: Collection[int]) -> Iterator[list[int]]:
    unseen = set(words)
    for start in sorted(words):
        if start in unseen:
            unseen.remove(start)
            component = [start]
            for word in component:
                reached = [other for other in graph[word] if other in unseen]
                unseen.difference_update(reached)
                component += reached
            yield component


def _exhaustive(graph: Graph, choices: list[list[int | None]], smallest: int) -> list[int]:
    best, most = [], 0.0
    for choice in product(*choices):
        words = [word for word in choice if word is not None]
        weight = sum(graph[a].get(b, 0.0) for a, b in combinations(words, 2))
        if weight > most and len(words) >= smallest and len(next(_components(graph, words))) == len(words):
            best, most = words, weight
    return best


def _grown_sets(graph: Graph, component: list[int], languages: Sequence[int], smallest: int) -> Iterator[list[int]]:
    """Grow a subgraph from every word, and take the heaviest. One that has lost a word is grown again in its turn."""
    free = set(component)
    waiting = sorted(_grown(graph, word, free, languages) for word in component)
    while waiting:
        _, words = heapq.heappop(waiting)
        if free.issuperset(words):
            if len(words) >= smallest:
                free.difference_update(words)
                yield words
        elif words[0] in free:
            heapq.heappush(waiting, _grown(graph, words[0], free, languages))


def _grown(graph: Graph, word: int, free: set[int], languages: Sequence[int]) -> tuple[float, list[int]]:
    """Keep adding the word that adds most weight. The weight comes back negated, for the heap."""
    words, taken, gains, weight = [], set(), {word: 0.0}, 0.0
    while gains:
        word = max(gains, key=gains.__getitem__)
        gain = gains.pop(word)
        if languages[word] in taken:
            continue
        words.append(word)
        taken.add(languages[word])
        weight += gain
        for other, link in graph[word].items():
            if other in free and languages[other] not in taken:
                gains[other] = gains.get(other, 0.0) + link
    return -weight, words
