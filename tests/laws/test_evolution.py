import re
from importlib.resources import files

import numpy as np
import pytest

from urform.core.errors import InputError
from urform.laws import apply_laws, read_laws
from urform.laws.evolution import assimilation, deletion, evolve, metathesis, mutation, read_paradigm, repertoire
from urform.laws.evolution.pressures import Articulation, Forms

EXAMPLES = files("urform") / "examples"


@pytest.fixture(scope="module")
def bengali():
    return read_paradigm(EXAMPLES / "bengali_verbs.tsv", EXAMPLES / "bengali_sounds.tsv")


def table_3(sounds):
    return [
        deletion("e", right="Ch"),
        deletion("t", right="Ch"),
        metathesis("r", "i"),
        mutation("A", "e", right="Ch"),
        assimilation("a", "i", sounds),
        deletion("i", left="o"),
    ]


def test_the_derivations_of_table_3(bengali):
    forms = [form.split() for form in ("k a r i t e Ch e", "k a r i t e n", "k a r i A Ch i")]
    steps = [" ".join(map("".join, forms := apply_laws([law], forms))) for law in table_3(bengali.sounds)]
    assert steps == [
        "karitChe kariten kariAChi",
        "kariChe kariten kariAChi",
        "kairChe kairten kairAChi",
        "kairChe kairten kaireChi",
        "koirChe koirten koireChi",
        "korChe korten koreChi",
    ]


def test_the_repertoire_has_the_operators_of_table_3_and_spares_the_stem(bengali):
    stock = repertoire(bengali)
    assert set(table_3(bengali.sounds)) <= set(stock)
    assert not [law for law in stock if law.comment == "deletion" and law.text[0] in "kr"]


def test_effort_adds_length_hardness_and_changes_of_height(bengali):
    # kar.te.Chi: seven sounds, one coda, and heights 1, 2, 3
    assert Articulation(bengali).effort((*"karte", "Ch", "i")) == (pytest.approx(7 + 0.1 + 0.2), True)


@pytest.mark.parametrize(("form", "legal"), [("korl", False), ("korAlm", False), ("korla", True), ("kr", False)])
def test_the_phonotactics_of_the_papers_starred_forms(bengali, form, legal):
    assert Articulation(bengali).effort(tuple(form))[1] == legal


def test_vowels_meet_only_as_in_a_real_form(bengali):
    assert [Articulation(bengali).effort(tuple(form))[1] for form in ("koir", "kaar", "koer")] == [True, False, False]


def test_none_of_the_papers_emergent_dialects_beats_a_modern_one(bengali):
    table_4 = [
        "kor kora kore koren karChi karCha karChe karChen korChi korCha korChe korChen",
        "kori kora kore koren karteChi karteCha karteChe karteChen koriChi koriCha koriChe koriChen",
        "kori kora korA koren kairteChi kairteCha kairteChA kairteChen koriChAi koriACha koriAChA koriAChen",
    ]
    forms = Forms(bengali, [])
    emergent = [[tuple(re.findall("Ch|.", form)) for form in dialect.split()] for dialect in table_4]
    scores = forms.scores(np.array([forms.numbered(each) for each in [*bengali.dialects.values(), *emergent]]))
    beats = (scores.effort[4:, None] < scores.effort[1:4]) & (scores.confusion[4:, None] < scores.confusion[1:4])
    assert not beats.any()


def test_scores_by_hand(tmp_path):
    (tmp_path / "p.tsv").write_text("ATTRIBUTES\tOld\nsg 1\tta\nsg 2\tta\npl 1\taa\n", encoding="utf-8")
    forms = Forms(read_paradigm(tmp_path / "p.tsv"), [])
    scores = forms.scores(forms.ancestor[None])
    assert scores.confusion[0] == pytest.approx((20 + 1 / 2 + 1 / 2) / 3)
    assert scores.regularity[0] == pytest.approx(np.corrcoef([0, 2, 2], [1, 1, 0])[0, 1])
    assert scores.homophones[0] == 1


def test_remembered_results_are_those_of_the_engine(bengali):
    stock = repertoire(bengali)
    forms, genomes = Forms(bengali, stock), np.random.default_rng(0).integers(-len(stock) // 3, len(stock), (30, 15))
    for genome, dialect in zip(genomes, forms.dialects(genomes), strict=True):
        expected = apply_laws([stock[gene] for gene in genome if gene >= 0], bengali.ancestor)
        assert [forms.forms[number] for number in dialect] == expected


def test_the_front_is_feasible_undominated_derivable_and_repeatable(bengali):
    found = evolve(bengali, population=40, generations=10, seed=1)
    assert found.front == evolve(bengali, population=40, generations=10, seed=1).front
    assert found.front[0].effort < found.real[0].effort
    assert np.all(np.diff([d.effort for d in found.front]) > 0)
    assert np.all(np.diff([d.confusion for d in found.front]) < 0)
    for dialect in found.front:
        assert dialect.allowed
        assert tuple(apply_laws(dialect.laws, bengali.ancestor)) == dialect.forms


def test_command_on_a_paradigm_in_ipa(urform, tmp_path):
    rows = "Attributes;Latin\n1 sg;amoː\n2 sg;amaːs\n3 sg;amat\n1 pl;amaːmus\n2 pl;amaːtis\n3 pl;amant\n"
    (tmp_path / "latin.csv").write_text(rows, encoding="utf-8")
    urform("evolve", "latin.csv", "--population", 20, "--generations", 5, "-o", "out")
    assert "amoː, amaːs, amat" in (tmp_path / "out/dialects.tsv").read_text(encoding="utf-8")
    assert read_laws(tmp_path / "out/laws.txt").doculects[0] == "D1"
    assert "Latin" in (tmp_path / "out/front.svg").read_text(encoding="utf-8")


def test_an_unknown_sound_is_reported_with_its_cell():
    with pytest.raises(InputError, match=r"row \d+, column Classical: .* not a known sound"):
        read_paradigm(EXAMPLES / "bengali_verbs.tsv")
