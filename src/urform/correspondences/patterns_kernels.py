import numpy as np

from urform.core.jit import kernel


@kernel
def group_sites(offsets: np.ndarray, languages: np.ndarray, sounds: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Each site's pattern, numbered from 0. Site `i` is the cells `offsets[i]:offsets[i + 1]`.

    A site joins a pattern that it contradicts nowhere: the one with which it shares most languages, then the one
    with most sites. `starts` gives each language room for as many entries as it has cells.
    """
    count = len(offsets) - 1
    pattern_of, sizes, shared = np.zeros(count, np.int64), np.zeros(count, np.int64), np.zeros(count, np.int64)
    met = np.zeros(count, np.int64)
    ends = starts.copy()
    entry_pattern, entry_sound = np.zeros(len(sounds), np.int32), np.zeros(len(sounds), np.int32)
    contradiction, patterns = -len(starts), 0
    for site in range(count):
        found = 0
        for cell in range(offsets[site], offsets[site + 1]):
            for entry in range(starts[languages[cell]], ends[languages[cell]]):
                pattern = entry_pattern[entry]
                if shared[pattern] == 0:
                    met[found] = pattern
                    found += 1
                shared[pattern] += 1 if entry_sound[entry] == sounds[cell] else contradiction
        best, most = patterns, 0
        for index in range(found):
            pattern = met[index]
            merit = (shared[pattern] * count + sizes[pattern]) * count - pattern
            if shared[pattern] > 0 and merit > most:
                best, most = pattern, merit
            shared[pattern] = 0
        patterns = max(patterns, best + 1)
        pattern_of[site] = best
        sizes[best] += 1
        for cell in range(offsets[site], offsets[site + 1]):
            entry, end = starts[languages[cell]], ends[languages[cell]]
            while entry < end and entry_pattern[entry] != best:
                entry += 1
            if entry == end:
                entry_pattern[entry], entry_sound[entry] = best, sounds[cell]
                ends[languages[cell]] += 1
    return pattern_of
