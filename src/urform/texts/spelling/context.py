"""What the words around a spelling say about its candidates."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from urform.core.sequences import Sequences
from urform.texts.ngrams import NGrams, fit_ngrams
from urform.texts.spelling.costs import Pair

_REACH, _FUNCTION_WORDS, _ENDING = 2, 150, 2
_NEARBY = 300  # words on either side, taken to be by the same scribe on the same subject

#: As `candidates.EVIDENCE`.
CONTEXT = {
    "word after the words before": 0.3,
    "word before the words after": 0.3,
    "ending after the endings before": 0.1,
    "ending before the endings after": 0.1,
    "pair after the same word": 0.0,
    "pair before the same word": 0.0,
    "word nearby in other spellings": 0.0,
    "word anywhere in other spellings": 0.0,
}


@dataclass(frozen=True, eq=False)
class _ClassModel:
    """A model of running text in which each word is seen as its class."""

    class_of: Callable[[str], str]
    numbers: dict[str, int]
    model: NGrams

    @classmethod
    def of(cls, text: Sequence[str], class_of: Callable[[str], str]) -> "_ClassModel":
        classes = Sequences.encode([list(map(class_of, text))])
        return cls(class_of, {name: n for n, name in enumerate(classes.symbols)}, fit_ngrams(classes, _REACH + 1))

    def fit(self, guesses: Sequence[str], places: np.ndarray, words: Sequence[str]) -> list[np.ndarray]:
        """How much likelier each word is at its place than anywhere, and how much likelier it makes what follows."""
        text, own = np.pad(self._encode(guesses), _REACH, constant_values=-1), self._encode(words)
        windows = text[places[:, None] + np.arange(2 * _REACH + 1)]
        windows[:, _REACH] = own
        steps = self._steps(windows)
        alone = self._steps(own[:, None])[:, 0]
        onward = self._steps(windows[:, _REACH + 1 :])
        return [steps[:, _REACH] - alone, (steps[:, _REACH + 1 :] - onward).sum(axis=1)]

    def _encode(self, words: Sequence[str]) -> np.ndarray:
        number = {word: self.numbers.get(self.class_of(word), -1) for word in set(words)}
        return np.fromiter(map(number.__getitem__, words), np.int32, len(words))

    def _steps(self, rows: np.ndarray) -> np.ndarray:
        windows = Sequences((), rows.ravel(), np.arange(len(rows) + 1) * rows.shape[1])
        return self.model.steps(windows).reshape(rows.shape)


class Context:
    """Learned from pairs in the order of their text."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        text = [new for _, new in pairs]
        common = {word for word, _ in Counter(text).most_common(_FUNCTION_WORDS)}
        self._models = [
            _ClassModel.of(text, str),
            _ClassModel.of(text, lambda w: w if w in common else " " + w[-_ENDING:]),
        ]
        self._after, self._before = (
            Counter(zip(pairs[1:], text, strict=False)),
            Counter(zip(pairs, text[1:], strict=False)),
        )

    def is_running_text(self, guesses: Sequence[str]) -> bool:
        """Whether the words follow each other as they do in the pairs, and not as in a list."""
        return bool(self._models[0].fit(guesses, np.arange(len(guesses)), guesses)[0].sum() > 0)

    def evidence(
        self, spellings: Sequence[str], guesses: Sequence[str], places: np.ndarray, words: Sequence[str]
    ) -> np.ndarray:
        """The columns of `CONTEXT` for each word at its place, given the best guess at every place."""
        padded = [*guesses, ""]
        tried = [((spellings[place], word), place) for place, word in zip(places.tolist(), words, strict=True)]
        guessed = list(zip(spellings, guesses, strict=True))
        columns = [column for model in self._models for column in model.fit(guesses, places, words)]
        columns.append(np.log1p([self._after[pair, padded[place - 1]] for pair, place in tried]))
        columns.append(np.log1p([self._before[pair, padded[place + 1]] for pair, place in tried]))
        reaches = np.array([[_NEARBY], [len(guesses)]])
        elsewhere = _times_within(guesses, words, places, reaches)
        elsewhere -= _times_within(guessed, [pair for pair, _ in tried], places, reaches)
        return np.column_stack([*columns, *np.log1p(elsewhere)])


def _times_within(text: Sequence[object], items: Sequence[object], places: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """How often each item stands in the text within reach of its place."""
    number, size = {item: index for index, item in enumerate(text)}, len(text)
    keys = np.sort(np.array([number[item] for item in text]) * size + np.arange(size))
    bases = np.array([number.get(item, -1) for item in items]) * size
    first, last = bases + np.maximum(places - reach, 0), bases + np.minimum(places + reach, size - 1)
    return np.searchsorted(keys, last, "right") - np.searchsorted(keys, first)
