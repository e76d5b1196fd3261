"""The table of methods, and the one function that runs any of them."""

import importlib
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from urform.core.aligned import AlignedSet
from urform.core.errors import InputError, Place
from urform.core.morphemes import by_morpheme
from urform.core.parallel import repeatable_sums
from urform.core.progress import counted, listed, note
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.laws.model import Laws
from urform.laws.naturalness import Naturality
from urform.reconstruct.decisions import SoundDecisions
from urform.reconstruct.evidence import Draft, Evidence, Method
from urform.reconstruct.forms import next_best, spelled, with_a_sound
from urform.reconstruct.inner import descending
from urform.reconstruct.results import ProtoForm, ProtoSound, Reconstruction, starred
from urform.reconstruct.settings import CmaSettings
from urform.sounds.prosody import stress_of, stressed

#: Each method's module in this package and its `Method` there, imported only when it is used.
METHODS = {
    "comparative": "comparative:by_comparison",
    "cma": "published.cma:by_cma",
    "oakes": "published.oakes:by_oakes",
    "majority": "published.majority:by_majority",
    "chains": "published.chains:by_chains",
}


@repeatable_sums()
def reconstruct(
    words: Wordlist,
    *,
    tree: Tree,
    known: str | None = None,
    method: str | Method = "comparative",
    naturality: Naturality | None = None,
    cma: CmaSettings | None = None,
    seed: int = 0,
    laws: Laws | None = None,
) -> Reconstruction:
    """Reconstruct each set of two or more words of an aligned list, under the decisions in its settings.

    `known` names the doculect that holds settled proto-forms, which need no alignment. Every other language must be a
    leaf of `tree`. The forms are chosen so that the linguist's own `laws` derive the daughters.
    """
    run = _method(method) if isinstance(method, str) else method
    daughters, settled = _parted(by_morpheme(words), known)
    tree = _tree_of(daughters, tree)
    name = method if isinstance(method, str) else getattr(method, "__name__", "custom")
    sets = [each for each in daughters.aligned_sets if each.width and (len(each.rows) > 1 or each.cogid in settled)]
    sets.sort(key=lambda each: daughters.content_keys[2, each.words].min())
    if not sets:
        return Reconstruction(name, daughters, tree, (), (), known)
    decisions = SoundDecisions.of(words.settings.get("sounds"))
    if decisions.stored() and method != "comparative":
        note(f"The method {name} takes no decisions about the sound system, so yours are not used.")
    evidence = Evidence(daughters, tree, sets, settled, naturality, cma or CmaSettings(), seed, decisions, laws)
    drafts, suggestions, verdicts = run(evidence)
    forms = _forms(evidence, drafts)
    found = Reconstruction(name, daughters, tree, forms, suggestions, known, verdicts or evidence)
    return descending(found, partial(_searched_laws, found, laws))


def _searched_laws(found: Reconstruction, decided: Laws | None) -> Laws:
    from urform.laws.reflexes import Family
    from urform.laws.search.family import searched_laws

    return searched_laws(Family.of(found.words, found.as_wordlist()), found.tree, decided, 1.0)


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
    daughters, ancestor = words.take(~given), words.take(given)
    inherited = set(daughters.cogids.tolist())
    firsts = {cogid: rows[0] for cogid, rows in ancestor.cognate_sets().items() if cogid in inherited}
    _report_unused(ancestor, firsts)
    return daughters, {cogid: tuple(ancestor["TOKENS"][row].split()) for cogid, row in firsts.items()}


def _report_unused(ancestor: Wordlist, firsts: Mapping[int, int]) -> None:
    unused: dict[str, list[str]] = defaultdict(list)
    for cogid, tokens in zip(ancestor.cogids.tolist(), ancestor["TOKENS"], strict=True):
        if cogid not in firsts:
            unused["in no cognate set of the daughters"].append(starred(tokens.split()))
        elif tokens != ancestor["TOKENS"][firsts[cogid]]:
            unused["not the first of its set"].append(starred(tokens.split()))
    for reason, forms in unused.items():
        note(f"Left out {counted(len(forms), 'known form')} as {reason}: {listed(forms)}.")


def _tree_of(daughters: Wordlist, tree: Tree) -> Tree:
    if missing := [name for name in daughters.doculects if name not in tree.leaves]:
        raise InputError(f"The tree lacks {listed(missing)}.", "Fit it to the list with `fit_tree`.")
    daughters.require_languages(1)
    return tree if len(tree.leaves) == len(daughters.doculects) else tree.pruned(daughters.doculects)


def _forms(evidence: Evidence, drafts: Sequence[Draft]) -> tuple[ProtoForm, ...]:
    lineages, root, forms = evidence.lineages, evidence.tree.root, []
    shows_stress = any(map(stress_of, evidence.words.tokens.symbols))
    spans, forks = pairwise(evidence.sites.starts.tolist()), lineages.inner_nodes(root)
    for aligned, draft, (start, stop), nodes, top in zip(
        evidence.sets, drafts, spans, forks, lineages.tops.tolist(), strict=True
    ):
        own, known = _columns(aligned, draft, evidence.settled[start:stop]), aligned.cogid in evidence.known
        sounds = [stressed(column.sound) if at == draft.stressed else column.sound for at, column in enumerate(own)]
        marked = evidence.known[aligned.cogid] if known else spelled(sounds)
        tokens = marked if known or shows_stress else spelled(column.sound for column in own)
        confidence = math.prod(c.probability for c in own) if known or draft.confidence is None else draft.confidence
        below = {at: form for at, form in (draft.inner or dict.fromkeys(nodes, ())).items() if at != root}
        others = next_best(own, confidence)
        forms.append(ProtoForm(aligned, own, tokens, confidence, others, top, below, known, marked))
    return tuple(sorted(forms, key=lambda form: form.cogid))


def _columns(aligned: AlignedSet, draft: Draft, settled: Sequence[str | None]) -> tuple[ProtoSound, ...]:
    """The linguist's own forms and brackets outrank any method."""
    if settled[0] is not None:
        return tuple(ProtoSound(text or "", 1.0) for text in settled)
    columns = [ProtoSound("", 1.0) if at in aligned.ignored else column for at, column in enumerate(draft.columns)]
    return tuple(with_a_sound(columns, aligned))
