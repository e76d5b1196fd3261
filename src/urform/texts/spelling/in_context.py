"""The default normaliser. It learns how to weigh its evidence by normalising parts of the pairs from the rest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from urform.core.parallel import parallel_map
from urform.core.progress import note
from urform.core.sequences import offsets_of, ranges
from urform.texts.spelling.candidates import EVIDENCE, Candidates, Vocabulary, find_candidates
from urform.texts.spelling.context import CONTEXT, Context
from urform.texts.spelling.costs import Pair, check_alphabet, learn_costs
from urform.texts.spelling.ranker import Groups, Ranker, fit_ranker
from urform.texts.spelling.transducer import START
from urform.texts.trie import Costs

_PARTS, _HELD_OUT = 5, 36_000  # trials hold out a fifth of the pairs each, until this many are tried
_STRETCHES = 4  # of running text, in one trial
_NEARLY_ALL = 0.9
_FEWEST_PAIRS = 5  # different ones, for a trial to teach anything
_HOPELESS = np.log(0.002)


@dataclass(frozen=True, eq=False)
class _Trial:
    """A text to normalise, with what some pairs say about it."""

    spellings: Sequence[str]
    answers: Sequence[str]  #: none for the user's text
    types: np.ndarray  #: for each place in the text, its spelling's number in `candidates`
    candidates: Candidates
    context: Context

    def times_right(self) -> np.ndarray:
        rows = {
            pair: row for row, pair in enumerate(zip(self.groups.owners.tolist(), self.candidates.words, strict=True))
        }
        found = [rows[pair] for pair in zip(self.types.tolist(), self.answers, strict=True) if pair in rows]
        return np.bincount(np.array(found, int), minlength=len(rows))

    @property
    def groups(self) -> Groups:
        return Groups(self.candidates.offsets)


class _Shortlist:
    """The candidates worth a second look, repeated at each place of the text."""

    def __init__(self, trial: _Trial, ranker: Ranker) -> None:
        logs = trial.groups.log_shares(ranker.scores(trial.candidates.evidence))
        hopeful = logs > trial.groups.spread(np.maximum, logs) + _HOPELESS
        offsets = offsets_of(hopeful)[trial.groups.offsets]
        sizes = np.diff(offsets)[trial.types]
        rows = np.flatnonzero(hopeful)[ranges(offsets[trial.types], sizes)]
        self.trial, self.groups, self.logs = trial, Groups(offsets_of(sizes)), logs[rows]
        self.words = [trial.candidates.words[row] for row in rows.tolist()]
        self._alone = np.column_stack([self.logs, trial.candidates.evidence[rows]])

    def guesses(self, logs: np.ndarray) -> list[str]:
        return [self.words[row] for row in self.groups.best(logs).tolist()]

    def evidence(self, logs: np.ndarray) -> np.ndarray:
        around = self.trial.context.evidence(self.trial.spellings, self.guesses(logs), self.groups.owners, self.words)
        return np.column_stack([self._alone, around])

    def times_right(self) -> np.ndarray:
        return np.array(
            [w == self.trial.answers[at] for w, at in zip(self.words, self.groups.owners, strict=True)], int
        )


def normalise_in_context(
    spellings: Sequence[str], pairs: Sequence[Pair], lexicon: Collection[str]
) -> list[tuple[str, float]]:
    """The modern form of each word of a text, with its probability. All words are folded, and none is empty."""
    written = set("".join([*spellings, *(word for pair in set(pairs) for word in pair)]))
    letters = (START, *sorted(written))
    check_alphabet(letters[1:])
    reachable = Vocabulary.of(list(filter(written.issuperset, lexicon)), letters)
    prepare = partial(_prepare, reachable, letters, learn_costs(pairs).over(letters))
    listed = _is_list(pairs)
    tasks: list[_Task] = [(spellings, [], _with_unchanged(pairs) if listed else pairs)]
    tasks += _held_out(_as_text(tasks[0][2]) if listed else pairs)
    text, *trials = parallel_map(prepare, tasks, "Learning spellings")

    alone = _fit([(t.candidates.evidence, t.groups, t.times_right()) for t in trials], list(EVIDENCE.values()))
    shortlist = _Shortlist(text, alone)
    logs = shortlist.logs
    if not listed and text.context.is_running_text(shortlist.guesses(logs)):
        tried = [_Shortlist(trial, alone) for trial in trials]
        prior = [1.0, *[0.0] * len(EVIDENCE), *CONTEXT.values()]
        ranker = _fit([(s.evidence(s.logs), s.groups, s.times_right()) for s in tried], prior)
        for _ in range(2):  # the second time with better guesses at the neighbours
            logs = shortlist.groups.log_shares(ranker.scores(shortlist.evidence(logs)))
    else:
        note("Each word is normalised without its neighbours: that needs running text, and enough pairs in text order.")
    return list(zip(shortlist.guesses(logs), np.exp(logs[shortlist.groups.best(logs)]).tolist(), strict=True))


_Task = tuple[Sequence[str], Sequence[str], Sequence[Pair]]  # spellings, their answers, and the pairs to learn from


def _is_list(pairs: Sequence[Pair]) -> bool:
    """A text repeats its words, and is not in alphabetical order."""
    rising = (sum(a[side][0] <= b[side][0] for a, b in pairwise(pairs)) for side in range(2))
    return max(len(set(pairs)), *rising) > _NEARLY_ALL * len(pairs)


def _with_unchanged(pairs: Sequence[Pair]) -> Sequence[Pair]:
    """A list without repeats hides that a spelling which can stay mostly does, and one of variants that any does."""
    unchanged = {new for old, new in pairs if old == new}
    if len(unchanged) < (1 - _NEARLY_ALL) * len(set(pairs)):
        unchanged = {new for _, new in pairs}
    return [*pairs, *[(word, word) for word in sorted(unchanged)] * 3]


def _as_text(pairs: Sequence[Pair]) -> list[Pair]:
    """An order in which what is held out has known spellings, new spellings of known words, and new words."""
    random, modern = np.random.default_rng(0), sorted({new for _, new in pairs})
    place = dict(zip(modern, random.random(len(modern)).tolist(), strict=True))
    scattered = set(modern[1::2])
    repeated = [*sorted(pairs), *(pair for pair in sorted(pairs)[::2] if pair[1] in scattered)]
    return sorted(repeated, key=lambda pair: random.random() if pair[1] in scattered else place[pair[1]])


def _held_out(pairs: Sequence[Pair]) -> list[_Task]:
    """Long stretches are held out, so that they are as new to the rest as another text would be."""
    parts = max(_PARTS, round(3 * len(pairs) / _HELD_OUT))
    part_of = (np.arange(len(pairs)) * parts * _STRETCHES // len(pairs) % parts).tolist()
    tasks: list[_Task] = []
    for held in range(min(parts, max(1, round(_HELD_OUT * parts / len(pairs))))):
        tried = [pair for pair, part in zip(pairs, part_of, strict=True) if part == held]
        rest = [pair for pair, part in zip(pairs, part_of, strict=True) if part != held]
        if tried and len(set(rest)) >= _FEWEST_PAIRS:
            tasks.append(([old for old, _ in tried], [new for _, new in tried], rest))
    return tasks


def _prepare(lexicon: Vocabulary, letters: tuple[str, ...], costs: Costs, task: _Task) -> _Trial:
    spellings, answers, pairs = task
    number = {spelling: index for index, spelling in enumerate(dict.fromkeys(spellings))}
    candidates = find_candidates(list(number), pairs, lexicon, letters, costs)
    return _Trial(spellings, answers, np.array([number[s] for s in spellings]), candidates, Context(pairs))


def _fit(examples: list[tuple[np.ndarray, Groups, np.ndarray]], prior: list[float]) -> Ranker:
    evidence = np.concatenate([np.empty((0, len(prior))), *(rows for rows, _, _ in examples)])
    sizes = np.concatenate([np.empty(0, int), *(np.diff(groups.offsets) for _, groups, _ in examples)])
    right = np.concatenate([np.empty(0), *(times for _, _, times in examples)])
    return fit_ranker(evidence, Groups(offsets_of(sizes)), right, np.array(prior))
