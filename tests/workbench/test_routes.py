"""One study by every route: the command, its steps through files, the API, and a project."""

import random
import shutil
from pathlib import Path

import pytest
from polynesian_sample import sample

import urform as api
from urform.core.morphemes import by_morpheme
from urform.core.provenance import PROTOFORM, SET_COLUMNS
from urform.formats.project import project_words
from urform.formats.project_file import ProjectFile
from urform.formats.tables import read_records
from urform.workbench.state import ServerState

TREE = "((Tongan,Samoan),(Maori,Hawaiian));"


SAID = ("NOTE", "SOURCE", "DONOR", "IRREGULAR", "STRESS")


def decide(tab, seed):
    """Some decisions of every kind; from seed 2 on, about morphemes."""
    rng = random.Random(seed)
    for word in rng.sample([w for w in tab.opened.words.values() if w["tokens"].count(" ") > 4], 6 * (seed > 1)):
        tab.post(
            "words/cut",
            id=word["id"],
            tokens=f"{' '.join(word['tokens'].split()[:2])} + {word['tokens'].split(' ', 2)[2]}",
        )
    if seed > 1:
        tab.update()
        word = next(
            w for w in tab.opened.words.values() if w["id"] < 0 and len(tab.opened.sets[w["cogid"]]["words"]) > 1
        )
        rows = [
            f"{tab.opened.words[n]['row']} -" if n == word["id"] else f"- {tab.opened.words[n]['row']}"
            for n in tab.opened.sets[word["cogid"]]["words"]
        ]
        tab.post("cognates/align", set=word["cogid"], rows=rows)
        tab.post("cognates/proto", set=word["cogid"], form="ŋi")
        tab.post("notes/set", set=word["cogid"], text="a suffix")
    eye = tab.word("Maori", "eye")
    tab.post(
        "words/save", **eye, said={"NOTE": "old | rare", "SOURCE": "Biggs1965[12]"}, tiers=["STRESS"], marks=["0 1 0 0"]
    )
    tab.post("notes/irregular", words=[tab.word("Samoan", "three")["id"]], kind="analogical")
    tab.post("cognates/loan", words=[tab.word("Tongan", "three")["id"]], loan=False)
    tab.post("notes/set", set=eye["cogid"], gloss="eye, face", text="also ‘point’", source="Pollex")
    tab.post("notes/phoneme", name="t", text="dental", source="Biggs1965")
    tab.post("notes/law", name="Hawaiian: t > k", text="late")
    for kind in ("move", "split", "loan", "align", "proto") * 2:
        large = [cogid for cogid, own in sorted(tab.opened.sets.items()) if len(own["words"]) > 2]
        cogid, other = rng.sample(large, 2)
        word = rng.choice(members := tab.opened.sets[cogid]["words"])
        if kind in ("move", "split"):
            tab.post("cognates/move", words=[word], **({"to": other} if kind == "move" else {}))
        elif kind == "loan":
            tab.post("cognates/loan", words=[word], donor="Fijian")
        elif kind == "align":
            rows = [("- {}" if n == word else "{} -").format(tab.opened.words[n]["row"]) for n in members]
            tab.post("cognates/align", set=cogid, rows=rows)
        else:
            tab.post("cognates/proto", set=cogid, form=rng.choice(["*qaRa", "a", "m b a"]))
    if seed % 2:
        correspondences = [{"proto": "*R", "reflexes": {"Maori": "r", "Samoan": "l"}}]
        tab.post("sounds/save", decision={"correspondences": correspondences, "names": {"t": "T"}})
        tab.upload("tree/load", "tree.nwk", TREE)
        tab.post("laws/save", language="Maori", base="== Maori\ns > h\n", text="f > h")
    tab.update()


def by_set(words, column):
    return {frozenset(words.ids[rows].tolist()): words.get(column)[rows[0]] for rows in words.cognate_sets().values()}


def grids(words):
    words = by_morpheme(words)
    return {frozenset(zip(words.ids[s.words].tolist(), map(tuple, s.rows), strict=True)) for s in words.aligned_sets}


def decisions(words):
    words = by_morpheme(words)
    decided = words.without_suggestions()
    aligned = decided.take([bool(cell) for cell in decided.get("ALIGNMENT")])
    return (
        decided["TOKENS"],
        by_set(decided, PROTOFORM),
        set(words.ids[words.cogids < 0]),
        grids(aligned),
        words.settings,
        [words.get(name) for name in SAID],
        [{text for text in words.get(name) if text} for name in SET_COLUMNS[1:]],
    )


