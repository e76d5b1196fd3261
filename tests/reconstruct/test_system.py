import random
from importlib.resources import files

import numpy as np
import pytest
from reconstruct.papuan import RIGHT_TREE, aligned_list, ancestors_by_pattern, papuan

import urform
from urform.core.errors import InputError
from urform.core.table import Table
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.newick import parse_newick
from urform.formats.tables import write_table
from urform.laws import apply_laws, parse_laws
from urform.reconstruct import SoundDecisions
from urform.reconstruct.rooting import repetitions
from urform.trees.rooting import reroot

LAWS = parse_laws("""
== A
k > tʃ / _ i
== B
s > h
{p t k} > {b d g} / V _ V
== C
r > l
{p t k} > {b d g} / V _ V
== D
r > l
""")
FLAT = Tree.flat("ABCD")


def etyma(count=70, consonants="ptkkssmnrl"):
    rng = random.Random(1)
    words = (
        "".join(rng.choice(consonants) + rng.choice("aaiiu") for _ in range(rng.choice([2, 2, 3])))
        for _ in range(count)
    )
    return list(dict.fromkeys(words))


def family(laws=LAWS, words=None, more=()):
    words = words or etyma()
    rows = [
        (name, f"c{cogid}", " ".join(word), cogid)
        for name in laws.doculects
        for cogid, word in enumerate(apply_laws(laws, words, name), 1)
    ]
    return Wordlist.from_rows([*rows, *more], ("DOCULECT", "CONCEPT", "TOKENS", "COGID"))


def forms(found):
    return ["".join(form.tokens) for form in found]


@pytest.fixture(scope="module")
def found():
    return urform.find_protoforms(family(), tree=FLAT)


def test_the_system_is_the_one_that_the_laws_began_with(found):
    assert forms(found) == etyma()
    phonemes = {phoneme.sound: phoneme for phoneme in found.system}
    assert set(phonemes) == set("ptksmnrlaiu")
    assert [phonemes["r"].cell(name) for name in "ABCD"] == ["r", "r", "l", "l"]
    assert phonemes["t"].cell("D") == "t"
    assert phonemes["k"].cell("A").startswith("k; tʃ / _ ")
    assert set(found.system.fit.values()) == {1.0}
    assert min(form.confidence for form in found) > 0.3


def test_it_says_what_is_complementary_and_proves_what_contrasts(found):
    phonemes = {phoneme.sound: phoneme for phoneme in found.system}
    usual, other = phonemes["p"].correspondences
    assert {usual.reflexes["B"], other.reflexes["B"]} == {"p", "b"}
    assert (usual.context, other.context) in [("elsewhere", "# _"), ("elsewhere", "V _")]
    (contrast,) = phonemes["r"].contrasts
    with_r, with_l = ("".join(found.by_cogid[cogid].tokens) for cogid in contrast.cogids)
    assert (contrast.other, set(contrast.merged_in)) == ("l", {"C", "D"})
    assert "r" in with_r
    assert "l" in with_l


def test_a_few_loans_change_no_phoneme_and_fit_badly():
    loans = [(name, "coffee", "k a r i", 200) for name in "ABCD"] + [(name, "soap", "s u p u", 201) for name in "ABC"]
    found = urform.find_protoforms(family(more=loans), tree=FLAT)
    assert forms(found)[:-2] == etyma()
    assert {phoneme.sound for phoneme in found.system} == set("ptksmnrlaiu")
    assert max(found.system.fit[200], found.system.fit[201]) < 0.9


def test_the_example_has_the_sounds_that_only_tongic_keeps_and_tongic_splits_first():
    found = urform.find_protoforms(str(files("urform") / "examples/polynesian.tsv"))
    assert frozenset({"Tongan", "Niuean"}) in [found.tree.clades[child] for child in found.tree.children[-1]]
    assert {"ʔumu", "taʔu", "ʔate", "laʔaː", "hiva", "fohe", "rua", "lima", "tolu"} <= set(forms(found))


@pytest.mark.parametrize("decisions", [None, SoundDecisions().deciding("ʔ", {"Tongan": "ʔ", "Samoan": "-"})])
def test_a_consonant_that_one_daughter_keeps_between_like_vowels_is_restored_with_both(decisions):
    examples = files("urform") / "examples"
    words = urform.read(str(examples / "polynesian_field_list.csv"), profile=str(examples / "polynesian_profile.tsv"))
    found = urform.find_protoforms(words, tree=str(examples / "polynesian.nwk"), correspondences=decisions)
    assert {"laʔaː", "fetuʔu", "tuʔu"} <= set(forms(found))
    texts = [question.text for question in found.system.questions]
    assert len(set(texts)) == len(texts)


