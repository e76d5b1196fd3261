"""What it costs to derive a group of sites from one proto-sound, for each sound that it might be."""

import numpy as np

from urform.core.jit import inner_kernel, kernel
from urform.reconstruct.account.layout import (
    BOTH,
    CONDITIONS,
    EITHER,
    EXCEPTIONS,
    FIRST,
    KEY,
    MOST_REFLEXES,
    NAMES,
    OWN,
    SECOND,
    PriceArrays,
    SiteArrays,
)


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
def _share_paid(others: int, language: int, shares: np.ndarray) -> float:
    """Of the price of a law, if the earlier languages in the bit set `others` have it too."""
    share = shares[language, language]
    for other in range(language if others else 0):
        if others >> other & 1:
            share = min(share, shares[language, other])
    return share


@inner_kernel
def _out_of_place(surroundings: np.ndarray, mixture: np.ndarray) -> float:
    """What a change costs more for where it applies: devoicing between vowels is dear, however it is worded."""
    cost = np.float32(0)
    for process in range(len(mixture)):
        cost += surroundings[process] * mixture[process]
    return max(float(cost), 0.0)


@inner_kernel
def _shortlist(
    data: SiteArrays,
    costs: PriceArrays,
    language: int,
    sites: np.ndarray,
    ranks: np.ndarray,
    sizes: np.ndarray,
    tallies: np.ndarray,
    rank: int,
    low: int,
    high: int,
    prices: np.ndarray,
    scratch: np.ndarray,
    found: np.ndarray,
) -> None:
    """The best conditions that part the reflex of this `rank` from those ranked from `low` up to `high`."""
    price, variation, xlogx = costs.languages[language, 1], costs.languages[language, 2], costs.xlogx
    width, count, usual, against = tallies.shape[1], sizes[rank], 0, scratch[2]
    for context in range(width):
        against[context] = 0
    for other in range(low, high):
        usual += sizes[other]
        for context in range(width):
            against[context] += tallies[other, context]
    plain, widest, fewest = irregularity(count, count + usual, price, variation, xlogx), -1, 0.7 * usual
    for context in range(width):
        hits, misses = tallies[rank, context], against[context]
        if 3 * hits < count or prices[context] == np.inf:
            continue
        if misses and 8 * hits >= 7 * count and misses + prices[context] < fewest:
            widest, fewest = context, misses + prices[context]
        if hits < misses:
            continue
        cost = irregularity(misses, hits + misses, price, variation, xlogx)
        cost += irregularity(count - hits, count + usual - hits - misses, price, variation, xlogx)
        if cost < plain and cost + prices[context] < found[EITHER - 1, KEY]:
            option = EITHER - 1
            while option and cost + prices[context] < found[option - 1, KEY]:
                for field in range(found.shape[1]):
                    found[option, field] = found[option - 1, field]
                option -= 1
            found[option, KEY], found[option, EXCEPTIONS] = cost + prices[context], cost
            found[option, FIRST], found[option, SECOND] = context, -1

    # A second context takes in the words that the best leaves over, or shuts out those that the widest lets in.
    for option in (EITHER, BOTH):
        first = widest if option == BOTH else int(found[0, FIRST]) if found[0, KEY] < np.inf else -1
        if first < 0 or (count - tallies[rank, first] if option == EITHER else count - 1) < 2:
            continue
        if option == BOTH and found[0, KEY] < np.inf and found[0, EXCEPTIONS] < price:
            continue
        for context in range(width):
            scratch[0, context] = scratch[1, context] = 0
        for site in sites:
            own, row, bits = ranks[site], data.contexts[site], data.own[language, site]
            holds = row[first] > 0 if first < width - OWN else bits >> (first - width + OWN) & 1 > 0
            if (own == rank or low <= own < high) and holds == (option == BOTH):
                _tally(row, bits, scratch[int(own != rank)])
        for context in range(width):
            hits, misses = scratch[0, context], scratch[1, context]
            if hits < 2 or hits <= misses:
                continue
            if option == EITHER:
                hits, misses = hits + tallies[rank, first], misses + against[first]
            cost = irregularity(misses, hits + misses, price, variation, xlogx)
            cost += irregularity(count - hits, count + usual - hits - misses, price, variation, xlogx)
            if cost + prices[context] < found[option, KEY]:
                found[option, KEY], found[option, EXCEPTIONS] = cost + prices[context], cost
                found[option, FIRST], found[option, SECOND] = first, context


