"""The rule file of the method `chains`: vowel chains with their tests of frequency, and tendencies as sound laws."""

import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from urform.formats.text import read_text
from urform.laws import Law, parse_laws
from urform.laws.scanner import Source
from urform.sounds import chart, sound

_CHAIN = re.compile(r"\s*chain\s(?P<steps>[^;]*?)(?:\sif\s(?P<test>[^;]*))?(?:;.*)?")
_SHAPE = "A chain looks like: chain a > ɛ > e > i if e > ɛ or e > i"


@dataclass(frozen=True)
class Chain:
    text: str
    steps: tuple[frozenset[str], ...]  #: vowel letters, from the oldest to the youngest
    tests: tuple[
        tuple[tuple[str, str], ...], ...
    ] = ()  #: any of these; in each, every first vowel outnumbers its second

    def is_borne_out(self, counts: Mapping[str, int]) -> bool:
        passed = (all(counts.get(more, 0) > counts.get(fewer, 0) for more, fewer in test) for test in self.tests)
        return not self.tests or any(passed)


@dataclass(frozen=True)
class ChainRules:
    chains: tuple[Chain, ...]
    tendencies: tuple[Law, ...]


def quality(token: str) -> str:
    """The first vowel letter of a vowel or diphthong; nothing for another sound."""
    found = sound(token)
    return next(letter for letter in found.base if letter in chart.VOWELS) if found.kind == "vowel" else ""


@cache
def default_chain_rules() -> ChainRules:
    return parse_chain_rules((files("urform") / "examples" / "dutch_chains.txt").read_text(encoding="utf-8"))


def read_chain_rules(path: str | os.PathLike[str]) -> ChainRules:
    return parse_chain_rules(read_text(path), str(path))


def parse_chain_rules(text: str, file: str = "") -> ChainRules:
    lines, chains = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text)), []
    for index, line in enumerate(lines):
        if match := _CHAIN.fullmatch(line):
            chains.append(_chain(Source(line, file, index + 1), match))
            lines[index] = ""
    laws = parse_laws("\n".join(lines), file=file)
    return ChainRules(tuple(chains), tuple(law for section in laws.sections for law in section.laws))


def _chain(source: Source, match: re.Match[str]) -> Chain:
    def vowel(token: str, part: str) -> str:
        if not quality(token):
            raise source.error(source.text.index(token, match.start(part)), f"{token} is not a vowel.", _SHAPE)
        return quality(token)

    def comparison(text: str) -> tuple[str, str]:
        if not (sides := re.fullmatch(r"\s*([^\s<>]+)\s*([<>])\s*([^\s<>]+)\s*", text)):
            raise source.error(source.text.index(text, match.start("test")), "This compares no two vowels.", _SHAPE)
        first, second = vowel(sides[1], "test"), vowel(sides[3], "test")
        return (first, second) if sides[2] == ">" else (second, first)

    named = [re.findall(r"[^\s{},/]+", step) for step in re.split("->|>|→", match["steps"])]
    if len(named) < 2 or not all(named):
        raise source.error(match.start("steps"), "A chain has two steps or more, each with a vowel.", _SHAPE)
    steps = tuple(frozenset(vowel(token, "steps") for token in step) for step in named)
    alternatives = match["test"].split(" or ") if match["test"] is not None else []
    tests = tuple(tuple(map(comparison, alternative.split(" and "))) for alternative in alternatives)
    return Chain(match["steps"].strip(), steps, tests)
