"""The decisions about a sound system that would change most words, put as questions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from urform.core.progress import listed
from urform.reconstruct.arrays import spread
from urform.reconstruct.columns import Columns
from urform.reconstruct.decisions import SoundDecisions
from urform.reconstruct.ranking import Verdicts
from urform.reconstruct.sites import JOINT
from urform.reconstruct.system.results import Answer, Correspondence, Question, decision_for, shown
from urform.sounds import GAP

MOST_QUESTIONS = 40
_LEAST_VALUE, _LEAST_RIVAL, _MOST_RIVALS, _MOST_NAMED = 0.15, 0.02, 3, 3
_UNFORESEEN = 0.5  # the worth of doubt that is spread over other sounds than the chief rival


class Group(NamedTuple):
    sites: np.ndarray  #: the most regular first
    correspondence: Correspondence


def find_questions(verdicts: Verdicts, groups: Sequence[Group]) -> tuple[Question, ...]:
    """By the number of words that an answer is expected to put right."""
    names = [label.replace(JOINT, " ") for label in verdicts.labels]
    table = spread(verdicts.candidates, verdicts.probabilities * ~verdicts.known[:, None], len(names))
    decided = verdicts.columns.decisions.correspondences
    by_phoneme: dict[int, list[tuple[Group, np.ndarray]]] = {}
    for group in groups:
        reflexes = group.correspondence.reflexes
        if not verdicts.known[group.sites].all() and all(own.reflexes != reflexes for own in decided):
            label = int(verdicts.candidates[group.sites[0], 0])
            # The doubt about an odd word is that word's own, so the most regular half speaks for all.
            sites = group.sites[~verdicts.known[group.sites]]
            sums = len(sites) * table[sites[: len(sites) // 2 + 1]].mean(0)
            if label and GAP not in reflexes.values():  # what all have is old, though single words may have an affix
                sums[label], sums[0] = sums[label] + sums[0], 0
            by_phoneme.setdefault(label, []).append((group, sums))
    found, used = [], set(verdicts.candidates[:, 0].tolist())
    for label, own in by_phoneme.items():
        # Correspondences with one rival that is no phoneme yet ask the same thing: what the phoneme sounded like.
        rivals = [int(np.where(np.arange(len(names)) == label, -1, sums).argmax()) for _, sums in own]
        is_name = bool(label) and rivals[0] not in used and bool(rivals[0])
        joined = [each for each, rival in zip(own, rivals, strict=True) if is_name and rival == rivals[0]]
        apart = [[each] for each, rival in zip(own, rivals, strict=True) if not is_name or rival != rivals[0]]
        for parts in filter(None, [joined, *apart]):
            asked, sums = [group for group, _ in parts], np.sum([sums for _, sums in parts], 0)
            size = sum(int((~verdicts.known[group.sites]).sum()) for group in asked)
            order = [other for other in np.argsort(-sums, kind="stable").tolist() if other != label][:_MOST_RIVALS]
            value = sums[order[0]] + _UNFORESEEN * (size - sums[label] - sums[order[0]])
            shares = {names[at]: float(sums[at] / size) for at in [label, *order]}
            if value >= _LEAST_VALUE and shares[names[order[0]]] >= _LEAST_RIVAL:
                unused = {names[at] for at in order if at and at not in used} if parts is joined else set()
                found.append((-round(value, 4), asked, shares, unused))
    found.sort(key=lambda each: each[0])
    return _told_apart([_question(*each[1:]) for each in found[:MOST_QUESTIONS]], verdicts.columns)


def _told_apart(questions: Sequence[Question], columns: Columns) -> tuple[Question, ...]:
    """A question that reads like an earlier one names its words."""
    rows, texts = {own.cogid: int(own.words[0]) for own in columns.sets}, [own.text for own in questions]

    def naming(question: Question) -> Question:
        concepts = dict.fromkeys(f"‘{columns.words['CONCEPT'][rows[cogid]]}’" for cogid in question.cogids)
        return question._replace(text=f"{question.text[:-1]} in {listed(concepts, _MOST_NAMED)}?")

    return tuple(own if texts.index(own.text) == at else naming(own) for at, own in enumerate(questions))


def _question(groups: Sequence[Group], shares: Mapping[str, float], new_names: set[str]) -> Question:
    correspondences, (present, rival, *_) = tuple(group.correspondence for group in groups), shares
    holders: dict[str, list[str]] = {}
    for language, reflex in correspondences[0].reflexes.items():
        holders.setdefault(reflex.replace(JOINT, ""), []).append(language)
    holders = dict(sorted(holders.items(), key=lambda each: (each[0] == GAP, -len(each[1]))))
    reflexes = [f"{shown(reflex)} in {listed(own, _MOST_NAMED)}" for reflex, own in holders.items()][:_MOST_NAMED]
    if not present or not rival:
        text = f"Is {reflexes[0]} old?"
    elif new_names:
        text = f"Was the phoneme *{present}, or *{rival}?"
    else:
        text = f"Does {' : '.join(reflexes)} go back to *{present} or *{rival}?"

    def answer(sound: str, share: float) -> Answer:
        old = shown(sound.replace(" ", ""))
        changes = [
            f"{old} > {shown(new)} in {listed(own, _MOST_NAMED)}" for new, own in holders.items() if shown(new) != old
        ]
        decision = decision_for(correspondences, sound)
        if sound in new_names:
            decision = SoundDecisions(decision.correspondences, {present: sound})
        return Answer(sound, share, "; ".join(changes[:_MOST_NAMED]) or "no change", decision)

    answers = tuple(
        answer(sound, share) for sound, share in shares.items() if share >= _LEAST_RIVAL or sound == present
    )
    return Question(
        text, answers, tuple(dict.fromkeys(at for own in correspondences for at in own.cogids)), correspondences
    )
