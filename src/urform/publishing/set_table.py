"""The table of cognate sets for a paper of the user's own."""

from urform.analysis.etymologies import Reflex, alphabetical, find_etymologies, reflexes_of
from urform.analysis.history import reconstruction_of
from urform.analysis.study import Study
from urform.core.wordlist import Wordlist
from urform.formats.documents.model import Cell, Grid, Text, form, gloss, joined
from urform.formats.wordlists import wide_table


def set_table(words: Wordlist) -> Grid:
    """A row per set, with its proto-form, and a column per language. A concept's words in no set share its last row."""
    study = Study.of(words)
    if len(study.daughters.doculects) < 2:
        return Grid.of(wide_table(words))
    found = reconstruction_of(study)
    every = reflexes_of(found.words)
    sets = [(own.meaning, own.headword, own.reflexes) for own in find_etymologies(found, every)]
    alone: dict[str, list[Reflex]] = {}
    for reflex, cogid in zip(every, found.words.cogids.tolist(), strict=True):
        if cogid not in found.by_cogid and not reflex.morpheme:
            alone.setdefault(reflex.gloss, []).append(reflex)
    sets += ((meaning, "", tuple(own)) for meaning, own in alone.items())
    rows: list[list[Cell]] = []
    for meaning, headword, reflexes in sorted(sets, key=lambda own: (alphabetical(own[0]), not own[1])):
        cells: dict[str, list[Text]] = {name: [] for name in found.words.doculects}
        for own in reflexes:
            cells[own.language].append([form(own.form), [" ", gloss(own.gloss)] * (own.gloss != meaning)])
        rows.append([meaning, form(headword), *map(joined, cells.values())])
    return Grid(["Meaning", "Proto-form", *found.words.doculects], rows, keys=2)
