"""The further tasks' functions take a path wherever they take what a reader gives."""

from importlib.resources import files

import pytest

import urform
from urform import dialects, trees
from urform.cognates import published
from urform.formats.matrices import read_distances
from urform.texts import ot, paradigms, spelling

EXAMPLES = files("urform") / "examples"
BRIEFLY = ot.Schedule(iterations=1000)
WRITTEN = {
    "costs.tsv": "EDIT\tCOST\nrepl(u→v)\t0.5\nother\t2\n",
    "formants.tsv": "SOUND\tF1\tF2\ni\t300\t2200\na\t700\t1200\n",
    "distances.tsv": "\tA\tB\tC\nA\t0\t1\t5\nB\t1\t0\t5\nC\t5\t5\t0\n",
    "words.tsv": "DOCULECT\tCONCEPT\tFORM\nA\teye\tmata\nB\teye\tmaka\n",
}
CASES = [
    ("costs.tsv", spelling.read_costs, lambda costs: spelling.spelling_measure(costs=costs).costs),
    ("formants.tsv", dialects.read_formants, dialects.formant_distances),
    ("distances.tsv", read_distances, dialects.cluster_sites),
    ("distances.tsv", read_distances, lambda d: trees.neighbour_joining(d).clades),
    ("words.tsv", urform.read, published.sca),
    ("words.tsv", urform.read, published.lexstat),
    ("words.tsv", urform.read, published.bayes),
    ("words.tsv", urform.read, published.multigram),
    ("island_etyma.tsv", dialects.read_etyma, lambda proto: dialects.divergence(EXAMPLES / "island_atlas.tsv", proto)),
    ("t_deletion_tableaux.tsv", ot.read_tableaux, lambda tableaux: ot.learn_rankings(tableaux, schedule=BRIEFLY)),
    (
        "simulated_cuneiform.tsv",
        ot.read_attestations,
        lambda words: ot.rank_hypotheses(words, EXAMPLES / "cuneiform_hypotheses.txt", schedule=BRIEFLY),
    ),
    (
        "simulated_words.tsv",
        paradigms.read_analyses,
        lambda key: paradigms.score_segmentations(paradigms.Segmentations({"kylidi": (4,)}), key),
    ),
]


@pytest.mark.parametrize(("name", "read", "call"), CASES)
def test_a_path_gives_what_its_contents_give(name, read, call, tmp_path):
    path = tmp_path / name if name in WRITTEN else EXAMPLES / name
    if name in WRITTEN:
        path.write_text(WRITTEN[name], encoding="utf-8")
    by_path, by_value = (
        found.table().rows if hasattr(found, "table") else found for found in map(call, [str(path), read(path)])
    )
    assert by_path
    assert str(by_path) == str(by_value)
