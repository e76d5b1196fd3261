from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from urform.cli.reading import AS_IT_IS, Reading


def command(
    result: Path,
    gold: Path,
    /,
    *,
    ancestor: str | None = None,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    reading: Reading = AS_IT_IS,
) -> None:
    """Score a result against experts' judgements: B-cubed, column score or edit distance.

    Example: `urform cognates polynesian_etyma.tsv --fresh -o found.tsv`, then
    `urform evaluate found.tsv polynesian_etyma.tsv`

    Parameters
    ----------
    result
        What `cognates`, `align` or `reconstruct` wrote.
    gold
        The word list with the experts' judgements.
    ancestor
        Score proto-forms against the words of this language in the gold list.
    output
        Also save the scores as a table.
    """
    from urform.analysis.evaluation import evaluate, evaluate_protoforms
    from urform.formats.output import output_files
    from urform.formats.protoforms import read_protoforms
    from urform.formats.tables import write_table

    with output_files([output], [result, gold]) as drafts:
        if ancestor:
            evaluation = evaluate_protoforms(read_protoforms(result), reading.read(gold), ancestor)
        else:
            evaluation = evaluate(AS_IT_IS.read(result), reading.read(gold))
        if output:
            write_table(drafts[output], evaluation)
    for measure, value in evaluation.scores.items():
        print(f"{measure:<40}{value:7.4f}  over {evaluation.counts[measure]:,}")
