"""Praat's text files, long or short, of the classes OTGrammar and PairDistribution."""

import math
import os
import re
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from urform.core.errors import InputError, Place
from urform.formats.output import write_text
from urform.formats.tableaux import MOST_VIOLATIONS, Candidate, Tableaux
from urform.formats.text import read_bytes, read_text

# Praat reads only the strings, the <choices> and the free-standing numbers. All other text is a label or a comment.
_TOKEN = re.compile(r'("(?:[^"]|"")*"|<\w+>|[-+]?\d\S*)|!.*|\S+')


class _Values:
    """The values of a Praat text file, in order."""

    def __init__(self, path: str | os.PathLike[str], wanted: str) -> None:
        self.path, self._text, self._at = path, read_text(path), 0
        self._matches = (match for match in _TOKEN.finditer(self._text) if match[1])
        if "ooTextFile" not in self._text[:100]:
            raise InputError("This is not a Praat text file.", f"In Praat, save the {wanted} as text.", Place(path))
        self.text()
        name, _, self.version = self.text().partition(" ")
        if name != wanted:
            raise self.error(f"This file holds a Praat {name}.", f"Give a file of the class {wanted} here.")

    def error(self, cause: str, remedy: str = "Save it again from Praat.") -> InputError:
        return InputError(cause, remedy, Place(self.path, self._text.count("\n", 0, self._at) + 1))

    def next(self, opening: str, expected: str) -> str:
        match = next(self._matches, None)
        self._at = match.start() if match else len(self._text)
        if not match or match[1][0] not in opening:
            raise self.error(f"{expected} should stand here, not {match[1][:40] if match else 'the end of the file'}.")
        return match[1]

    def text(self) -> str:
        return self.next('"', "A text in quotes")[1:-1].replace('""', '"')

    def number(self, least: float = -1e15, most: float = 1e15) -> float:
        token = self.next("+-0123456789", "A number")
        try:
            value = float(token)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            raise self.error(f"{token[:40]} is not a number from {least:g} to {most:g}.")
        return value

    def count(self, least: int = 0, most: int = 10**9) -> int:
        value = self.number(least, most)
        if not value.is_integer():
            raise self.error(f"{value} is not a whole number.")
        return int(value)


def is_praat_file(path: str | os.PathLike[str]) -> bool:
    opening = read_bytes(path)[:200].replace(b"\0", b"")  # Praat writes UTF-16 where ASCII is not enough
    if opening.startswith(b"ooBinaryFile"):
        raise InputError("This is a binary Praat file.", "In Praat, choose Save as text file.", Place(path))
    return b"ooTextFile" in opening


def read_grammar(path: str | os.PathLike[str]) -> Tableaux:
    """An OTGrammar. It holds no frequencies: `with_pair_distribution` adds them."""
    values = _Values(path, "OTGrammar")
    if values.version and (strategy := values.next("<", "A decision strategy")) != "<OptimalityTheory>":
        raise values.error(f"The decision strategy is {strategy}.", "This learner ranks: set it to OptimalityTheory.")
    recent = values.version not in ("", "1")
    if recent:
        values.number()  # the leak, which only weighted grammars use
    names, rankings, plasticities = [], [], []
    for _ in range(values.count(1)):
        names.append(values.text())
        rankings.append(values.number())
        values.number()  # the ranking with the noise of Praat's last evaluation
        plasticities.append(values.number(0) if recent else 1.0)
    fixed = [(values.count(1, len(names)) - 1, values.count(1, len(names)) - 1) for _ in range(values.count())]
    fixed = _from_the_top(fixed, values)

    def candidate() -> Candidate:
        return Candidate(values.text(), 0, [values.count(0, MOST_VIOLATIONS) for _ in names])

    tableaux = [(values.text(), [candidate() for _ in range(values.count(1))]) for _ in range(values.count())]
    return replace(
        Tableaux.from_candidates(names, tableaux, str(path)),
        rankings=np.array(rankings),
        plasticities=np.array(plasticities),
        fixed=np.array(fixed, np.int64).reshape(-1, 2),
    )


def with_pair_distribution(tableaux: Tableaux, path: str | os.PathLike[str]) -> Tableaux:
    """The tableaux with the frequencies of a PairDistribution."""
    values = _Values(path, "PairDistribution")
    pairs = zip((tableaux.inputs[owner] for owner in tableaux.owners), tableaux.candidates, strict=True)
    row_of = {pair: row for row, pair in reversed(list(enumerate(pairs)))}
    frequencies = np.zeros(len(tableaux.candidates))
    for _ in range(values.count()):
        name, form, weight = values.text(), values.text(), values.number(0)
        if (name, form) in row_of:
            frequencies[row_of[name, form]] += weight
        elif weight:
            raise values.error(f"The grammar has no candidate {form} for the input {name}.", "Add it to the grammar.")
    return replace(tableaux, frequencies=frequencies)


def write_grammar(path: str | os.PathLike[str], tableaux: Tableaux) -> None:
    def quoted(text: str) -> str:
        return '"' + text.replace('"', '""') + '"'

    lines = ['File type = "ooTextFile"', 'Object class = "OTGrammar 2"', "", "<OptimalityTheory>", "0 ! leak"]
    lines.append(f"{len(tableaux.constraints)} constraints")
    constraints = zip(tableaux.constraints, tableaux.rankings.tolist(), tableaux.plasticities.tolist(), strict=True)
    for number, (name, ranking, plasticity) in enumerate(constraints, 1):
        lines.append(f"constraint [{number}]: {quoted(name)} {ranking} {ranking} {plasticity}")
    lines += ["", f"{len(tableaux.fixed)} fixed rankings", *(f"   {a + 1} {b + 1}" for a, b in tableaux.fixed)]
    lines += ["", f"{len(tableaux.inputs)} tableaus"]
    for index, name in enumerate(tableaux.inputs):
        rows = range(tableaux.offsets[index], tableaux.offsets[index + 1])
        lines.append(f"input [{index + 1}]: {quoted(name)} {len(rows)}")
        for number, row in enumerate(rows, 1):
            marks = " ".join(map(str, tableaux.violations[row].tolist()))
            lines.append(f"   candidate [{number}]: {quoted(tableaux.candidates[row])} {marks}")
    write_text(path, "\n".join(lines) + "\n")


def plain_name(name: str) -> str:
    """A constraint's name without Praat's small capitals and line breaks."""
    return " ".join(re.sub(r"\\s\{([^}]*)\}", r"\1", name).split())


def _from_the_top(fixed: list[tuple[int, int]], values: _Values) -> list[tuple[int, int]]:
    """Ordered so that one pass, which pushes each lower constraint down, honours them all."""
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for higher, lower in fixed:
        sorter.add(lower, higher)
    try:
        depth = {constraint: index for index, constraint in enumerate(sorter.static_order())}
    except CycleError as error:
        raise values.error("The fixed rankings run in a circle.", "Remove one of them.") from error
    return sorted(fixed, key=lambda pair: depth[pair[0]])
