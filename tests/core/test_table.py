from dataclasses import dataclass

import numpy as np

from urform.core.table import Table, Tabular


@dataclass(frozen=True)
class Result(Tabular):
    values: np.ndarray

    def table(self):
        return Table(["NAME", "VALUE"], [("x" * 200 * index or "a", value) for index, value in enumerate(self.values)])

    def summary(self):
        return "<i>many</i>"


def test_a_result_prints_the_head_of_its_table_and_not_its_arrays():
    lines = repr(Result(np.arange(1000) / 3)).splitlines()
    assert lines[0] == "Result: <i>many</i>"
    assert lines[3] == "x" * 139 + "…  0.333"
    assert lines[22:] == ["20 of 1,000 rows; .to_frame() gives all."]


def test_text_stays_text_in_a_notebook(page):
    texts = ["<img src=x onerror=alert(1)>", "$a$ &amp;"]
    page.set_content(Table(texts, [texts])._repr_html_() + Result(np.zeros(0))._repr_html_())
    assert page.locator(".tex2jax_ignore.mathjax_ignore td").all_inner_texts() == texts
    assert page.locator("th").all_inner_texts()[:2] == texts
    assert page.locator("img, i").count() == 0


def test_a_wide_table_says_what_it_leaves_out():
    assert "30 of 500 columns" in Table([str(n) for n in range(500)], [range(500)])._repr_html_()


def test_numbers_with_gaps_are_numbers_in_a_frame():
    frame = Table(["A", "A", "B"], [(1, "nan", ""), ("", "", "")]).to_frame()
    assert list(frame.columns) == ["A", "A", "B"]
    assert (frame.iloc[:, 0].sum(), frame.iloc[:, 0].isna().tolist()) == (1, [False, True])
    assert frame.iloc[:, 1].tolist() == ["nan", ""]
    assert Table(["A", "B"], []).to_frame().shape == (0, 2)
