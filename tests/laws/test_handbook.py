"""Stress and syllables, what counts as a law, and the order of laws."""

import random

import pytest

import urform
from urform.core.errors import InputError
from urform.core.wordlist import Wordlist
from urform.laws import apply_laws, parse_law, parse_laws
from urform.laws.prosody import STRESS_LAWS, marked_words
from urform.sounds import segment, sound


@pytest.mark.parametrize(
    ("law", "before", "after"),
    [
        ("∅ > e / C _ C # except C₁ _ C₁", "s i n n, s i n t", "s i n n, s i n e t"),
        (
            "r > l / _ .",
            "k a r . t a, k a . r a, k a r t a, k a r, k a r i",
            "k a l . t a, k a . r a, k a l t a, k a l, k a r i",
        ),
        ("e[+stressed] > j e / _ .", "p ˈe t r a, f ˈe s t a, p e t ˈa", "p j ˈe t r a, f ˈe s t a, p e t ˈa"),
        ("a > e / _ C .", "k a r t a", "k e r t a"),
        ("k > g / . _", "k a k a k t a", "g a g a k t a"),
        ("C > Cʲ / _ V q", "kʼ a q, tʰ a q", "kʲʼ a q, tʲʰ a q"),
        ("e > i", "p ˈe t e", "p ˈi t i"),
        ("a i > e", "p a ˈi", "p ˈe"),
        ("ˈe > a", "p ˈe t e", "p a t e"),
        ("V[-stressed] > ə", "p a t ˈe r", "p ə t ˈe r"),
        ("-t > -m", "t a t", "t a m"),
        ("-∅ > -s / C _", "t a t, t a", "t a t s, t a"),
        ("∅- > m a-", "t a", "m a t a"),
        ("tʂ > s", "tʂ a, t ʂ a", "s a, t ʂ a"),
        ("\u2060ç > ʃ", "ç e", "ʃ e"),
        ("ᴬ > ³³ / # [-voiced] … _", "t aː ᴬ, d aː ᴬ", "t aː ³³, d aː ᴬ"),
    ],
)
def test_worked_examples(law, before, after):
    assert ", ".join(map(" ".join, apply_laws([parse_law(law)], map(str.split, before.split(", "))))) == after


def test_a_law_in_the_sound_change_appliers_notation_is_shown_in_ours():
    with pytest.raises(InputError, match=r"(?s)Sound Change Applier.*p > b / V _ V"):
        parse_laws("V = a e i o u\np/b/V_V")


def test_letters_for_tone_classes_are_tones():
    assert [(token, sound(token).kind) for token in segment("taːᴬ")][1:] == [("aː", "vowel"), ("ᴬ", "tone")]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("initial", "dˈominus ˈamiːkus tˈalentum rˈeːks"),
        ("penultimate", "domˈinus amˈiːkus talˈentum rˈeːks"),
        ("weight", "dˈominus amˈiːkus talˈentum rˈeːks"),
    ],
)
def test_rules_of_stress(rule, expected):
    words = map(segment, ["dominus", "amiːkus", "talentum", "reːks"])
    assert " ".join(map("".join, apply_laws(map(parse_law, STRESS_LAWS[rule]), words))) == expected


@pytest.mark.parametrize(
    "columns",
    [{"FORM": "paˈter"}, {"FORM": "patˈer"}, {"FORM": "patér"}, {"TOKENS": "p a t e r", "STRESS": "0 0 0 1 0"}],
)
def test_stress_is_kept_however_it_is_typed(columns, tmp_path):
    (path := tmp_path / "w.tsv").write_text(
        "\n".join(map("\t".join, [["DOCULECT", "CONCEPT", *columns], ["A", "father", *columns.values()]])), "utf-8"
    )
    assert marked_words(urform.read(path)) == [("p", "a", "t", "ˈe", "r")]


def etyma(count=120, seed=0):
    rng = random.Random(seed)
    return [
        "".join(rng.choice("ptkmnsrl") + rng.choice("aeiou") for _ in range(rng.choice([2, 3]))) for _ in range(count)
    ]


def listed(old, new, notes=None):
    rows = [
        (name, f"c{cogid}", " ".join(word), cogid, (notes or {}).get(cogid, "") * (name == "A"))
        for cogid, pair in enumerate(zip(old, new, strict=True), 1)
        for name, word in zip(("Proto", "A"), pair, strict=True)
    ]
    return Wordlist.from_rows(rows, ("DOCULECT", "CONCEPT", "TOKENS", "COGID", "IRREGULAR"))


def found(words, **options):
    return urform.find_sound_laws(words, ancestor="Proto", **options).languages["A"]


def texts(language):
    return [each.law.text for each in language.evidence]


