"""The aligned words that a cross-table needs, with proto-languages reconstructed only if it names one."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from urform.analysis.ancestors import node_name, with_protoforms
from urform.analysis.protoforms import daughters_of, daughters_tree, with_aligned_daughters
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.correspondences.fields import named_in
from urform.reconstruct import reconstruct


@dataclass(frozen=True)
class Comparanda:
    words: Wordlist
    given_tree: Tree | None = None
    known: str | None = None

    @cached_property
    def aligned(self) -> Wordlist:
        daughters_of(self.words, self.known).require_languages()
        return with_aligned_daughters(self.words, self.known)

    @property
    def daughters(self) -> Wordlist:
        return daughters_of(self.aligned, self.known)

    @cached_property
    def tree(self) -> Tree:
        return daughters_tree(self.aligned, self.known, self.given_tree)

    @property
    def ancestors(self) -> list[str]:
        """The names of the proto-languages, the root's first."""
        return [node_name(self.tree, n, self.known) for n in reversed(range(len(self.tree))) if self.tree.children[n]]

    def words_for(self, fields: Collection[str]) -> Wordlist:
        daughters = daughters_of(self.words, self.known)
        named = [named_in([field], daughters.doculects) for field in fields]
        if all(named) and len({name for names in named for name in names}) < 2:
            return daughters  # a table of one language needs no cognates
        if all(named):
            return self.daughters
        # A name that fits nothing gets all the ancestors, so that its error lists them.
        unknown = [field for field, names in zip(fields, named, strict=True) if not names]
        wanted = (
            named_in(fields, self.ancestors) if all(named_in([f], self.ancestors) for f in unknown) else self.ancestors
        )
        return with_protoforms(reconstruct(self.aligned, tree=self.tree, known=self.known), wanted)
