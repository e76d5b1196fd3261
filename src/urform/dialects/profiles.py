"""Sites as vectors of segment frequencies, and whether the variables are related linearly (Moisl 2007)."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from urform.core.atlas import Atlas
from urform.core.errors import InputError, Place
from urform.core.progress import listed
from urform.core.table import Table, Tabular
from urform.dialects.segments import segmented
from urform.formats.atlases import AtlasLike, as_atlas

DEGREES = ("linear", "quadratic", "cubic")
_LEVEL = 0.05
#: A curve that cuts the standard error by this share is strongly nonlinear.
_STRONG = 0.25


@dataclass(frozen=True, eq=False)
class Profiles(Tabular):
    """Values (sites, variables), with the variables in order of falling variance."""

    sites: tuple[str, ...]
    variables: tuple[str, ...]
    values: np.ndarray
    relative: bool  #: whether each site's counts were turned into percentages

    @property
    def variances(self) -> np.ndarray:
        return self.values.var(axis=0, ddof=1)

    def ranking(self) -> Table:
        columns = (self.values.mean(axis=0), self.variances, self.variances.cumsum() / self.variances.sum())
        rows = zip(self.variables, *(column.tolist() for column in columns), strict=True)
        return Table(["VARIABLE", "MEAN", "VARIANCE", "CUMULATIVE_SHARE"], list(rows))

    def table(self) -> Table:
        rows = zip(self.sites, self.values.tolist(), strict=True)
        return Table(["SITE", *self.variables], [[site, *row] for site, row in rows])


@dataclass(frozen=True)
class Fit:
    """Polynomials of `DEGREES` for y from x."""

    x: str
    y: str
    curves: tuple[np.polynomial.Polynomial, ...]
    residuals: tuple[float, ...]  #: sums of squares
    errors: tuple[float, ...]  #: standard errors
    p: float  #: of the F test of the cubic against the line, with Holm's correction for the number of pairs

    @property
    def gain(self) -> float:
        """The share of the line's standard error that the better curve removes."""
        return 1 - min(self.errors) / self.errors[0] if self.errors[0] else 0.0

    @property
    def verdict(self) -> str:
        return (
            "linear" if self.p >= _LEVEL else "strongly nonlinear" if self.gain >= _STRONG else "moderately nonlinear"
        )


def site_profiles(atlas: AtlasLike, *, relative: bool | None = None, diacritics: bool = False) -> Profiles:
    """Counts of segments or of categories, or a numeric atlas as it is.

    Counts become percentages of their site's total unless `relative` is false: else the size of a site's record
    drives every variable.
    """
    atlas = as_atlas(atlas)
    if atlas.kind == "numeric":
        names, values = [item.name for item in atlas.items], atlas.values()
        if lacking := [names[index] for index in np.flatnonzero(np.isnan(values).any(axis=0))]:
            cause = f"These variables lack a value at some site: {listed(lacking)}."
            raise InputError(cause, "Fill in 0 where nothing was counted, or remove them.", Place(atlas.source))
    elif atlas.kind == "categorical":
        names = [f"{item.name}: {form}" for item in atlas.items for form in item.forms]
        values = np.nan_to_num(np.hstack([item.by_site(np.eye(len(item.forms))) for item in atlas.items]))
    else:
        names, values = _segment_counts(atlas, diacritics)
    if relative is None:
        relative = atlas.kind != "numeric" or bool((values >= 0).all() and (values % 1 == 0).all())
    if relative:
        totals = values.sum(axis=1, keepdims=True)
        values = 100 * values / np.where(totals == 0, 1, totals)
    order = np.argsort(-values.var(axis=0), kind="stable")
    if not np.ptp(values, axis=0).any():
        raise InputError("Every site has the same profile.", "There is nothing to explore.", Place(atlas.source))
    return Profiles(atlas.sites, tuple(names[index] for index in order), values[:, order], relative)


def fit_pairs(profiles: Profiles, *, variables: int = 12) -> list[Fit]:
    """Every pair of the variables of most variance, the least linear first. A cubic needs 5 sites and 4 values."""
    from scipy.special import fdtrc

    sites = len(profiles.sites)
    usable = [k for k, values in enumerate(profiles.values.T) if len(np.unique(values.round(9))) > 3 and sites > 4]
    fits = []
    for first, second in combinations(usable[:variables], 2):
        x, y = profiles.values[:, first], profiles.values[:, second]
        curves = tuple(np.polynomial.Polynomial.fit(x, y, degree, full=True)[0] for degree in (1, 2, 3))
        residuals = np.array([((y - curve(x)) ** 2).sum() for curve in curves]).clip(1e-18 * (y**2).sum())
        freedom = sites - np.arange(2, 5)
        p = fdtrc(2, freedom[2], max(0, residuals[0] - residuals[2]) / 2 / (residuals[2] / freedom[2]))
        measures = tuple(residuals.tolist()), tuple(np.sqrt(residuals / freedom).tolist())
        fits.append(Fit(profiles.variables[first], profiles.variables[second], curves, *measures, float(p)))
    fits.sort(key=lambda fit: fit.p)
    corrected = np.maximum.accumulate([min(1.0, fit.p * (len(fits) - rank)) for rank, fit in enumerate(fits)])
    return [replace(fit, p=float(p)) for fit, p in zip(fits, corrected, strict=True)]


def fit_table(fits: list[Fit]) -> Table:
    measures = [f"{degree.upper()}_{measure}" for measure in ("SSR", "ERROR") for degree in DEGREES]
    rows = [[fit.x, fit.y, fit.verdict, fit.p, *fit.residuals, *fit.errors] for fit in fits]
    return Table(["X", "Y", "VERDICT", "P", *measures], rows)


def _segment_counts(atlas: Atlas, diacritics: bool) -> tuple[list[str], np.ndarray]:
    words = segmented(atlas.items, diacritics=diacritics)
    counts = np.zeros((len(atlas.sites), len(words.symbols)))
    for index, item in enumerate(atlas.items):
        forms = words.of_item(index)
        used, columns = np.unique(forms.data, return_inverse=True)
        by_form = np.zeros((len(forms), len(used)))
        np.add.at(by_form, (forms.owners, columns), 1)
        counts[:, used] += np.nan_to_num(item.by_site(by_form))
    return list(words.symbols), counts
