"""Citations, and the list of the works that they name."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from string import ascii_lowercase

from urform.analysis.etymologies import alphabetical
from urform.formats.bibtex import Work, references_in
from urform.formats.documents.model import Block, Paragraph, Span, Text


class Bibliography:
    """The works that some cells cite. A source that is no key of the bibliography is printed as it was typed."""

    def __init__(self, cells: Iterable[str] = (), works: Mapping[str, Work] | None = None) -> None:
        by_key = {_key(f"{work.authors} {work.year}"): work for work in (works or {}).values()}
        rivals = Counter(_key(f"{work.authors} {work.year}") for work in (works or {}).values())
        by_key = {key: work for key, work in by_key.items() if rivals[key] == 1}
        by_key |= {_key(key): work for key, work in (works or {}).items()}
        sources = sorted({source for cell in set(cells) for source, _ in references_in(cell)}, key=alphabetical)
        self.works = {source: by_key[_key(source)] for source in sources if _key(source) in by_key}
        self.unknown = [source for source in sources if source not in self.works]
        cited = sorted(set(self.works.values()), key=lambda work: alphabetical(work.reference))
        self.years: dict[Work, str] = {}
        for work in cited:
            same = [other for other in cited if other[:2] == work[:2]]
            self.years[work] = work.year + ascii_lowercase[same.index(work) % 26] * (len(same) > 1)

    def cite(self, cell: str) -> str:
        """`Elbert 1975: 12; field notes`."""
        return "; ".join(self.name(source) + (pages and f": {pages}") for source, pages in references_in(cell))

    def name(self, source: str) -> str:
        return f"{work.authors} {self.years[work]}" if (work := self.works.get(source)) else source

    def blocks(self) -> Iterator[Block]:
        listed: dict[str, Text] = {source: source for source in self.unknown}
        for work, year in self.years.items():
            text = work.reference.replace(f" {work.year}", f" {year}", 1)
            before, title, after = text.rpartition(work.volume_title) if work.volume_title else (text, "", "")
            listed[text] = [before, Span(title, "italic"), after]
        yield from (Paragraph(listed[text], "reference") for text in sorted(listed, key=alphabetical))


def _key(source: str) -> str:
    """Alike for `Pukui & Elbert (1986)` and `pukui and elbert 1986`."""
    return "".join(filter(str.isalnum, source.casefold().replace("&", "and")))
