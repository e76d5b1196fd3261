"""Simulated families: real words of one language, handed down a random tree by sound change, affixing and loss.

Few real lists have a known ancestor, and each shows only a few dozen sound changes. These show many more.
"""

import random
import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from ancestor_lists import Family, family_of, plain, training_lists
from simulated_problems import etyma_of, handed_down, problem_texts

from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.laws import parse_law, written
from urform.laws.model import sounds_in
from urform.laws.naturalness import listed_changes
from urform.laws.processes import favouring, mixture, processes, processes_of
from urform.laws.search import layout as at
from urform.laws.simulation import random_cascade
from urform.sounds import BOUNDARIES, GAP, sound

Word = list[str]
_CONSONANT_CONTEXTS = "# _", "_ #", "V _ V", "_ {C #}", "V _", "C _", "_ [+front]", "_ [+high]", "_ [+rounded]", "N _"
_VOWEL_CONTEXTS = "_ #", "_ C", "V C* _", "_ N", "_ C* [+high]", "_ C* [+low]", "_ C #", "[+labial] _", "_ C V"
_SERIES = """
[+aspirated] > [-aspirated] | [+obstruent] > [-voiced] | [+stop +voiced] > [-voiced +aspirated] | [+glottal] > ∅
[+stop] > [+voiced] | {b d g} > {ᵐb ⁿd ᵑg} | V > ∅ / V C* _ # | V > ∅ / V C _ C V | V > ∅ / # _ C V | N > ∅ / _ #
[+stop] > ∅ / V _ {C #} | [+stop] > ʔ / _ # | N > ŋ / _ # | V > [+nasalized] / N _ | C > ∅ / _ C | [+liquid] > ∅ / C _
[+liquid] > j / C _ | V > [+long] / _ # | V > [+long] / # C* _ C V | V > ə / V C* _ | ∅ > h / # _ V | ∅ > ʔ / V _ #
∅ > a / C _ # | ∅ > i / C _ C | ∅ > u / C _ # | ∅ > h / V _ [+stop] V | {i u} > {e o}; {e o} > {ɛ ɔ} | {e o} > {i u}
i > e i | u > o u | i > a i / _ # | C[+long] > [-long] | [+palatalized] > [-palatalized] | [+labialized] > [-labialized]
"""
# Symbols between which transcribers choose freely.
HABITS = "e ɛ, o ɔ, a ɑ, i ɪ, u ʊ, r ɾ, ɨ ɯ, ə ɤ, ə ɨ, tʃ tɕ, tʃ c, ʃ ɕ, dʒ dʑ, v β, w v, f ɸ, h x, u o, a ɐ, ɲ ȵ"


@cache
def has(token: str, feature: str) -> bool:
    return feature in sound(token).features


def vowels(word: Word) -> int:
    return sum(has(token, "vowel") for token in word)


@cache
def known_changes() -> list[str]:
    """Changes of whole series, and the laws of the model-compiled problems."""
    lines = [line for text in problem_texts().values() for line in text.splitlines() if " > " in line]
    return [*_SERIES.strip().replace("\n", "|").split("|") * 3, *(line for line in lines if not set(line) & set("¹²³"))]


def drawn_changes(inventory: Counter, rng: random.Random, count: int) -> list[str]:
    """Listed changes of the sounds at hand, each everywhere or in a context that suits it."""
    odds = {pair: np.exp(-0.85 * cost) for pair, cost in listed_changes().items() if pair[0] in inventory}
    laws = []
    for old, new in rng.choices(list(odds), list(odds.values()), k=count) if odds else ():
        contexts = _VOWEL_CONTEXTS if has(old, "vowel") else _CONSONANT_CONTEXTS
        costs = [context_cost(old, new, context) for context in ("", *contexts)]
        (context,) = rng.choices(("", *contexts), np.exp(-np.array(costs)) * [14, *[1] * len(contexts)])
        laws.append(f"{written(old)} > {'∅' if new == GAP else new}" + f" / {context}" * bool(context))
    return laws


