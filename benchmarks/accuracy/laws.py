"""Accuracy of found laws on simulated languages or, given the data, on real ones.

python benchmarks/accuracy/laws.py [DATA]
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from urform.core.wordlist import Wordlist
from urform.formats.wordlists import read
from urform.laws import apply_laws, derive, find_laws
from urform.laws.simulation import random_cascade, random_words, simulate_family

SEEDS = range(1000, 1100)  # not those on which the prices were chosen


def unseen_words(seed):
    random = np.random.default_rng(seed)
    etyma = random_words(800, random)
    cascade, reflexes = random_cascade(etyma, 10, random)
    forms = {"Proto": etyma[:300], "A": reflexes[:300]}
    rows = [(name, n, " ".join(form), n) for name, each in forms.items() for n, form in enumerate(each, 1)]
    laws = find_laws(Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID")))
    exact = np.mean([a == b for a, b in zip(apply_laws(laws, etyma[300:], "A"), reflexes[300:], strict=True)])
    return exact, len(laws.of("A")), len(cascade)


def reasons(seed):
    """Plant loans from a relative and unrelated words in one language, and see what they are taken for."""
    family, random = simulate_family(6, 300, replacement=0, seed=seed), np.random.default_rng(seed)
    words, planted = family.with_ancestor(), {}
    tokens = list(words["TOKENS"])
    for row in random.choice(300, 20, replace=False).tolist():
        kind = "loan" if len(planted) % 2 else "false cognate"
        tokens[row] = words["TOKENS"][row + 300 * random.integers(1, 6) if kind == "loan" else (row + 1) % 300]
        planted[row + 1] = kind
    words = words.with_columns(TOKENS=tokens)
    language = derive(words, find_laws(words)).languages[words.doculects[0]]
    return Counter((planted.get(word.word_id, "neither"), word.diagnosis.reason) for word in language.exceptions)


def regularity(words):
    """Of laws found on four fifths of the etyma: all, those that the other words meet, and those that fail a third."""
    seen = words.cogids % 5 > 0
    tested = derive(words.take(~seen), find_laws(words.take(seen)))
    laws = [each for _, evidence in tested.sections for each in evidence if not each.law.affix]
    met = [each for each in laws if each.support or each.exceptions]
    return len(laws), len(met), sum(2 * len(each.exceptions) > len(each.support) for each in met)


def latin_to_french(path):
    pairs = [line.split("\t")[:2] for line in path.read_text("utf-8").replace("ˌ", "").splitlines()[1:]]
    rows = [
        (name, n, word, n)
        for n, pair in enumerate(pairs, 1)
        for name, word in zip(("Proto", "French"), pair, strict=True)
    ]
    words = Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))
    laws = find_laws(words.take(seen := words.cogids % 5 > 0))
    print(derive(words.take(seen), laws).annotated().text())
    print(f"Latin to French: {derive(words.take(~seen), laws).summary()}, all unseen")


def real_families(data):
    latin_to_french(data / "changes/latin_french_lexicon.tsv")
    counts = {path.stem: regularity(read(path)) for path in sorted(data.glob("reconstruction/dev/[a-z]*.tsv"))}
    for name, own in (counts | {"all": np.sum(list(counts.values()), 0)}).items():
        print("{}: {} laws; unseen words meet {}, and {} fail in over a third".format(name, *own))


def simulated():
    exact, found, true = np.array([unseen_words(seed) for seed in SEEDS]).T
    print(f"unseen words derived exactly: mean {exact.mean():.1%}, least {exact.min():.1%}")
    print(f"cascades at 95% or more: {(exact >= 0.95).sum()} of {len(exact)}")
    print(f"laws found {found.mean():.1f}, true {true.mean():.1f}")
    for (planted, reason), count in sorted(sum(map(reasons, SEEDS[:10]), Counter()).items()):
        print(f"planted {planted}, offered as {reason}: {count}")


if __name__ == "__main__":
    real_families(Path(sys.argv[1])) if sys.argv[1:] else simulated()
