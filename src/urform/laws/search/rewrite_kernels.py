"""Running the search's rules on words, and measuring how far the results are from the attested ones.

These rules are a small part of the notation, in a form that runs a million words a second. A test holds them to the
engine. Words and rules are laid out as `layout` says.
"""

from typing import cast

import numpy as np

from urform.align.edit_kernels import edit_cost, edit_path
from urform.core.jit import inner_kernel, kernel
from urform.laws.search import layout as at
from urform.laws.search.layout import Targets

# A word that is far off is poor evidence: at this many wrong sounds, one more counts half.
_PATIENCE = 2.0
_EXCEPTION = 0.15
_ONE = cast(int, np.int64(1))  # a literal would have each callee compiled a second time


@inner_kernel
def syllable_ends(word: np.ndarray, gap: int, bits: np.ndarray) -> bool:
    """Whether one does before `word[gap]`, as `sounds.prosody.syllable_starts` has it."""
    if word[gap] == at.EDGE or word[gap - 1] == at.EDGE:
        return True
    earlier = gap - 1
    while word[earlier] != at.EDGE and not bits[word[earlier]] & at.NUCLEUS:
        earlier -= 1
    before, here, after = bits[word[gap - 1]], bits[word[gap]], bits[word[gap + 1]]
    if word[earlier] == at.EDGE or here & at.NUCLEUS:
        return earlier == gap - 1
    if after & at.NUCLEUS:
        return not (before & at.OPENS_CLUSTER and here & at.CLOSES_CLUSTER)
    return here & at.OPENS_CLUSTER > 0 and after & at.CLOSES_CLUSTER > 0 and bits[word[gap + 2]] & at.NUCLEUS > 0


@inner_kernel
def found_at(word: np.ndarray, start: int, stop: int, slot: int, kinds: np.ndarray) -> int:
    """The symbol in a slot of the site `word[start:stop]`."""
    if slot <= at.SECOND:
        return word[start + slot]
    if slot == at.ITSELF:
        return word[start]
    if slot == at.SYLLABLE_END:
        return at.EDGE if syllable_ends(word, stop, kinds[at.BITS_OF]) else at.BEYOND
    if slot == at.ONSET:
        here = start
        while word[here - 1] != at.EDGE and kinds[at.KIND, word[here - 1]] != at.TONE:
            here -= 1
        return word[here] if here < start else at.BEYOND
    step = 1 if slot % 2 else -1
    here, pair = stop if step > 0 else start - 1, slot - slot % 2
    if slot == at.SYLLABLE_TONE:
        while word[here] != at.EDGE and kinds[at.KIND, word[here]] != at.TONE:
            here += 1
        return word[here] if word[here] != at.EDGE else at.BEYOND
    skipped = at.TONE if pair <= at.LEFT_2 else at.VOWEL if pair == at.LEFT_CONSONANT else at.CONSONANT
    once_more = pair in (at.LEFT_2, at.LEFT_VOWEL_2)
    while True:
        while kinds[at.KIND, word[here]] == skipped or kinds[at.KIND, word[here]] == at.TONE:
            here += step
        if not once_more:
            return word[here]
        if word[here] == at.EDGE or (pair == at.LEFT_VOWEL_2 and kinds[at.KIND, word[here]] != at.VOWEL):
            return at.BEYOND
        here, once_more = here + step, False


@inner_kernel
def is_site(word: np.ndarray, start: int, rule: np.ndarray, kinds: np.ndarray) -> bool:
    """Whether the rule could apply here, whatever its conditions."""
    width = rule[at.HEAD, at.WIDTH]
    if width == 0:
        return kinds[at.KIND, word[start - 1]] != at.TONE or kinds[at.KIND, rule[at.HEAD, at.PREFIX]] == at.TONE
    if rule[at.BECOMES, word[start]] == at.UNTOUCHED:
        return False
    return width == 1 or (word[start + 1] != at.EDGE and kinds[at.KIND, word[start + 1]] != at.TONE)


@inner_kernel
def write_products(word: np.ndarray, start: int, prefix: int, product: int, out: np.ndarray, end: int) -> int:
    if prefix != at.NOTHING:
        out[end] = word[start + 1] if prefix == at.SECOND_SOUND else prefix
        end += 1
    if product >= 0:
        out[end] = product
        end += 1
    return end


