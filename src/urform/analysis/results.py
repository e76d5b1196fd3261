"""The whole comparative method, and a finished study as its readers see it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from urform import __version__
from urform.analysis import history, steps
from urform.analysis.affix_sets import Affixes
from urform.analysis.ancestors import proto_row
from urform.analysis.inheritance import Inheritance
from urform.analysis.study import Study
from urform.analysis.subgroups import Subgroups, subgroups_of
from urform.cognates.loans.donors import DonorsLike
from urform.core.errors import Problem
from urform.core.precompiling import compiles_in_parallel
from urform.core.progress import counted, note
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.correspondences import Patterns, find_patterns
from urform.formats.conversions import explains_calls, whole_number
from urform.formats.newick import TreeLike
from urform.formats.wordlists import WordlistLike
from urform.laws import Derivations, Laws
from urform.laws.notation import LawsLike
from urform.reconstruct import Reconstruction
from urform.reconstruct.decisions import DecisionsLike, SoundDecisions
from urform.reconstruct.settings import Options
from urform.sounds.prosody import StressRule
from urform.trees import Isolate, find_isolates


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Tabular):
    """Every step's result. Its table is that of the proto-forms."""

    study: Study
    tree: Tree
    reconstruction: Reconstruction
    derivations: Derivations  #: the sound laws, tested against the words
    isolates: tuple[Isolate, ...]  #: the languages with no significant tie to the rest
    settings: dict[str, str]  #: what was decided and what was found, for a reader of the results

    @classmethod
    def of(cls, study: Study, options: Options | None = None) -> "Analysis":
        """Run the steps that the study lacks."""
        study = history.with_laws(history.with_reconstruction(study, options), attested_only=True)
        isolates = tuple(find_isolates(study.daughters))
        for isolate in isolates:
            note(str(isolate))
        found = steps.tree_of(study), history.reconstruction_of(study), history.derivations_of(study)
        return cls(study, *found, isolates, _settings(study, options or Options()))

    @property
    def words(self) -> Wordlist:
        """With cognate sets and alignments."""
        return self.study.words

    @property
    def problems(self) -> tuple[Problem, ...]:
        return (*self.words.problems, *self.study.tree_problems)

    @cached_property
    def patterns(self) -> Patterns:
        rows = {form.cogid: proto_row(form) for form in self.reconstruction}
        return find_patterns(self.reconstruction.words, protoforms=rows)

    @cached_property
    def subgroups(self) -> Subgroups:
        """With the innovations that define them."""
        return subgroups_of(self.reconstruction.words, self.tree, self.derivations)

    @cached_property
    def affixes(self) -> Affixes:
        return Affixes.of(self.study)

    @cached_property
    def inheritance(self) -> Inheritance:
        """Loans within the family, strata, late words and wrongly judged cognates, by the laws."""
        return Inheritance.of(self.study)

    @property
    def laws(self) -> Laws:
        return self.derivations.annotated()

    def table(self) -> Table:
        return self.reconstruction.table()

    def summary(self) -> str:
        forms = counted(len(self.reconstruction), "proto-form")
        confidence = f" (mean confidence {self.reconstruction.confidence:.0%})" if len(self.reconstruction) else ""
        patterns = counted(sum(len(pattern.sites) > 1 for pattern in self.patterns), "recurring correspondence")
        return f"{forms}{confidence}; {patterns}; {self.derivations.summary()}"

    def __repr__(self) -> str:
        return f"<Analysis: {self.summary()}>"


@explains_calls
@compiles_in_parallel
def analyse(
    words: WordlistLike,
    *,
    tree: TreeLike | None = None,
    known: str | None = None,
    laws: LawsLike | None = None,
    donors: DonorsLike | None = None,
    correspondences: DecisionsLike | None = None,
    stress: StressRule | None = None,
    method: str = "comparative",
    seed: int = 0,
) -> Analysis:
    """Compute the steps that the list lacks, and keep those that it has.

    `known` names the doculect that holds settled proto-forms, `laws` are kept among those found, and `method` is that
    of reconstruction. `donors` are languages or files that may have lent words, and are not of the family.
    `correspondences` are decisions about the sound system, and `stress` is the proto-language's rule.
    """
    options = Options(method, seed=whole_number("seed", seed))
    return Analysis.of(
        Study.of(
            words, tree=tree, known=known, laws=laws, donors=donors, correspondences=correspondences, stress=stress
        ),
        options,
    )


def _settings(study: Study, options: Options) -> dict[str, str]:
    words, settled = study.words, study.with_protoforms

    def source(column: str) -> str:
        filled = np.array(words.get(column), bool)
        decided = int((filled & (words.suggestion_mask(column) == 0)).sum())
        if not decided:
            return "found by Urform"
        return "given" if decided == filled.sum() else f"given for {counted(decided, 'word')}, and found for the others"

    known = int(settled.words.rows_of(settled.known).sum()) if settled.known else 0
    return {
        "Input": ": ".join(filter(None, [Path(words.source).name, words.summary()])),
        "Version": f"Urform {__version__}",
        "Cognate sets": source("COGIDS" if "COGIDS" in words else "COGID"),
        "Alignments": source("ALIGNMENT"),
        "Tree": "inferred from the words" if study.decided_tree is None else "given",
        "Known proto-forms": f"{known:,}, as the language {settled.known}" if known else "none",
        "Sound system": SoundDecisions.of(words.settings.get("sounds")).summary() or "found by Urform",
        **({"Stress": f"{rule}, where none is marked"} if (rule := words.settings.get("stress")) else {}),
        "Sound laws": "found around those given" if study.decided_laws else "found by Urform",
        "Reconstruction": f"the method {options.method}, with seed {options.seed}",
    }
