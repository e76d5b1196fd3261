"""How a further list's languages, concepts and sets are matched with a project's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from urform.core.names import bare_gloss, match_names
from urform.core.wordlist import Wordlist
from urform.report.word_data import Data
from urform.workbench.imports import Arrival
from urform.workbench.open_project import OpenProject

#: What a list's own sets can be taken to mean. Sets that share a word with the project's are those in any case.
SAME_NUMBERS, OWN_SETS, UNJUDGED = WAYS = "numbers", "own", "unjudged"
_AGREEING_NUMBERS = 0.8


class Matching(NamedTuple):
    languages: dict[str, str]  #: each name in the list with the project's, or with nothing if it is new
    concepts: dict[str, str]
    way: str
    arrival: Arrival
    sets: dict[int, int]  #: as `import_words` takes them


def matching(
    opened: OpenProject, words: Wordlist, languages: Mapping[str, str], concepts: Mapping[str, str], way: str
) -> Matching:
    """The likeliest one, but for what the linguist has chosen."""
    languages = _matched(words.doculects, _names(opened, "language"), languages, loosely=False)
    concepts = _matched(words.concepts, _names(opened, "concept"), concepts, loosely=True)
    renamed = words.with_columns(
        DOCULECT=[languages[name] or name for name in words["DOCULECT"]],
        CONCEPT=[concepts[name] or name for name in words["CONCEPT"]],
    )
    arrival = Arrival.of(opened, renamed)
    way = way if way in WAYS else _likeliest_way(opened, arrival)
    sets, labels = _sets(opened, arrival, way), arrival.units.decided_cogids.tolist()
    if "COGNATE_LABEL" not in words and any(label and abs(label) not in sets for label in labels):
        kept = words.without_suggestions().get("COGIDS" if "COGIDS" in words else "COGID")
        arrival = arrival._replace(words=arrival.words.with_columns(COGNATE_LABEL=kept))
    return Matching(languages, concepts, way, arrival, sets)


def described(opened: OpenProject, found: Matching) -> Data:
    units = found.arrival.units
    labels = [abs(c) for c, is_new in zip(units.decided_cogids.tolist(), found.arrival.is_new, strict=True) if is_new]
    fates = Counter("unjudged" if c not in found.sets else "joining" if found.sets[c] else "apart" for c in labels)
    return {
        "languages": _with_hints(found.languages, _names(opened, "language")),
        "concepts": _with_hints(found.concepts, _names(opened, "concept")),
        "way": found.way if any(labels) else None,
        "added": len(found.arrival.rows),
        "repeated": len(found.arrival.words) - len(found.arrival.rows),
        **{name: fates[name] for name in ("joining", "apart", "unjudged")},
    }


def _names(opened: OpenProject, field: str) -> dict[str, None]:
    return dict.fromkeys(word[field] for word in opened.words.values())


def _matched(
    names: Collection[str], known: Collection[str], chosen: Mapping[str, str], *, loosely: bool
) -> dict[str, str]:
    found = match_names(names, known)
    if loosely:
        free: dict[str, list[str]] = defaultdict(list)
        for name in set(known) - set(found.values()):
            free[bare_gloss(name)].append(name)
        found |= {name: own[0] for name in names if name not in found and len(own := free[bare_gloss(name)]) == 1}
    found |= {name: match_names([own], known).get(own, "") for name, own in chosen.items()}
    return {name: found.get(name, "") for name in names}


def _with_hints(matched: Mapping[str, str], known: Collection[str]) -> list[list[str]]:
    """Beside a new name, the most similar of those that nothing was matched with."""
    free = {name.casefold(): name for name in set(known) - set(matched.values())}
    return [
        [name, own, "" if own else next((free[n] for n in get_close_matches(name.casefold(), free, 1, 0.8)), "")]
        for name, own in matched.items()
    ]


def _likeliest_way(opened: OpenProject, arrival: Arrival) -> str:
    units = arrival.units
    pairs = {(c, concept) for c, concept in zip(units.decided_cogids.tolist(), units["CONCEPT"], strict=True) if c > 0}
    ours = {(word["cogid"], word["concept"]) for word in opened.words.values()}
    in_use = {pair for pair in pairs if pair[0] in opened.sets}
    if 2 * len(in_use) > len(pairs) and len(in_use & ours) >= _AGREEING_NUMBERS * len(in_use) > 1:
        return SAME_NUMBERS
    # Two decided sets are never joined, so the list's own could stay apart from their cognates for good.
    concepts = {concept for _, concept in pairs}
    return UNJUDGED if any("decided" in w and w["concept"] in concepts for w in opened.words.values()) else OWN_SETS


def _sets(opened: OpenProject, arrival: Arrival, way: str) -> dict[int, int]:
    units, votes = arrival.units, defaultdict[int, Counter[int]](Counter)
    languages, loans = defaultdict[int, set[str]](set), set()
    for unit, cogid, language, is_new in zip(
        units.ids.tolist(), units.decided_cogids.tolist(), units["DOCULECT"], arrival.is_new, strict=True
    ):
        if cogid > 0 and not is_new and opened.words.get(unit, {"cogid": 0})["cogid"] > 0:
            votes[cogid][opened.words[unit]["cogid"]] += 1
        elif cogid > 0:
            languages[cogid].add(language)
        elif cogid:
            loans.add(-cogid)
    # That a word is alone in a list of other languages says nothing of its cognates in the project.
    groups = {cogid for cogid, names in languages.items() if len(names) > 1 or way == SAME_NUMBERS}
    sets = dict.fromkeys(sorted(loans - languages.keys() | (set() if way == UNJUDGED else groups)), 0)
    sets |= {cogid: cogid for cogid in sets if way == SAME_NUMBERS and cogid in opened.sets}
    return sets | {cogid: own.most_common(1)[0][0] for cogid, own in votes.items()}
