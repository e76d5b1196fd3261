// The grid of concepts by languages.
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
  searchBox,
  select,
  withArrowKeys,
} from "shared/dom.js";
import { model, written } from "shared/model.js";
import { amend } from "shared/router.js";
import { wordEditor } from "bench/views/word_editor.js";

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
    const own = grouped(
      words.filter((each) => each.id > 0),
      (each) => each.language,
    );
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
        ? await wordEditor(word ?? blank)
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
