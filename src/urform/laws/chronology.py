"""Which orders of a language's laws its words prove."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations

import numpy as np

from urform.laws.engine import Lexicon, Word, apply_laws
from urform.laws.model import Law
from urform.laws.reflexes import compared, tidied
from urform.laws.results import Derivation, Order, Relation, clarity

_MOST_TRIED = 4  # words, for one pair of laws


def proven_orders(laws: Sequence[Law], exact: Sequence[tuple[Word, Derivation]]) -> list[Order]:
    """A word proves an order if the two laws meet in it, and it goes wrong whichever of them is moved past the other.

    `exact` holds the words that the laws derive, each with its etymon.
    """
    exact = sorted(exact, key=lambda pair: clarity(pair[1]))
    stages = list(accumulate(laws, Lexicon.after, initial=Lexicon.of(etymon for etymon, _ in exact)))
    words, found = [stage.words() for stage in stages], []
    # (stage, law, word): in how many places the law would change the word as it then is.
    matches = np.array([[_matches(stage, law) for law in laws] for stage in stages])
    for first, second in combinations(range(len(laws)), 2):
        changed = matches[first, first] > 0
        meets = np.where(changed, matches[first, second] + matches[first + 1, second], matches[first, second]) > 0
        rows = np.flatnonzero(meets).tolist()
        for row, relation in _interactions(laws[first], laws[second], [words[first][row] for row in rows], rows):
            between, rest = laws[first + 1 : second], laws[second + 1 :]
            orders = [laws[second], laws[first], *between, *rest], [*between, laws[second], laws[first], *rest]
            wrong = [apply_laws(order, [words[first][row]])[0] for order in orders]
            if all(compared(form) != compared(words[-1][row]) for form in wrong):
                found.append(Order(laws[first], laws[second], relation, exact[row][1], tidied(wrong[0])))
                break
    return found


def _matches(lexicon: Lexicon, law: Law) -> np.ndarray:
    done = next(lexicon.rewritings(law), None)
    owners = done.lexicon.edges.searchsorted(done.starts[done.changed]) - 1 if done else np.zeros(0, int)
    return np.bincount(owners, minlength=len(lexicon.edges) - 1)


def _interactions(first: Law, second: Law, words: list[Word], rows: list[int]) -> Iterator[tuple[int, Relation]]:
    """The rows in which the two orders differ, and how."""
    if not words:
        return
    start = Lexicon.of(words)
    one, other = start.after(first), start.after(second)
    differing = [
        at
        for at, (a, b) in enumerate(zip(one.after(second).words(), other.after(first).words(), strict=True))
        if a != b
    ]
    for at in differing[:_MOST_TRIED]:
        gained, missed = (
            int(_matches(a, law)[at] - _matches(start, law)[at]) for a, law in ((one, second), (other, first))
        )
        yield (
            rows[at],
            "feeding"
            if gained > 0
            else "bleeding"
            if gained
            else "counterfeeding"
            if missed > 0
            else "counterbleeding",
        )
