from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.formats.otsoft import otsoft_table, read_otsoft
from urform.formats.praat import plain_name, read_grammar, with_pair_distribution, write_grammar
from urform.formats.tables import write_table

OTSOFT = "\t\t\tNoCoda\tMax\n\t\t\tNC\tM\npat\tpat\t3\t1\t\n\tpa\t1\t\t1\nta\tta\t\t\t\n"
GRAMMAR = '''File type = "ooTextFile"
Object class = "OTGrammar 2"
<OptimalityTheory>
0 ! leak
3 constraints
constraint [1]: "N\\s{O}
C\\s{ODA}" 90 91.5 1 ! "not read" 7
constraint [2]: "Max ""ə""" 100 100 0.5
constraint [3]: "Dep" -1e1 0 1
2 fixed rankings
   1 3
   2 1
1 tableaus
input [1]: "pat" 2
   candidate [1]: "pat" 1 0 0
   candidate [2]: "pa" 0 2 0
'''
PAIRS = 'File type = "ooTextFile"\nObject class = "PairDistribution"\n2\n"pat" "pa" 3\n"pat" "pat" 0.5\n'


def saved(folder, text, name="file.txt", encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding)
    return folder / name


def contents(t):
    return t.constraints, t.inputs, t.candidates, t.violations.tolist(), t.frequencies.tolist()


@pytest.mark.parametrize(
    "text",
    [
        OTSOFT,
        "My tableaux\n\nInput\tCandidate\tCount\tNoCoda\tMax\npat\tpat\t3\t*!\t\npat\tpa\t1\t\t*\nta\tta\t0\t0\t0\n",
        "\t\t\tNoCoda\tMax\npat\tpat\t2\t1\t0\npat\tpa\t0\t0\t1\npat\tpat\t1\t1\t0\npat\tpa\t1\t0\t1\nta\tta\t\t\t\n",
    ],
)
def test_otsoft(tmp_path, text):
    expected = ("NoCoda", "Max"), ("pat", "ta"), ("pat", "pa", "ta"), [[1, 0], [0, 1], [0, 0]], [3, 1, 0]
    tableaux = read_otsoft(saved(tmp_path, text))
    assert contents(tableaux) == expected
    write_table(tmp_path / "again.tsv", otsoft_table(tableaux))
    assert contents(read_otsoft(tmp_path / "again.tsv")) == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("3\t1", "3\t-1", "row 3, column NoCoda"), ("\t3\t", "\t1,200\t", "thousands"), ("\tpa\t", "\tpat\t", "twice")],
)
def test_otsoft_mistakes(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read_otsoft(saved(tmp_path, OTSOFT.replace(old, new)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_praat(tmp_path, encoding):
    write_grammar(tmp_path / "again", read_grammar(saved(tmp_path, GRAMMAR, encoding=encoding)))
    tableaux = with_pair_distribution(read_grammar(tmp_path / "again"), saved(tmp_path, PAIRS))
    assert [plain_name(name) for name in tableaux.constraints] == ["NO CODA", 'Max "ə"', "Dep"]
    assert contents(tableaux)[1:] == (("pat",), ("pat", "pa"), [[1, 0, 0], [0, 2, 0]], [0.5, 3])
    assert (tableaux.rankings.tolist(), tableaux.plasticities.tolist()) == ([90, 100, -10], [1, 0.5, 1])
    assert tableaux.fixed.tolist() == [[1, 0], [0, 2]]


def test_the_oldest_praat_format(tmp_path):
    text = '"ooTextFile"\n"OTGrammar"\n1\n"Max" 80 80\n0\n1\n"a" 1\n"b" 4\n'
    assert contents(read_grammar(saved(tmp_path, text))) == (("Max",), ("a",), ("b",), [[4]], [0])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("OptimalityTheory", "MaximumEntropy", "strategy"), ("2 1\n", "3 1\n", "circle"), ("0 2 0", "0 2", "row 17")],
)
def test_praat_mistakes(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read_grammar(saved(tmp_path, GRAMMAR.replace(old, new)))


@given(st.integers(0, 400), st.integers(0, 9), st.text('01-9e.,"<>!*\t\n a²٣', max_size=8))
def test_any_damage_is_read_or_refused(tmp_path_factory, at, cut, text):
    for whole, read in ((OTSOFT, read_otsoft), (GRAMMAR, read_grammar)):
        start = at % len(whole)
        with suppress(InputError):
            tableaux = read(saved(tmp_path_factory.getbasetemp(), whole[:start] + text + whole[start + cut :]))
            assert tableaux.violations.shape == (tableaux.offsets[-1], len(tableaux.constraints))


def test_a_constraint_is_not_taken_for_the_frequencies(saved):
    with pytest.raises(InputError, match="headed NoCoda"):
        read_otsoft(saved("Input|Output|NoCoda|Max\npat|pat|1|0\npat|pa|0|1"))
    tableaux = read_otsoft(saved("Input|Output|Frequency|NoCoda|Max\npat|pat|30%|1|0\npat|pa|70 %|0|1"))
    assert tableaux.frequencies.tolist() == [30, 70]
