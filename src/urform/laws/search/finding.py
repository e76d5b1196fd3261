"""The laws of a whole family."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from urform.core.errors import InputError, Place
from urform.core.parallel import parallel_map
from urform.core.progress import listed
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.laws.derivation import respelled
from urform.laws.engine import Word, apply_laws
from urform.laws.model import Law, Laws, Section, hidden_kind
from urform.laws.notation import parse_law
from urform.laws.reflexes import Family
from urform.laws.search.cascade import Search
from urform.laws.search.language import Language
from urform.laws.search.rules import Rule, Style
from urform.laws.search.sharing import Member, shared_rules
from urform.laws.search.weaving import Gap, earlier_laws, woven

#: A language with more words is searched on an even sample of so many.
MOST_WORDS = 4000


class _Pairs(NamedTuple):
    doculect: str
    etyma: Sequence[Word]
    reflexes: Sequence[Word]


def find_laws(
    words: Wordlist,
    *,
    ancestor: str | Wordlist = "Proto",
    tree: Tree | None = None,
    keep: Laws | None = None,
    strictness: float = 1.0,
) -> Laws:
    """Find ordered laws that turn the ancestor's words into each daughter's words of the same `COGID`.

    The ancestor is a language of the list, or a list of its own. With a `tree`, the changes that a subgroup shares
    stand once, in its section. The laws in `keep` stay, in their order, and the rest are found around them.
    `strictness` multiplies what a law must gain to be listed.
    """
    return find_family_laws(Family.of(words, ancestor), tree, keep, strictness)


def find_family_laws(family: Family, tree: Tree | None, keep: Laws | None, strictness: float) -> Laws:
    if not 0 < strictness < math.inf:
        raise InputError(f"{strictness} is not a strictness.", "Give a number above 0; 2 gives fewer laws.")
    family.words.require_languages(1)
    names, kept = family.words.doculects, _checked(keep or Laws(), family)
    style = Style(any(hidden_kind(token) == "tone" for form in family.forms for token in form[:-1]), kept.classes)
    pairs = [_pairs(family, name) for name in names]
    if any(section.laws for section in kept.sections):
        earlier = parallel_map(partial(_earlier, kept, style, strictness), pairs, "Placing laws")
        kept = woven(kept, dict(zip(names, earlier, strict=True)), names)
        pairs = [each._replace(etyma=apply_laws(kept, each.etyma, each.doculect)) for each in pairs]
    found = parallel_map(partial(_searched, strictness), pairs, "Finding laws")
    members = dict(zip(names, found, strict=True))

    # A language whose own section the user wrote takes its further laws there, and so shares none.
    sections = [section for section in kept.sections if section.laws or section.members or section.name not in members]
    last = {name: number for number, section in enumerate(sections) for name in section.doculects}
    ended = {name: last[name] for name in names if name in last and not sections[last[name]].members}
    sharing = [name for name in names if name not in ended and tree and name in tree.leaves]
    if tree and len(sharing) > 1:
        branches = tree if len(sharing) == len(tree.leaves) else tree.pruned(sharing)
        order = {name: number for number, name in enumerate(branches.leaves)}
        for node, rules in shared_rules(branches, members).items():
            label = branches.label(node) if node != branches.root else "All" if len(sharing) == len(names) else "Others"
            sections.append(
                Section(label, _laws(rules, style), tuple(sorted(branches.clades[node], key=order.__getitem__)))
            )
    empty = {section.name: section for section in kept.sections if not section.laws and not section.members}
    for name in names:
        own = _laws(members[name].own, style)
        if name in ended:
            sections[ended[name]] = replace(sections[ended[name]], laws=sections[ended[name]].laws + own)
        else:
            sections.append(replace(empty.get(name, Section(name)), laws=own))
    return replace(kept, sections=tuple(sections))


def _checked(keep: Laws, family: Family) -> Laws:
    keep, known = respelled(keep, family.words.doculects), set(family.words.doculects)
    if unknown := [name for name in keep.doculects if name not in known]:
        cause = f"The laws to keep name {listed(unknown)}, which the list does not have as a daughter."
        raise InputError(cause, f"Its daughters are {listed(family.words.doculects, 20)}.", Place(family.words.source))
    return keep


def _pairs(family: Family, doculect: str) -> _Pairs:
    """In an order that does not depend on that of the rows, and each pair once."""
    pairs = sorted({(family.forms[reflex.etymon], reflex.inherited) for reflex in family.reflexes(doculect)})
    pairs = pairs[:: 1 + (len(pairs) - 1) // MOST_WORDS] if pairs else []
    return _Pairs(doculect, [etymon for etymon, _ in pairs], [reflex for _, reflex in pairs])


def _searched(strictness: float, pairs: _Pairs) -> Member:
    rules = Search(Language(pairs.etyma, pairs.reflexes, strictness)).rules()
    return Member(Language(pairs.etyma, pairs.reflexes, strictness), rules)


def _earlier(kept: Laws, style: Style, strictness: float, pairs: _Pairs) -> dict[Gap, list[Law]]:
    if not kept.of(pairs.doculect):
        return {}
    found = _laws(_searched(strictness, pairs).own, style)
    return earlier_laws(kept, pairs.doculect, found, pairs.etyma, pairs.reflexes)


def _laws(rules: Sequence[Rule], style: Style) -> tuple[Law, ...]:
    return tuple(parse_law(rule.text(style)) for rule in rules)