@cache
def context_cost(old: str, new: str, context: str) -> float:
    """By `processes.txt`, for the plainest sound that fits on each side."""
    weights, tokens = mixture(processes_of(old, new)), ["#", "a", "t", "i", "u", "n"]
    sides = parse_law(f"a > b / {context}").environment[0][0] if context else None
    cost = sum(weights * [process.everywhere for process in processes()])
    for slot, pattern in ((at.LEFT, sides.left[-1:]), (at.RIGHT, sides.right[:1])) if sides else ():
        fitting = [t for sounds in sounds_in(pattern) for t in tokens if sounds.accepts(t)]
        cost += weights @ favouring(fitting[:1])[:, slot, 0] if fitting else 0
    return cost


class History:
    """One family's dice."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.changes = self.rng.choice([3, 5, 8, 12, 18, 26])
        self.noise = self.rng.choice([0.0, 0.0, 0.01, 0.02, 0.04, 0.07])
        self.morphology = self.rng.choice([0.0, 0.0, 0.03, 0.1, 0.25, 0.5])
        self.drift = self.rng.choice([0.0, 0.2, 0.4, 0.6])  # sister branches often make the same change
        self.tendencies: list[str] = []
        self.generator = np.random.default_rng(seed)
        self.merges_twins = self.rng.choice([0.0, 0.3, 0.9])
        self.loss = self.rng.choice([0.0, 0.1, 0.25, 0.5, 0.9])

    def pick(self, weights: dict):
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def times(self, mean: float) -> range:
        return range(int(mean * self.rng.gammavariate(4, 0.25) + self.rng.random()))

    def descend(self, lexicon: dict[int, Word], length: float) -> dict[int, Word]:
        rng, others = self.rng, list(lexicon.values())
        words = {cogid: word for cogid, word in lexicon.items() if rng.random() < np.exp(-self.loss * length)}
        for _ in self.times(4 * length):
            affix, share = self.piece(rng.choice(others)), self.morphology * rng.random() * 0.4
            front = rng.random() < 0.35
            words = {n: joined(w, affix, front) if rng.random() < share else w for n, w in words.items()}
        for cogid, word in words.items():
            if rng.random() < self.morphology * length * 0.6:
                added = rng.choice([rng.choice(others), self.piece(rng.choice(others)), word, word[:2]])
                words[cogid] = joined(word, added, added == word[:2] or rng.random() < 0.4)
            elif rng.random() < self.noise * length:
                words[cogid] = word[2:] if vowels(word[2:]) > 1 else rng.choice(others)
        count = len(self.times(self.changes * length))
        if words and count:
            shared = self.tendencies * int(self.drift * 400 / (len(self.tendencies) + 1))
            events = [*known_changes(), *drawn_changes(inventory_of(words), rng, 250), *shared]
            laws, changed = random_cascade(list(map(tuple, words.values())), count, self.generator, events)
            self.tendencies += [law.text for law in laws][: max(self.changes - len(self.tendencies), 0)]
            for cogid, new in zip(words, changed, strict=True):
                words[cogid] = " ".join(new).strip(" +").split() if vowels(new) else words[cogid]
        return {cogid: self.blurred(word, length) for cogid, word in words.items()} or lexicon

    def piece(self, word: Word) -> Word:
        return [token for token in word[-self.rng.choice([1, 2, 2, 3]) :] if token != "+"]

    def blurred(self, word: Word, length: float) -> Word:
        """Sporadic changes, which have no favoured direction."""
        chance = self.noise * length
        return [self.pick(neighbours(t)) if self.rng.random() < chance * (1 + has(t, "vowel")) else t for t in word]

    def transcribed(self, words: dict[int, Word]) -> dict[int, Word]:
        for _ in self.times(1):
            old, new = self.rng.sample(self.rng.choice(HABITS.split(",")).split(), 2)
            words = {cogid: [new if token == old else token for token in word] for cogid, word in words.items()}
        if self.rng.random() < self.merges_twins:
            words = {
                cogid: re.sub(r"(?<!\S)(\w) \1(?!\S)", r"\1ː", " ".join(word)).split() for cogid, word in words.items()
            }
        marks = self.rng.random() < 0.25
        return {cogid: [token for token in word if marks or token != "+"] for cogid, word in words.items()}


def inventory_of(words: dict[int, Word]) -> Counter:
    return Counter(token for word in words.values() for token in word if token != "+")


def joined(word: Word, affix: Word, front: bool) -> Word:
    return word if len(word) > 12 or not affix else [*affix, "+", *word] if front else [*word, "+", *affix]


@cache
def neighbours(token: str) -> dict[str, float]:
    pairs = [(pair, cost) for pair, cost in listed_changes().items() if token in pair and GAP not in pair]
    return {pair[pair[0] == token]: np.exp(-cost) for pair, cost in pairs} or {token: 1.0}


def lexicons(data: Path) -> list[list[list[Word]]]:
    """For each training list, each language's words, without tones and with rare sounds made plain."""
    found = []
    for words in training_lists(data):
        found.append([])
        for name in words.doculects:
            forms = [form.replace("ɡ", "g").split() for form in words.take(words.rows_of(name))["TOKENS"]]
            forms = [
                [t for t in form if sound(t).kind in ("vowel", "consonant")]
                for form in forms
                if BOUNDARIES.isdisjoint(form)
            ]
            counts = Counter(token for form in forms for token in form)
            forms = [
                [t if counts[t] > 5 else sound(t).base for t in form]
                for form in forms
                if vowels(form) and len(form) < 9
            ]
            if len(forms) >= 90:
                found[-1].append(forms)
    return [each for each in found if each]


