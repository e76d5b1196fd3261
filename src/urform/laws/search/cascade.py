"""An ordered list of rules, with a language's words at any point of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from urform.laws.search.language import Language
from urform.laws.search.rewrite_kernels import rewritten, rule_gain
from urform.laws.search.rules import Rule


@dataclass(frozen=True, eq=False)
class Cascade:
    language: Language
    rules: tuple[Rule, ...]
    arrays: np.ndarray
    losses: np.ndarray  #: each word's, after all the rules
    _words: dict[int, np.ndarray]  #: by position, as far as they are known

    @classmethod
    def of(cls, language: Language, rules: Sequence[Rule] = ()) -> "Cascade":
        arrays = language.arrays(rules)
        final, losses, _ = rewritten(language.etyma, arrays, language.targets, True)
        return cls(language, tuple(rules), arrays, losses, {0: language.etyma, len(rules): final})

    def __len__(self) -> int:
        return len(self.rules)

    @cached_property
    def loss(self) -> float:
        return float(self.losses.sum())

    def words(self, position: int) -> np.ndarray:
        """The words as the rule at this position meets them."""
        if position not in self._words:
            start = max(known for known in self._words if known < position)
            self._words[position] = self._after(self._words[start], self.arrays[start:position])
        return self._words[position]

    def changed(self, position: int) -> np.ndarray:
        """A mask of the words that the rule at this position changes."""
        return (self.words(position) != self.words(position + 1)).any(1)

    def errors(self, position: int) -> int:
        """How many words it changes and does not bring closer."""
        return int((self.changed(position) & (self.without(position).losses <= self.losses)).sum())

    def gain(self, rule: Rule, position: int) -> float:
        """What one more rule would gain, less something for each word in which it fails."""
        array, targets = self.language.array(rule), self.language.targets
        return rule_gain(self.words(position), array, self.arrays[position:], targets, self.losses)

    def spliced(self, start: int, stop: int, *rules: Rule) -> "Cascade":
        """With these rules in place of those from `start` to `stop`. Only words that then differ are run to the end."""
        new, later, targets = self.language.arrays(rules), self.arrays[stop:], self.language.targets
        before = self.words(start)
        after = self._after(before, new) if rules else before
        changed = (after != self.words(stop)).any(1).nonzero()[0]
        final, losses = self.words(len(self)).copy(), self.losses.copy()
        targets = targets._replace(words=targets.words[changed])
        final[changed], losses[changed], _ = rewritten(after[changed], later, targets, True)
        spliced, arrays = self.rules[:start] + rules + self.rules[stop:], (self.arrays[:start], new, later)
        words = {position: known for position, known in self._words.items() if position <= start}
        words |= {start + len(rules): after, len(spliced): final}
        return Cascade(self.language, spliced, np.concatenate(arrays), losses, words)

    def with_rule(self, rule: Rule, position: int) -> "Cascade":
        return self.spliced(position, position, rule)

    def without(self, position: int) -> "Cascade":
        return self.spliced(position, position + 1)

    def _after(self, words: np.ndarray, arrays: np.ndarray) -> np.ndarray:
        return rewritten(words, arrays, self.language.targets, False)[0]
