"""Reading, checking and writing word lists."""

from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Case, Peer

import urform


def cases(bench: Bench) -> Iterator[Case]:
    for size, path in bench.word_lists(judged=True):
        words = urform.read(path)
        about, lingpy = words.summary(), Peer("LingPy Wordlist", bench.peer_script("load_wordlist.py", path))
        yield Case("read", size, about, api=_reading(path), peer=lingpy)

        typed = words.with_columns(FORM=(tokens.replace(" ", "") for tokens in words["TOKENS"]))
        forms, workbook = bench.scratch / f"forms_{size}.tsv", bench.scratch / f"wide_{size}.xlsx"
        urform.write(typed.without_columns("TOKENS"), forms)
        urform.write(typed.without_columns("COGID"), workbook, wide=True)
        urform.write(typed.without_columns("COGID"), table := workbook.with_suffix(".tsv"), wide=True)
        peer = Peer("LingPy Wordlist", bench.peer_script("load_wordlist.py", forms))
        yield Case("read typed forms", size, about, api=_reading(forms), peer=peer)
        for name, source in (("convert typed forms", forms), ("convert a wide workbook", workbook)):
            yield Case(name, size, about, command=["convert", source, "-o", "out.tsv"], api=_reading(source))
        yield Case("read a wide table", size, about, api=_reading(table))
        for extension in ("xlsx", "cldf", "nex"):
            api = (f"import urform; words = urform.read({str(path)!r})", f"urform.write(words, 'out.{extension}')")
            yield Case(f"convert to {extension}", size, about, ["convert", path, "-o", f"out.{extension}"], api)
        yield Case("check", size, about, command=["check", forms])
        api = (
            f"import urform, urform.sounds.profiles as p; forms = urform.read({str(forms)!r})['FORM']",
            "p.draft_profile(forms)",
        )
        yield Case("draft a profile", size, about, api=api)


def _reading(path: Path) -> tuple[str, str]:
    return "from urform import read", f"read({str(path)!r})"
