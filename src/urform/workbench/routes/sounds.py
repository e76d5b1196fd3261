"""Trying and saving decisions about the sound system."""

from dataclasses import replace

from flask import Blueprint

from urform.core.errors import InputError
from urform.core.progress import listed
from urform.formats.project import project_words
from urform.reconstruct.decisions import SoundDecisions
from urform.report.word_data import Data
from urform.workbench.findings import Findings
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import edit, server_state, tidied, value
from urform.workbench.typed_words import checked_segments

routes = Blueprint("sounds", __name__)
_NOTHING = ("", "-", "–", "∅", "Ø")
_MOST_NAMED = 3


@routes.post("/sounds/try")
def trial() -> Data:
    """What would change. The analysis is kept, so that saving the decision needs no other."""
    opened, updater = server_state().opened, server_state().updater
    assert updater is not None
    with opened.lock:
        words, (label, decisions) = project_words(opened.project), _proposed(opened)
    before, after = (updater.update.findings(own) for own in (words, words.with_settings(sounds=decisions.stored())))
    return {"label": label, **_differences(before, after)}


@routes.post("/sounds/save")
@edit
def save(opened: OpenProject) -> Proposal:
    label, decisions = _proposed(opened)
    return Proposal(label, {("setting", "sounds"): decisions.stored()})


def _proposed(opened: OpenProject) -> tuple[str, SoundDecisions]:
    """The request's `decision` is as the setting holds one. It is added or, with `withdraw`, taken away."""
    earlier = SoundDecisions.of(opened.project.decided("setting", "sounds"))
    given = SoundDecisions.of(value("decision", dict))
    if value("withdraw", bool, False):
        return f"Withdraw: {_described(given)}", SoundDecisions(
            tuple(own for own in earlier.correspondences if own not in given.correspondences),
            {own: name for own, name in earlier.names.items() if own not in given.names},
            () if given.inventory else earlier.inventory,
            tuple(name for name in earlier.old if name not in given.old),
        )
    given = given.spelled_as(tuple(dict.fromkeys(word["language"] for word in opened.words.values())))
    given = replace(
        given,
        correspondences=tuple(own._replace(proto=_sounds(own.proto)) for own in given.correspondences),
        names={own: _phoneme(name) for own, name in given.names.items()},
    )
    return _described(given), earlier.then(given)


def _sounds(typed: str) -> str:
    text = tidied(str(typed)).lstrip("* ")
    return "" if text in _NOTHING else checked_segments(text)


def _phoneme(typed: str) -> str:
    if len((name := _sounds(typed)).split()) != 1 or set(name) & set(",;"):
        raise InputError("A phoneme is written as one segment.", "Type it without spaces or commas.")
    return name


def _described(decisions: SoundDecisions) -> str:
    def correspondence(proto: str, reflexes: dict[str, str]) -> str:
        distinct = {reflex.replace("-", "∅"): name for name, reflex in reversed(reflexes.items())}
        shown = " : ".join(f"{name} {reflex}" for reflex, name in list(reversed(distinct.items()))[:_MOST_NAMED])
        return f"{shown} is {'*' + proto.replace(' ', '') if proto else 'not inherited'}"

    parts = [f"*{own} is written *{name}" for own, name in decisions.names.items()]
    parts = parts or [correspondence(proto, dict(reflexes)) for proto, reflexes in decisions.correspondences]
    return listed(parts, _MOST_NAMED) or decisions.summary()


def _differences(before: Findings, after: Findings) -> Data:
    old, new = ({cogid: proto["tokens"] for cogid, proto in own.protos.items()} for own in (before, after))
    laws = set(before.laws), set(after.laws)
    return {
        "protos": [[cogid, old.get(cogid, ""), form] for cogid, form in new.items() if form != old.get(cogid)],
        "lost": [law for law in before.laws if law not in laws[1]],
        "gained": [law for law in after.laws if law not in laws[0]],
        "shares": [own.results["laws"]["share"] for own in (before, after)],
    }
