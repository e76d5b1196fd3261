"""The studies behind docs/dialects.md: the choice of the default distance, and the pair HMM.

python benchmarks/accuracy/dialects.py default DATA/dialects
python benchmarks/accuracy/dialects.py hmm DATA/dialects
"""

import argparse
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from urform import dialects
from urform.core.distances import Distances
from urform.dialects import adjustment, hmm
from urform.dialects.geography import site_map
from urform.dialects.measures import form_distances, sound_comparer
from urform.dialects.parameters import correlation, local_incoherence, matrix_correlation
from urform.dialects.segments import segmented
from urform.dialects.sums import sum_items
from urform.formats.tables import read_records

LEAST_CORRELATION = 0.85
PAPERS_VOWELS = "iɪyʏɛaɑɔu"


def candidates(atlas: dialects.Atlas) -> Iterator[tuple[str, np.ndarray]]:
    forms = segmented(atlas.items)
    for method in ("levenshtein", "graded", "pmi"):
        compare = sound_comparer(forms, method, logarithmic=method == "graded")
        for normalise in (False, True):
            sums = sum_items(atlas, partial(form_distances, forms, compare, normalise))
            name, for_items = method + " normalised" * normalise, adjustment.for_missing_items(sums)
            yield name, sums.means()
            yield f"{name} + items", for_items
            yield f"{name} + items + level", adjustment.levelled(for_items)
            for share in (0.15, 0.3, 0.5, 0.7):
                yield (
                    f"{name} + items + level + blend {share}",
                    adjustment.blended(adjustment.levelled(for_items), share),
                )


def incoherence(atlas: dialects.Atlas, sites: Path):
    chart = site_map(atlas.sites, dialects.read_sites(sites))
    return lambda matrix: local_incoherence(chart.among(matrix), chart.kilometres())


def default(folder: Path) -> None:
    """Local incoherence over that of the best plain variant, for each candidate; then each atlas left out in turn."""
    baselines: dict[str, float] = {}
    for row in read_records(folder / "baselines.tsv", ["DATA", "LOCAL_INCOHERENCE"]):
        if row["LOCAL_INCOHERENCE"]:
            baselines[row["DATA"]] = min(float(row["LOCAL_INCOHERENCE"]), baselines.get(row["DATA"], np.inf))
    ratios: dict[str, list[float]] = {}
    correlations: dict[str, list[float]] = {}
    for name, baseline in baselines.items():
        atlas = dialects.read_atlas(folder / f"{name}.tsv")
        score = incoherence(atlas, folder / f"{name}.sites.tsv")
        plain = dialects.site_distances(atlas, method="plain", variants="mean").matrix
        for candidate, matrix in candidates(atlas):
            ratios.setdefault(candidate, []).append(score(matrix) / baseline)
            if name.startswith("dutch"):
                correlations.setdefault(candidate, []).append(matrix_correlation(matrix, plain))
    print("CANDIDATE", *baselines, "MEAN", "R_GTRP", "R_RND", sep="\t")
    for candidate, row in ratios.items():
        print(candidate, *(f"{value:.3f}" for value in (*row, np.mean(row), *correlations[candidate])), sep="\t")
    allowed = [candidate for candidate in ratios if min(correlations[candidate]) >= LEAST_CORRELATION]
    held_out = []
    for index, name in enumerate(baselines):
        best = min(allowed, key=lambda candidate: np.delete(ratios[candidate], index).mean())
        held_out.append(ratios[best][index])
        print(f"Without {name}, the best is {best}; there it scores {held_out[-1]:.3f}")
    print(f"Mean on the atlases left out: {np.mean(held_out):.3f}")
    for name, sites in (("pennsylvania_lexical", "pennsylvania"), ("rutul_categorical", "rutul_categorical")):
        atlas = dialects.read_atlas(folder / f"{name}.tsv")
        score = incoherence(atlas, folder / f"{sites}.sites.tsv")
        found = {method: score(dialects.site_distances(atlas, method=method).matrix) for method in ("riv", "wiv", None)}
        print(name, *(f"{method or 'riv adjusted'} {value:.3f}" for method, value in found.items()), sep="\t")


def pair_hmm(folder: Path) -> None:
    atlas = dialects.read_atlas(folder / "dutch_gtrp.tsv")
    forms = segmented(atlas.items, diacritics=False)
    model = hmm.train(forms)
    print(f"Trained after {time.process_time():.0f} processor seconds")
    print(f"{len(model.symbols)} sounds; log odds per pair at each full pass: {np.round(model.likelihoods, 6)}")
    score = incoherence(atlas, folder / "dutch_gtrp.sites.tsv")
    levenshtein = dialects.site_distances(atlas, method="levenshtein", diacritics=False).matrix
    print(f"levenshtein: local incoherence {score(levenshtein):.3f}")
    for name in ("viterbi-odds", "forward-odds", "viterbi", "forward"):
        matrix = sum_items(
            atlas, partial(form_distances, forms, partial(model.form_distances, score=name), False)
        ).means()
        print(
            f"{name}: r with Levenshtein {matrix_correlation(matrix, levenshtein):.3f}, incoherence {score(matrix):.3f}"
        )
    acoustic = dialects.formant_distances(dialects.read_formants(folder / "dutch_vowel_formants.tsv"))
    kept = [acoustic.names.index(vowel) for vowel in PAPERS_VOWELS]
    for vowels in (Distances(tuple(PAPERS_VOWELS), acoustic.matrix[np.ix_(kept, kept)]), acoustic):
        pairs, scores, distances = model.beside(vowels)
        print(f"{len(vowels)} vowels, {len(pairs)} pairs: r with formants {correlation(scores, distances):.3f}")


if __name__ == "__main__":
    studies = {"default": default, "hmm": pair_hmm}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    studies[arguments.study](arguments.folder)
