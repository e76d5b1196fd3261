from functools import cache
from importlib.resources import files

import numpy as np
import pytest

from urform.cognates import find_cognates
from urform.cognates.published import METHODS, bayes, lexstat, multigram, read_similarities, sca
from urform.cognates.published.classes import CONTEXTS, prosodic_contexts
from urform.core.errors import InputError
from urform.core.parallel import workers
from urform.core.sequences import Sequences
from urform.core.wordlist import Wordlist

POLYNESIAN = files("urform") / "examples" / "polynesian.tsv"
SHIFT = str.maketrans("ptkmnl", "hrʔwln")
CYRILLIC = str.maketrans("ptkmnslraiue", "пткмнслраиуе")


@cache
def two_languages(script):
    """120 concepts; the first 80 are cognate, by a sound shift or in another script."""
    random = np.random.default_rng(1)

    def word():
        return "".join(random.choice(list("ptkmnslr")) + random.choice(list("aiue")) for _ in range(3))

    rows = []
    for concept in range(120):
        form = word()
        other = (form if concept < 80 else word()).translate(CYRILLIC if script else SHIFT)
        rows += [["A", concept, " ".join(form)], ["B", concept, " ".join(other)]]
    return Wordlist.from_rows(rows)


def accuracy(words, method):
    cogids = find_cognates(words, method=method).cogids
    return np.mean((cogids[::2] == cogids[1::2]) == (np.arange(120) < 80))


def pair(a, b):
    return Wordlist.from_rows([["A", "x", a], ["B", "x", b]])


def test_lexstat_learns_the_shift_that_sca_misses():
    words = two_languages(False)
    assert accuracy(words, "lexstat") > max(0.9, accuracy(words, "sca") + 0.1)
    found = {(c.a, c.b) for c in lexstat(words, evidence=True).correspondences if c.uses > 10}
    assert ("T (rising)", "R (rising)") in found


@pytest.mark.parametrize("method", ["bayes", "multigram"])
def test_letters_are_learned_across_scripts(method):
    words = two_languages(True)
    assert accuracy(words, method) > 0.9
    commonest = sorted(METHODS[method](words, evidence=True).correspondences, key=lambda c: -c.uses)[:12]
    assert all(c.a.translate(CYRILLIC) == c.b for c in commonest)


def test_longer_correspondences():
    words = two_languages(False)
    words = words.with_columns(TOKENS=[t.replace("k", "c h") for t in words["TOKENS"]])
    assert ("ch", "ʔ") in {(c.a, c.b) for c in bayes(words, degree=(1, 2), evidence=True).correspondences[:15]}


def test_the_multigram_alignment_spells_both_words():
    rows = list(multigram(two_languages(True), evidence=True).table())
    for row in rows:
        sides = zip(*(link.split(":") for link in row["ALIGNMENT"].split()), strict=True)
        assert ["".join(side) for side in sides] == [row[name].replace(" ", "") for name in ("FORM_A", "FORM_B")]
    assert rows[0]["ABOVE_RANDOM"] == pytest.approx(rows[0]["SIMILARITY"] - rows[0]["RANDOM"])


def test_prosodic_contexts():
    contexts = prosodic_contexts(Sequences.encode(["strantika", "ant", ["m", "a", "n", "⁵⁵", "t", "a"]]))
    assert ", ".join(list(CONTEXTS)[index] for index in contexts) == (
        "initial, rising, rising, first vowel, falling, rising, vowel, rising, final vowel, "
        "first vowel, falling, final, initial, first vowel, final, tone, initial, final vowel"
    )


def test_sca_sees_classes():
    values = [sca(pair("t o x t ə r", b)).similarities.values[0] for b in ("d ɔ ɣ d e ɾ", "d ɔː t ə", "f i j")]
    assert values[0] == pytest.approx(1)
    assert values[1] > 0.5 > 0.1 > values[2]


def test_a_table_of_the_users(tmp_path):
    path = tmp_path / "table.tsv"
    path.write_text("\tk\tM\tA\nk\t4\t\t\nM\t2\t4\t\nA\t-4\t-4\t4\n", encoding="utf-8")
    assert sca(pair("k a", "m a"), similarities=read_similarities(path)).similarities.values == pytest.approx([0.75])
    path.write_text("\tK\tM\nK\t0\t1\nM\t1\t0\n", encoding="utf-8")
    with pytest.raises(InputError, match="no table of distances"):
        read_similarities(path)


@pytest.mark.parametrize("method", METHODS)
def test_threads_and_odd_lists(method):
    rows = [["A", "x", "a"], ["A", "x", "+"], ["B", "x", "a " * 300], ["B", "y", "?"], ["C", "y", "+"], ["D", "z", "t"]]
    with workers(threads=2):
        values = METHODS[method](Wordlist.from_rows(rows)).similarities.values
    with workers(threads=1):
        assert np.array_equal(values, METHODS[method](Wordlist.from_rows(rows)).similarities.values)
    assert np.isfinite(values).all()
    apart = Wordlist.from_rows([["A", "x", "t a"], ["B", "y", "t a"]])
    assert find_cognates(apart, method=method).cogids.tolist() == [1, 2]


def test_the_command(urform, tmp_path):
    arguments = "cognates", POLYNESIAN, "-o", "out.tsv"
    urform(*arguments, "--method", "multigram", "--evidence", "why", "--plot", "Maori", "Hawaiian")
    assert "Maori\tHawaiian\tr\tl\t" in (tmp_path / "why" / "correspondences.tsv").read_text("utf-8")
    assert "Maori : Hawaiian" in (tmp_path / "why" / "multigrams.svg").read_text("utf-8")
    assert "--method bayes" in urform(*arguments, "--degree", "0", "2", fails=True).err
