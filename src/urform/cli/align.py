from urform.cli.options import Output, Words
from urform.cli.reading import AS_IT_IS, Reading


def command(words: Words, /, *, output: Output, reading: Reading = AS_IT_IS) -> None:
    """Align each cognate set.

    Example: `urform align polynesian.tsv -o aligned.tsv`
    """
    from urform.analysis.steps import align_cognates
    from urform.core.progress import note
    from urform.formats.output import output_file
    from urform.formats.wordlists import write

    with output_file(output, [words]) as draft:
        write(align_cognates(reading.read(words)), draft)
    note(f"Wrote {output}.")
