from urform.cli.options import Known, Output, TreeFile, Words
from urform.cli.reading import AS_IT_IS, Reading


def command(
    words: Words,
    /,
    *,
    output: Output,
    tree: TreeFile = None,
    known: Known = None,
    method: str = "",
    reading: Reading = AS_IT_IS,
) -> None:
    """Reconstruct the proto-form of each cognate set.

    Example: `urform reconstruct polynesian.tsv -o protoforms.tsv`
    """
    from urform.analysis.protoforms import find_protoforms
    from urform.formats.newick import read_tree
    from urform.formats.output import output_file
    from urform.formats.tables import write_table
    from urform.reconstruct import DEFAULT_METHOD

    with output_file(output, [words, tree]) as draft:
        given = read_tree(tree) if tree else None
        write_table(
            draft, find_protoforms(reading.read(words), tree=given, known=known, method=method or DEFAULT_METHOD)
        )
