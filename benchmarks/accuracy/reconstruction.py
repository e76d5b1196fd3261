"""Every method of reconstruction against experts' proto-forms, and how the error falls as forms are given.

Usage: reconstruction.py DATA_FOLDER methods, or reconstruction.py DATA_FOLDER curve FIGURE.svg.
"""

import random
import sys
from pathlib import Path

import numpy as np
from rapidfuzz.distance.Levenshtein import distance

sys.path.insert(0, str(Path(__file__).parents[2] / "scripts"))
from ancestor_lists import Family, plain, reconstructed

from urform.figures.style import ACCENT, MUTED, drawing, save_figure
from urform.reconstruct import METHODS, Reconstruction, reconstruct

COUNTS = (0, 5, 10, 20, 40)
DRAWS, MOST_SETS = 2, 400


def edits(found: Reconstruction, family: Family, cogids) -> np.ndarray:
    """Each form's edit distance to the experts', tones aside."""
    return np.array([distance(plain(found.by_cogid[cogid].tokens), plain(family.ancestors[cogid])) for cogid in cogids])


def compare_methods(families: list[Family]) -> None:
    print("| List | Daughters | Sets |", " | ".join(f"`{method}`" for method in METHODS), "| Right | Claimed |")
    for family in families:
        found = [reconstruct(family.daughters, tree=family.tree, method=method) for method in METHODS]
        errors = [edits(each, family, family.ancestors) for each in found]
        cells = [family.name, len(family.daughters.doculects), len(family.ancestors)]
        cells += [f"{each.mean():.2f}" for each in errors]
        cells += [f"{(errors[0] == 0).mean():.0%}", f"{found[0].confidence:.0%}"]
        print("|", " | ".join(map(str, cells)), "|")


def curves(family: Family) -> np.ndarray:
    """(random or suggested, count): the error on the sets that neither way of choosing ever gave."""
    kept = sorted(family.ancestors)[:: len(family.ancestors) // MOST_SETS + 1]
    daughters = family.daughters.take(np.isin(family.daughters.cogids, kept))
    family = Family(family.name, daughters, family.tree, {cogid: family.ancestors[cogid] for cogid in kept})

    def given(known):
        return reconstruct(family.words(known), tree=family.tree, known="Proto" if known else None)

    found, known = [given([])], []
    for count in COUNTS[1:]:
        known += found[-1].suggestions[: count - len(known)]
        found.append(given(known))
    orders = [random.Random(draw).sample(kept, COUNTS[-1]) for draw in range(DRAWS)]
    hidden = set(kept).difference(known, *orders)
    by_chance = [np.mean([edits(given(order[:count]), family, hidden) for order in orders]) for count in COUNTS[1:]]
    suggested = [edits(each, family, hidden).mean() for each in found]
    return np.array([[suggested[0], *by_chance], suggested])


def draw_curves(families: list[Family], path: str) -> None:
    errors = {family.name: curves(family) for family in families}
    with drawing(8, 4.2) as figure:
        for axes, (name, (by_chance, suggested)) in zip(figure.subplots(2, 4).flat, errors.items(), strict=False):
            axes.plot(COUNTS, by_chance, "o--", color=MUTED, markersize=3, label="random sets")
            axes.plot(COUNTS, suggested, "o-", color=ACCENT, markersize=3, label="suggested sets")
            axes.set(title=name, ylim=(0, 1.1 * by_chance.max()), xticks=COUNTS)
            print(name, by_chance.round(2), suggested.round(2))
        figure.axes[0].legend(loc="lower left")
        figure.supxlabel("Known forms", size=9)
        figure.supylabel("Edits a word, tones aside", size=9)
    save_figure(figure, path)
    print("Against none known, random and suggested:", np.mean([e / e[0, 0] for e in errors.values()], 0).round(2))


if __name__ == "__main__":
    lists = list(reconstructed(Path(sys.argv[1]) / "reconstruction/dev"))
    compare_methods(lists) if sys.argv[2] == "methods" else draw_curves(lists, sys.argv[3])
