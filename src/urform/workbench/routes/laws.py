"""Trying and saving the laws of one language."""

from dataclasses import replace
from functools import partial

from flask import Blueprint

from urform.core.wordlist import Wordlist
from urform.formats.conversions import one_of
from urform.formats.project_file import Changes
from urform.laws import Derivations, derive, parse_laws
from urform.laws.derivation import derive_family
from urform.laws.reflexes import Family
from urform.report.law_data import law_data
from urform.report.word_data import Data
from urform.sounds.prosody import StressRule
from urform.workbench.law_edits import (
    as_typed,
    changed_names,
    current_laws,
    decided_laws,
    of_language,
    rejected_laws,
    replaced,
    with_rejected,
    with_saved,
    without_endless_laws,
)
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
        rejected = rejected_laws(opened)
    shown = of_language(laws, language)
    text = value("text", str, shown.text())
    typed = shown if text == shown.text() else as_typed(text, shown, language, words.doculects)
    names = changed_names(shown, typed)
    others = [name for s in typed.sections if s.name in names for name in s.doculects or words.doculects]
    languages = list(dict.fromkeys([language, *others]))
    test = partial(derive_family, Family.of(words, etyma), doculects=languages[:MOST_TESTED], attested_only=True)
    before, failures = without_endless_laws(laws, test)
    after = before
    if typed is not shown:
        after, failures = without_endless_laws(replaced(laws, typed), test)
    covering = {section.name for section in (*shown.sections, *decided.sections_of(language))}
    return {
        "text": shown.text(),
        "laws": law_data(replace(after, languages={language: after.languages[language]})),
        "decided": [[section.name, [law.text for law in section.laws]] for section in decided.sections_of(language)],
        "rejected": [pair for pair in rejected if pair[0] in covering],
        "failures": failures,
        "untested": len(languages[MOST_TESTED:]),
        **_effects(before, after),
    }


@routes.post("/laws/save")
@edit
def save(opened: OpenProject) -> Proposal:
    """Sections in which `text` differs from `base`, the text that the page began with, become the linguist's.

    If none differs, that confirms the language's own.
    """
    language, (words, etyma) = value("language", str), _family(opened)
    laws = current_laws(opened)
    base = value("base", str, "")
    shown = parse_laws(base) if base else of_language(laws, language)
    typed = as_typed(value("text", str), shown, language, words.doculects)
    names = changed_names(shown, typed) or {language}
    derive(words.take([]), replaced(laws, typed), ancestor=etyma, doculects=[language])  # refuses an endless law
    text = with_saved(decided_laws(opened), typed, names).text()
    parse_laws(text)  # what could not be read back would stop every update
    rejected = with_rejected(rejected_laws(opened), shown, typed)
    return Proposal(f"Write the laws of {language}", _settings(opened, text, rejected))


@routes.post("/laws/release")
@edit
def release(opened: OpenProject) -> Proposal:
    name, decided = value("section", str), decided_laws(opened)
    kept = tuple(section for section in decided.sections if section.name != name)
    text = replace(decided, sections=kept).text() if kept else None
    rejected = [pair for pair in rejected_laws(opened) if pair[0] != name]
    return Proposal(f"Withdraw the laws of {name or 'all languages'}", _settings(opened, text, rejected))


@routes.post("/laws/allow")
@edit
def allow(opened: OpenProject) -> Proposal:
    pair = [value("section", str), value("law", str)]
    rejected = [other for other in rejected_laws(opened) if other != pair]
    return Proposal(f"Allow {pair[1]} again in {pair[0]}", {("setting", "rejected_laws"): rejected or None})


@routes.post("/laws/stress")
@edit
def stress(_: OpenProject) -> Proposal:
    if not (rule := value("rule", str)):
        return Proposal("Withdraw the rule of stress", {("setting", "stress"): None})
    one_of("stress", rule, StressRule)
    return Proposal(f"Set the rule of stress: {rule}", {("setting", "stress"): rule})


def _settings(opened: OpenProject, text: str | None, rejected: list[list[str]]) -> Changes:
    changed = {("setting", "rejected_laws"): rejected or None} if rejected != rejected_laws(opened) else {}
    return {("setting", "laws"): text, **changed}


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
