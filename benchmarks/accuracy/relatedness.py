"""How often `urform related` errs, both ways. Usage: relatedness.py DATA_FOLDER [METRIC...]"""

import csv
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import numpy as np

from urform import trees
from urform.core.wordlist import Wordlist
from urform.formats.wordlists import read
from urform.trees.relatedness.screening import concepticon_meaning

# One list of `cognates/train` for each family, none of them in the relatedness lists' families.
FAMILIES = [
    "blumpanotacana", "blustaustronesian", "crossandean", "galuciotupi", "leejaponic", "leekoreanic",
    "peirosaustroasiatic", "sagartst", "utoaztecan",
]  # fmt: skip


def shuffled_meanings(words: Wordlist, random: np.random.Generator) -> Wordlist:
    orders = np.array([random.permutation(len(words.concepts)) for _ in words.doculects])
    return words.with_columns(CONCEPT=np.array(words.concepts)[orders[words.doculect_index, words.concept_index]])


def share_under_chance(words: Wordlist, design: trees.Design, rounds: int = 8) -> str:
    random, quick = np.random.default_rng(0), replace(design, rearrangements=2000)
    forests = [trees.find_relatives(shuffled_meanings(words, random), quick) for _ in range(rounds)]
    ps = np.array([tie.p for forest in forests for tie in forest.pairs.values()])
    joined = sum(len(forest.groups) < len(words.doculects) for forest in forests)
    return f"{(ps < 0.05).mean():.1%} of {len(ps)} tests under 0.05; a join in {joined} of {rounds} forests"


def family_rows(folder: Path) -> dict[str, dict[str, list[tuple[str, str, str]]]]:
    """For each family and language, its rows, with Concepticon's names for the concepts."""
    found = {}
    for family in FAMILIES:
        with (folder / f"{family}.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        names = {gloss: concepticon_meaning(gloss)[0] for gloss in {row["CONCEPT"] for row in rows}}
        found[family] = {}
        for row in rows:
            if names[row["CONCEPT"]] and (family != "crossandean" or "Aymara" not in row["DOCULECT"]):
                word = f"{family}:{row['DOCULECT']}", names[row["CONCEPT"]].lower(), row["TOKENS"]
                found[family].setdefault(row["DOCULECT"], []).append(word)
    return found


def mixed_families(families: dict, design: trees.Design, rounds: int = 8) -> str:
    """Two languages drawn from each family: how many of those pairs are found, and how many others are joined."""
    random, counts, apart = np.random.default_rng(0), Counter(), []
    for _ in range(rounds):
        drawn = [family[name] for family in families.values() for name in random.choice(sorted(family), 2, False)]
        words = Wordlist.from_rows(row for rows in drawn for row in rows)
        forest = trees.find_relatives(words, design)
        for group in forest.groups:
            kin = [name.partition(":")[0] for name in group]
            counts["right"] += sum(a == b for a, b in combinations(kin, 2))
            counts["wrong"] += len(set(kin)) - 1
        apart += [tie for (a, b), tie in forest.pairs.items() if a.partition(":")[0] != b.partition(":")[0]]
        for link in forest.links:
            sides = [{name.partition(":")[0] for name in side} for side in (link.tie.a, link.tie.b)]
            if design.guard and link.significant and sides[0].isdisjoint(sides[1]):
                print("  joined:", link.summary())
    m, low = np.mean([tie.m for tie in apart]), np.mean([tie.p < 0.05 for tie in apart])
    print(f"  {len(apart)} pairs across families: mean m {m:.3f}, {low:.0%} under 0.05")
    return f"{counts['right']} of {rounds * len(families)} related pairs found; {counts['wrong']} joins across families"


def safeguards(words: Wordlist) -> None:
    """What each safeguard does to the ties between families, with one of Kessler's metrics and with Urform's."""
    sides = [(["Indo-European"], ["Uralic"]), (["Indo-European", "Uralic"], ["Turkish"]), (["Uralic"], ["Tamil"])]
    for metric, (concepts, guard) in product(("c1-dolg", "prior"), ((200, False), (200, True), (100, True))):
        ties = (trees.compare_groups(words, a, b, trees.Design(metric, concepts, guard=guard)) for a, b in sides)
        shown = (f"m {tie.m:.3f} p {tie.p:.2g} ({', '.join(tie.strongest())})" for tie in ties)
        print(metric, f"concepts {concepts}, guard {guard}:", *shown, sep="  ")


def main(data: Path, metrics: list[str]) -> None:
    words, families = read(data / "relatedness/northeuralex18.tsv"), family_rows(data / "cognates/train")
    safeguards(words)
    for metric in metrics:
        default = trees.Design(metric=metric)
        print(metric, "shuffled:", share_under_chance(words, default))
        for name, design in {"default": default, "plain": replace(default, guard=False, correct=False)}.items():
            sizes = [len(group) for group in trees.find_relatives(words, design).groups]
            print(metric, name, f"northeuralex18 groups {sizes}; mixed:", mixed_families(families, design), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["prior"])
