import contextlib
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from urform.core.characters import Change
from urform.core.errors import InputError
from urform.formats.characters import holds_words, read_characters, write_characters
from urform.formats.characters.nexus import parse_nexus
from urform.formats.characters.typed import parse_typed
from urform.trees import factored

EXAMPLE = files("urform") / "examples/polynesian_characters.txt"
NEXUS = """#NEXUS
begin data; dimensions ntax=3 nchar=4; format symbols="012" gap=- missing=?;
matrix A 0000 'B b' 1{01}-1 C 2(12)22; end;
begin assumptions; options deftype=ord; charset late = 3-.;
usertype mine (stepmatrix) = 3  0 1 2  . 2 3  i . 1  i i .;
typeset * t = mine: 1, irrev: late; typeset other = unord: 1-4;
wtset * w (vector) = 1 2.5 1 1; ancstates * a = 0: 1-4\\2; exset * e = 4; end;"""


def test_typed_notation():
    matrix = parse_typed(
        "Languages: Old Norse, B, C\ncharacter père\n weight: 1,5\n *a → é:é (4) > e, i (0,5); e <> o\n"
        " é:é: old_norse, B\n i: B\n"
    )
    [pere] = matrix.characters
    assert (pere.weight, pere.reversible, pere.cells) == (1.5, True, ({"é:é"}, {"é:é", "i"}, set()))
    assert pere.changes == (("a", "é:é", 4), ("é:é", "e", 1), ("é:é", "i", 0.5), ("e", "o", 1), ("o", "e", 1))


def test_a_table_as_people_fill_it(saved):
    matrix = read_characters(saved('Feature,Example,A,B,C\nloss,kata,Yes,yes,n/a\nr,rua,"r, l",–,-\n'))
    assert matrix.languages == ("A", "B", "C")
    assert [c.cells for c in matrix.characters] == [({"yes"}, {"yes"}, set()), ({"r", "l"}, {"-"}, {"-"})]
    assert read_characters(saved("Variety,one,two\nA,1,0\nB,0,0\n")).languages == ("A", "B")


def test_ticks_alone_are_refused(saved):
    with pytest.raises(InputError, match="empty cell counts as unknown"):
        read_characters(saved("Change,A,B,C\np > f,x,x,\nk > h,,x,x\n"))


def test_a_typed_matrix_as_in_the_paper():
    matrix = parse_typed("character one\nA > B\ncharacter two\nmatrix\n16Bourg A?\nLorraine S  B  x/y\n")
    assert matrix.languages == ("16Bourg", "Lorraine S")
    assert [c.cells for c in matrix.characters] == [({"A"}, {"B"}), (set(), {"x", "y"})]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("k > h: A", "row 3: This line has both"),
        ("a > b > a", "row 2: Character k has a cycle"),
        ("a > b\nc: A", "row 2: Character k does not list the state c"),
        ("a: Z", "row 3: There is no language named Z"),
        ("a >", "row 3: Character k has a change that lacks a state"),
        ("weight: much", "row 3: “much” is not a number"),
        ("matrix\nA a\nA a", "row 5: A has two rows"),
    ],
)
def test_faults_name_their_place(lines, message):
    with pytest.raises(InputError, match=message):
        parse_typed(f"languages: A, B\ncharacter k\n{lines}")


def test_nexus_assumptions():
    matrix = parse_nexus(NEXUS)
    mine, ordered, irreversible, _ = matrix.characters
    assert matrix.languages == ("A", "B b", "C")
    assert mine.changes == (Change("0", "1", 2), Change("1", "2", 1))
    assert (ordered.steps[2, 0], irreversible.steps[2, 0], irreversible.steps[0, 2]) == (2, np.inf, 2)
    assert (ordered.cells, irreversible.cells[1]) == (({"0"}, {"0", "1"}, {"1", "2"}), set())
    assert [(c.weight, c.ancestor) for c in matrix.characters] == [(1, "0"), (2.5, None), (1, "0"), (0, None)]


@pytest.mark.parametrize("name", ["m.nex", "m.tsv", "m.csv", "m.xlsx"])
@pytest.mark.parametrize("recode", [lambda matrix: matrix, factored])
def test_round_trips(tmp_path, name, recode):
    matrix = recode(read_characters(EXAMPLE))
    write_characters(matrix, tmp_path / name)

    def content(c):
        return c.name, c.cells, set(c.changes), c.weight, c.ancestor

    assert list(map(content, read_characters(tmp_path / name).characters)) == list(map(content, matrix.characters))
    assert not holds_words(tmp_path / name)


def test_a_table_either_way_round_with_its_changes(tmp_path):
    (tmp_path / "rows.csv").write_text(
        "My title\n\nNumber;Context;A;B;C;Remarks\n1;V_V;k;g/Ø;?;odd\nEnd\n", encoding="utf-8"
    )
    (tmp_path / "turned.csv").write_text("Language,1,Family\nA,k,X\nB,g/Ø,X\nC,,Y\n", encoding="utf-8")
    (tmp_path / "changes.tsv").write_text("number\tfrom\tto\n1\tk\tk\n1\tk\tg\n1\tg\tØ\n", encoding="utf-8")
    for name in ("rows.csv", "turned.csv"):
        [found] = read_characters(tmp_path / name, tmp_path / "changes.tsv").characters
        assert (found.cells, found.steps[0].tolist()) == (({"k"}, {"g", "Ø"}, set()), [0, 1, 2])


def spliced(text):
    pieces = st.sampled_from([*text.split(), *"\n\t;:,/?>()=-*'[{", "", "nan", "99"])
    edits = st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 12), pieces), max_size=4)

    def apply(changes):
        result = text
        for at, cut, piece in changes:
            result = result[:at] + piece + result[at + cut :]
        return result

    return edits.map(apply)


@given(
    st.text()
    | spliced(NEXUS)
    | spliced("languages: A, B\ncharacter k\nancestor: a\nweight: 2\na > b (2) <> c\nb: A\nclade x: A\nmatrix\nB a/c")
    | spliced("CHARACTER\tWEIGHT\tDERIVATION\tA\tB\nk\t2\ta > b\ta\tb\n")
)
@settings(max_examples=300)
def test_any_text_gives_a_matrix_or_an_input_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed_characters.txt"
    path.write_text(text, encoding="utf-8")
    with contextlib.suppress(InputError):
        matrix = read_characters(path)
        assert all(c.possible.any(1).all() for c in matrix.characters)


def test_names_in_the_last_column_and_a_row_of_totals(saved):
    matrix = read_characters(saved("A|B|C|CHARACTER\n1|1|0|x\n0|1|1|y\n1|2|1|Total"))
    assert (matrix.languages, [own.name for own in matrix.characters]) == (("A", "B", "C"), ["x", "y"])
