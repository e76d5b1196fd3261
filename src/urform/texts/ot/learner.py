"""The Gradual Learning Algorithm (Boersma and Hayes 2001), with the settings of Smith (2007)."""

import math
import os
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.parallel import spans
from urform.core.sequences import offsets_of, ranges
from urform.core.table import Table, Tabular
from urform.formats.conversions import FilePath, Source, as_source, loaded
from urform.formats.otsoft import read_otsoft
from urform.formats.praat import is_praat_file, plain_name, read_grammar, with_pair_distribution
from urform.formats.tableaux import START, Tableaux

_MOST_ITERATIONS = 10**9
_SNAPSHOTS, _NOISE_AT_ONCE = 100, 2**17
_FEWEST_SAMPLES, _MOST_SAMPLES, _SAMPLED_MARKS = 1_000, 100_000, 2 * 10**8


@dataclass(frozen=True)
class Schedule:
    """How the learner learns."""

    iterations: int = 400_000
    """The observed forms to learn from, drawn by their frequencies. With 0 the rankings stay as they are."""
    noise: float = 2.0
    """The standard deviation of the noise on each ranking, at each evaluation."""
    plasticity: float = 2.0
    """How far the first error moves a constraint."""
    final_plasticity: float = 0.002
    """How far the last one does. The step falls by a constant factor in between."""

    def check(self) -> None:
        if not 0 <= self.iterations <= _MOST_ITERATIONS:
            raise InputError(f"{self.iterations:,} iterations cannot be run.", f"Give 0 to {_MOST_ITERATIONS:,}.")
        for name in ("noise", "plasticity", "final_plasticity"):
            if not 1e-9 <= getattr(self, name) <= 1e6:
                raise InputError(f"The {name.replace('_', ' ')} is {getattr(self, name)}.", "Give a number above 0.")


SMITH = Schedule()


@dataclass(frozen=True, eq=False)
class Grammar(Tabular):
    tableaux: Tableaux  #: with the learned rankings
    history: np.ndarray  #: (snapshots, constraints): the rankings as learning went on
    seen: np.ndarray  #: the iterations before each snapshot
    noise: float
    seed: int

    @property
    def rankings(self) -> dict[str, float]:
        """Each constraint's ranking value, the highest first."""
        return dict(self._ranked())

    @cached_property
    def predicted(self) -> np.ndarray:
        """The share of its input's outputs that each candidate wins."""
        return output_shares(self.tableaux, self.noise, self.seed)

    @property
    def observed(self) -> np.ndarray:
        """The same for the data; NaN for an input that was never observed."""
        owners, frequencies = self.tableaux.owners, self.tableaux.frequencies
        with np.errstate(invalid="ignore"):
            return frequencies / np.bincount(owners, frequencies)[owners]

    @property
    def fraction_correct(self) -> float:
        """How often the grammar's output is that of an observed form drawn at random, as Praat counts it."""
        frequencies = self.tableaux.frequencies
        return float(self.predicted @ frequencies / frequencies.sum()) if frequencies.any() else math.nan

    def table(self) -> Table:
        return Table(["CONSTRAINT", "RANKING"], self._ranked())

    def predictions(self) -> Table:
        t = self.tableaux
        inputs = [t.inputs[owner] for owner in t.owners]
        columns = inputs, t.candidates, t.frequencies.tolist(), self.observed.tolist(), self.predicted.tolist()
        return Table(["INPUT", "CANDIDATE", "FREQUENCY", "OBSERVED", "PREDICTED"], list(zip(*columns, strict=True)))

    def _ranked(self) -> list[tuple[str, float]]:
        named = zip(map(plain_name, self.tableaux.constraints), self.tableaux.rankings.tolist(), strict=True)
        return sorted(named, key=lambda pair: -pair[1])


def read_tableaux(path: Source, data: str | os.PathLike[str] | None = None) -> Tableaux:
    """An OTSoft table or a Praat OTGrammar, with the frequencies of a Praat PairDistribution if `data` is given."""
    path = as_source(path)
    tableaux = read_grammar(path) if is_praat_file(path) else read_otsoft(path)
    return with_pair_distribution(tableaux, data) if data else tableaux


