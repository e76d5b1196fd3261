import math
import random
import shutil
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

from urform import InputError
from urform.formats.tables import read_records
from urform.texts.spelling import normalise, read_pairs, spelling_measure
from urform.texts.spelling.ranker import Groups, fit_ranker

EXAMPLES = files("urform") / "examples"
PAIRS = read_pairs(EXAMPLES / "old_pairs.tsv")


def test_changes_of_several_letters_follow_their_place_in_the_word():
    rng = random.Random(0)
    modern = ["".join(rng.choices(["ka", "ti", "mo", "ku", "xe", "li", "so"], k=4)) for _ in range(400)]
    # A first k is written ch, and x is written cks anywhere.
    pairs = [
        (("ch" + word[1:] if word[0] == "k" else word).replace("x", "cks"), word) for word in dict.fromkeys(modern)
    ]
    assert normalise([old for old, _ in pairs[:40]], pairs[40:]).modern == tuple(new for _, new in pairs[:40])


def test_neighbours_settle_a_spelling_that_stands_for_two_words():
    sentences = [("better then gold", "better than gold"), ("and then he went", "and then he went")]
    rows = random.Random(0).choices(sentences, k=60)
    pairs = [pair for old, new in rows for pair in zip(old.split(), new.split(), strict=True)]
    found = normalise(["and", "then", "he", "went", "better", "then", "gold"], pairs)
    assert " ".join(found.modern) == "and then he went better than gold"
    assert min(found.confidence) > 0.9


def test_the_lexicon_supplies_a_word_that_the_pairs_lack():
    assert normalise(["moone"], PAIRS, lexicon=["moon", "noon"]).modern == ("moon",)


def test_capitals_are_kept_and_what_is_no_word_is_left_alone():
    words = ["Haue", "HAUE", "if", "1588", ",", "", "x" * 500, "λόγος"]
    found = normalise(words, PAIRS)
    assert found.modern == ("Have", "HAVE", *words[2:])
    assert list(map(math.isnan, found.confidence)) == [False] * 3 + [True] * 4 + [False]


def test_a_word_that_the_modern_language_capitalises_is_capitalised():
    assert normalise(["hauß", "vnd"], [("hauß", "Haus"), ("vnd", "und")]).modern == ("Haus", "und")


def test_one_pair_changes_only_what_it_shows():
    words = ("good", "hand", "of", "an", "the", "da")
    assert normalise(["vnd", *words], [("vnd", "und")]).modern == ("und", *words)
    assert normalise([], [("vnd", "und")]).modern == ()


def test_a_measure_takes_the_commonest_answer_or_the_nearest_word():
    pairs = [("das", "dass"), ("das", "das"), ("das", "das")]
    found = normalise(["das", "kundt"], pairs, lexicon=["hand", "kund"], measure=spelling_measure("levenshtein"))
    assert found.modern == ("das", "kund")


def test_the_ranker_learns_what_no_weighted_sum_can():
    evidence = np.random.default_rng(0).normal(size=(2000, 2))
    groups = Groups(np.arange(0, 2001, 2))
    best = groups.best(evidence[:, 0] * evidence[:, 1])
    ranker = fit_ranker(evidence, groups, np.bincount(best, minlength=2000), np.zeros(2))
    assert (groups.best(ranker.scores(evidence)) == best).mean() > 0.9


@pytest.fixture
def examples(urform):
    for name in ("old_pairs.tsv", "old_test_pairs.tsv", "old_letter.txt", "old_rules.txt"):
        shutil.copy(EXAMPLES / name, name)


@pytest.mark.usefixtures("examples")
def test_the_command_gives_the_same_bytes_on_any_number_of_threads(urform):
    for threads in (1, 3):
        arguments = ["old_letter.txt", "--pairs", "old_pairs.tsv", "-o", f"{threads}.tsv"]
        urform("--threads", threads, "spelling", "normalise", *arguments)
    assert Path("1.tsv").read_bytes() == Path("3.tsv").read_bytes()
    assert " ".join(read_records("1.tsv", ["MODERN"]).column("MODERN")).startswith("Good brother I have your letter")


@pytest.mark.usefixtures("examples")
def test_learned_costs_serve_the_other_commands(urform):
    urform("spelling", "learn", "old_pairs.tsv", "-o", "costs.tsv")
    assert (
        "my [loue] to your wife" in urform("spelling", "search", "love", "old_letter.txt", "--costs", "costs.tsv").out
    )
    urform("spelling", "rank", "old_letter.txt", "--lexicon", "old_pairs.tsv", "--costs", "costs.tsv", "-o", "near.tsv")
    assert ["citie", "1", "city"] in [row[:3] for row in read_records("near.tsv", ["RANK"]).rows]
    sources = ["--pairs", "old_pairs.tsv", "--costs", "costs.tsv", "--rules", "old_rules.txt"]
    urform("spelling", "evaluate", "old_test_pairs.tsv", *sources, "--lexicon", "old_pairs.tsv", "-o", "scores.tsv")
    learned, saved, rules, levenshtein, *_ = read_records("scores.tsv", ["MEASURE"]).rows
    assert learned[1:] == saved[1:]
    assert min(float(learned[3]), float(rules[3])) > float(levenshtein[3])


@pytest.mark.usefixtures("examples")
def test_an_input_is_never_overwritten(urform):
    arguments = ["old_letter.txt", "--pairs", "old_pairs.tsv", "-o", "old_pairs.tsv"]
    assert "overwrite" in urform("spelling", "normalise", *arguments, fails=True).err


def test_a_script_of_thousands_of_characters_is_refused():
    with pytest.raises(InputError, match="1,000 different characters"):
        normalise([chr(0x4E00 + n) for n in range(3000)], PAIRS)


def test_an_alphabetical_list_of_variants_teaches_as_a_text_does():
    variants = sorted({(old.lower(), new.lower()) for old, new in PAIRS if old != new})
    found = normalise(["wee", "haue", "your", "letter", "aboue"], variants)
    assert " ".join(found.modern) == "we have your letter above"
