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
from urform.laws.engine import Word, apply_laws
from urform.laws.model import Law, Laws, Section, hidden_kind
from urform.laws.naming import respelled
from urform.laws.notation import parse_law
from urform.laws.reflexes import Family
from urform.laws.search.building import built_rules
from urform.laws.search.costs import RuleCosts
from urform.laws.search.language import Language
from urform.laws.search.merging import Gap, earlier_laws, merged
from urform.laws.search.rules import Rule, Style
from urform.laws.search.sharing import Member, shared_rules, take_suggestions
from urform.laws.search.stress import stress_laws

#: A language with more words is searched on an even sample of so many.
MOST_WORDS = 4000


class _Pairs(NamedTuple):
    doculect: str
    etyma: Sequence[Word]
    reflexes: Sequence[Word]
    rejected: Sequence[Law] = ()


def searched_laws(family: Family, tree: Tree | None, keep: Laws | None, strictness: float) -> Laws:
    if not 0 < strictness < math.inf:
        raise InputError(f"{strictness} is not a strictness.", "Give a number above 0; 2 gives fewer laws.")
    family.words.require_languages(1)
    names, kept = family.words.doculects, _checked(keep or Laws(), family)
    style = Style(any(hidden_kind(token) == "tone" for form in family.forms for token in form[:-1]), kept.classes)
    rejected = _rejected(family, tree)
    pairs = [_pairs(family, name)._replace(rejected=rejected.get(name, ())) for name in names]
    if any(section.laws for section in kept.sections):
        earlier = parallel_map(partial(_earlier, kept, style, strictness), pairs, "Placing laws")
        kept = merged(kept, dict(zip(names, earlier, strict=True)), names)
        pairs = [each._replace(etyma=apply_laws(kept, each.etyma, each.doculect)) for each in pairs]
    members = dict(zip(names, parallel_map(partial(_searched, strictness), pairs, "Finding laws"), strict=True))
    take_suggestions(
        [members[name] for name in dict.fromkeys((*(tree.leaves if tree else ()), *names)) if name in members]
    )
    sections = _sections(family, kept, members, tree, style)
    # The file states the list's rule of stress, so that it can be used alone.
    if missing := tuple(law for law in family.stress_rule if law not in kept.of()):
        first = sections[0].laws if sections and not sections[0].name else ()
        sections = (Section(laws=missing + first), *sections[bool(first) :])
    return replace(kept, sections=sections)


def _sections(
    family: Family, kept: Laws, members: dict[str, Member], tree: Tree | None, style: Style
) -> tuple[Section, ...]:
    """The user's sections, then those of subgroups, then each language's.

    A language whose last section is one that the user wrote for it alone takes its further laws there, and shares none.
    """
    empty = {section.name: section for section in kept.sections if not section.laws and not section.members}
    sections = [section for section in kept.sections if section.laws or section.members]
    last = {name: number for number, section in enumerate(sections) for name in section.doculects}
    written = {name: number for name, number in last.items() if not sections[number].members}
    sharing = [name for name in members if name not in written and tree and name in tree.leaves]
    if tree and len(sharing) > 1:
        tree = tree if len(sharing) == len(tree.leaves) else tree.pruned(sharing)
        for node, rules in shared_rules(tree, members).items():
            label = tree.label(node) if node != tree.root else "All" if len(sharing) == len(members) else "Others"
            sections.append(Section(label, _laws(rules, style), tuple(sorted(tree.clades[node]))))
    for name, member in members.items():
        own = _laws(member.own, style) + stress_laws(family, name, kept)
        if name in written:
            sections[written[name]] = replace(sections[written[name]], laws=sections[written[name]].laws + own)
        elif own or not any(section.doculects == (name,) for section in kept.sections if section.laws):
            sections.append(replace(empty.get(name, Section(name)), laws=own))
    return tuple(sections)


def _checked(keep: Laws, family: Family) -> Laws:
    keep, known = respelled(keep, family.words.doculects), set(family.words.doculects)
    if unknown := [name for name in keep.doculects if name not in known]:
        cause = f"The laws to keep name {listed(unknown)}, which the list does not have as a daughter."
        raise InputError(cause, f"Its daughters are {listed(family.words.doculects, 20)}.", Place(family.words.source))
    return keep


def _rejected(family: Family, tree: Tree | None) -> dict[str, list[Law]]:
    """By language, the found laws that the linguist struck out. The list keeps each with its section's name."""
    groups = {tree.label(node): clade for node, clade in enumerate(tree.clades)} if tree else {}
    found: dict[str, list[Law]] = {}
    for section, text in family.words.settings.get("rejected_laws") or ():
        for name in groups.get(section, family.words.doculects if section in ("All", "Others") else [section]):
            found.setdefault(name, []).append(parse_law(text))
    return found


def _pairs(family: Family, doculect: str) -> _Pairs:
    """In an order that does not depend on that of the rows, and each pair once."""
    pairs = sorted({(reflex.source, reflex.inherited) for reflex in family.reflexes(doculect) if not reflex.irregular})
    pairs = pairs[:: 1 + (len(pairs) - 1) // MOST_WORDS] if pairs else []
    return _Pairs(doculect, [etymon for etymon, _ in pairs], [reflex for _, reflex in pairs])


def _searched(strictness: float, pairs: _Pairs) -> Member:
    costs = RuleCosts(Language(pairs.etyma, pairs.reflexes), strictness, pairs.rejected)
    rules = built_rules(costs)
    costs.language.forget_rules()
    return Member(RuleCosts(costs.language, strictness, pairs.rejected), rules)


def _earlier(kept: Laws, style: Style, strictness: float, pairs: _Pairs) -> dict[Gap, list[Law]]:
    if not kept.of(pairs.doculect):
        return {}
    found = _laws(_searched(strictness, pairs).own, style)
    return earlier_laws(kept, pairs.doculect, found, pairs.etyma, pairs.reflexes)


def _laws(rules: Sequence[Rule], style: Style) -> tuple[Law, ...]:
    return tuple(parse_law(rule.text(style)) for rule in rules)
