"""The parts of a paper in their order, and the function that writes one."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from urform.analysis.results import Analysis, analyse
from urform.core.errors import InputError, Place
from urform.core.progress import counted, listed, note
from urform.formats import wordlists
from urform.formats.bibtex import merged_bibtex, parse_bibtex
from urform.formats.cldf_sources import BIBLIOGRAPHY
from urform.formats.conversions import FilePath, as_path, as_texts, explains_calls
from urform.formats.documents.model import Block, Document, Paragraph, Part
from urform.formats.documents.writing import document_extension, write_document
from urform.formats.output import output_file
from urform.formats.text import read_text
from urform.formats.wordlists import WordlistLike, as_wordlist
from urform.publishing import languages, method, phonology, reflexes, sound_laws
from urform.publishing.manuscript import Manuscript


def _etymologies(paper: Manuscript) -> Iterator[Block]:
    if paper.entries.etymologies:
        yield Paragraph(
            "After a proto-form and its gloss stand the latest ancestor that all its reflexes share and, for a form "
            "that was only suggested, the confidence in it. A subgroup has a form beside it where that differs. A "
            "reflex has a gloss where its meaning differs, and a question mark if it may not belong. An expected form "
            "is what the laws would give."
        )
        yield paper.entries.listing()


#: By the name that chooses it, each part's title and what makes its blocks. A part with none is left out.
PARTS: dict[str, tuple[str, Callable[[Manuscript], Iterable[Block]]]] = {
    "languages": ("The languages", languages.languages),
    "method": ("Method", method.method),
    "inventory": ("The proto-inventory", phonology.inventory),
    "reflexes": ("Reflexes of the phonemes", reflexes.reflexes),
    "laws": ("Sound laws", sound_laws.laws),
    "chronology": ("Relative chronology", sound_laws.chronology),
    "subgroups": ("Subgroups", sound_laws.subgroups),
    "etymologies": ("Etymologies", _etymologies),
    "loans": ("Loans", languages.loans),
    "meanings": ("Index by meaning", lambda paper: [paper.entries.by_meaning()] * bool(paper.entries.etymologies)),
    "forms": ("Index by reflex", lambda paper: [paper.entries.by_reflex()] * bool(paper.entries.etymologies)),
    "references": ("References", lambda paper: paper.bibliography.blocks()),
}


@explains_calls
def publish(
    words: WordlistLike | Analysis,
    path: FilePath,
    *,
    parts: str | Iterable[str] = (),
    bibliography: FilePath | None = None,
    family: str | None = None,
    title: str | None = None,
    font: str | None = None,
    **options: Any,
) -> None:
    """Write a study up as .docx, .tex, .html or .xlsx, or as a CLDF dataset with its proto-forms.

    Args:
        words: An `Analysis`, or whatever `analyse` takes, with its `options`.
        parts: Names from `PARTS`; by default, all.
        bibliography: A BibTeX file with the keys that `SOURCE` cites. A CLDF dataset brings its own.
        family: Names the proto-language, as `Polynesian` does.
    """
    path, chosen = as_path(path), _chosen(parts)
    is_dataset = path.suffix.lower() in wordlists.CLDF_EXTENSIONS
    if not is_dataset:
        document_extension(path)
    if isinstance(words, Analysis) and options:
        raise InputError(f"An analysis that is finished takes no {listed(options)}.", "Give that to urform.analyse.")
    given = words.words if isinstance(words, Analysis) else as_wordlist(words)
    file = None if bibliography is None else as_path(bibliography, "bibliography")
    with output_file(path, [Path(given.source) if given.source else None, file]) as draft:
        # The file's works outrank those that the list brought along.
        texts = [text for text in (file and read_bibliography(file), given.settings.get(BIBLIOGRAPHY)) if text]
        analysis = words if isinstance(words, Analysis) else analyse(given, **options)
        if is_dataset:
            forms = {form.cogid: (form.tokens, form.confidence) for form in analysis.reconstruction}
            cited = analysis.words.with_settings(**{BIBLIOGRAPHY: merged_bibtex(texts) or None})
            wordlists.write(cited, draft, protoforms=forms)
        else:
            works = parse_bibtex(merged_bibtex(texts), Place(given.source)) if texts else {}
            paper = Manuscript(analysis, works, family, "etymologies" in chosen)
            write_document(_document(paper, chosen, title, font), draft)


def _document(paper: Manuscript, chosen: list[str], title: str | None, font: str | None) -> Document:
    if paper.works and (unknown := paper.bibliography.unknown):
        note(f"The bibliography lacks {counted(len(unknown), 'source')}, printed as typed: {listed(unknown)}.")
    written = [Part(PARTS[name][0], blocks) for name in chosen if (blocks := list(PARTS[name][1](paper)))]
    if not written:
        raise InputError(f"This study has nothing to print under {listed(chosen)}.", "Choose other parts.")
    return Document(title or f"A reconstruction of {paper.names.proto_language}", written, font=font or "")


def _chosen(parts: str | Iterable[str]) -> list[str]:
    names = [name for text in as_texts(parts, "parts") for name in text.lower().replace(",", " ").split()]
    if unknown := [name for name in names if name not in PARTS]:
        raise InputError(f"A paper has no part {unknown[0]}.", f"Choose from {listed(PARTS, 20)}.")
    return list(dict.fromkeys(names or PARTS))


def read_bibliography(file: Path) -> str:
    """The text of a BibTeX file that can be parsed."""
    if not parse_bibtex(text := read_text(file), Place(file)):
        raise InputError("This file has no BibTeX entries.", "Export the bibliography as BibTeX.", Place(file))
    return text
