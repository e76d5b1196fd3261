"""The proto-language's inventory and syllables."""

from collections.abc import Iterator
from itertools import pairwise

from urform.analysis.etymologies import starred
from urform.formats.documents.model import Block, Cell, Grid, Paragraph, form, gloss, joined
from urform.publishing.manuscript import Manuscript
from urform.reconstruct import ProtoForm, Reconstruction
from urform.sounds import sound
from urform.sounds.inventory_chart import inventory_charts
from urform.sounds.prosody import is_nucleus, syllable_starts

_SHORT_PLACES = {
    "bilabial": "bilab.",
    "labiodental": "lab.-dent.",
    "alveolar": "alv.",
    "postalveolar": "postalv.",
    "retroflex": "retr.",
    "alveolopalatal": "alv.-pal.",
    "palatal": "pal.",
    "pharyngeal": "phar.",
    "epiglottal": "epigl.",
    "glottal": "glot.",
}
_MOST_FULL_NAMES, _RARE = 6, 3


def inventory(paper: Manuscript) -> Iterator[Block]:
    found = paper.analysis.reconstruction
    marked = {
        own.sound: ("({})" if own.count < _RARE else "{}").format(starred(own.sound.split())) for own in found.system
    }
    if any(own.count < _RARE for own in found.system):
        yield Paragraph(f"A sound in brackets occurs fewer than {_RARE} times.")
    for rows, columns, cells in inventory_charts(marked):
        texts = {cell: [marked[token] for token in tokens] for cell, tokens in cells.items()}
        if columns == [""]:
            yield from (Paragraph(f"{row.capitalize()}: {', '.join(texts[row, ''])}.") for row in rows)
            continue
        is_wide, kind = len(columns) > _MOST_FULL_NAMES, sound(next(iter(cells.values()))[0]).kind
        header = ["", *(_SHORT_PLACES.get(name, name) if is_wide else name for name in columns)]
        body = [[row, *(" ".join(texts.get((row, column), ())) for column in columns)] for row in rows]
        yield Grid(header, body, f"The {kind}s of {paper.names.proto_language}.", splits=False)
    if shapes := _syllable_shapes(found):
        yield shapes
    if found.system.stress:
        yield Paragraph(f"Stress is {found.system.stress}.")


def _syllable_shapes(found: Reconstruction) -> Grid | None:
    forms: dict[str, list[ProtoForm]] = {}
    for own in sorted(found, key=lambda own: (-own.confidence, own.tokens)):
        for start, stop in pairwise([0, *syllable_starts(own.tokens), len(own.tokens)]):
            sounds = (token for token in own.tokens[start:stop] if sound(token).kind in ("consonant", "vowel"))
            forms.setdefault("".join("V" if is_nucleus(token) else "C" for token in sounds), []).append(own)
    rows: list[list[Cell]] = [
        [
            shape,
            len(own),
            joined([form(starred(e.tokens)), " ", gloss(found.concept(e))] for e in [*dict.fromkeys(own)][:3]),
        ]
        for shape, own in sorted(forms.items(), key=lambda item: (-len(item[1]), item[0]))
        if shape
    ]
    caption = "Syllable shapes. A vowel that is written as one segment is one V, long or short."
    return Grid(["Shape", "Syllables", "Examples"], rows, caption) if rows else None
