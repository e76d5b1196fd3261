"""The data behind the report's clickable map."""

import base64

import numpy as np

from urform.core.atlas import Item, position_of
from urform.dialects import Survey
from urform.dialects.geography import strokes
from urform.figures import maps
from urform.figures.style import CATEGORIES

_WIDTH, _MOST_CLUSTERS = 2000, 20
#: Distances are sent as 16-bit steps of the greatest, with the last step for none.
_NONE = 65535


def explorer_data(survey: Survey, reference: int, item: str) -> dict[str, object]:
    """Sites are numbered as in the atlas. Coordinates are whole pixels, with y running down."""
    chart, matrix, atlas = survey.require_chart(), survey.distances.matrix, survey.atlas
    west, south, east, north = chart.outline.bounds
    zoom = _WIDTH / max(east - west, north - south)

    def pixels(points: np.ndarray) -> list[list[int]]:
        return ((points - (west, north)) * (zoom, -zoom)).round().astype(int).tolist()

    def path(lines: list[np.ndarray]) -> str:
        return "".join("M" + " ".join(f"{x},{y}" for x, y in pixels(line)) for line in lines)

    step = (np.nanmax(matrix) or 1) / (_NONE - 1)
    triangle = np.nan_to_num(matrix[np.tril_indices(len(matrix), -1)] / step, nan=_NONE).round()
    counts = range(1, min(max(_MOST_CLUSTERS, survey.clusters.count), len(survey.clusters.members)) + 1)
    return {
        "size": pixels(np.array([[east, south]]))[0],
        "outline": path([*strokes(chart.outline), *chart.lines]),
        "cells": list(zip(chart.sites.tolist(), map(path, chart.rings), pixels(chart.points), strict=True)),
        "names": survey.distances.names,
        "distances": _packed(triangle),
        "step": step,
        "reference": reference,
        "cuts": [survey.clusters.cut(count).tolist() for count in counts],
        "count": survey.clusters.count,
        "scaling": maps.scaling_colours(survey.points),
        "poles": maps.scaling_key(survey.points, survey.distances.names),
        "unplaced": maps.UNPLACED,
        "items": [_item(each) for each in atlas.items] if atlas else [],
        "item": position_of(item, [each.name for each in atlas.items], "item") if atlas else 0,
        "numeric": bool(atlas and atlas.kind == "numeric"),
        "colours": {
            "spectrum": maps.SPECTRUM,
            "clusters": maps.category_colours(np.arange(len(counts) + 1)),
            "variants": CATEGORIES,
            "none": maps.NO_DATA,
        },
    }


def _item(item: Item) -> dict[str, object]:
    """Each distinct answer as its forms' numbers, the leading one first; and each site's answer, from 1."""
    leading = np.zeros(len(item.offsets), int)
    leading[item.answer_of] = item.leading_forms()
    variants, offsets = item.variants.tolist(), item.offsets.tolist()
    answers = [
        list(dict.fromkeys([first, *variants[start:stop]]))
        for first, start, stop in zip(leading.tolist(), offsets, offsets[1:], strict=False)
    ]
    order = np.argsort(-item.form_counts(), kind="stable")[: len(CATEGORIES)].tolist()
    return {
        "name": item.name,
        "forms": item.forms,
        "common": order,
        "answers": answers,
        "sites": _packed(item.answer_of + 1),
    }


def _packed(numbers: np.ndarray) -> str:
    return base64.b64encode(numbers.astype("<u2").tobytes()).decode()
