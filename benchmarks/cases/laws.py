"""Finding and applying sound laws, the method chains, and the evolution of a paradigm. No peer does these."""

from importlib.resources import files

from harness import Case

EXAMPLES = files("urform") / "examples"


def cases(bench):
    for size, words in lists_with_ancestor(bench):
        laws = bench.scratch / f"{words.stem}_laws.txt"
        load = f"import urform, urform.laws; words = urform.read({str(words)!r})"
        command = ["laws", words, "--ancestor", "Proto", "-o", "out.txt"]
        yield Case("laws", size, words.stem, command, (load, "urform.laws.find_laws(words)"))
        write_laws(words, laws)
        api = f"{load}; laws = urform.laws.read_laws({str(laws)!r})", "urform.laws.derive(words, laws)"
        command = ["derive", words, "--ancestor", "Proto", "--laws", laws, "-o", "out.tsv"]
        yield Case("derive", size, words.stem, command, api)
    for size, words in bench.word_lists(judged=True):
        api = f"import urform; words = urform.read({str(words)!r})", "urform.find_protoforms(words, method='chains')"
        command = ["reconstruct", words, "--method", "chains", "-o", "out.tsv"]
        yield Case("reconstruct --method chains", size, words.stem, command, api)
    paradigm, sounds = str(EXAMPLES / "bengali_verbs.tsv"), str(EXAMPLES / "bengali_sounds.tsv")
    for size, population, generations in (("small", 100, 20), ("large", 1000, 50), ("tenfold", 1000, 500)):
        if bench.wants(size):
            load = f"from urform.laws.evolution import *; paradigm = read_paradigm({paradigm!r}, {sounds!r})"
            api = load, f"evolve(paradigm, population={population}, generations={generations})"
            options = ["--sounds", sounds, "--population", population, "--generations", generations, "-o", "out"]
            search = f"{population:,} genomes, {generations} generations"
            yield Case("evolve", size, search, ["evolve", paradigm, *options], api)


def lists_with_ancestor(bench):
    import urform
    from urform.laws.simulation import simulate_family

    real = bench.data / "reconstruction" / "dev"
    yield "small", real / "purus.tsv"
    if bench.wants("large"):
        yield "large", real / "polynesian.tsv"
        yield "large", real / "romance.tsv"
    for size, languages, concepts in (("tenfold", 400, 100), ("huge", 2000, 200)):
        if bench.wants(size):
            path = bench.scratch / f"simulated_{languages}x{concepts}_etyma.tsv"
            urform.write(simulate_family(languages, concepts, seed=1).with_ancestor(), path)
            yield size, path


def write_laws(words, path):
    import urform
    from urform.laws import find_laws

    path.write_text(find_laws(urform.read(words)).text(), encoding="utf-8")
