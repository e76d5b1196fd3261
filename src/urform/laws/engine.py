"""Applying laws. Each acts on a whole lexicon at once, as masks over one array, so nothing ever backtracks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from os import PathLike

import numpy as np

from urform.core.errors import InputError
from urform.core.sequences import offsets_of
from urform.laws.features import with_features
from urform.laws.model import (
    EDGE,
    Change,
    Choice,
    Environment,
    Law,
    Laws,
    Pattern,
    Product,
    Run,
    Sounds,
    hidden_kind,
    is_named,
    sounds_in,
)
from urform.laws.notation import LawsLike, as_laws
from urform.sounds.prosody import BREAK, is_nucleus, stress_of, syllable_starts, unstressed

#: A law may make a word this many sounds longer than the longest that the lexicon began with.
MOST_GROWTH = 100

Word = tuple[str, ...]


def apply_laws(laws: LawsLike | Iterable[Law], words: Iterable[Sequence[str]], doculect: str = "") -> list[Word]:
    """Each word after all the laws, in order. A word is a sequence of segments, or a string of letters."""
    lexicon = Lexicon.of(words)
    for law in as_laws(laws).of(doculect) if isinstance(laws, Laws | str | PathLike) else laws:
        lexicon = lexicon.after(law)
    return lexicon.words()


class Alphabet:
    """Numbers tokens as they turn up, and remembers which of them each class takes in. 0 parts two words."""

    def __init__(self) -> None:
        self.tokens = [EDGE]
        self._numbers: dict[str, int] = {}
        self._masks: dict[Sounds | frozenset[str], np.ndarray] = {}

    def number(self, token: str) -> int:
        if token not in self._numbers:
            self._numbers[token] = len(self.tokens)
            self.tokens.append(token)
        return self._numbers[token]

    @property
    def break_number(self) -> int:
        return self._numbers.get(BREAK, -1)

    def mask(self, key: Sounds | frozenset[str]) -> np.ndarray:
        """For each token, whether the class accepts it or, for a set of hidden kinds, whether it can be seen."""
        known = self._masks.get(key, _NO_TOKENS)
        if len(known) < len(self.tokens):
            new = self.tokens[len(known) :]
            if isinstance(key, frozenset):
                found = [hidden_kind(token) in ("", *key) for token in new]
            elif key.literal:
                found = [is_named(token, key.literal) for token in new]
            else:
                found = list(map(key.accepts, new))
            known = self._masks[key] = np.concatenate([known, found])
        return known


_NO_TOKENS = np.zeros(0, bool)
_STRESSED = Sounds(features=(("stressed", True),))


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words end to end, with a 0 before and after each. Gap `i` lies just before `data[i]`."""

    alphabet: Alphabet
    data: np.ndarray
    longest_allowed: int

    @classmethod
    def of(cls, words: Iterable[Sequence[str]], alphabet: Alphabet | None = None) -> "Lexicon":
        """Lexicons that one thread makes in turn are quicker to rewrite if they share an alphabet."""
        alphabet, data, longest = alphabet or Alphabet(), [0], 0
        for word in words:
            data += map(alphabet.number, word)
            data.append(0)
            longest = max(longest, len(word))
        return cls(alphabet, np.array(data, np.int32), longest + MOST_GROWTH)

    @cached_property
    def edges(self) -> np.ndarray:
        """Word `i` lies between `edges[i]` and `edges[i + 1]`."""
        return np.flatnonzero(self.data == 0)

    def word(self, index: int) -> Word:
        numbers = self.data[self.edges[index] + 1 : self.edges[index + 1]]
        return tuple(map(self.alphabet.tokens.__getitem__, numbers.tolist()))

    def words(self) -> list[Word]:
        tokens = list(map(self.alphabet.tokens.__getitem__, self.data.tolist()))
        return [tuple(tokens[start + 1 : stop]) for start, stop in pairwise(self.edges.tolist())]

    def after(self, law: Law) -> "Lexicon":
        lexicon = self
        for rewriting in self.rewritings(law):
            lexicon = rewriting.lexicon
        return lexicon

    def rewritings(self, law: Law) -> Iterator["Rewriting"]:
        """What the law does: nothing, one rewriting or, if it repeats, one for each round."""
        lexicon = self
        for _ in range(self.longest_allowed):
            rewriting = _rewrite(lexicon, law)
            if rewriting is None or np.array_equal(rewriting.lexicon.data, lexicon.data):
                return
            previous, lexicon = lexicon, rewriting.lexicon
            if len(lexicon.data) > len(previous.data) and np.diff(lexicon.edges).max() > self.longest_allowed:
                raise _endless(law, "grow a word")
            yield rewriting
            if not law.repeats:
                return
        raise _endless(law, "grow a word" if len(lexicon.data) > len(self.data) else "change a word")

    @cached_property
    def _views(self) -> dict[frozenset[str], tuple[np.ndarray, np.ndarray]]:
        return {}

    def view(self, pattern: Pattern, *also: str) -> tuple[np.ndarray, np.ndarray]:
        """The positions and the tokens that a pattern sees: tones, `+` and `.` only if it names one.

        The edge of a syllable is worked out afresh, and stands halfway between two positions.
        """
        sees = frozenset(also).union(*(sounds.sees for sounds in sounds_in(pattern)))
        if sees not in self._views:
            positions = self.alphabet.mask(sees - {"break"})[self.data].nonzero()[0]
            tokens = self.data[positions]
            if "break" in sees:
                edges = np.flatnonzero(self.alphabet.mask(Sounds((EDGE,)))[self.data])
                inner = [
                    start + at
                    for start, word in zip(self.edges + 1, self.words(), strict=False)
                    for at in syllable_starts(word)
                ]
                breaks = np.unique([*edges, *edges + 1, *inner]) - 0.5
                before = positions.searchsorted(breaks)
                tokens = np.insert(tokens, before, self.alphabet.number(BREAK))
                positions = np.insert(positions.astype(float), before, breaks)
            self._views[sees] = positions, tokens
        return self._views[sees]


