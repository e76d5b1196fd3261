"""Which words can testify to descent, and how well."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from urform.core.errors import InputError, Place
from urform.core.table import Table, Tabular
from urform.core.wordlist import Wordlist
from urform.formats.tables import heading_key, number_in

# Concepts as Concepticon names them. The lists were compiled by a model; each that holds a concept gives it a point.
_STABLE = (
    # The 40 most stable of Swadesh's (Holman et al. 2008)
    "BLOOD,BONE,BREAST,COME,DIE,DOG,DRINK,EAR,EYE,FIRE,FISH,FULL,HAND,HEAR,HORN (ANATOMY),I,KNEE,LEAF,LIVER,LOUSE,"
    "MOUNTAIN,NAME,NEW,NIGHT,NOSE,ONE,PATH,PERSON,SEE,SKIN,STAR,STONE,SUN,THOU,TONGUE,TOOTH,TREE,TWO,WATER,WE",
    # Leipzig-Jakarta (Tadmor 2009)
    "FIRE,NOSE,GO,WATER,MOUTH,TONGUE,BLOOD,BONE,THOU,ROOT,COME,BREAST,RAIN (PRECIPITATION),I,NAME,LOUSE,WING,MEAT,"
    "HAND,FLY (INSECT),NIGHT,EAR,NECK,FAR,DO,HOUSE,STONE,BITTER,SAY,TOOTH,HAIR,BIG,ONE,WHO,HE,HIT,FOOT,"
    "HORN (ANATOMY),THIS,FISH,YESTERDAY,DRINK,BLACK,NAVEL,STAND,BITE,BACK,WIND,SMOKE (EXHAUST),WHAT,CHILD,EGG,GIVE,"
    "NEW,BURN,NOT,GOOD,KNOW,KNEE,SAND,LAUGH,HEAR,EARTH (SOIL),LEAF,RED,LIVER,HIDE,SKIN,SUCK,CARRY,ANT,HEAVY,TAKE,OLD,"
    "EAT,UPPER LEG (THIGH),THICK,LONG,BLOW (OF WIND),WOOD,RUN,FALL,EYE,ASH,TAIL,DOG,CRY,TIE,SEE,SWEET,ROPE,SHADE,"
    "BIRD,SALT,SMALL,WIDE,STAR,IN,HARD,GRIND",
    # Swadesh's 100
    "I,THOU,WE,THIS,THAT,WHO,WHAT,NOT,ALL,MANY,ONE,TWO,BIG,LONG,SMALL,WOMAN,MAN,PERSON,FISH,BIRD,DOG,LOUSE,TREE,SEED,"
    "LEAF,ROOT,BARK,SKIN,MEAT,BLOOD,BONE,FAT (ORGANIC SUBSTANCE),EGG,HORN (ANATOMY),TAIL,FEATHER,HAIR,HEAD,EAR,EYE,"
    "NOSE,MOUTH,TOOTH,TONGUE,CLAW,FOOT,KNEE,HAND,BELLY,NECK,BREAST,HEART,LIVER,DRINK,EAT,BITE,SEE,HEAR,KNOW,SLEEP,"
    "DIE,KILL,SWIM,FLY (MOVE THROUGH AIR),WALK,COME,LIE (REST),SIT,STAND,GIVE,SAY,SUN,MOON,STAR,WATER,"
    "RAIN (PRECIPITATION),STONE,SAND,EARTH (SOIL),CLOUD,SMOKE (EXHAUST),FIRE,ASH,BURN,PATH,MOUNTAIN,RED,GREEN,YELLOW,"
    "WHITE,BLACK,NIGHT,HOT,COLD,FULL,NEW,GOOD,ROUND,DRY,NAME",
)
_IMITATIVE = (
    "MOTHER,FATHER,GRANDMOTHER,GRANDFATHER,BABY,BREAST,NIPPLE,SUCK,SPIT,BLOW (OF WIND),BLOW (WITH MOUTH),BREATHE,"
    "LAUGH,COUGH,SNEEZE,SNORE,YAWN,VOMIT,WHISTLE,SCRATCH,CROW,CUCKOO,OWL,FROG,CAT"
)
_WORD_CLASSES = ("noun", "verb", "adjective", "numeral")
_GLOSS_LANGUAGES = ("en", "es", "fr", "pt", "de", "ru", "zh")
_UNSET = ("", "0", "no", "n", "false", "-", "none", "0.0", "–", "n/a", "na")
_MOST_FLAGGED = 0.8


@dataclass(frozen=True, eq=False)
class Screening(Tabular):
    words: Wordlist
    reasons: np.ndarray  #: for each word, why it is left out; empty if it is used
    suitability: np.ndarray  #: for each word; more is better
    classes: np.ndarray  #: for each concept, the number of its word class
    recognised: int  #: how many concepts have a known word class

    def ranking(self) -> np.ndarray:
        """The concepts that have usable words, the most suitable and best attested first."""
        used, count = self.reasons == "", len(self.words.concepts)
        words = np.bincount(self.words.concept_index[used], minlength=count)
        scores = np.bincount(self.words.concept_index[used], self.suitability[used], count) / np.maximum(words, 1)
        cells = np.unique(np.c_[self.words.concept_index, self.words.doculect_index][used], axis=0)
        order = np.lexsort(
            (np.array(self.words.concepts), -np.bincount(cells[:, 0], minlength=count), -scores.round(6))
        )
        return order[words[order] > 0]

    def ranking_table(self) -> Table:
        used = self.reasons == ""
        means = (float(self.suitability[used & (self.words.concept_index == c)].mean()) for c in self.ranking())
        rows = zip((self.words.concepts[concept] for concept in self.ranking()), means, strict=True)
        return Table(["RANK", "CONCEPT", "SUITABILITY"], [[rank, *row] for rank, row in enumerate(rows, 1)])

    def table(self) -> Table:
        """The words that were left out."""
        columns = ("ID", "DOCULECT", "CONCEPT", "TOKENS")
        rows = [
            [*(self.words[c][row] for c in columns), self.reasons[row]] for row in np.flatnonzero(self.reasons != "")
        ]
        return Table([*columns, "REASON"], rows)


def screen(words: Wordlist, *, guard: bool = True) -> Screening:
    """Leave out marked loans and motivated words and, with `guard`, what is alike anywhere for other reasons."""
    meanings = _meanings(words)
    names, kinds = np.array(meanings, object).T
    stable = [set(listing.split(",")) for listing in _STABLE]
    points = np.array([sum(name in listing for listing in stable) for name in names], float)[words.concept_index]
    cells, place = column_of(words, "SUITABILITY"), Place(words.source, column="SUITABILITY")
    suitability = np.array([number_in(cell or "0", place) for cell in cells]) if any(cells) else points

    reasons = np.full(len(words), "", object)
    classes = np.array([_WORD_CLASSES.index(kind) if guard and kind in _WORD_CLASSES else 0 for kind in kinds])
    if guard:
        reasons[(kinds == "other")[words.concept_index]] = "grammatical"
        reasons[np.isin(names, _IMITATIVE.split(","))[words.concept_index]] = "nursery or imitative concept"
    reasons[_flagged(words, "MOTIVATED")] = "motivated"
    reasons[(words.cogids < 0) | _flagged(words, "LOAN") | _flagged(words, "BORROWED")] = "loan"
    if guard:
        reasons[_repeated(words, suitability, reasons == "")] = "same form as a more suitable word"
    return Screening(words, reasons, suitability, classes, int((kinds != "").sum()))


def concepticon_meaning(gloss: str, language: str = "en") -> tuple[str, str]:
    """The concept's name in Concepticon and its word class; both empty if the gloss is not recognised."""
    from pysem.glosses import Matcher

    # pysem leaves equally good matches in the order of a set, which differs from run to run.
    matches = sorted(Matcher(language=language).match(gloss, "", 1000), key=lambda match: match.concepticon_id)
    return (min(matches).concepticon_gloss, min(matches).pos) if matches else ("", "")


