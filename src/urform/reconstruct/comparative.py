"""The default method: the linguist's criteria with fitted weights, taught further by any forms that are known."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from urform.core.sequences import offsets_of
from urform.reconstruct.evidence import Draft, Drafts, Evidence
from urform.reconstruct.learner import Learner
from urform.reconstruct.network import load_network
from urform.reconstruct.ranking import Ranking
from urform.reconstruct.sites import Sites
from urform.reconstruct.suggestions import suggested_sets
from urform.reconstruct.survey import Survey
from urform.reconstruct.weighing import Weighing


def by_comparison(evidence: Evidence) -> Drafts:
    survey, sites = Survey(evidence), evidence.sites
    ranking = guess = Weighing(survey).ranking
    open_sets = np.array([aligned.cogid not in evidence.known for aligned in evidence.sets])
    starts = offsets_of(np.diff(sites.starts)[open_sets])
    drafts = [Draft(())] * len(open_sets)
    if not open_sets.any():
        return Drafts(drafts)
    if open_sets.all():
        # Experts name proto-tones as they please, so with no form to go by, tones are no part of being right.
        confidences = load_network("whole_guesses").probabilities(guess.word_rows(starts, ~survey.tonal))
    else:
        ranking = taught_by_known(evidence, guess).weighed().ranking(load_network("learned_sounds"))
        confidences = load_network("whole_words").probabilities(ranking.word_rows(starts))
    columns = ranking.columns()
    for index, (start, stop), confidence in zip(
        np.flatnonzero(open_sets), pairwise(starts), confidences.tolist(), strict=True
    ):
        drafts[index] = Draft(columns[start:stop], min(confidence, 1.0))
    return Drafts(drafts, suggested_sets(survey, open_sets, ranking.probabilities[:, 0]))


def taught_by_known(evidence: Evidence, guess: Ranking) -> Learner:
    """The guess joins each set as one more witness, so that the known forms teach how to rewrite it."""
    sites, names = evidence.sites, np.array(evidence.sites.symbols, object)
    guessed, languages = names[guess.candidates[:, 0]].tolist(), evidence.language_index
    sets = [
        replace(aligned, rows=[*aligned.rows, guessed[start:stop]], words=np.append(aligned.words, len(languages)))
        for aligned, (start, stop) in zip(evidence.sets, pairwise(sites.starts.tolist()), strict=True)
    ]
    return Learner(
        Sites.of(sets, np.append(languages, sites.language_count), sites.language_count + 1), evidence.settled, guess
    )
