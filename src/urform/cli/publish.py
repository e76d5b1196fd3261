from pathlib import Path
from typing import Any

from urform.cli.donors import AS_IT_IS, FamilyReading
from urform.cli.options import Output, Words
from urform.cli.run import DEFAULTS, RunOptions
from urform.core.progress import note


def command(
    words: Words,
    /,
    *,
    output: Output,
    parts: tuple[str, ...] = (),
    bibliography: Path | None = None,
    family: str | None = None,
    title: str | None = None,
    font: str | None = None,
    options: RunOptions = DEFAULTS,
    reading: FamilyReading = AS_IT_IS,
) -> None:
    """Write the study up as .docx, .tex, .html or .xlsx: languages, sounds, laws, etymologies and indexes.

    Your decisions are printed as they stand, and the rest is found as by `urform run`. As .cldf, it is the data with
    the proto-forms and sources.

    Example: `urform publish polynesian.tsv --family Polynesian -o paper.docx`

    Parameters
    ----------
    parts
        The parts to print, in this order and with commas between them: languages, method, inventory, reflexes, laws,
        chronology, subgroups, etymologies, loans, meanings, forms, references. All by default.
    bibliography
        A BibTeX file with the works that the column SOURCE cites. A CLDF dataset brings its own.
    family
        The family's name, for that of its proto-language.
    title
        The paper's title.
    font
        The name of a font that has your letters.
    """
    from urform.formats.output import output_file
    from urform.publishing.paper import publish

    with output_file(output, [words, bibliography, *options.files, reading.profile]) as draft:
        chosen: dict[str, Any] = {"parts": parts, "bibliography": bibliography, "family": family, "title": title}
        publish(reading.read(words), draft, font=font, **chosen, **vars(options))
    note(f"Wrote {output}." + " Typeset it with xelatex or lualatex." * (output.suffix.lower() == ".tex"))
