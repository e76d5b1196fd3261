"""Simulated families: real words of one language, handed down a random tree by sound change, affixing and loss.

Few real lists have a known ancestor, and each shows only a few dozen sound changes. These show many more.
"""

import random
import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from ancestor_lists import Family, family_of, training_lists

from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.reconstruct.naturality import listed_changes
from urform.sounds import BOUNDARIES, GAP, sound

Word = list[str]
Test = Callable[[Word, int], bool]
Change = tuple[dict[str, str], Test]  # what sounds become, and where


@cache
def has(token: str, feature: str) -> bool:
    return feature in sound(token).features


def next_to(offset: int, feature: str) -> Test:
    if feature == "#":
        return lambda word, at: not 0 <= at + offset < len(word)
    return lambda word, at: 0 <= at + offset < len(word) and has(word[at + offset], feature)


def both(first: Test, second: Test) -> Test:
    return lambda word, at: first(word, at) and second(word, at)


def vowels(word: Word) -> int:
    return sum(has(token, "vowel") for token in word)


def anywhere(word: Word, at: int) -> bool:
    return True


def in_coda(word: Word, at: int) -> bool:
    return at > 0 and not next_to(1, "vowel")(word, at) and vowels(word[:at]) > 0


def after_first_syllable(word: Word, at: int) -> bool:
    return vowels(word[:at]) > 0


INITIAL, FINAL, BEFORE_CONSONANT = next_to(-1, "#"), next_to(1, "#"), next_to(1, "consonant")
INTERVOCALIC = both(next_to(-1, "vowel"), next_to(1, "vowel"))
CONSONANT_CONTEXTS = [INITIAL, FINAL, INTERVOCALIC, in_coda, next_to(-1, "vowel"), next_to(-1, "consonant")]
CONSONANT_CONTEXTS += [next_to(1, feature) for feature in ("front", "high", "rounded", "low", "vowel")]
VOWEL_CONTEXTS = [FINAL, BEFORE_CONSONANT, after_first_syllable, next_to(1, "nasal"), next_to(1, "dorsal")]
VOWEL_CONTEXTS += [next_to(2, "high"), next_to(2, "low"), next_to(2, "#"), next_to(1, "stop")]
VOWEL_CONTEXTS += [next_to(-1, feature) for feature in ("labial", "coronal", "dorsal", "sibilant")]
DEVOICED = {"b": "p", "d": "t", "g": "k", "dz": "ts", "dʒ": "tʃ", "ɟ": "c", "dʑ": "tɕ", "z": "s", "v": "f", "ʒ": "ʃ"}
VOICELESS_STOPS = [voiceless for voiceless in DEVOICED.values() if not has(voiceless, "fricative")]
# Symbols between which transcribers choose freely.
HABITS = "e ɛ, o ɔ, a ɑ, i ɪ, u ʊ, r ɾ, ɨ ɯ, ə ɤ, ə ɨ, tʃ tɕ, tʃ c, ʃ ɕ, dʒ dʑ, v β, w v, f ɸ, h x, u o, a ɐ, ɲ ȵ"


