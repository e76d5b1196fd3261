from pathlib import Path

from urform.cli.options import Known, OutputFolder, Seed, TreeFile, Words
from urform.cli.reading import AS_IT_IS, Reading
from urform.core.progress import note


def command(
    words: Words,
    /,
    *,
    output: OutputFolder,
    tree: TreeFile = None,
    known: Known = None,
    laws: Path | None = None,
    method: str | None = None,
    seed: Seed = 0,
    reading: Reading = AS_IT_IS,
) -> None:
    """Do the whole comparative method: cognates, alignments, correspondences, a tree, proto-forms and sound laws.

    Judgements and alignments in the input are kept. Read the results in report.html.

    Example: `urform run polynesian.tsv -o out`

    Parameters
    ----------
    laws
        Sound laws of your own, around which the others are found.
    method
        The method of reconstruction, as in `urform reconstruct`.
    """
    from urform.analysis.projects import with_settled
    from urform.analysis.run import analyse
    from urform.formats.newick import read_tree
    from urform.formats.output import output_folder
    from urform.laws import read_laws
    from urform.reconstruct import DEFAULT_METHOD
    from urform.report.results import write_results

    with output_folder(output, [words, tree, laws, reading.profile]) as drafts:
        listed, settled = with_settled(reading.read(words), known=known, fresh=reading.fresh)
        analysis = analyse(
            listed,
            tree=read_tree(tree) if tree else settled.tree,
            known=settled.known,
            laws=read_laws(laws) if laws else settled.laws,
            method=method or DEFAULT_METHOD,
            seed=seed,
        )
        write_results(analysis, drafts)
    note(f"{analysis.summary()}.")
    note(f"Open {output / 'report.html'} in a browser to read the results.")
