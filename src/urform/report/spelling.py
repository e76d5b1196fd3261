"""The page on which measures between spellings are compared and tuned."""

import numpy as np

from urform.report.pages import render
from urform.texts.spelling.evaluation import PRECISION_AT, Evaluation, Ranking
from urform.texts.spelling.measures import Weighted
from urform.texts.spelling.retrieval import TOP


def evaluation_page(evaluation: Evaluation, *, title: str = "") -> str:
    """One HTML file that works offline."""
    from urform.figures.style import CATEGORIES

    measures = [_measure_data(name, ranking, evaluation) for name, ranking in evaluation.rankings.items()]
    data = {"pairs": evaluation.pairs, "top": TOP, "precisionAt": PRECISION_AT, "colours": CATEGORIES}
    return render("spelling.html", title=title, evaluation=evaluation, data=data | {"measures": measures})


def _measure_data(name: str, ranking: Ranking, evaluation: Evaluation) -> dict[str, object]:
    """The page computes distances from edit costs itself, so that they can be changed. Others are given to it."""
    found = list(zip(evaluation.pairs, ranking.nearest, strict=True))
    candidates = [row if new in row else [*row, new] for (_, new), row in found]
    data = {"name": name, "candidates": candidates, "ranks": ranking.ranks.tolist()}
    if isinstance(ranking.measure, Weighted):
        costs = ranking.measure.costs
        return data | {"edits": [[*edit, cost] for edit, cost in costs.edits.items()], "other": costs.other}
    triangles = []
    for (old, _), row in zip(evaluation.pairs, candidates, strict=True):
        matrix = ranking.measure.between([old, *row], [old, *row])
        triangles.append(np.rint(1000 * matrix[np.tril_indices(len(matrix), -1)]).astype(int).tolist())
    return data | {"thousandths": triangles}
