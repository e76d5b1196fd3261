"""The table of methods, and the one function that runs any of them."""

import importlib
import math
from collections.abc import Sequence

from urform.align.sets import aligned_sets
from urform.core.errors import InputError, Place
from urform.core.morphemes import by_morpheme
from urform.core.progress import listed
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.reconstruct.evidence import Draft, Evidence, Method
from urform.reconstruct.forms import next_best, spelled, with_a_sound
from urform.reconstruct.results import ProtoForm, ProtoSound, Reconstruction
from urform.reconstruct.settings import CmaSettings, Naturality

#: Each method's module in this package and its `Method` there, imported only when it is used.
METHODS = {
    "majority": "majority:by_majority",
}
DEFAULT_METHOD = next(iter(METHODS))


def reconstruct(
    words: Wordlist,
    *,
    tree: Tree,
    known: str | None = None,
    method: str | Method = DEFAULT_METHOD,
    naturality: Naturality | None = None,
    cma: CmaSettings | None = None,
    seed: int = 0,
) -> Reconstruction:
    """Reconstruct each set of two or more words of an aligned list.

    `known` names the doculect that holds settled proto-forms, which need no alignment. Every other language must be a
    leaf of `tree`.
    """
    run = _method(method) if isinstance(method, str) else method
    daughters, settled = _parted(by_morpheme(words), known)
    tree = _tree_of(daughters, tree)
    name = method if isinstance(method, str) else getattr(method, "__name__", "custom")
    sets = [each for each in aligned_sets(daughters) if each.width and (len(each.rows) > 1 or each.cogid in settled)]
    if not sets:
        return Reconstruction(name, daughters, tree, (), (), known)
    evidence = Evidence(daughters, tree, sets, settled, naturality, cma or CmaSettings(), seed)
    drafts, suggestions = run(evidence)
    return Reconstruction(name, daughters, tree, _forms(evidence, drafts), suggestions, known)


def _method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method of reconstruction named {name}.", f"Choose from {listed(METHODS)}.")
    module, function = METHODS[name].split(":")
    return getattr(importlib.import_module(f"urform.reconstruct.{module}"), function)


def _parted(words: Wordlist, known: str | None) -> tuple[Wordlist, dict[int, tuple[str, ...]]]:
    """The daughters, and each set's first known form."""
    if "COGID" not in words or "ALIGNMENT" not in words:
        remedy = "Find cognates and align them first, or call `find_protoforms`, which does."
        raise InputError("The list has no aligned cognate sets.", remedy, Place(words.source))
    if known is None:
        return words, {}
    given = words.rows_of(known)
    ancestor = words.take(given)
    return words.take(~given), {c: tuple(ancestor["TOKENS"][r[0]].split()) for c, r in ancestor.cognate_sets().items()}


def _tree_of(daughters: Wordlist, tree: Tree) -> Tree:
    if missing := [name for name in daughters.doculects if name not in tree.leaves]:
        raise InputError(f"The tree lacks {listed(missing)}.", "Fit it to the list with `fit_tree`.")
    daughters.require_languages(1)
    return tree if len(tree.leaves) == len(daughters.doculects) else tree.pruned(daughters.doculects)


def _forms(evidence: Evidence, drafts: Sequence[Draft]) -> tuple[ProtoForm, ...]:
    forms = []
    for aligned, draft, node in zip(evidence.sets, drafts, evidence.lineages.tops.tolist(), strict=True):
        columns = with_a_sound([_UNUSED if i in aligned.ignored else c for i, c in enumerate(draft.columns)], aligned)
        tokens = spelled([column.sound for column in columns])
        confidence = math.prod(c.probability for c in columns) if draft.confidence is None else draft.confidence
        inner = {} if node == evidence.tree.root else {node: tokens}
        if aligned.cogid in evidence.known:
            forms.append(ProtoForm(aligned, tuple(columns), evidence.known[aligned.cogid], 1.0, (), node, inner, True))
        else:
            forms.append(
                ProtoForm(aligned, tuple(columns), tokens, confidence, next_best(columns, confidence), node, inner)
            )
    return tuple(forms)


_UNUSED = ProtoSound("", 1.0)
