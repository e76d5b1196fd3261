"""Trying and saving the laws of one language. A section that the linguist saves replaces the found one of its name."""

from dataclasses import replace

from flask import Blueprint

from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.laws import Derivations, Laws, Section, derive, parse_laws
from urform.laws.derivation import respelled
from urform.report.law_data import law_data
from urform.report.word_data import Data
from urform.workbench.bench import Bench, Proposal
from urform.workbench.routes.asking import desk, edit, value

routes = Blueprint("laws", __name__)
MOST_TESTED = 8


@routes.post("/laws/try")
def trial() -> Data:
    """The language's laws against its words; with `text`, those typed, and what they derive that others did not."""
    bench, language = desk().bench, value("language", str)
    with bench.lock:
        laws, decided, (words, etyma) = _current(bench), _decided(bench), _family(bench)
    shown = _of_language(laws, language)
    text = value("text", str, shown.text())
    typed = shown if text == shown.text() else _typed(text, shown, language, words)
    others = [name for section in _differing(shown, typed) for name in section.doculects or words.doculects]
    languages = list(dict.fromkeys([language, *others]))
    before = derive(words, laws, ancestor=etyma, doculects=languages[:MOST_TESTED])
    after = before
    if typed is not shown:
        after = derive(words, _replaced(laws, typed), ancestor=etyma, doculects=languages[:MOST_TESTED])
    return {
        "text": shown.text(),
        "laws": law_data(replace(after, languages={language: after.languages[language]})),
        "decided": [section.name for section in decided.sections_of(language)],
        "untested": len(languages[MOST_TESTED:]),
        **_effects(before, after),
    }


@routes.post("/laws/save")
@edit
def save(bench: Bench) -> Proposal:
    """Changed sections become the linguist's. If none changed, that confirms the language's own."""
    language, (words, etyma) = value("language", str), _family(bench)
    laws = _current(bench)
    shown = _of_language(laws, language)
    typed = _typed(value("text", str), shown, language, words)
    tried = _replaced(laws, typed)
    derive(words.take([]), tried, ancestor=etyma, doculects=[language])  # refuses a law that never ends
    names = {section.name for section in _differing(shown, typed)} or {language}
    names |= {section.name for section in _decided(bench).sections}
    text = Laws(tuple(section for section in tried.sections if section.name in names), tried.definitions).text()
    return Proposal(f"Write the laws of {language}", {("setting", "laws"): text})


@routes.post("/laws/release")
@edit
def release(bench: Bench) -> Proposal:
    language, decided = value("language", str), _decided(bench)
    kept = tuple(section for section in decided.sections if section not in decided.sections_of(language))
    text = replace(decided, sections=kept).text() if kept else None
    return Proposal(f"Withdraw the laws of {language}", {("setting", "laws"): text})


def _decided(bench: Bench) -> Laws:
    return parse_laws(bench.project.decided("setting", "laws", ""))


def _current(bench: Bench) -> Laws:
    found = parse_laws(bench.results["laws"]["text"] if bench.results else "")
    if bench.is_analysed("laws"):
        return found
    decided, given = _decided(bench), parse_laws(bench.analysed_with("laws") or "")
    changed = replace(decided, sections=tuple(s for s in decided.sections if s not in given.sections))
    return _replaced(found, changed)


def _family(bench: Bench) -> tuple[Wordlist, Wordlist]:
    """The daughters' words and the proto-forms, as they stand."""
    names = ("id", "language", "concept", "tokens", "cogid")
    rows = [[word[name] for name in names] for word in bench.words.values() if word["language"] != bench.known]
    forms = [
        (cogid, "Proto", bench.words[found["words"][0]]["concept"], found["proto"]["tokens"], cogid)
        for cogid, found in bench.sets.items()
        if "proto" in found
    ]
    header = ("ID", "DOCULECT", "CONCEPT", "TOKENS", "COGID")
    return Wordlist.from_rows(rows, header), Wordlist.from_rows(forms, header)


def _names(laws: Laws) -> set[str]:
    return {section.name for section in laws.sections}


def _of_language(laws: Laws, language: str) -> Laws:
    own = () if language in _names(laws) else (Section(language),)
    return Laws((*laws.sections_of(language), *own), laws.definitions)


def _typed(text: str, shown: Laws, language: str, words: Wordlist) -> Laws:
    """Laws with no heading anywhere are the language's own. A section that was deleted is one with no laws."""
    laws = respelled(parse_laws(text), words.doculects)
    if _names(laws) <= {""}:
        return _replaced(shown, replace(laws, sections=(Section(language, tuple(laws.of())),)))
    if unknown := [name for name in laws.doculects if name not in {*words.doculects, *shown.doculects}]:
        raise InputError(f"The project has no language named {unknown[0]}.", "Check the line that begins with ==.")
    if foreign := [section for section in laws.sections if section not in laws.sections_of(language)]:
        raise InputError(f"The section {foreign[0].name} does not cover {language}.", "Edit it under its own language.")
    if len(_names(laws)) < len(laws.sections):
        raise InputError("Two sections have the same name.", "Join them, or rename one.")
    return _replaced(replace(shown, sections=tuple(replace(s, laws=()) for s in shown.sections)), laws)


def _differing(shown: Laws, typed: Laws) -> list[Section]:
    if shown.definitions != typed.definitions:
        return [*shown.sections, *typed.sections]
    texts = [{section.text() for section in laws.sections} for laws in (shown, typed)]
    return [s for s in (*shown.sections, *typed.sections) if s.text() in texts[0] ^ texts[1]]


def _replaced(laws: Laws, new: Laws) -> Laws:
    """`laws` with the sections of `new` in their order, each in the place of its name."""
    sections = list(laws.sections)
    following = len(sections)
    for section in reversed(new.sections):
        names = [s.name for s in sections[:following]]
        if section.name in names:
            following = names.index(section.name)
            sections[following] = section
        else:
            # A new subgroup goes before its members' own laws, and laws for all go first.
            covered = (at for at, s in enumerate(sections) if s.name and set(s.doculects) <= set(section.doculects))
            following = min(following, next(covered, following)) if section.name else 0
            sections[following:] = [section, *(s for s in sections[following:] if s.name != section.name)]
    return Laws(tuple(sections), new.definitions or laws.definitions)


def _effects(before: Derivations, after: Derivations) -> Data:
    was = {word.word_id: word.exact for found in before.languages.values() for word in found.attested}
    changed = [word for found in after.languages.values() for word in found.attested if word.exact != was[word.word_id]]
    return {
        "gained": [(word.word_id, "".join(word.etymon)) for word in changed if word.exact],
        "broken": [(word.word_id, "".join(word.etymon), "".join(word.derived)) for word in changed if not word.exact],
    }
