"""What a free-text gloss says, at several grains and in any language."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations

#: The ways in which two glosses can agree. Entries with nothing in common still share the last.
CHANNELS = ("whole gloss", "keyword pair", "keyword", "concept", "related meaning", "none")

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_UNINDEXED = re.compile(r"‹[^‹›]*›|<[^<>]*>|https?://\S+|\besp\b\.?")  # as in `hit ‹s.o., s.th.›, esp. hard`
_JOINING_DOT = re.compile(r"(?<=[a-z]{2})\.(?=[a-z]{2})")  # `go.up`, as in interlinear glosses
_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
_PARTING = "[;,|/:=，、；،؛]"
_SEPARATOR, _PHRASE_END = re.compile(rf"{_PARTING}|\.\s"), re.compile(rf"{_PARTING}|\.\s(?=[A-Z])")
# A Han character is a word. Elsewhere a word runs on through combining marks, which `\w` leaves out.
_WORD = re.compile(rf"[\u3400-\u9fff]|(?:[^\W\d_\u3400-\u9fff]+|[{_MARKS}])+")
_ENDING = re.compile(r"(?<=\w{3})(?:(?<=(\w))\1?(?:ing|ed)|ie[sd]|es|(?<!s)s|e|y)$")
_STEM_LENGTH, _MOST_KEYWORDS, _MOST_SENSES = 6, 6, 30
_FUNCTION_WORDS = """
    a an the of to be is are was it its he him his she her they them their or and for with by as at in on that s so
    someone something somebody sb sth etc e g k o esp sp kind type species has have
"""
_IGNORED = frozenset(_FUNCTION_WORDS.split())


@lru_cache(maxsize=65536)
def senses(gloss: str) -> tuple[tuple[str, ...], ...]:
    """The words of each sub-gloss, without what stands in brackets unless that is all."""
    text = unicodedata.normalize("NFC", gloss.casefold())
    for candidate in (_ASIDE.sub(" ", _ASIDE.sub(" ", text)), text):
        if found := [tuple(words) for part in _SEPARATOR.split(candidate) if (words := _WORD.findall(part))]:
            return tuple(dict.fromkeys(found))[:_MOST_SENSES]
    return ()


@lru_cache(maxsize=65536)
def sub_glosses(gloss: str) -> tuple[str, ...]:
    """The sub-glosses as they were typed, for a reader: not cut at `k.o.`, and without asides and quotation marks."""
    parts = _PHRASE_END.split(_JOINING_DOT.sub(" ", _UNINDEXED.sub("", _ASIDE.sub("", _ASIDE.sub("", gloss)))))
    phrases = (_unquoted(" ".join(part.split())) for part in parts)
    return tuple(phrase for phrase in phrases if _WORD.search(phrase)) or (gloss,) * bool(gloss)


def _unquoted(phrase: str) -> str:
    phrase = phrase if "." in phrase.rpartition(" ")[2][:-1] else phrase.rstrip(".")
    return phrase[1:-1] if phrase[:1] + phrase[-1:] in ("‘’", "“”", '""') else phrase


def keywords(sense: tuple[str, ...]) -> list[str]:
    """Without English function words. Those of other languages are frequent, and so come to weigh little."""
    return ([word for word in sense if word not in _IGNORED] or list(sense))[:_MOST_KEYWORDS]


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    return _ENDING.sub("", word)[:_STEM_LENGTH]


def describe(glosses: Sequence[str]) -> list[list[list[str]]]:
    """For each channel, the features of each gloss of one dictionary."""
    parsed = [senses(gloss) for gloss in glosses]
    concepts = _concept_table(" ".join(keywords(sense)) for own in parsed for sense in own)
    known = {gloss: _features(own, concepts) for gloss, own in dict(zip(glosses, parsed, strict=True)).items()}
    return [[known[gloss][channel] for gloss in glosses] for channel in range(len(CHANNELS))]


def _features(own: Sequence[tuple[str, ...]], table: dict[str, list[list]]) -> list[list[str]]:
    keys = [keywords(sense) for sense in own]
    stems = [sorted(set(map(stem, words))) for words in keys]
    pairs = [" ".join(pair) for words in stems for pair in combinations(words, min(2, len(words)))]
    # The whole sense where it is known, and otherwise each of its keywords.
    terms = [term for words in keys for term in ([" ".join(words)] if " ".join(words) in table else words)]
    terms = [term if term in table else term.removesuffix("s") for term in terms]
    concepts = [max(table[term], key=lambda row: row[2])[1] for term in terms if term in table]
    related = [tag for term in (*terms, *concepts) for tag in _sense_tags().get(term.lower(), ())]
    found = [map(" ".join, own), pairs, [word for words in stems for word in words], concepts, related, [""]]
    return [sorted(set(features)) for features in found]


def _concept_table(terms: Iterable[str]) -> dict[str, list[list]]:
    """Concepticon's glosses in the language that knows most of these terms."""
    from pysem.data import get_concepticon

    distinct, tables = set(terms), get_concepticon()
    return tables[max(tables, key=lambda code: (len(tables[code].keys() & distinct), code == "en"))]


@cache
def _sense_tags() -> dict[str, set[str]]:
    """The basic meanings with which STARLING's etymological databases connect each English word."""
    from pysem.data import get_sense

    tags: dict[str, set[str]] = {}
    for headword, own in get_sense().items():
        tags.setdefault(_ASIDE.sub("", headword).strip().lower(), set()).update(own)
    return tags
