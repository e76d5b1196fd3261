"""The main job and its first steps, beside LingPy."""

from harness import Case, Peer


def cases(bench):
    lists = list(bench.word_lists())
    if bench.wants("large"):
        lists.insert(1, ("large", bench.real_list("list2017romance")))
    for size, words in lists:
        load = f"import urform; words = urform.read({str(words)!r})"
        lexstat = Peer("LingPy LexStat", bench.peer_script("lexstat.py", words)) if size in ("small", "large") else None
        command = ["cognates", words, "-o", "out.tsv"]
        yield Case("cognates", size, words.stem, command, (load, "urform.find_cognates(words)"), lexstat)
        if size != "huge":
            api = load, "urform.find_cognates(words, partial=True)"
            yield Case("cognates --partial", size, words.stem, [*command, "--partial"], api)
        yield Case("run", size, words.stem, ["run", words, "-o", "out"], (load, "urform.analyse(words)"), lexstat)
        if "romance" in words.stem:
            yield Case("run, the first time", size, words.stem, ["run", words, "-o", "out"], peer=lexstat, cold=True)
    if bench.wants("large"):
        words = bench.simulated_list(400, 100)
        yield Case("run", "large", words.stem, ["run", words, "-o", "out"])
    for size, words in bench.word_lists(judged=True):
        load = f"import urform; words = urform.read({str(words)!r})"
        peer = Peer("LingPy library", bench.peer_script("alignments.py", words)) if size in ("small", "large") else None
        command = ["align", words, "-o", "out.tsv"]
        yield Case("align", size, words.stem, command, (load, "urform.align_cognates(words)"), peer)
        yield Case("evaluate", size, words.stem, ["evaluate", words, words], (load, "urform.evaluate(words, words)"))
