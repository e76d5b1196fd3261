"""The names in `urform` and its packages, as they are called from a notebook."""

import inspect
import logging
import pickle
import shutil
import sys
from importlib.resources import files

import pandas as pd
import pytest

import urform
from urform import InputError, UrformError, dialects, trees
from urform.texts import paradigms, spelling

EXAMPLES = files("urform") / "examples"
LIST, NEWICK = str(EXAMPLES / "polynesian_etyma.tsv"), "((Maori,Hawaiian),(Tongan,Niuean));"
WORDS, TREE = urform.read(LIST), urform.read_tree(NEWICK)


def test_a_step_reads_a_path_or_a_frame_and_a_tree_as_text_or_file(tmp_path):
    urform.write(TREE, tmp_path / "tree.nwk")
    expected = trees.fit_tree(TREE, WORDS)
    assert trees.fit_tree(NEWICK, LIST) == expected
    assert trees.fit_tree(tmp_path / "tree.nwk", WORDS.to_frame()) == expected


def test_laws_are_given_as_text_or_file_and_written_to_be_read_again(tmp_path):
    derived = urform.derive_words(WORDS, "t > k", ancestor="Proto")
    urform.write(derived, tmp_path / "laws.txt")
    again = urform.derive_words(WORDS, tmp_path / "laws.txt", ancestor="Proto")
    assert [str(own.law) for own in again.languages["Hawaiian"].evidence] == ["t > k"]
    assert again.share == derived.share


def test_one_name_stands_for_a_list_of_one():
    assert set(WORDS.doculects) - set(urform.read(LIST, skip="Maori").doculects) == {"Maori"}
    assert trees.root_by_outgroup(TREE, "Maori") == trees.root_by_outgroup(TREE, ["Maori"])
    assert trees.word_distance("mata", "paka", "dolg-seq") == trees.word_distance([*"mata"], [*"paka"], "dolg-seq")


def test_a_pandas_column_stands_for_a_list_or_for_counts():
    column = pd.Series(["vnd", None], index=[5, 9])
    assert spelling.normalise(column, [("vnd", "und")]).modern == ("und", "")
    counts = pd.Series(["walk", "walk", "walked"]).value_counts()
    assert "".join(paradigms.segment_words(counts, method="paramor")["walked"]) == "walked"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: urform.read(LIST, layout="long"), "no layout long. Choose from words, concepts"),
        (lambda: urform.classify(WORDS, root="midpoint"), "no root midpoint. Choose from mergers, clock, direction"),
        (lambda: urform.classify(WORDS, bootstrap="100"), "bootstrap must be a whole number, not '100'"),
        (lambda: urform.find_cognates(WORDS, partial="no"), "partial must be True or False"),
        (lambda: urform.find_cognates(WORDS, treshold=0.4), "no option treshold. It takes words, method="),
        (lambda: urform.analyse(WORDS, fresh=True), r"urform.read\(words, fresh=True\)"),
        (lambda: urform.analyse(WORDS.take([])), "has no words"),
        (lambda: urform.classify(trees.tree_fit(TREE, WORDS)), "words must be a Wordlist, not a TreeFit"),
        (lambda: urform.analyse(WORDS, tree=trees.tree_fit(TREE, WORDS)), r"Give its \.tree"),
        (lambda: urform.write("out.tsv", WORDS), "path must be a path, not a Wordlist"),
        (lambda: urform.write_table(WORDS.to_frame(), "out.tsv"), "path must be a path, not a DataFrame"),
        (lambda: urform.draw(WORDS), "no figure of a Wordlist"),
    ],
)
def test_a_slip_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_jupyter_shows_the_message_with_the_option_as_python_spells_it():
    shown = InputError("It is unclear.", "Name it with --concept-column.")._render_traceback_()
    assert shown[0] == "InputError: It is unclear. Name it with --concept-column."
    assert shown[1] == "In Python, --concept-column is concept_column=…"


def test_messages_are_printed_at_a_prompt_until_the_logger_is_set(monkeypatch, capsys, caplog):
    urform.read(LIST)
    assert not capsys.readouterr().out
    monkeypatch.setattr(sys, "ps1", ">>> ", raising=False)
    urform.read(pd.DataFrame({"DOCULECT": ["A", "B", None], "CONCEPT": "eye", "FORM": ["mata", "maka", "kano"]}))
    assert "row 3, column FORM: “kano” has no language" in capsys.readouterr().out
    caplog.set_level(logging.WARNING, "urform")
    urform.read(LIST)
    assert not capsys.readouterr().out


def test_write_does_not_replace_the_file_that_the_words_came_from(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    shutil.copy(LIST, tmp_path / "words.tsv")
    with pytest.raises(UrformError, match="overwrite this input"):
        urform.write(urform.read("~/words.tsv").take([0]), tmp_path / "words.tsv")
    assert urform.read("~/words.tsv") == WORDS


@pytest.mark.parametrize("name", ["words.tsv", "words.xlsx", "words.cldf"])
def test_a_frame_of_words_is_written_as_a_list(tmp_path, name):
    urform.write(WORDS.to_frame(), tmp_path / name)
    assert urform.read(tmp_path / name)["TOKENS"] == WORDS["TOKENS"]


def test_a_frame_keeps_its_rows_without_a_word_in_a_plain_table(tmp_path):
    urform.write(pd.DataFrame({"DOCULECT": "A", "CONCEPT": ["eye", "ear"], "TOKENS": ["m a", "?"]}), tmp_path / "q.tsv")
    assert (tmp_path / "q.tsv").read_text(encoding="utf-8") == "DOCULECT\tCONCEPT\tTOKENS\nA\teye\tm a\nA\tear\t?\n"


def test_a_tree_is_written_as_its_extension_says(tmp_path):
    for name, start in {"t.nex": b"#NEXUS", "t.svg": b"<?xml", "t.nwk": NEWICK.encode()}.items():
        urform.write_tree(TREE, tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_figures_show_without_pyplot():
    assert urform.draw(TREE)._repr_png_()[0].startswith(b"\x89PNG")
    atlas = dialects.read_atlas(EXAMPLES / "island_atlas.tsv")
    survey = dialects.survey(dialects.site_distances(atlas), atlas=atlas, sites=EXAMPLES / "island_sites.kml")
    assert "water" in urform.draw(survey, item="water").axes[0].get_title("left")
    with pytest.raises(InputError, match=r"no figure beam\. Choose from clusters, mds"):
        urform.draw(survey, "beam")


def test_every_name_is_there_with_its_help_and_travels_to_a_worker():
    for name in urform.__all__:
        assert getattr(urform, name).__doc__, name
        assert inspect.ismodule(getattr(urform, name)) or pickle.loads(pickle.dumps(getattr(urform, name))) is getattr(
            urform, name
        )
    assert pickle.loads(pickle.dumps(trees.find_tree)) is trees.find_tree
    assert "concept_column" in urform.read.__doc__
    assert "dialects" in dir(urform)
