// The tree, which can be rerooted or replaced.
import { button, h, select } from "shared/dom.js";
import { model } from "shared/model.js";
import { address } from "shared/router.js";
import { treeView as sharedView } from "shared/tree_view.js";
import { decide, fileButton } from "bench/controls.js";
import { ask } from "bench/server.js";

const unselect = () => history.replaceState(history.state, "", address("tree"));

function donors() {
  const { donors: named = [], known } = model.decided;
  const save = (language, withdraw) => language && decide("tree/donor", { language, withdraw }, unselect);
  const others = model.languages.filter((name) => name !== known && !named.includes(name));
  const withdraw = (name) =>
    button(`Donor: ${name} ✕`, () => save(name, true), { "aria-label": `${name} is no donor` });
  return [
    named.map(withdraw),
    select("Name a donor", [["", "Name a donor…"], ...others], "", (name) => save(name, false), {
      title: "A language that may have lent words, and is not of the family",
    }),
  ];
}

export async function treeView(query) {
  const { tree, analysed } = await ask("tree");
  const isYours = Boolean(model.decided.tree);
  const above = h(
    ".chips",
    h(
      "span.tag",
      { class: isYours && "settled" },
      isYours ? "your tree" : analysed ? "inferred from the words" : "your earlier tree",
    ),
    fileButton("Load a Newick tree…", (file) => decide("tree/load", file, unselect)),
    isYours && button("Let Urform infer it", () => decide("tree/infer", {}, unselect)),
    donors(),
    !analysed &&
      h("span.muted", isYours ? "Its innovations follow with the update." : "Urform’s own follows with the update."),
  );
  const nodes = analysed ? model.results.tree : tree;
  const leavesUnder = (index) =>
    nodes[index].leaf
      ? [nodes[index].name]
      : nodes.flatMap((node, below) => (node.parent === index ? leavesUnder(below) : []));
  const beside = (node, index) =>
    node.parent >= 0 &&
    h(
      "p",
      button("Put the root above this", () => decide("tree/reroot", { languages: leavesUnder(index) }, unselect)),
    );
  return sharedView(query, nodes, { above, beside, bare: !analysed });
}
