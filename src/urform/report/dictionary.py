"""A comparative dictionary as a page to search, and typeset for Word and LaTeX."""

from markupsafe import Markup

from urform.analysis.comparative_dictionary import ComparativeDictionary
from urform.analysis.etymologies import Etymology
from urform.formats.conversions import FilePath, as_path
from urform.formats.documents.model import Block, Document, Paragraph, Part
from urform.formats.documents.web import HtmlWriter, style_sheet
from urform.formats.documents.writing import write_document
from urform.formats.output import write_text
from urform.publishing.entries import Entries
from urform.publishing.names import Names
from urform.publishing.references import Bibliography
from urform.report.pages import render

_KEY = Paragraph(
    "A headword with a percentage was reconstructed by a program, with that confidence. A set that is not confirmed "
    "was proposed by a program: its score, up to 1, is that of its weakest word. Below 0.5, many are chance "
    "likenesses, and shared loans score as high as inherited words. "
    "A reflex has a gloss where that is not the headword’s."
)


def write_dictionary(dictionary: ComparativeDictionary, folder: FilePath) -> None:
    """Write `dictionary.html`, `dictionary.docx` and `dictionary.tex`."""
    folder, articles = as_path(folder, "folder"), dictionary.articles
    entries = Entries(articles, Names.of(dictionary.tree), Bibliography())
    sets, meanings, forms = entries.listing(), entries.by_meaning(), entries.by_reflex()
    parts = [Part("Sets", [_KEY, sets]), Part("Index by meaning", [meanings]), Part("Index by language", [forms])]
    document = Document("Comparative dictionary", parts if articles else [Part("", [Paragraph("There are no sets.")])])
    write_document(document, folder / "dictionary.docx")
    write_document(document, folder / "dictionary.tex")

    def markup(block: Block) -> Markup:
        return Markup("\n".join(HtmlWriter().block(block)))

    best_first = sorted(range(len(articles)), key=lambda at: _rank(articles[at]))
    page = render(
        "dictionary.html",
        articles=articles,
        languages=len({reflex.language for article in articles for reflex in article.reflexes}),
        style=Markup(style_sheet("entries")),
        key=_KEY.text,
        sets=markup(sets._replace(blocks=lambda: [sets.blocks()[at] for at in best_first], columns=1)),
        meanings=markup(meanings),
        forms=markup(forms),
    )
    write_text(folder / "dictionary.html", page)


def _rank(article: Etymology) -> tuple[float, ...]:
    """Confirmed sets lead, in the order of their headwords."""
    return () if article.confirmed else (-float(article.score or 0), article.cogid)
