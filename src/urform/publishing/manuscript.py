"""What all the parts of a paper draw on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from urform.analysis.etymologies import Reflex, find_etymologies, reflexes_of, spelled, starred
from urform.analysis.results import Analysis
from urform.formats.bibtex import Work
from urform.formats.documents.model import Text, form, gloss, joined
from urform.laws import Derivation
from urform.publishing.entries import Entries
from urform.publishing.names import Names
from urform.publishing.references import Bibliography


@dataclass(frozen=True)
class Manuscript:
    analysis: Analysis
    works: Mapping[str, Work]
    family: str | None = None
    has_entries: bool = True  #: whether the etymologies are printed, so that other parts can refer to them

    @cached_property
    def names(self) -> Names:
        words = self.analysis.words
        given = {name: own for name, own in zip(words["DOCULECT"], words.get("ABBREVIATION"), strict=True) if own}
        return Names.of(self.analysis.tree, self.family, self.analysis.study.known, given)

    @cached_property
    def bibliography(self) -> Bibliography:
        words = self.analysis.words
        noted = (own.get("source", "") for kind in words.settings.get("notes", {}).values() for own in kind.values())
        return Bibliography([*words.get("SOURCE"), *words.get("SET_SOURCE"), *noted], self.works)

    @cached_property
    def reflexes(self) -> list[Reflex]:
        return reflexes_of(self.analysis.reconstruction.words, self.analysis.derivations)

    @cached_property
    def entries(self) -> Entries:
        return Entries(find_etymologies(self.analysis.reconstruction, self.reflexes), self.names, self.bibliography)

    def etymon(self, cogid: int) -> Text:
        """*fale ‘house’, with the number of its entry."""
        own = self.entries.etymologies[self.entries.numbers[cogid] - 1]
        return [form(own.headword), " ", gloss(own.meaning), self.entry_number(cogid)]

    def entry_number(self, cogid: int) -> Text:
        return ["\xa0(", link, ")"] if self.has_entries and (link := self.entries.link(cogid)) else ""

    def note(self, kind: str, key: str) -> str:
        """What the linguist wrote about a phoneme or a law, with its source."""
        own = self.analysis.words.settings.get("notes", {}).get(kind, {}).get(key, {})
        source = self.bibliography.cite(own.get("source", ""))
        return " ".join(filter(None, [own.get("note"), source and f"({source})"]))

    def example(self, word: Derivation, *, named: bool = True) -> Text:
        """*fale ‘house’ > Haw hale"""
        language = self.names.short.get(word.doculect, word.doculect) * named
        pieces = [form(starred(word.etymon)), gloss(word.concept), ">", language, form(spelled(word.attested))]
        return joined(pieces, " ")
