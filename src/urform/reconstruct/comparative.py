"""The default method: the linguist's criteria with fitted weights, taught further by any forms that are known."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from urform.reconstruct.criteria.suggestions import suggested_sets
from urform.reconstruct.criteria.survey import Survey
from urform.reconstruct.criteria.weighing import Weighing
from urform.reconstruct.evidence import Draft, Drafts, Evidence
from urform.reconstruct.learning.guess import Guess
from urform.reconstruct.learning.learner import Learner
from urform.reconstruct.sites import Sites


def by_comparison(evidence: Evidence) -> Drafts:
    open_sets = np.array([aligned.cogid not in evidence.known for aligned in evidence.sets])
    drafts = [Draft(())] * len(open_sets)
    if not open_sets.any():
        return Drafts(drafts)
    weighing = Weighing(Survey(evidence))
    ranking, calibration = weighing.ranking, "whole_guesses"
    if not open_sets.all():
        ranking, calibration = taught_by_known(evidence, weighing).ranking(), "whole_words"
    for index, (columns, confidence) in zip(np.flatnonzero(open_sets), ranking.words(calibration), strict=True):
        drafts[index] = Draft(columns, confidence)
    return Drafts(drafts, suggested_sets(weighing.survey, open_sets, ranking.probabilities[:, 0]))


def taught_by_known(evidence: Evidence, weighing: Weighing) -> Learner:
    """The guess joins each set as one more witness, so that the known forms teach how to rewrite it."""
    guess = Guess(weighing.ranking, weighing.network("second_columns").standard(weighing.second_columns.values))
    sites, names = evidence.sites, np.array(evidence.sites.symbols, object)
    guessed, languages = names[guess.ranking.candidates[:, 0]].tolist(), evidence.language_index
    sets = [
        replace(aligned, rows=[*aligned.rows, guessed[start:stop]], words=np.append(aligned.words, len(languages)))
        for aligned, (start, stop) in zip(evidence.sets, pairwise(sites.starts.tolist()), strict=True)
    ]
    return Learner(
        Sites.of(sets, np.append(languages, sites.language_count), sites.language_count + 1), evidence.settled, guess
    )
