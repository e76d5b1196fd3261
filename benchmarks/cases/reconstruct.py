"""Reconstruction, with and without known forms, and prediction."""

from harness import Case, Peer

import urform


def cases(bench):
    for size, path in bench.word_lists(judged=True):
        words = urform.read(path)
        setup = f"import urform; words = urform.read({str(path)!r})"
        for method in ("comparative", "cma") if size in ("small", "large") else ("comparative",):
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
            source, path = bench.data / "reconstruction" / "dev" / f"{name}.tsv", bench.scratch / f"{name}_known.tsv"
            words = urform.read(source)
            urform.write(words.take(~(words.rows_of("Proto") & (words.cogids % 5 == 0))), path)
            yield Case(
                "reconstruct --known",
                size,
                f"{name}, four fifths of {len(words.cognate_sets()):,} forms known",
                command=[
                    "reconstruct",
                    path,
                    "--known",
                    "Proto",
                    "--tree",
                    source.with_suffix(".nwk"),
                    "-o",
                    "out.tsv",
                ],
                api=(
                    f"import urform; words = urform.read({str(path)!r})",
                    "urform.find_protoforms(words, known='Proto')",
                ),
                peer=Peer("LingRex SVM", bench.peer_script("lingrex_svm.py", path)),
            )
