"""Simulate the examples of `urform ot script` and `urform inventories`.

Usage: python scripts/simulate_phonology.py src/urform/examples
"""

import random
import sys
import unicodedata
from pathlib import Path

from urform.core.table import Table
from urform.formats.tables import write_table

STOPS, VOICELESS, LIQUIDS = "ptkbdg", "ptk", {"ɭ": "l", "ɽ": "r"}


def simulated_word(draw, geminates, nasals):
    """Syllables as (onset, vowel, coda) in a language where the two named hypotheses are true."""
    syllables = []
    for index in range(length := draw.randint(2, 4)):
        medial = bool(syllables) and not syllables[-1][2] and syllables[-1][1] in "aiu"
        onset = draw.choice(STOPS + "mnslr" if medial or not index else STOPS)
        if medial and geminates == "H3a" and draw.random() < 0.4:
            onset += "ː"
        if medial and geminates == "H3c" and onset in "lr" and draw.random() < 0.6:
            onset = "ɭ" if onset == "l" else "ɽ"
        vowel, coda = draw.choice("aiu"), ""
        if index < length - 1 and draw.random() < 0.2:
            vowel, coda = (unicodedata.normalize("NFC", vowel + "\u0303"), "") if nasals == "H4a" else (vowel, "n")
        syllables.append((onset, vowel, coda))
    return syllables


def spelled(draw, syllables, geminates, slips):
    """In a syllabary that does not show voicing. A scribe may slip at each geminate, single consonant or nasal."""
    signs, open_vowel = [], ""
    for onset, vowel, coda in syllables:
        letter = LIQUIDS.get(onset, onset[0])
        if letter in STOPS:
            letter = STOPS[STOPS.index(letter) % 3 + draw.choice([0, 3])]
        doubled = onset[-1] in "ːɭɽ" or (geminates == "H3b" and onset in VOICELESS)
        if open_vowel and doubled != (draw.random() < slips):
            signs.append(open_vowel + letter)
        plain = unicodedata.normalize("NFD", vowel)[0]
        signs.append(letter + plain)
        open_vowel = "" if coda or plain != vowel else plain
        if not open_vowel and draw.random() >= slips:
            signs.append(plain + "n")
    return "-".join(signs)


def simulated_script(geminates="H3b", nasals="H4b", *, words=150, loans=0.5, slips=0.05, seed=1):
    """Rows of WORD, SPELLING, SOURCE and the TRUE form, with one or two spellings for a word."""
    draw, rows = random.Random(seed), []
    for number in range(1, words + 1):
        syllables = simulated_word(draw, geminates, nasals)
        form, borrowed = "".join(map("".join, syllables)), draw.random() < loans
        variants = dict.fromkeys(spelled(draw, syllables, geminates, slips) for _ in range(draw.randint(1, 2)))
        rows += [[str(number), spelling, form if borrowed else "", form] for spelling in variants]
    return Table(["WORD", "SPELLING", "SOURCE", "TRUE"], rows)


def simulated_inventories(languages=200, seed=1):
    """Series of sounds come together, a modified vowel implies the plain one, and any sound may be missing."""
    series = {"p t k m n": 1, "s": 0.85, "j w": 0.8, "l": 0.75, "b d g": 0.6, "r": 0.6, "h": 0.6, "ŋ": 0.5, "ʔ": 0.45,
              "f": 0.4, "tʃ ʃ": 0.35, "pʰ tʰ kʰ": 0.22, "pʼ tʼ kʼ": 0.12, "v z": 0.2, "q χ": 0.1}  # fmt: skip
    draw, rows = random.Random(seed), []
    for number in range(1, languages + 1):
        vowels = [
            v
            for group, p in {"i a u": 1, "e o": 0.65, "ɛ ɔ": 0.35, "ə": 0.15}.items()
            if draw.random() < p
            for v in group.split()
        ]
        marks = [mark for mark, share in (("\u0303", 0.2), ("ː", 0.15)) if draw.random() < share]
        vowels += [v + mark for mark in marks for v in vowels if v in "iau" or draw.random() < 0.6]
        consonants = [c for group, share in series.items() if draw.random() < share for c in group.split()]
        kept = [sound for sound in consonants + vowels if draw.random() > 0.03]
        rows.append([f"Simulated {number}", unicodedata.normalize("NFC", " ".join(kept))])
    return Table(["LANGUAGE", "SEGMENTS"], rows)


if __name__ == "__main__":
    write_table(Path(sys.argv[1]) / "simulated_cuneiform.tsv", simulated_script())
    write_table(Path(sys.argv[1]) / "simulated_inventories.tsv", simulated_inventories())