@inner_kernel
def _choose_names(
    data: SiteArrays, costs: PriceArrays, sites: np.ndarray, required: int, scratch: np.ndarray, names: np.ndarray
) -> None:
    """The sounds from which the group's reflexes come most easily, after the `required` one."""
    shares, rough = scratch[0], scratch[1]
    for symbol in range(len(rough)):
        shares[symbol], rough[symbol] = 0.0, costs.presence[symbol]
    for language in range(len(data.reflexes)):
        weight = costs.languages[language, 0] / max(len(sites), 1)
        for site in sites:
            if data.reflexes[language, site] >= 0:
                shares[data.reflexes[language, site]] += weight
    for symbol in range(len(rough)):
        if shares[symbol] > 0:
            weight = np.sqrt(shares[symbol])
            for name in range(len(rough)):
                rough[name] += weight * costs.change[name, symbol]
    rough[required] = -np.inf
    rough[0] = np.inf
    for rank in range(NAMES):
        best = 0
        for name in range(len(rough)):
            best = name if rough[name] < rough[best] else best
        names[rank], rough[best] = best, np.inf


@kernel
def phoneme_costs(
    members: np.ndarray,
    offsets: np.ndarray,
    required: np.ndarray,
    data: SiteArrays,
    costs: PriceArrays,
    laws: np.ndarray,
) -> np.ndarray:
    """(groups, symbols): infinite but for the likeliest `NAMES` sounds, and for each group's `required` one.

    Group `i` has the sites `members[offsets[i]:offsets[i + 1]]`. In each language it has a usual reflex, and each
    other one follows by a law with one or two contexts, or is irregular. If `laws` (groups, languages, MOST_REFLEXES,
    4) is not empty, it gets each reflex of the `required` sound, the usual one first, with its two contexts and
    whether both must hold. -1 is none.
    """
    reflexes, change, kinds, conditions = data.reflexes, costs.change, costs.kinds, costs.conditions
    size, width, processes = len(change), conditions.shape[1] - 1, data.favour.shape[1]
    out, spare = np.empty((len(offsets) - 1, size), np.float32), np.empty((2, size))
    counts, sizes, seen = np.zeros(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64)
    names, totals, paid = np.empty(NAMES, np.int64), np.empty(NAMES), np.empty((NAMES, size), np.int64)
    tallies, scratch = np.empty((MOST_REFLEXES, width), np.int16), np.empty((3, width), np.int16)
    options = np.empty((2, MOST_REFLEXES, CONDITIONS, 4))  # for each default and reflex
    around, owed = np.empty((MOST_REFLEXES, processes), np.float32), np.empty(MOST_REFLEXES)
    named = np.empty((NAMES, width), np.bool_)  # the contexts that an earlier language's law has
    strays, picked = np.empty(size), np.empty((2, MOST_REFLEXES), np.int64)
    ranks, spoken = np.empty(reflexes.shape[1], np.int64), np.empty(reflexes.shape[1], np.int64)
    for group in range(len(offsets) - 1):
        sites = members[offsets[group] : offsets[group + 1]]
        _choose_names(data, costs, sites, required[group], spare, names)
        for position in range(NAMES):
            totals[position] = 0 if names[position] else np.inf
            for site in sites:
                totals[position] += data.of_sites[site, names[position]]
            for symbol in range(size):
                paid[position, symbol] = 0
            for context in range(width):
                named[position, context] = False

        for language in range(len(reflexes)):
            weight, price = costs.languages[language, 0], costs.languages[language, 1]
            distinct = total = 0
            for site in sites:
                reflex = reflexes[language, site]
                if reflex >= 0:
                    seen[distinct], spoken[total] = reflex, site
                    distinct, total = distinct + (counts[reflex] == 0), total + 1
                    counts[reflex] += 1
            so_far, tracked = 0, min(distinct, MOST_REFLEXES)
            for rank in range(distinct):  # the commonest first
                for other in range(rank + 1, distinct):
                    a, b = seen[rank], seen[other]
                    if counts[b] > counts[a] or (counts[b] == counts[a] and b < a):
                        seen[rank], seen[other] = b, a
                sizes[rank], counts[seen[rank]] = counts[seen[rank]], rank
                so_far += sizes[rank]
                strays[rank] = irregularity(sizes[rank], so_far, price, costs.languages[language, 2], costs.xlogx)
            for rank in range(tracked):
                for context in range(width):
                    tallies[rank, context] = 0
                for process in range(processes):
                    around[rank, process] = 0
            for site in spoken[:total]:
                rank = ranks[site] = counts[reflexes[language, site]]
                if rank < tracked:
                    share, row, sums = np.float32(1 / (sizes[rank] + 0.5)), data.favour[site], around[rank]
                    for process in range(processes):
                        sums[process] += share * row[process]
                    if distinct > 1:
                        _tally(data.contexts[site], data.own[language, site], tallies[rank])
            for rank in range(distinct):
                counts[seen[rank]] = 0
            # The second reflex can be the usual one, unless it is much rarer.
            defaults = min(distinct, 1) + (distinct > 1 and 8 * sizes[1] > sizes[0])
            if defaults > 1:
                variation = costs.languages[language, 2]
                strays[0] = irregularity(sizes[0], sizes[0] + sizes[1], price, variation, costs.xlogx)
            for default in range(defaults):
                for rank in range(tracked):
                    found = options[default, rank]
                    for option in range(CONDITIONS):
                        found[option, KEY] = np.inf
                    # The rarer reflexes' laws come first, so a law must only keep clear of the commoner ones.
                    low, high = (0 if rank > 1 else default), (rank if rank > 1 else default + 1)
                    if rank != default:
                        prices = conditions[kinds[seen[default], seen[rank]]]
                        _shortlist(
                            data, costs, language, spoken[:total], ranks, sizes, tallies, rank, low, high,
                            prices, scratch, found,
                        )  # fmt: skip

            for position in range(NAMES if distinct else 0):
                name, least, chosen = names[position], np.inf, 0
                if totals[position] == np.inf:
                    continue
                for rank in range(tracked):
                    owed[rank] = _share_paid(paid[position, seen[rank]], language, costs.parallels)
                for default in range(defaults):
                    usual, cost = seen[default], 0.0
                    main = kinds[name, usual]
                    if usual != name:
                        cost = change[name, usual] + conditions[main, width]
                        cost *= 1.0 if data.series[language, main] in (-1, required[group]) else costs.in_series
                        cost = owed[default] * (cost + _out_of_place(around[default], costs.mixtures[main]))
                    for rank in range(distinct):
                        if rank == default:
                            continue
                        reflex = seen[rank]
                        source = name if change[name, reflex] <= change[usual, reflex] else usual
                        best_cost = weight * (strays[rank] + costs.novelty * max(change[source, reflex], 2.0))
                        best_option, kind, misplaced = -1, kinds[source, reflex], -1.0
                        for option in range(CONDITIONS if rank < tracked else 0):
                            condition = options[default, rank, option]
                            if condition[KEY] == np.inf:
                                continue
                            first, second = int(condition[FIRST]), int(condition[SECOND])
                            if reflex == name:  # the usual change is blocked here
                                law = max(2 * conditions[0, first] - conditions[main, first], 0.5) + costs.blocking
                            else:
                                law = max(change[source, reflex] + conditions[kind, width] + conditions[kind, first], 1)
                            if named[position, first]:
                                law = max(law - costs.same_context * conditions[0, first], 0.5)
                            if second >= 0:
                                further = max(conditions[kind, second], 1.0) + costs.second_context
                                law += further * (1 - costs.same_context * named[position, second])
                            law *= 1.0 if data.series[language, kind] in (-1, required[group]) else costs.in_series
                            if misplaced < 0:
                                misplaced = _out_of_place(around[rank], costs.mixtures[kind])
                            law = owed[rank] * (law + misplaced) + weight * condition[EXCEPTIONS]
                            if law < best_cost:
                                best_cost, best_option = law, option
                        cost += best_cost
                        if rank < tracked:
                            picked[default, rank] = best_option
                    if cost < least:
                        least, chosen = cost, default
                totals[position] += least
                for rank in range(tracked):
                    option = -1 if rank == chosen else picked[chosen, rank]
                    if (rank == chosen or option >= 0) and seen[rank] != name and language < 63:
                        paid[position, seen[rank]] |= 1 << language
                    for field in range(FIRST, SECOND + 1 if option >= 0 else 0):
                        if options[chosen, rank, option, field] >= 0:
                            named[position, int(options[chosen, rank, option, field])] = True
                    if len(laws) and position == 0:
                        row = laws[group, language, 0 if rank == chosen else max(rank, 1)]
                        row[0], row[3] = seen[rank], option == BOTH
                        if option >= 0:
                            row[1], row[2] = options[chosen, rank, option, FIRST], options[chosen, rank, option, SECOND]
        for symbol in range(size):
            out[group, symbol] = np.inf
        for position in range(NAMES):
            out[group, names[position]] = totals[position]
    return out
