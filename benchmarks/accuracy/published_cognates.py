"""The published methods of cognate detection, on lists in IPA and on practical spellings.

Usage: python benchmarks/accuracy/published_cognates.py DATA [METHOD ...]
"""

import sys
from pathlib import Path

import numpy as np
from scipy.stats import hypergeom

from urform.analysis.evaluation import b_cubed
from urform.cognates import find_cognates
from urform.cognates.published import bayes, multigram
from urform.cognates.published.comparison import language_pairs
from urform.core.wordlist import Wordlist
from urform.formats.tables import read_records
from urform.formats.wordlists import read

#: Table 6 of Cysouw and Jung (2007).
ENGLISH_RUSSIAN = "r:р n:н l:л s:с t:т m:м o:о k:ть p:п i:и a:а u:у c:к e:е b:б w:в d:д"


def spelled(path, *languages):
    """Letter by letter. As in the paper, phrases and words of over twelve letters are left out."""
    rows = [
        [language, number, " ".join(form.lower().replace("\u0301", ""))]
        for number, row in enumerate(read_records(path, [language.upper() for language in languages]))
        for language in languages
        for form in row[language.upper()].split(" / ")
        if 0 < len(form) <= 12 and " " not in form
    ]
    return Wordlist.from_rows(rows)


def polish_russian(folder):
    path = folder / "polish_russian.tsv"
    words, judged = spelled(path, "Polish", "Russian"), read_records(path, ["COGNATE"]).column("COGNATE")
    for degree in [(0, 1), (0, 2)]:
        found = bayes(words, degree=degree).similarities
        cognate = np.array([judged[int(words["CONCEPT"][row])] == "1" for row in found.pairs[:, 0]])
        chosen, total = found.values > found.threshold, judged.count("1")
        hits = np.cumsum(cognate[np.argsort(-found.values, kind="stable")])
        reached = np.searchsorted(hits, 0.8 * total)
        print(
            f"bayes {degree}: precision {cognate[chosen].mean():.3f}, recall {cognate[chosen].sum() / total:.3f};",
            f"precision at 80% recall {hits[reached] / (reached + 1):.3f}",
        )


def above_chance(words):
    (languages,) = language_pairs(words, synonyms=False, evidence=False)
    spellings = np.char.replace(words["TOKENS"], " ", "")[languages.pairs]
    for link in ENGLISH_RUSSIAN.split():
        a, b = (np.char.find(spellings, link.split(":")) >= 0).T
        if hypergeom.sf((a & b).sum() - 1, len(a), a.sum(), b.sum()) < 0.05:
            yield link


def letter_pairs(folder):
    english = spelled(folder / "northeuralex_spelling.tsv", "English", "Russian")
    iberian = spelled(folder / "ids_spanish_portuguese.tsv", "Portuguese", "Spanish")
    print("Of the paper's pairs, in translations more often than by chance (p < 0.05):", *above_chance(english))
    for share in (0.02, 0.01):
        links, wanted = (
            multigram(english, least_share=share, evidence=True).correspondences,
            set(ENGLISH_RUSSIAN.split()),
        )
        found, best = {f"{c.a}:{c.b}" for c in links}, {c.a: f"{c.a}:{c.b}" for c in reversed(links)}
        print(f"English-Russian at {share:.0%}: {len(wanted & found)} of the paper's {len(wanted)} pairs,", end=" ")
        print(len(wanted & set(best.values())), "as the letter's best link; missing", *sorted(wanted - found))
        unlike = [c for c in multigram(iberian, least_share=share, evidence=True).correspondences if c.a != c.b]
        print(f"Portuguese-Spanish at {share:.0%}:", *(f"{c.a}:{c.b} {c.uses:.0f} {c.score:.2f};" for c in unlike[:8]))


def cognate_lists(folder, methods):
    scores = []
    print("list", *methods, sep="\t")
    for path in sorted(path for path in folder.glob("*.tsv") if ".languages" not in path.name):
        words = read(path)
        unjudged = words.without_columns("COGID", "COGIDS")
        found = [find_cognates(unjudged, method=method) for method in methods]
        scores.append([b_cubed(words["COGID"], sets["COGID"])[2] for sets in found])
        print(path.stem, *(f"{score:.3f}" for score in scores[-1]), sep="\t")
    print("mean", *(f"{score:.3f}" for score in np.mean(scores, axis=0)), sep="\t")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    polish_russian(data / "orthography")
    letter_pairs(data / "orthography")
    cognate_lists(data / "cognates" / "dev", sys.argv[2:] or ["sca", "lexstat", "bayes", "multigram"])
