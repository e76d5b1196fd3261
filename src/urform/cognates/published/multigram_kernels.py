"""Best-link-first alignment. `x` and `y` are the rows of `Grams.ids` for two words."""

import numpy as np

from urform.core.jit import inner_kernel, kernel


@inner_kernel
def link_word(x: np.ndarray, y: np.ndarray, dice: np.ndarray, pending: np.ndarray, links: np.ndarray) -> int:
    """Take the best link, then do the same before and after it. Returns the number of rows written to `links`.

    A row is (start in x, length, start in y, length, whether `dice` has it); the rest of a word is in rows that it
    has not. Of equal links the longest wins, and then the one that leaves the most even remainders.
    """
    pending[0, 0], pending[0, 1], pending[0, 2], pending[0, 3] = 0, len(x), 0, len(y)
    waiting, count = 1, 0
    while waiting:
        waiting -= 1
        left, right, top, bottom = pending[waiting, 0], pending[waiting, 1], pending[waiting, 2], pending[waiting, 3]
        if left == right and top == bottom:
            continue
        best, merit, link = 0.0, 0, links[count]
        link[0], link[1], link[2], link[3], link[4] = left, right - left, top, bottom - top, 0
        for i in range(left, right):
            for a in range(1, min(x.shape[1], right - i + 1)):
                if x[i, a] < 0:
                    break
                for j in range(top, bottom):
                    for b in range(1, min(y.shape[1], bottom - j + 1)):
                        if y[j, b] < 0:
                            break
                        value = dice[x[i, a], y[j, b]]
                        if value > 0 and value >= best:
                            own = 1000 * (a + b) - abs(i - left - j + top) - abs(right - i - a - bottom + j + b)
                            if value > best or own > merit:
                                best, merit = value, own
                                link[0], link[1], link[2], link[3], link[4] = i, a, j, b, 1
        count += 1
        if link[4]:
            before, after = pending[waiting], pending[waiting + 1]
            before[0], before[1], before[2], before[3] = left, link[0], top, link[2]
            after[0], after[1], after[2], after[3] = link[0] + link[1], right, link[2] + link[3], bottom
            waiting += 2
    return count


@kernel
def link_words(
    x_ids: np.ndarray, x_offsets: np.ndarray, y_ids: np.ndarray, y_offsets: np.ndarray, dice: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Each pair's similarity; how often each two grams were linked; all links; each pair's first."""
    pairs = len(x_offsets) - 1
    similarities, counts, starts = np.zeros(pairs), np.zeros(dice.shape), np.zeros(pairs + 1, np.int64)
    links, pending = np.empty((len(x_ids) + len(y_ids), 5), np.int32), np.empty((len(x_ids) + 1, 4), np.int32)
    for pair in range(pairs):
        x, y = x_ids[x_offsets[pair] : x_offsets[pair + 1]], y_ids[y_offsets[pair] : y_offsets[pair + 1]]
        starts[pair + 1] = starts[pair] + link_word(x, y, dice, pending, links[starts[pair] :])
        for row in range(starts[pair], starts[pair + 1]):
            i, a, j, b = links[row, 0], links[row, 1], links[row, 2], links[row, 3]
            if links[row, 4] or a == b == 1:  # two letters left facing each other may found a new link
                counts[x[i, a], y[j, b]] += 1
                similarities[pair] += dice[x[i, a], y[j, b]] * (a + b) / (len(x) + len(y))
    return similarities, counts, links[: starts[-1]], starts
