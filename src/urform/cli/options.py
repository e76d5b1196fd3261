"""Options that mean the same in every command."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

Words = Annotated[Path, Parameter(help="A word list: a table, a workbook, a CLDF dataset or a project.")]
Output = Annotated[Path, Parameter(name=["--output", "-o"], help="The file to write; its extension gives the format.")]
OutputFolder = Annotated[Path, Parameter(name=["--output", "-o"], help="The folder to write to.")]
TreeFile = Annotated[Path | None, Parameter(name="--tree", help="A Newick tree; without one, it is inferred.")]
Known = Annotated[str | None, Parameter(name="--known", help="The language that holds proto-forms already settled.")]
Correspondences = Annotated[
    Path | None,
    Parameter(
        name="--correspondences",
        help="Your decisions about the sound system: an edited phonemes.tsv, questions.tsv or correspondences.tsv.",
    ),
]
Stress = Annotated[
    Literal["initial", "final", "penultimate", "antepenultimate", "weight"] | None,
    Parameter(name="--stress", help="Where the stress fell in proto-forms that mark none. `weight` is Latin's rule."),
]
Chronology = Annotated[
    Path | None, Parameter(name="--chronology", help="Also write a table of the orders of laws that the words prove.")
]
Seed = Annotated[int, Parameter(name="--seed", help="The same seed gives the same result.")]
