"""What linguists call their columns."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from urform.core.provenance import BOOKKEEPING, DERIVED, PROTOFORM
from urform.core.wordlist import STANDARD_COLUMNS
from urform.formats.tables import heading_key

# Where a table has several of one kind, the earlier name wins.
_NAMES = {
    "DOCULECT": "LANGUAGE LANGUAGE_NAME LANGUAGE_ID TAXON TAXA DOCULECTS LANGUAGES LANG LANG_NAME VARIETY "
    "DIALECT LECT SITE LANGUE LENGUA IDIOMA LÍNGUA SPRACHE ЯЗЫК BAHASA",
    "CONCEPT": "GLOSS MEANING CONCEPTS GLOSSES MEANINGS CONCEPT_NAME PARAMETER PARAMETER_ID CONCEPTICON_GLOSS "
    "ENGLISH_GLOSS SOURCE_GLOSS GLOSS_IN_SOURCE TRANSLATION GLOSA GLOSE CONCEPTO SIGNIFICADO SENS BEDEUTUNG ЗНАЧЕНИЕ",
    "FORM": "IPA TRANSCRIPTION PHONETIC PHONEMIC FORMS WORD COUNTERPART REFLEX LEXEME ENTRY VALUE ORTHOGRAPHY "
    "FORME FORMA MOT PALABRA WORT СЛОВО",
    "TOKENS": "SEGMENTS",
    "COGID": "COG_ID COGNATE_ID COGNATE_SET COGNATESET COGNATESET_ID COGNATE_SET_ID COGNATE_CLASS COGNACY COGNATE "
    "COGNATES COG SET SET_ID",
    "COGIDS": "PARTIAL_IDS PARTIALIDS",
}
ALIASES = {name: name for name in STANDARD_COLUMNS} | {a: name for name, own in _NAMES.items() for a in own.split()}
TRANSCRIPTIONS = ("IPA", "TRANSCRIPTION", "PHONETIC", "PHONEMIC")
#: Columns with a meaning of their own in Urform, whatever their words suggest.
OWN_COLUMNS = frozenset(
    [*BOOKKEEPING, *DERIVED, PROTOFORM, "COGNATE_LABEL", "SOURCE_ID", "DONOR", "DONOR_WORD", "DOUBT", "IRREGULAR"]
) | {"SET_GLOSS", "SET_NOTE", "SET_SOURCE", "STRESS", "PARTIAL_ALIGNMENT", "LOAN_SET", "COGIDS", "TOKENS", "ALIGNMENT"}

# The words of headings by topic. In a heading with several, such as `Loan notes`, the earlier topic counts.
_TOPICS = {
    "note": "NOTES? COMMENTS? REMARKS? NOTAS? OBSERVACIONES OBSERVATIONS? COMENT[AÁ]RIOS? REMARQUES? COMMENTAIRES? "
    "(AN|BE)MERKUNG(EN)? KOMMENTARE? ПРИМЕЧАНИ[ЕЯ] КОММЕНТАРИ[ЙИ] OBSERVAÇÕES CATATAN KETERANGAN 备注 備考",
    "loan": "LOANS? LOANWORDS? BORR BORROWED BORROWINGS? DONOR PR[EÉ]STAMOS? EMPR[EÉ]STIMOS? EMPRUNTS? LEHNWORT",
    "source": "SOURCES? REFERENCES? REFS? PAGES? FUENTES? FONTES? QUELLEN? ИСТОЧНИКИ? CITATION BIBLIOGRAPHY",
    "set": "COG COGN COGIDS? COGNATES? COGNATESETS? COGSETS? COGNACY COGNATION COGNADOS? COGNATS? SET",
    "proto": "ROOT ETYMON ETYMA PROTOFORMS? RECONSTRUCTIONS?",
    "language data": "GLOTTOCODE GLOTTOLOG ISO ISOCODE LATITUDE LONGITUDE LAT LON LONG FAMILY SUBFAMILY SUBGROUPS? "
    "BRANCH GROUP CLADE SPEAKERS? INFORMANTS? CONSULTANTS? COLLECTOR COUNTRY REGION PROVINCE "
    "DISTRICT ABBREVIATION ABBR ETHNOLOGUE POPULATION GENUS GENDER OCCUPATION EDUCATION",
    "concept data": "IDS? NO NR NUM NUMBER INDEX CODE POS SPEECH CLASS CATEGORY DOMAIN FIELD CONCEPTICON SWADESH "
    "ETYMOLOGY EXAMPLES? DATE CHECKED AUDIO STATUS TOTAL COUNT FRAME ELICITATION CONTEXT PICTURE TONES? RHYME INITIAL "
    "TIMESTAMP KEKERABATAN [声聲]母 [韵韻]母 声调 聲調",
    "inflected": "PL PLUR PLURALS? PLURIEL",
    "transcription": "IPA TRANSCRIPTIONS? PHON PHONETICS? PHONEMIC PRONUNCIATION FON[EÉ]TICA PHON[EÉ]TIQUE AFI API "
    "TRANSCRIPCI[OÓ]N TRANSCRIÇÃO TRANSKRIPSI TRANSKRIPTION PRONONCIATION PRONUNCIACI[OÓ]N FONETIS LAUTSCHRIFT "
    "ТРАНСКРИПЦИЯ МФА (国际|國際)?音[标標] [读讀]音",
    "spelling": "ORTH ORTHO ORTHOGRAPH(Y|IC|E|IE) ORTOGRAF[IÍ]A SPELLING SCRIPT ROMANI[SZ](ATION|ED) TRANSLITERATION "
    "VALUE GRAPHIE ESCRITURA EJAAN ОРФОГРАФИЯ 汉字 漢字",
    "concept": "CONCEPTS? GLOSS(ES)? MEANINGS? TRANSLATION DEFINITION GLOSA GLOSE CONCEPTO SIGNIFICADO ARTI "
    "GLOS MAKNA TRADUCCI[OÓ]N TRADUCTION ПЕРЕВОД ПОНЯТИЕ [词詞汉漢][义義] [词詞][目条條]",
    "language": "LANGUAGES? DOCULECTS? VARIET(Y|IES) DIALECTS? VILLAGES? LOCALITY LOCATION DIALECTO DIALECTE DIALEKT "
    "LOCALIDAD(ES)? PENGAMATAN ГОВОР ДИАЛЕКТ 语言 語言 方言[点點]? 调查点",
    "form": "BERIAN FORMS? WORDS? LEXEMES? VERNACULAR RESPONSE ANSWER SG SINGULAR SINGULIER",
}
_TOPIC = re.compile("|".join(f"(?P<t{n}>{own.replace(' ', '|')})" for n, own in enumerate(_TOPICS.values())))
_ALIAS_TOPICS = {"DOCULECT": "language", "CONCEPT": "concept", "FORM": "form", "COGID": "set"}
_KINDS = {"concept": "CONCEPT", "set": "COGID", "note": "NOTE", "source": "NOTE", "language data": "LANGUAGE_DATA"}
_KINDS |= {"concept data": "CONCEPT_DATA", "loan": "CONCEPT_DATA"}
_PHRASES = {"PROTO_FORM": "proto", "SOURCE_LANGUAGE": "loan", "ELICITED_BY": "concept data", "#": "concept data"}
_WORD = re.compile(r"(?:[123](?=[sSpP][gGlL]))?[^\W\d_]+")  # `1sg` and `2pl` are concepts
_EDGES = " _-–.,:;/"
#: Headings that are also the names of concepts.
ALSO_CONCEPTS = frozenset(
    ["source", "note", "family", "branch", "set", "number", "field", "country", "page", "loan", "date", "no", "count"]
) | {"word", "root", "long", "village", "language", "answer", "form", "meaning", "speech", "class", "region", "picture"}
#: The topics of a column that holds words.
NOTATIONS = ("transcription", "form", "spelling")


class Heading(NamedTuple):
    name: str  #: what is left without the topic: `Samoan` of `Samoan (IPA)`, and nothing of `Cognate set`
    topic: str  #: nothing for what may be just a name


@lru_cache(maxsize=8192)
def parse_heading(text: str) -> Heading:
    text, key = " ".join(text.split()), heading_key(text)
    if len(text) > 60:
        return Heading(text, "")
    if key in OWN_COLUMNS or ALIASES.get(key) in OWN_COLUMNS:
        return Heading("", "own")
    if key in _PHRASES:
        return Heading("", _PHRASES[key])
    if ALIASES.get(key) in _ALIAS_TOPICS:
        return Heading("", topic if (topic := _topic(key)) in NOTATIONS else _ALIAS_TOPICS[ALIASES[key]])
    name, topics = text, list[str]()
    while words := list(_WORD.finditer(name)):
        if topics and words[-1][0] in ALSO_CONCEPTS - {"set"} and text.startswith(f"{name} "):
            break
        last, first = _topic(words[-1][0]), _topic(words[0][0])
        # What is in brackets tells two lists of one language apart, as in `Miji (source 2)`, unless it ends there.
        before = name[: words[-1].start()]
        in_brackets = before.count("(") > before.count(")")
        if last and (not in_brackets or (before[-1] == "(" and not name[-2:-1].isdigit())):
            name, topics = before.rstrip(" _-–,:;/([" if before[-1:] == " " else _EDGES + "(["), [*topics, last]
        elif first and first not in ("concept data", "language data", "proto"):
            name, topics = name[words[0].end() :].strip(_EDGES + "?"), [*topics, first]
            name = name[1:-1] if re.fullmatch(r"\([^()]*\)", name) else name
        else:
            break
    return Heading(name, min(topics, key=list(_TOPICS).index, default=""))


def section_name(row: Sequence[str]) -> str:
    """The text of a row that opens a section, without a label as in `Language: Samoan`."""
    text = next(filter(None, reversed(row)))
    label, _, name = text.partition(": ")
    return name if name and parse_heading(label) in (("", "language"), ("", "concept")) else text


def kind_of(heading: str) -> str:
    """A standard column, `NOTE`, `LANGUAGE_DATA` or `CONCEPT_DATA`; nothing for what may be a language's name."""
    return ALIASES.get(heading_key(heading)) or _KINDS.get(parse_heading(heading).topic, "")


def _topic(word: str) -> str:
    match = _TOPIC.fullmatch(word.upper())
    return list(_TOPICS)[int(match.lastgroup[1:])] if match and match.lastgroup else ""
