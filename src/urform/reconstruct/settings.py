"""What a linguist can set: a theory of sound change, and the weights of the Comparative Method Algorithm."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from urform.core.errors import InputError
from urform.laws.naturalness import Naturality

if TYPE_CHECKING:
    from urform.reconstruct.evidence import Method

_CRITERIA = ("naturality", "majority", "biuniqueness", "no_empty_node", "no_foreign_sounds")


@dataclass(frozen=True)
class CmaSettings:
    """The weights are those of Gilman's table 4.4. The thesis leaves the penalties and the shortlist to the user."""

    naturality: float = 0.45
    majority: float = 0.35
    biuniqueness: float = 0.1
    no_empty_node: float = 0.1
    no_foreign_sounds: float = 0.0
    one_sided_penalty: float = 0.5
    two_sided_penalty: float = 1.0
    matrix: Literal["asjp", "sca"] = "asjp"  #: the class matrix, unless `reconstruct` is given a `naturality`
    context_classes: Mapping[str, str] | None = None  #: each sound's class; by default the matrix's own
    shortlist: int = 3  #: how many sounds that no daughter has in a column are tried for it
    runs: int = 10

    @property
    def weights(self) -> dict[str, float]:
        """By the criteria's names."""
        return {name.replace("_", " "): getattr(self, name) for name in _CRITERIA}

    def __post_init__(self) -> None:
        weights = self.weights.values()
        if not all(0 <= weight < math.inf for weight in weights) or not any(weights):
            raise InputError("A weight is negative, or all are 0.", "Give weights of 0 or more, with one above 0.")
        if not (0 <= self.one_sided_penalty <= 1 and 0 <= self.two_sided_penalty <= 1):
            raise InputError("A penalty is out of range.", "Give a number from 0 to 1.")
        if self.runs < 1 or self.shortlist < 0:
            raise InputError("The runs or the shortlist are too few.", "Give 1 run or more, and 0 sounds or more.")


class Options(NamedTuple):
    """How to reconstruct."""

    method: "str | Method" = "comparative"
    naturality: Naturality | None = None
    cma: CmaSettings | None = None
    seed: int = 0


def parse_weights(text: str) -> dict[str, Any]:
    """From `naturality=0.6,no-empty-node=0` to keywords of `CmaSettings`."""
    weights = {}
    for part in filter(str.strip, text.split(",")):
        match = re.fullmatch(r"\s*([\w -]+?)\s*=\s*([0-9]+\.?[0-9]*|\.[0-9]+)\s*", part)
        if not match or (name := re.sub("[ -]", "_", match[1].lower())) not in _CRITERIA:
            remedy = (
                f"Write as in naturality=0.6,majority=0.4. The criteria are {', '.join(_CRITERIA).replace('_', '-')}."
            )
            raise InputError(f"“{part.strip()}” is not a criterion with its weight.", remedy)
        weights[name] = float(match[2])
    return weights
