"""Reconstruction, with and without known forms, and prediction."""

from harness import Case, Peer

import urform
from urform.formats.newick import write_tree
from urform.laws.simulation import simulate_family


def cases(bench):
    for size, path in bench.word_lists(judged=True):
        words = urform.read(path)
        setup = f"import urform; words = urform.read({str(path)!r})"
        for method in ("comparative",) if size == "huge" else ("comparative", "cma"):
            command = ["reconstruct", path, "--method", method, "-o", "out.tsv"]
            api = setup, f"urform.find_protoforms(words, method={method!r})"
            yield Case(f"reconstruct {method}", size, words.summary(), command=command, api=api)
        language = words.doculects[0]
        setup += "; from urform.align import align; words = align(words)"
        setup += "; from urform.reconstruct import missing_words, predict"
        api = setup, f"predict(words, missing_words(words, {language!r}))"
        yield Case("predict", size, words.summary(), ["predict", path, "--language", language, "-o", "out.tsv"], api)

    for size, name in (("small", "purus"), ("large", "romance")):
        if bench.wants(size):
            source = bench.data / "reconstruction" / "dev" / f"{name}.tsv"
            yield with_known(bench, size, name, urform.read(source), source.with_suffix(".nwk"))
    if bench.wants("tenfold"):
        family, tree = simulate_family(languages=5, concepts=30_000, seed=1), bench.scratch / "simulated_known.nwk"
        write_tree(family.tree, tree)
        yield with_known(bench, "tenfold", "simulated", family.with_ancestor(), tree)


def with_known(bench, size, name, words, tree):
    path, given = bench.scratch / f"{name}_known.tsv", words.rows_of("Proto")
    urform.write(words.take(~(given & (words.cogids % 5 == 0))), path)
    return Case(
        "reconstruct --known",
        size,
        f"{name}, four fifths of {given.sum():,} forms known",
        command=["reconstruct", path, "--known", "Proto", "--tree", tree, "-o", "out.tsv"],
        api=(f"import urform; words = urform.read({str(path)!r})", "urform.find_protoforms(words, known='Proto')"),
        # The SVM takes over a minute on the large list, and its time grows faster than the list.
        peer=None if size == "tenfold" else Peer("LingRex SVM", bench.peer_script("lingrex_svm.py", path)),
    )
