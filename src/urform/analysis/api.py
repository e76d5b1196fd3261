"""The steps as Python users call them: each takes any list, and computes the earlier steps that it lacks."""

from typing import TYPE_CHECKING

from urform.analysis import history
from urform.analysis.study import Study
from urform.cognates.loans.donors import DonorsLike
from urform.formats.conversions import explains_calls, number, whole_number
from urform.formats.newick import TreeLike
from urform.formats.wordlists import WordlistLike
from urform.sounds.prosody import StressRule

if TYPE_CHECKING:
    from urform.laws import Derivations
    from urform.laws.notation import LawsLike
    from urform.reconstruct import CmaSettings, Reconstruction
    from urform.reconstruct.decisions import DecisionsLike
    from urform.reconstruct.evidence import Method
    from urform.reconstruct.settings import Naturality


@explains_calls
def find_protoforms(
    words: WordlistLike,
    *,
    tree: TreeLike | None = None,
    known: str | None = None,
    laws: "LawsLike | None" = None,
    donors: DonorsLike | None = None,
    correspondences: "DecisionsLike | None" = None,
    method: "str | Method" = "comparative",
    naturality: "Naturality | None" = None,
    cma: "CmaSettings | None" = None,
    seed: int = 0,
) -> "Reconstruction":
    """The proto-form of each set of two or more words.

    `known` names the language that holds settled ones, `laws` are the linguist's own, and `correspondences` are
    decisions about the sound system.
    """
    from urform.reconstruct.settings import Options

    options = Options(method, naturality, cma, whole_number("seed", seed))
    return history.reconstruction_of(
        Study.of(words, tree=tree, known=known, laws=laws, donors=donors, correspondences=correspondences), options
    )


@explains_calls
def find_sound_laws(
    words: WordlistLike,
    *,
    ancestor: str | None = None,
    tree: TreeLike | None = None,
    known: str | None = None,
    laws: "LawsLike | None" = None,
    donors: DonorsLike | None = None,
    correspondences: "DecisionsLike | None" = None,
    stress: StressRule | None = None,
    strictness: float = 1.0,
) -> "Derivations":
    """Ordered sound laws, tested against the words. The user's own `laws` are kept.

    Without an `ancestor`, proto-forms are reconstructed first, around those that the language `known` holds.
    `stress` places the stress in each proto-form that marks none.
    """
    study = Study.of(
        words, tree=tree, known=known, laws=laws, donors=donors, correspondences=correspondences, stress=stress
    )
    return history.derivations_of(
        history.with_laws(study, ancestor=ancestor, strictness=number("strictness", strictness))
    )


@explains_calls
def derive_words(
    words: WordlistLike,
    laws: "LawsLike",
    *,
    ancestor: str | None = None,
    tree: TreeLike | None = None,
    known: str | None = None,
    stress: StressRule | None = None,
) -> "Derivations":
    """Apply the laws to the words of an `ancestor` or, without one, to reconstructed proto-forms."""
    from urform.laws.derivation import derive_family
    from urform.laws.notation import as_laws

    laws, study = as_laws(laws), Study.of(words, tree=tree, known=known, stress=stress)
    only = study.words.doculects[0] if len(study.words.doculects) == 1 else None
    return derive_family(history.with_family(study, ancestor or only)[1], laws)
