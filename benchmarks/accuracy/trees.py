"""Each method of `urform tree` against Glottolog, from words alone.

Usage: trees.py DATA_FOLDER [train|dev] [laws]. `laws` adds the slow methods, on the lists of up to 32 languages.
"""

import sys
from pathlib import Path

import numpy as np

from urform.analysis.classification import classify, find_characters
from urform.analysis.study import Study
from urform.cognates import find_cognates
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.newick import read_tree
from urform.formats.wordlists import read
from urform.trees import CharacterMatrix, cognate_characters, root_by_direction
from urform.trees.infer import parsimony_tree


def missed(gold: Tree, found: Tree) -> tuple[float, float]:
    """The shares of Glottolog's resolved quartets, and of its rooted triplets, that the found tree lacks."""
    names = sorted(gold.leaves.keys() & found.leaves.keys())
    a, b, c, d = np.random.default_rng(0).random((20_000, len(names))).argsort(1)[:, :4].T

    def answers(tree: Tree) -> np.ndarray:
        member = np.array([[name in clade for clade in tree.clades] for name in names], float)
        depth = member @ member.T
        pairs = np.array([depth[a, b], depth[a, c], depth[b, c]])
        scores = np.array([pairs + np.array([depth[c, d], depth[b, d], depth[a, d]]), pairs])
        return np.where((scores == scores.max(1, keepdims=True)).sum(1) == 1, scores.argmax(1), -1)

    quartets, triplets = (
        (ours != theirs)[theirs >= 0].mean() for ours, theirs in zip(answers(found), answers(gold), strict=True)
    )
    return quartets, triplets


def trees_of(words: Wordlist, with_laws: bool) -> dict[str, Tree]:
    found = {"default": classify(words)}
    if not with_laws:
        found["upgma"] = classify(words, method="upgma")
        return found | {evidence: classify(words, evidence=evidence) for evidence in ("cognates", "sounds")}
    laws, cognates = find_characters(Study.of(words)), cognate_characters(words)
    both = CharacterMatrix(words.doculects, laws.characters + cognates.characters)
    matrices = {"parsimony, laws": laws, "parsimony, cognates": cognates, "parsimony, both": both}
    found["root by direction"] = root_by_direction(found["default"], laws)
    return found | {name: parsimony_tree(matrix) for name, matrix in matrices.items()}


def main(folder: Path, with_laws: bool) -> None:
    scores: dict[str, list[tuple[float, float]]] = {}
    for path in sorted(folder.glob("*.nwk")):
        gold = read_tree(path)
        if (
            10 <= len(gold.leaves) <= (32 if with_laws else 1000)
            and len({gold.parents[n] for n in gold.leaves.values()}) > 2
        ):
            words = find_cognates(read(path.with_suffix(".tsv"), fresh=True))
            for name, tree in trees_of(words, with_laws).items():
                scores.setdefault(name, []).append(missed(gold, tree))
    print("method\tlists\tquartets missed\trooted triplets missed")
    for name, rows in scores.items():
        print(name, len(rows), *np.mean(rows, axis=0).round(3), sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "cognates" / (sys.argv[2] if sys.argv[2:] else "train"), "laws" in sys.argv[3:])
