"""The results of an analysis beyond its words and sets, as the pages' scripts read them."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from urform.analysis.ancestors import node_name
from urform.analysis.doubts import find_doubts
from urform.analysis.results import Analysis
from urform.core.errors import Problem
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.correspondences import Patterns
from urform.formats.newick import newick_text
from urform.report.law_data import law_data
from urform.report.system_data import system_data
from urform.report.word_data import Data
from urform.sounds.inventory_chart import inventory_charts

_MOST_NEIGHBOURS = 4


def result_data(analysis: Analysis) -> Data:
    reconstruction = analysis.reconstruction
    id_of = _page_ids(reconstruction.words)
    doubts = [doubt._replace(word=id_of(doubt.word, doubt.cogid)) for doubt in find_doubts(reconstruction).doubts]
    return {
        "languages": analysis.patterns.languages,
        "tree": tree_data(analysis.tree, reconstruction.known, _innovations(analysis)),
        "newick": newick_text(analysis.tree),
        "warnings": [str(isolate) for isolate in analysis.isolates],
        "confidence": reconstruction.confidence,
        "inventory": _inventory(reconstruction.inventory()),
        "system": system_data(reconstruction.system),
        "patterns": _patterns(analysis.patterns),
        "laws": law_data(analysis.derivations, id_of),
        "doubts": [doubt._asdict() for doubt in doubts],
        "problems": [[problem.kind, _without_folder(problem)] for problem in analysis.problems],
        "settings": list(analysis.settings.items()),
    }


def tree_data(tree: Tree, known: str | None, innovations: Mapping[int, Data] | None = None) -> list[Data]:
    def number(value: float) -> float | None:
        return round(value, 6) if math.isfinite(value) else None

    return [
        {
            "parent": tree.parents[node],
            "leaf": not tree.children[node],
            "name": tree.names[node],
            "label": node_name(tree, node, known),
            "length": number(tree.lengths[node]),
            "support": number(tree.supports[node]),
            **(innovations or {}).get(node, {"laws": [], "words": []}),
        }
        for node in range(len(tree))
    ]


def _innovations(analysis: Analysis) -> dict[int, Data]:
    found = {
        group.node: {
            "laws": [(str(each), len(each.evidence.support), each.elsewhere, each.weight) for each in group.sounds],
            "words": [(word.cogid, word.form, word.concept) for word in group.words],
        }
        for group in analysis.subgroups
    }
    for name, language in analysis.derivations.languages.items():
        own = [(each.law.text, len(each.support), ()) for each in language.evidence if not each.section.members]
        found[analysis.tree.leaves[name]] = {"laws": own, "words": []}
    return found


def _without_folder(problem: Problem) -> str:
    """A report is sent to others, who have no business with the sender's folders."""
    return str(replace(problem, place=replace(problem.place, file=Path(problem.place.file).name)))


def _page_ids(words: Wordlist) -> Callable[[int, int], int]:
    """With partial cognates the page shows morphemes, while doubts and derivations name whole words."""
    if "WORD_ID" not in words:
        return lambda word, _: word
    ids = dict(
        zip(zip(map(int, words["WORD_ID"]), words.cogids.tolist(), strict=True), words.ids.tolist(), strict=True)
    )
    return lambda word, cogid: ids.get((word, cogid), 0)


def _patterns(patterns: Patterns) -> list[Data]:
    numbers = {name: index for index, name in enumerate(patterns.languages)}
    found = []
    for number, pattern in enumerate(patterns, 1):
        reflexes: dict[str, list[int]] = {}
        for language, reflex in pattern.reflexes.items():
            reflexes.setdefault(reflex, []).append(numbers[language])
        contexts, following = (list(each.items())[:_MOST_NEIGHBOURS] for each in (pattern.contexts, pattern.following))
        described = {"reflexes": reflexes, "sites": pattern.sites, "contexts": contexts, "following": following}
        found.append({"id": number, "proto": pattern.proto, **described})
    return found


def _inventory(counts: Counter[str]) -> list[Data]:
    return [
        {
            "columns": columns,
            "rows": [(row, [[(t, counts[t]) for t in cells.get((row, c), ())] for c in columns]) for row in rows],
        }
        for rows, columns, cells in inventory_charts(token for token, _ in counts.most_common())
    ]
