"""Trying and saving the laws of one language."""

from dataclasses import replace

from flask import Blueprint

from urform.core.wordlist import Wordlist
from urform.laws import Derivations, Laws, derive, parse_laws
from urform.laws.derivation import derive_family
from urform.laws.reflexes import Family
from urform.report.law_data import law_data
from urform.report.word_data import Data
from urform.workbench.law_edits import as_typed, current_laws, decided_laws, differing, of_language, replaced
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import edit, server_state, value

routes = Blueprint("laws", __name__)
MOST_TESTED = 8


@routes.post("/laws/try")
def trial() -> Data:
    """The language's laws against its words; with `text`, those typed, and what they derive that others did not."""
    opened, language = server_state().opened, value("language", str)
    with opened.lock:
        laws, decided, (words, etyma) = current_laws(opened), decided_laws(opened), _family(opened)
    shown = of_language(laws, language)
    text = value("text", str, shown.text())
    typed = shown if text == shown.text() else as_typed(text, shown, language, words.doculects)
    others = [name for section in differing(shown, typed) for name in section.doculects or words.doculects]
    languages = list(dict.fromkeys([language, *others]))
    family = Family.of(words, etyma)
    before = derive_family(family, laws, languages[:MOST_TESTED], attested_only=True)
    after = before
    if typed is not shown:
        after = derive_family(family, replaced(laws, typed), languages[:MOST_TESTED], attested_only=True)
    return {
        "text": shown.text(),
        "laws": law_data(replace(after, languages={language: after.languages[language]})),
        "decided": [[section.name, [law.text for law in section.laws]] for section in decided.sections_of(language)],
        "untested": len(languages[MOST_TESTED:]),
        **_effects(before, after),
    }


@routes.post("/laws/save")
@edit
def save(opened: OpenProject) -> Proposal:
    """Changed sections become the linguist's. If none changed, that confirms the language's own."""
    language, (words, etyma) = value("language", str), _family(opened)
    laws = current_laws(opened)
    shown = of_language(laws, language)
    typed = as_typed(value("text", str), shown, language, words.doculects)
    tried = replaced(laws, typed)
    derive(words.take([]), tried, ancestor=etyma, doculects=[language])  # refuses a law that never ends
    names = {section.name for section in differing(shown, typed)} or {language}
    names |= {section.name for section in decided_laws(opened).sections}
    text = Laws(tuple(section for section in tried.sections if section.name in names), tried.definitions).text()
    parse_laws(text)  # what could not be read back would stop every update
    return Proposal(f"Write the laws of {language}", {("setting", "laws"): text})


@routes.post("/laws/release")
@edit
def release(opened: OpenProject) -> Proposal:
    language, decided = value("language", str), decided_laws(opened)
    kept = tuple(section for section in decided.sections if section not in decided.sections_of(language))
    text = replace(decided, sections=kept).text() if kept else None
    return Proposal(f"Withdraw the laws of {language}", {("setting", "laws"): text})


def _family(opened: OpenProject) -> tuple[Wordlist, Wordlist]:
    """The daughters' words and the proto-forms, as they stand."""
    names, known = ("id", "language", "concept", "tokens", "cogid"), opened.known
    rows = [[word[name] for name in names] for word in opened.words.values() if word["language"] != known]
    forms = [
        (cogid, "Proto", opened.words[found["words"][0]]["concept"], found["proto"]["tokens"], cogid)
        for cogid, found in opened.sets.items()
        if "proto" in found
    ]
    header = ("ID", "DOCULECT", "CONCEPT", "TOKENS", "COGID")
    return Wordlist.from_rows(rows, header), Wordlist.from_rows(forms, header)


def _effects(before: Derivations, after: Derivations) -> Data:
    was = {word.word_id: word.exact for found in before.languages.values() for word in found.attested}
    changed = [word for found in after.languages.values() for word in found.attested if word.exact != was[word.word_id]]
    return {
        "gained": [(word.word_id, "".join(word.etymon)) for word in changed if word.exact],
        "broken": [(word.word_id, "".join(word.etymon), "".join(word.derived)) for word in changed if not word.exact],
    }
