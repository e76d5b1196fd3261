"""Rerooting the tree, or loading another."""

from flask import Blueprint, request

from urform.core.errors import InputError
from urform.core.tree import Tree
from urform.formats.newick import newick_text, parse_newick, read_tree
from urform.formats.project import project_words
from urform.report.result_data import tree_data
from urform.report.word_data import Data
from urform.trees import reroot
from urform.trees.fitting import restricted
from urform.workbench.open_project import OpenProject, Proposal
from urform.workbench.routes.asking import edit, server_state, upload, value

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
    tree, node = _current(opened), value("node", int)
    if not 0 <= node < tree.root:
        raise InputError("The root cannot go there.", "Choose a language or a subgroup.")
    return Proposal(f"Root the tree above {tree.label(node)}", {("setting", "tree"): newick_text(reroot(tree, node))})


@routes.post("/tree/infer")
@edit
def infer(_: OpenProject) -> Proposal:
    return Proposal("Let Urform infer the tree", {("setting", "tree"): None})


@routes.post("/tree/load")
def load() -> Data:
    opened = server_state().opened
    with upload() as path:
        tree = read_tree(path)

    def propose() -> Proposal:
        restricted(tree, project_words(opened.project).doculects)
        return Proposal(f"Load the tree {path.name}", {("setting", "tree"): newick_text(tree)})

    return opened.edit(request.args.get("revision", -1, int), propose)


def _current(opened: OpenProject) -> Tree:
    """The linguist's tree or, if the last update already took it in, the tree of that update."""
    decided = opened.project.decided("setting", "tree")
    if opened.results and (not decided or opened.is_analysed("tree")):
        return parse_newick(opened.results["newick"])
    if not decided:
        raise InputError("There is no tree yet.", "Press Update.")
    return restricted(parse_newick(decided), {word["language"] for word in opened.words.values()} - {opened.known})[0]
