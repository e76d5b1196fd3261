// Choosing a word list, with a preview of how it was understood and the ways to read it otherwise.
import { button, counted, h, headerRow, ipa, panel, put, select } from "shared/dom.js";
import { model } from "shared/model.js";
import { problemList } from "shared/overview.js";
import { strip } from "shared/sounds.js";
import { dropping, fileButton, labelled, patiently, refused } from "bench/controls.js";
import { withFile } from "bench/server.js";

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
  ["set_ids", "Cognate ids count", [AUTOMATIC, ["concept", "within a concept"], ["list", "in the whole list"]]],
  [
    "fresh",
    "Its cognate judgements",
    [
      ["", "are kept"],
      ["1", "are discarded"],
    ],
  ],
];
const TYPED = [
  ["sheet", "Sheet"],
  ["concept_column", "Column of concepts"],
  ["skip", "Leave out columns"],
];
const PROFILE = ["profile", "Orthography profile"];

// The reader's messages name options of the command line, which here are controls.
function inOwnWords(message) {
  return [...CHOICES, ...TYPED, PROFILE].reduce((text, [name, label, values = []]) => {
    const option = `--${name.replace("_", "-")}`;
    const named = values.filter(([value]) => value);
    return named
      .reduce((told, [value, shown]) => told.replaceAll(`${option} ${value}`, `“${label} ${shown}”`), text)
      .replaceAll(option, `“${named.length === 1 ? `${label} ${named[0][1]}` : label}”`);
  }, message);
}

export function importer(verb, accept) {
  const shown = h("div", { "aria-live": "polite" });
  async function preview(file, options = {}) {
    const again = (name) => (value) => preview(file, { ...options, [name]: value });
    const typed = ([name, label]) =>
      labelled(
        label,
        h("input", { value: options[name], size: 10, onchange: (event) => again(name)(event.target.value) }),
      );
    const profile = fileButton(options.profile ? "Another profile…" : "Choose…", (chosen) =>
      withFile("profile", chosen).then(() => again("profile")("1")),
    );
    const choices = [
      CHOICES.map(([name, label, values]) => labelled(label, select(label, values, options[name], again(name)))),
      TYPED.map(typed),
      labelled(PROFILE[1], profile),
    ];
    const found = await withFile("preview", file, options).catch(refused);
    const failed = found instanceof Element;
    if (failed) found.textContent = inOwnWords(found.textContent);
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
      h("p", "Drop a word list here: Excel, CSV, TSV or zipped CLDF"),
      fileButton("Choose a file…", preview),
    ),
    shown,
  ];
}

function understanding({ key, summary, details, problems, languages, rows, repeated, colours }, verb, accept) {
  Object.entries(colours).forEach(([sound, colour]) => model.colours.set(sound, colour));
  const acceptThis = patiently(() => accept(key));
  const start = button(verb, acceptThis, { class: "primary" });
  const item = (text) => h("li", inOwnWords(text));
  const doubts = problems.map(([kind, text]) => [kind, inOwnWords(text)]);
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
    problems.length > 0 && [h("h4", "To check"), problemList(doubts)],
    h("h4", "What was read"),
    h("ul.muted", details.map(item)),
  ];
}