def test_verners_law_is_found_from_an_ordinary_sheet(tmp_path):
    rng, lines = random.Random(0), ["DOCULECT,CONCEPT,FORM,COGID"]
    laws = parse_laws("{p t k} > {f θ x}\n{f θ x s} > {β ð ɣ z} / V[-stressed] _")
    for cogid, word in enumerate(etyma(), 1):
        at = rng.choice([0, 2])
        (new,) = apply_laws(laws, [[*word[: at + 1], "ˈ" + word[at + 1], *word[at + 2 :]]])
        lines += [
            f"Proto,c{cogid},{word[:at]}ˈ{word[at:]},{cogid}",
            f"A,c{cogid},{''.join(new).replace('ˈ', '')},{cogid}",
        ]
    (path := tmp_path / "verner.csv").write_text("\n".join(lines), "utf-8")
    language = found(path)
    assert language.share == 1
    assert any(text.endswith("/ V[-stressed] _") for text in texts(language))
    assert "ˈ" not in "".join(language.derivations[0].derived)


def test_a_law_of_stressed_open_syllables_is_found_under_a_rule_of_stress():
    rng, long = random.Random(0), map(str.__add__, etyma(300), etyma(300, 1))
    old = ["".join(own + rng.choice(["", "", "s", "n"]) * (own in "aeiou") for own in word) for word in long]
    rule = "\n".join(STRESS_LAWS["penultimate"])
    new = apply_laws(parse_laws(rule + "\na[+stressed] > e / _ .\nV > [-stressed]"), old)
    result = urform.find_sound_laws(listed(old, new), ancestor="Proto", stress="penultimate")
    assert texts(result.languages["A"])[-1] == "a[+stressed] > e / _ ."
    assert urform.derive_words(listed(old, new), result.annotated().text(), ancestor="Proto").share == 1


def test_a_change_with_many_exceptions_is_a_tendency():
    old = etyma()
    language = found(listed(old, [word.replace("o", "u") if at % 5 < 2 else word for at, word in enumerate(old)]))
    assert texts(language) == []
    assert [(each.kind, each.text) for each in language.tendencies] == [("tendency", "o > u")]


def test_an_ending_is_described_as_one():
    old = [word + "t" * (at % 2) for at, word in enumerate(etyma())]
    language = found(
        listed(old, [word[:-1] + "m" if at % 2 else word + "s" * (at % 3 == 0) for at, word in enumerate(old)])
    )
    assert [(each.law.text, each.law.affix) for each in language.evidence] == [("-t > -m", "ending")]
    assert [(each.kind, each.text) for each in language.tendencies] == [("ending", "-∅ > -s")]


def test_a_word_marked_as_irregular_counts_neither_way():
    words = listed(["kata", "kana", "kami"], ["xata", "xana", "kami"], {2: "by analogy", 3: "a nursery word"})
    language = urform.derive_words(words, "k > x", ancestor="Proto").languages["A"]
    assert (language.evidence[0].tally, language.share) == ("1 word: *kata > xata", 1)
    assert language.exceptions[0].diagnosis == ("irregular", "a nursery word")


def test_only_the_words_that_a_law_changes_are_counted():
    words = listed([["k", "a", "l", "a"], ["k", "aː", "m", "a"]], ["kala", "kama"])
    assert (
        urform.derive_words(words, "V > [-long]", ancestor="Proto").languages["A"].evidence[0].tally
        == "1 word: *kaːma > kama"
    )


def test_a_rejected_law_is_not_found_again():
    old = etyma()
    words = listed(old, [word.replace("s", "h").replace("r", "l") for word in old])
    assert sorted(texts(found(words))) == ["r > l", "s > h"]
    assert texts(found(words.with_settings(rejected_laws=[["A", "s > h"]]))) == ["r > l"]


@pytest.mark.parametrize(
    ("laws", "etymon", "relation", "otherwise"),
    [
        ("e > i\nk > tʃ / _ i", "ke", "feeding", "ki"),
        ("i > a\nk > tʃ / _ i", "ki", "bleeding", "tʃa"),
        ("k > ʔ\nt > k", "ta", "counterfeeding", "ʔa"),
        ("k > tʃ / _ i\ni > a", "ki", "counterbleeding", "ka"),
    ],
)
def test_an_order_comes_with_the_word_that_proves_it(laws, etymon, relation, otherwise):
    laws, old = parse_laws(laws + "\nm > n"), [etymon, "ma", "ka"]
    derived = urform.derive_words(listed(old, apply_laws(laws, old)), laws, ancestor="Proto")
    (order,) = derived.languages["A"].chronology
    assert (order.relation, "".join(order.word.etymon), "".join(order.otherwise)) == (relation, etymon, otherwise)
    assert tuple(derived.chronology_table().rows[-1])[1:4] == ("m > n", "", "free")
