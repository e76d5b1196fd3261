"""The affixes that recur in each language, with cognate sets and proto-forms of their own."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from urform.align.cuts import Cuts
from urform.align.prior import prior_model
from urform.analysis import history, steps
from urform.analysis.study import Study
from urform.cognates.linking import ConceptGraphs, link, numbered
from urform.cognates.loans.donors import DonorsLike
from urform.cognates.methods import Similarities, concept_pairs
from urform.core.progress import Reporter, counted, reporting
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.formats.conversions import explains_calls
from urform.formats.newick import TreeLike
from urform.formats.wordlists import WordlistLike

REDUPLICATION = "reduplication"
_LEAST_WORDS, _MOST_OF_A_KIND, _EXAMPLES = 3, 12, 5
_ALIKE_ENOUGH, _SHARED_HOST = 1.0, 1.0  # log-odds


class Affix(NamedTuple):
    doculect: str
    kind: str  #: prefix, suffix or reduplication
    tokens: str
    rows: list[int]  #: the words that have it


@dataclass(frozen=True, eq=False, repr=False)
class Affixes(Tabular):
    """Its table has a row for each affix of each language."""

    cuts: Cuts
    affixes: tuple[Affix, ...]
    cogids: tuple[int, ...]  #: of each affix; they have nothing to do with the words'
    protoforms: dict[int, str]

    @classmethod
    def of(cls, study: Study) -> "Affixes":
        """A list with `COGIDS` has none: its morphemes are in sets already."""
        study = steps.with_alignments(study)
        assert study.cuts is not None
        words, found = (
            study.cuts.words,
            [affix for affix in _recurring(study.cuts) if affix.doculect not in study.donors],
        )
        bound = [affix for affix in found if affix.kind != REDUPLICATION]
        if not bound:
            return cls(study.cuts, tuple(found), (0,) * len(found), {})
        listed = Wordlist.from_rows([affix[:3] for affix in bound])
        cogids = _sets(listed, [set(words.concept_index[affix.rows].tolist()) for affix in bound])
        forms = {}
        if len(set(cogids)) < len(cogids):
            tree = steps.tree_of(study).pruned(set(listed.doculects))
            with reporting(Reporter()):  # what it has to say of so small a list would only mislead
                own = history.reconstruction_of(Study.of(listed.with_columns(COGID=cogids), tree=tree))
            forms = {form.cogid: " ".join(form.tokens) for form in own}
        return cls(study.cuts, tuple(found), (*cogids, *[0] * (len(found) - len(bound))), forms)

    def summary(self) -> str:
        return f"{counted(len(self.affixes), 'affix', 'affixes')}, with {counted(len(self.protoforms), 'proto-form')}"

    def table(self) -> Table:
        words = self.cuts.words
        shown = [cut or tokens for cut, tokens in zip(self.cuts.cut_tokens(), words["TOKENS"], strict=True)]

        def examples(rows: list[int]) -> str:
            return "; ".join(f"{shown[row].replace(' ', '')} ‘{words['CONCEPT'][row]}’" for row in rows[:_EXAMPLES])

        rows = [
            (*affix[:3], cogid or None, self.protoforms.get(cogid, ""), len(affix.rows), examples(affix.rows))
            for cogid, affix in sorted(zip(self.cogids, self.affixes, strict=True), key=lambda pair: pair[0] or np.inf)
        ]
        return Table(("DOCULECT", "KIND", "TOKENS", "COGID", "PROTO", "WORDS", "EXAMPLES"), rows)


@explains_calls
def find_affixes(
    words: WordlistLike, *, tree: TreeLike | None = None, known: str | None = None, donors: DonorsLike | None = None
) -> Affixes:
    """Each language's recurring prefixes, suffixes and reduplication, in cognate sets with proto-forms."""
    return Affixes.of(Study.of(words, tree=tree, known=known, donors=donors))


def _recurring(cuts: Cuts) -> list[Affix]:
    """The commonest first, and reduplication last."""
    words, hosts = cuts.words, defaultdict(list)
    for row in words.content_order[cuts.parted[:, words.content_order].any(0)].tolist():
        sounds, (before, after) = cuts.aligned.sounds.decode(row), cuts.parted[:, row].tolist()
        edges = zip(
            ("prefix", "suffix"), (sounds[:before], sounds[len(sounds) - after :]), cuts.is_copy[:, row], strict=True
        )
        for kind, own, is_copy in edges:
            if own:
                hosts[words["DOCULECT"][row], *((REDUPLICATION, "") if is_copy else (kind, " ".join(own)))].append(row)
    kept: dict[tuple[str, str], list[Affix]] = defaultdict(list)
    for key, rows in sorted(hosts.items(), key=lambda item: -len(item[1])):
        if len({words["TOKENS"][row] for row in rows}) >= _LEAST_WORDS:
            kept[key[:2]].append(Affix(*key, rows))
    found = [affix for own in kept.values() for affix in own[:_MOST_OF_A_KIND]]
    return sorted(found, key=lambda affix: (affix.kind == REDUPLICATION, -len(affix.rows)))


def _sets(affixes: Wordlist, hosts: list[set[int]]) -> list[int]:
    """Affixes are too short to prove much by their sounds, so they must also stand in words for the same concepts."""
    from urform.align.hmm_batches import pair_weights

    sounds, pairs = affixes.tokens, concept_pairs(affixes)
    odds = pair_weights(sounds.data, sounds.offsets, pairs.astype(np.int64), prior_model(sounds.symbols), False)
    overlap = np.array([len(hosts[a] & hosts[b]) / min(len(hosts[a]), len(hosts[b])) for a, b in pairs.tolist()])
    values = np.log(odds + 1e-9) + _SHARED_HOST * np.log(0.1 + 5 * overlap)
    similarities, unjudged = (
        Similarities(pairs, values.astype(np.float32), _ALIKE_ENOUGH),
        np.zeros(len(affixes), np.int64),
    )
    return numbered(link(ConceptGraphs.of(affixes.concept_index, pairs), similarities, unjudged), unjudged).tolist()
