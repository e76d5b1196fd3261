"""Documents and tables for XeLaTeX or LuaLaTeX."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from urform.formats.documents.fitting import GUTTER, WIDEST_WORD, Panel, label_width, panels, width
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
    plain,
    spans,
)

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {character: "{" + character + "}" for character in "[]*"}  # after \\ they would be its arguments
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {'"': r"\textquotedbl{}", "`": r"\textasciigrave{}"}
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")
    | {"\xa0": "~"}
)
# The marks that would join a second like them in a ligature are parted from it.
_SPECIAL = re.compile(rf"[{re.escape(''.join(map(chr, _ESCAPES)))}]|([-',])(?=\1)")
_GREEK_IN_IPA = "βθχλφ"  # a font may have these and no other Greek
_LONG_WORD = re.compile(r"([^ ]{11,})")
_BEYOND_LATIN = re.compile("[\u0370-\u03ff\u0530-\u1cff\u1f00-\u1fff\u2c00-\U0010ffff]")
#: The ems of a line at \footnotesize: in Urform's documents, and the fewest in LaTeX's standard classes.
_ROOM, _ROOM_ELSEWHERE = TEXT_WIDTH / 9, 39

_FONTS = ("Charis SIL", "Charis", "Doulos SIL", "Gentium Plus", "Noto Serif", "Times New Roman", "DejaVu Serif")
_SCRIPT_FONTS = {
    "CJK": ("Noto Serif CJK SC", "Noto Sans CJK SC", "Songti SC", "SimSun"),
    "Hangul": ("Noto Serif CJK KR", "Noto Sans CJK KR", "AppleMyungjo", "Malgun Gothic"),
}
# Those of fontspec's scripts whose letters join or change places.
_SHAPED: tuple[str, ...] = (
    "Arabic",
    "Bengali",
    "Devanagari",
    "Gujarati",
    "Gurmukhi",
    "Hebrew",
    "Kannada",
    "Khmer",
    "Lao",
)
_SHAPED += ("Malayalam", "Myanmar", "Oriya", "Sinhala", "Syriac", "Tamil", "Telugu", "Thai", "Tibetan")
_SPANS = {"form": r"\textit{%s}", "italic": r"\textit{%s}", "bold": r"\textbf{%s}", "small": r"\aside{%s}"}
_SPANS |= {"headword": r"\textbf{\textit{%s}}", "cited": r"\aside{\textit{%s}}"}
_HEADINGS = ("section", "subsection", "subsubsection")
_PREAMBLE = r"""% For XeLaTeX or LuaLaTeX. If letters are missing, name a font that has them in \setmainfont.
\documentclass[11pt,a4paper]{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{fontspec,booktabs,longtable,multicol}
\defaultfontfeatures[\rmfamily]{}% an apostrophe may be a letter, and stays as it was typed
\tracinglostchars=2
\hyphenpenalty=10000 % a hyphen in a form would be read as a boundary
\raggedright
\raggedbottom
\raggedcolumns
\pagestyle{myheadings}
\setcounter{secnumdepth}{0}
\setlength{\columnsep}{7mm}
\newlength{\labelroom}
\newcommand{\aside}[1]{{\fontsize{8.5}{10}\selectfont#1}}
\newcommand{\body}[1]{\par\smallskip#1\par\smallskip}
\newcommand{\lead}[1]{#1\par\nobreak}
\newcommand{\room}{\par\penalty0 \ifdim\dimexpr\pagegoal-\pagetotal<12\baselineskip\ifdim\pagetotal>0pt \newpage\fi\fi}
\newcommand{\entry}[1]{\par\addpenalty{-50}\addvspace{7pt}\leavevmode\markright{\upshape#1}}
\newcommand{\headline}[1]{\hangindent1em #1\par\nobreak}
\newcommand{\subgroup}[1]{\hangindent1.5em\hspace*{0.5em}#1\par\nobreak}
\newcommand{\reflex}[2]{\hangindent\dimexpr\labelroom+1em\relax\hspace*{1em}\sbox0{#1\ }%
  \ifdim\wd0>\labelroom#1\ \else\makebox[\labelroom][l]{#1}\fi#2\par}
\newcommand{\remark}[1]{{\leftskip1em\footnotesize#1\par}}
\newcommand{\indexed}[1]{\hangindent1em #1\par}
\newcommand{\reference}[1]{\hangindent2em #1\par\smallskip}
\DeclareRobustCommand{\script}[3]{{\iffontchar\font#2 \else#1\fi#3}}% another font, if the main one lacks the letters"""


def escape(text: str) -> str:
    """The text as LaTeX source that prints it and does nothing else."""
    return _SPECIAL.sub(lambda found: _ESCAPES.get(ord(found[0])) or found[0] + "{}", text)


def latex_table(grid: Grid) -> str:
    """A table to `\\input`, which breaks across pages and is split to the width of the text."""
    needs = r"% Needs \usepackage{booktabs,longtable,fontspec}, a font with the IPA, and XeLaTeX or LuaLaTeX."
    return "\n".join([needs, *_Writer(None).grid(grid, _ROOM_ELSEWHERE), ""])


def latex_document(document: Document) -> str:
    scripts: dict[str, str] = {}
    writer = _Writer(scripts)
    title = rf"\begin{{center}}{{\LARGE {writer.text(document.title)}\par}}\medskip {writer.text(document.subtitle)}"
    body = [line for block in document.blocks() for line in writer.block(block)]
    fonts = [_first_font(r"\setmainfont", (*filter(None, [document.font]), *_FONTS))]
    for script, command in scripts.items():
        usual = (f"Noto Serif {script}", f"Noto Sans {script}", "Noto Serif", "Arial Unicode MS", "DejaVu Sans")
        shaping = f"[Script={script}]" * (script in _SHAPED)
        chosen = _first_font(rf"\newfontfamily{command}{shaping}", _SCRIPT_FONTS.get(script, usual))
        fonts += [chosen, rf"\providecommand{command}{{}}"]
    start = [r"\begin{document}", r"\thispagestyle{plain}", title + r"\end{center}"]
    return "\n".join([_PREAMBLE, *fonts, *start, *body, r"\end{document}", ""])


def _first_font(command: str, names: tuple[str, ...]) -> str:
    def options(name: str) -> str:
        """SIL's fonts can keep an italic a apart from ɑ."""
        return "[ItalicFeatures={StylisticSet=5}]" * name.startswith(("Charis", "Gentium"))

    tests = (rf"\IfFontExistsTF{{{name}}}{{{command}{{{name}}}{options(name)}}}{{" for name in map(escape, names))
    return "%\n  ".join(tests) + "}" * len(names)


class _Writer:
    def __init__(self, scripts: dict[str, str] | None) -> None:
        #: Gains each script that the main font may lack, with the command for its own. None leaves fonts alone.
        self.scripts = scripts
        self.figures = 0
        self._span = cache(self._source)

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(text, level):
                yield r"\room"  # or a long table would leave its heading behind
                shown = self.text(text)
                marked = rf"\markright{{\upshape {shown}}}" * (level == 1)
                yield rf"\{_HEADINGS[level - 1]}{{{shown}}}{marked}"
            case Paragraph(text, style, label):
                yield f"\\{style}" + f"{{{self.text(label)}}}" * (style == "reflex") + f"{{{self.text(text)}}}"
            case Entry(_, paragraphs):
                head = next((span.text for span in spans(paragraphs[0].text) if span.style == "headword"), "")
                yield rf"\entry{{{self.text(head)}}}%"
                yield from (line for paragraph in paragraphs for line in self.block(paragraph))
            case Grid():
                yield from self.grid(block, _ROOM)
            case Figure(caption, drawings):
                self.figures += 1
                for at, drawing in enumerate(drawings):
                    said = f"Figure {self.figures}" + (", continued" if at else f": {caption}")
                    yield rf"\par\bigskip\parbox{{\linewidth}}{{\raggedright {self._picture(drawing)}"
                    yield rf"\par\smallskip\footnotesize {self.text(said)}}}\par\bigskip"
            case Listing(columns=columns):
                blocks = block.blocks()
                size = r"\small" if columns < 3 else r"\footnotesize"
                yield rf"\begin{{multicols}}{{{columns}}}{size}\setlength{{\labelroom}}{{{label_width(blocks):.1f}em}}"
                if columns > 2:  # a language's name must fit its column
                    yield r"\renewcommand{\large}{\footnotesize}"
                yield from (line for own in blocks for line in self.block(own))
                yield r"\end{multicols}"

    def grid(self, grid: Grid, room: float) -> Iterator[str]:
        yield rf"{{\footnotesize\setlength{{\tabcolsep}}{{{GUTTER / 2}em}}"
        for at, panel in enumerate(panels(grid, room)):
            columns = "".join(rf"p{{\dimexpr{share - 0.0005:.4f}\linewidth-2\tabcolsep}}" for share in panel.widths)
            header = [r"\toprule", self._row([Span(plain(name), "bold") for name in panel.header], panel, room)]
            # A longtable counts as a table even if it has no caption.
            uncounted = r"\addtocounter{table}{-1}" * bool(at or not grid.caption)
            caption = self.text(", continued" if at else f": {grid.caption}")
            yield r"\room" * bool(grid.caption and panel.is_short) + rf"{uncounted}\begin{{longtable}}[l]{{{columns}}}"
            if grid.caption:
                box = rf"\parbox[t]{{\linewidth}}{{\raggedright Table~\thetable{caption}\strut}}"
                yield rf"\multicolumn{{{len(panel.widths)}}}{{@{{}}l}}{{\rlap{{{box}}}}}\tabularnewline"
                yield from (*header, r"\midrule\endfirsthead")
            yield from (*header, r"\midrule\endhead\bottomrule\endfoot")
            is_tall = any("\n" in plain(cell) for row in panel.rows for cell in row)
            yield from (self._row(row, panel, room) + r"\addlinespace[2pt]" * is_tall for row in panel.rows)
            yield r"\end{longtable}"
        yield "}"

    def _row(self, cells: Sequence[Cell], panel: Panel, room: float) -> str:
        def cell(text: Cell, share: float, numeric: bool) -> str:
            wraps = "\n" in (bare := plain(text)) or width(bare) + GUTTER > share * room
            return (r"\raggedleft " if numeric else r"\raggedright " * wraps) + self.text(text)

        return " & ".join(map(cell, cells, panel.widths, panel.numeric)) + r" \tabularnewline"

    def _picture(self, drawing: Drawing) -> str:
        lines = [rf"\setlength{{\unitlength}}{{1pt}}\begin{{picture}}({drawing.width:.1f},{drawing.height:.1f})"]
        for left, top, right, bottom in drawing.lines:
            slope, length = ("1,0", right - left) if top == bottom else ("0,-1", bottom - top)
            lines.append(rf"\put({left:.1f},{drawing.height - top:.1f}){{\line({slope}){{{length:.1f}}}}}")
        for x, y, text, size in drawing.labels:
            font = rf"\fontsize{{{size:.1f}}}{{{size:.1f}}}\selectfont"
            lines.append(rf"\put({x:.1f},{drawing.height - y:.1f}){{{font} {self.text(text)}}}")
        return "\n".join([*lines, r"\end{picture}"])

    def text(self, text: Cell) -> str:
        return "".join(map(self._span, spans(text)))

    def _source(self, span: Span) -> str:
        lines = (r"\penalty900{}".join(map(self._letters, _pieces(line))) for line in span.text.split("\n"))
        return _SPANS.get(span.style, "%s") % r"\leavevmode\newline{}".join(lines)

    def _letters(self, text: str) -> str:
        if self.scripts is None or not _BEYOND_LATIN.search(text):
            return escape(text)
        found = []
        for script, letters in groupby(text, _script):
            run = "".join(letters)
            if script:
                command = self.scripts.setdefault(script, rf"\font{script}")
                tested = ord(max(run, key=lambda letter: letter not in _GREEK_IN_IPA))
                found.append(rf"\script{{{command}}}{{{tested}}}{{{run}}}")
            else:
                found.append(escape(run))
        return "".join(found)


def _pieces(line: str) -> list[str]:
    """Cut within the words that may be wider than their column."""
    pieces = [""]
    for at, part in enumerate(_LONG_WORD.split(line)):
        if at % 2 and width(part) > WIDEST_WORD:
            for position, letter in enumerate(part):
                if position % 4 == 0 and position and unicodedata.category(letter)[0] != "M":
                    pieces.append("")
                pieces[-1] += letter
        else:
            pieces[-1] += part
    return pieces


@cache
def _script(letter: str) -> str:
    """The first word of a letter's name is its script's; nothing for those that a font with the IPA has."""
    name = unicodedata.name(letter, "").partition(" ")[0].partition("-")[0]
    if not _BEYOND_LATIN.match(letter) or name in ("LATIN", "MODIFIER", "COMBINING", "CYRILLIC", ""):
        return ""
    if unicodedata.east_asian_width(letter) in "WF" and name != "HANGUL":
        return "CJK"
    return name.title()
