"""Changing a word's segments, or cutting it into morphemes, so that what was decided about it still holds."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein

from urform.align.extending import spelled_out
from urform.cognates.partial import with_syllable_boundaries
from urform.core.aligned import AlignedSet, sounds_of
from urform.core.morphemes import fits, morphemes_of
from urform.formats.project import cut_into_units, decided_alignment, judges_morphemes, units_of, word_cells
from urform.sounds import BOUNDARIES, GAP
from urform.workbench.open_project import OpenProject

Changes = dict[tuple[str, str], Any]
#: For each sound of a new unit, the old unit and the number of the sound there that it continues, if any.
Origins = list[tuple[int, int] | None]


def respelled(opened: OpenProject, words: Mapping[int, str], *, by_morpheme: bool = False) -> Changes:
    """What must change beside these words' `TOKENS`. Of the pieces of a unit, the one most like its set stays there."""
    project, changes, grids = opened.project, Changes(), dict[int, _Grid]()
    for word, tokens in words.items():
        old = units_of(project, word)
        new = cut_into_units(word, tokens) if by_morpheme or judges_morphemes(project) else {word: tokens}
        if old == new:
            continue
        origins = _origins(old, new)
        heirs = dict(zip(old, new, strict=True)) if len(old) == len(new) else _heirs(opened, origins)
        decided = {unit: cogid for unit in old if (cogid := project.decided("cognate", unit))}
        sets = {heirs[unit]: cogid for unit, cogid in decided.items() if unit in heirs}
        for unit in new.keys() - heirs.values():
            if any(origin and decided.get(origin[0], 0) < 0 for origin in origins[unit]):
                sets[unit] = -opened.new_set()
        changes |= {("cognate", str(u)): sets.get(u) for u in old | new if sets.get(u) != decided.get(u)}
        if len(old) != len(new):  # until the update, what was suggested goes the same way
            suggested = {heir: project.suggestions["cognate"].get(str(unit)) for unit, heir in heirs.items()}
            project.suggest({("cognate", str(unit)): suggested.get(unit) for unit in new})
        rows = {}
        for unit, cogid in decided.items():
            if str(unit) in (cells := decided_alignment(project, cogid)):
                grid = grids.setdefault(cogid, _Grid(cells))
                rows[unit] = grid, grid.columns.pop(unit)
        for unit, (grid, columns) in rows.items():
            if heir := heirs.get(unit):
                kept = [columns[origin[1]] if origin and origin[0] == unit else None for origin in origins[heir]]
                grid.add(heir, new[heir], kept)
    return changes | {("alignment", str(cogid)): grid.cells() or None for cogid, grid in grids.items()}


def to_morphemes(opened: OpenProject, cut: Mapping[int, str]) -> Changes:
    """The changes by which a project of whole words comes to judge morphemes, with these words' new `TOKENS`."""
    project = opened.project
    words = word_cells(project, opened.words)
    tokens = dict(
        zip(words.ids.tolist(), with_syllable_boundaries(words.without_columns("ALIGNMENT"))["TOKENS"], strict=True)
    )
    tokens |= cut
    changes = respelled(opened, tokens, by_morpheme=True) | {("option", "morphemes"): True}
    for word, own in tokens.items():
        if own != opened.words[word]["tokens"]:
            changes["word", str(word)] = with_tokens(project.decided("word", word), own)
    units = {unit: piece for word, own in tokens.items() for unit, piece in cut_into_units(word, own).items()}
    sets = {unit: changes.get(("cognate", str(unit)), project.decided("cognate", unit)) for unit in units}
    for key, decision in project.decisions["proto"].items():
        if len(pieces := morphemes_of(decision.value)) > 1:
            reflexes = [units[unit] for unit, cogid in sets.items() if cogid == int(key)]
            changes["proto", key] = min(pieces, key=lambda p: sum(Levenshtein.distance(p, r) for r in reflexes))
            changes["set", key] = with_remark(project.decided("set", key), f"From *{decision.value.replace(' ', '')}.")
    return changes | _given_morphemes(opened, tokens, sets, changes)


def with_tokens(cells: dict[str, str], tokens: str) -> dict[str, str]:
    """A word that is cut anew, with each tier's values under their segments still."""
    old, changed = cells["TOKENS"].split(), cells | {"TOKENS": tokens}
    for name, cell in cells.items():
        if (
            name not in ("TOKENS", "FORM", "CONCEPT", "DOCULECT", "NOTE", "SOURCE")
            and len(cell.split()) == len(old) > 1
        ):
            marks = (mark for token, mark in zip(old, cell.split(), strict=True) if token not in BOUNDARIES)
            blank = "0" if name == "STRESS" else "+"
            changed[name] = " ".join(blank if token in BOUNDARIES else next(marks) for token in tokens.split())
    return changed


def with_cuts_of(cells: Mapping[str, str], tokens: str) -> str:
    """The segments of a corrected form, with the boundaries that the word had and its old form did not show."""
    old = cells.get("TOKENS", "")
    if not BOUNDARIES.isdisjoint(tokens.split()) or {" ", "-", *BOUNDARIES} & set(cells.get("FORM", "").strip("-")):
        return tokens
    (origins,) = _origins(dict(enumerate(morphemes_of(old))), {0: tokens}).values()
    marks, found, morpheme = [token for token in old.split() if token in BOUNDARIES], [], None
    for sound, origin in zip(sounds_of(tokens), origins, strict=True):
        if origin and morpheme is not None and origin[0] > morpheme:
            found.append(marks[origin[0] - 1])
        morpheme = origin[0] if origin else morpheme
        found.append(sound)
    return " ".join(found)