def study(words, forms, tree, laws):
    units = by_morpheme(words)
    members = {cogid: frozenset(units.ids[rows].tolist()) for cogid, rows in units.cognate_sets().items()}
    protoforms = {members[int(row["COGID"])]: (row["TOKENS"], float(row["CONFIDENCE"])) for row in forms}
    return decisions(words), grids(words), protoforms, tree, laws


def of_files(words, forms, tree, laws):
    return study(api.read(words), read_records(forms, ["COGID"]), api.read_tree(tree), Path(laws).read_text("utf-8"))


def of_run(urform, source):
    urform("run", source, "-o", folder := f"{Path(source).name}.out")
    return of_files(*(f"{folder}/{name}" for name in ("wordlist.tsv", "protoforms.tsv", "tree.nwk", "laws.txt")))


def of_api(source):
    found = api.analyse(source)
    return study(found.words, found.table(), found.tree, found.laws.text())


@pytest.mark.parametrize("seed", range(4))
def test_every_route_gives_the_same_study(tab, project, urform, seed):
    decide(tab, seed)
    expected = of_run(urform, project)
    assert len(expected[0][1]) > 3
    assert any(expected[0][1].values())
    assert all(map(any, expected[0][5])) and all(expected[0][6]) and "notes" in expected[0][4]
    assert ({"rejected_laws", "sounds"} <= expected[0][4].keys()) == bool(seed % 2)
    assert of_api(project) == of_api(api.read(project)) == of_api(api.read(project).to_frame()) == expected
    shown = {frozenset(s["words"]): s["proto"]["tokens"] for s in tab.opened.sets.values() if "proto" in s}
    assert shown == {members: tokens for members, (tokens, _) in expected[2].items()}

    api.write(api.read(project).without_suggestions(), "decided.tsv")
    assert of_run(urform, "decided.tsv") == expected
    urform("cognates", "decided.tsv", "-o", "sets.xlsx", *["--partial"] * (seed > 1))
    urform("align", "sets.xlsx", "-o", "aligned.csv")
    urform("tree", "aligned.csv", "-o", "tree.nwk")
    urform("reconstruct", "aligned.csv", "--tree", "tree.nwk", "-o", "forms.tsv")
    urform("laws", "aligned.csv", "-o", "laws.txt")
    assert of_files("aligned.csv", "forms.tsv", "tree.nwk", "laws.txt") == expected


@pytest.mark.parametrize("name", ["words.tsv", "words.csv", "words.xlsx", "words.cldf"])
@pytest.mark.parametrize("seed", [1, 3])
def test_an_export_restores_decisions_and_suggestions_in_a_new_project(tab, project, urform, name, seed):
    decide(tab, seed)
    urform("convert", project, "-o", name)
    before, exported = api.read(project), api.read(name)
    assert (decisions(exported), grids(exported)) == (decisions(before), grids(before))
    state = ServerState(Path.cwd())
    state.start(exported)
    state.updater.wait()
    after = project_words(state.opened.project)
    state.opened.project.close()
    assert (decisions(after), by_morpheme(after)["COGID"], grids(after)) == (
        decisions(before),
        by_morpheme(before)["COGID"],
        grids(before),
    )


def test_a_project_of_format_1_is_exported_whole(urform):
    shutil.copy(Path(__file__).parents[1] / "formats" / "version_1.urform", "old.urform")
    urform("convert", "old.urform", "-o", "words.tsv")
    stored = ProjectFile("old.urform")
    stored.close()
    words = api.read("words.tsv")
    assert words.settings == {name: own.value for name, own in stored.decisions["setting"].items()}
    assert set(map(str, words.ids[words.decided_cogids != 0])) == stored.decisions["cognate"].keys()
    assert set(words[PROTOFORM]) - {""} == {own.value for own in stored.decisions["proto"].values()}


@pytest.mark.parametrize("seed", range(3))
def test_names_and_the_order_of_rows_change_nothing(seed):
    words, rng = sample(), random.Random(seed)
    names = {old: f"x{rng.random()}" for old in (*words.doculects, *words.concepts)}
    renamed = words.with_columns(**{column: map(names.get, words[column]) for column in ("DOCULECT", "CONCEPT")})
    first, second = api.analyse(words), api.analyse(renamed.take(rng.sample(range(len(words)), len(words))))
    ours, theirs = (study(found.words, found.table(), None, None)[1:3] for found in (first, second))
    assert ours == theirs
    assert {frozenset(map(names.get, clade)) for clade in first.tree.clades} == set(second.tree.clades)
