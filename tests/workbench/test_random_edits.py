"""Random edits, updates, undos and restarts end with the decisions that a simple model holds."""

import copy
import random

import pytest

from urform.formats.project import decided_alignment


class Model:
    """Decisions by word and by set, with no file, log or suggestions. A set is known by a word of it."""

    def __init__(self, tab, rng):
        self.tab, self.rng, self.undone, self.done = tab, rng, [], []
        self.now = {"tokens": {n: w["tokens"] for n, w in tab.opened.words.items()}}
        self.now |= {name: {} for name in ("sets", "forms", "notes", "first", "laws")}

    def confirm(self, *cogids):
        self.now["sets"] |= {n: cogid for cogid in cogids for n in self.tab.opened.sets[cogid]["words"]}

    def edit(self, kind):
        self.done.append(copy.deepcopy(self.now))
        self.undone = []
        cogid, other = self.rng.sample(
            [c for c, own in sorted(self.tab.opened.sets.items()) if len(own["words"]) > 2], 2
        )
        getattr(self, kind)(cogid, other, self.rng.choice(self.tab.opened.sets[cogid]["words"]))

    def move(self, cogid, other, word):
        self.confirm(cogid, other)
        self.now["sets"][word] = other
        self.tab.post("cognates/move", words=[word], to=other)

    def split(self, cogid, _, word):
        self.confirm(cogid)
        used = set(self.tab.opened.sets)
        self.tab.post("cognates/move", words=[word])
        self.now["sets"][word] = self.tab.opened.words[word]["cogid"]
        assert self.now["sets"][word] not in used

    def merge(self, cogid, other, _):
        self.confirm(cogid, other)
        self.now["sets"] = {
            n: other * own // cogid if abs(own) == cogid else own for n, own in self.now["sets"].items()
        }
        if cogid in self.now["forms"]:
            self.now["forms"].setdefault(other, self.now["forms"][cogid])
        if cogid in self.now["notes"]:
            notes = self.now["notes"]
            notes[other] = "; ".join(dict.fromkeys([*([notes[other]] if other in notes else []), notes[cogid]]))
        self.now["first"].pop(other, None)
        self.tab.post("cognates/move", words=self.tab.opened.sets[cogid]["words"], to=other)

    def loan(self, cogid, _, word):
        self.now["sets"][word] = -cogid
        self.tab.post("cognates/loan", words=[word])

    def proto(self, cogid, *_):
        self.confirm(cogid)
        self.now["forms"][cogid] = form = self.rng.choice(["q a", "m a t a", "u"])
        self.tab.post("cognates/proto", set=cogid, tokens=form)

    def note(self, cogid, *_):
        self.confirm(cogid)
        self.now["notes"][cogid] = text = str(self.rng.random())
        self.tab.post("notes/set", set=cogid, text=text)

    def align(self, cogid, _, word):
        """As no machine would: one word ends before the others begin."""
        self.confirm(cogid)
        words = [self.tab.opened.words[n] for n in self.tab.opened.sets[cogid]["words"]]
        gaps = " -" * len(words[0]["row"].split())
        self.tab.post(
            "cognates/align",
            set=cogid,
            rows=[f"{w['row']}{gaps}" if w["id"] == word else f"{gaps} {w['row']}" for w in words],
        )
        self.now["first"][cogid] = word, [w["id"] for w in words if w["id"] != word]

    def release(self, cogid, *_):
        for name in ("forms", "notes", "first"):
            self.now[name].pop(cogid, None)
        self.now["sets"] = {n: own for n, own in self.now["sets"].items() if own != cogid}
        self.tab.post("cognates/release", set=cogid)

    def correct(self, _, __, word):
        self.now["tokens"][word] = tokens = " ".join(["z", *self.now["tokens"][word].split()[1:]])
        self.tab.post("words/save", **self.tab.opened.words[word] | {"tokens": tokens})

    def delete(self, _, __, word):
        del self.now["tokens"][word]
        self.now["sets"].pop(word, None)
        self.tab.post("words/delete", id=word)

    def law(self, *_):
        language = self.rng.choice(["Maori", "Samoan", "Tongan"])
        self.now["laws"][language] = law = f"{self.rng.choice('xðχ')} > h"
        self.tab.post("laws/save", language=language, text=law)

    def step(self, direction):
        source, target = (self.done, self.undone) if direction == "undo" else (self.undone, self.done)
        if source:
            target.append(self.now)
            self.now = source.pop()
            self.tab.post(direction)

    def check(self):
        opened, now = self.tab.opened, self.now
        held = {
            kind: {key: own.value for key, own in opened.project.decisions[kind].items()} for kind in ("proto", "set")
        }
        assert {n: w["tokens"] for n, w in opened.words.items()} == now["tokens"]
        assert {n: w["cogid"] for n, w in opened.words.items() if "decided" in w} == now["sets"]
        assert {int(key): form for key, form in held["proto"].items()} == now["forms"]
        assert {int(key): own["SET_NOTE"] for key, own in held["set"].items()} == now["notes"]
        assert all(opened.sets[c]["proto"]["tokens"] == form for c, form in now["forms"].items() if c in opened.sets)
        laws = opened.project.decided("setting", "laws", "")
        assert sorted(laws.strip().split("\n\n") if laws else []) == sorted(
            f"== {n}\n{law}" for n, law in now["laws"].items()
        )
        for cogid, (first, others) in now["first"].items():
            staying = [n for n in (first, *others) if now["sets"].get(n) == cogid]
            assert set(map(str, staying)) <= decided_alignment(opened.project, cogid).keys()
            if first in staying:
                filled = {n: {at for at, c in enumerate(opened.words[n]["row"].split()) if c != "-"} for n in staying}
                assert all(max(filled[first]) < min(filled[n]) for n in staying[1:])


EDITS = ("move", "split", "merge", "loan", "proto", "note", "align", "release", "correct", "delete", "law")


@pytest.mark.parametrize("seed", range(3))
def test_the_project_holds_what_the_model_holds(tab, seed):
    model = Model(tab, rng := random.Random(seed))
    for action in rng.choices([*EDITS, "undo", "undo", "undo", "redo", "update", "restart"], k=70):
        if action in EDITS:
            model.edit(action)
        elif action in ("undo", "redo"):
            model.step(action)
        else:
            getattr(tab, action)()
        model.check()