def test_a_context_that_tells_no_reflexes_apart_is_not_shown():
    system = urform.find_protoforms(str(files("urform") / "examples/polynesian.tsv")).system
    cells = {phoneme.sound: phoneme.cell("Tahitian") for phoneme in system}
    assert (cells["f"], cells["ʔ"]) == ("h; (f)", "∅")


def test_the_notation_of_edictor_and_lingpy_is_no_part_of_a_proto_form():
    more = [(name, "added", "m ã ∼ c/t u", 200) for name in "ABCD"]
    assert forms(urform.find_protoforms(family(more=more), tree=FLAT))[-1] == "mãtu"


@pytest.mark.parametrize(
    ("decisions", "expected"),
    [
        (SoundDecisions().deciding("x", {"A": "s", "B": "h"}), lambda word: word.replace("s", "x")),
        (SoundDecisions().renaming("r", "R"), lambda word: word.replace("r", "R")),
        (SoundDecisions().renaming("r", "l"), lambda word: word.replace("r", "l")),
        (SoundDecisions(inventory=tuple("ptkhmnrlaiu")), lambda word: word.replace("s", "h")),
    ],
)
def test_a_decision_reaches_every_word(decisions, expected):
    found = urform.find_protoforms(family(), tree=FLAT, correspondences=decisions)
    assert forms(found) == list(map(expected, etyma()))


def test_a_correspondence_can_be_declared_an_addition():
    decisions = SoundDecisions().deciding("", {"Aroma": "ð", "Hula": "-"})
    assert ancestors_by_pattern(urform.find_protoforms(papuan(), tree=RIGHT_TREE, correspondences=decisions))[
        "ð--"
    ] == {""}


def test_an_old_witness_outweighs_the_others():
    words = [word for word in etyma() if "u" in word]
    listed = aligned_list([[word, word, word.replace("u", "o")] for word in words], "ABC")
    found = urform.find_protoforms(listed, tree=Tree.flat("ABC"), correspondences=SoundDecisions(old=("c",)))
    plain = urform.find_protoforms(listed, tree=Tree.flat("ABC"))

    def chance_of_o(result):
        phoneme = next(own for own in result.system if own.sound in "ou")
        return dict([(phoneme.sound, phoneme.probability), *phoneme.alternatives]).get("o", 0)

    assert chance_of_o(found) > chance_of_o(plain) + 0.2


def test_the_linguists_laws_choose_the_proto_sound():
    laws = "== A\nθ > s\n== B\nθ > h\n== C\nθ > s\n== D\nθ > s"
    assert forms(urform.find_protoforms(family(), tree=FLAT, laws=laws)) == [w.replace("s", "θ") for w in etyma()]


def test_each_answer_to_a_question_is_a_decision_that_changes_its_words():
    found = urform.find_protoforms(papuan(), tree=RIGHT_TREE)
    for question in found.system.questions[:3]:
        rival = question.answers[1]
        after = urform.find_protoforms(papuan(), tree=RIGHT_TREE, correspondences=rival.decision)
        assert all(after.by_cogid[cogid].tokens != found.by_cogid[cogid].tokens for cogid in question.cogids)
        assert question.text not in [own.text for own in after.system.questions]


def test_the_edited_tables_are_files_of_decisions(found, tmp_path):
    write_table(path := tmp_path / "phonemes.tsv", found.system)
    assert forms(urform.find_protoforms(family(), tree=FLAT, correspondences=path)) == etyma()
    path.write_text(path.read_text("utf-8").replace("\n*r\t", "\n*R\t"), "utf-8")
    assert forms(urform.find_protoforms(family(), tree=FLAT, correspondences=path)) == [
        w.replace("r", "R") for w in etyma()
    ]
    path.write_text("proto;a;b\n*x;s;h\ninventory: p t k x m n r l a i u;;\n", "utf-8")
    assert forms(urform.find_protoforms(family(), tree=FLAT, correspondences=path)) == [
        w.replace("s", "x") for w in etyma()
    ]
    path.write_text("PROTO\tA\n*x\ts; h\n", "utf-8")
    with pytest.raises(InputError, match="more than one reflex"):
        urform.find_protoforms(family(), tree=FLAT, correspondences=path)


