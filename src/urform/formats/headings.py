"""What linguists call their columns."""

import re

from urform.core.wordlist import STANDARD_COLUMNS
from urform.formats.tables import heading_key

# Where a table has several of one kind, the earlier name wins.
_NAMES = {
    "DOCULECT": "LANGUAGE LANGUAGE_NAME LANGUAGE_ID TAXON TAXA DOCULECTS LANGUAGES LANG LANG_NAME VARIETY "
    "DIALECT LECT SITE LANGUE LENGUA IDIOMA LÍNGUA SPRACHE ЯЗЫК",
    "CONCEPT": "GLOSS MEANING CONCEPTS GLOSSES MEANINGS CONCEPT_NAME PARAMETER PARAMETER_ID CONCEPTICON_GLOSS "
    "ENGLISH_GLOSS TRANSLATION GLOSA GLOSE CONCEPTO SIGNIFICADO SENS BEDEUTUNG ЗНАЧЕНИЕ",
    "FORM": "IPA TRANSCRIPTION PHONETIC PHONEMIC FORMS WORD COUNTERPART REFLEX LEXEME ENTRY VALUE ORTHOGRAPHY "
    "FORME FORMA MOT PALABRA WORT СЛОВО",
    "TOKENS": "SEGMENTS",
    "COGID": "COG_ID COGNATE_ID COGNATE_SET COGNATESET COGNATESET_ID COGNATE_SET_ID COGNATE_CLASS COGNACY COGNATE "
    "COGNATES COG SET SET_ID",
    "COGIDS": "PARTIAL_IDS PARTIALIDS",
}
ALIASES = {name: name for name in STANDARD_COLUMNS} | {a: name for name, own in _NAMES.items() for a in own.split()}

_KINDS = {
    "CONCEPT": "CONCEPTS?|GLOSS(ES)?|MEANINGS?|TRANSLATION",
    "COGID": "COG|COGIDS?|COGNATES?|COGNACY|SET",
    "NOTE": "NOTES?|COMMENTS?|REMARKS?|SOURCES?|REFERENCES?|REFS?|PAGES?|NOTAS?|FUENTES?|FONTES?|OBSERVACIONES|"
    "OBSERVATIONS?|COMENT[AÁ]RIOS?|REMARQUES?|COMMENTAIRES?|(AN|BE)MERKUNG(EN)?|KOMMENTARE?|QUELLEN?|ПРИМЕЧАНИ[ЕЯ]|"
    "КОММЕНТАРИ[ЙИ]|ИСТОЧНИКИ?|OBSERVAÇÕES",
    "LANGUAGE_DATA": "GLOTTOCODE|ISO|ISO639P3CODE|LATITUDE|LONGITUDE|LAT|LON|FAMILY|SUBGROUP|BRANCH|SPEAKER|INFORMANT",
    "CONCEPT_DATA": "ID|NO|NR|NUM|NUMBER|POS|SPEECH|CLASS|CATEGORY|DOMAIN|FIELD|CONCEPTICON|SWADESH|"
    "LOANS?|LOANWORDS?|BORROWED|BORROWINGS?|ETYMOLOGY|EXAMPLES?|DATE|CHECKED",
}
TRANSCRIPTIONS = ("IPA", "TRANSCRIPTION", "PHONETIC", "PHONEMIC")
_NOTATION = re.compile(
    rf"(.*?)[\s_(\[-]*(?<![^\W_])({'|'.join(TRANSCRIPTIONS)}|ORTHOGRAPH(?:Y|IC)|SPELLING)[)\]]?", re.IGNORECASE
)

# Glosses that nearly every list has, by which a side of a table is known as that of the concepts.
_COMMON_GLOSSES = """
    all arm ashes belly big bird black blood bone come die dog drink ear earth eat egg eye father fire fish five
    foot four give hair hand head heart house leaf leg liver louse moon mother mouth name new night nose one rain
    red road root see skin sky sleep small smoke star stone sun tail three tongue tooth tree two water white wind
    woman
"""


def kind_of(heading: str) -> str:
    """A standard column, `NOTE`, `LANGUAGE_DATA` or `CONCEPT_DATA`; nothing for what may be a language's name."""
    key = heading_key(heading)
    if key in ALIASES:
        return ALIASES[key]
    # `Mann_meaning` holds meanings, but `Meaning ID` numbers; a name such as `Miji (source 2)` is a language's.
    words = re.findall(r"[^\W_]+", re.sub(r"\(.*", "", key))
    for word in words[-1:] + words[:1]:
        for kind, pattern in _KINDS.items():
            if re.fullmatch(pattern, word) and (word == words[-1] or kind != "CONCEPT_DATA"):
                return kind
    return ""


def split_notation(heading: str) -> tuple[str, str]:
    """`Samoan (IPA)` gives `Samoan` and `IPA`; `Samoan` gives itself and nothing."""
    match = _NOTATION.fullmatch(heading)
    return (match[1], match[2].upper()) if match else (heading, "")


def common_glosses_in(cells: list[str]) -> int:
    return len(set(_COMMON_GLOSSES.split()) & {cell.lower().removeprefix("to ").removeprefix("the ") for cell in cells})
