"""The proto-language's sounds, and what became of each."""

from collections.abc import Iterator

from urform.formats.documents.model import Block, Grid, Paragraph
from urform.publishing.manuscript import Manuscript
from urform.sounds import sound
from urform.sounds.inventory_chart import inventory_charts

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
_MOST_FULL_NAMES = 6


def inventory(paper: Manuscript) -> Iterator[Block]:
    counts = paper.analysis.reconstruction.inventory()
    for rows, columns, cells in inventory_charts(token for token, _ in counts.most_common()):
        texts = {cell: [f"*{token}" for token in tokens] for cell, tokens in cells.items()}
        if columns == [""]:
            yield from (Paragraph(f"{row.capitalize()}: {', '.join(texts[row, ''])}.") for row in rows)
            continue
        is_wide, kind = len(columns) > _MOST_FULL_NAMES, sound(next(iter(cells.values()))[0]).kind
        header = ["", *(_SHORT_PLACES.get(name, name) if is_wide else name for name in columns)]
        body = [[row, *(" ".join(texts.get((row, column), ())) for column in columns)] for row in rows]
        yield Grid(header, body, f"The {kind}s of {paper.names.proto_language}.", splits=False)
