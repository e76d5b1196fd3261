"""Proto-forms for the sets that an edit touched, while the update of a large project is still to come."""

from urform.analysis import history
from urform.analysis.study import Study
from urform.core.provenance import PROTOFORM
from urform.core.wordlist import Wordlist
from urform.formats.project import project_units
from urform.report.word_data import Data, proto_data
from urform.workbench.open_project import OpenProject

#: So many words are reconstructed in a moment. A project that has not several times as many just waits for its update.
MOST_WORDS, _TIMES = 400, 4


def suggest_provisional_forms(opened: OpenProject) -> None:
    """From these sets, beside a sample of others whose forms are taken as known."""
    with opened.lock:
        if opened.closed or opened.results is None or len(opened.words) < _TIMES * MOST_WORDS:
            return
        touched = [cogid for cogid, found in opened.sets.items() if _lacks_a_form(found)]
        if not 0 < sum(len(opened.sets[cogid]["words"]) for cogid in touched) <= MOST_WORDS:
            return
        words, tree = _sample(opened, touched), opened.results["newick"]
    if len(words.doculects) < 2:
        return
    found = proto_data(history.reconstruction_of(Study.of(words, tree=tree)), with_inner=False)
    with opened.lock:
        waiting = {cogid: own["basis"] for cogid, own in opened.sets.items() if _lacks_a_form(own)}
        fitting = (cogid for cogid in touched if cogid in found and waiting.get(cogid) == found[cogid]["basis"])
        forms = {("proto", str(cogid)): found[cogid] | {"provisional": True} for cogid in fitting}
        if forms and not opened.closed:
            opened.suggest(lambda: opened.project.suggest(forms))


def _lacks_a_form(found: Data) -> bool:
    proto = found.get("proto")
    return len(found["words"]) > 1 and (proto is None or (proto.get("stale", False) and not proto["known"]))


def _sample(opened: OpenProject, touched: list[int]) -> Wordlist:
    """The other sets are those that share most languages with the touched ones."""
    languages = {opened.words[unit]["language"] for cogid in touched for unit in opened.sets[cogid]["words"]}
    shared = {
        cogid: [unit for unit in found["words"] if opened.words[unit]["language"] in languages]
        for cogid, found in opened.sets.items()
        if "proto" in found and not found["proto"].get("stale")
    }
    units, forms = [unit for cogid in touched for unit in opened.sets[cogid]["words"]], {}
    for cogid in sorted(shared, key=lambda c: -len(shared[c]) * opened.sets[c]["proto"].get("confidence", 1)):
        if len(shared[cogid]) > 1 and len(units) < MOST_WORDS:
            units += shared[cogid]
            forms[str(cogid)] = opened.sets[cogid]["proto"]["tokens"]
    stored = project_units(opened.project, units)
    columns = {name: stored[name] for name in ("DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT")}
    columns |= {
        "ID": tuple(map(str, range(1, len(units) + 1))),
        PROTOFORM: tuple(forms.get(c, "") for c in stored["COGID"]),
    }
    settings = {name: opened.project.decided("setting", name) for name in ("known", "sounds")}
    return Wordlist(columns).with_settings(**settings)
