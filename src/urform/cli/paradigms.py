from pathlib import Path

from urform.cli.options import Output
from urform.core.errors import InputError, OutputError, Place
from urform.core.progress import counted, listed, note
from urform.texts.paradigms.paramor import LEAST_WORDS, SHORTEST_STEM, STEM_RATIO
from urform.texts.paradigms.segmentation import Method


def command(
    words: Path,
    /,
    *,
    output: Output,
    method: Method = "chains",
    classes: Path | None = None,
    answers: Path | None = None,
    word_list: bool = False,
    stem_ratio: float = STEM_RATIO,
    least_words: int = LEAST_WORDS,
    shortest_stem: int = SHORTEST_STEM,
) -> None:
    """Cut words into morphs, and find their inflection classes.

    Example: `urform paradigms simulated_words.tsv -o morphs.tsv --classes classes.tsv`

    Parameters
    ----------
    words
        A table with WORD and perhaps COUNT, a word per line, or raw text.
    method
        `chains` finds prefixes, compounds and chains of suffixes; `paramor` strips the suffixes of its classes.
    classes
        Also write the inflection classes to this table.
    answers
        Score the result against this table of WORD with SEGMENTS, MORPHEMES or LEMMA.
    word_list
        The input is a comparative word list: write it with `+` at the boundaries found in each language.
    stem_ratio
        For classes: the share of stems that must also take a further suffix.
    least_words
        For classes: the number of words that a set of suffixes must cover.
    shortest_stem
        For classes: the least number of letters in a stem.
    """
    from collections import Counter

    from urform.formats.output import output_files
    from urform.formats.tables import write_table
    from urform.texts import paradigms

    if word_list:
        if classes or answers:
            raise InputError("--classes and --answers are for the words of one language.", "Leave out --word-list.")
        _mark(words, output, method)
        return
    if classes and classes.resolve() == output.resolve():
        raise OutputError("The classes would overwrite the morphs.", "Give --classes another name.", Place(classes))
    with output_files([output, classes], [words, answers]) as drafts:
        counts, key = paradigms.read_word_counts(words), paradigms.read_analyses(answers) if answers else None
        found = None
        if classes or method == "paramor":
            found = paradigms.find_paradigms(
                counts, stem_ratio=stem_ratio, least_words=least_words, shortest_stem=shortest_stem
            )
            note(f"Found {counted(len(found), 'class', 'classes')} in {counted(found.schemes, 'scheme')}.")
            if classes:
                write_table(drafts[classes], found)
        morphs = paradigms.segment_words(counts, method=method, paradigms=found)
        write_table(drafts[output], morphs)
        scores = paradigms.score_segmentations(morphs, key).rows if key is not None else []
    endings = Counter("-" + word[cuts[-1] :].lower() for word, cuts in morphs.boundaries.items() if cuts)
    commonest = f" The commonest endings: {listed(ending for ending, _ in endings.most_common(8))}." if endings else ""
    note(f"Cut {endings.total():,} of {counted(len(morphs), 'word')}.{commonest}")
    for measure, count, precision, recall, f, deviation in scores:
        spread = "" if deviation is None else f" ± {deviation:.3f}"
        print(
            f"{measure} ({counted(count, 'word')}): precision {precision:.3f}, recall {recall:.3f}, F {f:.3f}{spread}"
        )


def _mark(words: Path, output: Path, method: Method) -> None:
    from urform.analysis.affixes import mark_affixes
    from urform.cli.reading import AS_IT_IS
    from urform.formats.output import output_file
    from urform.formats.wordlists import write

    with output_file(output, [words]) as draft:
        plain = AS_IT_IS.read(words)
        marked = mark_affixes(plain, method=method)
        write(marked, draft)
    changed = sum(before != after for before, after in zip(plain["TOKENS"], marked["TOKENS"], strict=True))
    note(f"Marked boundaries in {changed:,} of {counted(len(marked), 'word')}.")
