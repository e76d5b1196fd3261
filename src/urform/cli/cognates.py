from urform.cli.options import Output, Words
from urform.cli.reading import AS_IT_IS, Reading


def command(words: Words, /, *, output: Output, threshold: float | None = None, reading: Reading = AS_IT_IS) -> None:
    """Find cognate sets. Judgements in the input are kept, and teach the rest.

    Example: `urform cognates polynesian.tsv -o cognates.tsv`
    """
    from urform.cognates import find_cognates
    from urform.formats.output import output_file
    from urform.formats.wordlists import write

    with output_file(output, [words]) as draft:
        write(find_cognates(reading.read(words), threshold=threshold), draft)
