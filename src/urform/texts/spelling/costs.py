"""Ristad and Yianilos's stochastic edit distance, learned from pairs of spellings."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from urform.align.hmm import PairModel
from urform.core.errors import InputError
from urform.core.sequences import Sequences
from urform.core.table import Table, Tabular
from urform.formats.tables import number_in, read_records
from urform.texts.letters import folded
from urform.texts.trie import Costs

Pair = tuple[str, str]  #: a historical spelling and its modern one

_ROUNDS, _DEAREST, _MOST_LETTERS = 6, 1000, 1000
_EDIT = re.compile(r"repl\((.)(?:→|-?>)(.)\)|del\((.)\)|ins\((.)\)", re.IGNORECASE)
_LEAST_COST = 0.1  # so that the same spelling is always the nearest
_RARE = 10  # uses of a letter: fewer do not make its edits cheap


@dataclass(frozen=True)
class EditCosts(Tabular):
    """What each step from a historical spelling to a modern one costs. A letter that stays costs nothing."""

    edits: Mapping[Pair, float]  #: an empty string stands for a gap
    other: float  #: the cost of an edit not listed

    def over(self, letters: Sequence[str]) -> Costs:
        """The costs as arrays indexed like `letters`."""
        number = {letter: index for index, letter in enumerate([*letters, ""])}
        grid = np.full((len(number), len(number)), self.other)
        np.fill_diagonal(grid, 0)
        for (old, new), cost in self.edits.items():
            if old in number and new in number:
                grid[number[old], number[new]] = cost
        return Costs(*_parted(grid))

    def table(self) -> Table:
        """The cheapest edits first."""
        rows = sorted((cost, _name(*edit)) for edit, cost in self.edits.items())
        return Table(["EDIT", "COST"], [*([name, cost] for cost, name in rows), ["other", self.other]])


def read_costs(path: str | os.PathLike[str]) -> EditCosts:
    """A table as `EditCosts` writes it. Without a row `other`, an edit not listed costs as much as the dearest."""
    records, edits = read_records(path, ["EDIT", "COST"]), {}
    for index, row in enumerate(records):
        match, cost = _EDIT.fullmatch(row["EDIT"]), number_in(row["COST"], records.place(index, "COST"))
        if not match and row["EDIT"].lower() != "other":
            remedy = "Write repl(a→b), del(a), ins(b) or other."
            raise InputError(f"“{row['EDIT']}” is not an edit.", remedy, records.place(index, "EDIT"))
        if not 0 <= cost <= _DEAREST:
            raise InputError(f"{row['COST']} is not a cost.", f"Give 0 to {_DEAREST}.", records.place(index, "COST"))
        old, new = (match[1] or match[3] or "", match[2] or match[4] or "") if match else ("", "")
        edits[folded(old), folded(new)] = cost
    other = edits.pop(("", ""), max(edits.values()))
    return EditCosts(edits, other)


def learn_costs(pairs: Iterable[Pair]) -> EditCosts:
    """Fit the probability of each edit by EM, and price it by its negative logarithm."""
    from urform.align.hmm_batches import expected_counts

    distinct = sorted({(folded(old), folded(new)) for old, new in set(pairs) if old or new})
    if not distinct:
        raise InputError("There are no pairs of spellings to learn from.", "Give at least one.")
    words = Sequences.encode(word for pair in distinct for word in pair)
    check_alphabet(words.symbols)
    indices, size = np.arange(len(words)).reshape(-1, 2), len(words.symbols)
    # Letters that differ only by a diacritic start out alike.
    bases = np.array([unicodedata.normalize("NFKD", letter)[0] for letter in words.symbols] + [""])
    prior = np.where(bases[:, None] == bases, 0.2, 0.002) + np.eye(size + 1)
    counts = prior
    for _ in range(_ROUNDS):
        joint = counts / counts.sum()
        model = PairModel(*_parted(joint), moves=np.ones((4, 4)), edges=np.ones(2))
        found = model.zeros()
        expected_counts(words.data, words.offsets, indices, np.ones(len(distinct)), model, found)
        counts = prior + np.block([[found.match, found.delete[:, None]], [found.insert, 0]])
    joint = counts / counts.sum()
    # Dividing by a factor for each letter of either word makes the commonest pairings free, and long words no dearer.
    old, new = (np.append(np.sqrt(joint[:-1, :-1].max(axis=axis).clip(_RARE / counts.sum())), 1) for axis in (1, 0))
    prices = np.maximum(np.log(np.outer(old, new) / joint), _LEAST_COST)
    other, letters = float(np.log(counts.sum())), [*words.symbols, ""]
    listed = np.argwhere((counts > 0.15) & (prices < other) & ~np.eye(size + 1, dtype=bool))
    return EditCosts({(letters[a], letters[b]): round(float(prices[a, b]), 3) for a, b in listed}, round(other, 3))


def check_alphabet(letters: Sequence[str]) -> None:
    if len(letters) > _MOST_LETTERS:
        cause = f"The spellings use more than {_MOST_LETTERS:,} different characters."
        raise InputError(cause, "These methods are for alphabets: transliterate the words.")


def _parted(grid: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Substitutions, deletions and insertions, from a grid whose last row and column are the gap."""
    return grid[:-1, :-1].copy(), grid[:-1, -1].copy(), grid[-1, :-1].copy()


def _name(old: str, new: str) -> str:
    return f"repl({old}→{new})" if old and new else f"del({old})" if old else f"ins({new})"
