"""Trees in Newick format."""

import math
import os
import re
from collections import Counter

from urform.core.errors import InputError, Place
from urform.core.tree import Tree
from urform.formats.conversions import FilePath, as_path, loaded
from urform.formats.output import write_text
from urform.formats.text import read_text

_TOKEN = re.compile(
    r"\[[^\]]*\]|'(?:[^']|'')*+'(?=\s*(?:[,():;\[]|$))|:(?:\s*\[[^\]]*\])*[^,();\[]*|(?P<bare>[^\s,():;\[][^,():;\[]*)(?P<before>\(?)"
)

# IQ-TREE and others part the results of several tests with slashes, and put the bootstrap last.
_SUPPORT = re.compile(r"([\d.]*/)*(?P<last>\d+(\.\d+)?([eE][-+]?\d+)?)")
# BEAST and MrBayes give a clade's probability in a comment.
_POSTERIOR = re.compile(r"\)\d*\[&(?:[^\]]*?,)?(?:posterior|prob)=([\d.]+(?:[eE][-+]?\d+)?)[^\]]*\]")
_HAS_LENGTH = "length"  # the library gives 0 for a branch with no length, so a comment marks the others
_OTHER_QUOTES = re.compile('".+"|“.+”|‘.+’')


TreeLike = Tree | FilePath


def as_tree(tree: TreeLike, name: str = "tree") -> Tree:
    return loaded(tree, Tree, read_tree, name)


def read_tree(path: FilePath) -> Tree:
    """The first tree of a Newick or NEXUS file, or of Newick text such as `((A,B),C);`."""
    if isinstance(path, str) and re.fullmatch(r"\s*\(.*(;\s*|\)\s*)", path, re.DOTALL):
        return parse_newick(path)
    text = read_text(as_path(path))
    return parse_newick(
        _first_nexus_tree(text, Place(path)) if text.lstrip().upper()[:6] == "#NEXUS" else text, Place(path)
    )


def write_tree(tree: TreeLike, path: str | os.PathLike[str]) -> None:
    write_text(path, newick_text(as_tree(tree)) + "\n")


def parse_newick(text: str, place: Place | None = None) -> Tree:
    """The first tree in the text. A number that labels an inner node is its support, and a negative length is 0."""
    import newick

    remedy = "A tree looks like ((Aroma,Hula),Sinaugoro); with 'quotes' around a name that holds a bracket or comma."
    try:
        nodes = list(newick.loads(_TOKEN.sub(_strictly_quoted, _POSTERIOR.sub(r")\1", text)))[0].walk())
        lengths = [max(node.length, 0.0) if node.comment == _HAS_LENGTH else math.nan for node in nodes]
        if math.inf in lengths:
            raise ValueError("an endless branch")
    except RecursionError as error:
        raise InputError("The tree is nested too deeply.", "Keep it under 300 levels.", place) from error
    except (ValueError, IndexError, AssertionError) as error:
        raise InputError("This is not a tree in Newick format.", remedy, place) from error
    number = {id(node): index for index, node in enumerate(nodes)} | {id(None): -1}
    names = [(node.unquoted_name or "").strip() for node in nodes]
    labels = [_SUPPORT.fullmatch(name) if node.descendants else None for name, node in zip(names, nodes, strict=True)]
    names = ["" if label else name for name, label in zip(names, labels, strict=True)]
    supports = [float(label["last"]) if label else math.nan for label in labels]
    if any(support > 1 for support in supports):
        supports = [support / 100 for support in supports]
    leaves = Counter(name for name, node in zip(names, nodes, strict=True) if not node.descendants)
    if "" in leaves or len(nodes) == 1:
        raise InputError("The tree has a leaf without a name, or no branches.", remedy, place)
    if repeated := [name for name, count in leaves.items() if count > 1]:
        raise InputError(f"The tree has {repeated[0]} more than once.", "Keep one leaf for each language.", place)
    return Tree.from_parents([number[id(node.ancestor)] for node in nodes], names, lengths, supports)


def _strictly_quoted(token: re.Match[str]) -> str:
    """People type names such as `Oro Win` and `Wari'` without the quotes that the format asks for."""
    if token["before"]:
        raise ValueError("a name before an opening bracket")
    if token[0].startswith(":"):
        length = token[0][1:].rpartition("]")[2].strip()
        return f"[{_HAS_LENGTH}]:{length}" if length else ""
    if not token["bare"]:
        return "" if token[0].startswith("[") else token[0]
    name = " ".join(token["bare"].split())
    return quoted(name[1:-1] if _OTHER_QUOTES.fullmatch(name) else name)


def _first_nexus_tree(text: str, place: Place) -> str:
    from commonnexus import Nexus

    try:
        trees = Nexus(text).TREES
        return str(trees.translate(trees.TREE).newick)
    except (ValueError, LookupError, AttributeError, TypeError, AssertionError, StopIteration, RecursionError) as error:
        raise InputError("No tree can be read from this NEXUS file.", "Export it as Newick.", place) from error


def newick_text(tree: Tree) -> str:
    texts: dict[int, str] = {}
    for node, below in enumerate(tree.children):
        inner = f"({','.join(texts.pop(child) for child in below)})" if below else ""
        support = "" if math.isnan(tree.supports[node]) else f"{tree.supports[node]:.2f}"
        length = "" if math.isnan(tree.lengths[node]) else f":{tree.lengths[node]:.6g}"
        texts[node] = inner + (quoted(tree.names[node]) or support) + length
    return texts[tree.root] + ";"


def quoted(name: str) -> str:
    return "'" + name.replace("'", "''") + "'" if re.search(r"[\s()\[\]':;,_=]", name) else name
