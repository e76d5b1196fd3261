"""Fit a `Network` that chooses among each site's candidates, or none of them."""

from typing import NamedTuple

import numpy as np

from urform.core.sequences import offsets_of, ranges
from urform.reconstruct.network import Network, Rows


class Choices(NamedTuple):
    rows: np.ndarray  #: (candidates, features), site after site
    right: np.ndarray  #: a mask of the rows
    sizes: np.ndarray  #: candidates at each site
    weights: np.ndarray  #: of each site
    names: list[str]


def choices(rows: Rows, right: np.ndarray, weights: np.ndarray | float) -> Choices:
    """`right` has the shape of `rows.real`. Sites of no weight are left out."""
    sizes = rows.real.reshape(len(rows.real), -1).sum(1)
    weights = np.broadcast_to(weights, len(sizes))
    kept = np.repeat(weights > 0, sizes)
    return Choices(rows.values[kept], right[rows.real][kept], sizes[weights > 0], weights[weights > 0], rows.names)


def train(
    parts: list[Choices], *, hidden=24, members=3, steps=1500, decay=3e-4, dropout=0.1, signs=None, seed=0
) -> Network:
    """Several small networks, fitted apart by Adam and joined into one that gives their mean.

    `signs` holds 1 for a feature that may only raise a score, -1 for one that may only lower it, and 0 for the rest.
    """
    rows, right, sizes, weights = (np.concatenate([part[index] for part in parts]) for index in range(4))
    names = parts[0].names
    centre, scale, rng = (
        rows.mean(0, np.float64).astype("f"),
        rows.std(0, np.float64).astype("f") + 1e-4,
        np.random.default_rng(seed),
    )
    rows, starts, fitted = Network(None, centre, scale, *[None] * 5).standard(rows), offsets_of(sizes), []
    for _ in range(members):
        inward = rng.normal(0, len(names) ** -0.5, (len(names), hidden))
        params = [
            a.astype("f")
            for a in (np.zeros(len(names)), inward, np.zeros(hidden), rng.normal(0, 0.1, hidden), np.zeros(1))
        ]
        means, squares = ([np.zeros_like(p) for p in params] for _ in range(2))
        for step, batch in enumerate(rng.choice(len(sizes), (steps, 256), p=weights / weights.sum()), 1):
            taken = ranges(starts[batch], sizes[batch])
            # A feature is hidden from all of a site's candidates at once, so that none is relied on alone.
            seen = np.repeat(rng.random((len(batch), len(names)), "f") >= dropout, sizes[batch], 0)
            gradients = _gradients(params, rows[taken] * seen / np.float32(1 - dropout), right[taken], sizes[batch])
            for param, gradient, mean, square in zip(params, gradients, means, squares, strict=True):
                gradient = gradient + decay * param
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                param -= 0.015 * (1 - step / steps) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-7)
            if signs is not None:
                params[0] *= params[0] * signs >= 0
                params[1] *= params[1] * np.outer(signs, params[3]) >= 0
        fitted.append(params)
    direct, inward, offsets, outward, bias = zip(*fitted, strict=True)
    joined = np.mean(direct, 0), np.hstack(inward), np.hstack(offsets), np.hstack(outward) / members, np.mean(bias, 0)
    return Network(np.array(names), centre, scale, *joined)


def calibration(parts: list[Choices]) -> Network:
    """A logistic curve that can only fall as its features rise."""
    return train(parts, hidden=0, members=1, dropout=0.0, signs=-np.ones(len(parts[0].names)))


def _gradients(params, rows, right, sizes):
    direct, inward, offsets, outward, bias = params
    hidden = np.maximum(rows @ inward + offsets, 0)
    odds = np.exp((rows @ direct + hidden @ outward + bias).clip(-30, 30))
    error = (odds / np.repeat(1 + np.add.reduceat(odds, offsets_of(sizes)[:-1]), sizes) - right) / np.float32(
        len(sizes)
    )
    back = (hidden > 0) * outward * error[:, None]
    return error @ rows, rows.T @ back, back.sum(0), error @ hidden, error.sum(keepdims=True)
