"""A comparative dictionary as a page, and as a LaTeX document."""

from pathlib import Path

from urform.analysis.comparative_dictionary import Article, ComparativeDictionary
from urform.formats.arguments import checked
from urform.formats.latex import escape
from urform.formats.output import write_text
from urform.report.pages import render

_PREAMBLE = r"""% For XeLaTeX or LuaLaTeX. Any font with the IPA will do.
\documentclass[10pt,twocolumn]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{fontspec}
\IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}}{%
  \IfFontExistsTF{Noto Serif}{\setmainfont{Noto Serif}}{%
    \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{%
      \IfFontExistsTF{Times New Roman}{\setmainfont{Times New Roman}}{}}}}
\setlength{\parindent}{0pt}
\raggedright
\newcommand{\headword}[4]{\par\medskip\hangindent1em\textbf{#2} ‘#3’ {\footnotesize[#1#4]}\par\nopagebreak}
\newcommand{\reflex}[4]{\hangindent2em\hspace*{1em}{\small #1} \textit{#2} {\footnotesize #3} #4\par}
\newcommand{\remark}[1]{\hangindent1em\hspace*{1em}{\small #1}\par}
\newcommand{\indexed}[2]{\hangindent1em{\small #1\quad #2}\par}
\begin{document}
\section*{Comparative dictionary}
A set with a question mark after its number was proposed by a program, and has not been confirmed."""


@checked
def write_dictionary(dictionary: ComparativeDictionary, folder: Path) -> None:
    """Write `dictionary.html` and `dictionary.tex`."""
    languages, meanings = dictionary.by_language(), dictionary.by_meaning()
    page = render("dictionary.html", articles=dictionary.articles, languages=languages, meanings=meanings)
    write_text(folder / "dictionary.html", page)
    lines = [_PREAMBLE, *(line for article in dictionary.articles for line in _article(article))]
    lines.append(r"\section*{Index by language}")
    for language, forms in languages.items():
        lines += [_macro("subsection*", language), *_index(forms)]
    lines += [r"\section*{Index by meaning}", *_index(meanings), r"\end{document}", ""]
    write_text(folder / "dictionary.tex", "\n".join(lines))


def _article(article: Article) -> list[str]:
    return [
        _macro("headword", str(article.cogid), article.headword, article.meaning, "" if article.confirmed else "?"),
        *(_macro("reflex", *reflex) for reflex in article.reflexes),
        *(_macro("remark", note) for note in article.notes),
    ]


def _index(items: list[tuple[str, list[Article]]]) -> list[str]:
    return [_macro("indexed", text, ", ".join(f"{a.headword} [{a.cogid}]" for a in own)) for text, own in items]


def _macro(name: str, *texts: str) -> str:
    return f"\\{name}" + "".join(f"{{{escape(text)}}}" for text in texts)