@inner_kernel
def rewrite(word: np.ndarray, rule: np.ndarray, kinds: np.ndarray, out: np.ndarray) -> bool:
    """If the rule applies to the word, write the result to `out`."""
    width, last = rule[at.HEAD, at.WIDTH], word[0]
    end = copied = _ONE
    for start in range(2, last + 1):
        if (
            (width and rule[at.BECOMES, word[start]] == at.UNTOUCHED)
            or start < copied
            or not is_site(word, start, rule, kinds)
        ):
            continue
        holds = end + last - copied + 3 < len(out)
        for condition in range(at.MOST_CONDITIONS):
            slot = rule[at.HEAD, at.TESTED + condition]
            if holds and slot >= 0:
                holds = rule[at.CONDITIONS + condition, found_at(word, start, start + width, slot, kinds)] != 0
        if holds:
            end = copy_part(word, copied, start, out, end)
            end = write_products(word, start, rule[at.HEAD, at.PREFIX], rule[at.BECOMES, word[start]], out, end)
            copied = start + width
    if end > 1:
        out[0] = copy_part(word, copied, last + 1, out, end) - 1
    return end > 1


@inner_kernel
def copy_part(word: np.ndarray, start: int, stop: int, out: np.ndarray, end: int) -> int:
    for index in range(start, stop):
        out[end + index - start] = word[index]
    return end + stop - start


