"""Chains of words. A word is a root, or a shorter word or stem with an affix or a second member added."""

from collections import Counter

import numpy as np

from urform.core.sequences import Sequences, groups_of, ranges, sums_of_others
from urform.texts.paradigms.links import KEPT, PREFIX, SUFFIX, Links, build_network
from urform.texts.paradigms.rates import Forms, link_rates, root_rates, root_spellings
from urform.texts.paradigms.rivals import settle_rivals

_ROUNDS = 8
_STEMS_PER_WORD = 0.25  # the prior odds of a stem that is not in the list, against a word of the same make
_SHARPNESS = 2  # shares are squared, so that one analysis of a family wins instead of several half-winning
_ANALOGY = 0.5


def chain_scores(words: list[str], frequencies: np.ndarray, forked: Counter[str]) -> np.ndarray:
    """For each letter of the words, a score from 0 to 1 for a boundary before it."""
    network = build_network(words, forked)
    forms = Forms.of(network.forms, frequencies)
    links, shares = _fit(forms, *settle_rivals(network))
    offsets = forms.letters.offsets[: len(words) + 1]
    own = _inherit_boundaries(forms.letters, links, shares)[: offsets[-1]]
    by_analogy = _analogy(Sequences(forms.letters.symbols, forms.letters.data[: offsets[-1]], offsets), own)
    return (1 - _ANALOGY) * own + _ANALOGY * by_analogy


def _fit(forms: Forms, links: Links, teaches: np.ndarray) -> tuple[Links, np.ndarray]:
    """EM. Returns the links that stay plausible, each with its share of the ways to explain its child."""
    count, is_word = len(forms.is_word), forms.is_word
    exists, parent_exists, evidence = is_word * 1.0, is_word[links.parent] * 1.0, np.zeros(count)
    flows, roots = _first_guess(forms, links), np.full(count, 0.5)
    shares, as_root = _shares(links, flows, roots, 1)
    uses = shares
    for done in range(_ROUNDS):
        if done % 3 == 0:
            spellings = root_spellings(forms, as_root * exists)
        roots = root_rates(forms, as_root * exists, spellings)
        rates = link_rates(forms, links, uses, teaches, exists, _last_suffixes(forms, links, shares))
        for _ in range(2):
            exists, parent_exists, evidence = _believe(is_word, links, rates, roots, parent_exists, evidence)
        shares, as_root = _shares(links, parent_exists * rates, roots, _SHARPNESS)
        uses = shares * exists[links.child] * parent_exists  # only a stem with other children is evidence of an affix
        if done % 3 == 2:
            totals = roots + np.bincount(links.child, parent_exists * rates, count)
            kept = (shares > 1e-4) | ((rates > 0.01 * totals[links.child]) & (links.change == KEPT))
            links = links.take(kept)
            teaches, parent_exists, uses, shares = teaches[kept], parent_exists[kept], uses[kept], shares[kept]
    return links, shares


def _first_guess(forms: Forms, links: Links) -> np.ndarray:
    """Trust parents that are words, and stems with many endings; the longer the better."""
    of_word = forms.is_word[links.child]
    ways = np.bincount(links.parent, of_word & (links.kind == SUFFIX) & (links.change == KEPT), len(forms.is_word))
    trust = np.where(forms.is_word, 1, 0.1 * (ways > 3)) * np.minimum(1, (forms.letters.lengths / 5) ** 3)
    return trust[links.parent] * np.where(links.change == KEPT, 1, 0.2) * of_word


def _shares(links: Links, flows: np.ndarray, roots: np.ndarray, power: int) -> tuple[np.ndarray, np.ndarray]:
    totals = roots**power + np.bincount(links.child, flows**power, len(roots))
    return flows**power / totals[links.child], roots**power / totals


def _last_suffixes(forms: Forms, links: Links, shares: np.ndarray) -> np.ndarray:
    """A number for the suffix in which each form ends; 0 for a stem without one, and 1 for such a word."""
    last, sure = forms.is_word.astype(int), (links.kind == SUFFIX) & (shares > 0.4)
    last[links.child[sure]] = links.added[sure] + 2
    return last


def _believe(
    is_word: np.ndarray,
    links: Links,
    rates: np.ndarray,
    roots: np.ndarray,
    parent_exists: np.ndarray,
    evidence: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One pass of belief propagation: a stem exists if its children are hard to explain without it.

    Returns the probability that each form exists; that each link's parent does, on the word of its other children;
    and the log Bayes factor that each form gets from all its children.
    """
    flows = parent_exists * rates
    totals = roots + np.bincount(links.child, flows, len(roots))
    absence = np.where(is_word, 0, np.exp(-evidence) / _STEMS_PER_WORD)
    otherwise = np.maximum(totals[links.child] - flows, roots[links.child]) + absence[links.child]
    messages = np.log1p(rates / otherwise)
    evidence = np.bincount(links.parent, messages, len(roots))
    odds = np.where(is_word, np.inf, np.log(_STEMS_PER_WORD * totals) + evidence)
    return 1 / (1 + np.exp(-odds)), 1 / (1 + np.exp(messages - odds[links.parent])), evidence


def _inherit_boundaries(letters: Sequences, links: Links, shares: np.ndarray) -> np.ndarray:
    """The probability of a boundary before each letter: the links' own, and those inside what they join."""
    boundaries, lengths, offsets = np.zeros(len(letters.data)), letters.lengths, letters.offsets
    links, shares = links.take(shares > 0.01), shares[shares > 0.01]

    def copy(source: np.ndarray, target: np.ndarray, sizes: np.ndarray, weights: np.ndarray) -> None:
        inner = boundaries[ranges(offsets[source], sizes)]
        np.add.at(boundaries, ranges(target, sizes), inner * np.repeat(weights, sizes))

    for rows in groups_of(lengths[links.child]):
        own, share = links.take(rows), shares[rows]
        start = offsets[own.child]
        np.add.at(boundaries, start + own.cut, share)
        copy(own.parent, start, np.minimum(own.cut, lengths[own.parent]) * (own.kind != PREFIX), share)
        second = np.select([own.kind == PREFIX, own.kind == SUFFIX], [own.parent, 0], own.added)
        copy(second, start + own.cut, (lengths[own.child] - own.cut) * (own.kind != SUFFIX), share)
    return boundaries


def _analogy(words: Sequences, boundaries: np.ndarray) -> np.ndarray:
    """How often other words have a boundary before the same ending, and above all after the same letter."""
    ending, lengths = np.zeros(len(words.data) + 1, np.int64), words.lengths
    total = 1
    for length in range(1, lengths.max() + 1):
        places = words.offsets[1:][lengths >= length] - length
        rest = ending[places + 1] if length > 1 else 0
        distinct, numbers = np.unique(rest * len(words.symbols) + words.data[places], return_inverse=True)
        ending[places], total = total + numbers, total + len(distinct)
    inner = np.flatnonzero(np.arange(len(words.data)) > words.offsets[words.owners])
    estimate, found = np.zeros(len(inner)), np.zeros(len(boundaries))
    for groups in (ending[inner], ending[inner - 1]):
        estimate = (sums_of_others(groups, boundaries[inner]) + 3 * estimate) / (np.bincount(groups)[groups] + 2)
    found[inner] = estimate
    return found
