"""The items that mark each cluster (Prokić, Çöltekin and Nerbonne 2012)."""

from dataclasses import astuple, dataclass

import numpy as np

from urform.core.atlas import Atlas, Item
from urform.core.table import Table
from urform.dialects.measures import simple_distances
from urform.dialects.sums import between_answers, mean_and_spread, mean_between

_MOST = 10


@dataclass(frozen=True)
class Marker:
    cluster: int
    item: str
    score: float  #: the item's mean distance to other clusters less that within, in standard deviations
    inside: str  #: the form that is most typical of the cluster, or the mean of a numeric item
    outside: str  #: the form most typical of the other sites, or the mean there
    share_inside: float  #: of the cluster's sites that have the form `inside`
    share_outside: float  #: of the other sites that have it


def find_markers(atlas: Atlas, labels: np.ndarray) -> list[Marker]:
    """For each cluster, its best items first. An item must have answers from half the cluster and from outside it."""
    distances, clusters = simple_distances(atlas), range(1, labels.max() + 1)
    scores = np.zeros((labels.max() + 1, len(atlas.items)))
    for index, item in enumerate(atlas.items):
        counts = np.zeros((labels.max() + 1, len(item.offsets)))
        np.add.at(counts, (labels, item.answer_of + 1), 1)
        everywhere = counts[1:, 1:].sum(0)
        if np.count_nonzero(everywhere) < 2:
            continue
        between = between_answers(item, distances(index))
        _, spread = mean_and_spread(between, everywhere)
        for cluster in clusters:
            inside, outside = counts[cluster, 1:], everywhere - counts[cluster, 1:]
            if spread and outside.any() and inside.sum() >= counts[cluster].sum() / 2:
                within = mean_between(between, inside) if inside.sum() > 1 else 0
                scores[cluster, index] = (inside @ between @ outside / inside.sum() / outside.sum() - within) / spread
    return [
        _marker(atlas, atlas.items[index], labels, cluster, float(scores[cluster, index]))
        for cluster in clusters
        for index in np.argsort(-scores[cluster], kind="stable")[:_MOST]
        if scores[cluster, index] > 0
    ]


def marker_table(markers: list[Marker]) -> Table:
    header = ["CLUSTER", "ITEM", "SCORE", "INSIDE", "OUTSIDE", "SHARE_INSIDE", "SHARE_OUTSIDE"]
    return Table(header, [astuple(marker) for marker in markers])


def _marker(atlas: Atlas, item: Item, labels: np.ndarray, cluster: int, score: float) -> Marker:
    counts = item.form_counts(labels == cluster), item.form_counts((labels != cluster) & (labels > 0))
    inside, outside = (side / side.sum() for side in counts)
    if atlas.kind == "numeric":
        values = np.array(item.forms, float)
        return Marker(cluster, item.name, score, f"{inside @ values:.4g}", f"{outside @ values:.4g}", np.nan, np.nan)
    typical, usual = (inside - outside).argmax(), (outside - inside).argmax()
    shares = float(inside[typical]), float(outside[typical])
    return Marker(cluster, item.name, score, item.forms[typical], item.forms[usual], *shares)
