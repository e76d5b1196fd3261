"""Atlases of 20, 613 and 1,839 sites. The last has three times the sites and nine times their pairs."""

import random
import sys
from pathlib import Path

from harness import Case, Peer

LATIN = Path(__file__).parents[2] / "src" / "urform" / "examples" / "latin_profile.tsv"
# Urform's own interpreter has rapidfuzz, and both sides should use the same version.
CDIST = [sys.executable, Path(__file__).parents[1] / "peers" / "dialects_cdist.py"]


def tripled(atlas, sites, scratch):
    """Each site with two new neighbours, which take a fifth of their answers from other sites."""
    chance = random.Random(0)
    header, *rows = (line.split("\t") for line in atlas.read_text(encoding="utf-8").splitlines())
    heading, *places = (line.split("\t") for line in sites.read_text(encoding="utf-8").splitlines())
    answers, points = [header, *rows], [heading, *places]
    for copy in (1, 2):
        for name, *cells in rows:
            mixed = [chance.choice(rows)[k] if chance.random() < 0.2 else cell for k, cell in enumerate(cells, 1)]
            answers.append([f"{name} {copy}", *mixed])
        for name, *degrees in places:
            points.append([f"{name} {copy}", *(str(float(d) + chance.uniform(-0.03, 0.03)) for d in degrees)])
    paths = scratch / "tripled.tsv", scratch / "tripled.sites.tsv"
    for path, table in zip(paths, (answers, points), strict=True):
        path.write_text("".join("\t".join(row) + "\n" for row in table), encoding="utf-8")
    return paths


def atlases(bench):
    folder = bench.data / "dialects"
    yield "small", "20 sites, 58 items", folder / "norwegian_nos.tsv", folder / "norwegian_nos.sites.tsv"
    large = folder / "dutch_gtrp.tsv", folder / "dutch_gtrp.sites.tsv"
    if bench.wants("large"):
        yield "large", "613 sites, 562 items", *large
    if bench.wants("tenfold"):
        yield "tenfold", "1,839 sites, 562 items", *tripled(*large, bench.scratch)


def cases(bench):
    for size, label, atlas, sites in atlases(bench):
        read = f"from urform import dialects as d; atlas = d.read_atlas({str(atlas)!r})"
        commands = {
            "distances": (["-o", "out.tsv"], "d.site_distances(atlas)"),
            "run": (["--sites", sites, "-o", "out"], "d.survey(d.site_distances(atlas), atlas=atlas).markers"),
            "compare": ([atlas, "--sites", sites, "-o", "out"], None),
            "explore": (["-o", "out"], "d.explore(d.site_profiles(atlas))"),
            "sounds": (["-o", "out"], "d.learn_sounds(atlas)"),
            "divergence": (["--sites", sites, "-o", "out"], None),
        }
        for name, (options, statement) in commands.items():
            api = (read, statement) if statement else None
            yield Case(f"dialects {name}", size, label, command=["dialects", name, atlas, *options], api=api)
        warm = f"{read}; d.site_distances(atlas.take([0, 1]), method='plain')"
        command = ["dialects", "distances", atlas, "--method", "plain", "-o", "out.tsv"]
        yield Case("dialects plain Levenshtein", size, label, command)
        yield Case(
            "dialects plain Levenshtein, measuring alone",
            size,
            label,
            api=(warm, "d.site_distances(atlas, method='plain')"),
            peer=Peer("rapidfuzz cdist loop", [*CDIST, atlas]),
        )
    romande = bench.data / "dialects" / "romande_tppsr.tsv"
    latin = ["--proto", romande.with_suffix(".items.tsv"), "--column", "LATIN", "--profile", LATIN]
    command = ["dialects", "divergence", romande, *latin, "-o", "out"]
    yield Case("dialects divergence from Latin", "small", "62 sites, 480 items", command=command)
