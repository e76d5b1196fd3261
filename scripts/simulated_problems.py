"""Classroom problems: invented words, handed down by the laws of `problems.txt`, with a few irregular ones."""

import random
from pathlib import Path

from ancestor_lists import Family, family_of

from urform.core.wordlist import Wordlist
from urform.laws import apply_laws, parse_laws
from urform.sounds import feature_distances, segment, sound
from urform.trees import find_tree

_IN_LOANS = {"consonant": ["p", "t", "k", "b", "d", "g", "f", "s", "z", "tʃ", "m", "n", "l", "r"], "vowel": "aaeiou"}
_HOMORGANIC = {"labial": "m", "dorsal": "ŋ"}


def problem_texts() -> dict[str, str]:
    blocks = Path(__file__).with_name("problems.txt").read_text(encoding="utf-8").split("\n@ ")[1:]
    return dict(block.split("\n", 1) for block in blocks)


def etymon(shape: str, sounds: dict[str, list[str]], habits: dict, rng: random.Random) -> tuple[str, ...]:
    """G is a geminate, NT a nasal with its stop, R a liquid, and F an ending."""

    def drawn(options: list[str]) -> str:
        """Each sound favours some places in the word and shuns others, as in a real vocabulary."""
        last = not shape[at + 1 :].strip("T")
        place = min(len(word), 2), last, bool(word) and sound(word[-1]).kind
        liking = [habits.setdefault((text, place), rng.gammavariate(0.9, 1)) for text in options]
        return rng.choices(options, [own / (rank + 7) for rank, own in enumerate(liking)])[0]

    stops, word = [text for text in sounds["C"] if text in "ptkbdgʈ"], []
    for at, slot in enumerate(shape := shape.replace("+", "").replace("NT", "M")):
        if slot == "G":
            word += [drawn([*stops, "l", "n"])] * 2
        elif slot == "M":
            stop = drawn(stops)
            nasal = next((own for name, own in _HOMORGANIC.items() if name in sound(stop).features), "n")
            word += [nasal if nasal in sounds["C"] else "n", stop]
        elif slot == "F":
            word += segment(rng.choice(sounds["F"]))
        elif slot == "R" or (shape[:2] == "CC" and at == 1):
            word[-1:] = [drawn(stops), drawn([text for text in sounds["C"] if text in "rl"])]
        elif slot == "C" and shape[at + 1 : at + 2] == "C" and at:
            word.append(drawn([text for text in sounds["C"] if text in "rlsnhk"]))
        else:
            word.append(drawn(sounds[slot]))
    return tuple(word)


def etyma_of(name: str, rng: random.Random) -> list[tuple[str, ...]]:
    *lists, shapes = (line.split() for line in problem_texts()[name].split("\n==")[0].splitlines())
    sounds, habits = {own[0]: own[1:] for own in lists}, {}
    return list(dict.fromkeys(etymon(rng.choice(shapes), sounds, habits, rng) for _ in range(rng.randint(60, 80))))


def problem(name: str, seed: int) -> Family:
    laws, rng = parse_laws("==" + problem_texts()[name].split("\n==", 1)[1]), random.Random(f"{name} {seed}")
    etyma = etyma_of(name, rng)
    return handed_down(name, etyma, {own: apply_laws(laws, etyma, own) for own in laws.doculects}, rng)


def late_loan(words: dict[str, list], rng: random.Random) -> tuple[tuple[str, ...], dict[str, tuple[str, ...]]]:
    """A word that every daughter borrowed. Most give a sound that they lack their nearest one."""
    shape = [sound(text).kind for text in rng.choice(rng.choice(list(words.values())))]
    source, borrowed = tuple(rng.choice(_IN_LOANS.get(kind, "¹")) for kind in shape), {}
    for language, own in words.items():
        known = sorted({text for word in own for text in word})
        nearest = (known[(feature_distances([text, *known])[0, 1:]).argmin()] for text in source)
        borrowed[language] = tuple(new if rng.random() < 0.8 else old for old, new in zip(source, nearest, strict=True))
    return source, borrowed


def handed_down(name: str, etyma: list, words: dict[str, list], rng: random.Random) -> Family:
    """With gaps, loans, affixes and slips, as an exercise has them. The tree is inferred."""
    rows, loans = [], [late_loan(words, rng) for _ in range(rng.choice([0, 1, 2, 3]))]
    etyma = [*etyma, *(source for source, _ in loans)]
    words = {language: [*own, *(forms[language] for _, forms in loans)] for language, own in words.items()}
    for cogid in range(len(etyma)):
        for language, own in words.items():
            word, chance = list(own[cogid]), rng.random()
            if chance < 0.01:
                word = list(rng.choice(list(words.values()))[cogid])
            elif chance < 0.02:
                affix = [text for text in rng.choice(own)[:2] if sound(text).kind != "tone"]
                word = affix + word if rng.random() < 0.4 else word + affix
            elif chance < 0.035 and word:
                at = rng.randrange(len(word))
                word[at] = rng.choice([t for other in own for t in other if sound(t).kind == sound(word[at]).kind])
            if word and rng.random() > 0.13:
                rows.append((language, cogid, " ".join(word), cogid + 1))
    daughters = Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))
    return family_of(name, daughters, find_tree(daughters), dict(enumerate(etyma, 1)))
