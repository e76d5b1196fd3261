"""Finding the shortest account: correspondences move between phonemes, and phonemes are renamed, while that pays."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from urform.core.sequences import offsets_of
from urform.reconstruct.account.layout import MOST_REFLEXES
from urform.reconstruct.account.prices import Prices, Surroundings
from urform.reconstruct.sites import NOTHING, TONE_CLASSES

_SLIGHT = 0.05
_MOST_TRIALS, _TRIAL_MARGIN = 12, 14.0
_ILL_FORMED = 3.0
MOST_REGRET = 30.0


@dataclass(frozen=True, eq=False)
class Account:
    """For the sites of a sample."""

    sounds: np.ndarray
    regrets: np.ndarray  #: (sites, symbols): how much longer the account is if the site's correspondence has that sound


class _Effort(NamedTuple):
    rounds: int
    moves: int  #: of one phoneme in a round
    groups: int  #: parts of a phoneme that may move
    targets: int  #: phonemes that each is tried with


# In a noisy list the columns' own evidence outweighs the account, and a longer search changes no form.
_THOROUGH, _BRIEF, _NOISY = _Effort(4, 6, 14, 3), _Effort(2, 3, 10, 2), 0.055


class _Moves(NamedTuple):
    """What can be done with parts of one phoneme, or of the sites that are not inherited."""

    groups: list[np.ndarray]
    costs: np.ndarray  #: (groups, symbols): what the account gains in length if the group gets that sound
    joins: np.ndarray  #: the same shape: the phoneme that it then joins, or -1
    rests: np.ndarray  #: the same shape: the sound that the rest of its phoneme then has


def shortest_account(prices: Prices) -> Account:
    search = _Search(prices, _BRIEF if prices.sample.noise > _NOISY else _THOROUGH)
    if search.effort is _THOROUGH:
        search.settle(search.phonemes(), _THOROUGH.rounds)
        search.try_columns()
    else:  # only the account can tell tone classes, and carry a decision over to other sites
        decided = set(search.decided[search.frozen].tolist())
        search.settle([own for own in search.phonemes() if prices.classes[own] == 2 or own in decided], _BRIEF.rounds)
    return Account(search.sounds, search.regrets())


def phoneme_costs(
    surroundings: Surroundings, groups: Sequence[np.ndarray], required: Sequence[int], laws: np.ndarray | None = None
) -> np.ndarray:
    """(groups, symbols): the cost of each group of sites as one phoneme, with its laws and its uses."""
    from urform.reconstruct.account import kernels

    prices, sizes = surroundings.prices, np.array([len(group) for group in groups])
    arrays = np.concatenate(groups), offsets_of(sizes), np.array(required, np.int64), surroundings.arrays, prices.arrays
    costs = kernels.phoneme_costs(*arrays, np.zeros((0, 0, 0, 0), np.int64) if laws is None else laws)
    return costs + prices.uses[sizes]


def laws_of(surroundings: Surroundings, groups: Sequence[np.ndarray], sounds: Sequence[int]) -> np.ndarray:
    """(groups, languages, reflexes, 4), as the kernel gives them."""
    laws = np.full((len(groups), len(surroundings.own), MOST_REFLEXES, 4), -1)
    phoneme_costs(surroundings, groups, sounds, laws)
    return laws


class _Search:
    """A phoneme is known by its sound, so `sounds` is the whole state."""

    def __init__(self, prices: Prices, effort: _Effort) -> None:
        sample = prices.sample
        self.prices, self.effort, columns = prices, effort, sample.columns
        self.decided = sample.decided
        self.frozen = self.decided >= 0
        self.size = len(prices.symbols)
        sounds = np.where(prices.tonal, columns.commonest[sample.chosen] * (prices.likeliest > 0), prices.likeliest)
        tones = np.unique(sounds[prices.tonal & (sounds > 0)], return_counts=True)
        classes = [prices.symbols.index(text) for text in TONE_CLASSES if text in prices.symbols]
        renamed = np.arange(self.size)
        renamed[tones[0][np.argsort(-tones[1], kind="stable")]] = np.resize(classes or [0], len(tones[0]))
        self.tried: list[tuple[np.ndarray, int, float]] = []
        self.last: dict[int, _Moves] = {}
        self.take(np.where(self.frozen, self.decided, renamed[sounds]))

    def take(self, sounds: np.ndarray) -> None:
        """Go on from these proto-forms, in the contexts that they make."""
        self.sounds, self.surroundings = sounds.astype(np.int64), Surroundings(self.prices, sounds)
        self.costs = np.full((self.size, self.size), np.inf, np.float32)  # (phoneme, its possible sounds)
        phonemes = self.phonemes()[:-1]
        recurrent = [sound for sound in phonemes if np.count_nonzero(self.sounds == sound) > 2]
        if recurrent:
            laws = laws_of(self.surroundings, [self.members(sound) for sound in recurrent], recurrent)
            self.surroundings.note_series(np.array(recurrent), laws)
        self.price(phonemes)

    def phonemes(self) -> list[int]:
        """The commonest first, and last `NOTHING`."""
        counts = np.bincount(self.sounds, minlength=self.size)[1:]
        return [*(1 + np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]).tolist(), NOTHING]

    def members(self, sound: int) -> np.ndarray:
        return np.flatnonzero(self.sounds == sound)

    def price(self, sounds: Sequence[int]) -> None:
        if sounds:
            self.costs[list(sounds)] = self.as_phonemes([self.members(sound) for sound in sounds], sounds)

    def as_phonemes(self, groups: Sequence[np.ndarray], sounds: Sequence[int]) -> np.ndarray:
        """A group with a decided site can only have the sound given for it."""
        costs, sizes = phoneme_costs(self.surroundings, groups, sounds), np.array([len(group) for group in groups])
        members, starts = np.concatenate([*groups, [0]]), offsets_of(sizes)[:-1]
        for row in np.flatnonzero(np.maximum.reduceat(np.append(self.decided[members[:-1]], -1), starts) > 0).tolist():
            costs[row, np.arange(self.size) != sounds[row]] = np.inf
        costs[sizes == 0] = np.where(np.arange(self.size) == NOTHING, 0, np.inf)
        return costs

    @property
    def total(self) -> float:
        sounds, around = self.phonemes()[:-1], self.surroundings
        inherited = self.sounds > 0
        linear = around.kept[inherited, self.prices.classes[self.sounds[inherited]]].sum()
        return float(self.costs[sounds, sounds].sum() - linear + around.form_cost + around.added[~inherited].sum())

    def evictions(self, *freed: int) -> tuple[np.ndarray, np.ndarray]:
        """For each sound, what it costs to give the phoneme that has it another, and which."""
        taken = np.flatnonzero(np.isfinite(self.costs.diagonal()))
        others = self.costs[taken]
        others[:, [sound for sound in taken.tolist() if sound not in freed]] = np.inf
        prices, sounds = np.zeros(self.size), np.arange(self.size)
        prices[taken], sounds[taken] = (others.min(1) - self.costs.diagonal()[taken]).clip(0), others.argmin(1)
        return prices, sounds

    def groups(self, sound: int) -> list[np.ndarray]:
        """The parts of a phoneme in which one language has one reflex, or that are one correspondence."""
        sample, whole = self.prices.sample, self.members(sound)
        members = whole[~self.frozen[whole]]
        keys = np.vstack([sample.filled_in[:, members], sample.columns.patterns.best[sample.chosen[members]]]) + 1
        width = int(keys.max(initial=1)) + 1
        counts = np.bincount((keys + width * np.arange(len(keys))[:, None]).ravel(), minlength=len(keys) * width)
        counts = counts.reshape(len(keys), width)
        counts[:, 0] = 0
        if sound == NOTHING:
            counts[:-1, 1 + NOTHING] = 0
        else:  # the usual correspondence is a part, so that it can join another phoneme; a usual reflex is none
            counts[np.arange(len(keys) - 1), counts[:-1].argmax(1)] *= (3 * counts.max(1) < 2 * counts.sum(1))[:-1]
        merit = (counts * np.append(np.sqrt(self.prices.word_weights), 1)[:, None]).ravel()
        found = {members.tobytes(): members} if len(members) and sound != NOTHING else {}
        for key in np.argsort(-merit, kind="stable")[: min(np.count_nonzero(merit), 4 * self.effort.groups)].tolist():
            group = members[keys[key // width] == key % width]
            if sound == NOTHING:  # without the sites where others have something else, or where it fits no syllable
                filled = sample.reflexes[:, group] > 0
                kept = self.surroundings.kept[
                    group, self.prices.classes[sample.columns.commonest[sample.chosen[group]]]
                ]
                alike = ~filled[filled.mean(1) < 0.25].any(0) & (kept < np.median(kept) + _ILL_FORMED)
                group = group[alike] if alike.any() else group
            if len(found) < self.effort.groups * (1 + 2 * (sound == NOTHING)):
                found.setdefault(group.tobytes(), group)
        return list(found.values())

    def moves(self, sound: int) -> _Moves:
        groups, whole, added = self.groups(sound), self.members(sound), self.surroundings.added
        count = len(groups)
        if not count:
            return _Moves([], *np.zeros((3, 0, self.size)))
        rests = [np.delete(whole, whole.searchsorted(group)) if sound else group[:0] for group in groups]
        both = self.as_phonemes(groups + rests, [sound] * 2 * count)
        alone, rest = both[:count], both[count:]
        unheld = np.array([added[group].sum() for group in groups])
        before = np.full(count, self.costs[sound, sound]) if sound else unheld
        prices = np.tile(self.evictions()[0], (count, 1))
        prices[[len(own) == 0 for own in rests]] = self.evictions(sound)[0]
        prices[:, sound] = 0
        rest = rest + prices
        ranked = np.argsort(rest, 1, kind="stable")[:, :2]
        rest_sounds = np.where(np.arange(self.size) == ranked[:, :1], ranked[:, 1:], ranked[:, :1])
        rest_sounds[:, NOTHING] = ranked[:, 0]
        rest_costs = np.take_along_axis(rest, rest_sounds, 1) - before[:, None]

        costs, joins = alone + prices + rest_costs, np.full((count, self.size), -1)
        costs[:, NOTHING] = unheld + rest_costs[:, NOTHING] if sound else np.inf
        others = np.where(np.isfinite(self.costs.diagonal()) & (np.arange(self.size) != sound), alone, np.inf)
        others = others - self.prices.uses[[len(group) for group in groups]].clip(max=1e6)
        targets = np.argsort(others, 1, kind="stable")[:, : self.effort.targets]
        pairs = [
            (row, target) for row, own in enumerate(targets.tolist()) for target in own if others[row, target] < np.inf
        ]
        if pairs:
            rows, joined = np.array(pairs).T
            held = {target: self.members(target) for target in set(joined.tolist())}
            unions = self.as_phonemes([np.concatenate([held[t], groups[row]]) for row, t in pairs], joined.tolist())
            offered = prices[rows]
            offered[np.arange(len(rows)), joined] = 0
            unions = unions + offered + rest_costs[rows] - self.costs[joined, joined][:, None]
            for (row, target), union in zip(pairs, unions, strict=True):
                better = union < costs[row]
                costs[row, better], joins[row, better] = union[better], target
        return _Moves(groups, costs, joins, rest_sounds)

    def make(self, sound: int, moves: _Moves, row: int, new: int) -> set[int]:
        """Returns the phonemes that changed."""
        group, target, rest = moves.groups[row], int(moves.joins[row, new]), int(moves.rests[row, new])
        vacated = not rest and sound != NOTHING
        renamed, evicted = np.arange(self.size), self.evictions(*[sound] * vacated)[1]
        for wanted in {new, rest} - {NOTHING, sound, target}:
            renamed[wanted] = evicted[wanted] if np.isfinite(self.costs[wanted, wanted]) else wanted
        if target > 0:
            renamed[target] = new
        if sound and rest:
            renamed[sound] = rest
        old, self.sounds = self.sounds, renamed[self.sounds]
        self.sounds[group] = new
        changed = {*old[old != self.sounds].tolist(), *self.sounds[old != self.sounds].tolist()}
        self.costs[list(changed)] = np.inf
        self.price([own for own in changed if own and own in self.sounds])
        return changed

    def improve(self, sound: int) -> set[int]:
        moves = self.last[sound] = self.moves(sound)
        if not moves.groups or moves.costs.min() > -_SLIGHT:
            return set()
        row, new = np.unravel_index(moves.costs.round(3).argmin(), moves.costs.shape)
        sounds, costs = self.sounds.copy(), self.costs.copy()
        before = np.nansum(costs.diagonal()[np.isfinite(costs.diagonal())]) + self.surroundings.added[sounds == 0].sum()
        changed, now = self.make(sound, moves, int(row), int(new)), self.costs.diagonal()
        if now[np.isfinite(now)].sum() + self.surroundings.added[self.sounds == 0].sum() > before - _SLIGHT / 2:
            self.sounds, self.costs = sounds, costs  # two evictions met
            return set()
        return changed

    def settle(self, sounds: Iterable[int], rounds: int) -> None:
        """Improve these phonemes, and then those that this changes, in contexts that are renewed after each round."""
        waiting = list(sounds)
        for turn in range(rounds):
            touched: set[int] = set()
            for sound in waiting:
                for _ in range(self.effort.moves):
                    if (sound and sound not in self.sounds) or not (changed := self.improve(sound)):
                        break
                    touched |= changed
            if not touched:
                break
            self.take(self.sounds)
            waiting = [
                sound for sound in self.phonemes() if sound in touched or (not turn and rounds == _THOROUGH.rounds)
            ]

    def try_columns(self) -> None:
        """Keeping or dropping a column changes its neighbours' contexts, so each close call is tried in full."""
        for _, group, new in sorted(self._close_calls(), key=lambda call: call[0])[:_MOST_TRIALS]:
            if len(old := np.unique(self.sounds[group])) > 1 or bool(old[0]) == bool(new):
                continue
            total, state, last = self.total, (self.sounds, self.surroundings, self.costs), dict(self.last)
            beside = np.concatenate([self.surroundings.left[group], self.surroundings.right[group]])
            sounds = self.sounds.copy()
            sounds[group], self.frozen[group] = new, True
            self.take(sounds)
            neighbours = np.bincount(sounds[beside[beside >= 0]], minlength=self.size)
            self.settle(np.argsort(-neighbours, kind="stable")[: min(2, np.count_nonzero(neighbours))].tolist(), 2)
            self.frozen[group] = False
            longer = self.total - total
            self.tried.append((group, new if longer > -_SLIGHT else int(old[0]), abs(longer)))
            if longer > -_SLIGHT:
                (self.sounds, self.surroundings, self.costs), self.last = state, last
        self.settle(self.phonemes(), 2)

    def _close_calls(self) -> Iterator[tuple[float, np.ndarray, int]]:
        for sound in self.phonemes():
            moves = self.last.get(sound) or self.moves(sound)
            for group, costs in zip(moves.groups, moves.costs, strict=True):
                new = NOTHING if sound else int(costs.argmin())
                gapped = (self.prices.sample.reflexes[:, group] == NOTHING).any(0).mean() > 0.8
                if (
                    len(group) > 1
                    and gapped
                    and costs[new] < _TRIAL_MARGIN + len(group)
                    and not self.prices.tonal[group[0]]
                ):
                    yield float(costs[new]) / len(group) ** 0.5 - len(group) ** 0.5, group, new

    def regrets(self) -> np.ndarray:
        regrets = np.full((len(self.sounds), self.size), MOST_REGRET, np.float32)
        for sound in self.phonemes():
            moves = self.moves(sound)
            for group, costs in zip(moves.groups, moves.costs, strict=True):
                regrets[group] = np.minimum(regrets[group], costs)
        for group, sound, cost in self.tried:
            regrets[group, sound] = np.minimum(regrets[group, sound], cost)
        regrets[self.prices.tonal, 1:] = MOST_REGRET  # a tone class would be as good under any other label
        regrets[np.arange(len(regrets)), self.sounds] = 0
        return regrets.clip(0)
