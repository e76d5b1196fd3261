"""The steps that explain the words, from `Study` to `Study`: the proto-language, and the laws that lead from it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from urform.analysis.steps import tree_of, with_alignments, with_cognates, with_tree
from urform.analysis.study import Study
from urform.core.morphemes import has_partial_cognates

if TYPE_CHECKING:
    from urform.laws import Derivations
    from urform.laws.reflexes import Family
    from urform.reconstruct import Reconstruction
    from urform.reconstruct.settings import Options


def with_reconstruction(study: Study, options: "Options | None" = None) -> Study:
    from urform.reconstruct.methods import reconstruct
    from urform.reconstruct.settings import Options

    if study.reconstruction is not None:
        return study
    study.point_out_ancestor()
    study.daughters.require_languages()
    study = with_tree(with_alignments(study))
    settled = study.with_protoforms
    given: dict[str, Any] = (options or Options())._asdict() | {"known": settled.known, "laws": study.decided_laws}
    return replace(study, reconstruction=reconstruct(settled.words, tree=tree_of(study), **given))


def with_laws(
    study: Study, *, ancestor: str | None = None, strictness: float = 1.0, attested_only: bool = False
) -> Study:
    """Laws found around the linguist's own, from an attested `ancestor` or from the proto-forms."""
    from urform.analysis.irregular import with_late_words
    from urform.laws.derivation import derive_family
    from urform.laws.search.family import searched_laws
    from urform.reconstruct.inner import descending

    study, family = with_family(study, ancestor)
    tree = study.tree
    if ancestor is not None:
        family.words.require_languages(1)
        tree = tree_of(replace(study, known=family.ancestor)) if len(family.words.doculects) > 1 else None
    laws = searched_laws(family, tree, study.decided_laws, strictness)
    study = replace(study, derivations=derive_family(family, laws, attested_only=attested_only))
    if ancestor is not None:
        return study
    found = descending(reconstruction_of(study), lambda: laws)
    return replace(study, reconstruction=with_late_words(found, derivations_of(study)))


def with_family(study: Study, ancestor: str | None) -> "tuple[Study, Family]":
    """The study with the steps that laws need, and its etyma beside their reflexes."""
    from urform.laws.reflexes import Family

    if ancestor is None:
        found = reconstruction_of(study := with_reconstruction(study))
        return study, Family.of(found.words, found.as_wordlist())
    settled = study.with_protoforms
    ancestor = settled.words.named(ancestor)
    study = settled if settled.known in (None, ancestor) else settled.without_language(settled.known)
    if not study.words.rows_of(ancestor).all() and not has_partial_cognates(study.words):
        study = with_cognates(study)
    return study, Family.of(study.words, ancestor)


def reconstruction_of(study: Study, options: "Options | None" = None) -> "Reconstruction":
    found = with_reconstruction(study, options).reconstruction
    assert found is not None
    return found


def derivations_of(study: Study) -> "Derivations":
    found = (with_laws(study) if study.derivations is None else study).derivations
    assert found is not None
    return found
