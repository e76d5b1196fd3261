from collections import Counter
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from urform.cli.options import OutputFolder, TreeFile
from urform.core.errors import InputError
from urform.core.progress import counted, listed, note
from urform.formats.reading_options import DictionaryOptions

if TYPE_CHECKING:
    from urform.core.wordlist import Wordlist
    from urform.formats.dictionary_entries import Dictionary

_AS_THEY_ARE = DictionaryOptions()
_COMPARISONS, _DRAFT_PROFILES, _PROBLEMS_SHOWN = "comparisons.npz", "profiles", 3


def command(
    *dictionaries: Path,
    output: OutputFolder,
    method: Literal["learned", "kondrak"] = "learned",
    threshold: float | None = None,
    smallest: int = 2,
    embeddings: str | None = None,
    tree: TreeFile = None,
    confirmed: bool = False,
    lift: bool = False,
    reading: Annotated[DictionaryOptions, Parameter(name="*", group="Reading the dictionaries")] = _AS_THEY_ARE,
) -> None:
    """Find cognates in whole dictionaries, also where meanings have drifted, and compile a comparative dictionary.

    Run again with the same folder, it keeps your verdicts and compares only the dictionaries that have changed.

    Example: `urform dictionary tongan.sfm samoan.lift maori.tsv hawaiian.tsv -o comparative`

    Parameters
    ----------
    dictionaries
        Toolbox files, LIFT files, or tables of headwords and glosses, each named after its language.
    method
        `learned` is the more accurate; `kondrak` is that of Kondrak, Beck and Dilts.
    threshold
        How strong the links within a set must be, from 0 to 1. Higher proposes fewer.
    smallest
        The fewest words in a proposed set.
    embeddings
        A sentence model that relates glosses: a folder, or a name to download, such as Xenova/all-MiniLM-L6-v2.
    confirmed
        Put only the sets that you have confirmed into the dictionary.
    lift
        Also write each dictionary as LIFT, with the headwords as etymologies.
    """
    from dataclasses import replace

    from urform.analysis.comparative_dictionary import compile_dictionary, with_etymologies
    from urform.core.provenance import BOOKKEEPING, SET_COLUMNS
    from urform.core.table import Table
    from urform.dictionary import find_sets, sentence_encoder
    from urform.formats.array_files import read_arrays, write_arrays
    from urform.formats.dictionaries import dictionary_words, read_dictionaries
    from urform.formats.dictionary_project import PROJECT_NAME, save_candidates, with_verdicts
    from urform.formats.exports import restored
    from urform.formats.lift import write_lift
    from urform.formats.newick import read_tree
    from urform.formats.output import output_folder
    from urform.formats.profiles import file_stem
    from urform.formats.tables import write_table
    from urform.report.dictionary import write_dictionary

    if not dictionaries:
        raise InputError("No dictionary is named.", "Name two or more after `urform dictionary`.")
    project = output / PROJECT_NAME
    with output_folder(output, [*dictionaries, tree, reading.profile]) as drafts:
        sources, given_tree = read_dictionaries(dictionaries), read_tree(tree) if tree else None
        if len(sources) < 2:
            raise InputError(f"There is only 1 language ({sources[0].language}).", "Name a second dictionary.")
        words = dictionary_words(sources, reading)
        words = words.without_columns(*BOOKKEEPING, *SET_COLUMNS, "ALIGNMENT") if reading.fresh else restored(words)
        _tell_about(words, output / "problems.tsv")
        if not reading.profile and not reading.pronunciation:
            _draft_profiles(sources, drafts / _DRAFT_PROFILES, output / _DRAFT_PROFILES)
        words = words if reading.fresh else with_verdicts(words, project)
        earlier = None if reading.fresh else read_arrays(output / _COMPARISONS)
        encoder = sentence_encoder(embeddings) if embeddings else None
        found = find_sets(
            words, method=method, threshold=threshold, smallest=smallest, encoder=encoder, earlier=earlier
        )
        compiled = compile_dictionary(found.words, judged=words.ids[words.decided_cogids > 0].tolist(), tree=given_tree)
        headwords = {article.cogid: article.headword for article in compiled.articles}
        if confirmed:
            compiled = replace(compiled, articles=tuple(article for article in compiled.articles if article.confirmed))

        table = found.by_set()
        table = table.with_columns(PROTOFORM=(headwords.get(cogid, "") for cogid in table.cogids.tolist()))
        write_table(drafts / "sets.tsv", table.without_columns("CONCEPT").table())
        problems = [(p.kind, p.place.file, p.place.row, p.message) for p in words.problems]
        write_table(drafts / "problems.tsv", Table(["KIND", "FILE", "ROW", "PROBLEM"], problems))
        write_dictionary(compiled, drafts)
        write_arrays(drafts / _COMPARISONS, found.links.comparisons)
        for source in sources if lift else ():
            annotated = with_etymologies(source, found.words, compiled)
            write_lift(annotated, drafts / "lift" / f"{file_stem(source.language)}.lift")
    save_candidates(project, found.words, found.ranked, headwords)
    note(f"Found {counted(len(found.ranked), 'cognate set')}. Read them in {output / 'dictionary.html'}.")
    note(f"To judge them: urform open {project}")


def _tell_about(words: "Wordlist", problems_file: Path) -> None:
    sizes = Counter(words["DOCULECT"])
    note(f"Read {counted(len(words), 'entry', 'entries')}: {listed(f'{name} {n:,}' for name, n in sizes.items())}.")
    glossed = Counter(compress(words["DOCULECT"], words["GLOSS"]))
    if bare := [name for name, size in sizes.items() if 2 * glossed[name] < size]:
        note(f"  Most entries of {listed(bare)} have no gloss, and are compared by their sounds alone.")
    if loans := int((words.cogids < 0).sum()):
        note(f"  Marked as borrowed, and so not compared: {counted(loans, 'entry', 'entries')}.")
    # Nearly every Toolbox file has markers of its own, which would crowd out the problems that lose words.
    graver = sorted((p for p in words.problems if p.kind != "unknown marker"), key=lambda p: p.kind != "set aside")
    for problem in graver[:_PROBLEMS_SHOWN]:
        note(f"  {problem}")
    rest = [counted(len(graver) - _PROBLEMS_SHOWN, "more problem")] * (len(graver) > _PROBLEMS_SHOWN)
    if markers := len(words.problems) - len(graver):
        rest.append(f"{counted(markers, 'Toolbox marker')} outside MDF, left unread")
    if rest:
        note(f"  {problems_file} lists {' and '.join(rest)}.")


def _draft_profiles(sources: "list[Dictionary]", drafts: Path, folder: Path) -> None:
    """For the dictionaries that seem not to be in IPA. A draft that is already there may hold corrections."""
    from urform.formats.dictionaries import profile_draft
    from urform.formats.profiles import file_stem, profile_table
    from urform.formats.tables import write_table

    spelled = []
    for source in sources:
        if graphemes := profile_draft(source):
            spelled.append(source.language)
            if not (folder / (name := f"{file_stem(source.language)}.tsv")).exists():
                write_table(drafts / name, profile_table(graphemes))
    if spelled:
        note(
            f"The headwords of {listed(spelled)} are read as IPA, but look like a practical spelling. "
            f"If they are, check the drafts in {folder}, and run this again with --profile {folder}."
        )
