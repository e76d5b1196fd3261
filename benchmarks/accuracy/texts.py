"""The accuracy of the methods for spellings and morphs.

Usage: python benchmarks/accuracy/texts.py DATA {measures,search,morphs,affixes} ...
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from urform import find_cognates, read
from urform.analysis.affixes import mark_affixes
from urform.analysis.evaluation import b_cubed
from urform.core.morphemes import morphemes_of
from urform.formats.running_text import words_of
from urform.texts import paradigms, spelling


def measures(data):
    train, dev = (spelling.read_pairs(data / "spelling" / f"german_ridges.{part}.tsv") for part in ("train", "dev"))
    names = ("stochastic", "levenshtein", "jaro-winkler", "bigram", "soundex")
    built = {name: spelling.spelling_measure(name, pairs=train) for name in names}
    lexicon = spelling.read_lexicon(data / "spelling" / "modern_german.txt")
    for name, *scores in spelling.evaluate_measures(dev, built, lexicon=lexicon).table().rows:
        print(name, *(f"{score:.3f}" for score in scores))


def search(data):
    """For 100 modern words of five letters or more: how many of their spellings are found, and how many others."""
    for name in ("german_ridges", "spanish_letters"):
        train, dev = (spelling.read_pairs(data / "spelling" / f"{name}.{part}.tsv") for part in ("train", "dev"))
        variants = defaultdict(set)
        for old, new in dev:
            if len(new) > 4 and words_of(old) == [old]:
                variants[new].add(old)
        text = {name: " ".join(dict.fromkeys(old for old, _ in dev))}
        for measure in ("stochastic", "levenshtein"):
            built, counts = spelling.spelling_measure(measure, pairs=train), np.zeros(3)
            for word in list(variants)[:: len(variants) // 100][:100]:
                found = set(spelling.find_variants(word, text, built).column("VARIANT"))
                counts += len(found & variants[word]), len(variants[word]), len(found)
            print(f"{name} {measure}: recall {counts[0] / counts[1]:.3f}, {counts[2] / 100:.1f} spellings a query")


def morphs(data):
    keys = {"english": ("segments", "morphemes"), "german": ("lemmas",), "spanish": ("morphemes", "lemmas")}
    keys |= {"hungarian": ("segments",), "mongolian": ("segments",)}
    for language, kinds in keys.items():
        answers = {kind: paradigms.read_analyses(data / "morphology" / f"{language}.{kind}.tsv") for kind in kinds}
        counts = paradigms.read_word_counts(data / "morphology" / f"{language}.words.tsv")
        counts = dict.fromkeys(answers.get("segments", ()), min(counts.values())) | counts
        for method in ("chains", "paramor"):
            found = paradigms.segment_words(counts, method=method)
            for kind, key in answers.items():
                for measure, words, *scores, _ in paradigms.score_segmentations(found, key).rows:
                    print(language, kind, method, measure, words, *(f"{score:.3f}" for score in scores))


def affixes(data):
    """B-cubed F of the cognates in the lists as they are, with boundaries marked, and with only the longest morph."""
    results = []
    for path in sorted((data / "cognates" / "dev").glob("*.nwk")):
        words = read(path.with_suffix(".tsv"))
        plain = words.without_columns("COGID")
        marked = mark_affixes(plain)
        cut = np.array(marked["TOKENS"]) != np.array(plain["TOKENS"])
        longest = [max(morphemes_of(cell), key=lambda morph: morph.count(" ")) for cell in marked["TOKENS"]]
        stems = plain.with_columns(TOKENS=np.where(cut, longest, plain["TOKENS"]))
        scores = [b_cubed(sets_of(words), sets_of(find_cognates(own)))[2] for own in (plain, marked, stems)]
        results.append([cut.mean(), *scores])
        print(path.stem, *(f"{value:.3f}" for value in results[-1]))
    print("mean", *(f"{value:.4f}" for value in np.mean(results, axis=0)))


def sets_of(words):
    return list(zip(words["CONCEPT"], words["COGID"], strict=True))


if __name__ == "__main__":
    for study in sys.argv[2:]:
        {own.__name__: own for own in (measures, search, morphs, affixes)}[study](Path(sys.argv[1]))
