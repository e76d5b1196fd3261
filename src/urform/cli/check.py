from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from urform.cli.options import Words
from urform.cli.reading import AS_IT_IS, Reading


def command(
    words: Words,
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    reading: Reading = AS_IT_IS,
) -> None:
    """Show how a file is read: its coverage, each language's sounds, and every doubtful cell.

    Example: `urform check mayan_field_list.csv`

    Parameters
    ----------
    output
        A folder for the same as tables: languages.tsv, concepts.tsv and problems.tsv. For a table, also
        roles.tsv, which says what each row and column holds: correct it, and give it back with --roles.
    """
    from urform.formats.checking import check
    from urform.formats.output import output_folder
    from urform.formats.tables import write_table

    found = check(words, **vars(reading))
    print(found)
    if output:
        with output_folder(output, [words, reading.profile]) as drafts:
            tables = {"languages": found.languages, "concepts": found.concepts, "problems": found}
            if found.interpretation.roles and not reading.roles:
                tables["roles"] = found.interpretation.roles
            for name, table in tables.items():
                write_table(drafts / f"{name}.tsv", table)
