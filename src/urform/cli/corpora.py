from pathlib import Path

from urform.cli.options import OutputFolder
from urform.core.progress import counted, listed, note
from urform.texts.corpora.comparison import LIST_SIZE, THRESHOLD


def command(
    texts: list[Path],
    /,
    *,
    output: OutputFolder,
    profile: Path | None = None,
    size: int = LIST_SIZE,
    threshold: float = THRESHOLD,
) -> None:
    """Measure the distances between languages from their raw text.

    Example: `urform corpora text_spanish.txt text_portuguese.txt text_italian.txt text_french.txt -o compared`

    Parameters
    ----------
    texts
        A plain text file for each language, named after it, or a folder of them.
    profile
        An orthography profile for all texts, or a folder with one for each that needs it, named like the text.
    size
        How many of each language's commonest words are searched for cognates.
    threshold
        The greatest cost, per sound, between two words that count as cognates.
    """
    from urform.figures.corpora import plot_list_sizes, plot_neighbours
    from urform.figures.style import save_figure
    from urform.figures.trees import tree_figure
    from urform.formats.newick import write_tree
    from urform.formats.output import output_folder
    from urform.formats.profiles import profiles_for
    from urform.formats.running_text import corpus_files
    from urform.formats.tables import write_table
    from urform.texts.corpora import compare_corpora, read_corpora

    files = corpus_files(texts)
    with output_folder(output, [*files.values(), profile]) as drafts:
        profiles = profiles_for(list(files), profile) if profile else {}
        found = compare_corpora(read_corpora(*files.values()), profiles=profiles, size=size, threshold=threshold)
        tables = {"pairs": found, "sce": found.sce, "ccd": found.ccd, "pdc": found.pdc}
        tables |= {"neighbours": found.neighbours(), "sizes": found.sizes(), "cognates": found.cognates()}
        for name, table in tables.items():
            write_table(drafts / f"{name}.tsv", table)
        tree = found.tree()
        write_tree(tree, drafts / "tree.nwk")
        save_figure(tree_figure(tree, title="Similarity of the texts, inherited or borrowed"), drafts / "tree.svg")
        save_figure(plot_neighbours(found), drafts / "neighbours.svg")
        save_figure(plot_list_sizes(found), drafts / "sizes.svg")
    closest = listed(f"{a}–{b}" for a, b, *_ in found.table().rows[:3])
    note(f"Compared {counted(len(files), 'language')}. The closest: {closest}.")
