from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import Parameter

from urform.cli.donors import AS_IT_IS, FamilyReading
from urform.cli.options import Correspondences, Known, OutputFolder, Seed, Stress, TreeFile, Words
from urform.core.progress import note

if TYPE_CHECKING:
    from urform.analysis.results import Analysis
    from urform.core.wordlist import Wordlist


@Parameter(name="*", group="The analysis")
@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """The keywords of `urform.analyse`, for `run` and `publish`.

    Parameters
    ----------
    laws
        Sound laws of your own, around which the others are found.
    method
        The method of reconstruction, as in `urform reconstruct`.
    """

    tree: TreeFile = None
    known: Known = None
    laws: Path | None = None
    correspondences: Correspondences = None
    stress: Stress = None
    method: str = "comparative"
    seed: Seed = 0

    @property
    def files(self) -> list[Path]:
        return [value for value in vars(self).values() if isinstance(value, Path)]

    def analyse(self, words: "Wordlist") -> "Analysis":
        from urform.analysis.results import analyse

        return analyse(words, **vars(self))


DEFAULTS = RunOptions()


def command(
    words: Words, /, *, output: OutputFolder, options: RunOptions = DEFAULTS, reading: FamilyReading = AS_IT_IS
) -> None:
    """Do the whole comparative method: cognates, alignments, correspondences, a tree, proto-forms and sound laws.

    Judgements and alignments in the input are kept. Read the results in report.html.

    Example: `urform run polynesian.tsv -o out`
    """
    from urform.formats.output import output_folder
    from urform.report.results import write_results

    with output_folder(output, [words, *options.files, reading.profile]) as drafts:
        analysis = options.analyse(reading.read(words))
        write_results(analysis, drafts)
    note(f"{analysis.summary()}.")
    note(f"Open {output / 'report.html'} in a browser to read the results.")
