"""The files of an analysis."""

import os
from pathlib import Path

from urform.analysis.results import Analysis
from urform.formats import wordlists
from urform.formats.conversions import as_path, refusal
from urform.formats.newick import write_tree
from urform.formats.output import output_folder, write_text
from urform.formats.tables import write_table
from urform.report.analysis_page import write_report

RESULT_FILES = (
    "wordlist.tsv",
    "correspondences.tsv",
    "phonemes.tsv",
    "questions.tsv",
    "tree.nwk",
    "protoforms.tsv",
    "laws.txt",
    "affixes.tsv",
    "inheritance.tsv",
    "strata.tsv",
    "report.html",
)


def write_results(analysis: Analysis, folder: str | os.PathLike[str]) -> None:
    """Write `RESULT_FILES`, all or none."""
    if not isinstance(analysis, Analysis):
        raise refusal("analysis", analysis, "what urform.analyse returns")
    with output_folder(as_path(folder, "folder"), [Path(analysis.words.source)]) as drafts:
        for name in RESULT_FILES:
            write_result(analysis, drafts / name)


def write_result(analysis: Analysis, path: Path) -> None:
    """Write the result that the file's stem names. A table may have any of its formats' extensions."""
    writers = {
        "wordlist": lambda: wordlists.write(analysis.words, path),
        "correspondences": lambda: write_table(path, analysis.patterns),
        "phonemes": lambda: write_table(path, analysis.reconstruction.system),
        "questions": lambda: write_table(path, analysis.reconstruction.system.questions_table()),
        "tree": lambda: write_tree(analysis.tree, path),
        "protoforms": lambda: write_table(path, analysis.reconstruction),
        "laws": lambda: write_text(path, analysis.laws.text()),
        "affixes": lambda: write_table(path, analysis.affixes),
        "inheritance": lambda: write_table(path, analysis.inheritance),
        "strata": lambda: write_table(path, analysis.inheritance.strata_table()),
        "report": lambda: write_report(analysis, path),
    }
    writers[path.stem]()
