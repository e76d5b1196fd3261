"""From cognate sets of dictionary entries to the articles of a comparative dictionary."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from urform.analysis.api import find_protoforms
from urform.core.distances import Distances
from urform.core.table import Table, Tabular
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.dictionary.glosses import keywords, senses, sub_glosses
from urform.formats.dictionary_entries import Dictionary
from urform.formats.lift import etymology_xml
from urform.formats.newick import TreeLike, as_tree
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.trees.joining import upgma

_LONGEST_INDEXED = 60


class Reflex(NamedTuple):
    language: str
    form: str
    part_of_speech: str
    gloss: str


@dataclass(frozen=True)
class Article:
    cogid: int
    headword: str  #: the reconstruction, with its asterisk
    confidence: float  #: in the headword
    meaning: str
    reflexes: tuple[Reflex, ...]
    confirmed: bool  #: whether the linguist judged every word of the set
    score: str  #: of the set, if it is only proposed
    notes: tuple[str, ...]


Index = list[tuple[str, list[Article]]]  #: texts in alphabetical order, each with its articles


@dataclass(frozen=True)
class ComparativeDictionary(Tabular):
    articles: tuple[Article, ...]  #: in the order of their headwords

    def table(self) -> Table:
        rows = [[a.cogid, a.headword, a.confidence, a.meaning, len(a.reflexes), a.score] for a in self.articles]
        return Table(["COGID", "HEADWORD", "CONFIDENCE", "MEANING", "REFLEXES", "SCORE"], rows)

    def by_language(self) -> dict[str, Index]:
        """For each language, its forms in order, each with its articles."""
        forms: dict[str, list[tuple[str, Article]]] = {}
        for article in self.articles:
            for reflex in article.reflexes:
                forms.setdefault(reflex.language, []).append((reflex.form, article))
        return {language: _index(forms[language]) for language in sorted(forms, key=_alphabetical)}

    def by_meaning(self) -> Index:
        """Each article's meaning and each short sub-gloss of its reflexes, with its articles."""
        return _index(
            (text, article)
            for article in self.articles
            for text in (article.meaning, *(text for reflex in article.reflexes for text in sub_glosses(reflex.gloss)))
            if text and (text == article.meaning or len(text) <= _LONGEST_INDEXED)
        )


def compile_dictionary(
    words: WordlistLike, *, judged: Collection[int] = (), tree: TreeLike | None = None
) -> ComparativeDictionary:
    """An article for each set with words of two or more languages. `judged` has the `ID`s that the linguist placed."""
    words = as_wordlist(words)
    tree = None if tree is None else as_tree(tree)
    languages = words.doculect_index
    sets = {cogid: rows for cogid, rows in words.cognate_sets().items() if len(set(languages[rows])) > 1}
    if not sets:
        return ComparativeDictionary(())
    members = words.take(np.sort(np.concatenate(list(sets.values()))))
    members = Wordlist({name: members[name] for name in ("ID", "DOCULECT", "TOKENS", "COGID")})
    members = members.with_columns(CONCEPT=members["COGID"])
    forms = find_protoforms(members, tree=tree or _tree(members)).by_cogid
    columns = [words.get(name) for name in ("DOCULECT", "FORM", "POS", "GLOSS")]
    scores, notes, placed, articles = words.get("SCORE"), words.get("VERDICT_NOTE"), set(judged), []
    for cogid, rows in sets.items():
        reflexes = tuple(sorted(Reflex(*(column[row] for column in columns)) for row in rows))
        confirmed, form = placed.issuperset(words.ids[rows].tolist()), forms[cogid]
        headword, score = "*" + "".join(form.tokens).replace("+", "-"), "" if confirmed else scores[rows[0]]
        own = tuple(filter(None, dict.fromkeys(notes[row] for row in rows)))
        articles.append(Article(cogid, headword, form.confidence, _meaning(reflexes), reflexes, confirmed, score, own))
    return ComparativeDictionary(tuple(sorted(articles, key=lambda a: (_alphabetical(a.headword), a.cogid))))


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


def _index(items: Iterable[tuple[str, Article]]) -> Index:
    found: dict[str, dict[int, Article]] = {}
    for text, article in items:
        found.setdefault(text, {})[article.cogid] = article
    return [(text, list(found[text].values())) for text in sorted(found, key=_alphabetical)]


def _alphabetical(text: str) -> tuple[str, str]:
    """By letters first, and only then by accents, marks and case."""
    letters = (
        c for c in unicodedata.normalize("NFD", text.casefold()) if unicodedata.category(c) in ("Ll", "Lo", "Zs")
    )
    return "".join(letters), text
