from contextlib import suppress

import pytest
from commonnexus import Nexus
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.formats.matrices import read_distances, read_matrix
from urform.formats.nexus import distances_nexus


@pytest.mark.parametrize(
    "text", ["|p|f\np|1|0.5\nf|0|1", "Title\nfrom;f;p\np;0,5;1\nf;1;0\nA footnote", "p|f\np|1|0.5\nf|0|1"]
)
def test_a_matrix_keeps_its_direction(saved, text):
    matrix = read_matrix(saved(text))
    assert (matrix.names, matrix.values.tolist()) == (("p", "f"), [[1, 0.5], [0, 1]])


def test_a_triangle_of_distances_to_nexus(saved):
    distances = read_distances(saved("SITE|Wari'|b c|d\nWari'\nb c|2\nd|3|4"))
    matrix = Nexus(distances_nexus(distances)).DISTANCES.get_matrix()
    assert {name: list(row.values()) for name, row in matrix.items()} == {
        "Wari'": [0, 2, 3],
        "b c": [2, 0, 4],
        "d": [3, 4, 0],
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("|a|b\na|0|x\nb|1|0", "row 2, column b: “x” is not a number"),
        ("|a|b\na|0|1\nc|1|0", "not square.*b, c"),
        ("|a|b\na|0|1\nb|2|0", "from a to b differs"),
        ("|a|b\na|1|0.3\nb|0.3|1", "similarities"),
        ("|a|b\na|0|-1\nb|-1|0", "negative"),
    ],
)
def test_refusals(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_distances(saved(text))


@given(st.text("ab1\t\n", max_size=20))
def test_any_text_gives_a_matrix_or_an_input_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "matrix.tsv"
    path.write_text("\ta\tb\na\t" + text, encoding="utf-8")
    with suppress(InputError):
        matrix = read_matrix(path)
        assert matrix.values.shape == (len(matrix.names),) * 2
