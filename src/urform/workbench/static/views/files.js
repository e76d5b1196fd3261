// Bringing words in, with a preview of how the file was understood, and taking results out.
import { button, counted, h, headerRow, heading, ipa, panel, put, select } from "shared/dom.js";
import { model } from "shared/model.js";
import { problemList } from "shared/overview.js";
import { strip } from "shared/sounds.js";
import { decide, dropping, fileButton, labelled, refused } from "bench/controls.js";
import { ask, download, withFile } from "bench/server.js";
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
const AUTOMATIC = ["", "as it seems"];
const CHOICES = [
  [
    "layout",
    "Each row holds",
    [AUTOMATIC, ["words", "a word"], ["concepts", "a concept"], ["sets", "a cognate set"], ["languages", "a language"]],
  ],
  ["affricates", "ts and dʒ are", [AUTOMATIC, ["one", "one sound"], ["two", "two sounds"]]],
  ["diphthongs", "Vowels in a row are", [AUTOMATIC, ["one", "one sound"], ["two", "two sounds"]]],
  [
    "xsampa",
    "The forms are in",
    [
      ["", "IPA"],
      ["1", "X-SAMPA"],
    ],
  ],
  [
    "fresh",
    "Its cognate judgements",
    [
      ["", "are kept"],
      ["1", "are discarded"],
    ],
  ],
];

// A button's action that takes a while, during which the button shows so and is deaf.
const patiently =
  (action) =>
  async ({ target }) => {
    if (target.ariaBusy === "true") return;
    target.ariaBusy = true;
    await action().finally(() => (target.ariaBusy = false));
  };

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

function importer(verb, accept) {
  const shown = h("div", { "aria-live": "polite" });
  async function preview(file, options = {}) {
    const again = (name) => (value) => preview(file, { ...options, [name]: value });
    const typed = (name, label) =>
      labelled(
        label,
        h("input", { value: options[name], size: 10, onchange: (event) => again(name)(event.target.value) }),
      );
    const profile = fileButton(options.profile ? "Another profile…" : "Choose…", (chosen) =>
      withFile("profile", chosen).then(() => again("profile")("1")),
    );
    const choices = [
      CHOICES.map(([name, label, values]) => labelled(label, select(label, values, options[name], again(name)))),
      typed("sheet", "Sheet"),
      typed("concept_column", "Column of concepts"),
      typed("skip", "Leave out columns"),
      labelled("Orthography profile", profile),
    ];
    const found = await withFile("preview", file, options).catch(refused);
    const failed = found instanceof Element;
    put(
      shown,
      panel(
        `How ${file.name} was understood`,
        failed ? found : understanding(found, verb, accept),
        h(
          "details",
          { open: failed || Object.keys(options).length > 0 },
          h("summary", "Read it another way"),
          h(".choices", choices),
        ),
      ),
    );
  }
  return [
    h(
      ".drop",
      dropping("Files", preview),
      h("p", "Drop a word list here: Excel, CSV or TSV"),
      fileButton("Choose a file…", preview),
    ),
    shown,
  ];
}

function understanding({ key, summary, details, problems, languages, rows, repeated, colours }, verb, accept) {
  Object.entries(colours).forEach(([sound, colour]) => model.colours.set(sound, colour));
  const acceptThis = patiently(() => accept(key));
  const start = button(verb, acceptThis, { class: "primary" });
  const item = (text) => h("li", text);
  const cell = (words) =>
    h(
      "td",
      words.map(([form, tokens]) => h("div", ipa(form), h("div", strip(tokens.split(" "))))),
    );
  return [
    h("p", h("strong", summary)),
    repeated > 0 && h("p.notice", `The project already has ${counted(repeated, "word")} of these, and will skip them.`),
    h("p", start),
    h(
      ".scroll",
      h(
        "table.list.sample",
        headerRow("", ...languages),
        h(
          "tbody",
          rows.map(([concept, cells]) => h("tr", h("th", concept), cells.map(cell))),
        ),
      ),
    ),
    problems.length > 0 && [h("h4", "To check"), problemList(problems)],
    h("h4", "What was read"),
    h("ul.muted", details.map(item)),
  ];
}
