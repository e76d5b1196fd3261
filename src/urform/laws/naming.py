"""Which of a list's languages the headings in a file of laws mean."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from urform.core.names import match_names
from urform.laws.model import Laws, Section


def respelled(laws: Laws, doculects: Sequence[str]) -> Laws:
    """With the list's own spelling of its languages, and with a subgroup's members wherever its name stands."""
    subgroups = {s.name: s.members for s in laws.sections if s.members and s.name not in s.members}
    meanings: dict[str, tuple[str, ...]] = {}
    known = set(doculects)
    for name in (name for name in laws.doculects if name not in known):  # a file may spell one in several ways
        if language := match_names([name], known):
            meanings[name] = (language[name],)
        elif subgroup := match_names([name], subgroups):
            meanings[name] = subgroups[subgroup[name]]
    return replace(laws, sections=tuple(_section(s, meanings) for s in laws.sections)) if meanings else laws


def _section(section: Section, meanings: Mapping[str, Sequence[str]]) -> Section:
    met, waiting = dict[str, None](), list(reversed(section.doculects))
    while waiting:
        if (name := waiting.pop()) not in met:
            met[name] = None
            waiting += reversed(meanings.get(name, ()))
    languages = tuple(name for name in met if name not in meanings) or section.doculects
    if section.members or len(languages) > 1:
        return replace(section, members=languages)
    return replace(section, name=languages[0]) if languages else section
