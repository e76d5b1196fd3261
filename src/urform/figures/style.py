"""The one look of every figure, and how figures are saved."""

import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

from urform.core.errors import OutputError, Place
from urform.figures.fonts import FONT, with_all_letters
from urform.formats.output import output_file

INK, MUTED, RULE, ACCENT, WARNING = "#22252a", "#6a707a", "#d9dce1", "#1f5f8b", "#b3452c"
#: Paul Tol's muted scheme, which colour-blind readers can tell apart.
CATEGORIES = ("#332288", "#cc6677", "#44aa99", "#ddcc77", "#88ccee", "#882255", "#117733", "#999933", "#aa4499")
SEQUENTIAL = "viridis"

# Dates would make two runs differ. Flat colours pack as well by runs as by zlib's slower default.
_FORMATS: dict[str, dict[str, Any]] = {
    ".svg": {"metadata": {"Date": None}},
    ".pdf": {"metadata": {"CreationDate": None}},
    ".png": {"pil_kwargs": {"compress_type": zlib.Z_RLE}},
}
_STYLE: Any = {
    "font.family": FONT,
    "font.size": 9,
    "text.parse_math": False,  # users' text stays text
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # or every drawing measures all ticks to place the title
    "axes.prop_cycle": cycler(color=CATEGORIES),
    "image.cmap": SEQUENTIAL,
    "legend.frameon": False,
    "savefig.dpi": 200,
    "svg.hashsalt": "urform",
    "pdf.fonttype": 3,  # type 42 takes longer than the drawing, and holds only TrueType fonts
}


class _Figure(Figure):
    def savefig(self, *arguments: Any, **options: Any) -> None:
        with matplotlib.rc_context(_STYLE), with_all_letters(self):
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """Jupyter shows Matplotlib's own figures only once pyplot has drawn one."""
        image = io.BytesIO()
        self.savefig(image, format="png")
        return image.getvalue(), {"width": round(96 * self.get_figwidth())}


@contextmanager
def drawing(width: float, height: float) -> Iterator[Figure]:
    """A new figure of this size in inches. Draw within the block, where the style holds."""
    with matplotlib.rc_context(_STYLE):
        yield _Figure(figsize=(width, height), layout="constrained")


def save_figure(figure: Figure, path: str | os.PathLike[str]) -> None:
    suffix = Path(path).suffix.lower()
    if suffix not in _FORMATS:
        raise OutputError(
            "A figure cannot be saved in this format.", "End its name in .svg, .pdf or .png.", Place(Path(path).name)
        )
    with output_file(Path(path)) as draft:
        figure.savefig(draft, **_FORMATS[suffix])


def fix_layout(figure: Figure) -> None:
    """Lay the figure out once. With any layout engine, even "none", each save draws it twice."""
    if engine := figure.get_layout_engine():
        with matplotlib.rc_context(_STYLE), with_all_letters(figure):
            engine.execute(figure)
    figure.set_layout_engine(None)


def figure_svg(figure: Figure) -> str:
    """The figure as an `<svg>` element for a page."""
    text = io.StringIO()
    figure.savefig(text, format="svg", **_FORMATS[".svg"])
    return text.getvalue()[text.getvalue().index("<svg") :]
