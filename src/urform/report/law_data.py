"""Laws, their evidence and each word's derivation, as the pages' scripts read them."""

from collections.abc import Callable

from urform.laws import Derivation, Derivations, LanguageDerivations
from urform.report.word_data import Data


def law_data(derivations: Derivations, id_of: Callable[[int, int], int] = lambda word, _: word) -> Data:
    """`id_of` gives the page's id for a word in a set: with partial cognates, that of its morpheme."""
    sections = derivations.laws.sections
    texts = {text: at for at, text in enumerate(dict.fromkeys(law.text for s in sections for law in s.laws))}
    section_numbers = {id(section): at for at, section in enumerate(sections)}

    def ids(words: tuple[Derivation, ...]) -> list[int]:
        return [id_of(word.word_id, word.cogid) for word in words]

    def language(found: LanguageDerivations) -> Data:
        laws = [
            {
                "law": texts[each.law.text],
                "section": section_numbers[id(each.section)],
                "support": ids(each.support),
                "exceptions": ids(each.exceptions),
            }
            for each in found.evidence
        ]
        counts = {"exact": found.exact, "attested": len(found.attested)}
        return counts | {"laws": laws, "exceptions": ids(found.exceptions)}

    def derivation(word: Derivation) -> Data:
        found: Data = {
            "etymon": "".join(word.etymon),
            "steps": [(texts[law.text], "".join(f)) for law, f in word.steps],
        }
        return found | {"derived": "".join(word.derived), **word.diagnosis._asdict()} if word.diagnosis else found

    attested = (word for found in derivations.languages.values() for word in found.attested)
    return {
        "share": derivations.share,
        "count": sum(len(section.laws) for section in sections),
        "texts": list(texts),
        "sections": [{"name": section.name, "members": section.members} for section in sections],
        "languages": {name: language(found) for name, found in derivations.languages.items()},
        "derivations": {id_of(word.word_id, word.cogid): derivation(word) for word in attested},
    }
