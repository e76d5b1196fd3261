"""Documents as one HTML page, with no script, that reads on a phone and prints whole."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import count

from urform.formats.documents.fitting import Panel, label_width, panels
from urform.formats.documents.model import (
    TEXT_WIDTH,
    Block,
    Cell,
    Document,
    Drawing,
    Entry,
    Figure,
    Grid,
    Heading,
    Listing,
    Paragraph,
    Span,
    spans,
)

_ROOM = TEXT_WIDTH / 9
_TAGS = {"form": "i", "italic": "i", "headword": "b", "bold": "b", "small": "small", "cited": "i", "gloss": "span"}


def html_document(document: Document) -> str:
    writer, parts = HtmlWriter(), list(enumerate(document.parts, 1))
    font = re.sub(r"[^\w -]", "", document.font)
    lines = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">',
        f"<title>{escape(document.title)}</title>",
        f"<style>{style_sheet('page')}{style_sheet('entries')}{font and f':root {{ --chosen: {font!r}; }}'}</style>",
        f"</head>\n<body>\n<header><h1>{escape(document.title)}</h1><p>{escape(document.subtitle)}</p>",
        "<nav>",
        *(f'<a href="#part{number}">{escape(part.title)}</a>' for number, part in parts),
        "</nav></header>",
    ]
    for number, part in parts:
        lines.append(f'<section id="part{number}">\n<h2>{escape(part.title)}</h2>')
        lines += [*(line for block in part.blocks for line in writer.block(block)), "</section>"]
    return "\n".join([*lines, "</body>\n</html>\n"])


def style_sheet(name: str) -> str:
    return (files("urform.formats.documents") / f"{name}.css").read_text(encoding="utf-8")


class HtmlWriter:
    def __init__(self) -> None:
        self.tables, self.figures = count(1), count(1)

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(text, level):
                yield f"<h{level + 1}>{_text(text)}</h{level + 1}>"
            case Paragraph(text, style, label):
                labelled = label and f'<span class="label">{escape(label)}</span> '
                yield f'<p class="{style}">{labelled}{_text(text)}</p>'
            case Entry(anchor, paragraphs):
                yield f'<article id="{anchor}">'
                yield from (line for paragraph in paragraphs for line in self.block(paragraph))
                yield "</article>"
            case Grid(caption=caption):
                number = next(self.tables) if caption else 0
                for at, panel in enumerate(panels(block, _ROOM)):
                    yield from _table(panel, caption and _caption("Table", number, caption, at))
            case Figure(caption, drawings):
                number = next(self.figures)
                for at, drawing in enumerate(drawings):
                    yield f"<figure>{_caption('Figure', number, caption, at)}{_svg(drawing)}</figure>"
            case Listing(columns=columns):
                blocks = block.blocks()
                yield f'<div class="listing" style="--columns: {columns}; --label: {label_width(blocks):.1f}em">'
                yield from (line for own in blocks for line in self.block(own))
                yield "</div>"


def _caption(kind: str, number: int, text: str, at: int) -> str:
    return f"<figcaption>{kind} {number}{', continued' if at else ': ' + escape(text)}</figcaption>"


def _table(panel: Panel, caption: str) -> Iterator[str]:
    def row(cells: Sequence[Cell], tag: str) -> str:
        starts = (f'<{tag} class="number">' if numeric else f"<{tag}>" for numeric in panel.numeric)
        return "<tr>" + "".join(f"{start}{_text(c)}</{tag}>" for start, c in zip(starts, cells, strict=True)) + "</tr>"

    whole = sum(panel.widths)
    yield f'<figure>{caption}<table style="width: {whole * _ROOM:.1f}em">'
    yield "".join(f'<col style="width: {share / whole:.1%}">' for share in panel.widths)
    yield f"<thead>{row(panel.header, 'th')}</thead>"
    yield from (row(cells, "td") for cells in panel.rows)
    yield "</table></figure>"


def _svg(drawing: Drawing) -> str:
    path = "".join("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*line) for line in drawing.lines)
    labels = "".join(
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}">{escape(text)}</text>'
        for x, y, text, size in drawing.labels
    )
    box = f'viewBox="0 0 {drawing.width:.1f} {drawing.height:.1f}" style="width: {drawing.width / 11:.1f}em"'
    return f'<svg {box}><path d="{path}"/>{labels}</svg>'


def _text(text: Cell) -> str:
    return "".join(map(_span, spans(text)))


def _span(span: Span) -> str:
    source = escape(span.text).replace("\n", "<br>")
    if tag := _TAGS.get(span.style):
        # A form in a script that runs from right to left must not reorder its neighbours.
        source = f'<{tag} class="{span.style}"{" dir=auto" * (span.style == "form")}>{source}</{tag}>'
    return f'<a href="#{span.link}">{source}</a>' if span.link else source
