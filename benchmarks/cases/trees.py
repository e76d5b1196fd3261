"""`tree`, `related` and `cladistics`. `accuracy/cladistics.py` times the search beside PHYLIP's pars."""

import numpy as np
from harness import Case


def reading(path):
    return f"import urform; from urform import trees; words = urform.read({str(path)!r})"


def simulated_characters(bench, languages, characters):
    """Irreversible changes on a random tree, each arising on one to three branches."""
    random, clades, loose = np.random.default_rng(0), [], list(np.eye(languages, dtype=bool))
    while len(loose) > 1:
        pair = [loose.pop(random.integers(len(loose))) for _ in range(2)]
        clades += pair
        loose.append(pair[0] | pair[1])
    lines = ["\t".join(["CHARACTER", "DERIVATION", *(f"L{n}" for n in range(languages))])]
    for number in range(characters):
        changed = random.choice(clades, random.integers(1, 4)).any(0)
        lines.append("\t".join([f"c{number}", "a > b", *np.where(changed, "b", "a")]))
    path = bench.scratch / f"characters_{languages}x{characters}.tsv"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def cases(bench):
    for size, words in bench.word_lists(judged=True):
        api = reading(words), "trees.find_tree(words)"
        yield Case("tree", size, words.name, command=["tree", words, "-o", "out.nwk"], api=api)
        if size == "tenfold":  # ten times the pairs of languages, which each resample compares again
            words = bench.simulated_list(212, 190, judged=True)
        if size != "huge":
            api = reading(words), "trees.find_tree(words, bootstrap=100)"
            command = ["tree", words, "-o", "out.nwk", "--bootstrap", 100]
            yield Case("tree --bootstrap 100", size, words.name, command=command, api=api)

    lists = {"small": "kessler2001.tsv", "large": "northeuralex18.tsv"}
    for size in filter(bench.wants, ("small", "large", "tenfold")):  # ten times the pairs of languages
        words = bench.data / "relatedness" / lists[size] if size in lists else bench.simulated_list(57, 160)
        api = reading(words), "trees.find_relatives(words)"
        yield Case("related", size, words.name, command=["related", words, "-o", "out.tsv"], api=api)

    for size in filter(bench.wants, ("small", "large", "tenfold")):
        matrix = bench.data / "cladistics" / "indo_european_ringe.tsv"
        if size != "large":
            matrix = simulated_characters(bench, *((10, 30) if size == "small" else (75, 1000)))
        setup = f"from urform import trees; m = trees.read_characters({str(matrix)!r})"
        command = ["cladistics", matrix, "-o", "out", "--figure", "none"]
        yield Case("cladistics", size, matrix.name, command=command, api=(setup, "trees.find_cladogram(m)"))
