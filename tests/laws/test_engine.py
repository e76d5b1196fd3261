import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urform.core.errors import InputError
from urform.laws import apply_laws, parse_law, parse_laws


def derived(laws, word):
    return " ".join(apply_laws(parse_laws(laws), [word.split()])[0])


@pytest.mark.parametrize(
    ("laws", "before", "after"),
    [
        ("k > tʃ / _ [+front]", "k i k u k a", "tʃ i k u k a"),
        ("ˈa > ˈe", "k ˈa k a", "k ˈe k a"),
        ("*k -> tʃ /_i", "k i k u", "tʃ i k u"),
        ("*R > l", "a R a", "a l a"),
        ("k > ʔ\nt > k", "t a k a", "k a ʔ a"),
        ("t > k\nk > ʔ", "t a k a", "ʔ a ʔ a"),
        ("{p t k} > {b d g} / V_V", "p a t a k a p", "p a d a g a p"),
        ("{a i} > {i a}", "k a k i", "k i k a"),
        ("P = p t k\nB = b, d, g\nP > B / N _", "a n t a k", "a n d a k"),
        ("Front = i e\nk > s / _ Front", "k e k a", "s e k a"),
        ("[+stop -voice] > [+voice] / V _ V", "a kʷ a t a p", "a gʷ a d a p"),
        ("[+voiced +stop] > [+fricative]", "b a g", "β a ɣ"),
        ("[obstruent] > [-voiced] / _ #", "b a dʒ", "b a tʃ"),
        ("V > [+nasal] / _ N\nN > ∅ / _ {C #}", "b aː n t o n", "b ãː t õ"),
        ("V[+long] > [-long]", "aː tː", "a tː"),
        ("[+back] > [+front] / _ C* i", "m u s t i", "m y s t i"),
        ("[+mid] > [+high]", "e t o", "i t u"),
        ("V > 0 / _ #", "a t a _ i t a", "a t _ i t"),
        ("∅ > e / # _ s C", "s k o l a", "e s k o l a"),
        ("∅ > j / i _ a", "i + a", "i j + a"),
        ("∅ > ʔ / V _ #", "k a ⁵⁵", "k a ʔ ⁵⁵"),
        ("V r > r V / _ C", "g a r d", "g r a d"),
        ("C₁ C₂ > C₂ C₁ / _ #", "a s k", "a k s"),
        ("V1 V1 > V1[+long]", "a a t a i", "aː t a i"),
        ("∅ > V₁ / V₁ C _ #", "t u k", "t u k u"),
        ("k > C₁ / _ C₁", "o k t o", "o t t o"),
        ("kt > tʃ", "n o k t e", "n o tʃ e"),
        ("a > j a / k _", "k a", "k j a"),
        ("{sk st} > {ʃ s}", "s k a s t", "ʃ a s"),
        ("a (j) > e", "a j t a", "e t e"),
        ("a > e / _ (C) (C) i", "a s t i a s t r i", "e s t i a s t r i"),
        ("a > e / _ … i", "a t u t i t a", "e t u t i t a"),
        ("t > d / V _ V", "a + t a", "a + d a"),
        ("t > d / + _", "t a t + t a", "t a t + d a"),
        ("k t > t t", "a k + t a", "a t + t a"),
        ("k > ʔ / _ #", "k a k ⁴", "k a ʔ ⁴"),
        ("¹ > ²¹ / # [+voiced] … _", "b a ŋ ¹", "b a ŋ ²¹"),
        ("a > o / _ ŋ and _ … ¹", "a ŋ ² a ŋ ¹", "a ŋ ² o ŋ ¹"),
        ("p > f except s _", "p a s p", "f a s p"),
        ("s > h / # _, _ #", "s a s a s", "h a s a h"),
        ("a > e / e C _", "e t a t a", "e t e t a"),
        ("a > e / e C _ repeat", "e t a t a", "e t e t e"),
        ("a a > o", "a a a", "o a"),
        ("V > Vː / _ #", "a t a", "a t aː"),
        ("V: > V", "aː tː ā", "a tː a"),
        ("VN > Ṽ / _ C", "a n t a n", "ã t a n"),
        ("Ṽː > Ṽ", "ãː t aː", "ã t aː"),
        ("V₁V₁ > V₁ː", "a a i", "aː i"),
        ("Cj > Cʲ", "t j a", "tʲ a"),
        ("t > d / kˈV_", "k ˈa t a k a t", "k ˈa d a k a t"),
        ("t > d / Vⁿd_", "a ⁿd t", "a ⁿd d"),
        ("P = p t\nPʰ > P", "pʰ a kʰ", "p a kʰ"),
        ("{p t}ʰ > {f θ}", "tʰ a p", "θ a p"),
        ("[+stop]ʰ > [+fricative]", "kʰ a k", "x a k"),
        ("p, t, k > b, d, g / V_V", "a p a k a t", "a b a g a t"),
        ("1. p --> f\n(2a) f ⟶ h\n• a > o", "p a", "h o"),
        ('"kp" > p ; a comment', "kp a k p", "p a k p"),
        ("g > k", "ɡ a x/g", "k a k"),
    ],
)
def test_law(laws, before, after):
    assert derived(laws, before) == after


def test_a_law_never_sees_the_next_word_of_the_list():
    laws = parse_laws("a > e / _ … i\nt > d / V _")
    assert apply_laws(laws, ["ka", "ti", "", "ai"]) == [("k", "a"), ("t", "i"), (), ("e", "i")]


def test_plain_letters():
    laws = parse_laws("th > t\nv > u / # _ C\nSz > S", letters=True)
    assert ["".join(word) for word in apply_laws(laws, ["vnd", "thun", "Sza"])] == ["und", "tun", "Sa"]


def test_a_language_undergoes_its_sections_in_the_order_of_the_file():
    laws = parse_laws("a > o\n== East: A, B\nk > ʔ\n== A\nt > k\n== C")
    assert laws.doculects == ("A", "B", "C")
    assert ["".join(apply_laws(laws, ["taka"], name)[0]) for name in "ABC"] == ["koʔo", "toʔo", "toko"]


@pytest.mark.parametrize("laws", ["∅ > a / a _ repeat", "a > a a repeat", "a > a a\n" * 40, "{a i} > {i a} repeat"])
def test_a_law_without_end_is_refused(laws):
    with pytest.raises(InputError, match=r"line \d+.*without end"):
        derived(laws, "k a")


ELEMENTS = {"a": "a", "t": "t", "V": "[ai]", "C": "[tk]", "C*": "[tk]*", "(i)": "i?", "{a kt}": "(a|kt)", "…": ".*"}
sides = st.lists(st.sampled_from(sorted(ELEMENTS)), max_size=3)


@given(sides, sides, st.booleans(), st.sampled_from(["a", "t", "t a"]), st.lists(st.text("aitk", max_size=7)))
def test_agrees_with_matching_each_position_by_itself(left, right, final, target, words):
    law = parse_law(f"{target} > x / {' '.join(left)} _ {' '.join(right)} {'#' * final}")
    before, after = ("".join(ELEMENTS[element] for element in side) for side in (left, right))

    def slowly(word):
        def changed(match):
            fits = re.search(before + "$", word[: match.start()]) and re.match(after + "$" * final, word[match.end() :])
            return "x" if fits else match[0]

        return re.sub(target.replace(" ", ""), changed, word)

    assert ["".join(word) for word in apply_laws([law], words)] == [slowly(word) for word in words]
