// The family tree, and the innovations that define its subgroups.
import { counted, h, heading, ipa, lazily, listed, panel, percent, svg } from "shared/dom.js";
import { model } from "shared/model.js";
import { address, link } from "shared/router.js";

const ROW = 24;
const LETTER = 7.5;

const isDefined = (node) => node.laws.length + node.words.length > 0;

// Children come before their parent in `nodes`, and the root is last.
export function treeFigure(nodes, { width = 520, current = null } = {}) {
  width = Math.min(width, innerWidth - 50); // on a phone, shorter branches rather than smaller names
  const measured = nodes.slice(0, -1).every((node) => node.length !== null) && nodes.some((node) => node.length > 0);
  const points = nodes.map(() => ({ x: 0, below: [], height: 0 }));
  let leaves = 0;
  nodes.forEach((node, index) => {
    const point = points[index];
    point.y = node.leaf ? ROW * (leaves++ + 0.75) : (point.below[0].y + point.below.at(-1).y) / 2;
    if (node.parent < 0) return;
    points[node.parent].below.push(point);
    points[node.parent].height = Math.max(points[node.parent].height, point.height + 1);
  });
  for (let index = nodes.length - 2; index >= 0; index--) {
    const above = points[nodes[index].parent];
    points[index].x = above.x + (measured ? Math.max(nodes[index].length, 0) : above.height - points[index].height);
  }
  const room = Math.min(width / 2, LETTER * Math.max(...nodes.map((node) => (node.leaf ? node.name.length : 0))) + 16);
  const scale = (width - room - 24) / (Math.max(...points.map((point) => point.x)) || 1);
  points.forEach((point) => (point.x = 14 + scale * point.x));

  const branch = (node, index) =>
    node.parent >= 0 &&
    svg("path", { d: `M${points[node.parent].x} ${points[node.parent].y}V${points[index].y}H${points[index].x}` });
  const mark = (node, index) => {
    const { x, y } = points[index];
    const name = node.leaf ? node.name : node.label;
    return svg(
      "a",
      {
        href: address("tree", { node: index }),
        class: index === current && "current sought",
        "data-stays": true,
        "aria-label": name,
        "data-key": `node ${index}`,
      },
      svg("title", name, node.support !== null && `, support ${percent(node.support)}`),
      node.leaf
        ? svg("text", { x: x + 7, y: y + 4.5 }, node.name)
        : svg("circle", { cx: x, cy: y, r: leaves > 20 ? 3.5 : 5, class: isDefined(node) && "defined" }),
      !node.leaf && node.name && node.parent >= 0 && svg("text.name", { x: x - 8, y: y - 6 }, node.name),
    );
  };
  const height = ROW * (leaves + 0.5);
  return svg(
    "svg.tree",
    { viewBox: `0 0 ${width} ${height}`, width, height, role: "group", "aria-label": "Family tree" },
    nodes.map(branch),
    nodes.map(mark),
  );
}

function membersOf(nodes) {
  const members = nodes.map((node) => (node.leaf ? [node.name] : []));
  nodes.forEach((node, index) => node.parent >= 0 && members[node.parent].push(...members[index]));
  return members;
}

export const warnings = () => model.results.warnings.map((text) => h("p.notice", { role: "note" }, text));

// `tools.above` and `tools.beside(node, index)` are the workbench's controls.
export function treeView(query, nodes = model.results.tree, tools = {}) {
  const current = query.has("node") && query.get("node") in nodes ? Number(query.get("node")) : null;
  const members = membersOf(nodes);
  const subgroups = nodes
    .map((_, index) => index)
    .filter((index) => !nodes[index].leaf && nodes[index].parent >= 0)
    .reverse();
  const describe = (index) => {
    const node = nodes[index];
    const law = ([text, count, elsewhere, weight]) =>
      h(
        "li",
        h("strong", ipa(text)),
        h("span.muted", ` · ${counted(count, "word")}`, weight && `; ${weight}`, elsewhere.length > 0 && `; also in ${listed(elsewhere, 3)}`),
      );
    const word = ([cogid, form, concept]) => h("li", link("cognates", { set: cogid }, ipa(form), ` ‘${concept}’`));
    return panel(
      node.leaf ? node.name : node.label,
      !node.leaf &&
        h("p.muted", listed(members[index]), node.support !== null && `. Support ${percent(node.support)}.`),
      node.laws.length > 0 && [
        h("h4", node.leaf ? "Its own sound changes" : "Shared sound changes"),
        h("ul.plain", node.laws.map(law)),
      ],
      node.words.length > 0 && [h("h4", "New words for old meanings"), h("ul.flowing", node.words.map(word))],
      !isDefined(node) && node.parent >= 0 && !tools.bare && h("p.muted", "No innovation of its own was found."),
      index === current && tools.beside?.(node, index),
    );
  };
  const bare = subgroups.filter((index) => !isDefined(nodes[index]));
  const alike =
    bare.length > 0 &&
    !tools.bare &&
    panel(
      "Resting on likeness alone",
      h(
        "ul.flowing",
        bare.map((node) => h("li", link("tree", { node }, nodes[node].label))),
      ),
    );
  const all = () => [
    lazily(
      h(".subgroups"),
      subgroups.filter((index) => isDefined(nodes[index])),
      describe,
      10,
    ),
    alike,
  ];
  return [
    heading("Family tree", "Click a language or a node. A filled node is a subgroup with innovations of its own."),
    tools.above,
    warnings(),
    h(
      ".columns",
      panel(null, treeFigure(nodes, { width: 600, current })),
      h(
        ".stack",
        { class: current !== null && "following" },
        current === null ? all() : [describe(current), link("tree", {}, "All subgroups")],
      ),
    ),
  ];
}