def _meanings(words: Wordlist) -> list[tuple[str, str]]:
    """Each concept's meaning, read in the first language in which most of the glosses are recognised."""
    standard = dict(zip(words["CONCEPT"], column_of(words, "CONCEPTICON_GLOSS"), strict=True))
    glosses = [(standard[concept].lower() or concept).replace("_", " ").strip() or "?" for concept in words.concepts]
    best: list[tuple[str, str]] = [("", "")] * len(glosses)
    for language in _GLOSS_LANGUAGES:
        found = [concepticon_meaning(gloss, language) for gloss in glosses]
        best = min(best, found, key=lambda meanings: meanings.count(("", "")))
        if 2 * best.count(("", "")) < len(glosses):
            break
    return best


def column_of(words: Wordlist, key: str) -> Sequence[str]:
    return words.get(next((name for name in words.columns if heading_key(name) == key), key))


def _flagged(words: Wordlist, key: str) -> np.ndarray:
    """A column that marks nearly every word holds grades or remarks, not flags."""
    cells = column_of(words, key)
    flags = np.array([cell.strip().lower() not in _UNSET for cell in cells])
    if flags.mean() > _MOST_FLAGGED:
        [(commonest, _)] = Counter(cells).most_common(1)
        cause = f"This column marks {flags.mean():.0%} of the words, most often with “{commonest}”."
        remedy = "Marked words are left out. For a word that should count, leave the cell empty or write no."
        raise InputError(cause, remedy, Place(words.source, column=key))
    return flags


def _repeated(words: Wordlist, suitability: np.ndarray, usable: np.ndarray) -> list[int]:
    """One word for both 'man' and 'husband' is one piece of evidence."""
    seen, repeats = set(), []
    for row in np.lexsort((np.array(words["CONCEPT"]), -suitability)).tolist():
        if usable[row]:
            key = words["DOCULECT"][row], words["TOKENS"][row]
            repeats += [row] * (key in seen)
            seen.add(key)
    return repeats
