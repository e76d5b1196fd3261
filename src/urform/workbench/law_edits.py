"""The linguist's sections of laws among those found. A section that they save replaces the found one of its name."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

from urform.core.errors import InputError
from urform.laws import Laws, Section, parse_laws
from urform.laws.naming import respelled
from urform.workbench.open_project import OpenProject

T = TypeVar("T")
_parsed = lru_cache(maxsize=8)(parse_laws)  # each letter typed asks for the whole family's laws again


def decided_laws(opened: OpenProject) -> Laws:
    return _parsed(opened.project.decided("setting", "laws", ""))


def rejected_laws(opened: OpenProject) -> list[list[str]]:
    """Each as its section's name and its text."""
    return opened.project.decided("setting", "rejected_laws", [])


def current_laws(opened: OpenProject) -> Laws:
    """Those of the last update, with the sections that were saved since."""
    found = _parsed(opened.results["laws"]["text"] if opened.results else "")
    decided, given = decided_laws(opened), _parsed(opened.analysed_with("laws") or "")
    newer = changed_names(given, decided)
    return replaced(found, replace(decided, sections=tuple(s for s in decided.sections if s.name in newer)))


def parse_ahead(opened: OpenProject) -> None:
    with opened.lock:
        results = opened.results
    if results:
        _parsed(results["laws"]["text"])


def of_language(laws: Laws, language: str) -> Laws:
    """The sections that cover a language, its own always among them."""
    own = () if any(section.name == language for section in laws.sections) else (Section(language),)
    return Laws((*laws.sections_of(language), *own), laws.definitions)


def as_typed(text: str, shown: Laws, language: str, languages: Sequence[str]) -> Laws:
    """Laws with no heading anywhere are the language's own. A section that was deleted is one with no laws."""
    laws = respelled(parse_laws(text), languages)
    if not any(section.name for section in laws.sections):
        return replaced(shown, replace(laws, sections=(Section(language, tuple(laws.of()), remarks=laws.remarks),)))
    if unknown := [name for name in laws.doculects if name not in {*languages, *shown.doculects}]:
        raise InputError(f"The project has no language named {unknown[0]}.", "Check the line that begins with ==.")
    if foreign := [section for section in laws.sections if section not in laws.sections_of(language)]:
        raise InputError(f"The section {foreign[0].name} does not cover {language}.", "Edit it under its own language.")
    *earlier, last = laws.sections  # only sections are saved, so closing comments go above the last
    laws = replace(laws, sections=(*earlier, replace(last, remarks=last.remarks + laws.remarks)))
    return replaced(replace(shown, sections=tuple(replace(s, laws=()) for s in shown.sections)), laws)


def differing(old: Laws, new: Laws) -> list[Section]:
    if not set(old.definitions) <= set(new.definitions):
        return [*old.sections, *new.sections]
    texts = [{section.text() for section in laws.sections} for laws in (old, new)]
    return [section for section in (*old.sections, *new.sections) if section.text() in texts[0] ^ texts[1]]


def changed_names(old: Laws, new: Laws) -> set[str]:
    """The sections with other laws, and those that have changed places with one that shares a language."""
    before, after = _keyed(old), _keyed(new)
    places = {key: at for at, key in enumerate(before)}
    kept = [key for key in after if key in before]
    swapped = [] if kept == sorted(kept, key=places.__getitem__) else combinations(kept, 2)
    moved = (pair for pair in swapped if places[pair[0]] > places[pair[1]] and _meet(*map(after.__getitem__, pair)))
    return {section.name for section in differing(old, new)} | {name for pair in moved for name, _ in pair}


def with_saved(decided: Laws, typed: Laws, names: set[str]) -> Laws:
    """The linguist's laws with the named sections as typed. Their other sections take in none of the laws found."""
    own = []
    waiting = [section for section in decided.sections if section.name not in names]
    for section in typed.sections:
        if section.name in names:
            own.append(section)
        elif earlier := next((s for s in waiting if s.name == section.name and _texts(s) <= _texts(section)), None):
            own.append(waiting.pop(waiting.index(earlier)))
    return replaced(decided, replace(typed, sections=tuple(own)))


def with_rejected(rejected: list[list[str]], shown: Laws, typed: Laws) -> list[list[str]]:
    """A law that is deleted is not to be found again, until it is typed."""
    kept = {law.text for section in typed.sections for law in section.laws}
    deleted = [[s.name, law.text] for s in shown.sections for law in s.laws if law.text not in kept]
    names = {section.name for section in typed.sections}
    standing = [[name, text] for name, text in rejected if name not in names or text not in kept]
    return [list(pair) for pair in dict.fromkeys(map(tuple, standing + deleted))]


def without_endless_laws(laws: Laws, apply: Callable[[Laws], T]) -> tuple[T, list[str]]:
    """What `apply` gives without the laws that it finds never to end, and a sentence about each of those."""
    failures: list[str] = []
    while True:
        try:
            return apply(laws), failures
        except InputError as error:
            named = {t for s in laws.sections for t in _texts(s) if error.cause.startswith(f"The law {t} would ")}
            if not named:
                raise
            failures.append(f"{error.cause} It is left out until you change it. {error.remedy}")
            sections = (replace(s, laws=tuple(law for law in s.laws if law.text not in named)) for s in laws.sections)
            laws = replace(laws, sections=tuple(sections))


def replaced(laws: Laws, new: Laws) -> Laws:
    """`laws` with the sections of `new` in their order, each in the place of its namesake."""
    sections, fresh = _keyed(laws), _keyed(new)
    order, following = list(sections), len(sections)
    for key, section in reversed(fresh.items()):
        if key not in order[:following]:
            # A new subgroup goes before its members' own laws, and laws for all go first.
            order = [other for other in order if other != key]
            members = set(section.doculects)
            inside = (at for at, other in enumerate(order) if other in sections and _within(sections[other], members))
            order.insert(min(following, next(inside, following)) if section.name else 0, key)
        following = order.index(key)
    merged = sections | fresh
    return Laws(tuple(merged[key] for key in order), _definitions(laws, new))


def _definitions(old: Laws, new: Laws) -> tuple[str, ...]:
    """A class stays until it is defined anew, since the laws of another language may use it."""
    kept = (line for line in old.definitions if Laws(definitions=(line,)).classes - new.classes)
    return (*new.definitions, *kept) if new.definitions else old.definitions


def _texts(section: Section) -> set[str]:
    return {law.text for law in section.laws}


def _meet(first: Section, second: Section) -> bool:
    return not first.name or not second.name or not set(first.doculects).isdisjoint(second.doculects)


def _within(section: Section, members: set[str]) -> bool:
    return bool(section.name) and members > set(section.doculects)


def _keyed(laws: Laws) -> dict[tuple[str, int], Section]:
    """A language may have laws both before and after those of a subgroup. Its sections are counted from the last."""
    later, keyed = Counter(section.name for section in laws.sections), {}
    for section in laws.sections:
        later[section.name] -= 1
        keyed[section.name, later[section.name]] = section
    return keyed
