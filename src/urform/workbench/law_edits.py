"""The linguist's sections of laws among those found. A section that they save replaces the found one of its name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from urform.core.errors import InputError
from urform.laws import Laws, Section, parse_laws
from urform.laws.naming import respelled
from urform.workbench.open_project import OpenProject

_parsed = lru_cache(maxsize=8)(parse_laws)  # each letter typed asks for the whole family's laws again


def decided_laws(opened: OpenProject) -> Laws:
    return _parsed(opened.project.decided("setting", "laws", ""))


def current_laws(opened: OpenProject) -> Laws:
    """Those of the last update, with the sections that were saved since."""
    found = _parsed(opened.results["laws"]["text"] if opened.results else "")
    decided, given = decided_laws(opened), _parsed(opened.analysed_with("laws") or "")
    newer = {section.name for section in differing(given, decided)}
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


def _within(section: Section, members: set[str]) -> bool:
    return bool(section.name) and members > set(section.doculects)


def _keyed(laws: Laws) -> dict[tuple[str, int], Section]:
    """A language may have laws both before and after those of a subgroup. Its sections are counted from the last."""
    later, keyed = Counter(section.name for section in laws.sections), {}
    for section in laws.sections:
        later[section.name] -= 1
        keyed[section.name, later[section.name]] = section
    return keyed
