"""Choosing the conditions under which a change pays best.

A choice is a float array (1 + MOST_CONDITIONS, 4) of slot, class, negation and price, with a mask of symbols for each
row. Row 0 is always the slot FIRST: which of the change's sources the rule keeps.
"""

import numpy as np

from urform.core.jit import inner_kernel, kernel
from urform.laws.search import layout as at
from urform.laws.search.layout import Prices, Targets
from urform.laws.search.rewrite_kernels import edit_site, found_at, gain_of, is_site, sieve_of

# One condition alone may be unable to pay for the sites that a second would shut out, so harm is discounted at first.
_FIRST_DISCOUNTS = (1.0, 0.3, 0.08)
# As the sites grow in number ever fewer are tried, each standing for those passed over.
_SAMPLED_FROM = 60
_ORDER = (1, 0, 2, 3, 1, 0, 2, 3, 1, 0)


@kernel
def best_conditions(
    words: np.ndarray,
    rule: np.ndarray,
    later: np.ndarray,
    targets: Targets,
    losses: np.ndarray,
    prices: Prices,
    slot_prices: np.ndarray,
    least: float,
    choice: np.ndarray,
    masks: np.ndarray,
) -> float:
    """Fill `choice` and `masks` for a rule that has no conditions yet, and return its gain less their price.

    `slot_prices[FIRST]` is the price of each source. If the result cannot exceed `least`, it is `least`.
    """
    room, width = words.shape[1], rule[at.HEAD, at.WIDTH]
    sites = np.empty((words.size, 2), np.int64)
    gains, scratch, table = np.empty(words.size), np.empty((2, room), np.int32), np.empty((room, room))
    count, most, sieve, plain = 0, 0.0, sieve_of(later, targets.kinds), targets.kinds[at.PLAIN]
    for hopeful in (True, False):  # the other sites can only lose, so there is often no need to try them
        seen = 0
        for index in range(len(words)):
            word = words[index]
            for start in range(2, word[0] + 1 if word[0] + 3 <= room and (losses[index] or not hopeful) else 0):
                if not is_site(word, start, rule, targets.kinds):
                    continue
                prefix, product = rule[at.HEAD, at.PREFIX], rule[at.BECOMES, word[start]]
                if hopeful != (
                    losses[index] > 0 and could_help(word, start, prefix, product, targets.words[index], plain)
                ):
                    continue
                seen += 1
                weight = 1 + seen // (2 * _SAMPLED_FROM if hopeful else _SAMPLED_FROM)
                if seen % weight == 0:
                    edit_site(word, start, width, prefix, product, scratch[0])
                    gains[count] = weight * gain_of(scratch, index, later, sieve, targets, losses, table)
                    sites[count, 0], sites[count, 1] = index, start
                    most += max(gains[count], 0.0)
                    count += gains[count] != 0
        if most - slot_prices[at.FIRST] <= least:
            return least
    values = np.empty((count, at.SLOTS), np.int32)
    for site in range(count):
        word, start = words[sites[site, 0]], sites[site, 1]
        for slot in range(at.SLOTS):
            tested = slot_prices[slot] < np.inf and (width > 0 or slot > at.FIRST)
            values[site, slot] = found_at(word, start, start + width, slot, targets.kinds) if tested else at.FOREIGN
        values[site, at.FIRST] = plain[values[site, at.FIRST]]
    trial, trial_masks = np.empty(choice.shape), np.empty(masks.shape, np.bool_)
    failing, sums = np.empty(count, np.int32), np.empty((at.SLOTS, masks.shape[1]), np.float32)
    totals, best = np.empty(prices.classes.shape[2], np.float32), least
    for discount in _FIRST_DISCOUNTS:
        for site in range(count):
            failing[site] = 0
        for row in range(len(trial)):
            trial[row, 0], trial[row, 3] = -1, 0.0
        net, settled = 0.0, 0
        for turn in range(len(_ORDER)):
            row = _ORDER[turn]
            if row > 1 and trial[row - 1, 0] < 0 and trial[row, 0] < 0:
                continue
            harm = discount if turn < 2 else np.sqrt(discount) if turn == 2 else 1.0
            tally(values, gains, failing, row, harm, sums)
            last, net = net, choose(sums, row, width, prices, slot_prices, totals, trial, trial_masks)
            for site in range(count):
                passes = trial[row, 0] < 0 or trial_masks[row, values[site, int(trial[row, 0])]]
                failing[site] = failing[site] & ~(1 << row) | (not passes) << row
            settled = settled + 1 if abs(net - last) < 1e-4 else 0
            if row == 0 and settled >= 2 and turn > 1:
                break
        if net > best + 1e-4:
            best = net
            for row in range(len(trial)):
                for field in range(4):
                    choice[row, field] = trial[row, field]
                for symbol in range(masks.shape[1]):
                    masks[row, symbol] = trial_masks[row, symbol]
        if best > most - slot_prices[at.FIRST] - slot_prices[at.LEFT]:
            break
    return best