def simulated(sources: list[list[list[Word]]], seed: int) -> Family:
    history = History(seed)
    rng, size = history.rng, history.rng.choice([2, 3, 3, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 36])
    forms = rng.choice(rng.choice(sources))
    ancestors = dict(enumerate(rng.sample(forms, min(len(forms), rng.choice([70, 120, 200, 300]))), 1))
    parents, names, rows, vague = [-1], [""], [], rng.choice([0.0, 0.3, 0.6])
    waiting = [(0, ancestors, size, 1.0)]
    while waiting:
        parent, lexicon, leaves, depth = waiting.pop()
        left = rng.randint(1, leaves - 1)
        for count in (left, leaves - left):
            length = depth if count == 1 else depth * rng.betavariate(1, 1 + np.log2(count))
            words = history.descend(lexicon, length * rng.lognormvariate(0, 0.4))
            node = parent
            if count == 1 or rng.random() >= vague:
                node = len(parents)
                parents.append(parent)
                names.append(f"L{node}" if count == 1 else "")
            if count == 1:
                rows += [(names[node], n, " ".join(word), n) for n, word in history.transcribed(words).items()]
            else:
                waiting.append((node, words, count, depth - length))
    daughters = Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))
    tree = Tree.from_parents(parents, names)
    return family_of(f"simulated {seed}", daughters, tree, {cogid: tuple(word) for cogid, word in ancestors.items()})


def simulated_problem(seed: int) -> Family:
    """A few daughters with a few regular laws each, from the etyma of a model-compiled problem."""
    rng, generator = random.Random(seed), np.random.default_rng(seed)
    etyma = [tuple(plain(word)) for word in etyma_of(rng.choice(list(problem_texts())), rng)]
    living = [etyma] * 2
    for _ in range(size := rng.choice([2, 2, 3, 3, 4])):
        rng.shuffle(living)
        events = [*known_changes(), *drawn_changes(inventory_of(dict(enumerate(living[-1]))), rng, 200)]
        living[-1:] = [random_cascade(living[-1], rng.choice([0, 1, 2, 3]), generator, events)[1]] * 2
    events = [*known_changes(), *drawn_changes(inventory_of(dict(enumerate(etyma))), rng, 200)]
    events += rng.sample(events, 40) * 6  # sisters often drift the same way
    words = {f"L{n}": random_cascade(living[n], rng.randint(1, 7), generator, events)[1] for n in range(size + 2)}
    return handed_down(f"simulated problem {seed}", etyma, words, rng)
