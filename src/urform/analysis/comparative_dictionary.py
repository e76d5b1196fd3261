"""From cognate sets of dictionary entries to the articles of a comparative dictionary."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from urform.analysis.etymologies import Etymology, Reflex, find_etymologies
from urform.analysis.history import reconstruction_of
from urform.analysis.study import Study
from urform.core.distances import Distances
from urform.core.morphemes import has_partial_cognates
from urform.core.provenance import SET_COLUMNS
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.dictionary.glosses import keywords, senses, sub_glosses
from urform.formats.dictionary_entries import Dictionary
from urform.formats.lift import etymology_xml
from urform.formats.newick import TreeLike
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.trees.joining import upgma


@dataclass(frozen=True)
class ComparativeDictionary(Tabular):
    articles: tuple[Etymology, ...]  #: in the order of their headwords
    tree: Tree

    def table(self) -> Table:
        rows = [[a.cogid, a.headword, a.confidence, a.meaning, len(a.reflexes), a.score] for a in self.articles]
        return Table(["COGID", "HEADWORD", "CONFIDENCE", "MEANING", "REFLEXES", "SCORE"], rows)


def compile_dictionary(
    words: WordlistLike, *, judged: Collection[int] = (), tree: TreeLike | None = None
) -> ComparativeDictionary:
    """An article for each set of two or more words. `judged` has the `ID`s that the linguist placed.

    A list of concepts gets the proto-forms that `run` gives it, its own decisions among them.
    """
    words = as_wordlist(words)
    if has_partial_cognates(words):  # a dictionary compares whole words
        words = words.without_columns("COGIDS", "ALIGNMENT", *SET_COLUMNS)
    sets = {cogid: rows for cogid, rows in words.cognate_sets().items() if len(rows) > 1}
    if not sets or len(words.doculects) < 2:
        return ComparativeDictionary((), Tree.flat(words.doculects))
    study = Study.of(words, tree=tree) if _has_concepts(words) else _study_of_sets(words, sets.values(), tree)
    reconstruction, placed, scores, articles = reconstruction_of(study), set(judged), words.get("SCORE"), []
    for found in find_etymologies(reconstruction):
        rows = sets.get(found.cogid, np.zeros(0, int))
        confirmed = placed.issuperset(words.ids[rows].tolist())
        own = max(words["SET_GLOSS"][row] for row in rows) if "SET_GLOSS" in words else ""
        meaning, score = own or _meaning(found.reflexes), "" if confirmed else scores[rows[0]]
        articles.append(replace(found, meaning=meaning, confirmed=confirmed, score=score))
    return ComparativeDictionary(tuple(articles), reconstruction.tree)


def _has_concepts(words: Wordlist) -> bool:
    """Whether most words have a meaning that half of the languages share, as in a word list."""
    attested = np.unique(np.stack([words.concept_index, words.doculect_index]), axis=1)[0]
    languages = np.bincount(attested)[words.concept_index]
    return bool(np.median(languages) >= max(2, len(words.doculects) / 2))


def _study_of_sets(words: Wordlist, sets: Collection[np.ndarray], tree: TreeLike | None) -> Study:
    """Free glosses say nothing about a tree, so each set stands for a concept."""
    members = words.take(np.sort(np.concatenate(list(sets))))
    members = members.with_columns(
        GLOSS=members["GLOSS" if "GLOSS" in members else "CONCEPT"], CONCEPT=members["COGID"]
    )
    if len(members.doculects) < 2:  # sets within one language need another to be a family
        other = np.flatnonzero(~words.rows_of(members.doculects[0]))[:1]
        members = members.followed_by(words.take(other))
    return Study.of(members, tree=tree or (None if "tree" in words.settings else _tree(members)))


def with_etymologies(dictionary: Dictionary, words: Wordlist, compiled: ComparativeDictionary) -> Dictionary:
    """The dictionary with the headword of its article as the etymology of each entry that has one."""
    articles, entries = {article.cogid: article for article in compiled.articles}, list(dictionary.entries)
    for row in np.flatnonzero(np.array(words["DOCULECT"]) == dictionary.language):
        if article := articles.get(words.cogids[row]):
            source = "Urform" if article.confirmed else "Urform, not confirmed"
            entry = entries[at := int(words["ENTRY"][row]) - 1]
            others = (xml for xml in entry.unread.children if not re.match('<etymology [^>]*source="Urform', xml))
            children = (*others, etymology_xml(article.headword, article.meaning, source))
            entries[at] = replace(entry, unread=replace(entry.unread, children=children))
    return replace(dictionary, entries=tuple(entries))


def _tree(words: Wordlist) -> Tree:
    """Languages are close if the words that they have in the same sets are alike."""
    from rapidfuzz.distance import Levenshtein

    count, names = len(words.doculects), words.doculect_index
    sums, compared = np.zeros((count, count)), np.zeros((count, count))
    for rows in words.cognate_sets().values():
        forms = [words["TOKENS"][row].split() for row in rows]
        sums[np.ix_(names[rows], names[rows])] += [
            [Levenshtein.normalized_distance(a, b) for a in forms] for b in forms
        ]
        compared[np.ix_(names[rows], names[rows])] += 1
    distances = (sums + 1) / (compared + 1) * (1 - np.eye(count))  # languages that share little are far apart
    order = np.argsort(words.doculects)
    return upgma(Distances(tuple(sorted(words.doculects)), distances[np.ix_(order, order)]))


def _meaning(reflexes: tuple[Reflex, ...]) -> str:
    """The sub-gloss whose keywords the reflexes share most; of equal ones, that which stands earliest."""
    uses = Counter(word for reflex in reflexes for word in _keywords(reflex.gloss))
    rated = [
        (-sum(uses[word] for word in own) / len(own), position, len(text), text)
        for reflex in reflexes
        for position, text in enumerate(sub_glosses(reflex.gloss))
        if (own := _keywords(text))
    ]
    return min(rated)[-1] if rated else ""


@lru_cache(maxsize=65536)
def _keywords(gloss: str) -> frozenset[str]:
    return frozenset(word for sense in senses(gloss) for word in keywords(sense))
