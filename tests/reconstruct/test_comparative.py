import random
import statistics

import pytest
from reconstruct.papuan import RIGHT_TREE, aligned_list, ancestors_by_pattern, etyma, papuan, reflexes, with_known

from urform import find_protoforms
from urform.core.tree import Tree
from urform.reconstruct.columns import Columns


@pytest.fixture(scope="module", params=range(4))
def ancestors(request):
    return ancestors_by_pattern(find_protoforms(papuan(request.param), tree=RIGHT_TREE))


def test_ppb_beside_ppp_is_b(ancestors):
    assert (ancestors["ppb"], ancestors["ppp"]) == ({"b"}, {"p"})


def test_a_sound_that_most_daughters_lost_is_restored(ancestors):
    assert (ancestors["ð--"], ancestors["--t"]) == ({"ð"}, {"t"})


def test_complementary_patterns_share_a_sound_and_the_contrasting_one_gets_another(ancestors):
    assert ancestors["ɣɣɣ"] == ancestors["ɣ-ɣ"]
    assert len(ancestors["ɣɣɣ"]) == len(ancestors["-ɣɣ"]) == 1
    assert ancestors["-ɣɣ"] not in (ancestors["ɣɣɣ"], {""})


def test_the_account_is_named_as_the_reason_for_a_sound_that_no_daughter_keeps():
    found = find_protoforms(papuan(), tree=RIGHT_TREE)
    columns = [each for form in found for each in zip(form.columns, *form.aligned.rows, strict=True)]
    foreign = [column for column, *cells in columns if column.sound not in ("", *cells)]
    assert foreign
    assert all(dict(column.criteria)["the whole account"] > 0 for column in foreign)


def test_affixes_and_reduplication_of_some_daughters_are_left_out():
    plain = [word for word in etyma(1, 200) if not set(word) & set("ðɣwt")][:40]
    sets = [[word + "-" * 4, word + "--" + "na", word + "-" * 4, word + "-" * 4] for word in plain[:10]]
    sets += [[word + "-" * len(word)] * 3 + [word + word] for word in plain[10:15]]
    sets += [[word] * 4 for word in plain[15:]]
    found = find_protoforms(aligned_list(sets, "ABCD"), tree=Tree.flat("ABCD"))
    assert ["".join(form.tokens) for form in found] == plain


def test_a_matrix_of_the_users_turns_the_direction_of_a_change():
    rng = random.Random(0)
    words = ["".join(rng.choice("smnkt") + rng.choice("aiu") for _ in range(2)) for _ in range(40)]
    listed, tree = aligned_list([[word, word.replace("s", "h")] for word in words], "AB"), Tree.flat("AB")

    def chance_of_s(**options):
        form = next(form for form in find_protoforms(listed, tree=tree, **options) if form.aligned.rows[0][0] == "s")
        return dict([form.columns[0][:2], *form.columns[0].alternatives]).get("s", 0)

    assert chance_of_s() > 0.6 > chance_of_s(naturality={("s", "h"): 0.0, ("h", "s"): 0.9}) + 0.1


def in_notation(etymon):
    return [{"w": "W", "ð": "D"}.get(letter, letter) for letter in etymon] + ["q"] * etymon.endswith("u")


def share_right(found, truth):
    hidden = [form for form in found if not form.known]
    return sum(list(form.tokens) == truth[form.cogid] for form in hidden) / len(hidden)


def test_known_forms_are_kept_and_teach_their_notation_and_a_sound_that_all_daughters_lost():
    truth = dict(enumerate(map(in_notation, etyma(0, 150)), 1))

    def given(count):
        words = with_known(papuan(0, 150), {cogid: truth[cogid] for cogid in range(1, count + 1)})
        return find_protoforms(words, tree=RIGHT_TREE, known="Proto")

    many = given(100)
    assert [(list(form.tokens), form.confidence) for form in many if form.known] == [
        (truth[n], 1) for n in range(1, 101)
    ]
    assert share_right(find_protoforms(papuan(0, 150), tree=RIGHT_TREE), truth) + 0.2 < share_right(given(10), truth)
    assert share_right(many, truth) > 0.95
    assert many.confidence > 0.75


def test_suggested_sets_are_not_known_and_show_the_doubtful_patterns():
    forms = dict(enumerate(etyma(), 1))
    found = find_protoforms(papuan(), tree=RIGHT_TREE)
    assert {"w", "ɣ", "b", "t"} <= set("".join(forms[cogid] for cogid in found.suggestions[:6]))
    assert found.by_cogid[found.suggestions[0]].confidence < statistics.median(form.confidence for form in found)
    settled = {cogid: forms[cogid] for cogid in found.suggestions}
    assert settled.keys().isdisjoint(
        find_protoforms(with_known(papuan(), settled), tree=RIGHT_TREE, known="Proto").suggestions
    )


def test_a_form_with_one_odd_word_is_less_sure_and_offers_the_other():
    sets = [*map(reflexes, etyma()), ["mana", "mana", "mana"], ["mana", None, "mena"]]
    *_, sure, unsure = find_protoforms(aligned_list(sets), tree=RIGHT_TREE)
    assert sure.confidence > unsure.confidence + 0.1
    assert {" ".join(unsure.tokens), unsure.alternatives[0].text} == {"m a n a", "m e n a"}
    assert unsure.confidence + sum(option.probability for option in unsure.alternatives) <= 1


def test_both_halves_of_a_known_geminate_go_to_the_site_that_has_it():
    words = aligned_list([["akka", "ak-a", "akka"]] * 3)
    columns = Columns(words, RIGHT_TREE, words.aligned_sets, {1: tuple("akka"), 2: tuple("akta"), 3: tuple("aka")})
    assert columns.settled == ["a", "k.k", "a", "a", "k t", "a", "a", "k", "a"]