class History:
    """One family's dice."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.changes = self.rng.choice([3, 5, 8, 12, 18, 26])
        self.noise = self.rng.choice([0.0, 0.0, 0.01, 0.02, 0.04, 0.07])
        self.morphology = self.rng.choice([0.0, 0.0, 0.03, 0.1, 0.25, 0.5])
        self.drift = self.rng.choice([0.0, 0.2, 0.4, 0.6])  # sister branches often make the same change
        self.tendencies: list[list[Change]] = []
        self.merges_twins = self.rng.choice([0.0, 0.3, 0.9])
        self.loss = self.rng.choice([0.0, 0.1, 0.25, 0.5, 0.9])

    def pick(self, weights: dict):
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def times(self, mean: float) -> range:
        return range(int(mean * self.rng.gammavariate(4, 0.25) + self.rng.random()))

    def listed_change(self, inventory: Counter) -> list[Change]:
        bases = Counter()
        for token, count in inventory.items():
            bases[sound(token).base] += count
        odds = {pair: np.exp(-0.85 * cost) * bases[pair[0]] ** 0.3 for pair, cost in listed_changes().items()}
        old, new = self.pick(odds)
        alike = [token for token in inventory if sound(token).base == old and (token == old or self.rng.random() < 0.6)]
        contexts = VOWEL_CONTEXTS if has(old, "vowel") else CONSONANT_CONTEXTS
        conditioned = self.rng.random() < (0.55 if has(old, "vowel") else 0.4) or (new == GAP and has(old, "vowel"))
        where = self.rng.choice(contexts) if conditioned else anywhere
        if has(old, "stop") and new in ("tʃ", "tɕ", "c", "dʒ", "dʑ", "ɟ", "ts"):
            where = next_to(1, self.rng.choice(["front", "front", "high", "glide"]))
        return [({token: "" if new == GAP else token.replace(old, new) for token in alike}, where)]

    def series_change(self, inventory: Counter) -> list[Change]:
        """A change of a whole class of sounds, or of the shape of words."""
        rng = self.rng

        def each(feature: str, becomes: Callable[[str], str], share: float = 1.0) -> dict[str, str]:
            return {token: becomes(token) for token in inventory if has(token, feature) and rng.random() < share}

        def lost(feature: str, share: float = 1.0) -> dict[str, str]:
            return each(feature, lambda _: "", share)

        def marked(mark: str) -> dict[str, str]:
            return each("vowel", lambda token: token if mark in token else token + mark)

        some, vowel = rng.choice([0.4, 1.0]), rng.choice([t for t in inventory if has(t, "vowel")] or ["a"])
        trait = rng.choice(sorted({t for token in inventory for t in sound(token).traits} - {"diphthong"}) or ["long"])
        nasal, onset, glottal = rng.choice("ŋn"), rng.choice("ʔʔhjw"), rng.choice("ʔh")
        before_coda_nasal = both(next_to(1, "nasal"), lambda word, at: in_coda(word, at + 1))
        aspirated = {stop: stop + "ʰ" for stop in VOICELESS_STOPS}
        open_syllable = both(both(next_to(-1, "consonant"), BEFORE_CONSONANT), next_to(2, "vowel"))
        kinds = [
            (4, [(each(trait, lambda token: sound(token).base), anywhere)]),
            (1.5, [(DEVOICED, rng.choice([anywhere, anywhere, INITIAL, FINAL]))]),
            (0.7, [({b: p + "ʰ" for b, p in DEVOICED.items() if p in aspirated}, anywhere)]),
            (0.7, [(aspirated, rng.choice([anywhere, INITIAL])), (DEVOICED, anywhere)]),
            (0.5, [(aspirated, rng.choice([anywhere, INITIAL]))]),
            (1.2, [({p: b for b, p in DEVOICED.items()}, rng.choice([INTERVOCALIC, INTERVOCALIC, anywhere]))]),
            (0.7, [({"b": "β", "d": "ð", "g": "ɣ"}, INTERVOCALIC)]),
            (0.4, [({"pʰ": "f", "kʰ": "x", "tsʰ": "s", "tʃʰ": "ʃ", "tɕʰ": "ɕ"}, anywhere)]),
            (1.0, [(lost("glottal"), anywhere)]),
            (0.3, [({"b": "ᵐb", "d": "ⁿd", "g": "ᵑg"}, anywhere)]),
            (2.2, [(lost("vowel", some), both(FINAL, after_first_syllable))]),
            (1.0, [(lost("vowel", some), both(open_syllable, rng.choice([anywhere, after_first_syllable])))]),
            (0.3, [(lost("vowel", some), both(INITIAL, lambda word, _: vowels(word) > 1))]),
            (2.2, [(lost(rng.choice(["consonant", "stop", "nasal", "obstruent"])), rng.choice([FINAL, in_coda]))]),
            (0.8, [(each("stop", lambda _: "ʔ"), FINAL)]),
            (0.8, [(each("nasal", lambda _: nasal), FINAL)]),
            (0.9, [(marked("\u0303"), before_coda_nasal), (lost("nasal"), in_coda)]),
            (0.4, [(marked("\u0303"), next_to(rng.choice([1, -1]), "nasal"))]),
            (0.8, [(lost(rng.choice(["obstruent", "consonant"]), some), BEFORE_CONSONANT)]),
            (0.9, [(lost(rng.choice(["liquid", "glide"])), next_to(-1, "consonant"))]),
            (0.4, [(each("liquid", lambda _: "j"), next_to(-1, "consonant"))]),
            (0.8, [(marked("ː"), rng.choice([FINAL, open_syllable, lambda w, at: not after_first_syllable(w, at)]))]),
            (0.6, [(each("vowel", lambda _: "ə", some), after_first_syllable)]),
            (0.7, [(each("vowel", lambda t: f"{onset} {t}", some), INITIAL)]),
            (0.3, [(each("vowel", lambda t: f"{t} {glottal}", some), FINAL)]),
            (0.5, [(each("consonant", lambda t: f"{t} {vowel}"), rng.choice([FINAL, BEFORE_CONSONANT]))]),
            (0.2, [(each("obstruent", lambda t: f"{glottal} {t}"), INTERVOCALIC)]),
            (1.3, [(dict([rng.choice([("e", "j e"), ("o", "w o"), ("i", "ei"), ("u", "ou"), ("i", "ai"), ("u", "au"),
                                      ("e", "e i"), ("o", "o u")])]), rng.choice([anywhere, *VOWEL_CONTEXTS[:4]]))]),
            (0.7, [({"a": rng.choice("ɔoɑ"), "ɔ": "o", "o": "u"}, rng.choice([anywhere, FINAL]))]),
            (0.8, [({"e": "i", "o": "u", "ɛ": "e", "ɔ": "o"}, rng.choice([anywhere, *VOWEL_CONTEXTS[:4]]))]),
        ]  # fmt: skip
        return rng.choices([changes for _, changes in kinds], [weight for weight, _ in kinds])[0]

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
        for _ in self.times(self.changes * length) if words else ():
            inventory = inventory_of(words)
            changes = (self.listed_change if rng.random() < 0.66 else self.series_change)(inventory)
            if len(self.tendencies) < self.changes:
                self.tendencies.append(changes)
            elif rng.random() < self.drift:
                changes = self.tendencies[int(len(self.tendencies) * rng.random() ** 3)]
            for becomes, where in changes:
                words = self.applied(words, becomes, where, 1 - 3 * self.noise * rng.random())
        return {cogid: self.blurred(word, length) for cogid, word in words.items()} or lexicon

    def piece(self, word: Word) -> Word:
        return [token for token in word[-self.rng.choice([1, 2, 2, 3]) :] if token != "+"]

    def applied(self, words: dict[int, Word], becomes: dict[str, str], where: Test, reach: float) -> dict[int, Word]:
        changed = dict(words)
        for cogid, word in words.items():
            if not becomes.keys().isdisjoint(word) and self.rng.random() < reach:
                new = " ".join(becomes[t] if t in becomes and where(word, at) else t for at, t in enumerate(word))
                changed[cogid] = new.strip(" +").split() if vowels(new.split()) else word
        return changed

    def blurred(self, word: Word, length: float) -> Word:
        """Sporadic changes, which have no favoured direction."""
        chance = self.noise * length
        return [self.pick(neighbours(t)) if self.rng.random() < chance * (1 + has(t, "vowel")) else t for t in word]

    def transcribed(self, words: dict[int, Word]) -> dict[int, Word]:
        for _ in self.times(1):
            old, new = self.rng.sample(self.rng.choice(HABITS.split(",")).split(), 2)
            words = self.applied(words, {old: new}, anywhere, 1.0)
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
