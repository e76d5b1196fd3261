"""Any result to a file, in the format that the file's extension names."""

import os
from pathlib import Path
from typing import Any

from urform.core.errors import InputError
from urform.core.table import Tabular
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats import newick, nexus, wordlists
from urform.formats.conversions import FilePath, as_path, explains_calls
from urform.formats.documents.writing import TYPESET_EXTENSIONS, write_grid
from urform.formats.frames import is_pandas, table_of
from urform.formats.output import output_file, write_text
from urform.formats.tables import TABLE_EXTENSIONS, write_table

_FIGURE_EXTENSIONS = (".svg", ".pdf", ".png")


@explains_calls
def write(
    words: Any, path: str | os.PathLike[str], *, wide: bool = False, mrbayes: bool = False, beast: bool = False
) -> None:
    """Write a word list or any other result, in the format that the extension names.

    - Any result with a table, or a data frame: .tsv, .csv, .xlsx, .docx, .tex.
    - A word list: also .cldf, .json, .nex.
    - An analysis: also .cldf and .json, for its words with their proto-forms.
    - Sound laws: also .txt, to be edited and read again.
    - A tree: .nwk, .nex, or as a figure.
    - A figure: .svg, .pdf, .png.

    `wide` gives a word list a column per language; `mrbayes` and `beast` write its NEXUS as those programs need it. The
    file that a word list was read from is not overwritten.
    """
    path = as_path(path)
    if is_pandas(words, "DataFrame"):
        # A plain table keeps the frame row for row; reading it would leave out rows with no word.
        is_plain = not wide and Path(path).suffix.lower() in TABLE_EXTENSIONS
        words = table_of(words) if is_plain else wordlists.read(words)
    if isinstance(words, Wordlist):
        with output_file(Path(path), [Path(words.source) if words.source else None]) as draft:
            write_words(words, draft, wide=wide, mrbayes=mrbayes, beast=beast)
    elif isinstance(words, Tree):
        write_tree(words, path)
    elif Path(path).suffix.lower() in wordlists.CLDF_EXTENSIONS and hasattr(words, "reconstruction"):
        from urform.publishing.paper import publish

        publish(words, path)
    elif isinstance(words, Tabular):
        _write_result(words, Path(path))
    elif hasattr(words, "savefig"):
        from urform.figures.style import save_figure

        save_figure(words, path)
    else:
        remedy = "Give a word list, a tree, laws, a figure, a data frame or a result with a table."
        raise InputError(f"A {type(words).__name__} cannot be written.", remedy)


def write_words(words: Wordlist, path: Path, *, wide: bool = False, mrbayes: bool = False, beast: bool = False) -> None:
    """For Word and LaTeX, the table of its cognate sets under their proto-forms."""
    if path.suffix.lower() in TYPESET_EXTENSIONS:
        from urform.publishing.set_table import set_table

        write_grid(set_table(words), path)
    else:
        wordlists.write(words, path, wide=wide, mrbayes=mrbayes, beast=beast)


def write_tree(tree: newick.TreeLike, path: FilePath) -> None:
    """Write NEXUS if the name ends in .nex, a figure if in .svg, .pdf or .png, and otherwise Newick."""
    tree, path = newick.as_tree(tree), as_path(path)
    extension = path.suffix.lower()
    if extension in _FIGURE_EXTENSIONS:
        from urform.figures.results import draw
        from urform.figures.style import save_figure

        save_figure(draw(tree), path)
    elif extension in wordlists.NEXUS_EXTENSIONS:
        from urform.formats.characters.nexus import trees_block

        write_text(path, nexus.nexus_text(nexus.taxa_block(list(tree.leaves)), trees_block(list(tree.leaves), [tree])))
    else:
        newick.write_tree(tree, path)


def _write_result(result: Tabular, path: Path) -> None:
    from urform.laws import Derivations, Laws

    if path.suffix.lower() == ".txt" and isinstance(result, Laws | Derivations):
        write_text(path, (result.annotated() if isinstance(result, Derivations) else result).text())
    else:
        write_table(path, result)
