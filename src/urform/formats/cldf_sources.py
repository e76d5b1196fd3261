"""A dataset's references and bibliography, and the `SOURCE` cells of a word list, which may be free text."""

import re
from collections.abc import Iterable
from typing import Any

#: The setting of a word list that holds, as BibTeX, the works that it cites.
BIBLIOGRAPHY = "bibliography"
_REFERENCE = re.compile(r"([A-Za-z0-9_:.-]+)(\[[^\[\];]*\])?")


class Cited:
    """Reads cells of references, and collects the works that they cite."""

    def __init__(self, sources: Iterable[Any]) -> None:
        self._sources = {source.id: source for source in sources}
        self._cited: dict[str, Any] = {}

    def text(self, cell: str) -> str:
        """A work with nothing but a title stands for free text."""
        parts = []
        for reference in filter(None, map(str.strip, cell.split(";"))):
            key, bracket, pages = reference.partition("[")
            source = self._sources.get(key)
            if source is not None and (source.genre, list(source)) == ("misc", ["title"]):
                reference = source["title"] + bracket + pages
            elif source is not None:
                self._cited[key] = source
            parts.append(reference)
        return "; ".join(parts)

    def settings(self) -> dict[str, str]:
        return {BIBLIOGRAPHY: "\n".join(source.bibtex() for source in self._cited.values())} if self._cited else {}


class Citing:
    """Makes references of cells. CLDF wants a work in the bibliography for each."""

    def __init__(self, sources: Any, bibliography: str) -> None:
        self._sources, self._references = sources, {"": list[str]()}
        if bibliography:
            sources.add(bibliography)
        self._keys = set(sources.keys())

    def references(self, cell: str) -> list[str]:
        if cell not in self._references:
            parts = [_REFERENCE.fullmatch(part.strip()) for part in cell.split(";")]
            if all(parts):
                self._references[cell] = [self._key(own[1], own[1]) + (own[2] or "") for own in parts if own]
            else:
                key = next(own for n in range(len(self._keys), 10**9) if (own := f"source{n + 1}") not in self._keys)
                self._references[cell] = [self._key(key, cell)]
        return self._references[cell]

    def _key(self, key: str, title: str) -> str:
        from pycldf.sources import Source

        if key.lower() not in self._keys and key not in self._keys:
            self._keys |= {key, key.lower()}
            self._sources.add(Source("misc", key, _check_id=False, title=title.translate(_BRACES)))
        return key


_BRACES = str.maketrans("{}", "()")
