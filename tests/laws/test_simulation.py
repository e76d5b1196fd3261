from urform.laws import derive
from urform.laws.simulation import simulate_family


def test_the_true_laws_derive_every_inherited_word():
    family = simulate_family(12, 80, seed=3)
    derived = derive(family.with_ancestor(), family.laws)
    assert derived.share == 1
    assert set(derived.languages) == set(family.tree.leaves)
    assert 0.55 < sum(word.exact for word in derived) / len(family.words) < 0.85
    assert 7 < sum(len(family.laws.of(name)) for name in family.tree.leaves) / 12 < 13


def test_a_new_word_is_found_within_one_clade_only():
    family = simulate_family(12, 80, seed=3)
    new = [rows for cogid, rows in family.words.cognate_sets().items() if cogid > 80 and len(rows) > 1]
    assert new
    for rows in new:
        languages = {family.words["DOCULECT"][row] for row in rows}
        assert any(languages <= clade for clade in family.tree.clades[:-1])


def test_the_seed_decides():
    assert simulate_family(3, 20, seed=1).words == simulate_family(3, 20, seed=1).words != simulate_family(3, 20).words
