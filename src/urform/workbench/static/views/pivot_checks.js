// Two checks of the correspondences: against a published table, and against the alignments' own regularity.
import { button, empty, grouped, h, headerRow, heading, lazily, panel, select } from "shared/dom.js";
import { model } from "shared/model.js";
import { link } from "shared/router.js";
import { sound, strip, wordLink } from "shared/sounds.js";
import { decide, fileButton, refused } from "bench/controls.js";
import { ask, download } from "bench/server.js";

export function exportMenu(table, question = {}) {
  const format = select("Format of the table", [
    [".xlsx", "Excel"],
    [".tsv", "TSV"],
    [".csv", "CSV"],
    [".docx", "Word"],
    [".tex", "LaTeX"],
  ]);
  return h(
    "span.buttons",
    format,
    button("Export", () => download("pivot/export", { ...question, table, extension: format.value })),
  );
}

export async function publishedTable() {
  const loaded = model.decided.published;
  return [
    heading(
      "A published table against the data",
      "Give a table with a column for each language and a row for each correspondence. It is read from its first column, which may be headed Proto.",
    ),
    h(
      ".chips",
      fileButton(loaded ? "Load another table…" : "Load a table…", (file) => decide("pivot/published/load", file)),
      loaded && exportMenu("published"),
    ),
    loaded && (await ask("pivot/published", {}).then(comparison, refused)),
  ];
}

function comparison({ header: [source], rows }) {
  const languages = [...new Set(rows.map(([, language]) => language))];
  const reflex = ([from, language, to, count, verdict]) => {
    const content = [sound(to), h("small", ` ${count}`)];
    return h(
      "span.verdict",
      { class: verdict.replace(" ", "-"), title: verdict },
      count ? link("pivot", { rows: source, columns: language, row: from, column: to }, content) : content,
    );
  };
  const row = ([from, own]) =>
    h(
      "tr",
      h("th", sound(from)),
      languages.map((name) => h("td", own.filter(([, language]) => language === name).map(reflex))),
    );
  const legend = ["confirmed", "not found", "not published"].map((verdict) =>
    h("span.verdict", { class: verdict.replace(" ", "-") }, verdict),
  );
  return panel(
    null,
    h("p", legend),
    h(
      ".scroll",
      h("table.list", headerRow(source, ...languages), h("tbody", [...grouped(rows, ([from]) => from)].map(row))),
    ),
  );
}

export async function misalignmentsTable() {
  const { rows } = await ask("pivot/misalignments", {});
  const row = ([id, language, concept, , now, better, ratio]) =>
    h(
      "tr",
      h("td", wordLink(model.words.get(id), `${language} ‘${concept}’`)),
      h("td", strip(now.split(" "))),
      h("td", strip(better.split(" "))),
      h("td", `${Math.round(ratio)} times`),
    );
  return [
    heading(
      "Likely misalignments",
      "Sounds that would fit their language’s other words much better in the gap beside them.",
    ),
    rows.length
      ? [
          h(".chips", exportMenu("misalignments")),
          panel(
            null,
            h("table.list", headerRow("Word", "Now", "Perhaps", "Better supported"), lazily(h("tbody"), rows, row)),
          ),
        ]
      : empty("None was found."),
  ];
}
