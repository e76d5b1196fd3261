"""The aligned words that a cross-table needs, with proto-languages reconstructed only if it names one."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from urform.analysis import history, steps
from urform.analysis.ancestors import node_name, with_protoforms
from urform.analysis.study import Study
from urform.core.wordlist import Wordlist
from urform.correspondences.fields import named_in


@dataclass(frozen=True)
class Comparanda:
    study: Study

    @cached_property
    def aligned(self) -> Study:
        self.study.daughters.require_languages()
        return steps.with_alignments(self.study)

    @cached_property
    def classified(self) -> Study:
        return steps.with_tree(self.aligned)

    @property
    def ancestors(self) -> list[str]:
        """The names of the proto-languages, the root's first."""
        tree = steps.tree_of(self.classified)
        return [node_name(tree, n, self.study.known) for n in reversed(range(len(tree))) if tree.children[n]]

    def words_for(self, fields: Collection[str]) -> Wordlist:
        named = [named_in([field], self.study.daughters.doculects) for field in fields]
        if all(named) and len({name for names in named for name in names}) < 2:
            return self.study.daughters  # a table of one language needs no cognates
        if all(named):
            return self.aligned.daughters
        # A name that fits nothing gets all the ancestors, so that its error lists them.
        unknown = [field for field, names in zip(fields, named, strict=True) if not names]
        wanted = (
            named_in(fields, self.ancestors) if all(named_in([f], self.ancestors) for f in unknown) else self.ancestors
        )
        return with_protoforms(history.reconstruction_of(self.classified), wanted)
