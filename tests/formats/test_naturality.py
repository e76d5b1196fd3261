import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.formats.naturality import read_context_classes, read_naturality
from urform.formats.queries import read_queries


def saved(folder, text):
    (folder / "table.tsv").write_text(text, encoding="utf-8")
    return folder / "table.tsv"


def test_rows_are_ancestors_and_an_empty_cell_says_nothing(tmp_path):
    found = read_naturality(saved(tmp_path, "\th\tØ\nh\t1\t0.8\nØ\t\t1\n"))
    assert found == {("h", "h"): 1, ("h", "-"): 0.8, ("-", "-"): 1}


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (read_naturality, "\tp\tb\np\t1\t7\nb\t0\t1\n", "p > b has 7"),
        (read_context_classes, "CLASS\tSOUNDS\nP\tp, b\nB\tb\n", "row 3.*b is in the classes P and B"),
        (read_queries, "DOCULECT\tTOKENS\tCOGID\nA\t?\tone\n", "row 2.*not the number of a set"),
        (read_queries, "DOCULECT\tCOGID\nA\t1\n", "no column TOKENS or FORM"),
    ],
)
def test_a_fault_is_named(tmp_path, reader, text, cause):
    with pytest.raises(InputError, match=cause):
        reader(saved(tmp_path, text))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["", "\tp\tb\n", "CLASS\tSOUNDS\n", "DOCULECT\tFORM\tCOGID\n"]),
    st.text("pb?Ø-01.\t\n ") | st.text(),
    st.sampled_from([read_naturality, read_context_classes, read_queries]),
)
def test_any_text_gives_a_result_or_an_input_error(tmp_path, header, body, reader):
    with contextlib.suppress(InputError):
        assert reader(saved(tmp_path, header + body)) is not None
