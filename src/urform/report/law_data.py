"""Laws, their evidence and each word's derivation, as the pages' scripts read them."""

from collections.abc import Callable

from urform.laws import Derivation, Derivations, LanguageDerivations
from urform.report.word_data import Data

_MOST_PAIRS = 2000  # of laws, for which a page gives the chronology


def law_data(derivations: Derivations, id_of: Callable[[int, int], int] = lambda word, _: word) -> Data:
    """`id_of` gives the page's id for a word in a set: with partial cognates, that of its morpheme."""
    sections = derivations.laws.sections
    texts = {text: at for at, text in enumerate(dict.fromkeys(law.text for s in sections for law in s.laws))}
    section_numbers = {id(section): at for at, section in enumerate(sections)}

    is_small = sum((len(found.evidence) + 4) ** 2 for found in derivations.languages.values()) <= _MOST_PAIRS

    def ids(words: tuple[Derivation, ...]) -> list[int]:
        return [id_of(word.word_id, word.cogid) for word in words]

    def language(found: LanguageDerivations) -> Data:
        laws = [
            {
                "law": texts[each.law.text],
                "section": section_numbers[id(each.section)],
                "affix": each.law.affix,
                "support": ids(each.support),
                "exceptions": ids(each.exceptions),
            }
            for each in found.evidence
        ]
        orders = [(o.earlier.text, o.later.text, o.relation, o.proof) for o in found.chronology] if is_small else None
        return {
            "exact": found.exact,
            "attested": found.counted,
            "laws": laws,
            "exceptions": ids(found.exceptions),
            "tendencies": [each._asdict() | {"support": ids(each.support)} for each in found.tendencies],
            "orders": orders,
        }

    def derivation(word: Derivation) -> Data:
        found: Data = {
            "etymon": "".join(word.etymon),
            "steps": [(texts[law.text], "".join(f)) for law, f in word.steps],
        }
        return found | {"derived": "".join(word.derived), **word.diagnosis._asdict()} if word.diagnosis else found

    attested = (word for found in derivations.languages.values() for word in found.attested)
    return {
        "share": derivations.share,
        "count": sum(not law.affix for section in sections for law in section.laws),
        "texts": list(texts),
        "sections": [{"name": section.name, "members": section.members} for section in sections],
        "languages": {name: language(found) for name, found in derivations.languages.items()},
        "derivations": {id_of(word.word_id, word.cogid): derivation(word) for word in attested},
    }
