import numpy as np

from urform.align.edit_kernels import edit_cost, longest_of
from urform.core.jit import inner_kernel, kernel
from urform.texts.trie import Costs, Nodes

_ROUNDING = 1e-9


@inner_kernel
def child(first: np.ndarray, symbols: np.ndarray, node: int, symbol: int) -> int:
    """The child of a node that has this symbol, or -1."""
    found = first_child_from(first, symbols, node, symbol)
    return found if found < first[node + 1] and symbols[found] == symbol else -1


@inner_kernel
def first_child_from(first: np.ndarray, symbols: np.ndarray, node: int, symbol: int) -> int:
    """Where a child with this symbol stands, or would stand."""
    low, high = first[node], first[node + 1]
    while low < high:
        middle = (low + high) // 2
        if symbols[middle] < symbol:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def nearest_words(
    nodes: Nodes, data: np.ndarray, offsets: np.ndarray, costs: Costs, words: np.ndarray, totals: np.ndarray
) -> None:
    """Improve each query's row of `words` and `totals`, by branch and bound. `costs` turn a word into a query."""
    table, prefix = np.empty((nodes.depth + 1, longest_of(offsets) + 1)), np.empty(nodes.depth, np.int32)
    most = nodes.depth * len(costs.deletion) + 1
    stack = np.empty(most, np.int32), np.empty(most, np.int32), np.empty(most)
    for index in range(len(words)):
        query = data[offsets[index] : offsets[index + 1]]
        _descend(nodes, query, costs, words[index], totals[index], table, prefix, stack)


@inner_kernel
def _descend(
    nodes: Nodes,
    query: np.ndarray,
    costs: Costs,
    found: np.ndarray,
    totals: np.ndarray,
    table: np.ndarray,
    prefix: np.ndarray,
    stack: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> None:
    """Depth first, so that `table` always holds the rows of a node's ancestors, and each node adds one."""
    waiting, depths, bounds = stack
    waiting[0], depths[0], bounds[0], size = 0, 0, 0.0, 1
    while size:
        size -= 1
        node, depth, base = waiting[size], depths[size], size
        if bounds[size] > totals[-1] + _ROUNDING:
            continue
        if depth:
            prefix[depth - 1] = nodes.symbol[node]
        done = max(depth - 1, 0)
        cost = edit_cost(prefix[:depth], query, costs.substitution, costs.deletion, costs.insertion, table, done)
        if nodes.word[node] >= 0:
            _keep(found, totals, nodes.word[node], cost)
        row, limit = table[depth], totals[-1] + _ROUNDING
        first, last = 0, len(query)  # the starts of the query that are still within reach
        while first < last and row[first] > limit:
            first += 1
        while first < last and row[last] > limit:
            last -= 1
        for below in range(nodes.first[node], nodes.first[node + 1]):
            bound = _bound(nodes.symbol[below], query, costs, row, first, last)
            if bound <= limit:
                place = size  # the most promising child is visited first
                while place > base and bounds[place - 1] < bound:
                    waiting[place], bounds[place] = waiting[place - 1], bounds[place - 1]
                    place -= 1
                waiting[place], bounds[place], depths[size] = below, bound, depth + 1
                size += 1


@inner_kernel
def _bound(symbol: int, query: np.ndarray, costs: Costs, row: np.ndarray, first: int, last: int) -> float:
    """No word that goes on with this symbol costs less. `row` holds the cost so far for each start of the query."""
    lost = costs.deletion[symbol]
    bound = row[last] + lost
    for used in range(first, min(last + 1, len(query))):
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