@dataclass(frozen=True, eq=False)
class Rewriting:
    lexicon: Lexicon  #: the result
    moved: np.ndarray  #: for each gap of the old lexicon, where it now lies
    starts: np.ndarray  #: the gaps of the result between which each match's products lie
    stops: np.ndarray
    changed: np.ndarray  #: a mask of the matches whose products differ from their targets


def _endless(law: Law, doing: str) -> InputError:
    remedy = "Give it a context that its own result does not meet." if law.repeats else "Check it and the laws above."
    return InputError(f"The law {law.text} would {doing} without end.", remedy, law.place)


@dataclass(frozen=True)
class _Matches:
    """Where one change applies."""

    starts: np.ndarray  #: (n,)
    places: np.ndarray  #: (n, length of the target)
    products: np.ndarray  #: (n, number of products)

    def where(self, kept: np.ndarray) -> "_Matches":
        return _Matches(self.starts[kept], self.places[kept], self.products[kept])


@dataclass(frozen=True)
class _Matcher:
    lexicon: Lexicon
    bound: dict[str, int]  #: the token that each variable stands for

    def binding(self, variables: Sequence[Sounds]) -> list["_Matcher"]:
        """One for each way to give tokens to these further variables."""
        data, labels = self.lexicon.data, [variable.label for variable in variables]
        values = [np.unique(data[self.lexicon.alphabet.mask(variable)[data]]).tolist() for variable in variables]
        return [_Matcher(self.lexicon, self.bound | dict(zip(labels, own, strict=True))) for own in product(*values)]

    def accepted(self, sounds: Sounds, tokens: np.ndarray) -> np.ndarray:
        found = self.lexicon.alphabet.mask(sounds)[tokens]
        return found & (tokens == self.bound[sounds.label]) if sounds.index and sounds.label in self.bound else found

    def advance(self, gaps: np.ndarray, pattern: Pattern, tokens: np.ndarray, step: int) -> np.ndarray:
        """The gaps at which the pattern can end, if it may begin at `gaps`. With `step` -1, all runs backward."""
        is_break = tokens == self.lexicon.alphabet.break_number
        passes = 2 * is_break.any()
        for element in pattern[::step]:
            for _ in range(passes):  # a syllable's edge is there to be named, and is never in the way
                gaps = gaps | np.append(False, gaps[:-1] & is_break)
            if isinstance(element, Choice):
                gaps = np.logical_or.reduce([self.advance(gaps, option, tokens, step) for option in element.options])
            elif isinstance(element, Run):
                count = np.arange(len(gaps))
                broken = np.concatenate([[True], ~(self.accepted(element.sounds, tokens) | is_break) | (tokens == 0)])
                gaps = np.maximum.accumulate(np.where(gaps, count, -1)) >= np.maximum.accumulate(count * broken)
            else:
                gaps = np.concatenate([[False], gaps[:-1] & self.accepted(element, tokens)])
        return gaps

    def beside(self, pattern: Pattern, gaps: np.ndarray, step: int) -> np.ndarray:
        """Whether the pattern stands left (`step` 1) or right (-1) of each gap."""
        positions, tokens = self.lexicon.view(pattern)
        reached = self.advance(np.ones(len(tokens) + 1, bool), pattern, tokens[::step], step)
        return reached[::step][positions.searchsorted(gaps - (0.75 if step < 0 else 0))]

    def holds(self, environment: Environment, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        anywhere = np.zeros(len(starts), bool)
        for contexts in environment:
            here = np.ones(len(starts), bool)
            for context in contexts:
                if context.left:
                    here &= self.beside(context.left, starts, 1)
                if context.right:
                    here &= self.beside(context.right, stops, -1)
            anywhere |= here
        return anywhere

    def matches(self, law: Law, change: Change) -> _Matches | None:
        if change.target:
            positions, tokens = self.lexicon.view(change.target, "tone")  # a target stays in its syllable
            first = self.accepted(change.target[0], tokens).nonzero()[0]
            for offset, sounds in enumerate(change.target[1:], 1):
                first = first[self.accepted(sounds, tokens[first + offset])]
            places = positions[first[:, None] + np.arange(len(change.target))]
            starts, stops = places[:, 0], places[:, -1] + 1
        else:
            starts = stops = self.insertion_gaps(law, change)
            places = np.empty((len(starts), 0), np.int64)
        if len(starts) and (law.environment or law.exceptions):
            kept = self.holds(law.environment, starts, stops) if law.environment else np.ones(len(starts), bool)
            if law.exceptions:
                for matcher in self.binding(law.exception_variables):
                    kept &= ~matcher.holds(law.exceptions, starts, stops)
            starts, places = starts[kept], places[kept]
        if not len(starts):
            return None
        products = np.empty((len(starts), len(change.products)), np.int32)
        for column, made in enumerate(change.products):
            products[:, column] = self.produced(made, places)
        if change.keeps_stress and places.size and products.size:
            self.pass_on_stress(places, products)
        return _Matches(starts, places, products)

    def pass_on_stress(self, places: np.ndarray, products: np.ndarray) -> None:
        """To the first nucleus that is written, unless a copied one has it."""
        alphabet, old = self.lexicon.alphabet, self.lexicon.data[places]
        stressed = alphabet.mask(_STRESSED)
        for row in np.flatnonzero(stressed[old].any(1) & ~stressed[products].any(1)).tolist():
            mark = stress_of(alphabet.tokens[old[row, stressed[old[row]].argmax()]])
            for column, number in enumerate(products[row].tolist()):
                if is_nucleus(token := alphabet.tokens[number]):
                    products[row, column] = alphabet.number(mark + unstressed(token))
                    break

    def insertion_gaps(self, law: Law, change: Change) -> np.ndarray:
        """One gap between each two tokens that the law sees: a new sound goes before a hidden tone or `+`."""
        sides = [context.left + context.right for contexts in law.environment for context in contexts]
        made = tuple(Sounds((made.sound,)) for made in change.products if made.sound)
        positions = self.lexicon.view(sum(sides, made))[0]
        return positions[positions % 1 == 0][:-1].astype(np.int64) + 1

    def produced(self, made: Product, places: np.ndarray) -> np.ndarray | int:
        alphabet = self.lexicon.alphabet
        if made.sound:
            return alphabet.number(made.sound)
        old = np.array([self.bound[made.label]]) if made.label else self.lexicon.data[places[:, made.copy]]
        if not made.features:
            return old
        new = np.zeros(len(alphabet.tokens), np.int32)
        for number in set(old.tolist()):
            new[number] = alphabet.number(with_features(alphabet.tokens[number], made.features))
        return new[old]


def _rewrite(lexicon: Lexicon, law: Law) -> Rewriting | None:
    """Change all matches at once."""
    matchers = _Matcher(lexicon, {}).binding(law.variables)
    found = [matches for change in law.changes for matcher in matchers if (matches := matcher.matches(law, change))]
    if not found:
        return None
    if len(found) > 1 or found[0].places.shape[1] > 1:
        found = _without_overlaps(found)
    widths = np.ones(len(lexicon.data), np.int64)
    for matches in found:
        length, made = matches.places.shape[1], matches.products.shape[1]
        if length != made:
            widths[matches.places] = 0
            widths[matches.starts] += made
    moved = offsets_of(widths)
    data = lexicon.data.repeat(widths)
    starts, stops, changed = [], [], []
    for matches in found:
        length, made = matches.places.shape[1], matches.products.shape[1]
        # Sounds changed one for one stay on their sides of any hidden token.
        places = moved[matches.places] if length == made else moved[matches.starts, None] + np.arange(made)
        data[places] = matches.products
        starts.append(moved[matches.starts])
        stops.append(places[:, -1] + 1 if made else starts[-1])
        is_same = (lexicon.data[matches.places] == matches.products).all(1) if length == made else False
        changed.append(np.broadcast_to(np.logical_not(is_same), len(matches.starts)))
    result = Lexicon(lexicon.alphabet, data, lexicon.longest_allowed)
    return Rewriting(result, moved, np.concatenate(starts), np.concatenate(stops), np.concatenate(changed))


def _without_overlaps(found: list[_Matches]) -> list[_Matches]:
    """Of matches that overlap the leftmost wins, and then the earlier change."""
    starts = np.concatenate([matches.starts for matches in found])
    stops = np.concatenate([(m.places[:, -1] if m.places.shape[1] else m.starts) + 1 for m in found])
    order = starts.argsort(kind="stable")
    if (stops[order[:-1]] <= starts[order[1:]]).all():
        return found
    kept, free = np.zeros(len(starts), bool), 0
    for index, start, stop in zip(order.tolist(), starts[order].tolist(), stops[order].tolist(), strict=True):
        if start >= free:
            kept[index], free = True, stop
    pieces = np.split(kept, np.cumsum([len(matches.starts) for matches in found])[:-1])
    return [matches.where(piece) for matches, piece in zip(found, pieces, strict=True)]