def with_remark(said: dict[str, str] | None, remark: str) -> dict[str, str]:
    """What is said of a set, with a sentence more in its note."""
    note = (said or {}).get("SET_NOTE", "")
    return (said or {}) | {"SET_NOTE": note if remark in note else f"{note} {remark}".strip()}


def _given_morphemes(opened: OpenProject, tokens: Mapping[int, str], sets: Mapping[int, Any], made: Changes) -> Changes:
    """Take up the `COGIDS` and alignments that came with a list into a project of whole words."""
    project, changes, labels, aligned = opened.project, Changes(), dict[int, int](), dict[int, str]()
    for word, own in tokens.items():
        cells = dict(made.get(("word", str(word))) or project.decided("word", word))
        given = cells.pop("COGIDS", "") or cells.pop("PARTIAL_COGIDS", "")
        if given and fits(own, given):
            units = cut_into_units(word, own)
            labels |= {unit: int(label) for unit, label in zip(units, given.split(), strict=True) if int(label)}
            aligned |= zip(units, morphemes_of(cells.pop("PARTIAL_ALIGNMENT", "")), strict=False)
            whole = project.decided("cognate", word)
            changes["word", str(word)] = cells | ({"COGID": str(whole)} if whole else {})
    numbers: dict[int, int] = {}  # a set keeps its number, and so its proto-form and notes
    for (label, cogid), _ in Counter((own, sets[unit] or 0) for unit, own in labels.items()).most_common():
        if cogid > 0 and label > 0 and label not in numbers and cogid not in numbers.values():
            numbers[label] = cogid
    for unit, label in labels.items():
        cogid = numbers.get(abs(label)) or numbers.setdefault(abs(label), opened.new_set())
        changes["cognate", str(unit)] = cogid if label > 0 and (sets[unit] or 0) >= 0 else -cogid
        if aligned.get(unit) and not project.decided("alignment", cogid):
            changes.setdefault(("alignment", str(cogid)), {})[str(unit)] = aligned[unit]
    return changes


def _origins(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, Origins]:
    places = [(unit, at) for unit, tokens in old.items() for at, _ in enumerate(sounds_of(tokens))]
    before, after = (sounds_of(" ".join(units.values())) for units in (old, new))
    found: Origins = [None] * len(after)
    for edit in Levenshtein.opcodes(before, after):
        if edit.tag in ("equal", "replace"):
            found[edit.dest_start : edit.dest_end] = places[edit.src_start : edit.src_end]
    remaining = iter(found)
    return {unit: [next(remaining) for _ in sounds_of(tokens)] for unit, tokens in new.items()}


def _heirs(opened: OpenProject, origins: Mapping[int, Origins]) -> dict[int, int]:
    """Pairs of an old unit and a new one, by how many sounds of its cognates stand over the sounds that they share."""
    weights: dict[tuple[int, int], float] = {}
    for new, own in origins.items():
        for old, at in filter(None, own):
            word = opened.words[old]
            others = [opened.words[n] for n in opened.sets.get(word["cogid"], {"words": ()})["words"] if n != old]
            rows = [other["row"].split() for other in others if "row" in other and "row" in word]
            columns = [column for column, cell in enumerate(word.get("row", "").split()) if cell != GAP]
            support = sum(row[columns[at]] != GAP for row in rows)
            weights[old, new] = weights.get((old, new), 0) + support + 0.01
    heirs: dict[int, int] = {}
    for old, new in sorted(weights, key=lambda pair: -weights[pair]):
        if old not in heirs and new not in heirs.values():
            heirs[old] = new
    return heirs


class _Grid:
    """A decided alignment as the columns of each unit's sounds. New columns take new numbers."""

    def __init__(self, cells: dict[str, str]) -> None:
        aligned = AlignedSet.parse(0, np.arange(len(cells)), list(cells.values()))
        self.order, self.ignored = list(range(aligned.width)), aligned.ignored
        self.tokens = {
            int(key): " ".join(t for t in cell.split() if t in BOUNDARIES or sounds_of(t))
            for key, cell in cells.items()
        }
        rows = zip(self.tokens, aligned.rows, strict=True)
        self.columns = {unit: [at for at, cell in enumerate(row) if cell != GAP] for unit, row in rows}

    def add(self, unit: int, tokens: str, kept: list[int | None]) -> None:
        """A new sound takes the next column if the word has a gap there, and else one of its own."""
        columns, after = [], 0
        for column in kept:
            if column is None:
                if after == len(self.order) or self.order[after] in kept:
                    self.order.insert(after, len(self.order))
                column = self.order[after]
            columns.append(column)
            after = self.order.index(column) + 1
        self.tokens[unit], self.columns[unit] = tokens, columns

    def cells(self) -> dict[str, str]:
        used = {column for columns in self.columns.values() for column in columns}
        order, tokens = [column for column in self.order if column in used], [self.tokens[u] for u in self.columns]
        rows = [
            dict(zip(own, sounds_of(text), strict=True))
            for own, text in zip(self.columns.values(), tokens, strict=True)
        ]
        grid = [[row.get(column, GAP) for column in order] for row in rows]
        ignored = {at for at, column in enumerate(order) if column in self.ignored}
        return dict(zip(map(str, self.columns), spelled_out(grid, tokens, ignored), strict=True))
