"""A dictionary's project: candidate sets as suggestions, and the linguist's verdicts on their entries as decisions.

A verdict is kept under the entry's language, headword and gloss, so that it outlasts changes to the dictionaries.
"""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from urform.core.errors import OutputError, Place
from urform.core.progress import counted, note
from urform.core.wordlist import Wordlist
from urform.formats.project_file import ProjectFile

PROJECT_NAME = "dictionary.urform"
_SHOWN = ("DOCULECT", "FORM", "TOKENS", "GLOSS", "POS")


def entry_keys(words: Wordlist) -> list[str]:
    """Entries that agree in everything are counted."""
    seen: Counter[tuple[str, ...]] = Counter()
    keys = []
    for cells in zip(words["DOCULECT"], words["FORM"], words["GLOSS"], strict=True):
        seen[cells] += 1
        keys.append(json.dumps([*cells, seen[cells]], ensure_ascii=False))
    return keys


def candidates_of(project: ProjectFile) -> list[dict[str, Any]] | None:
    """None if the project is a word list's."""
    return project.suggestions["dictionary"].get("candidates")


def save_candidates(path: Path, words: Wordlist, ranked: Sequence[int], headwords: Mapping[int, str]) -> None:
    """Start the project or, if it exists, replace its candidates. Verdicts stay, with the sets they are on."""
    sets, keys, columns = words.cognate_sets(), entry_keys(words), {name: words.get(name) for name in _SHOWN}
    with closing(_opened(path) if path.exists() else ProjectFile.create(path)) as project:
        earlier = _verdict_keys(project, keys)
        candidates = [
            {
                "id": cogid,
                "headword": headwords.get(cogid, ""),
                "score": float(words["SCORE"][sets[cogid][0]]),
                "words": [
                    {"key": earlier.get(keys[row], keys[row])} | {name: columns[name][row] for name in _SHOWN}
                    for row in sets[cogid].tolist()
                ],
            }
            for cogid in ranked
        ]
        candidates += _judged_earlier(project, candidates)
        with project.transaction(project.revision):
            if not project.history():
                project.record("Compare the dictionaries", {})
            project.suggest(
                {("dictionary", "candidates"): candidates, ("dictionary", "revision"): project.revision + 1}
            )


def with_verdicts(words: Wordlist, path: Path) -> Wordlist:
    """The words with the project's verdicts as their `COGID`, and its notes as their `VERDICT_NOTE`."""
    if not path.exists():
        return words
    keys = entry_keys(words)
    with closing(_opened(path)) as project:
        decided, earlier = project.decisions["entry"], _verdict_keys(project, keys)
    if not decided:
        return words
    note(f"Keeping the verdicts on {counted(len(earlier), 'entry', 'entries')} from {path.name}.")
    if lost := len(decided) - len(earlier):
        note(f"{counted(lost, 'verdict')} found no entry in these dictionaries. The project keeps them.")
    verdicts = [decided[earlier[key]] if key in earlier else None for key in keys]
    groups = sorted({verdict.value for verdict in verdicts if verdict})
    ids = {group: number for number, group in enumerate(groups, int(abs(words.cogids).max()) + 1)}
    return words.with_columns(
        COGID=(ids[v.value] if v else cell for v, cell in zip(verdicts, words.get("COGID"), strict=True)),
        VERDICT_NOTE=(verdict.note if verdict else "" for verdict in verdicts),
    )


def confirmed_words(project: ProjectFile) -> Wordlist:
    """The candidates' words that have a verdict."""
    decided = project.decisions["entry"]
    entries = {word["key"]: word for own in reversed(candidates_of(project) or ()) for word in own["words"]}
    found = [(word, decided[key]) for key, word in sorted(entries.items()) if key in decided]
    ids = {group: number for number, group in enumerate(dict.fromkeys(verdict.value for _, verdict in found), 1)}
    rows = [[*(word[name] for name in _SHOWN), word["GLOSS"], ids[v.value], v.note] for word, v in found]
    return Wordlist.from_rows(rows, (*_SHOWN, "CONCEPT", "COGID", "VERDICT_NOTE"))


def _judged_earlier(project: ProjectFile, candidates: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The judged sets that the new search does not propose as they were: those rejected, divided or extended."""

    def keys(candidate: dict[str, Any]) -> frozenset[str]:
        return frozenset(word["key"] for word in candidate["words"])

    proposed, decided = set(map(keys, candidates)), project.decisions["entry"].keys()
    judged = [own for own in candidates_of(project) or () if keys(own) <= decided and keys(own) not in proposed]
    first = max((own["id"] for own in candidates), default=0) + 1
    return [own | {"id": number} for number, own in enumerate(judged, first)]


def _opened(path: Path) -> ProjectFile:
    project = ProjectFile(path)
    if project.decisions["word"]:
        project.close()
        raise OutputError("This is the project of a word list.", "Choose another folder with -o.", Place(path))
    return project


def _verdict_keys(project: ProjectFile, keys: list[str]) -> dict[str, str]:
    """For each entry with a verdict, its key there. A reworded gloss keeps it, if no homonym could be meant."""
    decided = project.decisions["entry"]
    found = {key: key for key in keys if key in decided}
    if len(found) == len(decided):
        return found
    headwords: dict[tuple[str, ...], tuple[list[str], list[str]]] = {}
    for side, own in enumerate((keys, decided)):
        for key in own:
            if key not in found:
                headwords.setdefault(tuple(json.loads(key)[:2]), ([], []))[side].append(key)
    homonyms = {tuple(json.loads(key)[:2]) for key in found}
    for headword, (ours, theirs) in headwords.items():
        alone = len(ours) == len(theirs) == 1 and headword not in homonyms
        pairs = [(new, old) for new in ours for old in theirs if alone or _gloss_words(old) <= _gloss_words(new)]
        uses = Counter(key for pair in pairs for key in pair)
        found |= {new: old for new, old in pairs if uses[new] == uses[old] == 1}
    return found


def _gloss_words(key: str) -> set[str]:
    return set(re.findall(r"\w+", json.loads(key)[2].replace("_", " ").lower()))
