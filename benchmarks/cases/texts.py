"""Spellings, corpora and paradigms."""

import sys
from importlib.resources import files
from pathlib import Path

from harness import Case, Peer

EXAMPLES = files("urform") / "examples"
MEASURES = ("stochastic", "levenshtein", "jaro-winkler", "bigram", "soundex")  # those that the command compares


def cases(bench):
    yield from spelling(bench)
    yield from corpora(bench)
    yield from paradigms(bench)


def written(bench, name, lines):
    (bench.scratch / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return bench.scratch / name


def spelling(bench):
    folder = bench.data / "spelling"
    inputs = [("small", "300 pairs", 50, *(EXAMPLES / f"old_{n}pairs.tsv" for n in ("test_", "", "")))]
    for size, name, pairs, queries in [("large", "ridges", "42,000", 1000), ("tenfold", "anselm", "234,000", 10_000)]:
        paths = [folder / f"german_{name}.{part}.tsv" for part in ("dev", "train")] + [folder / "modern_german.txt"]
        inputs += [(size, f"{pairs} pairs, 176,000 modern words", queries, *paths)] * bench.wants(size)
    for size, about, count, words, pairs, lexicon in inputs:
        old = [line.split("\t")[0] for line in pairs.read_text(encoding="utf-8").splitlines()[1:]]
        queries = written(bench, f"queries_{size}.tsv", ["HISTORICAL", *list(dict.fromkeys(old))[:count]])
        text = written(bench, f"old_text_{size}.txt", [" ".join(old)])
        setup = (
            f"from urform.texts.spelling import *; pairs = read_pairs({str(pairs)!r});"
            f"lexicon = read_lexicon({str(lexicon)!r}); test = read_pairs({str(words)!r});"
            f"queries = read_words({str(queries)!r}); text = open({str(text)!r}, encoding='utf-8').read();"
            f"measures = {{name: spelling_measure(name, pairs=pairs) for name in {MEASURES}}};"
            "measure = measures['stochastic']"
        )
        most = min(count, 5000)  # ten thousand would take over a minute
        learning = ["--pairs", pairs, "--lexicon", lexicon]
        calls = {
            "normalise": ([words, *learning], "normalise([old for old, _ in test], pairs, lexicon=lexicon)"),
            "rank": ([queries, *learning], "rank_spellings(queries, lexicon, measure)"),
            "search": (["liebe", text, "--pairs", pairs], "find_variants('liebe', {'text': text}, measure)"),
            "learn": ([pairs], "learn_costs(pairs)"),
            "evaluate": (
                [words, *learning, "--most", most],
                f"evaluate_measures(test, measures, lexicon=lexicon, most={most})",
            ),
        }
        for name, (arguments, call) in calls.items():
            command = ["spelling", name, *arguments, "-o", "out.html" if name == "evaluate" else "out.tsv"]
            sizes = {"rank": f"top 15 for {count:,} queries; ", "evaluate": f"5 measures, {most:,} spellings; "}
            yield Case(f"spelling {name}", size, sizes.get(name, "") + about, command=command, api=(setup, call))


def corpora(bench):
    flores = bench.data / "corpora" / "flores"
    inputs = [
        ("small", "4 texts of 110 words", sorted(EXAMPLES.glob("text_*.txt")), 2000),
        ("large", "11 texts, lists of 500", [flores], 500),
        ("tenfold", "11 texts, lists of 5,000", [flores], 5000),
    ]
    for size, about, paths, length in inputs:
        if bench.wants(size):
            setup = f"from urform.texts.corpora import *; texts = read_corpora(*{list(map(str, paths))!r})"
            command = ["corpora", *paths, "--size", length, "-o", "out"]
            yield Case("corpora", size, about, command=command, api=(setup, f"compare_corpora(texts, size={length})"))


def paradigms(bench):
    inputs = [("small", "2,948 types", EXAMPLES / "simulated_words.tsv")]
    inputs += [("large", "50,000 Spanish types", bench.data / "morphology" / "spanish.words.tsv")] * bench.wants(
        "large"
    )
    if bench.wants("tenfold"):
        sys.path.append(str(Path(__file__).parents[2] / "scripts"))
        from simulate_words import simulate

        rows = (f"{morphs.replace(' ', '')}\t{n}" for morphs, n in simulate(40_000, 1_400_000).most_common(500_000))
        inputs.append(("tenfold", "500,000 simulated types", written(bench, "types.tsv", ["WORD\tCOUNT", *rows])))
    for size, about, words in inputs:
        setup = f"from urform.texts.paradigms import *; counts = read_word_counts({str(words)!r})"
        peer = Peer("Morfessor", bench.peer_script("morfessor_baseline.py", words))
        for method in ("chains", "paramor"):
            yield Case(
                f"paradigms {method}", size, about,
                command=["paradigms", words, "--method", method, "-o", "out.tsv"],
                api=(setup, f"segment_words(counts, method={method!r})"),
                peer=peer if method == "chains" and size != "tenfold" else None,
            )  # fmt: skip
