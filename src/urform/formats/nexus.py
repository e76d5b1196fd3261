"""NEXUS, for BEAST, MrBayes and SplitsTree (Maddison, Swofford and Maddison 1997)."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from urform.core.distances import Distances
from urform.core.errors import InputError, Place
from urform.core.morphemes import by_morpheme
from urform.core.names import plain_name, plain_names
from urform.core.wordlist import Wordlist


def quoted(name: str) -> str:
    """A name as one NEXUS word. Unquoted, an underscore would be read as a space, and a number as a position."""
    return name if re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", name) else "'" + name.replace("'", "''") + "'"


def block(name: str, commands: Iterable[str]) -> str:
    return "".join([f"BEGIN {name};\n", *(f"  {command};\n" for command in commands), "END;\n"])


def nexus_text(*blocks: str) -> str:
    return "\n".join(["#NEXUS\n", *blocks])


def taxa_block(names: Sequence[str]) -> str:
    return block("TAXA", [f"DIMENSIONS NTAX={len(names)}", "TAXLABELS " + " ".join(map(quoted, names))])


def matrix_command(names: Sequence[str], rows: Iterable[str]) -> str:
    return _matrix([quoted(name) for name in names], rows)


def _matrix(labels: Sequence[str], rows: Iterable[str]) -> str:
    width = max(map(len, labels), default=0)
    return "MATRIX\n" + "".join(f"    {label:{width}} {row}\n" for label, row in zip(labels, rows, strict=True)) + " "


def distances_block(distances: Distances) -> str:
    rows = (" ".join("?" if d != d else f"{d:.6f}" for d in row) for row in distances.matrix.tolist())
    commands = [f"DIMENSIONS NTAX={len(distances)}", "FORMAT TRIANGLE=BOTH DIAGONAL LABELS"]
    return block("DISTANCES", [*commands, matrix_command(distances.names, rows)])


def distances_nexus(distances: Distances) -> str:
    return nexus_text(taxa_block(distances.names), distances_block(distances))


def wordlist_nexus(words: Wordlist, *, mrbayes: bool = False, beast: bool = False) -> str:
    """A binary site per concept and cognate set; `?` where a language has no judged word for the concept.

    A loan counts as a word outside every set. MrBayes takes no quoted name, and calls binary data `RESTRICTION`.
    Nor does BEAST take one; and to correct for the sets that no language has, each concept needs a first site of zeros.
    """
    if not words.cogids.any():
        words = by_morpheme(words)
    in_set = words.cogids > 0
    if not in_set.any():
        remedy = "Find them first with `urform cognates`."
        raise InputError("NEXUS holds cognate sets, and the list has none.", remedy, Place(words.source))
    sites, site_of = np.unique(np.c_[words.concept_index, words.cogids][in_set], axis=0, return_inverse=True)
    if beast:
        sites = np.unique(np.r_[sites, sites * [1, 0]], axis=0)
        site_of = np.flatnonzero(sites[:, 1])[site_of]
    judged = np.zeros((len(words.doculects), len(words.concepts)), bool)
    judged[words.doculect_index[words.cogids != 0], words.concept_index[words.cogids != 0]] = True
    states = np.where(judged[:, sites[:, 0]], ord("0"), ord("?")).astype(np.uint8)
    states[words.doculect_index[in_set], site_of.ravel()] = ord("1")

    names = [f"c{number}_{plain_name(concept)}".strip("_") for number, concept in enumerate(words.concepts, 1)]
    rows = (row.tobytes().decode() for row in states)
    listing = "".join(f"  {n} {names[concept]} {cogid}\n" for n, (concept, cogid) in enumerate(sites.tolist(), 1))
    data = [
        f"DIMENSIONS NTAX={len(words.doculects)} NCHAR={len(sites)}",
        "FORMAT DATATYPE=RESTRICTION MISSING=?" if mrbayes else 'FORMAT DATATYPE=STANDARD MISSING=? SYMBOLS="01"',
        _matrix(list(plain_names(words.doculects).values()), rows)
        if mrbayes or beast
        else matrix_command(words.doculects, rows),
    ]
    ranges = [(c, list(run)) for c, run in groupby(range(1, len(sites) + 1), lambda number: sites[number - 1, 0])]
    charsets = (f"CHARSET {names[concept]} = {run[0]}-{run[-1]}" for concept, run in ranges)
    partitions = block("MRBAYES" if mrbayes else "ASSUMPTIONS", charsets)
    return nexus_text(f"[Site, concept, COGID\n{listing}]\n", block("DATA", data), partitions)