def learn_rankings(
    tableaux: Tableaux | FilePath, *, schedule: Schedule = SMITH, reset: bool = False, seed: int = 1
) -> Grammar:
    """Rank the constraints, starting from the tableaux' own rankings or, with `reset`, from 100."""
    tableaux = loaded(tableaux, Tableaux, read_tableaux, "tableaux")
    from urform.texts.ot.learner_kernels import learn

    schedule.check()
    if schedule.iterations and not tableaux.frequencies.any():
        remedy = "Give frequencies in the third column of an OTSoft table, or a Praat PairDistribution with --data."
        raise InputError("No candidate was observed, so there is nothing to learn.", remedy, Place(tableaux.source))
    random, owners = _generator(seed), tableaux.owners
    rankings = np.full(len(tableaux.rankings), START) if reset else tableaux.rankings.copy()
    attested = np.flatnonzero(tableaux.frequencies)
    shares = tableaux.frequencies[attested] / tableaux.frequencies.sum()
    fall = math.log(schedule.final_plasticity / schedule.plasticity) / max(1, schedule.iterations - 1)
    history, seen, every = [rankings.copy()], [0], -(-schedule.iterations // _SNAPSHOTS)
    for start, stop in spans(schedule.iterations, max(1, min(every, _NOISE_AT_ONCE // len(rankings)))):
        observed = random.permutation(np.repeat(attested, random.multinomial(stop - start, shares)))
        steps = schedule.plasticity * np.exp(fall * np.arange(start, stop))
        noise = schedule.noise * random.standard_normal((stop - start, len(rankings)))
        constraints = rankings, tableaux.plasticities, tableaux.fixed
        learn(tableaux.violations, tableaux.offsets, owners, observed, steps, noise, *constraints)
        if stop >= min(seen[-1] + every, schedule.iterations):
            history.append(rankings.copy())
            seen.append(stop)
    # The last steps still jitter, and their mean is nearer the resting point than any one of them.
    settled = np.mean(history[-max(1, len(history) // 5) :], axis=0)
    return Grammar(replace(tableaux, rankings=settled), np.array(history), np.array(seen), schedule.noise, seed)


def output_shares(tableaux: Tableaux, noise: float, seed: int) -> np.ndarray:
    """Sample how often each candidate wins. Those with the same violations share their wins equally."""
    from urform.texts.ot.learner_kernels import count_wins

    # Experiments repeat a few patterns of violations over many inputs: each pattern is sampled once.
    starts, sizes = tableaux.offsets[:-1], np.diff(tableaux.offsets)
    first: dict[bytes, int] = {}
    alike = [first.setdefault(marks.tobytes(), i) for i, marks in enumerate(np.split(tableaux.violations, starts[1:]))]
    distinct, kinds = np.unique(alike, return_inverse=True)
    marks, offsets = tableaux.violations[ranges(starts[distinct], sizes[distinct])], offsets_of(sizes[distinct])
    samples, random = int(np.clip(_SAMPLED_MARKS // marks.size, _FEWEST_SAMPLES, _MOST_SAMPLES)), _generator(seed + 1)
    wins = np.zeros(len(marks))
    for start, stop in spans(samples, max(1, _NOISE_AT_ONCE // marks.shape[1])):
        wins += count_wins(marks, offsets, random.normal(tableaux.rankings, noise, (stop - start, marks.shape[1])))
    _, tied, ties = np.unique(
        np.c_[tableaux.owners, tableaux.violations], axis=0, return_inverse=True, return_counts=True
    )
    tied = tied.ravel()
    return (np.bincount(tied, wins[ranges(offsets[kinds], sizes)]) / ties / samples)[tied]


def _generator(seed: int) -> np.random.Generator:
    return np.random.Generator(np.random.SFC64(seed % 2**64))
