import io
import warnings

import pytest
from matplotlib.text import Text

import urform
from urform.core.progress import Reporter, reporting
from urform.figures.fonts import FONT, family_for


def saved(name):
    said, reporter = [], Reporter()
    reporter.note = said.append
    with warnings.catch_warnings(), reporting(reporter):
        warnings.simplefilter("error")
        figure = urform.draw(urform.Tree.flat([name, "ʔŋ"]))
        for extension in ("svg", "pdf", "png"):
            figure.savefig(io.BytesIO(), format=extension)
    return said, {text.get_text(): text.get_fontfamily() for text in figure.findobj(Text)}


def test_a_letter_that_no_font_has_is_named_once_and_without_warnings():
    (message,), _ = saved("A\U00050000")
    assert message.startswith("No installed font has \U00050000")


def test_chinese_names_take_an_installed_font():
    if not family_for("京"):
        pytest.skip("needs a font with Chinese characters")
    said, fonts = saved("北京")
    assert not said
    assert (fonts["北京"], fonts["ʔŋ"]) == ([FONT, family_for("京")], [FONT])
