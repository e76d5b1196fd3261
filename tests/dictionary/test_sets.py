import os

import numpy as np
import pytest

from urform.core.wordlist import Wordlist
from urform.dictionary import across_concepts, evidence, find_sets, sentence_encoder


def row_of(words, language, form):
    return list(zip(words["DOCULECT"], words["FORM"], strict=True)).index((language, form))


def set_of(found, language, form):
    words = found.words
    return sorted(words["FORM"][row] for row in words.cognate_sets()[words.cogids[row_of(words, language, form)]])


@pytest.mark.parametrize("method", ["learned", "kondrak"])
def test_sets_are_found_in_any_order_of_rows(words, method):
    found = find_sets(words, method=method)
    assert set_of(found, "maori", "toru") == ["kolu", "tolu", "tolu", "toru"]
    assert set_of(found, "hawaiian", "hiku") == ["fitu", "fitu", "hiku", "whitu"]
    order = np.random.default_rng(0).permutation(len(words))
    assert find_sets(words.take(order), method=method).words == found.words.take(order)
    scores = [float(found.words["SCORE"][found.words.cognate_sets()[cogid][0]]) for cogid in found.ranked]
    assert scores == sorted(scores, reverse=True)


def test_drifted_meanings_join_and_homonyms_part(words):
    found = find_sets(words)
    assert set_of(found, "samoan", "tai") == ["kai", "tahi", "tai", "tai"]  # 'tide' and 'sea', but not 'to eat'
    assert "kani" in set_of(found, "tongan", "tangi")  # 'to sound' and 'to cry'


@pytest.mark.parametrize("method", ["learned", "kondrak"])
def test_judgements_are_kept(words, method):
    given = {("maori", "toru"): 7, ("hawaiian", "pepeiao"): 7, ("tongan", "tolu"): 9, ("maori", "inu"): -3}
    cells = [given.get(key, "") for key in zip(words["DOCULECT"], words["FORM"], strict=True)]
    found = find_sets(words.with_columns(COGID=cells), method=method).words
    assert {key: found.cogids[row_of(found, *key)] for key in given} == given


def test_only_a_changed_dictionary_is_compared_again(words, monkeypatch):
    earlier, changed, calls = find_sets(words).links.comparisons, words.take(np.arange(1, len(words))), []
    expected, compare = find_sets(changed).words, evidence.compare
    monkeypatch.setattr(evidence, "compare", lambda *job: calls.append(job) or compare(*job))
    assert find_sets(changed, earlier=earlier).words == expected
    assert len(calls) == 3


@pytest.mark.parametrize("method", ["learned", "kondrak"])
def test_dictionaries_of_one_word_and_no_gloss(method):
    found = find_sets(Wordlist.from_rows([("A", "", "a"), ("B", "", "p s t")]), method=method)
    assert (found.ranked, found.words["COGID"]) == ([], ("1", "2"))


def test_embeddings_link_glosses_that_share_no_word(words):
    glosses = sorted(set(words["GLOSS"]))
    vectors = dict(zip(glosses, np.eye(len(glosses)), strict=True))
    pair = [row_of(words, "hawaiian", "nalo"), row_of(words, "maori", "rango")]
    vectors["blowfly"] = vectors["fly"]

    def link(**options):
        links = find_sets(words, **options).links
        return links.scores[(links.pairs == pair).all(1)].sum()

    assert link(encoder=lambda texts: np.array([vectors[text] for text in texts])) > 2 * link()


@pytest.mark.skipif(not os.environ.get("URFORM_TEST_MODEL"), reason="URFORM_TEST_MODEL names no sentence model")
def test_a_real_sentence_model():
    afterbirth, placenta, canoe = sentence_encoder(os.environ["URFORM_TEST_MODEL"])(
        ["afterbirth", "placenta", "a canoe"]
    )
    assert afterbirth @ placenta > afterbirth @ canoe + 0.1


def test_sets_join_across_concepts_but_not_two_of_the_linguists(words):
    found = find_sets(words).words
    tide, sea = row_of(found, "samoan", "tai"), row_of(found, "maori", "tai")
    listed = found.with_columns(COGID=np.where(np.arange(len(found)) == tide, 999, found.cogids))
    joined = across_concepts(listed.with_masks(COGID=np.ones(len(listed), bool))).cogids
    assert joined[tide] == joined[sea]
    assert joined[tide] != joined[row_of(found, "maori", "kai")]
    assert across_concepts(listed.with_masks(COGID=listed.cogids != 999)).cogids[sea] == 999
    assert across_concepts(listed) == listed
