"""`urform cladistics` on the Tukanoan data, and beside PHYLIP's pars on Ringe's. Usage: cladistics.py DATA_FOLDER"""

import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from urform.core.parallel import workers
from urform.formats.characters import read_characters
from urform.formats.newick import parse_newick
from urform.formats.tables import read_records
from urform.trees import CharacterMatrix, Search, cladogram_of, find_cladogram, under_model

MODELS = ("directed", "sankoff", "fitch")
PARS_STATES, PARS_TREES = 8, 100


def tukanoan(folder: Path) -> None:
    matrix = read_characters(folder / "tukanoan_reflexes.tsv", folder / "tukanoan_changes.tsv")
    for row in read_records(folder / "tukanoan_trees.tsv", ["TREE", "NEWICK"]):
        ours = [cladogram_of(under_model(matrix, model), parse_newick(row["NEWICK"])).length for model in MODELS]
        print(row["TREE"], ours, "published", [row[f"LENGTH_{model.upper()}"] for model in MODELS])
    for model in MODELS:
        print(model, find_cladogram(under_model(matrix, model)).summary())


def for_pars(matrix: CharacterMatrix, *, recoded: bool) -> CharacterMatrix:
    """The unweighted characters of up to 8 states; `recoded`, after making each state of one language unknown."""
    characters = []
    for character in matrix.characters:
        holders = Counter(character.cells)
        cells = tuple(frozenset() if recoded and holders[cell] == 1 else cell for cell in character.cells)
        states = tuple(sorted(frozenset().union(*cells)))
        if 1 <= len(states) <= PARS_STATES:
            characters.append(replace(character, states=states, cells=cells, weight=1))
    return replace(matrix, characters=tuple(characters))


def pars(matrix: CharacterMatrix, orders: int) -> tuple[float, float]:
    """Its shortest length and its CPU seconds."""
    lines = [f"{len(matrix.languages)} {len(matrix.characters)}"]
    for row, name in enumerate(matrix.languages):
        cells = (str(c.states.index(min(c.cells[row]))) if c.cells[row] else "?" for c in matrix.characters)
        lines.append(name.ljust(10) + "".join(cells))
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "infile").write_text("\n".join(lines) + "\n", encoding="utf-8")
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        answers = f"J\n1\n{orders}\nY\n"
        subprocess.run(["phylip", "pars"], input=answers, text=True, cwd=folder, capture_output=True, check=True)
        length = re.search(r"requires a total of\s+([\d.]+)", (Path(folder) / "outfile").read_text(encoding="utf-8"))
    return float(length[1]), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def ringe(folder: Path) -> None:
    for recoded in (False, True):
        for orders in (1, 10, 100):
            matrix = for_pars(read_characters(folder / "indo_european_ringe.tsv"), recoded=recoded)
            start = time.process_time()
            length = find_cladogram(matrix, search=Search(orders, PARS_TREES)).length
            ours = f"Urform {length:g} in {time.process_time() - start:.2f} s"
            print(
                f"{matrix.summary()}, {orders} orders: {ours};", "pars {:g} in {:.2f} s".format(*pars(matrix, orders))
            )


if __name__ == "__main__":
    with workers(threads=1):
        tukanoan(Path(sys.argv[1]) / "cladistics")
        ringe(Path(sys.argv[1]) / "cladistics")
