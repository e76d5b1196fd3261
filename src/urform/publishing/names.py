"""What a paper calls the languages and their ancestors."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, count

from urform.core.progress import listed
from urform.core.tree import Tree

_LARGEST_UNNAMED, _MOST_LISTED = 12, 8


@dataclass(frozen=True)
class Names:
    tree: Tree
    ancestor: str = ""  #: `Proto-Polynesian`, or nothing if it has no name
    given: Mapping[str, str] = field(default_factory=dict)  #: the linguist's own abbreviations

    @classmethod
    def of(
        cls, tree: Tree, family: str | None = None, known: str | None = None, given: Mapping[str, str] | None = None
    ) -> "Names":
        for name in (family, tree.names[tree.root], known):
            if name and name.casefold() not in ("proto", "root") and not name.startswith("Proto ("):
                is_whole = name == known or name.casefold().startswith("proto")
                return cls(tree, name if is_whole else f"Proto-{name}", given or {})
        return cls(tree, "", given or {})

    @property
    def proto_language(self) -> str:
        return self.ancestor or "the proto-language"

    def node(self, node: int) -> str:
        """The language that was spoken there. One with no name has those of its outermost daughters, abbreviated."""
        if node == self.tree.root:
            return self.ancestor or "Proto"
        if not (label := self.tree.names[node]):
            first, *_, last = sorted(self.tree.clades[node], key=self.tree.leaves.__getitem__) * 2
            label = f"{self.short[first]}–{self.short[last]}"
        return label if label.startswith("Proto") or not self.tree.children[node] else f"Proto-{label}"

    @cached_property
    def short(self) -> dict[str, str]:
        """Each language's abbreviation. No two are alike in any letter case."""
        found = {name: self.given[name] for name in self.tree.leaves if self.given.get(name)}
        taken = {own.casefold() for own in found.values()}
        for name in sorted(self.tree.leaves.keys() - found.keys(), key=lambda name: (len(name), name)):
            found[name] = next(own for own in _abbreviations(name) if own.casefold() not in taken)
            taken.add(found[name].casefold())
        return found

    def abbreviated(self, languages: Iterable[str]) -> str:
        ordered = sorted(languages, key=self.tree.leaves.__getitem__)
        return listed((self.short[name] for name in ordered), _MOST_LISTED)

    @cached_property
    def subgroup_of(self) -> dict[str, int]:
        """The node under which each language's reflexes are listed; the root for one that stands alone.

        These are the highest branches, but one that holds most of the family is divided.
        """
        tree, found, waiting = self.tree, dict[str, int](), list(self.tree.children[self.tree.root])
        has_names = [False] * len(tree)
        for node, children in enumerate(tree.children):
            has_names[node] = any(has_names[c] or (tree.names[c] and tree.children[c]) for c in children)
        while waiting:
            size = len(tree.clades[node := waiting.pop()])
            if tree.names[node]:
                divides = 2 * size > len(tree.leaves) and has_names[node]
            else:
                divides = has_names[node] or size > min(_LARGEST_UNNAMED, max(2, len(tree.leaves) / 2))
            if divides:
                waiting += tree.children[node]
            else:
                found |= dict.fromkeys(tree.clades[node], node if tree.children[node] else tree.root)
        return found


def _abbreviations(name: str) -> Iterator[str]:
    words = [word for part in re.findall(r"[^\W_]+", name) for word in re.split(r"(?<=[a-z])(?=[A-Z])", part)] or [name]
    letters = "".join(words)
    if len(name) <= 4 or not letters[0].lower().islower():  # a script without capitals is not abbreviated so
        yield name
    if len(words) > 1:
        yield words[0][0].upper() + words[-1][:2].title()
        yield words[0][:2].title() + words[-1][:2].title()
    for rest in combinations(letters[1:12].lower(), 2):
        yield letters[0].upper() + "".join(rest)
    yield from (f"{letters[:2].title()}{number}" for number in count(2))
