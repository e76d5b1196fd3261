"""Documents for Word. Everything is set by named styles, so that a journal's template can take over."""

import io
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.enum.section import WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor
from lxml import etree

from urform.formats.delimited import INVISIBLE
from urform.formats.documents.fitting import GUTTER, Panel, label_width, panels
from urform.formats.documents.model import (
    TEXT_WIDTH,
    Block,
    Cell,
    Document,
    Entry,
    Figure,
    Grid,
    Heading,
    Listing,
    Paragraph,
    Span,
    spans,
)
from urform.formats.workbooks import NO_DATE, undated

#: It has the whole IPA, and comes with Word on every system.
FONT = "Times New Roman"
_TABLE_SIZE, _ENTRY_SIZE, _TWIPS = 9, 10, 20
# In points: the size, the space before and after, the left indent and how far the first line hangs; keep with next.
_PARAGRAPHS = {
    "Normal": (11, 0, 0, 0, 0, False),
    "Body Text": (11, 3, 6, 0, 0, False),
    "Lead": (11, 0, 4, 0, 0, True),
    "Title": (20, 0, 6, 0, 0, True),
    "Subtitle": (11, 0, 12, 0, 0, False),
    "Heading 1": (15, 20, 6, 0, 0, True),
    "Heading 2": (12, 14, 4, 0, 0, True),
    "Heading 3": (11, 10, 3, 0, 0, True),
    "Caption": (_TABLE_SIZE, 8, 4, 0, 0, True),
    "Table Text": (_TABLE_SIZE, 1, 1, 0, 0, False),
    "Table Heading": (_TABLE_SIZE, 2, 2, 0, 0, True),
    "Spacer": (4, 0, 0, 0, 0, False),
    "Headline": (_ENTRY_SIZE, 8, 1, 10, 10, True),
    "Subgroup": (_ENTRY_SIZE, 1, 0, 15, 10, True),
    "Reflex": (_ENTRY_SIZE, 0, 0, 10, 0, False),
    "Remark": (_TABLE_SIZE, 1, 0, 10, 0, False),
    "Indexed": (_TABLE_SIZE, 0, 0, 9, 9, False),
    "Reference": (11, 0, 3, 22, 22, False),
}
_SPANS: dict[str, dict[str, object]] = {
    "Form": {"italic": True, "no_proof": True},
    "Headword": {"italic": True, "bold": True, "no_proof": True},
    "Gloss": {},
    "Italic": {"italic": True},
    "Bold": {"bold": True},
    "Small": {"size": Pt(8.5)},
    "Cited": {"size": Pt(8.5), "italic": True, "no_proof": True},
}
_RULE = '<w:{} w:val="single" w:sz="{}" w:space="0" w:color="000000"/>'
_MARGIN = f'w:w="{round(GUTTER / 2 * _TABLE_SIZE * _TWIPS)}" w:type="dxa"'
_TABLE_STYLE = f"""<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="Ruled"><w:name w:val="Ruled"/>
<w:tblPr><w:tblBorders>{_RULE.format("top", 8)}{_RULE.format("bottom", 8)}</w:tblBorders>
<w:tblCellMar><w:left {_MARGIN}/><w:right {_MARGIN}/></w:tblCellMar></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders>{_RULE.format("bottom", 4)}</w:tcBorders></w:tcPr></w:tblStylePr>
</w:style>"""


def word_bytes(document: Document) -> bytes:
    """The body is written as XML and parsed once: python-docx would take a minute to add a large dictionary."""
    file = docx.Document()
    _set_styles(file, document.font or FONT)
    _set_page(file)
    about = file.core_properties
    about.title, about.author, about.comments = INVISIBLE.sub("", document.title)[:255], "", ""
    about.created = about.modified = NO_DATE
    writer = _Writer(file)
    titles = ((document.title, "Title"), (document.subtitle, "Subtitle"))
    body = [_paragraph(_runs(text), style) for text, style in titles if text]
    body += (xml for block in document.blocks() for xml in writer.block(block))
    for start in range(0, len(body), 200):  # lxml moves a small tree much faster than a large one
        for element in list(parse_xml(f"<w:body {nsdecls('w', 'r')}>{''.join(body[start : start + 200])}</w:body>")):
            writer.last_section.addprevious(element)
    file.save(archive := io.BytesIO())
    return undated(archive)


def _set_styles(file: Any, font: str) -> None:
    for name, (size, before, after, indent, hanging, keeps) in _PARAGRAPHS.items():
        if name in file.styles:
            style = file.styles[name]
            for themed in style.element.xpath("w:rPr | w:pPr/w:pBdr"):  # the template's colours, fonts and rules
                themed.getparent().remove(themed)
        else:
            style = file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = None if name == "Normal" else file.styles["Normal"]
        style.font.size, style.font.bold = Pt(size), "Heading" in name or None
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.keep_with_next = Pt(before), Pt(after), keeps
        layout.left_indent, layout.first_line_indent, layout.line_spacing = Pt(indent), Pt(-hanging), 1.0
    file.styles["Normal"].font.name = INVISIBLE.sub("", font)
    file.styles["Normal"].font.color.rgb = RGBColor(0, 0, 0)
    for name, features in _SPANS.items():
        style = file.styles.add_style(name, WD_STYLE_TYPE.CHARACTER)
        for feature, value in features.items():
            setattr(style.font, feature, value)
    file.styles.element.append(parse_xml(_TABLE_STYLE))


def _set_page(file: Any) -> None:
    section = file.sections[0]
    section.page_width, section.page_height, section.start_type = Cm(21), Cm(29.7), WD_SECTION.CONTINUOUS
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Cm(2.5)
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer.paragraph_format.element.append(parse_xml(_field("PAGE", 1).replace(" ", f" {nsdecls('w')} ", 1)))


