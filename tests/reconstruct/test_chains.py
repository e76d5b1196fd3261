import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform import find_protoforms
from urform.core.errors import InputError
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.reconstruct.published.chain_rules import parse_chain_rules
from urform.reconstruct.published.chains import by_chains, chains_with


def ancestor(alignments, method=by_chains):
    cells = [alignment for alignment, count in alignments.items() for _ in range(count)]
    rows = [(f"site{n}", "word", " ".join(cell.replace("-", "").split()), 1, cell) for n, cell in enumerate(cells)]
    words = Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT"))
    return find_protoforms(words, tree=Tree.flat(words.doculects), method=method).forms[0]


# The words are those of section 2. The paper gives the frequencies for `twee` alone.
@pytest.mark.parametrize(
    ("alignments", "expected"),
    [
        pytest.param({"t w a": 11, "t w ɛ": 14, "t w e": 43, "t w i": 20}, "twa", id="twee"),
        pytest.param({"t w a": 1, "t w ɛ": 14, "t w e": 43, "t w i": 20}, "twɛ", id="a vowel found once"),
        pytest.param({"t ai t": 9, "t ɛi t": 40, "t e t": 2, "t i t": 20}, "tit", id="lowering"),
        pytest.param({"h u s": 5, "h y s": 30}, "hus", id="fronting"),
        pytest.param({"v i f": 5, "v y f": 30}, "vif", id="vijf"),
        pytest.param({"m i n": 5, "m ə n": 30, "m - n": 40}, "min", id="mijn"),
        pytest.param({"k ɔu t": 30, "k ɪ t": 4, "k æ t": 3}, "kɪt", id="commonest monophthong"),
        pytest.param({"z ɛ s": 358, "s ɛ s": 2}, "sɛs", id="zes"),
        pytest.param({"ɔ p": 30, "ɔ b": 3}, "ɔb", id="op"),
        pytest.param({"ɣ u t": 20, "x u t": 30, "g u t": 5}, "gut", id="goed"),
        pytest.param({"s x ɪ p": 30, "ʃ - ɪ p": 40, "s k ɪ p": 5}, "skɪp", id="schip"),
        pytest.param({"g ãː -": 9, "g aː n": 3}, "gaːn", id="gaan"),
        pytest.param({"f j y r": 9, "f - y r": 3}, "fyr", id="vuur"),
        pytest.param({"k r u m -": 30, "k r u m p": 1}, "krump", id="krom"),
        pytest.param({"- a r t": 30, "h a r t": 10}, "hart", id="hart"),
        pytest.param({"ʀ i p": 9, "r i p": 2}, "rip", id="rijp"),
        pytest.param({"ʋ i n": 30, "w i n": 4}, "win", id="wijn"),
        pytest.param({"ɔ u t": 30, "ɔ l t": 4}, "ɔlt", id="oud"),
        pytest.param({"a s t a": 30, "a z t a": 4, "a s t o": 1}, "asta", id="no context for voicing"),
    ],
)
def test_examples_of_heeringa_and_joseph(alignments, expected):
    assert "".join(ancestor(alignments).tokens) == expected


def test_a_sound_names_its_rule():
    form = ancestor({"z a": 11, "z e": 43, "s i": 20})
    assert [column.criteria[0].name for column in form.columns] == ["voicing", "chain {a ɑ} > ɛ > e > i"]


def test_own_rules():
    method = chains_with(parse_chain_rules("chain i → e → a\nk > ʔ"))
    assert ancestor({"ʔ a": 9, "k i": 2}, method).tokens == ("k", "i")


@pytest.mark.parametrize(
    ("line", "place"), [("chain a > k", "column 11"), ("chain a > e if e", "column 16"), ("k >", "column 4")]
)
def test_a_mistake_has_its_place(line, place):
    with pytest.raises(InputError, match=f"line 2, {place}"):
        parse_chain_rules(f"chain a > e\n{line}")


@given(st.text() | st.lists(st.sampled_from([*"aek{}<>; \n", "chain ", " if ", " or ", " and "])).map("".join))
def test_any_text_gives_rules_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert all(len(chain.steps) > 1 for chain in parse_chain_rules(f"chain {text}").chains)
