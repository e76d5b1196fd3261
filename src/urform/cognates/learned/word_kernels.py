import numpy as np

from urform.core.jit import kernel

# "Within" is over the other words of the word's own set, "outside" over the rest of its concept.
(
    MEAN_WITHIN, BEST_WITHIN, BEST_OUTSIDE, MEAN_OUTSIDE, REGULARITY_WITHIN, LIKENESS_WITHIN, CLOSENESS_WITHIN,
    CLOSEST_WITHIN, CLOSEST_OUTSIDE, RELATIVES_AGREEING, LIKENESS_BEYOND_KINSHIP, LEAST_REGULAR, OWN_SYNONYMS, COLUMNS,
) = range(14)  # fmt: skip


@kernel
def describe_words(
    pairs: np.ndarray,
    cognacy: np.ndarray,
    closeness: np.ndarray,
    regularity: np.ndarray,
    likeness: np.ndarray,
    languages: np.ndarray,
    leaders: np.ndarray,
) -> np.ndarray:
    rows, counts = np.zeros((len(leaders), COLUMNS)), np.zeros((len(leaders), 3))
    for pair in range(len(pairs)):
        near, within = closeness[pair], leaders[pairs[pair, 0]] == leaders[pairs[pair, 1]]
        for word in pairs[pair]:
            row = rows[word]
            if within:
                counts[word, 0] += 1
                row[MEAN_WITHIN] += cognacy[pair]
                row[REGULARITY_WITHIN] += regularity[pair]
                row[LIKENESS_WITHIN] += likeness[pair]
                row[CLOSENESS_WITHIN] += near
            else:
                counts[word, 1] += 1
                row[MEAN_OUTSIDE] += cognacy[pair]
            best = BEST_WITHIN if within else BEST_OUTSIDE
            row[best] = max(row[best], cognacy[pair])
            if languages[pairs[pair, 0]] == languages[pairs[pair, 1]]:
                row[OWN_SYNONYMS] += 1
                continue
            closest = CLOSEST_WITHIN if within else CLOSEST_OUTSIDE
            row[closest] = max(row[closest], near)
            counts[word, 2] += near**4
            row[RELATIVES_AGREEING] += near**4 * within
            row[LIKENESS_BEYOND_KINSHIP] = max(row[LIKENESS_BEYOND_KINSHIP], likeness[pair] * (1 - near))
            row[LEAST_REGULAR] = min(row[LEAST_REGULAR], regularity[pair] * cognacy[pair])
    for word in range(len(rows)):
        for column in (MEAN_WITHIN, REGULARITY_WITHIN, LIKENESS_WITHIN, CLOSENESS_WITHIN):
            rows[word, column] /= max(counts[word, 0], 1)
        rows[word, MEAN_OUTSIDE] /= max(counts[word, 1], 1)
        rows[word, RELATIVES_AGREEING] /= counts[word, 2] + 1e-9
    return rows
