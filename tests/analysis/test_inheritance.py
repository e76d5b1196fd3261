from itertools import product

import pytest

import urform as api
from urform import Wordlist
from urform.analysis import history
from urform.analysis.inheritance import Inheritance
from urform.analysis.study import Study

ROOTS = [root for root in product("tsmp", "aiu", "tsmp", "eo") if root[0] != root[2]]
CHANGES = {
    "Old": {}, "Plain": {"e": "ɛ"}, "Near": {"o": "ɔ"}, "Far": {"u": "y"},
    "East": {"t": "k", "s": "h"}, "West": {"p": "f"}, "South": {"m": "n"},
}  # fmt: skip
LAWS = "".join(
    f"== {name}\n" + "".join(f"{old} > {new}\n" for old, new in changes.items()) for name, changes in CHANGES.items()
)
LENT = [n for n, root in enumerate(ROOTS) if {"t", "s"} <= set(root) and "e" in root][:5]
LATE, ALONE, WRONG = len(ROOTS), 30, 40
HEADER = "DOCULECT", "CONCEPT", "TOKENS", "COGID"


def reflex(name, root):
    return " ".join(CHANGES[name].get(sound, sound) for sound in root)


@pytest.fixture(scope="module")
def checked():
    """East has five words from Plain; one word is the same everywhere; and two are wrongly judged."""
    cells = {(name, n): (reflex(name, root), n + 1) for n, root in enumerate(ROOTS) for name in CHANGES}
    cells |= {("East", n): cells["Plain", n] for n in LENT}
    cells |= {(name, LATE): ("t a p a m a", LATE + 1) for name in CHANGES}
    cells |= {("East", ALONE): (cells["East", ALONE][0], 999), ("West", WRONG): ("r ə l ə", WRONG + 1)}
    rows = [(name, f"c{n}", *cell) for (name, n), cell in cells.items()]
    rows += [("Proto", f"c{n}", " ".join(root), n + 1) for n, root in enumerate([*ROOTS, "tapama"])]
    words = Wordlist.from_rows(rows, HEADER)
    words = words.with_masks(COGID=~words.rows_of("Proto")).with_settings(laws=LAWS)
    return Inheritance.of(history.with_laws(Study.of(words, known="Proto"), strictness=50))


def found(checked, kind):
    return {(row["DOCULECT"], row["CONCEPT"]): row for row in checked.table() if row["FINDING"] == kind}


def test_a_word_with_a_neighbours_reflexes_is_a_loan_from_it(checked):
    assert {key: row["DONOR"] for key, row in found(checked, "loan").items()} == {
        ("East", f"c{n}"): "Plain" for n in LENT
    }


def test_a_stratum_is_dated_by_the_laws_that_it_missed(checked):
    (stratum,) = checked.strata
    assert (stratum.doculect, stratum.source, len(stratum.words)) == ("East", "Plain", len(LENT))
    assert {law.text for law in stratum.missed} == {"t > k", "s > h"}
    assert all(set(word.attested) & {"k", "h"} for word in stratum.inherited)


def test_a_word_that_misses_every_languages_laws_is_late(checked):
    assert found(checked, "late word").keys() == {(name, f"c{LATE}") for name in CHANGES}


def test_a_late_word_stands_at_no_node(checked):
    words = checked.study.words
    unknown = words.take(~(words.rows_of("Proto") & (words.cogids == LATE + 1)))
    analysis = api.analyse(unknown)
    late = [(row["COGID"], row["TOKENS"]) for row in analysis.table() if row["NODE"] == "late word"]
    assert late == [(LATE + 1, "t a p a m a")]
    assert LATE + 1 not in {row["COGID"] for row in analysis.reconstruction.nodes_table()}
    assert not checked.study.reconstruction.by_cogid[LATE + 1].late  # the linguist's form stays


def test_one_sound_that_all_have_kept_makes_no_word_late():
    rows = [(name, f"c{n}", reflex("East", root), n + 1) for n, root in enumerate(ROOTS) for name in "ABC"]
    rows += [("Proto", f"c{n}", " ".join(root), n + 1) for n, root in enumerate(ROOTS)]
    rows += [(name, "odd", "t a m o", 999) for name in ("Proto", *"ABC")]
    assert not found(api.check_inheritance(Wordlist.from_rows(rows, HEADER), known="Proto"), "late word")


def test_the_laws_admit_one_word_and_doubt_another(checked):
    assert {key: row["COGID"] for key, row in found(checked, "cognate").items()} == {("East", f"c{ALONE}"): ALONE + 1}
    assert found(checked, "look-alike").keys() == {("West", f"c{WRONG}")}


def test_the_findings_change_suggestions_and_no_decision(checked):
    revised = {(word["DOCULECT"], word["CONCEPT"]): word for word in checked.words}
    assert revised["East", f"c{ALONE}"]["COGID"] == str(ALONE + 1)
    assert [revised["East", f"c{LENT[0]}"][name] for name in ("COGID", "DONOR")] == [str(-LENT[0] - 1), "Plain"]
    assert [revised[name, f"c{LATE}"]["COGID"] for name in ("Old", "Proto")] == [str(-LATE - 1), str(LATE + 1)]


def test_an_affix_gets_a_set_and_a_protoform_of_its_own():
    endings = {"Old": "n a", "Plain": "n a", "Near": "n aː"}
    rows = [
        (
            name,
            f"c{n}",
            reflex(name, root) + f" {endings[name]}" * (n % 3 == 0) if name in endings else reflex(name, root),
            n + 1,
        )
        for n, root in enumerate(ROOTS)
        for name in CHANGES
    ]
    table = api.find_affixes(Wordlist.from_rows(rows, HEADER)).table()
    assert {row[:6] for row in table.rows} == {(name, "suffix", own, 1, "n a", 24) for name, own in endings.items()}
