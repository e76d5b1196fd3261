"""Simulate the bundled atlas of an invented island, where sound changes spread as waves from three towns.

python scripts/simulate_atlas.py src/urform/examples
"""

import argparse
import re
from pathlib import Path

import numpy as np
import shapely

from urform.core.table import Table
from urform.formats.output import write_text
from urform.formats.tables import write_table

ITEMS = """water stone fish boat net wind rain sun moon star fire smoke house door roof bread milk salt sheep goat
dog bird egg tree leaf root hand foot eye ear tooth heart mother father child night day winter path hill"""
WEST, NORTH, SOUTH = (-0.8, 0.0), (0.65, 0.45), (0.7, -0.45)
#: Each change with its centre and reach. In the later period, the changes of the western town reach farther.
CHANGES = [
    ("k(?=[ie])", "tʃ", WEST, 0.85), ("aː", "ɔː", WEST, 0.75), ("(?<=[aeiouː])t(?=[aeiou])", "d", WEST, 1.0),
    ("u", "y", WEST, 0.6), ("r", "ʁ", WEST, 0.4), ("[aeiou]$", "ə", NORTH, 0.75), ("p", "f", NORTH, 0.6),
    ("eː", "ei", NORTH, 0.7), ("ə$", "", NORTH, 0.4), ("oː", "ou", NORTH, 0.9), ("^s", "h", SOUTH, 0.6),
    ("e(?![iː])", "i", SOUTH, 0.7), ("l", "r", SOUTH, 0.45), ("(?<=[aeiouː])k", "x", SOUTH, 0.65),
    ("a(?!ː)", "æ", SOUTH, 0.85), ("o(?![uː])", "u", SOUTH, 0.55),
]  # fmt: skip


def main(folder: Path) -> None:
    random = np.random.default_rng(7)

    def word() -> str:
        parts = (list("ptksmnlrbg"), ["a", "e", "i", "o", "u", "aː", "eː", "oː"], list("ptksmnlr"), list("aeiou"))
        return "".join(random.choice(choices) for choices in parts)

    turns = np.linspace(0, 2 * np.pi, 49)
    radius = 1 + 0.12 * np.sin(3 * turns + 1) + 0.06 * np.sin(7 * turns)
    coast = np.stack([1.15 * radius * np.cos(turns), 0.85 * radius * np.sin(turns)], axis=1)
    grid = np.mgrid[-1.2:1.3:0.24, -1:1.1:0.24].reshape(2, -1).T
    grid += random.uniform(-0.08, 0.08, grid.shape)
    places = grid[shapely.contains_xy(shapely.Polygon(coast).buffer(-0.04), grid)]
    names = [(word() + random.choice(["vik", "holm", "by"])).replace("ː", "").capitalize() for _ in places]
    etyma = {item: word() for item in ITEMS.split()}
    loans = {item: (word(), (WEST, NORTH, SOUTH)[random.integers(3)]) for item in list(etyma)[::7]}

    def said(item: str, place: np.ndarray, spread: float) -> str:
        def reached(centre: tuple[float, float], reach: float) -> bool:
            return np.hypot(*(place - centre)) < reach * (spread if centre == WEST else 1) + random.normal(0, 0.15)

        form = loans[item][0] if item in loans and reached(loans[item][1], 0.65) else etyma[item]
        for before, after, centre, reach in CHANGES:
            form = re.sub(before, after, form) if reached(centre, reach) else form
        return form

    def cell(item: str, place: np.ndarray, spread: float) -> str:
        informants = random.choice(3, p=[0.03, 0.77, 0.2])
        return " / ".join(dict.fromkeys(said(item, place, spread) for _ in range(informants)))

    for file, spread in (("island_atlas.tsv", 1.0), ("island_later.tsv", 1.5)):
        rows = [[name, *(cell(item, at, spread) for item in etyma)] for name, at in zip(names, places, strict=True)]
        write_table(folder / file, Table(["SITE", *etyma], rows))
    write_table(folder / "island_etyma.tsv", Table(["ITEM", "FORM"], list(etyma.items())))
    write_text(folder / "island_sites.kml", kml(names, places, coast))


def kml(names: list[str], places: np.ndarray, coast: np.ndarray) -> str:
    def coordinates(points: np.ndarray) -> str:
        return (
            "<coordinates>" + " ".join(f"{x * 0.7 - 20:.4f},{y * 0.5 + 45:.4f}" for x, y in points) + "</coordinates>"
        )

    shapes = {name: f"<Point>{coordinates(at[None])}</Point>" for name, at in zip(names, places, strict=True)}
    shapes["Coast"] = (
        f"<Polygon><outerBoundaryIs><LinearRing>{coordinates(coast)}</LinearRing></outerBoundaryIs></Polygon>"
    )
    marks = "".join(f"<Placemark><name>{name}</name>{shape}</Placemark>\n" for name, shape in shapes.items())
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2">'
    return f"{head}<Document>\n{marks}</Document></kml>\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)
