from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from urform.cli.options import Output, Words
from urform.cli.reading import AS_IT_IS, Reading

Queries = Annotated[Path | None, Parameter(help="A word list with COGID, and ? as the TOKENS of each word wanted.")]
Language = Annotated[str | None, Parameter(help="Instead of queries: predict every set that this language lacks.")]


def command(
    words: Words, /, *, output: Output, queries: Queries = None, language: Language = None, reading: Reading = AS_IT_IS
) -> None:
    """Predict the word that a language should have, from its cognates.

    Example: `urform predict polynesian.tsv --language Hawaiian -o to_elicit.tsv`
    """
    from urform.analysis.steps import align_cognates
    from urform.core.errors import InputError
    from urform.core.progress import counted, note
    from urform.formats.output import output_file
    from urform.formats.queries import read_queries
    from urform.formats.tables import write_table
    from urform.reconstruct import missing_words, predict

    if (queries is None) == (language is None):
        raise InputError("It is not clear which words to predict.", "Give either --queries or --language.")
    with output_file(output, [words, queries]) as draft:
        listed = reading.read(words)
        asked = read_queries(queries, listed.tokens.symbols, reading) if queries else None
        aligned = align_cognates(listed)
        prediction = predict(aligned, missing_words(aligned, language or "") if asked is None else asked)
        write_table(draft, prediction if queries else prediction.answers())
    for problem in prediction.problems:
        note(str(problem))
    note(f"Predicted {counted(len(prediction.predicted), 'word')}: {output}")
