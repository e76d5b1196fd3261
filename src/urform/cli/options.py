"""Options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

Words = Annotated[Path, Parameter(help="A word list: a table, a workbook, a CLDF dataset or a project.")]
Output = Annotated[Path, Parameter(name=["--output", "-o"], help="The file to write; its extension gives the format.")]
OutputFolder = Annotated[Path, Parameter(name=["--output", "-o"], help="The folder to write to.")]
TreeFile = Annotated[Path | None, Parameter(name="--tree", help="A Newick tree; without one, it is inferred.")]
Known = Annotated[str | None, Parameter(name="--known", help="The language that holds proto-forms already settled.")]
Seed = Annotated[int, Parameter(name="--seed", help="The same seed gives the same result.")]
