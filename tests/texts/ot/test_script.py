import runpy
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.laws import parse_law
from urform.texts.ot import Attestation, Schedule, parse_hypotheses, rank_hypotheses, read_hypotheses
from urform.texts.ot.corpus import read_corpus
from urform.texts.ot.evaluation import evaluate
from urform.texts.ot.lexicon import Lexeme, ranked_forms
from urform.texts.ot.licensing import feature_distance
from urform.texts.ot.signs import read_signs, read_sources
from urform.texts.ot.sites import possible_edits

EXAMPLES = files("urform") / "examples"
SMITH = read_hypotheses(EXAMPLES / "cuneiform_hypotheses.txt")
QUICK = Schedule(iterations=5000)
simulated_script = runpy.run_path(Path(__file__).parents[3] / "scripts" / "simulate_phonology.py")["simulated_script"]


def letters(spelling):
    return read_signs([spelling, "a-a"], SMITH.signs)[0].letters


def test_signs_are_read_at_face_value():
    assert letters("{DIŠ}hu-ut-ta₂") == letters("ᵈhú-[ut]-ta2") == ("h", "u", "tː", "a")
    assert read_signs(["atta", "aata"])[1].letters == ("aː", "t", "a")
    faults = [reading.fault for reading in read_signs(["EŠŠANA-me", "ku-x", "Ku-raš", "{d}"])]
    assert faults == ["EŠŠANA is a logogram", "x cannot be read as sounds", "", "it has no sign with a sound value"]


def test_feature_weights():
    assert [feature_distance(*pair) for pair in ("td", "kx", "ij", "ae")] == [1, 2, 4, 6]
    assert feature_distance("n", "d") == 8 + 2 < feature_distance("n", "ĩ")


@pytest.mark.parametrize(
    ("spelling", "source", "licences"),
    [
        ("{d}u-ri-um-maš-da", "ahuramazdāh", "u=ahu ri=ra um=am maš=maz da=dāh"),
        ("hi-in-du-iš", "hĩduš", "hi=hĩ in=ĩ du=du iš=uʃ"),
        ("ku-ra-ak", "imma", ""),
    ],
)
def test_licensing(spelling, source, licences):
    assert read_corpus([Attestation(spelling, source)], SMITH)[0].licences == licences


@pytest.mark.parametrize(
    ("name", "form", "spelling", "violations"),
    [
        ("H3a", "ata", "at-ta", 1),
        ("H3a", "atta", "at-ta", 0),
        ("H3a", "atta", "a-ta", 0),
        ("H3b", "dubaːla", "du-ib-ba-la", 1),
        ("H3b", "garmapada", "{d}kar-ma-ba-taš", 1),
        ("H3b", "gaumaːta", "kam-ma-ad-da", 0),
        ("H3b", "babili", "ba-pi-li", 0),
        ("H3c", "talu", "ta-al-lu", 1),
        ("H3c", "taɭu", "ta-lu", 1),
        ("H3c", "taɭu", "ta-al-lu", 0),
        ("H4a", "hũban", "hu-um-ban", 0),
        ("H4b", "hũban", "hu-um-ban", 1),
        ("H4b", "humban", "hu-ban", 1),
    ],
)
def test_the_papers_violations(name, form, spelling, violations):
    chosen = [hypothesis for hypothesis in SMITH.hypotheses if hypothesis.name == name]
    assert evaluate(chosen, [letters(spelling)], read_sources([form]))[1].item() == violations


@pytest.mark.parametrize(
    ("spelling", "rule", "rivals"),
    [
        ("hu-ut-ta", "C[long] > [-long]", ["hu-ta"]),
        ("kam-ma-ad-da", "C[long] > [-long]", ["ka-ma-ad-da", "kam-ma-da"]),
        ("hu-um-ban", "N > ∅ / V _ C", ["hu-ban"]),
        ("ma-da", "[stop] > [long] / V _ V", ["ma-ad-da"]),
        ("ma-da", "∅ > n / V _ C", ["ma-an-da"]),
        ("atta", "C[long] > [-long]", ["ata"]),
    ],
)
def test_gen(spelling, rule, rivals):
    (reading,) = read_signs([spelling])
    assert [reading.respelled(edit) for edit in possible_edits([reading.letters], parse_law(rule))[0]] == rivals


