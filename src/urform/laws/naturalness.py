"""How natural a sound change is, in its direction: b > p is not p > b."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from urform.sounds import GAP, Sound, feature_distances, sound

#: For each ancestor and reflex, how natural the change is, from 0 to 1. `-` is no sound.
Naturality = Mapping[tuple[str, str], float]

_UNLISTED, _PER_DISTANCE, _FORTITION = 3.6, 7.0, 0.6
_UNLISTED_LOSS, _INSERTION, _TONE_CHANGE, _MOST = 3.6, 6.0, 3.0, 10.0
_IMPLAUSIBLE = 7.5
_SHORT_BREAKING = 1.6
_CHAIN_DISCOUNT = 1.0  # the first step of a chain makes the second likelier
_STRENGTHS = {"stop": 3, "implosive": 3, "click": 3, "affricate": 2, "fricative": 1}

#: The cost of gaining a trait, and of losing it.
_TRAITS = {
    "long": (2.8, 1.4), "aspirated": (2.4, 2.4), "nasalized": (2.6, 1.8), "palatalized": (2.4, 1.8),
    "labialized": (3.2, 1.4), "prenasalized": (3.2, 1.4), "ejective": (3.6, 1.6), "glottalized": (3.6, 1.4),
    "preglottalized": (3.6, 1.2), "breathy": (3.0, 1.4), "devoiced": (3.0, 1.4), "diphthong": (0.4, 0.0),
}  # fmt: skip
_AS_VOWELS = str.maketrans("jwɥ", "iuy")
_OTHER_TRAIT = (2.4, 1.2)
_IN_THE_LETTER = {"sibilant", "lateral", "labiovelar", "cluster"}


def change_costs(symbols: Sequence[str], given: Naturality | None = None) -> np.ndarray:
    """(ancestor, reflex): minus the log odds of the change against no change. `given` overrides the pairs it lists."""
    marked = {
        row: _marked_changes()[key] for row, s in enumerate(symbols) if (key := phonetic_key(s)) in _marked_changes()
    }
    steps = sorted({reflex for reflexes in marked.values() for reflex in reflexes})
    costs, count = _costs_by_parts([*symbols, *steps]), len(symbols)
    further, costs = costs[count:, :count] - _CHAIN_DISCOUNT, costs[:count, :count]
    for row, reflexes in marked.items():
        firsts = np.array(list(reflexes.values()))[:, None]
        costs[row] = np.minimum(costs[row], (firsts + further[[steps.index(each) for each in reflexes]]).min(0))
    number = {symbol: position for position, symbol in enumerate(symbols)}
    for (ancestor, reflex), score in (given or {}).items():
        if ancestor in number and reflex in number:
            stays = (given or {}).get((ancestor, ancestor)) or 1.0
            costs[number[ancestor], number[reflex]] = -np.log(max(score / stays, np.exp(-_MOST)))
    return costs.astype(np.float32)


def _costs_by_parts(symbols: Sequence[str]) -> np.ndarray:
    """The cost of the change of letter, plus that of the marks. Two spellings of one sound are 1 apart."""
    sounds = [sound(symbol) for symbol in symbols]
    letters = [_letters(s) for s in sounds]
    numbers, table = _letter_costs(frozenset(letters) - {GAP, *_listed_letters()})
    costs = table[np.ix_(*[[numbers[letter] for letter in letters]] * 2)]
    real = np.array([symbol != GAP for symbol in symbols])
    marks, diphthong = np.zeros_like(costs), np.array(["diphthong" in s.traits for s in sounds])
    for trait in sorted({trait for s in sounds for trait in s.traits} - _IN_THE_LETTER):
        has, (gain, loss) = np.array([trait in s.traits for s in sounds]), _TRAITS.get(trait, _OTHER_TRAIT)
        change = gain * np.outer(~has, has) + loss * np.outer(has, ~has)
        if trait == "long":  # a diphthong is as heavy as a long vowel, and short vowels break less readily
            change = np.where(
                diphthong[:, None] | diphthong, _SHORT_BREAKING * np.outer(~has & ~diphthong, diphthong), change
            )
        marks += change
    costs += np.where(costs > 0, 0.5, 1.0) * marks * np.outer(real, real)
    costs = np.clip(costs, 1.0, _MOST)
    np.fill_diagonal(costs, 0.0)
    return costs


@cache
def listed_changes(name: str = "changes.txt") -> dict[tuple[str, str], float]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    rules = (line.split(" > ") for line in lines if not line.startswith("#"))
    return {(a, b): float(cost) for a, reflexes in rules for b, cost in map(str.split, reflexes.split(","))}


@cache
def _marked_changes() -> dict[tuple[str, frozenset[str]], dict[str, float]]:
    found: dict[tuple[str, frozenset[str]], dict[str, float]] = {}
    for (ancestor, reflex), cost in listed_changes("marked_changes.txt").items():
        found.setdefault(phonetic_key(ancestor), {})[reflex] = cost
    return found


def phonetic_key(symbol: str) -> tuple[str, frozenset[str]]:
    """What two spellings of one sound share."""
    return sound(symbol).base, sound(symbol).traits


@cache
def _listed_letters() -> list[str]:
    return sorted({letter for pair in listed_changes() for letter in pair} - {GAP})


@lru_cache(maxsize=64)
def _letter_costs(further: frozenset[str]) -> tuple[dict[str, int], np.ndarray]:
    """Each letter's number, and the costs: listed changes and chains of them, and for the rest a cost by distance."""
    listed, hubs = listed_changes(), _listed_letters()
    names = [*hubs, *sorted(further), GAP]
    number, sounds = {name: index for index, name in enumerate(names)}, [sound(name) for name in names]
    strength, tone = np.array([_strength(s) for s in sounds]), np.array([s.kind == "tone" for s in sounds])
    costs = _UNLISTED + _PER_DISTANCE * feature_distances(names) + _FORTITION * (strength[:, None] < strength)
    costs[np.ix_(tone, tone)] = _TONE_CHANGE
    costs[:, number[GAP]], costs[number[GAP]] = _UNLISTED_LOSS + 0.3 * strength, _INSERTION
    pairs, is_listed = tuple([number[pair[side]] for pair in listed] for side in (0, 1)), np.zeros(costs.shape, bool)
    costs[pairs], is_listed[pairs] = list(listed.values()), True
    chains = costs.copy()
    for hub in range(len(hubs)):
        np.minimum(chains, costs[:, [hub]] + costs[hub] - _CHAIN_DISCOUNT, out=chains)
    found = np.where(is_listed, costs, chains)
    np.fill_diagonal(found, 0.0)
    return number, found


def _letters(s: Sound) -> str:
    """`aj` changes as `ai` does."""
    return s.base.translate(_AS_VOWELS) if "diphthong" in s.traits else GAP if s.text == GAP else s.base


def _strength(s: Sound) -> int:
    return _STRENGTHS.get(s.manner, 0)


@lru_cache(maxsize=65536)
def change_cost(old: str, new: str) -> float:
    return float(change_costs([old, new])[0, 1])


def is_plausible(old: str, new: str) -> bool:
    """Whether one sound could have become the other in a few ordinary steps."""
    return change_cost(old, new) < _IMPLAUSIBLE


def is_epenthetic(new: str, initial: bool) -> bool:
    """Whether sound change adds such a sound at this edge of a word: a vowel, a glottal, or a glide at its start."""
    features = sound(new).features
    return bool({"vowel", "glottal", "tone"} & features) or ("glide" in features if initial else new == "ŋ")
