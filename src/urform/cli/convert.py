from urform.cli.options import Output, Words
from urform.cli.reading import AS_IT_IS, Reading


def command(
    words: Words,
    /,
    *,
    output: Output,
    wide: bool = False,
    mrbayes: bool = False,
    beast: bool = False,
    reading: Reading = AS_IT_IS,
) -> None:
    """Save a word list as .tsv, .csv, .xlsx, .cldf, .nex, .docx or .tex.

    NEXUS holds cognate sets, and Word and LaTeX a table of them with their proto-forms. They
    are found first if the list has none.

    Example: `urform convert mayan_field_list.csv -o mayan.tsv`

    Parameters
    ----------
    wide
        Write a column per language, not a row per word.
    mrbayes
        Write NEXUS as MrBayes needs it, with names of plain letters only.
    beast
        Write NEXUS as BEAST 2 needs it, with such names and a site for the ascertainment correction in each concept.
    """
    from urform.core.progress import note
    from urform.formats.output import output_file
    from urform.formats.wordlists import NEXUS_EXTENSIONS
    from urform.report.saving import write_words

    with output_file(output, [words, reading.profile, reading.roles]) as draft:
        found = reading.read(words)
        if output.suffix.lower() in NEXUS_EXTENSIONS and not (found.cogids > 0).any() and "COGIDS" not in found:
            from urform.analysis.steps import with_cognates
            from urform.analysis.study import Study

            found = with_cognates(Study.of(found)).words
        write_words(found, draft, wide=wide, mrbayes=mrbayes, beast=beast)
    note(f"Wrote {output}.")
