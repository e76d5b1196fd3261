"""The paragraph on the method: what the linguist decided, and what Urform suggested."""

from collections.abc import Iterator

import numpy as np

from urform import __version__
from urform.core.progress import counted
from urform.formats.documents.model import Block, Paragraph
from urform.publishing.manuscript import Manuscript
from urform.reconstruct.decisions import SoundDecisions


def method(paper: Manuscript) -> Iterator[Block]:
    analysis = paper.analysis
    study, found, derivations = analysis.study, analysis.reconstruction, analysis.derivations
    words = found.words
    compared = np.concatenate([np.zeros(0, int), *(form.aligned.words for form in found)])
    judged, aligned = (int((words.suggestion_mask(name)[compared] == 0).sum()) for name in ("COGID", "ALIGNMENT"))
    laws = sum(len(section.laws) for section in derivations.laws.sections)
    own_laws = sum(len(section.laws) for section in study.decided_laws.sections) if study.decided_laws else 0
    known, unit = sum(form.known for form in found), "morpheme" if "WORD_ID" in words else "word"
    sounds = SoundDecisions.of(study.words.settings.get("sounds")).summary()
    sentences = [
        f"The comparison was made with Urform {__version__}, by its method “{found.method}”.",
        "Here “given” is what came with the data or was decided by the author, and “suggested” what the program "
        "found around it.",
        f"{counted(len(compared), unit)} fall into {counted(len(found), 'cognate set')}.",
        f"Cognacy was {_share(judged, len(compared), unit)}, and the alignment {_share(aligned, len(compared), unit)}.",
        f"Words were also compared with those of {', '.join(study.donors)}, as possible loans." * bool(study.donors),
        "The tree was " + ("suggested, and its root is uncertain." if study.decided_tree is None else "given."),
        "The sound system was suggested" + (f", around what was given: {sounds}." if sounds else "."),
        f"The proto-form was {_share(known, len(found), 'set')}"
        + (f", with a mean confidence of {found.confidence:.0%}." if known < len(found) else "."),
        f"Of {counted(laws, 'sound law')}, {f'{own_laws:,}' if own_laws else 'none'} "
        f"{'were' if own_laws > 1 else 'was'} given.",
        f"The laws derive {derivations.share:.0%} of the reflexes exactly; since they were sought in these same "
        "words, that is a measure of fit and no independent test.",
    ]
    yield Paragraph(" ".join(filter(None, sentences)))


def _share(given: int, whole: int, unit: str) -> str:
    if given in (0, whole):
        return f"{'given' if given else 'suggested'} for every {unit}"
    return f"given for {counted(given, unit)} and suggested for {whole - given:,}"
