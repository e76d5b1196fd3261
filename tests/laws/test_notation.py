import contextlib
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.laws import Laws, Section, apply_laws, parse_law, parse_laws, written


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ("k tʃ", 5, "where > should be"),
        ("k > ", 4, "A sound is missing"),
        ("k > tʃ / i", 11, "the place of the change"),
        ("k > tʃ / _ [+frnt]", 14, "Did you mean front"),
        ("k > tʃ / _ [+front", 12, "not closed"),
        ("k > tʃ / _ {i e", 16, "where } should be"),
        ("k > tʃ / _ F", 12, "No class is named F"),
        ("{p t k} > {b d}", 11, "same size"),
        ("k > V", 5, "which sound V stands for"),
        ("k # > ∅", 1, "belongs in the context"),
        ("k > g / a # _", 9, "cannot look past"),
        ("∅ > a", 1, "without end"),
        ("p > f > h", 7, "one arrow"),
        ("[Maori]", 2, "write == Maori"),
        ("Maori:", 1, "write == Maori"),
        ("W = aeiou", 5, "as in a e i o u"),
        ("k > tʃ before i", 8, "run of sounds"),
        ("h > zero", 5, "Write ∅"),
        ("[p t k] > h", 2, "Write a set of sounds"),
        ("-t- > d", 1, "as a context"),
        ("{ai au}ː > e", 8, "cannot take a diacritic"),
        ("== East: A,", 12, "A name is missing"),
        ("stops = p t k", 1, "begin with a capital"),
        ("a > b / _ " + "(" * 50, 22, "nested"),
        ("(a)" * 20 + " > b", 1, "ways"),
    ],
)
def test_a_mistake_has_its_line_and_column(line, column, message):
    with pytest.raises(InputError, match=message) as error:
        parse_laws(f"# first\na > e\n{line}", file="laws.txt")
    assert str(error.value).startswith(f"laws.txt, line 3, column {column}: ")


@pytest.mark.parametrize("growth", ["{0}[+long]", "({0})", "({0})({0})", "{0} {0}"])
def test_classes_that_nest_or_grow_without_measure_are_refused(growth):
    names = ["X" + "a" * number for number in range(200)]
    lines = [f"{new} = {growth.format(old)}" for old, new in pairwise(names)]
    with pytest.raises(InputError, match="too large"):
        parse_laws("\n".join(["X = a", *lines]))


def test_text_keeps_classes_comments_and_sections():
    text = "# stops\nP = p t k\n\n== East: A, B\n; Grimm\nP > h" + " " * 30 + "; mine\n\n== A\n\n# the end\n"
    assert parse_laws(text).text() == text


names = st.text(st.characters(categories=["L", "P", "S", "Zs"], max_codepoint=0x2FF), min_size=1).filter(str.strip)


@given(names, names)
def test_any_name_is_read_back(name, member):
    laws = Laws((Section(name, members=(member,)),))
    assert parse_laws(laws.text()) == laws


@pytest.mark.parametrize("token", ["a", "kp", "ai", "R", "0", "55", "ˈa", "a.i", '"', "?", "ⁿg", "t͡s", "and", ";", "ɡ"])
def test_any_token_can_be_written(token):
    assert apply_laws([parse_law(f"x > {written(token)}")], ["x"]) == [(token,)]


PIECES = [*'akCV#+_>/{}()[],*;"=…∅₁2 \n¹ːˈⁿṼ', "[+long]", "[tone]", "==", " except ", " and ", " repeat", " > ", " / "]
fragments = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


@settings(max_examples=300)
@given(st.text() | st.builds("{} > {} / {} _ {}".format, fragments, fragments, fragments, fragments) | fragments)
def test_any_text_gives_laws_or_an_input_error(text):
    with contextlib.suppress(InputError):
        laws = parse_laws(text)
        assert len(apply_laws(laws, ["kaka", "a+k¹", ""])) == 3
        assert parse_laws(laws.text()) == laws