def test_inner_nodes_are_what_the_laws_derive():
    found = urform.find_protoforms(family(), tree=(tree := parse_newick("(A,(B,(C,D)));")))
    node = tree.clades.index(frozenset("CD"))
    assert ["".join(form.inner[node]) for form in found] == [word.replace("r", "l") for word in etyma()]


def test_a_diphthong_that_answers_to_a_long_vowel_is_one_correspondence():
    laws = parse_laws("== A\neː > i e\n== B\nk > x\n== C\nm > n / _ #")
    words = [[{"u": "eː"}.get(letter, letter) for letter in word] for word in etyma()]
    assert [list(form.tokens) for form in urform.find_protoforms(family(laws, words), tree=Tree.flat("ABC"))] == words


def test_a_typed_affix_is_kept_or_left_out_whole():
    more = [
        (name, "thin", word, 200)
        for name, word in zip("ABCD", ["m a + n i s i", "m a + n i h i", "n i s i", "n i s i"], strict=True)
    ]
    assert forms(urform.find_protoforms(family(more=more), tree=FLAT))[-1] in ("manisi", "nisi")


def test_stress_comes_from_the_language_in_which_it_is_free(tmp_path):
    rng, rows, expected = random.Random(0), [], []
    for cogid, word in enumerate(etyma(40), 1):
        at = rng.choice([0, 2])
        expected.append(f"*{word[: at + 1]}ˈ{word[at + 1 :]}")
        rows += [
            ("A", f"c{cogid}", f"{word[:at]}ˈ{word[at:]}", cogid),
            *((name, f"c{cogid}", "ˈ" + word, cogid) for name in "BC"),
        ]
    write_table(path := tmp_path / "words.tsv", Table(("DOCULECT", "CONCEPT", "FORM", "COGID"), rows))
    found = urform.find_protoforms(path, tree=Tree.flat("ABC"))
    assert [row[2] for row in found.table().rows] == expected
    assert forms(found) == etyma(40)
    assert found.system.stress.startswith("free")


def test_mergers_are_counted_as_on_each_rerooted_tree():
    tree, rng = parse_newick("(((A,B),C),(D,(E,F),G));"), np.random.default_rng(0)
    states = rng.integers(0, 3, (7, 40))
    states[0] = 2
    fast = repetitions(tree, [tree.leaves[name] for name in "ABCDEFG"], states == 1, states == 2)
    for node in range(tree.root):
        rooted = reroot(tree, node)
        for merger, own in enumerate(states.T):
            seen = [{own["ABCDEFG".index(name)] for name in clade} for clade in rooted.clades]
            slow = sum(1 in seen[n] and 2 not in seen[n] and 2 in seen[rooted.parents[n]] for n in range(rooted.root))
            assert fast[node, merger] == slow


@pytest.mark.parametrize("letters", ["بتكسهمنرلاي", "бткшхмнрлаи"])
def test_a_list_in_another_script_gets_no_latin_letters(letters):
    spelling = str.maketrans("ptkshmnrlai", letters)
    words = [word for word in etyma() if "u" not in word]
    sets = [
        [own.translate(spelling) for own in (word, word.replace("s", "h"), word.replace("r", "l"))] for word in words
    ]
    for size in (1, len(sets)):
        assert set("".join(forms(urform.find_protoforms(aligned_list(sets[:size], "ABC"))))) <= set(letters)


def test_tone_classes_are_told_apart_through_their_splits():
    rng = random.Random(0)
    words = list(
        dict.fromkeys(
            (rng.choice("ptkbdg"), rng.choice("aiu"), rng.choice("mnk"), rng.choice("¹¹¹²²³")) for _ in range(90)
        )
    )
    laws = parse_laws(
        "== A\n¹ > ²¹ / # [+voiced] … _\n{¹ ² ³} > {⁵⁵ ³⁵ ⁵¹}\n== B\n{¹ ² ³} > {³³ ³³ ²⁴}\n== C\n{¹ ² ³} > {⁴⁴ ¹¹ ⁵³}"
    )
    found = urform.find_protoforms(family(laws, words), tree=Tree.flat("ABC"))
    assert [form.tokens for form in found] == words


@pytest.mark.parametrize("count", [1, 5])
def test_giving_forms_that_were_right_changes_no_others(count):
    more = [("Proto", f"c{cogid}", " ".join(word), cogid) for cogid, word in enumerate(etyma()[:count], 1)]
    assert forms(urform.find_protoforms(family(more=more), tree=FLAT, known="Proto")) == etyma()
