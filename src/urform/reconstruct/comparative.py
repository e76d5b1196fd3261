"""The default method: the sound system that the evidence and the linguist's decisions give, spelled out in each set."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from urform.reconstruct.columns import Columns
from urform.reconstruct.decoding import obeying, stress_scores, uncontracted, well_formed
from urform.reconstruct.evidence import Draft, Drafts, Evidence
from urform.reconstruct.fusion import unfused
from urform.reconstruct.learning.guess import Guess
from urform.reconstruct.learning.learner import Learner
from urform.reconstruct.model import Model
from urform.reconstruct.ranking import Ranking, Verdicts
from urform.reconstruct.sites import JOINT, Sites
from urform.reconstruct.suggestions import suggested_sets
from urform.sounds.prosody import is_nucleus


def by_comparison(evidence: Evidence) -> Drafts:
    open_sets = np.array([aligned.cogid not in evidence.known for aligned in evidence.sets])
    drafts = [Draft(())] * len(open_sets)
    if not open_sets.any():
        return Drafts(drafts)
    columns = Columns.of(evidence)
    sites, asked = columns.sites, open_sets[columns.sites.site_sets]
    ranking = final_ranking(Model(columns), asked)
    # What the list itself writes as one token stays one.
    grouped = {*evidence.words.tokens.symbols, *(token for form in evidence.known.values() for token in form)}
    spelled = replace(ranking, labels=[own if own in grouped else own.replace(JOINT, " ") for own in ranking.labels])
    found = spelled.words("whole_guesses" if open_sets.all() else "whole_words")
    stresses = np.repeat(stress_scores(columns), columns.spans) if columns.marked else None
    for index, (units, confidence) in zip(np.flatnonzero(open_sets).tolist(), found, strict=True):
        start, stop = sites.starts[index : index + 2]
        own, stressed = unfused(units, columns.spans[start:stop].tolist(), evidence.sets[index]), None
        if stresses is not None:
            scores = stresses[evidence.sites.starts[index] :][: len(own)]
            scores = scores * [any(map(is_nucleus, column.sound.split())) for column in own]
            stressed = int(scores.argmax()) if scores.any() else None
        drafts[index] = Draft(own, confidence, stressed=stressed)
    suggestions = suggested_sets(columns, open_sets, ranking.probabilities[:, 0])
    return Drafts(drafts, suggestions, Verdicts.of(columns, ranking, asked))


def final_ranking(model: Model, asked: np.ndarray) -> Ranking:
    """Of the sites whose sets have no known form."""
    columns = model.columns
    if not asked.all():
        return obeying(columns, taught_by_known(model).ranking(), asked, model.decided)
    ranking = obeying(columns, model.ranking(), asked, model.decided)
    return uncontracted(columns, well_formed(columns, ranking, asked), model.decided[0])


def taught_by_known(model: Model) -> Learner:
    """What the columns alone suggest joins each set as one more witness, which the known forms teach to rewrite."""
    columns, local = model.columns, model.ranking(local=True)
    informed = uncontracted(columns, model.ranking(), model.decided[0])
    evidence = model.network("first_columns").standard(model.first_columns.values)
    guess = Guess(local, informed, evidence, columns.patterns.membership, columns.deviation)
    sites, languages = columns.sites, columns.language_index
    guessed = np.array(sites.symbols, object)[local.candidates[:, 0]].tolist()
    sets = [
        replace(aligned, rows=[*aligned.rows, guessed[start:stop]], words=np.append(aligned.words, len(languages)))
        for aligned, (start, stop) in zip(sites.sets, pairwise(sites.starts.tolist()), strict=True)
    ]
    joined = Sites.of(sets, np.append(languages, sites.language_count), sites.language_count + 1, sites.symbols)
    return Learner(joined, columns.settled, guess)
