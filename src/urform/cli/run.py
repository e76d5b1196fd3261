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
    method: str = "comparative",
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
    from urform.analysis.results import analyse
    from urform.formats.output import output_folder
    from urform.report.results import write_results

    with output_folder(output, [words, tree, laws, reading.profile]) as drafts:
        analysis = analyse(reading.read(words), tree=tree, known=known, laws=laws, method=method, seed=seed)
        write_results(analysis, drafts)
    note(f"{analysis.summary()}.")
    note(f"Open {output / 'report.html'} in a browser to read the results.")
