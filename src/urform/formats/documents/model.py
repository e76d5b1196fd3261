"""What a document is made of. It holds plain text only: each writer escapes it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from urform.core.table import Table, cell_text

#: A4 within margins of 2.5 cm, in points.
TEXT_WIDTH = 453

#: `cited` is a form within small type.
SpanStyle = Literal["plain", "form", "headword", "gloss", "italic", "bold", "small", "cited"]
#: A `lead` stays on the page of the table that follows it.
ParagraphStyle = Literal["body", "lead", "headline", "subgroup", "reflex", "remark", "indexed", "reference"]


class Span(NamedTuple):
    text: str
    style: SpanStyle = "plain"
    link: str = ""  #: the anchor of an entry


Text: TypeAlias = "str | Span | Sequence[Text]"
Cell: TypeAlias = "Text | int | float"  #: a newline in it starts a line


class Heading(NamedTuple):
    text: Text
    level: int = 2  #: a part's own title has 1


class Paragraph(NamedTuple):
    text: Text
    style: ParagraphStyle = "body"
    label: str = ""  #: stands in a column of its own, before the text


class Entry(NamedTuple):
    """Paragraphs that belong together, and to which a span can link."""

    anchor: str
    paragraphs: Sequence[Paragraph]


class Grid(NamedTuple):
    header: Sequence[Text]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    keys: int = 1  #: the first columns, which are repeated if the table is split
    splits: bool = True  #: False to wrap the cells as far as they can before it is split

    @classmethod
    def of(cls, table: Table) -> "Grid":
        rows = [[cell if isinstance(cell, int | float) else cell_text(cell) for cell in row] for row in table.rows]
        return cls([cell_text(name) for name in table.header], rows)


class Label(NamedTuple):
    x: float
    y: float  #: of the baseline
    text: str
    size: float


class Drawing(NamedTuple):
    """In points from the top left."""

    width: float
    height: float
    lines: Sequence[tuple[float, float, float, float]]  #: level or upright, each from its top left end
    labels: Sequence[Label]


class Figure(NamedTuple):
    caption: str
    drawings: Sequence[Drawing]  #: each fits a page
    png: Callable[[Drawing], bytes]  #: for Word
    outline: str  #: the same as lines of text


class Listing(NamedTuple):
    """A long list: on a page it runs in columns, and in a workbook it is a table that can be sorted."""

    blocks: Callable[[], Sequence[Heading | Paragraph | Entry]]  #: a writer makes only the one that it needs
    grid: Callable[[], Grid]
    columns: int = 2


Block = Heading | Paragraph | Entry | Grid | Figure | Listing


class Part(NamedTuple):
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    title: str
    parts: Sequence[Part]
    subtitle: str = ""
    font: str = ""  #: the user's choice; each writer has a default with the IPA

    def blocks(self) -> Iterator[Block]:
        for part in self.parts:
            if part.title:
                yield Heading(part.title, 1)
            yield from part.blocks


def spans(text: Cell) -> list[Span]:
    """Flattened, with none that is empty, and with like neighbours joined."""
    found: list[Span] = []
    for piece in _pieces(text, []):
        span = piece if isinstance(piece, Span) else Span(piece)
        if found and (last := found[-1]).style == span.style and last.link == span.link:
            found[-1] = Span(last.text + span.text, span.style, span.link)
        elif span.text:
            found.append(span)
    return found


def plain(text: Cell) -> str:
    if isinstance(text, str):
        return text
    return "".join([piece if isinstance(piece, str) else piece.text for piece in _pieces(text, [])])


def _pieces(text: Cell, found: list[str | Span]) -> list[str | Span]:
    if isinstance(text, (str, Span)):
        found.append(text)
    elif isinstance(text, (int, float)):
        found.append(cell_text(text))
    else:
        for piece in filter(None, text):
            _pieces(piece, found)
    return found


def joined(pieces: Iterable[Text], separator: str = ", ") -> list[Text]:
    """Those that are not empty, with the separator between them."""
    return [part for piece in pieces if piece for part in (separator, piece)][1:]


def form(text: str) -> Span:
    return Span(text, "form")


def gloss(text: str) -> Text:
    return text and Span(f"‘{text}’", "gloss")
