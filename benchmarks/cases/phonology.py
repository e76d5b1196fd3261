"""`ot`, `inventories`, and the published methods of `cognates`."""

import runpy
from pathlib import Path

from harness import Case, Peer

from urform.formats.tables import write_table

ROOT = Path(__file__).parents[2]
SIMULATE = runpy.run_path(str(ROOT / "scripts" / "simulate_phonology.py"))
PRAAT = ROOT / "benchmarks" / "peers" / "learner.praat"
HYPOTHESES = ROOT / "src" / "urform" / "examples" / "cuneiform_hypotheses.txt"


def wanted(bench, *amounts):
    return [(size, n) for size, n in zip(("small", "large", "tenfold"), amounts, strict=True) if bench.wants(size)]


def learner(bench):
    grammar, pairs = (
        bench.data / "optimality" / f"place_assimilation.{kind}" for kind in ("OTGrammar", "PairDistribution")
    )
    setup = f"from urform.texts.ot import *; tableaux = read_tableaux({str(grammar)!r}, {str(pairs)!r})"
    setup += "; learn_rankings(tableaux, schedule=Schedule(iterations=1))"
    for size, forms in wanted(bench, 400_000, 4_000_000, 40_000_000):
        label, praat = f"place assimilation, {forms:,} forms", ["praat", "--run", PRAAT, grammar, pairs, forms]
        command = ["ot", "learn", grammar, "--data", pairs, "--reset", "--iterations", forms, "-o", "ranked"]
        yield Case("ot learn", size, label, command, peer=Peer("Praat, whole script", [*praat, bench.scratch]))
        api = setup, f"learn_rankings(tableaux, reset=True, schedule=Schedule(iterations={forms}))"
        yield Case("ot learn, learning alone", size, label, api=api, peer=Peer("Praat, learning alone", [*praat, "-"]))


def scripts(bench):
    for size, count in wanted(bench, 150, 6_000, 60_000):
        path = bench.scratch / f"script_{count}.tsv"
        write_table(path, SIMULATE["simulated_script"](words=count))
        setup = f"from urform.texts.ot import *; words = read_attestations({str(path)!r})"
        setup += f"; stated = read_hypotheses({str(HYPOTHESES)!r})"
        command = ["ot", "script", path, "--hypotheses", HYPOTHESES, "-o", "readings"]
        yield Case("ot script", size, f"{count:,} simulated words", command, (setup, "rank_hypotheses(words, stated)"))


def inventories(bench):
    upsid = (bench.data / "inventories" / "upsid.tsv").read_text("utf-8").splitlines(keepends=True)
    for size, copies in wanted(bench, 1, 4, 40):
        path, label = bench.scratch / f"upsid_{copies}.tsv", f"{451 * copies:,} languages"
        path.write_text(upsid[0] + "".join(f"L{n} {row}" for n in range(copies) for row in upsid[1:]), "utf-8")
        setup, sounds = f"from urform.inventories import *; table = read_inventories({str(path)!r})", "p t d g s m a i"
        command = ["inventories", "network", path, "--kind", "consonants", "-o", "network"]
        statement = "find_communities(cooccurrence_network(table, kind='consonants'))"
        yield Case("inventories network", size, label, command, (setup, statement))
        command = ["inventories", "check", "--sounds", sounds, "--against", path, "-o", "odd.tsv"]
        yield Case("inventories check", size, label, command, (setup, f"check_inventory({sounds!r}, table)"))


def cognates(bench):
    # These methods compare every two languages, so the tenfold list has more concepts and not more languages.
    for size, name in wanted(bench, "birchallchapacuran", "rama2018pamanyungan", ""):
        words = bench.real_list(name) if name else bench.simulated_list(67, 1900)
        setup = f"import urform; words = urform.read({str(words)!r})"
        for method in ("sca", "lexstat", "bayes", "multigram"):
            peer = Peer("LingPy LexStat", bench.peer_script("lexstat.py", words))
            yield Case(
                f"cognates --method {method}", size, words.name,
                command=["cognates", words, "--method", method, "-o", "out.tsv"],
                api=(setup, f"urform.find_cognates(words, method={method!r})"),
                peer=peer if method == "lexstat" and name else None,
            )  # fmt: skip


def cases(bench):
    for group in (learner, scripts, inventories, cognates):
        yield from group(bench)
