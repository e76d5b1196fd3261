from functools import partial
from typing import Literal

from urform.cli.donors import AS_IT_IS, FamilyReading
from urform.cli.options import Output, Words


def command(
    words: Words,
    /,
    *,
    output: Output,
    method: Literal["learned", "aline", "aline-local"] = "learned",
    reading: FamilyReading = AS_IT_IS,
) -> None:
    """Align each cognate set.

    Example: `urform align polynesian.tsv -o aligned.tsv`

    Parameters
    ----------
    method
        `learned` is the most accurate. `aline` is Kondrak's, on whole words or only where they match best.
    """
    from urform.align.aline import AlineSettings, aline_words
    from urform.align.wordlists import align_roots
    from urform.analysis.steps import with_alignments
    from urform.analysis.study import Study
    from urform.core.progress import note
    from urform.formats.output import output_file
    from urform.formats.wordlists import write

    by_aline = partial(aline_words, settings=AlineSettings(local=method == "aline-local"))
    with output_file(output, [words]) as draft:
        study = Study.of(reading.read(words))
        if method != "learned":
            study = study.with_words(study.words.without_suggestions("ALIGNMENT"))
        write(with_alignments(study, align_roots if method == "learned" else by_aline).words, draft)
    note(f"Wrote {output}.")
