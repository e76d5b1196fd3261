"""Lexicon optimisation: anti-GEN proposes underlying forms, and the one that best explains the spellings wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from urform.laws import Law
from urform.laws.engine import Word
from urform.texts.ot.evaluation import evaluate
from urform.texts.ot.hypotheses import Hypothesis
from urform.texts.ot.licensing import align_pairs
from urform.texts.ot.sites import Edit, edited, possible_edits

_MOST_CANDIDATES, _KEPT_OF_MANY = 256, 64


@dataclass(frozen=True)
class Lexeme:
    spellings: tuple[Word, ...]
    counts: tuple[float, ...]
    estimate: Word  #: the source form or, without one, the commonest spelling at face value


def ranked_forms(lexemes: Sequence[Lexeme], laws: Sequence[Law], ranked: Sequence[Hypothesis]) -> list[list[Word]]:
    """Each word's candidates, the best first.

    Each law may or may not apply in each place of what the laws before it gave, so all groups' choices are crossed.
    """
    candidates = [list(lexeme.spellings) for lexeme in lexemes]
    for law in laws:
        edits = iter(possible_edits([form for forms in candidates for form in forms], law))
        undecided = [{form: next(edits) for form in forms} for forms in candidates]
        while active := [index for index, forms in enumerate(undecided) if any(forms.values())]:
            for index in active:
                undecided[index] = _last_edit_decided(undecided[index])
            if many := [index for index in active if len(undecided[index]) > _MOST_CANDIDATES]:
                ordered = _by_harmony([lexemes[i] for i in many], [list(undecided[i]) for i in many], ranked)
                for index, forms in zip(many, ordered, strict=True):
                    undecided[index] = {form: undecided[index][form] for form in forms[:_KEPT_OF_MANY]}
        candidates = [list(forms) for forms in undecided]
    return _by_harmony(lexemes, candidates, ranked)


def best_forms(lexemes: Sequence[Lexeme], laws: Sequence[Law], ranked: Sequence[Hypothesis]) -> list[Word]:
    return [forms[0] for forms in ranked_forms(lexemes, laws, ranked)]


def _last_edit_decided(undecided: dict[Word, list[Edit]]) -> dict[Word, list[Edit]]:
    """Each form with and without its last edit. Going leftward keeps the places of the others true."""
    decided: dict[Word, list[Edit]] = {}
    for form, edits in undecided.items():
        for result in (form, edited(form, edits[-1:])):
            decided[result] = max(decided.get(result, []), edits[:-1], key=len)
    return decided


def _by_harmony(
    lexemes: Sequence[Lexeme], candidates: list[list[Word]], ranked: Sequence[Hypothesis]
) -> list[list[Word]]:
    """The fewest violations over all spellings first, hypothesis by hypothesis; then the nearest to the estimate."""
    forms = [form for own in candidates for form in own]
    owners = np.repeat(np.arange(len(lexemes)), [len(own) for own in candidates]).tolist()
    pairs = [
        (row, *written)
        for row, owner in enumerate(owners)
        for written in zip(lexemes[owner].spellings, lexemes[owner].counts, strict=True)
    ]
    rows, spellings, counts = zip(*pairs, strict=True)
    failing = evaluate(ranked, spellings, [forms[row] for row in rows])[1]
    marks = [np.bincount(rows, column * np.array(counts)) for column in failing.T]
    distances = align_pairs([lexemes[owner].estimate for owner in owners], forms).costs
    ordered = iter(np.lexsort(np.vstack([distances, *reversed(marks), owners])).tolist())
    return [[forms[row] for row in islice(ordered, len(own))] for own in candidates]
