import functools
from contextlib import nullcontext

from urform.cli.donors import AS_IT_IS, FamilyReading
from urform.cli.options import Output, Words
from urform.cli.published import DEFAULTS, Published
from urform.cognates.methods import Method
from urform.core.errors import InputError


def command(
    words: Words,
    /,
    *,
    output: Output,
    method: Method = "learned",
    partial: bool = False,
    across_concepts: bool = False,
    by_laws: bool = False,
    threshold: float | None = None,
    published: Published = DEFAULTS,
    reading: FamilyReading = AS_IT_IS,
) -> None:
    """Find cognate sets. Judgements in the input are kept, and teach the rest.

    Example: `urform cognates polynesian.tsv -o cognates.tsv`

    Parameters
    ----------
    method
        `learned` is the most accurate; the others are published methods.
    partial
        Judge each morpheme, and write COGIDS.
    across_concepts
        Also join sets of different concepts, whose meanings have drifted.
    by_laws
        Find the sound laws too, and by them admit overlooked cognates and set aside loans within the family.
    threshold
        How alike the words of a set must be on average. Higher splits more.
    """
    from urform.cognates import find_cognates
    from urform.cognates.summary import summarise_sets
    from urform.core.progress import note
    from urform.formats.output import output_file, output_folder
    from urform.formats.wordlists import write

    published.check(method)
    if partial and across_concepts:
        raise InputError("Only whole words are compared across concepts.", "Leave out --partial.")
    if partial and by_laws:
        raise InputError("Only sets of whole words are revised by the laws.", "Leave out --partial.")
    inputs = [words, published.similarities]
    evidence = output_folder(published.evidence, inputs) if published.evidence else nullcontext()
    with output_file(output, inputs) as draft, evidence as drafts:
        measure = method if method == "learned" else functools.partial(published.measure, method, drafts)
        found = find_cognates(reading.read(words), method=measure, partial=partial, threshold=threshold)
        if across_concepts:
            from urform import dictionary

            found = dictionary.across_concepts(found)
        if by_laws:
            from urform.analysis.inheritance import check_inheritance

            checked = check_inheritance(found)
            found = checked.words
            note(f"By the laws: {checked.summary()}.")
        write(found, draft)
    note(summarise_sets(found, partial=partial))
