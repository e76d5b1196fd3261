// The grid of concepts by languages, and the editor of one word.
import {
  button,
  cellButton,
  counted,
  empty,
  grouped,
  h,
  ipa,
  lazily,
  panel,
  put,
  searchBox,
  select,
  withArrowKeys,
} from "shared/dom.js";
import { model, written } from "shared/model.js";
import { address, amend } from "shared/router.js";
import { languageCell, sound, strip, wordLink } from "shared/sounds.js";
import { decide, form, labelled } from "bench/controls.js";
import { ask } from "bench/server.js";

const PAGE = 30;

export async function wordsView(query) {
  const text = query.get("q") ?? "";
  const word = model.words.get(Number(query.get("word")));
  const found = text ? model.finder(text) : () => true;
  const concepts = [...model.concepts].filter(([, words]) => words.some(found));
  const pages = model.languages
    .filter((_, at) => at % PAGE === 0)
    .map((name, page) => [page, `Languages from ${name}`]);
  const page = Math.min(
    Number(query.get("page") ?? Math.floor(model.rank.get(word?.language) / PAGE)) || 0,
    pages.length - 1,
  );
  const languages = model.languages.slice(PAGE * page, PAGE * (page + 1));
  const blank = query.has("new") && {
    language: query.get("language") ?? "",
    concept: query.get("concept") ?? "",
    form: "",
    tokens: "",
  };

  const row = ([concept, words]) => {
    const own = grouped(words, (each) => each.language);
    const entry = (each) =>
      cellButton(ipa(written(each)), () => open({ word: each.id }), {
        class: [text && found(each) && "found", each === word && "sought"],
        "aria-current": each === word && "true",
        "data-key": `word ${each.id}`,
      });
    const add = (language) =>
      cellButton("+", () => open({ new: 1, language, concept }), {
        class: "add",
        "aria-label": `Add ‘${concept}’ in ${language}`,
      });
    return h(
      "tr",
      h("th", concept),
      languages.map((language) => h("td", own.get(language)?.map(entry) ?? add(language))),
    );
  };
  const grid = h(
    "table.grid",
    h(
      "thead",
      h(
        "tr",
        h("th", counted(concepts.length, "concept")),
        languages.map((name) => h("th", { title: name }, name)),
      ),
    ),
    lazily(h("tbody"), concepts, row, 30, concepts.findIndex(([name]) => name === word?.concept) + 30),
  );
  return [
    h(
      ".chips",
      searchBox("Search words", text, (q) => amend({ q })),
      pages.length > 1 &&
        select("Languages shown", pages, page, (number) => amend({ page: number }), { "data-key": "page" }),
      button("Add a word", () => open({ new: 1, language: word?.language, concept: word?.concept })),
    ),
    h(
      ".with-editor",
      concepts.length
        ? h(".panel.flush.framed", { "data-scroll": "grid" }, withArrowKeys(grid))
        : empty("No word holds this."),
      word || blank
        ? await editor(word ?? blank)
        : panel(
            null,
            empty("Click a word to correct it, or an empty cell to enter one. The arrow keys move through the grid."),
          ),
    ),
  ];
}

async function open(parameters) {
  await amend({ word: null, new: null, language: null, concept: null, ...parameters });
  document.querySelector(parameters.word || parameters.language ? "[name=form]" : "[name=language]")?.focus();
}

