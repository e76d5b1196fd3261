"""Cognates, alignments and the tree, from `Study` to `Study`. Each runs the earlier ones that the study lacks."""

from dataclasses import replace

import numpy as np

from urform.align.copies import Aligner
from urform.align.wordlists import align_roots, aligned_and_cut
from urform.analysis.study import Study
from urform.cognates.find import cognacy_scores, judge_morphemes, judge_words
from urform.cognates.loans.donors import with_traced_loans
from urform.core.morphemes import has_partial_cognates
from urform.core.progress import note
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.conversions import explains_calls
from urform.formats.wordlists import WordlistLike


def with_cognates(study: Study) -> Study:
    """Every word in a cognate set, and every morpheme too if some are."""
    words, scores = study.words, study.cognacy
    if "DONOR" not in words or "LOAN_PROBABILITY" not in words or not words.cogids.all():
        words = with_traced_loans(words)
    if has_partial_cognates(words) and not all(cell and "0" not in cell.split() for cell in words["COGIDS"]):
        words = judge_morphemes(words)
    if not words.cogids.all():
        words, scores = judge_words(words)
    return study if words is study.words else replace(study.with_words(words), cognacy=scores)


def with_cognacy(study: Study) -> Study:
    study = with_cognates(study)
    return study if study.cognacy else replace(study, cognacy=cognacy_scores(study.words))


def with_alignments(study: Study, method: Aligner = align_roots) -> Study:
    """The daughters aligned among themselves.

    Sets with a known form teach the others, so the form must not make their alignments any better than the others'.
    """
    if study.cuts is not None:
        return study
    study = with_cognates(study)
    if study.known is None:
        aligned, cuts = aligned_and_cut(study.words, method)
        return replace(study, words=aligned, cuts=cuts)
    words, is_daughter = study.words, ~study.words.rows_of(study.known)
    if words.suggestion_mask("ALIGNMENT")[~is_daughter].any():
        words = words.without_suggestions("ALIGNMENT")
    aligned, cuts = aligned_and_cut(words.take(is_daughter), method)
    columns = {name: np.array(words.get(name), object) for name in ("ALIGNMENT", "ADDED", "CUTS")}
    suggested = np.zeros(len(words), np.uint8)
    for name, cells in columns.items():
        cells[is_daughter] = aligned[name]
    suggested[is_daughter] = aligned.suggestion_mask("ALIGNMENT")
    words = words.with_suggestions(**columns).with_masks(ALIGNMENT=suggested)
    return replace(study, words=words.with_problems(aligned.problems[len(words.problems) :]), cuts=cuts)


@explains_calls
def align_cognates(words: WordlistLike) -> Wordlist:
    """The list with an `ALIGNMENT` for every word. Given alignments are kept, and cognates found if it has none."""
    return with_alignments(Study.of(words)).words


def with_tree(study: Study) -> Study:
    """The linguist's tree fitted to the daughters, or one inferred. The known ancestor is its root, and no leaf."""
    from urform.trees.fitting import fitted
    from urform.trees.infer import infer_tree

    if study.tree:
        return study
    study, given = with_cognates(study), study.decided_tree
    if given is None:
        study = with_alignments(with_cognacy(study))
        return with_root(study, infer_tree(study.daughters, study.cognacy))
    if study.known in given.leaves and len(given.leaves) > 1:
        given = given.pruned(given.leaves.keys() - {study.known})
    fit = fitted(given, study.daughters, lambda: with_cognacy(study).cognacy)
    for problem in fit.problems:
        note(problem.message)
    return replace(study, tree=fit.tree, tree_problems=tuple(fit.problems))


def with_root(study: Study, tree: Tree) -> Study:
    """The study with this inferred tree, rooted by the words' mergers."""
    from urform.reconstruct.rooting import rooted_by_mergers
    from urform.trees.infer import as_written

    study = with_alignments(study)
    return replace(study, tree=as_written(rooted_by_mergers(tree, study.daughters)))


def tree_of(study: Study) -> Tree:
    tree = with_tree(study).tree
    assert tree is not None
    return tree
