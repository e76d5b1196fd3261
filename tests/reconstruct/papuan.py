"""Lists for the tests, among them one with the correspondences of Gilman's section 4.1.1.1. Its words are made up."""

import random

from urform.core.wordlist import Wordlist
from urform.formats.newick import parse_newick

LANGUAGES = ("Aroma", "Hula", "Sinaugoro")
RIGHT_TREE = parse_newick("((Aroma,Hula),Sinaugoro);")
HEADER = ("DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT")

# Each proto-consonant's reflexes, and how common it is. *ɣ is lost in Hula at the start of a word.
CONSONANTS = {
    "p": ("ppp", 0), "b": ("ppb", 12), "t": ("--t", 14), "k": ("kkk", 6), "g": ("kkg", 8), "d": ("rrd", 4),
    "ð": ("ð--", 5), "ɣ": ("ɣɣɣ", 18), "w": ("-ɣɣ", 12), "m": ("mmm", 16), "n": ("nnn", 14), "l": ("lll", 14),
    "r": ("rrr", 12), "v": ("vvv", 8),
}  # fmt: skip


def aligned_list(sets, languages=LANGUAGES):
    """From each set's aligned words, a letter to a cell. None is a missing word."""
    rows = [
        (language, f"concept {cogid}", " ".join(cell for cell in word if cell != "-"), cogid, " ".join(word))
        for cogid, words in enumerate(sets, 1)
        for language, word in zip(languages, words, strict=True)
        if word
    ]
    return Wordlist.from_rows(rows, HEADER)


def with_known(words, forms):
    rows = [("Proto", f"concept {cogid}", " ".join(form), cogid, "") for cogid, form in forms.items()]
    return Wordlist.from_rows([*zip(*map(words.__getitem__, HEADER), strict=True), *rows], HEADER)


def etyma(seed=0, count=82):
    rng, weights = random.Random(seed), [weight for _, weight in CONSONANTS.values()]

    def syllable():
        return rng.choices(list(CONSONANTS), weights)[0] + rng.choice("aaaeiiouu")

    words = ["".join(syllable() for _ in range(rng.choice([2, 2, 3]))) for _ in range(count - 2)]
    return [*words, "pune", "kopi"]  # as in the thesis, only two words have p in all three languages


def reflexes(etymon):
    columns = [CONSONANTS[letter][0] if letter in CONSONANTS else 3 * letter for letter in etymon]
    if etymon[0] == "ɣ":
        columns[0] = "ɣ-ɣ"
    return ["".join(word) for word in zip(*columns, strict=True)]


def papuan(seed=0, count=82):
    return aligned_list(map(reflexes, etyma(seed, count)))


def ancestors_by_pattern(found):
    sounds = {}
    for form in found:
        for column, *cells in zip(form.columns, *form.aligned.rows, strict=True):
            sounds.setdefault("".join(cells), set()).add(column.sound)
    return sounds