async function editor(word) {
  const { tiers, others } = await ask(`words/${word.id ?? 0}`);
  const input = (name, value, attributes) =>
    h("input", {
      name,
      value,
      "data-key": `${name} of ${word.id}`,
      autocomplete: "off",
      spellcheck: "false",
      ...attributes,
    });
  const choices = (id, names) =>
    h(
      "datalist",
      { id },
      names.map((value) => h("option", { value })),
    );
  const [language, concept] = [
    input("language", word.language, { list: "languages", required: true }),
    input("concept", word.concept, { list: "concepts", required: true }),
  ];
  const tierEditor = tierGrid(tiers, () => tokens.value);
  const tokens = input("tokens", word.tokens, { class: "ipa", oninput: tierEditor.draw });
  let segmenting = Promise.resolve();
  const resegment = ({ target, isTrusted }) => {
    if (!isTrusted) return; // restored after a reload, as were the segments
    const typed = target.value;
    segmenting = ask("segments", { form: typed, language: language.value }).then((answer) => {
      if (target.value !== typed) return;
      tokens.value = answer.tokens;
      put(unknown, answer.unknown.length > 0 && `Not in the IPA: ${answer.unknown.join(" ")}`);
      tierEditor.draw();
    });
  };
  const [written, unknown] = [input("form", word.form, { class: "ipa", oninput: resegment }), h("p.warning")];
  const save = async () => {
    await segmenting;
    const cells = {
      id: word.id ?? 0,
      language: language.value,
      concept: concept.value,
      form: written.value,
      tokens: tokens.value,
      ...tierEditor.values(),
    };
    let id = word.id;
    await decide("words/save", cells, (answer) => {
      [id] = answer.edited;
      const query = Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));
      history.replaceState(null, "", address("words", { q: query.q, page: query.page, word: id }));
    });
    document.querySelector(`[data-key="word ${id}"]`)?.focus();
  };
  const fields = form(
    save,
    h(".pair", labelled("Language", language), labelled("Concept", concept)),
    labelled("Form", written),
    labelled("Segments, parted by spaces", tokens),
    unknown,
    tierEditor.element,
    Object.entries(others).map(([name, cell]) => h("p.muted", `${name}: ${cell}`)),
    h(
      ".buttons",
      h("button.primary", "Save"),
      word.id && [button("Delete", () => decide("words/delete", { id: word.id })), wordLink(word, "Its cognates")],
    ),
    choices("languages", model.languages),
    choices("concepts", [...model.concepts.keys()]),
  );
  fields.className = "stacked";
  fields.addEventListener(
    "keydown",
    (event) => event.key === "Escape" && document.querySelector(".grid .cell[tabindex='0']")?.focus(),
  );
  tierEditor.draw();
  return h(".panel.framed", h("h3", word.id ? "Correct a word" : "A new word"), fields, comparison(word));
}

// A value for each segment on each tier, such as O, N and C for the parts of a syllable.
function tierGrid(given, tokensNow) {
  const tiers = new Map(Object.entries(given).map(([name, marks]) => [name, marks ? marks.split(" ") : []]));
  const segments = () => tokensNow().split(/\s+/).filter(Boolean);
  const table = h(".scroll");
  const draw = () => {
    const cell = (name, marks) => (token, at) =>
      h(
        "td",
        h("input", {
          value: marks[at],
          "data-key": `tier ${name} ${at}`,
          "aria-label": `${name} of segment ${at + 1}, ${token}`,
          oninput: (event) => (marks[at] = event.target.value.replace(/\s/g, "")),
        }),
      );
    const rows = [...tiers].map(([name, marks]) => h("tr", h("th", name), segments().map(cell(name, marks))));
    put(
      table,
      rows.length > 0 &&
        h(
          "table.tiers",
          h(
            "tr",
            h("th"),
            segments().map((token) => h("td", sound(token))),
          ),
          rows,
        ),
    );
  };
  const name = h("input", { placeholder: "Syllable", "aria-label": "Name of a new tier", size: 12 });
  const add = () => {
    if (name.value.trim() && !tiers.has(name.value.trim())) tiers.set(name.value.trim(), []);
    name.value = "";
    draw();
    table.querySelector("tr:last-child input")?.focus();
  };
  name.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  };
  // A segment left without a value has a dot, unless the whole tier is empty.
  const cells = (marks) =>
    marks.some(Boolean)
      ? segments()
          .map((_, at) => marks[at] || ".")
          .join(" ")
      : "";
  const values = () => ({ tiers: [...tiers.keys()], marks: [...tiers.values()].map(cells) });
  return {
    draw,
    values,
    element: [
      table,
      h("details", h("summary.muted", "Add a feature tier"), h(".buttons", name, button("Add tier", add))),
    ],
  };
}

function comparison(word) {
  const words = model.inOrder(model.concepts.get(word.concept) ?? []);
  const row = (each) =>
    h(
      "tr",
      { class: each === word && "current" },
      languageCell(each.language),
      h("td", strip((each.cogid === word.cogid && each.row ? each.row : each.tokens).split(" "))),
    );
  const [cognate, rest] = [true, false].map((same) => words.filter((each) => (each.cogid === word.cogid) === same));
  return (
    words.length > 0 && [
      h("h4", `‘${word.concept}’ in all languages`),
      h(".scroll", h("table.alignment", [...cognate, ...rest].map(row))),
    ]
  );
}
