// Adding words to a project, and taking results out.
import { button, h, heading, panel, put } from "shared/dom.js";
import { model } from "shared/model.js";
import { patiently } from "bench/controls.js";
import { importer } from "bench/importer.js";
import { download } from "bench/server.js";
import { showMatch } from "bench/views/matching.js";

const EXPORTS = [
  [
    "The whole analysis",
    [
      ["report.html", "Report", "one page to read offline or send to a colleague"],
      ["results.zip", "All results", "the files of “urform run”"],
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
      ["words.docx", "Word"],
      ["words.tex", "LaTeX"],
    ],
  ],
  [
    "Proto-forms",
    [
      ["protoforms.xlsx", "Excel"],
      ["protoforms.tsv", "TSV"],
      ["protoforms.csv", "CSV"],
      ["protoforms.docx", "Word"],
      ["protoforms.tex", "LaTeX"],
    ],
  ],
  [
    "Correspondences",
    [
      ["correspondences.xlsx", "Excel"],
      ["correspondences.tsv", "TSV"],
      ["correspondences.csv", "CSV"],
      ["correspondences.docx", "Word"],
      ["correspondences.tex", "LaTeX"],
    ],
  ],
  ["Sound system", [["phonemes.xlsx", "Excel"], ["phonemes.tsv", "TSV"]]],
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
  const match = h("div");
  const choosing = h(
    "div",
    { onchange: () => put(match), ondrop: () => put(match) },
    importer("Match with the project", (preview) => showMatch(match, preview)),
  );
  return h(
    ".columns",
    h(
      "div",
      heading(
        "Add words or a language",
        `What ${model.name} has stays as it is, with all your decisions. An export that you have edited brings its changes.`,
      ),
      match,
      choosing,
    ),
    h(
      "div",
      heading("Export", "Each file holds your decisions as they stand now."),
      panel(null, h("table.list", EXPORTS.map(row))),
    ),
  );
}
