"""The figure of a result, by the name that its command gives the file."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from matplotlib.figure import Figure

from urform.core.errors import InputError
from urform.core.progress import listed
from urform.core.tree import Tree
from urform.figures.trees import tree_figure

if TYPE_CHECKING:
    from urform.figures.dialects import Plate


def draw(result: Any, figure: str | None = None, *, reference: str | None = None, item: str | None = None) -> Figure:
    """A Matplotlib figure of a tree, or of a result of `urform.dialects`.

    Args:
        figure: For dialects, a name such as `clusters`, `mds`, `similarity` or `beams`; by default the first.
        reference: The site that the `similarity` map measures from.
        item: An item of the atlas, whose forms are mapped.
    """
    if isinstance(tree := getattr(result, "tree", result), Tree):
        supported = any(support >= 0 for support in tree.supports)
        return tree_figure(tree, caption="Numbers are the support for each branch, in percent." * supported)
    plates = {plate.name: plate for plate in _plates(result, reference, item)}
    name = figure or ("item1" if item else "similarity" if reference else next(iter(plates)))
    if name not in plates:
        remedy = f"Choose from {listed(plates, 20)}." + " Maps need the sites' coordinates." * ("beams" not in plates)
        raise InputError(f"There is no figure {name}.", remedy)
    return plates[name].figure()


def _plates(result: Any, reference: str | None, item: str | None) -> Iterable["Plate"]:
    from urform.dialects import AtlasComparison, Exploration, SoundModel, Survey
    from urform.figures import dialects

    match result:
        case Survey():
            return dialects.survey_plates(result, reference=reference, items=[item] if item else [])
        case AtlasComparison():
            return dialects.comparison_plates(result, ["First", "Second"], reference=reference)
        case Exploration():
            return dialects.exploration_plates(result)
        case SoundModel():
            return dialects.sound_plates(result)
    remedy = "Give a tree, or what survey, compare, explore or learn_sounds in urform.dialects returns."
    raise InputError(f"There is no figure of a {type(result).__name__}.", remedy)
