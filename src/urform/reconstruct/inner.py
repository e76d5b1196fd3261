"""The forms at the inner nodes of the tree: what the sound laws make of the proto-forms on the way down."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from urform.core.tree import Tree
from urform.laws.engine import Lexicon
from urform.laws.model import Laws
from urform.reconstruct.results import Reconstruction


@dataclass(frozen=True, eq=False)
class _Descent:
    """Nothing is worked out until a form is asked for, since finding the laws takes as long as reconstructing."""

    tree: Tree
    protoforms: Mapping[int, tuple[str, ...]]
    laws: Callable[[], Laws]

    @cached_property
    def rows(self) -> dict[int, int]:
        return {cogid: row for row, cogid in enumerate(self.protoforms)}

    @cached_property
    def at_nodes(self) -> dict[int, Lexicon]:
        laws, tree, start = self.laws(), self.tree, Lexicon.of(self.protoforms.values())
        after: dict[tuple[int, ...], Lexicon] = {(): start}  # by the sections undergone
        found = {}
        for node in filter(tree.children.__getitem__, range(tree.root)):
            path: tuple[int, ...] = ()
            for number, section in enumerate(laws.sections):
                if not section.name or tree.clades[node].issubset(section.doculects):
                    if (*path, number) not in after:
                        after[*path, number] = reduce(Lexicon.after, section.laws, after[path])
                    path = *path, number
            found[node] = after[path]
        return found


@dataclass(frozen=True, eq=False)
class _InnerForms(Mapping[int, tuple[str, ...]]):
    descent: _Descent
    cogid: int
    nodes: Sequence[int]

    def __getitem__(self, node: int) -> tuple[str, ...]:
        if node not in self.nodes:
            raise KeyError(node)
        return self.descent.at_nodes[node].word(self.descent.rows[self.cogid])

    def __iter__(self) -> Iterator[int]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)


def descending(found: Reconstruction, laws: Callable[[], Laws]) -> Reconstruction:
    """With inner forms by these laws, wherever the method gave none of its own."""
    descent = _Descent(found.tree, {form.cogid: form.tokens for form in found}, laws)
    forms = (
        replace(form, inner=_InnerForms(descent, form.cogid, tuple(form.inner)))
        if isinstance(form.inner, _InnerForms) or not any(form.inner.values())
        else form
        for form in found
    )
    return replace(found, forms=tuple(forms))
