"""Comparative dictionaries, and ALINE."""

import random

from harness import Case, Peer

from urform.formats.tables import read_records


def daughters(bench, entries):
    """Five simulated dictionaries with Teop's glosses. Each has half its words from one stock, with sound changes."""
    teop = read_records(bench.data / "dictionaries" / "teop.tsv", ["FORM", "GLOSS"])
    forms, glosses, draw = (
        [form for form in teop.column("FORM") if form.isalpha()],
        teop.column("GLOSS"),
        random.Random(0),
    )

    def word():
        return draw.choice(forms)[:3] + draw.choice(forms)[-4:]

    stock, paths = [(word(), draw.choice(glosses)) for _ in range(entries)], []
    for number, (old, new) in enumerate([("", ""), ("tk", "kʔ"), ("rv", "lw"), ("sb", "hp"), ("og", "uŋ")]):
        rows = [(form if draw.random() < 0.5 else word(), gloss) for form, gloss in stock]
        text = "".join(f"{form.translate(str.maketrans(old, new))}\t{gloss}\n" for form, gloss in rows)
        paths.append(bench.scratch / f"dictionary_{entries}_{number}.tsv")
        paths[-1].write_text("FORM\tGLOSS\n" + text, encoding="utf-8")
    return paths


def cases(bench):
    for size, entries in (("small", 200), ("large", 1000), ("tenfold", 10_000)):
        if not bench.wants(size):
            continue
        paths = daughters(bench, entries)
        setup = (
            "from urform.analysis.comparative_dictionary import compile_dictionary\n"
            "from urform.dictionary import find_sets\n"
            "from urform.formats.dictionaries import dictionary_words, read_dictionaries\n"
            f"words = dictionary_words(read_dictionaries({list(map(str, paths))!r}))"
        )
        for method in ("learned", "kondrak"):
            # With --fresh, a second run does not reuse the comparisons of the first.
            command = ["dictionary", *paths, "--method", method, "--fresh", "-o", f"{method}_{size}"]
            api = setup, f"compile_dictionary(find_sets(words, method={method!r}).words)"
            yield Case(f"dictionary {method}", size, f"5 dictionaries of {entries:,} entries", command, api)

        forms = [form for form in read_records(paths[0], ["FORM"]).column("FORM") if form.isascii() and form.islower()]
        pairs = bench.scratch / f"aline_{size}.tsv"
        pairs.write_text("\n".join(map("\t".join, zip(forms, forms[::-1], strict=True))), encoding="utf-8")
        setup = (
            "import numpy; from urform.align.aline import aline_scores; from urform.core.sequences import Sequences\n"
            f"forms = open({str(pairs)!r}).read().split()\n"
            "aline_scores(Sequences.encode(forms[:2]), numpy.array([[0, 1]]))"  # start-up aside, as for the peer
        )
        api = setup, "aline_scores(Sequences.encode(forms), numpy.arange(len(forms)).reshape(-1, 2))"
        peer = Peer("NLTK", bench.peer_script("nltk_aline.py", pairs))
        yield Case("aline, scoring alone", size, f"{len(forms):,} word pairs", api=api, peer=peer)