def test_anti_gen_crosses_the_groups():
    word = Lexeme((letters("da-iš"),), (1,), letters("da-iš"))
    candidates = ranked_forms([word], [parse_law("a i > ɛ"), parse_law("ʃ > tʃ")], [])
    assert {"".join(form) for form in candidates[0]} == {"daiʃ", "dɛʃ", "daitʃ", "dɛtʃ"}


@pytest.mark.parametrize("truth", [("H3a", "H4a"), ("H3b", "H4b"), ("H3c", "H4a")])
def test_it_picks_the_true_hypotheses(truth):
    attested = [Attestation(spelling, source, word) for word, spelling, source, _ in simulated_script(*truth).rows]
    assert rank_hypotheses(attested, SMITH, schedule=QUICK).best == dict(zip(("H3", "H4"), truth, strict=True))


def test_native_words_get_the_sounds_that_the_loans_suggest():
    loans = [Attestation("ma-at-ta", "mata"), Attestation("sa-ta", "sada"), Attestation("li-in-ka", "lĩka")]
    long_word = "-".join(["ma", *["ab-ba-ka"] * 5])
    natives = [Attestation("nu-ub-bi-ki"), Attestation("su-un-su"), Attestation(long_word), Attestation("DUMU")]
    entries = rank_hypotheses([*loans, *natives], SMITH, schedule=QUICK).entries
    assert [e.underlying for e in entries[3:]] == ["n u pː i g i", "s ũ s u", "m a" + " pː a g a" * 5, ""]
    assert (entries[0].supports, entries[0].contradicts) == ("H3b", "H3a")


def test_without_sources_no_hypothesis_counts_as_tested():
    assert {s.verdict for s in rank_hypotheses([Attestation("at-ta")], SMITH, schedule=QUICK).standings} == {"untested"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("H1: x\nwritten [stopp] means C", "line 2: No feature is named stopp"),
        ("H1: x\nwritten C", "needs 'means'"),
        ("H1: x\nwriten C means C\nwritten V means V", "line 2: This line cannot be read"),
        ("written C means C", "belongs to no hypothesis"),
        ("H1: x\nrival: t > d", "line 1: The hypothesis H1 claims nothing"),
        ("H1: x\nwritten C means C", "Nothing competes"),
    ],
)
def test_mistakes_in_hypotheses(text, message):
    with pytest.raises(InputError, match=message):
        parse_hypotheses(text)


PIECES = ["rival: ", "underlying: ", "signs: ", "\n", "written ", " means ", "H2: ", "== ", "S = ", *"tVC>/_∅#(){}+ "]


@given(st.lists(st.sampled_from(PIECES), max_size=12), st.text("at-{}₂ +A", max_size=8), st.text("at +*", max_size=5))
def test_any_text_gives_a_study_or_an_error(pieces, spelling, source):
    with suppress(InputError):
        stated = parse_hypotheses("H1: x\nwritten t means t\nrival: t > ∅\n" + "".join(pieces))
        words = [Attestation("a-ta", "ata"), Attestation(spelling, source)]
        assert len(rank_hypotheses(words, stated, schedule=Schedule(iterations=5)).entries) == 2


def test_the_command(urform, tmp_path):
    (tmp_path / "names.tsv").write_text("Elamite\tPersian\nkam-ma-at-ta\tGau̯māta\nma-da\tMāda\n", encoding="utf-8")
    arguments = "ot", "script", "names.tsv", "--hypotheses", EXAMPLES / "cuneiform_hypotheses.txt", "-o", "out"
    assert "--spelling" in urform(*arguments, fails=True).err
    assert "H3b: supported" in urform(*arguments, "--spelling", "elamite", "--source", "persian").err
    assert "\tg a m a t a\t" in (tmp_path / "out" / "lexicon.tsv").read_text("utf-8")
