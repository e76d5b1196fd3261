"""Whether cells are glosses: the words of a language in which linguists name concepts."""

import re
from collections.abc import Container, Sequence
from functools import cache

# Basic vocabulary settles most tables, and spares them the time that Concepticon's glosses take to load.
_BASIC = """
    all and animal ant arm arrow ash ashes axe back bad banana bark bathe beard belly big bird bite bitter black blood
    blow boat body bone bow branch breast breathe brother burn buy canoe chicken child chin cloud coconut cold come
    cook count cry cut day dew die dig dirty dog door dream drink dry dull dust ear earth eat egg eight elbow eye face
    fall far fat father fear feather few field fight finger fingernail fire fish five flesh float flow flower fly fog
    foot forehead forest four freeze frog fruit full give good grass green guts hair hand head hear heart heavy here
    hide hit hold horn horse hot house how hundred hunt husband ice kill knee knife know lake language laugh leaf left
    leg lie lightning lip live liver long louse man many meat milk monkey moon mosquito mother mountain mouth mud name
    narrow navel near neck new night nine nose not old one other path person pig play pull push rain rainbow rat red
    rice right river road roof root rope rotten round rub run salt sand say scratch sea see seed seven sew sharp short
    shoulder sing sister sit six skin sky sleep small smell smoke smooth snake snow spider spit split squeeze stab
    stand star steal stick stone straight suck sun sweet swell swim tail ten that there they thick thin think this
    thorn thou three throw thunder tie tongue tooth tree turn two village vomit walk warm wash water we wet what when
    where white who wide wife wind wing wipe woman wood word worm year yellow yesterday you
"""
BASIC = frozenset(_BASIC.split())
# Concepticon has no glosses in Indonesian and Malay, in which many surveys are made.
_INDONESIAN = """
    abu air akar aku anak angin anjing api asap awan ayah bakar banyak baru basah batu berat besar bintang buah bulan
    bunga burung cacing daging danau darah datang daun debu dengar dingin dua duduk ekor empat garam gigi gunung hati
    hidung hijau hitam hujan hutan ibu ikan jalan jantung kaki kecil kepala kering kuku kulit kuning kutu langit laut
    leher lidah lihat lima lutut makan malam mata matahari mati merah minum mulut nama orang panas panjang pasir
    perempuan perut pohon putih rambut rumah satu saya sayap sungai tali tanah tangan telinga telur tidur tiga
    tulang ular
"""
_CORE = re.compile(r"(?:\([^()]*\) )?[\W\d_]*(?:(?:to be|to|the|an?|my|your|his|its)[ _])?([^\W\d_]+(?: [^\W\d_]+)*)")
#: Languages in which lists are glossed, by the names that head their columns.
_GLOSS_LANGUAGE = re.compile(
    "eng(lish|lisch)?|en|ingl[eé]s|anglais|sp|spa|span|spanish|espa[nñ]ol|castellano|fr|french|fran[cç]ais|port|"
    "portuguese|portugu[eê]s|german|deutsch|dutch|italian|latin|russian|русский|chinese|mandarin|中文|[汉漢][语語]|普通话|英[文语語]|английский|pinyin|"
    "japanese|korean|(bahasa )?indonesian?|(bahasa )?melayu|malay|tok pisin|pidgin|bislama|hindi|nepali|urdu|bengali|"
    "(ki)?swahili|hausa|amharic|arabic|persian|turkish|thai|vietnamese|burmese|lao|khmer|tagalog|filipino",
    re.IGNORECASE,
)
_ENGLISH_NOTE = re.compile(
    r"\b(?:also|see|cf|from|the|of|for|only|used?|loan|borrowed|probably|perhaps|check|same|lit|rare|archaic|means|"
    r"form|word|plural|with|not|very|speakers?|older)\b",
    re.IGNORECASE,
)


def core(gloss: str) -> str:
    """`12. to eat (of people)` gives `eat`, and `(his) hand` gives `hand`."""
    match = _CORE.match(gloss.lower())
    return match[1] if match else ""


def known_share(cells: Sequence[str], *, thorough: bool = False) -> float:
    """The share of cells that are basic English glosses or, if `thorough`, Concepticon's in any one language."""
    cores = list(map(core, cells))
    known = sum(map(BASIC.__contains__, cores))
    if thorough and 2 * known < len(cores):
        # Short words of any language are glosses in some other by chance.
        weights = {own: min(len(own.encode()) / 4, 1) ** 2 for own in cores}
        found = max(sum(weights[own] for own in cores if own in table) for table in _concepticon())
        return max(known, found - 1) / len(cores)
    return known / max(len(cores), 1)


def names_gloss_language(heading: str) -> bool:
    return bool(_GLOSS_LANGUAGE.fullmatch(re.sub(r"\s*\(.*|[.:]$", "", heading)))


def reads_as_note(cell: str) -> bool:
    return bool(_ENGLISH_NOTE.search(re.split(r" [(\[‘'\"]", cell)[0]))  # a word may have its note after it


@cache
def _concepticon() -> list[Container[str]]:
    from pysem.data import get_concepticon

    return [*get_concepticon().values(), frozenset(_INDONESIAN.split())]
