from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from urform.cli.donors import AS_IT_IS, FamilyReading
from urform.cli.options import Known, Output, TreeFile, Words
from urform.core.errors import InputError
from urform.core.progress import counted, note

if TYPE_CHECKING:
    from urform.core.table import Tabular

Several = Annotated[tuple[str, ...], Parameter(consume_multiple=True, allow_repeating=True)]


def command(
    words: Words,
    /,
    *,
    output: Output,
    rows: Several = (),
    columns: Several = (),
    where: Several = (),
    span: int = 1,
    missing: bool = False,
    sites: bool = False,
    published: Path | None = None,
    misalignments: bool = False,
    tree: TreeFile = None,
    known: Known = None,
    reading: FamilyReading = AS_IT_IS,
) -> None:
    """Tabulate sound correspondences: the patterns across all languages, or a cross-table of some.

    Example: `urform correspondences polynesian.tsv --rows Proto --columns Hawaiian -o table.tsv`

    Parameters
    ----------
    rows
        Languages or proto-languages, such as Proto. Add :class, :position, :previous, :next or :TIER for those.
    columns
        As --rows.
    where
        Filters, such as Hawaiian=k,ʔ or "Hawaiian:next=front vowel".
    span
        Count runs of this many sites.
    missing
        Also count sites where some of the languages have no word.
    sites
        List the words behind each count.
    published
        A table of correspondences, a column per language, to check against the data.
    misalignments
        List the sounds that seem misaligned.
    """
    from urform.analysis.cross_tables import Comparanda
    from urform.analysis.study import Study
    from urform.correspondences import compare_published, find_misalignments, find_patterns, pivot
    from urform.correspondences.published import published_table
    from urform.formats.output import output_file
    from urform.formats.tables import read_sheets, write_table

    is_pivot = bool(rows or columns or where or sites or missing or span != 1)
    if is_pivot + bool(published) + misalignments > 1:
        raise InputError(
            "These options ask for different tables.", "Give --rows, --published or --misalignments alone."
        )
    with output_file(output, [words, tree, published, reading.profile]) as draft:
        data = Comparanda(Study.of(reading.read(words), tree=tree, known=known))
        result: Tabular
        if is_pivot:
            aligned = data.words_for([*rows, *columns, *where])
            table = pivot(aligned, rows=rows, columns=columns, where=where, span=span, missing=missing)
            result = table.occurrences() if sites else table
        elif published:
            claims = published_table(read_sheets(published), [*data.aligned.daughters.doculects, *data.ancestors])
            result = compare_published(data.words_for(claims.header), claims)
        else:
            result = (
                find_misalignments(data.aligned.daughters) if misalignments else find_patterns(data.aligned.daughters)
            )
        written = result.table()
        write_table(draft, written)
    note(f"Wrote {counted(len(written), 'row')} to {output}.")
    if where and not len(written):
        note(f"No site passes {' and '.join(where)}. Check the spelling of its sounds and features.")
