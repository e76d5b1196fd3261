from pathlib import Path

from urform.cli.options import Output, TreeFile, Words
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
    tree: TreeFile = None,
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
    from contextlib import nullcontext

    from urform.analysis.sound_laws import derive_words
    from urform.core.errors import OutputError, Place
    from urform.core.progress import note
    from urform.formats.newick import read_tree
    from urform.formats.output import output_file
    from urform.formats.tables import write_table
    from urform.laws import read_laws

    if evidence and evidence.resolve() == output.resolve():
        raise OutputError("Both tables would have this name.", "Give --evidence another.", Place(output))
    inputs = [words, laws, tree]
    with output_file(output, inputs) as draft, output_file(evidence, inputs) if evidence else nullcontext() as second:
        given, rules = read_tree(tree) if tree else None, read_laws(laws)
        derived = derive_words(reading.read(words), rules, ancestor=ancestor, tree=given)
        write_table(draft, derived.table(steps=steps))
        if second:
            write_table(second, derived.laws_table())
    for problem in derived.problems[:_PROBLEMS_SHOWN]:
        note(f"  {problem}")
    note(f"Applied {derived.summary()}.")
