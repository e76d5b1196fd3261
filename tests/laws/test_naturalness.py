import pytest

from urform.laws.naturalness import change_cost, change_costs


@pytest.mark.parametrize("change", ["kʷ p", "ɡʷ b", "sʲ ʃ", "nʲ ɲ", "tʰ θ", "mb m", "l̥ ɬ", "w v", "q h", "ʉ u"])
def test_a_textbook_change_is_cheap_and_its_reverse_dearer(change):
    old, new = change.split()
    assert change_cost(old, new) < min(3, change_cost(new, old))


def test_a_change_of_a_marked_sound_can_go_on_whichever_sounds_the_list_has():
    assert change_cost("kʷ", "p") == pytest.approx(2.7)
    assert change_cost("kʷ", "b") == pytest.approx(2.7 + change_cost("p", "b") - 1)
    assert change_costs(["a", "kʷ", "p", "b", "-"])[1, 3] == change_cost("kʷ", "b")
