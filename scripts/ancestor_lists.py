"""Lists whose ancestor is known, for fitting and measuring reconstruction. The ancestor is always named `Proto`."""

import random
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from urform.align import align
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.formats.newick import read_tree
from urform.formats.wordlists import read
from urform.laws.model import identity
from urform.reconstruct.results import is_tone
from urform.sounds import BOUNDARIES
from urform.sounds.prosody import unstressed
from urform.trees import find_tree, fit_tree

FOLDS = 4
# In `cognates/train`, old languages that are the ancestor of others or close to it: (list, ancestor, daughters).
# Families that `reconstruction` has too are left out.
ATTESTED = {
    "indic": ("iecor", "Pali", "Assamese Bengali Bhojpuri Hindi Magahi Maithili Marathi Nepali Sinhalese"),
    "dardic": ("iecor", "Vedic_Early", "Gawarbati Gawri Kashmiri Khowar Palula Pashai_North-West Hindi Marathi"),
    "japonic": ("leejaponic", "OldJapanese", "Aomori Hachijyo Hateruma Hirara Ishigaki Kagoshima Kyoto Naze Okinawa "
                "Tokyo Yonaguni"),
}  # fmt: skip
OVERLAPPING = [
    "blustaustronesian", "walworthpolynesian", "starostinkaren", "lieberherrkhobwa", "peirosaustroasiatic",
    "Achang", "Atsi", "Bola", "Lashi", "Lisu", "Maru", "OldBurmese", "Rangoon", "Xiandao",
]  # fmt: skip


@dataclass(frozen=True)
class Family:
    name: str
    daughters: Wordlist  #: aligned, and only sets of two or more words that have an ancestor
    tree: Tree
    ancestors: dict[int, tuple[str, ...]]

    @property
    def fold(self) -> int:
        return fold_of(self.name)

    def words(self, known) -> Wordlist:
        """The daughters, with the ancestors of these sets."""
        first = int(self.daughters.ids.max()) + 1
        rows = [(first + n, "Proto", "?", " ".join(self.ancestors[cogid]), cogid, "") for n, cogid in enumerate(known)]
        header = ("ID", "DOCULECT", "CONCEPT", "TOKENS", "COGID", "ALIGNMENT")
        return Wordlist.from_rows([*zip(*map(self.daughters.__getitem__, header), strict=True), *rows], header)

    def thinned(self, languages: int, seed: int) -> "Family":
        """The same family with fewer of its daughters."""
        kept = random.Random(seed).sample(sorted(self.daughters.doculects), languages)
        daughters = self.daughters.take(np.isin(self.daughters["DOCULECT"], kept))
        return family_of(self.name, daughters.without_columns("ALIGNMENT"), self.tree, self.ancestors)


def fold_of(name: str) -> int:
    return zlib.crc32(name.encode()) % FOLDS


def plain(tokens) -> list[str]:
    """A form as it is compared with the experts' when none are known: without tones and boundaries."""
    return [identity(unstressed(token)) for token in tokens if token and token not in BOUNDARIES and not is_tone(token)]


def reconstructed(folder: Path) -> Iterator[Family]:
    """The lists of `reconstruction/train` or `reconstruction/dev`."""
    for path in sorted(folder.glob("*.tsv")):
        if path.stem != "SOURCES":
            yield _parted(path.stem, read(path), "Proto", path.with_suffix(".nwk"))


def attested(folder: Path) -> Iterator[Family]:
    lists = {source: read(folder / f"{source}.tsv") for source in {source for source, _, _ in ATTESTED.values()}}
    for name, (source, ancestor, daughters) in ATTESTED.items():
        words = lists[source].take(np.isin(lists[source]["DOCULECT"], [ancestor, *daughters.split()]))
        yield _parted(name, words, ancestor, folder / f"{source}.nwk")


def training_families(data: Path) -> list[Family]:
    return [*reconstructed(data / "reconstruction/train"), *attested(data / "cognates/train")]


def _parted(name: str, words: Wordlist, ancestor: str, tree_file: Path) -> Family:
    old, daughters = words.take(words.rows_of(ancestor)), words.take(~words.rows_of(ancestor))
    ancestors = {cogid: tuple(old["TOKENS"][rows[0]].split()) for cogid, rows in old.cognate_sets().items()}
    tree = fit_tree(read_tree(tree_file), daughters) if tree_file.exists() else find_tree(daughters)
    return family_of(name, daughters, tree, ancestors)


def family_of(name: str, daughters: Wordlist, tree: Tree, ancestors: dict[int, tuple[str, ...]]) -> Family:
    sizes = Counter(daughters.cogids.tolist())
    ancestors = {cogid: form for cogid, form in ancestors.items() if sizes[cogid] > 1}
    daughters = daughters.take(np.isin(daughters.cogids, list(ancestors)))
    return Family(name, align(daughters), tree.pruned(daughters.doculects), ancestors)


def training_lists(data: Path) -> Iterator[Wordlist]:
    """`cognates/train`, without the families and languages that lists for measuring have too."""
    for path in sorted((data / "cognates/train").glob("*.tsv")):
        if path.stem not in OVERLAPPING and not path.stem.endswith(("languages", "SOURCES")):
            words = read(path)
            yield words.take(~np.isin(words["DOCULECT"], OVERLAPPING))
