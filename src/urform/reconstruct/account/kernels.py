"""What it costs to derive a group of sites from one proto-sound, for each sound that it might be."""

import numpy as np

from urform.core.jit import inner_kernel, kernel

MOST_REFLEXES, NAMES, OWN = 5, 12, 6
_SHORTLIST = 6


@inner_kernel
def irregularity(count: int, total: int, price: float, variation: float, xlogx: np.ndarray) -> float:
    """So many exceptions among so many words cost a `price` each, or else are free variation."""
    if count <= 0:
        return 0.0
    return min(count * price, xlogx[total] - xlogx[count] - xlogx[total - count] + variation)


@inner_kernel
def _tally(row: np.ndarray, own: int, tally: np.ndarray) -> None:
    shared = len(tally) - OWN
    for context in range(shared):
        tally[context] += row[context]
    for bit in range(OWN):
        tally[shared + bit] += own >> bit & 1


@inner_kernel
def _holds(contexts: np.ndarray, own: np.ndarray, site: int, language: int, context: int, shared: int) -> bool:
    return contexts[site, context] > 0 if context < shared else own[language, site] >> (context - shared) & 1 > 0


@kernel
def phoneme_costs(
    members: np.ndarray,
    offsets: np.ndarray,
    required: np.ndarray,
    reflexes: np.ndarray,
    contexts: np.ndarray,
    own: np.ndarray,
    change: np.ndarray,
    kinds: np.ndarray,
    conditions: np.ndarray,
    unfavourable: np.ndarray,
    languages: np.ndarray,
    series: np.ndarray,
    of_sites: np.ndarray,
    presence: np.ndarray,
    xlogx: np.ndarray,
    settings: np.ndarray,
    laws: np.ndarray,
) -> np.ndarray:
    """(groups, symbols): infinite but for the likeliest `NAMES` sounds, and for each group's `required` one.

    Group `i` has the sites `members[offsets[i]:offsets[i + 1]]`. In each language it has a usual reflex, and each
    other one follows by a law with one or two `contexts`, or is irregular. `reflexes` and `own` are (languages, sites),
    `change` and `kinds` (ancestor, reflex), and `conditions` (kinds, contexts + 1): each context's price for that kind
    of change, and then that of having none, to which `unfavourable` (groups, kinds) adds.
    `languages` holds the weight of each one's
    words and laws, and the prices of an exception and of free variation. `series` (languages, kinds) names the one
    phoneme that has a law of that kind, or -1 for none and 0 for several. If `laws` (groups, languages, MOST_REFLEXES,
    3) is not empty, it gets each reflex of the `required` sound with its two contexts: the usual one first, and -1 for
    none.
    """
    size, width = len(change), conditions.shape[1] - 1
    shared, novelty, parallel, blocking, in_series = width - OWN, settings[0], settings[1], settings[2], settings[3]
    out = np.empty((len(offsets) - 1, size), np.float32)
    counts, rough, slot_of = np.zeros(size, np.int64), np.empty(size), np.empty(size, np.int64)
    seen, names, totals = np.empty(size, np.int64), np.empty(NAMES, np.int64), np.empty(NAMES)
    paid, shares = np.empty((NAMES, size), np.bool_), np.empty(size)
    tallies, left = np.empty((MOST_REFLEXES, width), np.int16), np.empty((2, width), np.int16)
    options = np.empty((2, MOST_REFLEXES, _SHORTLIST + 1, 3))  # for each default and reflex: cost and contexts
    against, strays = np.empty(width, np.int16), np.empty(size)
    picked = np.empty((2, MOST_REFLEXES), np.int64)
    for group in range(len(offsets) - 1):
        sites = members[offsets[group] : offsets[group + 1]]
        for symbol in range(size):
            out[group, symbol], shares[symbol], rough[symbol] = np.inf, 0.0, presence[symbol]
        for language in range(len(reflexes)):
            for site in sites:
                if reflexes[language, site] >= 0:
                    shares[reflexes[language, site]] += languages[language, 0] / len(sites)
        for symbol in range(size):
            if shares[symbol] > 0:
                weight = np.sqrt(shares[symbol])
                for name in range(size):
                    rough[name] += weight * change[name, symbol]
        rough[required[group]] = -np.inf
        rough[0] = np.inf
        for rank in range(NAMES):
            best = 0
            for name in range(size):
                best = name if rough[name] < rough[best] else best
            names[rank], totals[rank], rough[best] = best, 0.0, np.inf
            for symbol in range(size):
                paid[rank, symbol] = False

        for language in range(len(reflexes)):
            weight, law_weight, price, variation = languages[language]
            distinct = total = 0
            for site in sites:
                reflex = reflexes[language, site]
                if reflex >= 0:
                    seen[distinct] = reflex
                    distinct, total = distinct + (counts[reflex] == 0), total + 1
                    counts[reflex] += 1
            for rank in range(distinct):  # the commonest first
                for other in range(rank + 1, distinct):
                    a, b = seen[rank], seen[other]
                    if counts[b] > counts[a] or (counts[b] == counts[a] and b < a):
                        seen[rank], seen[other] = b, a
                slot_of[seen[rank]] = rank
            tracked = min(distinct, MOST_REFLEXES)
            defaults = min(distinct, 2)
            if distinct > 1:
                for rank in range(tracked):
                    for context in range(width):
                        tallies[rank, context] = 0
                for site in sites:
                    reflex = reflexes[language, site]
                    if reflex >= 0 and slot_of[reflex] < tracked:
                        _tally(contexts[site], own[language, site], tallies[slot_of[reflex]])
            for default in range(defaults if distinct > 1 else 0):
                for rank in range(tracked):
                    count, found = counts[seen[rank]], options[default, rank]
                    for option in range(_SHORTLIST + 1):
                        found[option, 0] = np.inf
                    if rank == default:
                        continue
                    # The rarer reflexes' laws come first, so a law must only keep clear of the commoner ones.
                    usual, low, high = 0, (0 if rank > 1 else default), (rank if rank > 1 else default + 1)
                    for context in range(width):
                        against[context] = 0
                    for other in range(low, high):
                        usual += counts[seen[other]]
                        for context in range(width):
                            against[context] += tallies[other, context]
                    plain = irregularity(count, count + usual, price, variation, xlogx)
                    for context in range(width):
                        hits, misses = tallies[rank, context], against[context]
                        if 3 * hits < count or hits < misses or conditions[0, context] == np.inf:
                            continue
                        cost = irregularity(misses, hits + misses, price, variation, xlogx)
                        cost += irregularity(count - hits, count + usual - hits - misses, price, variation, xlogx)
                        # Ranked with the context's price for the change from the usual reflex.
                        key = cost + conditions[kinds[seen[default], seen[rank]], context]
                        if cost >= plain or key >= found[_SHORTLIST - 1, 0]:
                            continue
                        option = _SHORTLIST - 1
                        while option and key < found[option - 1, 0]:
                            found[option, 0], found[option, 1] = found[option - 1, 0], found[option - 1, 1]
                            found[option, 2] = found[option - 1, 2]
                            option -= 1
                        found[option, 0], found[option, 1], found[option, 2] = key, context, cost
                    first = int(found[0, 1]) if found[0, 0] < np.inf else -1
                    if first < 0 or count - tallies[rank, first] < 2:
                        continue
                    # The words that the best context leaves over may have a second.
                    for context in range(width):
                        left[0, context] = left[1, context] = 0
                    for site in sites:
                        reflex = reflexes[language, site]
                        is_rival = reflex >= 0 and low <= slot_of[reflex] < high
                        if (is_rival or reflex == seen[rank]) and not _holds(
                            contexts, own, site, language, first, shared
                        ):
                            _tally(contexts[site], own[language, site], left[int(is_rival)])
                    for context in range(width):
                        hits = tallies[rank, first] + left[0, context]
                        misses = against[first] + left[1, context]
                        if left[0, context] < 2 or left[0, context] <= left[1, context]:
                            continue
                        cost = irregularity(misses, hits + misses, price, variation, xlogx)
                        cost += irregularity(count - hits, count + usual - hits - misses, price, variation, xlogx)
                        key = cost + conditions[kinds[seen[default], seen[rank]], context]
                        if key < found[_SHORTLIST, 0]:
                            found[_SHORTLIST, 0], found[_SHORTLIST, 1], found[_SHORTLIST, 2] = key, context, cost

            so_far = 0
            for rank in range(distinct):
                so_far += counts[seen[rank]]
                strays[rank] = irregularity(counts[seen[rank]], so_far, price, variation, xlogx)
            if distinct > 1:
                strays[0] = irregularity(counts[seen[0]], counts[seen[0]] + counts[seen[1]], price, variation, xlogx)
            for position in range(NAMES if distinct else 0):
                name, least, chosen = names[position], np.inf, 0
                full, again = 1 - parallel + parallel * law_weight, parallel * law_weight
                for default in range(defaults):
                    usual_reflex, cost = seen[default], 0.0
                    main = kinds[name, usual_reflex]
                    if usual_reflex != name:
                        cost = change[name, usual_reflex] + conditions[main, width] + unfavourable[group, main]
                        cost *= again if paid[position, usual_reflex] else full
                        cost *= 1.0 if series[language, main] in (-1, required[group]) else in_series
                    for rank in range(distinct):
                        if rank == default:
                            continue
                        reflex = seen[rank]
                        source = name if change[name, reflex] <= change[usual_reflex, reflex] else usual_reflex
                        best_cost = weight * (strays[rank] + novelty * max(change[source, reflex], 2.0))
                        best_option, kind = -1, kinds[source, reflex]
                        for option in range(_SHORTLIST + 1 if rank < tracked else 0):
                            if options[default, rank, option, 0] == np.inf:
                                continue
                            context = int(options[default, rank, option, 1])
                            if reflex == name:  # the usual change is blocked here
                                law = max(2 * conditions[0, context] - conditions[main, context], 0.5) + blocking
                            else:
                                law = max(
                                    change[source, reflex] + conditions[kind, width] + conditions[kind, context], 1.0
                                )
                            if option == _SHORTLIST:
                                law += max(conditions[kind, int(options[default, rank, 0, 1])], 1.0) + 1.0
                            law = law * (again if paid[position, reflex] else full)
                            law *= 1.0 if series[language, kind] in (-1, required[group]) else in_series
                            law += weight * options[default, rank, option, 2]
                            if law < best_cost:
                                best_cost, best_option = law, option
                        cost += best_cost
                        if rank < tracked:
                            picked[default, rank] = best_option
                    if cost < least:
                        least, chosen = cost, default
                totals[position] += least
                for rank in range(tracked):
                    if rank == chosen or picked[chosen, rank] >= 0:
                        paid[position, seen[rank]] = True
                    if len(laws) and position == 0:
                        row = laws[group, language, 0 if rank == chosen else max(rank, 1)]
                        option = -1 if rank == chosen else picked[chosen, rank]
                        row[0] = seen[rank]
                        row[1] = options[chosen, rank, option, 1] if option >= 0 else -1
                        row[2] = options[chosen, rank, 0, 1] if option == _SHORTLIST else -1
            for rank in range(distinct):
                counts[seen[rank]] = 0
        for position in range(NAMES):
            for site in sites:
                totals[position] += of_sites[site, names[position]]
            if names[position]:
                out[group, names[position]] = totals[position]
    return out