@inner_kernel
def could_help(word: np.ndarray, start: int, prefix: int, product: int, target: np.ndarray, plain: np.ndarray) -> bool:
    """Whether the target has the sound that would be written, or fewer of the one that would be lost."""
    wanted = plain[prefix if prefix >= 0 else product if product >= 0 else word[start]]
    have = need = 0
    for index in range(2, word[0]):
        have += plain[word[index]] == wanted
    for index in range(2, target[0]):
        need += target[index] == wanted
    return need > 0 if max(prefix, product) >= 0 else need < have


@inner_kernel
def tally(values: np.ndarray, gains: np.ndarray, failing: np.ndarray, row: int, harm: float, sums: np.ndarray) -> None:
    """Sum the gains of the sites that meet the other conditions, by slot and symbol."""
    slots = at.SLOTS if row else 1
    for slot in range(slots):
        for symbol in range(sums.shape[1]):
            sums[slot, symbol] = 0
    for site in range(len(values)):
        if not failing[site] & ~(1 << row):
            gain = gains[site] if gains[site] > 0 else harm * gains[site]
            for slot in range(slots):
                sums[slot, values[site, slot]] += gain


@inner_kernel
def choose(
    sums: np.ndarray,
    row: int,
    width: int,
    prices: Prices,
    slot_prices: np.ndarray,
    totals: np.ndarray,
    choice: np.ndarray,
    masks: np.ndarray,
) -> float:
    """Set one row of the choice to its best, and return the gain less the price of all rows."""
    symbols, whole = sums.shape[1], 0.0
    for symbol in range(symbols):
        whole += sums[at.FIRST, symbol]
    # A second sound must be named, and an insertion must say where.
    required = row == 0 or (row == 1 and width != 1)
    best, slot_of, class_of, negated, price = -np.inf if required else whole, -1, at.LISTED, 0, 0.0
    start = at.FIRST if row == 0 else at.SECOND if required and width == 2 else at.LEFT
    stop = at.SLOTS if not required else at.LEFT_2 if start == at.LEFT else start + 1
    each = prices.listed if row else slot_prices[at.FIRST]
    for slot in range(start, stop):
        base = slot_prices[slot] if row else 0.0
        most = listed = 0.0
        count = 0
        for symbol in range(symbols):
            most += max(sums[slot, symbol], 0)
            if sums[slot, symbol] > each and symbol != at.BEYOND:
                listed, count = listed + sums[slot, symbol] - each, count + 1
        if most - base <= best:
            continue
        if (count or required) and slot < at.ITSELF and listed - base > best:
            best, slot_of, class_of, negated, price = listed - base, slot, at.LISTED, 0, base + count * each
        if row == 0:
            break
        for number in range(len(totals)):
            totals[number] = 0
        for symbol in range(symbols):
            gain = sums[slot, symbol]
            if gain != 0:
                for number in range(len(totals)):
                    totals[number] += gain * prices.members[symbol, number]
        for number in range(len(totals)):
            cost = base + prices.classes[0, slot, number]
            if totals[number] - cost > best:
                best, slot_of, class_of, negated, price = totals[number] - cost, slot, number, 0, cost
            cost = base + prices.classes[1, slot, number]
            if whole - totals[number] - cost > best and not required:
                best, slot_of, class_of, negated, price = whole - totals[number] - cost, slot, number, 1, cost
    choice[row, 0], choice[row, 1], choice[row, 2], choice[row, 3] = slot_of, class_of, negated, price
    for symbol in range(symbols if slot_of >= 0 else 0):
        if class_of == at.LISTED:
            masks[row, symbol] = sums[slot_of, symbol] > each and symbol != at.BEYOND
        else:
            masks[row, symbol] = (prices.members[symbol, class_of] > 0) != negated
    for other in range(len(choice)):
        best -= choice[other, 3] if other != row else 0.0
    return best
