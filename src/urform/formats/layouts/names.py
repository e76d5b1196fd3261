"""The names of languages and concepts, from the cells that head them."""

import re
from collections.abc import Sequence

from urform.formats.cells import DITTO
from urform.formats.entries import filled_down
from urform.formats.headings import ALSO_CONCEPTS, NOTATIONS, parse_heading
from urform.formats.layouts.description import FORM, SKIP, Roles

# What a name copied from a web page or Markdown brings along: bold, a footnote, Wiktionary's link and count.
_MARKUP = re.compile(r"^\*\*|\*\*$|(?<=\S)\[(?:\d+|[a-z])\]|\s*edit \(\d+\)$")


def spanning_name(cells: Sequence[str], roles: Roles, line: int) -> str:
    """A name may stand over an earlier line of its own, such as the spellings, even if that has nothing else."""
    for earlier in range(line - 1, -1, -1):
        role = roles.get(earlier, FORM)
        if role != SKIP and earlier + role.beside != line:
            break
        if cells[earlier] and (role != SKIP or parse_heading(cells[earlier]).name or cells[earlier] in ALSO_CONCEPTS):
            return cells[earlier]
    return ""


def undittoed(names: list[str]) -> list[str]:
    if DITTO.isdisjoint(names):
        return names
    repeated = filled_down(["" if name in DITTO else name for name in names])
    return [name and own for name, own in zip(names, repeated, strict=True)]


def without_markup(names: list[str]) -> list[str]:
    bare = [_MARKUP.sub("", name) for name in names]
    return bare if len(set(bare)) == len(set(names)) else names


def unquoted(glosses: list[str]) -> list[str]:
    """Where quotation marks are the rule, they only say that these are glosses."""
    distinct = set(glosses) - {""}
    bare = {own: own[1:-1] for own in distinct if own[0] in "‘“\"'" and own[-1] in "’”\"'" and own[2:]}
    return [bare.get(own, own) for own in glosses] if 2 * len(bare) > len(distinct) else glosses


def without_notations(cells: Sequence[str], forms: list[int], spelled: set[int], are_languages: bool) -> list[str]:
    """`Samoan (IPA)` names Samoan, and a bare `IPA` the one before. A concept may be `word`, a language `Phon`."""
    parsed = {line: parse_heading(cells[line]) for line in forms}
    marked = {
        line: own.name
        for line, own in parsed.items()
        if own.topic in NOTATIONS and (are_languages or cells[line] not in ALSO_CONCEPTS)
    }
    is_numbered = not any(marked.values()) and not are_languages  # `word 1`, `word 2`
    if is_numbered or 2 * len(marked) <= sum(bool(cells[line]) for line in forms):
        marked = {
            line: name
            for line, name in marked.items()
            if line in spelled or (name and are_languages and parsed[line].topic != "form")
        }
    return [marked.get(line, cell) for line, cell in enumerate(cells)]
