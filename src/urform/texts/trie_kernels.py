import numpy as np

from urform.align.edit_kernels import edit_cost, longest_of
from urform.core.jit import inner_kernel, kernel
from urform.texts.trie import Costs, Nodes

_ROUNDING = 1e-9


@inner_kernel
def child(first: np.ndarray, symbols: np.ndarray, node: int, symbol: int) -> int:
    """The child of a node that has this symbol, or -1."""
    low, high = first[node], first[node + 1]
    while low < high:
        middle = (low + high) // 2
        if symbols[middle] < symbol:
            low = middle + 1
        else:
            high = middle
    return low if low < first[node + 1] and symbols[low] == symbol else -1


@kernel
def nearest_words(
    nodes: Nodes, data: np.ndarray, offsets: np.ndarray, costs: Costs, words: np.ndarray, totals: np.ndarray
) -> None:
    """Improve each query's row of `words` and `totals`, by branch and bound. `costs` turn a word into a query."""
    deepest = nodes.depth
    table, prefix = np.empty((deepest + 1, longest_of(offsets) + 1)), np.empty(deepest, np.int32)
    most = deepest * len(costs.deletion) + 1
    waiting, depths, bounds = np.empty(most, np.int32), np.empty(most, np.int32), np.empty(most)
    for index in range(len(words)):
        query, found, total = data[offsets[index] : offsets[index + 1]], words[index], totals[index]
        waiting[0], depths[0], bounds[0], size = 0, 0, 0.0, 1
        while size:
            size -= 1
            node, depth, base = waiting[size], depths[size], size
            if bounds[size] > total[-1] + _ROUNDING:
                continue
            if depth:
                prefix[depth - 1] = nodes.symbol[node]
            while nodes.word[node] < 0 and nodes.first[node + 1] - nodes.first[node] == 1:
                node = nodes.first[node]
                prefix[depth] = nodes.symbol[node]
                depth += 1
            cost = edit_cost(prefix[:depth], query, costs.substitution, costs.deletion, costs.insertion, table)
            if nodes.word[node] >= 0:
                _keep(found, total, nodes.word[node], cost)
            for below in range(nodes.first[node], nodes.first[node + 1]):
                bound = _bound(nodes, below, query, costs, table[depth])
                if bound <= total[-1] + _ROUNDING:
                    place = size  # the most promising child is visited first
                    while place > base and bounds[place - 1] < bound:
                        waiting[place], bounds[place] = waiting[place - 1], bounds[place - 1]
                        place -= 1
                    waiting[place], bounds[place], depths[size] = below, bound, depth + 1
                    size += 1


@inner_kernel
def _bound(nodes: Nodes, node: int, query: np.ndarray, costs: Costs, row: np.ndarray) -> float:
    """No word at or under the node costs less than this. `row` holds its parent's cost for each start of the query."""
    symbol = nodes.symbol[node]
    lost = costs.deletion[symbol]
    bound = row[len(query)] + lost
    for used in range(len(query)):
        bound = min(bound, row[used] + min(lost, costs.substitution[symbol, query[used]]))
    return bound


@inner_kernel
def _keep(found: np.ndarray, totals: np.ndarray, word: int, cost: float) -> None:
    place = len(found)
    while place and (cost < totals[place - 1] or (cost == totals[place - 1] and not 0 <= found[place - 1] < word)):
        place -= 1
        if place + 1 < len(found):
            found[place + 1], totals[place + 1] = found[place], totals[place]
    if place < len(found):
        found[place], totals[place] = word, cost
