// Choosing a word list, with a preview of how it was understood and the ways to read it otherwise.
import { button, h, headerRow, ipa, panel, put, select } from "shared/dom.js";
import { model } from "shared/model.js";
import { problemList } from "shared/overview.js";
import { strip } from "shared/sounds.js";
import { dropping, fileButton, labelled, patiently, refused } from "bench/controls.js";
import { withFile } from "bench/server.js";
import { sheetGrid, withRole } from "bench/sheet_grid.js";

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
    "ignore_tones",
    "Tones",
    [
      ["", "are compared"],
      ["1", "are ignored"],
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
const TYPED = [["skip", "Leave out columns"]];
const PROFILE = ["profile", "Orthography profile"];

// The reader's messages name options of the command line, which here are controls.
function inOwnWords(message) {
  const marked = message
    .replace(/(--[a-z-]+ \w+) (?=--)/g, "$1 and ")
    .replace(/--(language|concept|form)-column( [A-Z]+\b)?/g, (_, role, column) =>
      column ? `“${role === "form" ? "word" : role}s” above column${column}` : "the menus above the columns",
    )
    .replaceAll("--sheet", "“Sheet”");
  return [...CHOICES, ...TYPED, PROFILE].reduce((text, [name, label, values = []]) => {
    const option = `--${name.replace("_", "-")}`;
    const named = values.filter(([value]) => value);
    return named
      .reduce((told, [value, shown]) => told.replaceAll(`${option} ${value}`, `“${label} ${shown}”`), text)
      .replaceAll(option, `“${named.length === 1 ? `${label} ${named[0][1]}` : label}”`);
  }, marked);
}

export function importer(verb, accept) {
  const shown = h("div", { "aria-live": "polite" });
  let latest = 0;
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
    const asked = ++latest;
    const [found, grid] = await Promise.all([
      withFile("preview", file, options).catch(refused),
      withFile("preview/grid", file, options).catch(() => null),
    ]);
    if (asked !== latest) return;
    const failed = found instanceof Element;
    if (failed) {
      found.textContent = inOwnWords(found.textContent);
      found.classList.add("refusal");
    }
    const setRole = (name, role) => again("role")(withRole(options.role, grid.sheet, name, role));
    const roles = h(
      ".choices",
      grid?.sheets.length > 1 &&
        labelled(
          "Sheet",
          select("Sheet", grid.sheets, grid.sheet, (sheet) => preview(file, { ...options, sheet, role: "" })),
        ),
      (options.role || options.roles) &&
        button("Guess again", () => preview(file, { ...options, role: "", roles: "" })),
      grid &&
        fileButton("Use saved roles…", async (chosen) =>
          preview(file, { ...options, role: "", roles: await chosen.text() }),
        ),
      found.roles &&
        h(
          "a",
          {
            href: `data:text/tab-separated-values;charset=utf-8,${encodeURIComponent(found.roles)}`,
            download: "roles.tsv",
          },
          "Save these roles",
        ),
    );
    const table = [grid && [h("h4", "What each row and column holds"), sheetGrid(grid, setRole)], roles];
    const scrolled = shown.querySelector(".sheet");
    const [left, top] = [scrolled?.scrollLeft ?? 0, scrolled?.scrollTop ?? 0];
    const focused = scrolled?.querySelector(":focus")?.ariaLabel;
    put(
      shown,
      panel(
        `How ${file.name} was understood`,
        failed ? [found, table] : understanding(found, verb, accept, table),
        h(
          "details",
          { open: failed || Object.keys(options).length > 0 },
          h("summary", "Read it another way"),
          h(".choices", choices),
        ),
      ),
    );
    shown.querySelector(".sheet")?.scrollTo(left, top);
    [...shown.querySelectorAll(".sheet select")]
      .find((own) => own.ariaLabel === focused)
      ?.focus({ preventScroll: true });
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

function understanding({ key, summary, details, problems, languages, rows, colours }, verb, accept, table) {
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
    table,
    problems.length > 0 && [h("h4", "To check"), problemList(doubts)],
    h("h4", "What was read"),
    h("ul.muted", details.map(item)),
  ];
}
