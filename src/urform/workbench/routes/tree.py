"""Rerooting the tree, loading another, or taking donors out of the family."""

from flask import Blueprint, request

from urform.core.errors import InputError
from urform.core.progress import listed, note
from urform.core.tree import Tree
from urform.formats.newick import newick_text, parse_newick, read_tree
from urform.report.result_data import tree_data
from urform.report.word_data import Data
from urform.trees import reroot
from urform.trees.fitting import restricted
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import decided, edit, server_state, upload, value, values

routes = Blueprint("tree", __name__)


@routes.get("/tree")
def shown() -> Data:
    opened = server_state().opened
    with opened.lock:
        tree = _current(opened)
        return {"tree": tree_data(tree, opened.known), "analysed": opened.is_analysed("tree")}


@routes.post("/tree/reroot")
@edit
def move_root(opened: OpenProject) -> Proposal:
    """Above the node with these `languages`, whatever number an update has given it since the page was drawn."""
    tree, clade = _current(opened), frozenset(values("languages", str))
    if clade not in tree.clades[:-1]:
        raise InputError("The root cannot go there.", "Choose a language or a subgroup of the tree as it is now.")
    node = tree.clades.index(clade)
    return Proposal(f"Root the tree above {tree.label(node)}", {("setting", "tree"): newick_text(reroot(tree, node))})


@routes.post("/tree/infer")
@edit
def infer(_: OpenProject) -> Proposal:
    return Proposal("Let Urform infer the tree", {("setting", "tree"): None})


@routes.post("/tree/donor")
@edit
def donor(opened: OpenProject) -> Proposal:
    name, donors = value("language", str), set(opened.project.decided("setting", "donors", ()))
    if value("withdraw", bool, False):
        return Proposal(f"Take {name} into the family", {("setting", "donors"): sorted(donors - {name}) or None})
    if name not in (family := _daughters(opened)) or len(family) < 3:
        raise InputError(f"{name} cannot be a donor.", "Choose a language that leaves two or more in the family.")
    return Proposal(f"Name {name} as a donor", {("setting", "donors"): sorted({*donors, name})})


@routes.post("/tree/load")
def load() -> Data:
    opened = server_state().opened
    with upload() as path:
        tree = read_tree(path)

    def propose() -> Proposal:
        languages = _daughters(opened)
        fitted, pruned = restricted(tree, languages)
        if pruned := tuple(name for name in pruned if name != opened.known):
            note(f"Left out, as the project has no such language: {listed(pruned, 20)}.")
        if lacking := [name for name in languages if name not in fitted.leaves]:
            note(f"The tree lacks {listed(lacking, 20)}, which Urform attaches by the words.")
        return Proposal(f"Load the tree {path.name}", {("setting", "tree"): newick_text(tree)})

    return decided(request.args.get("revision", -1, int), propose)


def _current(opened: OpenProject) -> Tree:
    """The linguist's tree or, if the last update already took it in, the tree of that update."""
    given = opened.project.decided("setting", "tree")
    if opened.results and (not given or opened.is_analysed("tree")):
        return parse_newick(opened.results["newick"])
    if not given:
        raise InputError("There is no tree yet.", "Wait for the update.")
    return restricted(parse_newick(given), _daughters(opened))[0]


def _daughters(opened: OpenProject) -> list[str]:
    others = {opened.known, *opened.project.decided("setting", "donors", ())}
    return [name for name in dict.fromkeys(word["language"] for word in opened.words.values()) if name not in others]