@kernel
def sieve_of(rules: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Bits (blocks of rules, 3, symbols): the rules whose sites may have a symbol before, at or after their start."""
    sieve = np.empty((len(rules) // at.BITS + 1, 3, kinds.shape[1]), np.int64)
    for number in range(len(rules)):
        rule, rows, bit = rules[number], sieve[number // at.BITS], 1 << number % at.BITS
        width = rule[at.HEAD, at.WIDTH]
        for symbol in range(kinds.shape[1]):
            for place in range(3):
                rows[place, symbol] = bit | (rows[place, symbol] if bit > 1 else 0)
            if width and rule[at.BECOMES, symbol] == at.UNTOUCHED:
                rows[1, symbol] &= ~bit
        for condition in range(at.MOST_CONDITIONS):
            slot = rule[at.HEAD, at.TESTED + condition]
            place = 0 if slot == at.LEFT else 2 if slot == at.SECOND else 1 + width if slot == at.RIGHT else 3
            for symbol in range(kinds.shape[1] if place < 3 else 0):
                if not rule[at.CONDITIONS + condition, symbol] and kinds[at.KIND, symbol] != at.TONE:
                    rows[place, symbol] &= ~bit
    return sieve


@inner_kernel
def run_rules(word: np.ndarray, rules: np.ndarray, sieve: np.ndarray, kinds: np.ndarray, spare: np.ndarray) -> int:
    """Change the word in place, and return a bit, modulo BITS, for each rule that applied.

    Few rules apply to any one word, and the sieve passes over most of the others.
    """
    number = applied = 0
    while number < len(rules):
        block, last, likely = number // at.BITS, word[0], 0
        for start in range(2, last + 1):
            before, after = word[start - 1], word[min(start + 1, last)]
            likely |= sieve[block, 0, before] & sieve[block, 1, word[start]] & sieve[block, 2, after]
        likely >>= number % at.BITS
        while likely and not (likely & 1 and rewrite(word, rules[number], kinds, spare)):
            likely, number = likely >> 1, number + 1
        for index in range(spare[0] + 1 if likely else 0):
            word[index] = spare[index]
        applied |= (likely & 1) << number % at.BITS
        number = number + 1 if likely else (block + 1) * at.BITS
    return applied


@inner_kernel
def loss_of(word: np.ndarray, target: np.ndarray, targets: Targets, table: np.ndarray) -> float:
    cost = edit_cost(word[2 : word[0]], target[2 : target[0]], targets.substitution, targets.gap, targets.gap, table)
    return (_PATIENCE + 0.5) * np.log(1 + cost / _PATIENCE)


@inner_kernel
def gain_of(
    scratch: np.ndarray,
    index: int,
    later: np.ndarray,
    sieve: np.ndarray,
    targets: Targets,
    losses: np.ndarray,
    table: np.ndarray,
) -> float:
    """What word `index` gains by becoming `scratch[0]` before the `later` rules.

    A change that puts nothing right is an exception, even where all was wrong.
    """
    run_rules(scratch[0], later, sieve, targets.kinds, scratch[1])
    gain = losses[index] - loss_of(scratch[0], targets.words[index], targets, table)
    return gain if gain > _EXCEPTION else min(gain, 0.0) - _EXCEPTION


@inner_kernel
def edit_site(word: np.ndarray, start: int, width: int, prefix: int, product: int, out: np.ndarray) -> None:
    """Write the word with this one site changed."""
    end = write_products(word, start, prefix, product, out, copy_part(word, _ONE, start, out, _ONE))
    out[0] = copy_part(word, start + width, word[0] + 1, out, end) - 1


@kernel
def rewritten(
    words: np.ndarray, rules: np.ndarray, targets: Targets, measured: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word after the rules; if `measured`, its loss; and the bits of the rules that applied to it."""
    room, losses, sieve = words.shape[1], np.empty(len(words)), sieve_of(rules, targets.kinds)
    out, applied = np.empty((len(words), room), np.int32), np.empty(len(words), np.int64)
    scratch, table = np.empty((2, room), np.int32), np.empty((room, room))
    for index in range(len(words)):
        for column in range(words[index, 0] + 1):
            scratch[0, column] = words[index, column]
        applied[index] = run_rules(scratch[0], rules, sieve, targets.kinds, scratch[1])
        if measured:
            losses[index] = loss_of(scratch[0], targets.words[index], targets, table)
        for column in range(room):
            out[index, column] = scratch[0, column] if column <= scratch[0, 0] else 0
    return out, losses, applied


@kernel
def rule_gain(words: np.ndarray, rule: np.ndarray, later: np.ndarray, targets: Targets, losses: np.ndarray) -> float:
    """What the words gain if this rule comes first. `losses` are theirs after the `later` rules alone."""
    room, gain, sieve = words.shape[1], 0.0, sieve_of(later, targets.kinds)
    scratch, table = np.empty((2, room), np.int32), np.empty((room, room))
    for index in range(len(words)):
        if rewrite(words[index], rule, targets.kinds, scratch[0]):
            gain += gain_of(scratch, index, later, sieve, targets, losses, table)
    return gain


@kernel
def helpful_edits(
    words: np.ndarray, later: np.ndarray, targets: Targets, losses: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The edits of up to two sounds that would each bring a word closer: width, prefix, source, product; and gains."""
    room, count, sieve = words.shape[1], 0, sieve_of(later, targets.kinds)
    edits, gains, plain = np.empty((words.size, 4), np.int64), np.empty(words.size), targets.kinds[at.PLAIN]
    scratch, table, path = np.empty((2, room), np.int32), np.empty((room, room)), np.empty((2 * room, 2), np.int32)
    for index in range(len(words)):
        word, target = words[index], targets.words[index]
        if losses[index] == 0 or word[0] + 3 > room:
            continue
        x, y = word[2 : word[0]], target[2 : target[0]]
        edit_cost(x, y, targets.substitution, targets.gap, targets.gap, table)
        columns = edit_path(x, y, targets.substitution, targets.gap, table, path)
        i = j = 0
        for first in range(columns):
            width = made = 0
            for column in range(first, min(first + 3, columns)):
                width, made = width + (path[column, 0] >= 0), made + (path[column, 1] >= 0)
                if min(path[column, 0], path[column, 1]) >= 0 and plain[x[path[column, 0]]] == y[path[column, 1]]:
                    if column == first:
                        break
                    if column > first + 1 or width > 1:  # a sound that stays is named only after one put before it
                        continue
                swaps = width == made == 2 and plain[x[i]] == y[j + 1] and plain[x[i + 1]] == y[j]
                simple = width <= 2 and made <= min(width + 1, 2) and width + made <= 3
                if count == len(gains) or not (swaps or simple) or (width and x[i] == at.EDGE):
                    continue
                prefix = at.SECOND_SOUND if swaps else y[j] if made > width else at.NOTHING
                product = y[j + made - 1] if made and width else at.NOTHING
                edit_site(word, i + 2, width, prefix, product, scratch[0])
                gains[count] = gain_of(scratch, index, later, sieve, targets, losses, table)
                edits[count, 0], edits[count, 1] = width, prefix
                edits[count, 2], edits[count, 3] = plain[x[i]] if width else at.NOTHING, product
                count += gains[count] > 0
            i, j = i + (path[first, 0] >= 0), j + (path[first, 1] >= 0)
    return edits[:count], gains[:count]
