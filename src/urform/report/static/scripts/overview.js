// The first page: the family at a glance. Also the input's problems and the settings.
import { counted, empty, grouped, h, heading, lazily, panel, percent } from "shared/dom.js";
import { doubtTable, firstQuestions, openDoubts } from "shared/doubts_view.js";
import { model } from "shared/model.js";
import { address, link } from "shared/router.js";
import { sound } from "shared/sounds.js";
import { treeFigure, warnings } from "shared/tree_view.js";

export function overview() {
  const { results } = model;
  const sets = [...model.sets.values()].filter((set) => set.words.length > 1);
  const doubts = openDoubts();
  const isLarge = results.languages.length > 10;
  const inventory = panel("Sounds of the proto-language", results.inventory.map(chart));
  const figure = (view, number, label) =>
    h("a.figure", { href: address(view) }, h("strong", number.toLocaleString("en")), label);
  return [
    h(
      ".figures",
      figure("tree", results.languages.length, "languages"),
      figure("cognates", sets.length, "cognate sets"),
      figure(
        "correspondences",
        results.patterns.filter((pattern) => pattern.sites.length > 1).length,
        "recurring correspondences",
      ),
      figure("review", percent(results.confidence), "mean confidence"),
      figure("laws", percent(results.laws.share), `of words derived by ${counted(results.laws.count, "law")}`),
    ),
    warnings(),
    results.problems.length > 0 &&
      h("p.notice.mild", link("input", {}, `${counted(results.problems.length, "thing")} to check in the input`)),
    h(
      ".columns",
      h(
        ".stack",
        panel(
          "Look at these first",
          firstQuestions(2),
          doubtTable(doubts.slice(0, 4)),
          doubts.length > 4 && h("p", link("review", {}, `All ${doubts.length} doubtful cases`)),
        ),
        isLarge && inventory,
      ),
      h(".stack", panel("Family tree", treeFigure(results.tree)), !isLarge && inventory),
    ),
  ];
}

// A rare sound may lead no correspondence, and then its evidence is its sets.
const evidence = (token) =>
  model.results.patterns.some((pattern) => pattern.proto === token)
    ? address("correspondences", { proto: token })
    : address("cognates", { sound: token });

function chart({ columns, rows }) {
  const entry = ([token, count]) =>
    h(
      "a.counted",
      { href: evidence(token), title: counted(count, "time"), class: count < 3 && "rare" },
      sound(token),
      h("small", count),
    );
  const row = ([name, cells]) =>
    h(
      "tr",
      h("th", name),
      cells.map((cell) => h("td", cell.map(entry))),
    );
  return h(
    ".scroll",
    h(
      "table.chart",
      h(
        "thead",
        h(
          "tr",
          h("th"),
          columns.map((name) => h("th", name)),
        ),
      ),
      h("tbody", rows.map(row)),
    ),
  );
}

export function problemList(problems) {
  const kind = ([name, own]) =>
    h(
      "details",
      { open: own.length <= 5 },
      h("summary", `${name} (${own.length})`),
      lazily(h("ul.problems"), own, ([, text]) => h("li", text), 100),
    );
  return problems.length ? [...grouped(problems, ([name]) => name)].map(kind) : empty("Nothing doubtful was found.");
}

export function inputView() {
  const { problems, settings } = model.results;
  return [
    heading("Input and settings"),
    h(
      ".columns",
      panel("To check in the input", problemList(problems)),
      panel(
        "Settings",
        h(
          "table.list",
          settings.map(([name, value]) => h("tr", h("th", name), h("td", value))),
        ),
      ),
    ),
  ];
}
