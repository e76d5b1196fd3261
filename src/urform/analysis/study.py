"""The state of an analysis: the words with all that is decided about them, and what the steps have found so far."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from urform.cognates.loans.donors import DonorsLike, donor_rows, donors_of, with_donors
from urform.core.cognacy import CognacyScores
from urform.core.errors import InputError, Place, Problem
from urform.core.morphemes import by_morpheme
from urform.core.progress import note
from urform.core.provenance import PROTOFORM
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.conversions import one_of
from urform.formats.newick import TreeLike, as_tree, newick_text, parse_newick
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.sounds.prosody import StressRule

# The early steps must start quickly, and need none of these.
if TYPE_CHECKING:
    from urform.align.cuts import Cuts
    from urform.laws import Derivations, Laws
    from urform.laws.notation import LawsLike
    from urform.reconstruct import Reconstruction
    from urform.reconstruct.decisions import DecisionsLike


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """`analysis.steps` fills the fields that are None. Every file, project and data frame comes in through `of`."""

    #: Its cells are decisions or suggestions, and its `settings` hold the next three fields as files store them.
    words: Wordlist
    known: str | None = None  #: the language whose words are proto-forms already settled
    decided_tree: Tree | None = None
    decided_laws: "Laws | None" = None

    cognacy: CognacyScores | None = None  #: follows from the words; kept so that it is worked out once
    cuts: "Cuts | None" = None  #: found with the alignments
    tree: Tree | None = None  #: of exactly the daughters
    tree_problems: tuple[Problem, ...] = ()
    reconstruction: "Reconstruction | None" = None
    derivations: "Derivations | None" = None

    @classmethod
    def of(
        cls,
        words: WordlistLike,
        *,
        known: str | None = None,
        tree: TreeLike | None = None,
        laws: "LawsLike | None" = None,
        donors: DonorsLike | None = None,
        correspondences: "DecisionsLike | None" = None,
        stress: StressRule | None = None,
    ) -> "Study":
        """The study that a list holds. What is given here replaces the list's own decision."""
        words = with_donors(as_wordlist(words), donors)
        stored = words.settings
        if (known := words.named(known)) is not None:
            words.rows_of(known)
        elif stored.get("known") in words.doculects:
            known = stored["known"]
        if tree is not None:
            words = words.with_settings(tree=newick_text(tree := as_tree(tree)))
        elif "tree" in stored:
            tree = parse_newick(stored["tree"], Place(words.source))
        if known in donors_of(words):
            raise InputError(f"{known} is named as a donor and as the ancestor.", "Name it as one of them.")
        if correspondences is not None:
            from urform.reconstruct.decisions import with_decisions

            words = with_decisions(words, correspondences)
        if stress is not None:
            one_of("stress", stress, StressRule)
            words = words.with_settings(stress=stress)
        decided = None
        if laws is not None or "laws" in stored:
            from urform.laws.notation import as_laws, parse_laws

            present = set(words.doculects) - {known, *donors_of(words)}
            decided = parse_laws(stored["laws"]).among(present) if laws is None else as_laws(laws)
            words = words if laws is None else words.with_settings(laws=decided.text())
        return cls(words.with_settings(known=known), known, tree, decided)

    def with_words(self, words: Wordlist) -> "Study":
        """The same decisions about other words, for which nothing has been found yet."""
        return self if words is self.words else Study(words, self.known, self.decided_tree, self.decided_laws)

    def without_suggestions(self) -> "Study":
        return self.with_words(self.words.without_suggestions())

    def without_language(self, name: str) -> "Study":
        """For an attested ancestor, beside which settled proto-forms are no daughter."""
        return replace(self.with_words(self.words.take(~self.words.rows_of(name))), known=None)

    @property
    def donors(self) -> list[str]:
        """The languages that may have lent words, and are no members of the family."""
        return donors_of(self.words)

    @cached_property
    def family(self) -> Wordlist:
        """The words of the daughters and of the known ancestor."""
        return self.words.take(~donor_rows(self.words)) if self.donors else self.words

    @cached_property
    def daughters(self) -> Wordlist:
        return self.family if self.known is None else self.family.take(~self.family.rows_of(self.known))

    @property
    def root_name(self) -> str:
        return root_name(self.words.doculects, self.known)

    @cached_property
    def with_protoforms(self) -> "Study":
        """The family alone, with the proto-forms that were decided set by set as words of the known language."""
        if self.donors:
            return replace(self, words=self.family).with_protoforms
        words, name = self.words, self.root_name
        if not any(words.get(PROTOFORM)):
            return self
        units = by_morpheme(words)
        cells, sets, column = units[PROTOFORM], units.cognate_sets().items(), "COGID" if units is words else "COGIDS"
        firsts = {cogid: own[0] for cogid, rows in sets if (own := [row for row in rows.tolist() if cells[row]])}
        if not firsts:
            return self
        rows = [
            (number, name, units["CONCEPT"][row], "*" + cells[row].replace(" ", ""), cells[row], cogid)
            for number, (cogid, row) in enumerate(firsts.items(), int(words.ids.max()) + 1)
        ]
        added = Wordlist.from_rows(rows, ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", column))
        replaced = {(name, cell) for cell in added[column]}
        kept = words.take([pair not in replaced for pair in zip(words["DOCULECT"], words[column], strict=True)])
        joined = kept.followed_by(added).without_columns(PROTOFORM)
        # They go first, and so outrank a morpheme of the known language's compounds.
        return replace(self, words=joined.take([*range(len(kept), len(joined)), *range(len(kept))]), known=name)

    def point_out_ancestor(self) -> None:
        if self.known is None and (likely := [n for n in self.family.doculects if n.lower().startswith("proto")]):
            note(f"{likely[0]} is taken for a daughter. If it holds the proto-forms, name it with --known.")


def root_name(languages: Collection[str], known: str | None = None) -> str:
    return known or ("Proto (reconstructed)" if "Proto" in languages else "Proto")
