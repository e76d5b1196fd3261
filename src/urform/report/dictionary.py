"""A comparative dictionary as a page, and as a LaTeX document."""

from urform.analysis.comparative_dictionary import Article, ComparativeDictionary, Index
from urform.formats.conversions import FilePath, as_path
from urform.formats.latex import escape
from urform.formats.output import write_text
from urform.report.pages import render

_PREAMBLE = r"""% For XeLaTeX or LuaLaTeX. If letters come out as boxes, name a font that has them in \setmainfont.
\documentclass[10pt,twocolumn]{article}
\usepackage[margin=2cm,columnsep=8mm,includehead]{geometry}
\usepackage{fontspec}
\defaultfontfeatures[\rmfamily]{}% an apostrophe may be a letter, and stays as it was typed
\IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}}{%
  \IfFontExistsTF{Noto Serif}{\setmainfont{Noto Serif}}{%
    \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{%
      \IfFontExistsTF{Times New Roman}{\setmainfont{Times New Roman}}{}}}}
\setlength{\parindent}{0pt}
\raggedright
\raggedbottom
\pagestyle{myheadings}
\newcommand{\headword}[4]{\par\goodbreak\medskip\hangindent1em
  \textbf{#2}\markright{\upshape #2} #3 {\footnotesize[#1#4]}\par}
\newcommand{\reflex}[4]{\nopagebreak[3]\hangindent2em\hspace*{1em}{\small #1} \textit{#2}
  \if\relax\detokenize{#3}\relax\else{\footnotesize(#3)} \fi#4\par}
\newcommand{\remark}[1]{\hangindent1em\hspace*{1em}{\small #1}\par}
\newcommand{\indexed}[2]{\hangindent1em{\small #1\quad #2}\par}
\newcommand{\indexpart}[1]{\clearpage\section*{#1}\markright{\upshape #1}}
\begin{document}
\thispagestyle{plain}
\section*{Comparative dictionary}
Every headword is an automatic reconstruction."""
_UNCONFIRMED = "A set with a question mark after its number was proposed by a program, and has not been confirmed."


def write_dictionary(dictionary: ComparativeDictionary, folder: FilePath) -> None:
    """Write `dictionary.html` and `dictionary.tex`."""
    folder = as_path(folder, "folder")
    languages, meanings = dictionary.by_language(), dictionary.by_meaning()
    articles = dictionary.articles
    best_first = sorted(enumerate(articles), key=lambda item: _rank(item[1]))
    page = render("dictionary.html", articles=articles, best_first=best_first, languages=languages, meanings=meanings)
    write_text(folder / "dictionary.html", page)
    write_text(folder / "dictionary.tex", _document(articles, languages, meanings))


def _rank(article: Article) -> tuple[float, ...]:
    """Confirmed sets lead, in the order of their headwords."""
    return () if article.confirmed else (-float(article.score or 0), article.cogid)


def _document(articles: tuple[Article, ...], languages: dict[str, Index], meanings: Index) -> str:
    lines = [_PREAMBLE] if all(article.confirmed for article in articles) else [_PREAMBLE, _UNCONFIRMED]
    lines += [line for article in articles for line in _article(article)]
    lines.append(_macro("indexpart", "Index by language"))
    for language, forms in languages.items():
        lines += [_macro("subsection*", language), *_index(forms)]
    return "\n".join([*lines, _macro("indexpart", "Index by meaning"), *_index(meanings), r"\end{document}", ""])


def _article(article: Article) -> list[str]:
    meaning = article.meaning and f"‘{article.meaning}’"
    return [
        _macro("headword", str(article.cogid), article.headword, meaning, "" if article.confirmed else "?"),
        *(_macro("reflex", *reflex) for reflex in article.reflexes),
        *(_macro("remark", note) for note in article.notes),
    ]


def _index(items: Index) -> list[str]:
    return [_macro("indexed", text, ", ".join(f"{a.headword} [{a.cogid}]" for a in own)) for text, own in items]


def _macro(name: str, *texts: str) -> str:
    """A line may break after a slash, or a long address would run into the next column."""
    return f"\\{name}{{" + "}{".join(map(escape, texts)).replace("/", r"\slash{}") + "}"
