from pathlib import Path

from urform.cli.options import Chronology, Known, Output, Stress, TreeFile, Words
from urform.cli.reading import AS_IT_IS, Reading

_PROBLEMS_SHOWN = 10


def command(
    words: Words,
    /,
    *,
    laws: Path,
    output: Output,
    ancestor: str | None = None,
    steps: bool = False,
    evidence: Path | None = None,
    chronology: Chronology = None,
    stress: Stress = None,
    tree: TreeFile = None,
    known: Known = None,
    reading: Reading = AS_IT_IS,
) -> None:
    """Apply sound laws to proto-forms, and compare the results with the attested words.

    Example: `urform derive polynesian_etyma.tsv --ancestor Proto --laws polynesian_laws.txt -o derived.tsv`

    Parameters
    ----------
    laws
        A file of laws, such as `k > tʃ / _ [+front]`, one on each line.
    ancestor
        The language that holds the proto-forms; without one, they are reconstructed.
    steps
        Add a column with each word's derivation, law by law.
    evidence
        Also write a table of the laws, each with the words that support it and its exceptions.
    """

    from urform.analysis.api import derive_words
    from urform.core.progress import note
    from urform.formats.output import output_files
    from urform.formats.tables import write_table

    with output_files([output, evidence, chronology], [words, laws, tree]) as drafts:
        derived = derive_words(reading.read(words), laws, ancestor=ancestor, tree=tree, known=known, stress=stress)
        write_table(drafts[output], derived.table(steps=steps))
        if evidence:
            write_table(drafts[evidence], derived.laws_table())
        if chronology:
            write_table(drafts[chronology], derived.chronology_table())
    for problem in derived.problems[:_PROBLEMS_SHOWN]:
        note(f"  {problem}")
    note(f"Applied {derived.summary()}.")
