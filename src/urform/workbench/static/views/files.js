// Starting a project, adding words to it, and taking results out.
import { button, h, heading, panel } from "shared/dom.js";
import { model } from "shared/model.js";
import { decide, patiently } from "bench/controls.js";
import { importer } from "bench/importer.js";
import { ask, download } from "bench/server.js";
import { watch } from "bench/updating.js";

const EXPORTS = [
  [
    "The whole analysis",
    [
      ["report.html", "Report", "one page to read offline or send to a colleague"],
      ["results.zip", "All results", "the six files of “urform run”"],
    ],
  ],
  [
    "The words, with sets and alignments",
    [
      ["words.xlsx", "Excel"],
      ["words.tsv", "TSV", "for LingPy and EDICTOR"],
      ["words.csv", "CSV"],
      ["words.cldf", "CLDF"],
      ["words.nex", "NEXUS"],
      ["words.tex", "LaTeX"],
    ],
  ],
  [
    "Proto-forms",
    [
      ["protoforms.xlsx", "Excel"],
      ["protoforms.tsv", "TSV"],
      ["protoforms.csv", "CSV"],
      ["protoforms.tex", "LaTeX"],
    ],
  ],
  [
    "Correspondences",
    [
      ["correspondences.xlsx", "Excel"],
      ["correspondences.tsv", "TSV"],
      ["correspondences.csv", "CSV"],
      ["correspondences.tex", "LaTeX"],
    ],
  ],
  ["Sound laws", [["laws.txt", "Text"]]],
  [
    "Tree",
    [
      ["tree.nwk", "Newick"],
      ["tree.svg", "SVG"],
      ["tree.pdf", "PDF"],
      ["tree.png", "PNG"],
    ],
  ],
];

export function welcomeView({ folder, projects }, start) {
  const open = (body) => ask("open", body).then(start);
  return h(
    ".welcome",
    h("h2", "From a word list to proto-forms"),
    h(
      "p.muted",
      "Urform finds cognates, sound correspondences, a tree, proto-forms and sound laws. You correct them here, and it learns from you. Nothing leaves this computer.",
    ),
    importer("Start the project", (preview) => open({ preview })),
    h(
      ".chips",
      button("Try the example: eight Polynesian languages", () => open({ example: true })),
      projects.map((project) => button(`Open ${project}`, () => open({ project }))),
    ),
    h("p.muted", `New projects are saved in ${folder}.`),
  );
}

export function filesView() {
  const row = ([title, formats]) =>
    h(
      "tr",
      h("th", title),
      h(
        "td",
        h(
          ".buttons",
          formats.map(([name, label, hint]) =>
            button(
              label,
              patiently(() => download("export", { name })),
              { title: hint, "data-export": name },
            ),
          ),
        ),
      ),
    );
  const add = (preview) => decide("import", { preview }).then(watch);
  return h(
    ".columns",
    h(
      "div",
      heading("Add words or a language", `What ${model.name} has stays as it is, with all your decisions.`),
      importer("Add to the project", add),
    ),
    h(
      "div",
      heading("Export", "Each file holds your decisions as they stand now."),
      panel(null, h("table.list", EXPORTS.map(row))),
    ),
  );
}
