from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from urform.cli.donors import AS_IT_IS, FamilyReading
from urform.cli.options import Chronology, Correspondences, Known, Stress, TreeFile, Words


def command(
    words: Words,
    /,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    ancestor: str | None = None,
    tree: TreeFile = None,
    known: Known = None,
    laws: Path | None = None,
    correspondences: Correspondences = None,
    stress: Stress = None,
    strictness: float = 1.0,
    chronology: Chronology = None,
    reading: FamilyReading = AS_IT_IS,
) -> None:
    """Find the ordered sound laws that lead from the proto-forms to each daughter.

    Example: `urform laws polynesian_etyma.tsv --ancestor Proto -o laws.txt`

    Parameters
    ----------
    output
        The text file to write the laws to.
    ancestor
        The language that holds the proto-forms; without one, they are reconstructed.
    laws
        A file of your own laws. They stay, and the rest are found around them.
    strictness
        Above 1 for fewer laws, below 1 for more.
    """
    from urform.analysis.api import find_sound_laws
    from urform.core.errors import OutputError, Place
    from urform.core.progress import note
    from urform.formats.output import output_files, write_text
    from urform.formats.tables import write_table

    if output.suffix.lower() in (".tsv", ".csv", ".xlsx"):
        remedy = "End its name in .txt. `urform derive --evidence` makes a table of the laws."
        raise OutputError("Laws are written as text.", remedy, Place(output))
    with output_files([output, chronology], [words, tree, laws, correspondences]) as drafts:
        listed = reading.read(words)
        found = find_sound_laws(
            listed,
            ancestor=ancestor,
            tree=tree,
            known=known,
            laws=laws,
            correspondences=correspondences,
            stress=stress,
            strictness=strictness,
        )
        write_text(drafts[output], found.annotated().text())
        if chronology:
            write_table(drafts[chronology], found.chronology_table())
    note(f"Wrote {found.summary()}.")
