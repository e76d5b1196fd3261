"""The forms at the inner nodes of the tree: what the sound laws make of the proto-forms on the way down."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import itemgetter

from urform.core.tree import Tree
from urform.laws.engine import Lexicon, Word
from urform.laws.model import Laws
from urform.reconstruct.results import ProtoForm, Reconstruction


@dataclass(frozen=True, eq=False)
class _Descent:
    """Nothing is worked out until a form is asked for, since finding the laws takes as long as reconstructing."""

    tree: Tree
    forms: Sequence[ProtoForm]
    laws: Callable[[], Laws]

    @cached_property
    def at_nodes(self) -> dict[int, dict[int, Word]]:
        """By node and set."""
        sections, rows = self.laws().sections, defaultdict(list)
        for row, form in enumerate(self.forms):
            for node in form.inner:
                rows[node].append(row)
        members = [frozenset(section.doculects) for section in sections]
        undergone = {
            node: tuple(n for n, own in enumerate(members) if not sections[n].name or self.tree.clades[node] <= own)
            for node in rows
        }
        # Nodes with the same first sections come together, so only one line of descent is held at a time.
        line: dict[tuple[int, ...], Lexicon] = {(): Lexicon.of(form.tokens for form in self.forms)}
        found = {}
        for node, path in sorted(undergone.items(), key=itemgetter(1)):
            line = {start: lexicon for start, lexicon in line.items() if path[: len(start)] == start}
            for at in range(len(line) - 1, len(path)):
                line[path[: at + 1]] = reduce(Lexicon.after, sections[path[at]].laws, line[path[:at]])
            found[node] = {self.forms[row].cogid: line[path].word(row) for row in rows[node]}
        return found


@dataclass(frozen=True, eq=False)
class _InnerForms(Mapping[int, tuple[str, ...]]):
    descent: _Descent
    cogid: int
    nodes: Sequence[int]

    def __getitem__(self, node: int) -> tuple[str, ...]:
        if node not in self.nodes:
            raise KeyError(node)
        return self.descent.at_nodes[node][self.cogid]

    def __iter__(self) -> Iterator[int]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)


def descending(found: Reconstruction, laws: Callable[[], Laws]) -> Reconstruction:
    """With inner forms by these laws, wherever the method gave none of its own."""
    descent = _Descent(found.tree, found.forms, laws)
    forms = (
        replace(form, inner=_InnerForms(descent, form.cogid, tuple(form.inner)))
        if isinstance(form.inner, _InnerForms) or not any(form.inner.values())
        else form
        for form in found
    )
    return replace(found, forms=tuple(forms))
