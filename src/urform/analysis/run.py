"""The whole comparative method, from a word list to sound laws."""

from dataclasses import dataclass, replace
from pathlib import Path

from urform import __version__
from urform.analysis.ancestors import proto_row
from urform.analysis.protoforms import daughters_of, known_language, with_aligned_daughters
from urform.analysis.sound_laws import laws_of
from urform.analysis.steps import tree_for, with_cognates
from urform.analysis.subgroups import Subgroups, find_subgroups
from urform.core.errors import Problem
from urform.core.progress import counted, note
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.correspondences import Patterns, find_patterns
from urform.laws import Derivations, Laws
from urform.reconstruct import DEFAULT_METHOD, Reconstruction, reconstruct
from urform.trees import Isolate, find_isolates, tree_fit


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Tabular):
    """Every step's result. Its table is that of the proto-forms."""

    words: Wordlist  #: with cognate sets and alignments
    tree: Tree
    patterns: Patterns
    reconstruction: Reconstruction
    derivations: Derivations  #: the sound laws, tested against the words
    subgroups: Subgroups  #: with the innovations that define them
    isolates: tuple[Isolate, ...]  #: the languages with no significant tie to the rest
    problems: tuple[Problem, ...]
    settings: dict[str, str]  #: what was given and what was found, for a reader of the results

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


def analyse(
    words: Wordlist,
    *,
    tree: Tree | None = None,
    known: str | None = None,
    laws: Laws | None = None,
    method: str = DEFAULT_METHOD,
    seed: int = 0,
) -> Analysis:
    """Compute the steps that the list lacks, and keep those that it has.

    `known` names the doculect that holds settled proto-forms, `laws` are kept among those found, and `method` is that
    of reconstruction.
    """
    known = known_language(words, known)
    daughters_of(words, known).require_languages()
    settings = _settings(words, tree, known, laws) | {"Reconstruction": f"the method {method}, with seed {seed}"}
    words = with_aligned_daughters(with_cognates(words), known)
    daughters = daughters_of(words, known)
    tree, tree_problems = _tree(daughters, tree, known)
    isolates = tuple(find_isolates(daughters))
    for warning in (*tree_problems, *isolates):
        note(str(warning))
    reconstruction = reconstruct(words, tree=tree, known=known, method=method, seed=seed)
    rows = {form.cogid: proto_row(form) for form in reconstruction}
    patterns = find_patterns(reconstruction.words, protoforms=rows)
    derivations = laws_of(reconstruction, keep=laws, attested_only=True)
    subgroups = find_subgroups(reconstruction.words, tree, derivations)
    problems = (*words.problems, *tree_problems)
    return Analysis(words, tree, patterns, reconstruction, derivations, subgroups, isolates, problems, settings)


def _tree(daughters: Wordlist, given: Tree | None, known: str | None) -> tuple[Tree, list[Problem]]:
    if given is None:
        return tree_for(daughters), []
    fit = tree_fit(given, daughters)
    return fit.tree, replace(fit, pruned=tuple(name for name in fit.pruned if name != known)).problems


def _settings(words: Wordlist, tree: Tree | None, known: str | None, laws: Laws | None) -> dict[str, str]:
    def source(given: int) -> str:
        if not given:
            return "found by Urform"
        return "given" if given == len(words) else f"given for {counted(given, 'word')}, and found for the others"

    judged = [bool(cogid or cogids) for cogid, cogids in zip(words.cogids.tolist(), words.get("COGIDS"), strict=True)]
    return {
        "Input": ": ".join(filter(None, [Path(words.source).name, words.summary()])),
        "Version": f"Urform {__version__}",
        "Cognate sets": source(sum(judged)),
        "Alignments": source(sum(map(bool, words.get("ALIGNMENT")))),
        "Tree": "inferred from the words" if tree is None else "given",
        "Known proto-forms": f"{int(words.rows_of(known).sum()):,}, as the language {known}" if known else "none",
        "Sound laws": "found around those given" if laws else "found by Urform",
    }
