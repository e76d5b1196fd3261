"""Every method of reconstruction against experts' proto-forms, and how the error falls as forms are given.

Usage: reconstruction.py DATA_FOLDER methods | answers | curve FIGURE.svg
"""

import random
import sys
from pathlib import Path

import numpy as np
from rapidfuzz.distance.Levenshtein import distance

sys.path.insert(0, str(Path(__file__).parents[2] / "scripts"))
from collections import Counter

from ancestor_lists import Family, plain, reconstructed

from urform.figures.style import ACCENT, MUTED, drawing, save_figure
from urform.reconstruct import METHODS, Reconstruction, SoundDecisions, reconstruct
from urform.reconstruct.columns import Columns
from urform.reconstruct.results import is_tone

COUNTS = (0, 5, 10, 20, 40)
DRAWS, MOST_SETS = 2, 400
ANSWERS, AT_ONCE = 20, 4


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


def answered(family: Family) -> Reconstruction:
    """After an expert has answered the first question, time after time, by the commonest sound in the true forms."""
    decisions, asked = SoundDecisions(), set()
    columns = Columns(family.daughters, family.tree, family.daughters.aligned_sets, family.ancestors)
    starts = dict(zip((aligned.cogid for aligned in columns.sets), columns.sites.starts.tolist(), strict=False))
    while True:
        found = reconstruct(family.daughters.with_settings(sounds=decisions.stored()), tree=family.tree)
        waiting = [q for q in found.system.questions if not is_tone(q.answers[0].sound) and q.cogids not in asked]
        if len(asked) >= ANSWERS or not waiting:
            return found
        for question in waiting[:AT_ONCE]:
            asked.add(question.cogids)
            sites = (starts[cogid] + at for own in question.correspondences for cogid, at in own.sites)
            ((sound, _),) = Counter(
                " ".join(plain(columns.settled[at].replace(".", " ").split())) for at in sites
            ).most_common(1)
            decisions = decisions.then(question.answered(sound))


def medoid_edits(family: Family) -> float:
    """Of the reflex that is closest to all the others."""
    errors = []
    for aligned in family.daughters.aligned_sets:
        words = [plain(cell for cell in row if cell != "-") for row in aligned.rows]
        medoid = min(words, key=lambda word: sum(distance(word, other) for other in words))
        errors.append(distance(medoid, plain(family.ancestors[aligned.cogid])))
    return float(np.mean(errors))


def compare_answers(families: list[Family]) -> None:
    """The peer is the better of the medoid and the majority vote."""
    ratios = []
    for family in map(thinned, families):
        own, vote = (
            reconstruct(family.daughters, tree=family.tree, method=name) for name in ("comparative", "majority")
        )
        before, after, peer = (edits(each, family, family.ancestors).mean() for each in (own, answered(family), vote))
        ratios.append(np.array([before, after]) / min(peer, medoid_edits(family)))
        print(family.name, ratios[-1].round(2), flush=True)
    print(f"Against the peer, with no answers and with {ANSWERS}:", np.mean(ratios, 0).round(3))


def thinned(family: Family) -> Family:
    kept = sorted(family.ancestors)[:: (len(family.ancestors) - 1) // MOST_SETS + 1]
    daughters = family.daughters.take(np.isin(family.daughters.cogids, kept))
    return Family(family.name, daughters, family.tree, {cogid: family.ancestors[cogid] for cogid in kept})


def curves(family: Family) -> np.ndarray:
    """(random or suggested, count): the error on the sets that neither way of choosing ever gave."""
    family = thinned(family)
    kept = sorted(family.ancestors)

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
    with drawing(9, 5.4) as figure:
        for axes, (name, (by_chance, suggested)) in zip(figure.subplots(3, 5).flat, errors.items(), strict=False):
            axes.plot(COUNTS, by_chance, "o--", color=MUTED, markersize=3, label="random sets")
            axes.plot(COUNTS, suggested, "o-", color=ACCENT, markersize=3, label="suggested sets")
            axes.set(title=name, ylim=(0, 1.1 * by_chance.max()), xticks=COUNTS)
            print(name, by_chance.round(2), suggested.round(2))
        for unused in figure.axes[len(errors) :]:
            unused.remove()
        figure.axes[0].legend(loc="lower left")
        figure.supxlabel("Known forms", size=9)
        figure.supylabel("Edits a word, tones aside", size=9)
    save_figure(figure, path)
    print("Against none known, random and suggested:", np.mean([e / e[0, 0] for e in errors.values()], 0).round(2))


if __name__ == "__main__":
    lists = list(reconstructed(Path(sys.argv[1]) / "reconstruction/dev"))
    {"methods": compare_methods, "answers": compare_answers, "curve": draw_curves}[sys.argv[2]](lists, *sys.argv[3:])
