"""Simulate the words of a text in an agglutinating language, with their true morphs.

python scripts/simulate_words.py > src/urform/examples/simulated_words.tsv
"""

import random
from collections import Counter

CONSONANTS = "ktlmnsrdpvhgb"
# Each slot is filled with some probability. A and U follow the root's vowels.
NOUN = [(0.15, "lUk sUs gA"), (0.25, "lAr"), (0.3, "Un Um mUs"), (0.55, "dA nU kA dAn hA vAt"), (0.06, "pA kUn")]
VERB = [(0.2, "tUr Ul"), (0.15, "mA"), (1, "dU Ur mUk sAk bAn"), (0.6, "m n vUs lAr"), (0.06, "pA kUn")]


def simulate(roots, tokens, seed=0):
    """Each word's morphs, parted by spaces, with its count."""
    rng = random.Random(seed)

    def skewed(options, flatness=1, k=1):
        return rng.choices(options, [1 / (rank + flatness) for rank in range(len(options))], k=k)

    def root():
        vowels = rng.choice(["aaou", "eeiy"])
        syllables = [(*skewed(CONSONANTS, 3, 2), rng.choice(vowels)) for _ in range(rng.choice([1, 2, 2, 2, 3]))]
        return "".join(onset + vowel + coda * (rng.random() < 0.35) for onset, coda, vowel in syllables)

    lexicon = [own for own in dict.fromkeys(root() for _ in range(roots)) if len(own) > 2]
    counts = Counter()
    for number in skewed(range(len(lexicon)), 10, tokens):
        is_verb, morphs = number % 4 == 0, [lexicon[number]]
        if number % 4 == 1 and rng.random() < 0.3:
            morphs.append(lexicon[(7 * number + rng.randrange(3)) % (len(lexicon) // 10)])
        harmony = str.maketrans("AU", "au" if set(morphs[-1]) & set("aou") else "ei")
        for probability, suffixes in VERB if is_verb else NOUN:
            if rng.random() < probability:
                suffix = skewed(suffixes.split())[0].translate(harmony)
                morphs.append(suffix[1:] if suffix[0] in "aeiu" and morphs[-1][-1] in "aeiouy" else suffix)
        counts[" ".join(["ne"] * (is_verb and rng.random() < 0.2) + morphs)] += 1
    return counts


if __name__ == "__main__":
    print("WORD\tCOUNT\tSEGMENTS")
    rows = {}
    for morphs, count in simulate(400, 4000).most_common():
        rows.setdefault(morphs.replace(" ", ""), f"{count}\t{morphs}")
    print("\n".join(f"{word}\t{row}" for word, row in rows.items()))
