"""What speaks for and against two words being cognate, read off their likely alignments."""

import numpy as np

from urform.cognates.learned import features as f
from urform.cognates.learned.lexicon import CONSONANT, VOWEL, Lexicon
from urform.core.jit import inner_kernel

_ABSENT = -9.0
_UNPAIRED_COST = 0.7


@inner_kernel
def describe_pair(
    lexicon: Lexicon,
    one: int,
    other: int,
    paired: np.ndarray,
    odds: np.ndarray,
    family_odds: np.ndarray,
    counts: np.ndarray,
    own_counts: np.ndarray,
    work: np.ndarray,
    row: np.ndarray,
) -> None:
    """`paired` (flat) and `odds` go by position in the two words, the others by sound. `work` is (4, longest)."""
    x, y = lexicon.offsets[one], lexicon.offsets[other]
    n, m = lexicon.offsets[one + 1] - x, lexicon.offsets[other + 1] - y
    for i in range(max(n, m)):
        work[0, i] = work[1, i] = work[2, i] = work[3, i] = 0.0
    matched = 1e-6
    for i in range(n):
        for j in range(m):
            share = paired[i * m + j]
            if share < 0.02:
                continue
            a, b, kind = lexicon.local[x + i], lexicon.local[y + j], lexicon.kinds[x + i]
            evidence, seen = share * np.log(odds[i, j]), counts[a, b] - own_counts[a, b]
            work[0, i] += evidence
            work[1, i] += share
            work[2, j] += evidence
            work[3, j] += share
            matched += share
            row[f.CONSONANTS_FOR + 2 * kind + (evidence < 0)] += evidence
            row[f.STEM_EVIDENCE] += evidence * lexicon.stem[x + i] * lexicon.stem[y + j]
            row[f.IDENTICAL] += share * (lexicon.symbols[x + i] == lexicon.symbols[y + j])
            row[f.RECURRENCE] += share * seen / (seen + 2)
            if kind == CONSONANT:
                row[f.GOOD_CONSONANTS] += share * (odds[i, j] > 2)
                row[f.IRREGULAR] += share * (seen < 0.5)
    row[f.IDENTICAL] /= max(n, m)
    row[f.RECURRENCE] /= matched
    row[f.LENGTH_GAP], row[f.REGULARITY_GAIN] = abs(n - m), row[f.ODDS] - row[f.FAMILY_ODDS]
    row[f.FAMILY_ODDS_PER_SOUND], row[f.ODDS_PER_SOUND] = row[f.FAMILY_ODDS] / (n + m), row[f.ODDS] / (n + m)
    row[f.STEM_EVIDENCE_PER_SOUND], row[f.FIRST_SOUNDS] = row[f.STEM_EVIDENCE] / min(n, m), odds[0, 0]

    i, j = -1, -1
    for rank in range(2):
        i, j = _next(lexicon.kinds, x, n, i + 1, True), _next(lexicon.kinds, y, m, j + 1, True)
        both = i < n and j < m
        row[f.FIRST_CONSONANTS + rank] = odds[i, j] if both else _ABSENT
        in_family = family_odds[lexicon.local[x + i], lexicon.local[y + j]] if both else _ABSENT
        row[f.FIRST_CONSONANTS_IN_FAMILY + rank] = in_family
    i, j = _next(lexicon.kinds, x, n, np.int64(0), False), _next(lexicon.kinds, y, m, np.int64(0), False)
    row[f.FIRST_VOWELS] = odds[i, j] if i < n and j < m else _ABSENT

    _describe_word(lexicon, one, work[0], work[1], row[f.PER_WORD + f.WORD_COLUMNS * (n > m) :])
    _describe_word(lexicon, other, work[2], work[3], row[f.PER_WORD + f.WORD_COLUMNS * (n <= m) :])


@inner_kernel
def _next(kinds: np.ndarray, start: int, length: int, position: int, consonant: bool) -> int:
    """The first consonant or vowel from this position on; `length` or more if there is none."""
    while position < length and kinds[start + position] != (CONSONANT if consonant else VOWEL):
        position += 1
    return position


@inner_kernel
def _describe_word(lexicon: Lexicon, word: int, evidence: np.ndarray, paired: np.ndarray, row: np.ndarray) -> None:
    start = lexicon.offsets[word]
    length = lexicon.offsets[word + 1] - start
    consonants = morphemes = size = 0
    affix = before = within = after = unexplained = run = best_run = opening = morpheme = 0.0
    best, worst, begun = -99.0, 99.0, False
    for i in range(length):
        stem, alone = lexicon.stem[start + i], 1 - paired[i]
        net = evidence[i] - _UNPAIRED_COST * alone
        consonants += lexicon.kinds[start + i] == CONSONANT
        affix += 1 - stem
        unexplained += stem * max(1 - max(evidence[i], 0.0), 0.0)
        if alone < 0.5:
            begun, within, after = True, within + after + alone, 0.0
        elif begun:
            after += alone
        else:
            before += alone
        run = max(run, 0.0) + net - 0.3
        best_run = max(best_run, run)
        opening += net * (i < 3)
        morpheme, size = morpheme + net, size + 1
        if lexicon.closes[start + i]:
            mean = morpheme / size
            best, worst, row[f.LAST_MORPHEME] = max(best, mean), min(worst, mean), mean
            if morphemes == 0:
                row[f.FIRST_MORPHEME] = mean
            morphemes, morpheme, size = morphemes + 1, 0.0, 0
    row[f.LENGTH], row[f.CONSONANTS], row[f.MORPHEMES], row[f.AFFIX_SHARE] = (
        length,
        consonants,
        morphemes,
        affix / length,
    )
    row[f.ALONE_BEFORE], row[f.ALONE_WITHIN], row[f.ALONE_AFTER] = before, within, after
    row[f.STEM_UNEXPLAINED], row[f.BEST_RUN], row[f.OPENING] = unexplained, best_run, opening
    row[f.BEST_MORPHEME], row[f.WORST_MORPHEME] = best, worst
