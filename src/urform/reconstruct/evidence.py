"""The seam between `reconstruct` and its methods: what a method is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from urform.core.aligned import AlignedSet
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.laws.model import Laws
from urform.laws.naturalness import change_costs
from urform.reconstruct.decisions import SoundDecisions
from urform.reconstruct.lineages import Lineages
from urform.reconstruct.placing import place
from urform.reconstruct.results import Criterion, Option, ProtoSound
from urform.reconstruct.settings import CmaSettings, Naturality
from urform.reconstruct.sites import Sites
from urform.sounds import GAP

if TYPE_CHECKING:
    from urform.reconstruct.ranking import Verdicts

MOST_ALTERNATIVES = 3


@dataclass(frozen=True, eq=False)
class Evidence:
    words: Wordlist  #: the daughters
    tree: Tree  #: of exactly the daughters
    sets: Sequence[AlignedSet]  #: those to reconstruct
    known: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  #: settled forms, by `COGID`
    naturality: Naturality | None = None
    cma: CmaSettings = field(default_factory=CmaSettings)
    seed: int = 0
    decisions: SoundDecisions = field(default_factory=SoundDecisions)
    laws: Laws | None = None  #: the linguist's own

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """In an order that owes nothing to their names or to the input's rows."""
        return tuple(dict.fromkeys(self.words["DOCULECT"][row] for row in self.words.content_order.tolist()))

    @cached_property
    def language_index(self) -> np.ndarray:
        """For each of `words`, its language's position in `languages`."""
        return self.words.content_keys[0]

    @cached_property
    def sites(self) -> Sites:
        return Sites.of(self.sets, self.language_index, len(self.languages))

    @cached_property
    def lineages(self) -> Lineages:
        return Lineages.of(self.sites, self.tree, self.languages)

    @cached_property
    def costs(self) -> np.ndarray:
        """Of each change between the symbols of `sites`."""
        return change_costs(self.sites.symbols, self.naturality)

    @cached_property
    def settled(self) -> list[str | None]:
        """For each site, what the set's known form has there; None if it has no known form."""
        forms = {index: self.known[each.cogid] for index, each in enumerate(self.sets) if each.cogid in self.known}
        return place(self.sites, forms).texts if forms else [None] * len(self.sites)


class Draft(NamedTuple):
    """A method's answer for one set. What it leaves as None is worked out from the columns."""

    columns: Sequence[ProtoSound]
    confidence: float | None = None
    inner: Mapping[int, tuple[str, ...]] | None = None
    stressed: int | None = None  #: the column with the main stress


class Drafts(NamedTuple):
    drafts: Sequence[Draft]  #: one for each of `Evidence.sets`
    suggestions: tuple[int, ...] = ()
    verdicts: "Verdicts | None" = None  #: if the method's own sites are not the alignments' columns


Method = Callable[[Evidence], Drafts]

#: A column: each word's language with its reflex, which is `-` for a gap.
Column = tuple[tuple[str, str], ...]


def column_wise(choose: Callable[[Column], ProtoSound], evidence: Evidence) -> Drafts:
    """Run a method that looks at one column at a time."""
    once, languages = cache(choose), evidence.words["DOCULECT"]
    drafts = []
    for aligned in evidence.sets:
        names = [languages[row] for row in aligned.words.tolist()]
        drafts.append(Draft([once(tuple(zip(names, cells, strict=True))) for cells in zip(*aligned.rows, strict=True)]))
    return Drafts(drafts)


def best_of(support: Mapping[str, float], criterion: str) -> ProtoSound:
    """The sound with most support, with its share as probability. Of equals the first wins, and a gap loses."""
    total = sum(support.values())
    ranked = sorted(support, key=lambda text: (-support[text], text == GAP))[: MOST_ALTERNATIVES + 1]
    best, *rest = (Option("" if text == GAP else text, support[text] / total) for text in ranked)
    lead = best.probability - (rest[0].probability if rest else 0.0)
    return ProtoSound(best.text, best.probability, tuple(rest), (Criterion(criterion, lead),) if lead else ())
