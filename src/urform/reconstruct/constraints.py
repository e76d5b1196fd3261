"""How the linguist's decisions reach the sites: correspondences, known forms, and laws."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein

from urform.core.progress import listed, note
from urform.core.sequences import groups_of
from urform.correspondences.patterns import find_patterns
from urform.laws.engine import apply_laws
from urform.laws.model import Laws, identity
from urform.laws.reflexes import compared
from urform.reconstruct.columns import Columns
from urform.reconstruct.sites import JOINT, NOTHING
from urform.sounds import GAP

_MOST_DEVIATION = 0.35  # of a site's vote from its pattern, if a decision about the pattern is to reach it
_FOR_DERIVING = 40.0  # in log odds, for one sound more that the linguist's laws derive in every language
_LEAST_LANGUAGES = 4
_LEAST_RIVAL = 1e-3


def known_sounds(columns: Columns) -> np.ndarray:
    """For each site, the sound that its known form has there; -1 if it has none, or several sounds."""
    number = {symbol: index for index, symbol in enumerate(columns.sites.symbols)} | {"": NOTHING}
    return np.array([-1 if text is None else number.get(text, -1) for text in columns.settled])


def decided_sounds(columns: Columns) -> tuple[np.ndarray, np.ndarray]:
    """For each site, the sound of the decided correspondence that it shows, or -1; and whether it shows it exactly."""
    sites, decisions = columns.sites, columns.decisions
    sounds, exact, unseen = np.full(len(sites), -1), np.zeros(len(sites), bool), []
    spelled = np.array([_spelling(symbol) for symbol in sites.symbols] + ["?"])
    number = {symbol: index for index, symbol in enumerate(sites.symbols)} | {"": NOTHING}
    in_table = _table_sites(columns) if decisions.correspondences else []
    for proto, given in decisions.correspondences:
        reflexes = {name: _spelling(text) for name, text in given.items() if name in columns.languages}
        wanted = np.array([reflexes.get(name, "") for name in columns.languages])
        named, own = (wanted != "")[sites.cell_languages], spelled[sites.cell_sounds] == wanted[sites.cell_languages]
        agreeing, conflicts = sites.total(own / sites.synonyms[sites.cell_words]), sites.total(named & ~own)
        usual = spelled[columns.usual_reflexes[wanted != ""]] == wanted[wanted != "", None]
        # A pattern need not be attested in all the languages, but it must show a sound and no other reflex.
        sounding = (usual & (wanted != GAP)[wanted != "", None]).any(0) & (
            usual.sum(0) >= min(len(reflexes), _LEAST_LANGUAGES)
        )
        is_fitting = usual.all(0) | (sounding & (usual | (columns.usual_reflexes[wanted != ""] < 0)).all(0))
        in_pattern = is_fitting[columns.patterns.best] & (agreeing > 0) & bool(reflexes)
        shown = (conflicts == 0) & (agreeing > 0) & ((agreeing > len(reflexes) - 0.01) | in_pattern)
        for pattern, members in in_table:
            shown[members] |= bool(reflexes) and all(pattern.get(name) == text for name, text in reflexes.items())
        differing = sites.total(columns.votes * (named & ~own)) / (sites.total(columns.votes * named) + 1e-9)
        near = in_pattern & (differing < _MOST_DEVIATION) & ~exact & (len(reflexes) > 2)
        sounds[shown | near], exact[shown] = number[decisions.own_symbol(proto).replace(" ", JOINT)], True
        if not (shown | near).any():
            unseen.append(f"*{proto or '∅'} ({listed(f'{name} {text}' for name, text in given.items())})")
    if unseen:
        note(f"No word shows these decided correspondences: {'; '.join(unseen)}.")
    return sounds, exact


def _spelling(text: str) -> str:
    return identity(text.replace(" ", "")) if text != GAP else text


def _table_sites(columns: Columns) -> list[tuple[dict[str, str], list[int]]]:
    """Each row of `correspondences.tsv` with its sites. A gap beside half a diphthong says nothing of the whole."""
    sites, firsts = np.repeat(np.arange(len(columns.sites)), columns.spans), {}
    start = 0
    for aligned in columns.sets:
        firsts[aligned.cogid], start = start, start + aligned.width
    found = []
    for pattern in find_patterns(columns.words):
        members = [int(sites[firsts[cogid] + column]) for cogid, column in pattern.sites if cogid in firsts]
        is_main = 2 * sum(text == GAP for text in pattern.reflexes.values()) < len(pattern.reflexes)
        reflexes = {name: _spelling(text) for name, text in pattern.reflexes.items()}
        found.append((reflexes, [site for site in members if is_main or columns.spans[site] == 1]))
    return found


def derivation_odds(
    columns: Columns, laws: Laws, labels: Sequence[str], candidates: np.ndarray, probabilities: np.ndarray
) -> np.ndarray:
    """(sites, slots): how much better the linguist's laws derive the daughters from each candidate than from the first.

    A difference that would be the same without the laws is not theirs to judge.
    """
    sites, words = columns.sites, columns.words
    targets = {s for section in laws.sections for law in section.laws for c in law.changes for s in c.target or [None]}
    parts = [tuple(label.replace(JOINT, " ").split()) for label in labels]
    named = np.array(
        [any(s.accepts(t) if s else not own for s in targets for t in own or [""] if t or not s) for own in parts]
    )
    trials = np.argwhere(
        (named[candidates] | named[candidates[:, :1]]) & (candidates >= 0) & (probabilities >= _LEAST_RIVAL)
    )
    trials = trials[trials[:, 1] > 0]
    best = [[parts[label] for label in candidates[a:b, 0].tolist()] for a, b in pairwise(sites.starts.tolist())]
    forms, owners = [sum(own, ()) for own in best], sites.site_sets[trials[:, 0]]
    for (site, slot), owner in zip(trials.tolist(), owners.tolist(), strict=True):
        at = site - int(sites.starts[owner])
        forms.append(sum(best[owner][:at], ()) + parts[candidates[site, slot]] + sum(best[owner][at + 1 :], ()))
    of_set: dict[int, list[int]] = {}
    for trial, owner in enumerate(owners.tolist(), len(best)):
        of_set.setdefault(owner, [owner]).append(trial)

    gains, votes = np.zeros((2, len(forms))), columns.votes[sites.rows.offsets[:-1]]
    unchanged = dict(enumerate(forms))
    for spoken in groups_of(sites.word_languages):
        own = [word for word in spoken.tolist() if sites.word_sets[word] in of_set]
        tried = sorted({form for word in own for form in of_set[sites.word_sets[word]]})
        language = columns.languages[sites.word_languages[spoken[0]]]
        derived = dict(zip(tried, apply_laws(laws.of(language), [forms[form] for form in tried]), strict=True))
        for word in own:
            attested, rivals = (
                compared(tuple(words["TOKENS"][columns.rows[word]].split())),
                of_set[sites.word_sets[word]],
            )
            for row, source in zip(gains, (derived, unchanged), strict=True):
                edits = np.array([Levenshtein.distance(compared(source[form]), attested) for form in rivals])
                row[rivals] += votes[word] * (edits[0] - edits)
    odds, (with_laws, without) = np.zeros(candidates.shape), gains[:, len(best) :]
    odds[tuple(trials.T)] = _FOR_DERIVING * with_laws * (np.abs(with_laws - without) > 1e-6)
    return odds
