"""How natural a change is in its context: voicing is cheap between vowels, and devoicing dear there.

`naturalness` gives the cost of the change itself. Reconstruction and the search for laws both add these to it.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from urform.laws.model import Sounds
from urform.laws.notation import parse_law
from urform.laws.search import layout as at
from urform.sounds import GAP, Sound, chart, sound
from urform.sounds.features import features_of

PLACES = {
    "SELF": at.FIRST, "L": at.LEFT, "R": at.RIGHT, "L2": at.LEFT_2, "R2": at.RIGHT_2, "LV": at.LEFT_VOWEL,
    "RV": at.RIGHT_VOWEL, "LC": at.LEFT_CONSONANT, "RC": at.RIGHT_CONSONANT, "LV2": at.LEFT_VOWEL_2,
    "ONSET": at.ONSET,
}  # fmt: skip
_STRICTURES = {"stop": 3, "implosive": 3, "click": 3, "affricate": 2, "fricative": 1}
_PALATAL = ("postalveolar", "alveolopalatal", "palatal")


class Process(NamedTuple):
    name: str
    everywhere: float  #: what it adds to happen with no condition. A favouring environment takes that off again
    environments: tuple[tuple[int, Sounds, float], ...]  #: slot, class, and what it adds


@cache
def processes() -> tuple[Process, ...]:
    found = []
    for line in Path(__file__).with_name("processes.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            head, *parts = line.split(" | ")
            environments = ((*placed_class(text), float(cost)) for text, cost in (p.rsplit(" ", 1) for p in parts))
            found.append(Process(head.split()[0], float(head.split()[1]), tuple(environments)))
    return tuple(found)


@cache
def placed_class(text: str) -> tuple[int, Sounds]:
    """`R [+front]` as a slot and its class."""
    place, name = text.split(" ", 1)
    (sounds,) = parse_law(f"a > b / _ {name}").environment[0][0].right
    assert isinstance(sounds, Sounds)
    return PLACES[place], sounds


def favouring(tokens: Sequence[str]) -> np.ndarray:
    """(processes, slots, tokens): what each token adds to the cost of each process, if it stands in that slot."""
    return np.stack([_favouring(token) for token in tokens], -1)


@lru_cache(maxsize=65536)
def _favouring(token: str) -> np.ndarray:
    found = np.zeros((len(processes()), at.SLOTS), np.float32)
    for row, process in zip(found, processes(), strict=True):
        for slot, sounds, cost in reversed(process.environments) if token else ():
            if sounds.accepts(token):
                row[slot] = cost
    return found


@lru_cache(maxsize=262144)
def processes_of(old: str, new: str) -> tuple[int, ...]:
    """The positions in `processes()` of those that make up the change. `-` is no sound."""
    return tuple(sorted({_numbers()[name] for name in _named(sound(old), sound(new))})) if old not in (new, GAP) else ()


@lru_cache(maxsize=65536)
def mixture(kinds: tuple[int, ...]) -> np.ndarray:
    """Weights of all processes. One fitting environment does much to explain a change that is several at once."""
    weights = np.zeros(len(processes()), np.float32)
    weights[list(kinds)] = max(len(kinds), 1) ** -0.6
    return weights


@cache
def _numbers() -> dict[str, int]:
    return {process.name: number for number, process in enumerate(processes())}


def _named(a: Sound, b: Sound) -> Iterator[str]:
    if a.kind == "tone":
        yield "tone-split"
    elif b.text == GAP:
        yield "vowel-loss" if a.kind == "vowel" else "consonant-loss"
        yield from ["glide-loss"] * ("glide" in a.features)
    elif a.kind != b.kind:
        yield "gliding" if a.kind == "vowel" else "vocalisation"
    elif a.kind == "vowel":
        yield from _of_vowels(a, b)
    elif a.kind == "consonant":
        yield from _of_consonants(a, b)


def _either(before: float, after: float, up: str, down: str = "") -> list[str]:
    return [up] if after > before else [down] if after < before and down else []


def _of_vowels(a: Sound, b: Sound) -> Iterator[str]:
    yield from _either("nasalized" in a.traits, "nasalized" in b.traits, "nasalisation", "denasalisation")
    if ("diphthong" in a.traits) != ("diphthong" in b.traits):
        yield from ["breaking"] * ("diphthong" in b.traits)
        return
    yield from _either("long" in a.traits, "long" in b.traits, "lengthening", "shortening")
    if b.base in "əɐ" and a.base != b.base:
        yield "reduction"
        return
    was, now = (max(n for n, name in enumerate(chart.BACKNESSES) if name in features_of(s.text)) for s in (a, b))
    yield from _either(chart.HEIGHTS.index(a.height), chart.HEIGHTS.index(b.height), "lowering", "raising")
    yield from _either(was, now, "backing", "fronting")
    yield from _either(a.rounded, b.rounded, "rounding", "unrounding")


def _of_consonants(a: Sound, b: Sound) -> Iterator[str]:
    if "obstruent" in a.features and "obstruent" in b.features and b.place != "glottal":
        yield from _either(a.voiced, b.voiced, "voicing", "devoicing")
    yield from _either("aspirated" in a.traits, "aspirated" in b.traits, "aspiration", "deaspiration")
    yield from _either("long" in a.traits, "long" in b.traits, "gemination")
    yield from _either(_is_labial(a), _is_labial(b), "labialisation", "delabialisation")
    assibilated = a.manner == "stop" and (b.manner == "affricate" or "sibilant" in b.traits) and not _is_palatal(a)
    moved = _either(_is_palatal(a), _is_palatal(b), "palatalisation", "depalatalisation")
    if assibilated or (a.place == "velar" and b.place == "dental"):
        yield "palatalisation"
    elif a.manner == "affricate" and b.manner == "stop":
        yield "depalatalisation"
    elif moved == ["palatalisation"] and b.base != "j":
        yield from moved
    elif b.place == "glottal":
        yield "debuccalisation"
    elif a.manner == b.manner == "nasal":
        yield from moved or {"velar": ["velar-nasal"], "alveolar": ["coronal-nasal"]}.get(b.place, [])
    elif "nasal" in (a.manner, b.manner):
        yield "nasalisation" if b.manner == "nasal" else "denasalisation"
    else:
        yield from moved
        yield from ["retraction"] * (a.place == "velar" and (b.place == "uvular" or b.base == "x"))
        yield from _either(_STRICTURES.get(a.manner, 0), _STRICTURES.get(b.manner, 0), "fortition", "lenition")


def _is_palatal(s: Sound) -> bool:
    return s.place in _PALATAL or "palatalized" in s.traits


def _is_labial(s: Sound) -> bool:
    return "labial" in s.features or "labialized" in s.traits


@lru_cache(maxsize=262144)
def insertion_cost(new: str, left: str, right: str) -> float:
    """Of a law that adds this sound between these two, of which `#` is the edge and an empty one is any sound."""
    own, before, after = (
        features_of(token) if token and token != "#" else frozenset([token]) for token in (new, left, right)
    )
    high = bool({"glide", "high"} & own)
    colour = "rounded" if {"rounded", "labiovelar"} & own else "front" if {"front", "palatal"} & own else "central"
    costs = [9.0]
    if "vowel" in after and {"#", "vowel"} & before:  # a consonant fills an empty onset
        costs += [3.5] * ("glottal" in own) + [3.0 if colour in after | before else 5.0] * ("glide" in own)
        costs += [6.5] * ("consonant" in own)
    if high and colour in after and "mid" in after:  # breaking
        costs.append(3.0 if "long" in after or "open-mid" in after else 4.0)
    if "vowel" in own and ({"long", "high"} <= after or {"long", "high"} <= before or {"long", "mid"} <= before):
        costs.append(4.0)
    if high and colour in before and "vowel" in before:
        costs.append(3.5 if "long" in before else 5.5)
    if "vowel" in own and {"#", "consonant"} & before and {"#", "consonant"} & after:
        costs.append(3.5 if sound(new).base in "əɨɯ" else 4.5)
    if "#" in after and "vowel" in before and ("glottal" in own or new == "ŋ"):
        costs.append(4.5)
    if "stop" in own and {"nasal", "sibilant"} & before and {"liquid", "sibilant"} & after:
        costs.append(3.5)
    traces = {"nasalized": "nasal", "palatalized": "palatal", "palatal": "palatal", "labialized": "labiovelar"}
    if any(trait in before and name in own for trait, name in traces.items()):  # one sound unpacks into two
        costs.append(3.5)
    return min(costs)
