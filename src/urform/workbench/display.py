"""Some of a project's units and their sets as a page shows them, with the decisions laid over the suggestions."""

from collections import Counter, defaultdict

from urform.align.extending import extended
from urform.analysis.ancestors import placed
from urform.analysis.kept_alignments import align_around
from urform.core.morphemes import word_id
from urform.core.wordlist import Wordlist
from urform.formats.project import decided_alignment, judged, project_units, still_spelled, tokens_of
from urform.formats.project_file import Decision, ProjectFile
from urform.report.word_data import Data, words_and_sets


def displayed(
    project: ProjectFile, units: list[int], *, has_results: bool, save: bool
) -> tuple[dict[int, Data], dict[int, Data]]:
    """The units must be whole sets. With `save`, alignments that had to be fitted are stored."""
    stored, known = project_units(project, units), project.decided("setting", "known")
    listed = Wordlist(stored.columns).without_columns("COGIDS", "WORD_ID")
    ancestral = [name == known for name in listed["DOCULECT"]]
    daughters = listed.with_columns(COGID=(0 if own else c for own, c in zip(ancestral, listed["COGID"], strict=True)))
    words, sets = words_and_sets(_aligned(project, daughters, save))
    given: dict[int, str] = {}
    for word, cogid, own in zip(words, listed.cogids.tolist(), ancestral, strict=True):
        if own and cogid > 0:
            sets.setdefault(cogid, {"words": [], "ignored": [], "basis": 0})["words"].append(word["id"])
            given.setdefault(cogid, word["tokens"])
        word["cogid"] = cogid
        if decision := project.decisions["cognate"].get(str(word["id"])):
            word["decided"] = _stamp(decision)
        if (whole := project.decisions["word"][str(word_id(word["id"]))].value["TOKENS"]) != word["tokens"]:
            word |= {"whole": whole, "of": word_id(word["id"])}
    for cogid, found in sets.items():
        suggested = project.suggestions["proto"].get(str(cogid)) if has_results else None
        if proto := _proto(suggested, project.decisions["proto"].get(str(cogid)), given.get(cogid, ""), found["basis"]):
            found["proto"] = proto
        if decision := project.decisions["alignment"].get(str(cogid)):
            found["aligned"] = _stamp(decision)
    return {word["id"]: word for word in words}, sets


def _aligned(project: ProjectFile, daughters: Wordlist, save: bool) -> Wordlist:
    # Fitting a word depends on the words fitted with it, so a project that is only read shows what was saved.
    keys, as_saved = daughters["ID"], not save and all(daughters["ALIGNMENT"])
    standing = daughters["ALIGNMENT"] if as_saved else _standing(project, daughters)
    aligned = align_around(daughters.with_columns(ALIGNMENT=standing))
    fitted = {
        ("fitted", key): None if cell == project.suggestions["alignment"].get(key, [0, ""])[1] else cell
        for key, cell in zip(keys, aligned["ALIGNMENT"], strict=True)
    }
    if save:
        project.suggest(fitted)
    return aligned.with_columns(ADDED=("" if cell else judged(project, key).added for (_, key), cell in fitted.items()))


def _standing(project: ProjectFile, units: Wordlist) -> list[str]:
    """The alignments that stay as they are: in each set the decided ones, else the most that were made together."""
    members: dict[int, list[str]] = defaultdict(list)
    for key, cogid in zip(units["ID"], units.cogids.tolist(), strict=True):
        members[cogid].append(key)
    suggestions = project.suggestions["alignment"]
    standing: dict[str, str] = {}
    for cogid, own in members.items():
        decided = decided_alignment(project, cogid)
        cells = {key: decided[key] for key in own if key in decided}
        origins = Counter(suggestions[key][0] for key in own if suggestions.get(key, [0])[0] > 0)
        if cogid > 0 and origins:
            origin = origins.most_common(1)[0][0]
            together = {key: suggestions[key][1] for key in own if suggestions.get(key, [0])[0] == origin}
            free = still_spelled(project, together)
            if cells and len(cells) < len(free) == len(own):  # as `align` fits words into a decided alignment
                tokens = [tokens_of(project, int(key)) for key in own]
                given = {at: cells[key] for at, key in enumerate(own) if key in cells}
                cells = dict(zip(own, extended(given, list(free.values()), tokens), strict=True))
            cells = cells or free
        standing |= cells
    return [standing.get(key, "") for key in units["ID"]]


def _proto(proto: Data | None, decision: Decision | None, ancestor: str, basis: int) -> Data | None:
    given = decision.value if decision else ancestor
    if proto and proto["known"] and not given:
        proto = proto.get("before")
    if proto and proto["basis"] != basis:
        proto = proto | {"stale": True, "row": [], "columns": []}
    return _overruled(proto, given) | ({"decided": _stamp(decision)} if decision else {}) if given else proto


def _overruled(proto: Data | None, tokens: str) -> Data:
    """A given form, with the suggested one as its first alternative and the evidence that there is."""
    proto = proto or {"alternatives": [], "columns": [], "inner": {}, "known": True, "stale": True}
    if not proto["known"] and proto["tokens"] != tokens:
        proto = proto | {"alternatives": [[proto["tokens"], proto["confidence"]], *proto["alternatives"]]}
    row = placed(tokens.split(), [column[0] for column in proto["columns"]])
    return {name: own for name, own in proto.items() if name != "before"} | {
        "tokens": tokens,
        "row": row,
        "known": True,
    }


def _stamp(decision: Decision) -> list[str]:
    return [decision.time, decision.note]