class _Writer:
    def __init__(self, file: Any) -> None:
        self.file, self.last_section = file, file.element.body.find(qn("w:sectPr"))
        self.tables, self.figures, self.bookmarks = count(1), count(1), count(1)

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(text, level):
                yield _paragraph(_runs(text), f"Heading{level}")
            case Paragraph():
                yield _styled(block)
            case Entry(anchor, (first, *others)):
                number = next(self.bookmarks)
                mark = f'<w:bookmarkStart w:id="{number}" w:name="{_bookmark(anchor)}"/>'
                mark += f'<w:bookmarkEnd w:id="{number}"/>'
                yield _styled(first, mark) + "".join(map(_styled, others))
            case Grid():
                yield from self._grid(block)
            case Figure():
                yield from self._figure(block)
            case Listing(columns=columns):
                blocks = block.blocks()
                if any(isinstance(own, Entry) for own in blocks):
                    layout, room = self.file.styles["Reflex"].paragraph_format, 0.9 * _ENTRY_SIZE * label_width(blocks)
                    layout.left_indent, layout.first_line_indent = Pt(10 + room), Pt(-room)
                yield self._section_end(1)
                yield from (xml for own in blocks for xml in self.block(own))
                yield self._section_end(columns)

    def _section_end(self, columns: int) -> str:
        section = parse_xml(etree.tostring(self.last_section))
        section.find(qn("w:cols")).attrib.update({qn("w:num"): str(columns), qn("w:space"): "400"})
        etree.cleanup_namespaces(section)
        return _paragraph("", "Spacer", etree.tostring(section, encoding="unicode"))

    def _grid(self, grid: Grid) -> Iterator[str]:
        number = next(self.tables) if grid.caption else 0
        for at, panel in enumerate(panels(grid, TEXT_WIDTH / _TABLE_SIZE)):
            if grid.caption:
                yield _caption("Table", number, "" if at else grid.caption)
            widths = [int(share * TEXT_WIDTH * _TWIPS) for share in panel.widths]
            layout = f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
            look = '<w:tblLook w:val="0020" w:firstRow="1"/>'
            columns = "".join(f'<w:gridCol w:w="{own}"/>' for own in widths)
            rows, kept = _row(panel.header, panel, widths, is_header=True), (len(panel.rows) - 1) * panel.is_short
            rows += "".join(_row(row, panel, widths, keeps=index < kept) for index, row in enumerate(panel.rows))
            properties = f'<w:tblPr><w:tblStyle w:val="Ruled"/>{layout}{look}</w:tblPr>'
            yield f"<w:tbl>{properties}<w:tblGrid>{columns}</w:tblGrid>{rows}</w:tbl>" + _paragraph("", "Spacer")

    def _figure(self, figure: Figure) -> Iterator[str]:
        number = next(self.figures)
        for at, drawing in enumerate(figure.drawings):
            picture = self.file.part.new_pic_inline(io.BytesIO(figure.png(drawing)), Pt(drawing.width))
            picture.docPr.attrib.update({"id": str(next(self.bookmarks)), "descr": INVISIBLE.sub("", figure.caption)})
            yield _caption("Figure", number, "" if at else figure.caption)
            inline = etree.tostring(picture, encoding="unicode")
            yield _paragraph(f"<w:r><w:drawing>{inline}</w:drawing></w:r>", "BodyText")


def _row(
    cells: Sequence[Cell], panel: Panel, widths: Sequence[int], *, is_header: bool = False, keeps: bool = False
) -> str:
    style = "TableHeading" if is_header else "TableText"
    contents = (
        f'<w:tc><w:tcPr><w:tcW w:w="{own}" w:type="dxa"/></w:tcPr>'
        + _paragraph(_runs(cell), style, "<w:keepNext/>" * keeps + '<w:jc w:val="right"/>' * numeric)
        + "</w:tc>"
        for cell, own, numeric in zip(cells, widths, panel.numeric, strict=True)
    )
    return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * is_header}</w:trPr>{''.join(contents)}</w:tr>"


def _caption(kind: str, number: int, text: str) -> str:
    """Without a text, that of a continuation."""
    if not text:
        return _paragraph(_runs(f"{kind} {number}, continued"), "Caption")
    return _paragraph(_runs(f"{kind} ") + _field(f"SEQ {kind}", number) + _runs(f": {text}"), "Caption")


def _bookmark(anchor: str) -> str:
    return anchor.replace("-", "_")  # Word takes no hyphen


def _field(code: str, value: int) -> str:
    return f'<w:fldSimple w:instr="{code}">{_runs(value)}</w:fldSimple>'


def _styled(paragraph: Paragraph, start: str = "") -> str:
    label = paragraph.label and _run(Span(paragraph.label + " ")) + "<w:r><w:tab/></w:r>"
    style = "BodyText" if paragraph.style == "body" else paragraph.style.title()
    return _paragraph(start + label + _runs(paragraph.text), style)


def _paragraph(runs: str, style: str, properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'


def _runs(text: Cell) -> str:
    return "".join(map(_run, spans(text)))


@lru_cache(maxsize=4096)
def _run(span: Span) -> str:
    style = "" if span.style == "plain" else f'<w:rPr><w:rStyle w:val="{span.style.title()}"/></w:rPr>'
    lines = escape(INVISIBLE.sub("", span.text)).split("\n")
    run = f"<w:r>{style}" + "<w:br/>".join(f'<w:t xml:space="preserve">{line}</w:t>' for line in lines) + "</w:r>"
    return f'<w:hyperlink w:anchor="{_bookmark(span.link)}">{run}</w:hyperlink>' if span.link else run
