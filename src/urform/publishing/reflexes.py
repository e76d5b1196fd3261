"""The table of reflexes, and the evidence for each phoneme."""

from collections.abc import Iterator, Sequence

from urform.analysis.etymologies import starred
from urform.core.progress import counted
from urform.formats.documents.model import Block, Cell, Grid, Heading, Paragraph, Text, form, joined
from urform.publishing.languages import filled_grid
from urform.publishing.manuscript import Manuscript
from urform.reconstruct.system.results import Correspondence, Phoneme, shown

_MOST_CORRESPONDENCES, _EXAMPLES, _WITNESSES = 8, 2, 4
_MOST_COLUMNS, _LEAST_RIVAL = 8, 0.1


def reflexes(paper: Manuscript) -> Iterator[Block]:
    system, names = paper.analysis.reconstruction.system, paper.names
    if not system.phonemes:
        return
    rows = [
        [starred(own.sound.split()), *(own.cell(name).replace("; ", ";\n") for name in names.tree.leaves)]
        for own in system
    ]
    caption = "The reflexes of each phoneme. The usual one comes first; one in brackets has no known condition."
    yield Grid(["", *map(names.short.__getitem__, names.tree.leaves)], rows, caption, splits=False)
    for phoneme in system:
        yield Heading(starred(phoneme.sound.split()))
        yield Paragraph(_about(paper, phoneme), "lead")
        if phoneme.correspondences:
            yield _correspondences(paper, phoneme.correspondences[:_MOST_CORRESPONDENCES])
        for contrast in phoneme.contrasts:
            pair = joined(map(paper.etymon, contrast.cogids), " against ")
            merged = paper.names.abbreviated(contrast.merged_in)
            yield Paragraph([f"It contrasts with *{contrast.other}, which has a like reflex in {merged}: ", pair, "."])
    if system.added:
        yield Heading("Recurrent, but not inherited")
        yield _correspondences(paper, system.added[:_MOST_CORRESPONDENCES])


def _about(paper: Manuscript, phoneme: Phoneme) -> str:
    rivals = [f"*{shown(text)} ({share:.0%})" for text, share in phoneme.alternatives if share >= _LEAST_RIVAL]
    further = len(phoneme.correspondences) - _MOST_CORRESPONDENCES
    sentences = [
        f"It occurs {'once' if phoneme.count == 1 else counted(phoneme.count, 'time')}.",
        f"Its value is {phoneme.probability:.0%} likely, beside {', '.join(rivals)}." * bool(rivals),
        f"The table leaves out {counted(further, 'rarer correspondence')}." * (further > 0),
        paper.note("phoneme", phoneme.sound),
    ]
    return " ".join(filter(None, sentences))


def _correspondences(paper: Manuscript, found: Sequence[Correspondence]) -> Grid:
    """With a column for each language where they fit, and otherwise the languages after each reflex."""
    names, columns = paper.names, dict[str, list[Cell]]()
    if len(names.tree.leaves) <= _MOST_COLUMNS:
        for name in names.tree.leaves:
            columns[names.short[name]] = [shown(own.reflexes[name]) if name in own.reflexes else " " for own in found]
    else:
        columns["Reflexes"] = [
            "; ".join(f"{shown(sound)}:\xa0{paper.names.abbreviated(held)}" for sound, held in _by_reflex(own))
            for own in found
        ]
    columns["Context"] = [own.context for own in found]
    columns["Sets"] = [len(own.cogids) for own in found]
    columns["Examples"] = [joined((_example(paper, own, c) for c in own.cogids[:_EXAMPLES]), "\n") for own in found]
    return filled_grid(columns)._replace(splits=False)


def _by_reflex(correspondence: Correspondence) -> list[tuple[str, list[str]]]:
    held: dict[str, list[str]] = {}
    for name, sound in correspondence.reflexes.items():
        held.setdefault(sound, []).append(name)
    return sorted(held.items(), key=lambda item: (-len(item[1]), item[0]))


def _example(paper: Manuscript, correspondence: Correspondence, cogid: int) -> Text:
    """The etymon, with a word for each of the different reflexes: a regular one if there is any."""
    entry = paper.entries.etymologies[paper.entries.numbers[cogid] - 1]
    ranked = sorted(entry.reflexes, key=lambda word: bool(word.expected or word.loan or word.irregular))
    best = (
        next((word for word in ranked if word.language in held and sound.strip("-") in word.segments), None)
        for sound, held in _by_reflex(correspondence)
    )
    words = ([paper.names.short[word.language], "\xa0", form(word.form)] for word in filter(None, best))
    return joined([paper.etymon(cogid), joined(list(words)[:_WITNESSES])], ": ")
