"""The donors of a list: languages that may have lent words, and are no members of the family."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.names import bare_gloss, match_names, names_in
from urform.core.progress import counted, listed, note
from urform.core.wordlist import Wordlist

DonorsLike = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
#: A word with a higher probability is given its donor, and left out of the cognate sets.
LIKELY = 0.5


def with_donors(words: Wordlist, donors: DonorsLike | None) -> Wordlist:
    """The list with the setting `donors`. Each is a language of the list, or a file whose words are added to it."""
    if donors is None:
        return words
    given = [donors] if isinstance(donors, os.PathLike) else donors
    if isinstance(given, str):
        given = [given] if words.named(given) in words.doculects else names_in(given)
    if not isinstance(given, Iterable):
        raise InputError(f"{donors!r} names no donors.", "Give a list of languages or files.")
    names: list[str] = []
    for donor in given:
        if (name := words.named(str(donor))) in words.doculects:
            names.append(name)
        elif (path := Path(str(donor)).expanduser()).is_file():
            words, added = _with_file(words, path)
            names += added
        else:
            remedy = f"Name a file, or one of {listed(words.doculects, 20)}."
            raise InputError(f"The donor {donor} is no language of the list and no file.", remedy, Place(words.source))
    if set(words.doculects) <= set(names):
        raise InputError("Every language is named as a donor.", "Leave out those that may have borrowed.")
    if set(names) == set(donors_of(words)):
        return words
    return words.without_suggestions().with_settings(donors=sorted(set(names)) or None)


def donors_of(words: Wordlist) -> list[str]:
    return [name for name in words.settings.get("donors") or () if name in words.doculects]


def donor_rows(words: Wordlist) -> np.ndarray:
    """A mask of the donors' own words."""
    return np.isin(words.doculect_index, [words.doculects.index(name) for name in donors_of(words)])


def with_traced_loans(words: Wordlist) -> Wordlist:
    """The list with `DONOR`, `DONOR_WORD` and `LOAN_PROBABILITY`, if it has donors. A typed `DONOR` teaches."""
    if not (donors := donors_of(words)) or donor_rows(words).all():
        return words
    from urform.cognates.loans.tracing import NATIVE, UNDECIDED, trace_loans

    words.require_few_sounds()
    words = words.without_suggestions("DONOR", "DONOR_WORD")
    donors.sort(key=lambda name: words.content_keys[0, words.rows_of(name).argmax()])
    typed = words.get("DONOR")
    meant = {cell: donors.index(name) for cell in set(typed) for name in match_names([cell], donors).values()}
    decided = np.array([meant.get(cell, NATIVE) if cell else UNDECIDED for cell in typed])
    traces = trace_loans(words, donors, decided)
    forms = [form or tokens for form, tokens in zip(words.get("FORM"), words["TOKENS"], strict=True)]
    names, sources = list(typed), list(words.get("DONOR_WORD"))
    for row in np.flatnonzero(traces.probability > LIKELY).tolist():
        names[row] = names[row] or donors[traces.donor[row]]
        if (source := traces.source[row]) >= 0 and not sources[row]:
            is_same = words.concept_index[source] == words.concept_index[row]
            sources[row] = forms[source] if is_same else f"{forms[source]} ‘{words['CONCEPT'][source]}’"
    borrowing = np.count_nonzero(~donor_rows(words))
    for name in donors:
        if 2 * names.count(name) > borrowing:
            note(f"Most words were taken for loans from {name}. If it is of the family, do not name it as a donor.")
    return words.with_suggestions(DONOR=names, DONOR_WORD=sources, LOAN_PROBABILITY=traces.probability.round(3))


def set_aside(words: Wordlist) -> Wordlist:
    """Give each unjudged word of a donor a set of its own, and each unjudged loan from one a negative id."""
    if not (donors := donors_of(words)):
        return words
    cells = words.get("DONOR")
    named = {cell for cell in set(cells) if match_names([cell], donors)}
    signs = np.where(donor_rows(words), 1, -np.array([cell in named for cell in cells], int)) * (words.cogids == 0)
    return words.with_suggestions(COGID=words.cogids + signs * (np.abs(words.cogids).max() + np.cumsum(signs != 0)))


def _with_file(words: Wordlist, path: Path) -> tuple[Wordlist, list[str]]:
    """Its words take the list's name for their concept, where one of their senses has it."""
    from urform.formats.dictionaries import dictionary_words, read_dictionaries

    lent = dictionary_words(read_dictionaries(path))
    names = [words.named(name) for name in lent.doculects]
    lent = lent.take([words.named(name) not in words.doculects for name in lent["DOCULECT"]])
    if not len(lent):
        return words, names
    known = {bare_gloss(concept): concept for concept in sorted(words.concepts)}
    concepts = [
        next(
            (known[key] for key in map(bare_gloss, [own, *re.split("[,;]", gloss)]) if key in known),
            own or gloss or "?",
        )
        for own, gloss in zip(lent.get("CONCEPT"), lent.get("GLOSS"), strict=True)
    ]
    shared = len(set(concepts) & set(words.concepts))
    note(
        f"Added {counted(len(lent), 'word')} of {listed(lent.doculects)}, which has {shared:,} of the list's concepts."
    )
    first = int(words.ids.max()) + 1
    columns = {name: lent[name] for name in ("DOCULECT", "FORM", "TOKENS") if name in lent}
    ids = tuple(map(str, range(first, first + len(lent))))
    return words.followed_by(Wordlist(columns | {"ID": ids, "CONCEPT": tuple(concepts)})), names
