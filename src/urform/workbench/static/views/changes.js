// What the last update changed.
import { counted, empty, h, headerRow, heading, ipa, lazily, panel, starred } from "shared/dom.js";
import { model, written } from "shared/model.js";
import { setLink, wordLink } from "shared/sounds.js";

export function changeSummary() {
  const { moved = [], aligned = [], protos = [] } = model.results?.changes ?? {};
  const parts = [
    moved.length && `${counted(moved.length, "word")} changed set`,
    aligned.length && `${counted(aligned.length, "set")} realigned`,
    protos.length && `${counted(protos.length, "proto-form")} changed`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function changesView() {
  if (!model.results.changes) return empty("Nothing has been updated yet.");
  const { moved, aligned, protos } = model.results.changes;
  const set = (id) =>
    model.sets.has(id) ? setLink(model.sets.get(id)) : h("span.muted", id ? `set ${id}, now gone` : "none");
  const table = (title, header, rows, draw) =>
    rows.length > 0 &&
    panel(
      title,
      h(
        "table.list",
        headerRow(...header),
        lazily(h("tbody", { class: header[0] }), rows, (row) =>
          h(
            "tr",
            draw(row).map((cell) => h("td", cell)),
          ),
        ),
      ),
    );
  const word = (id) =>
    wordLink(model.words.get(id), `${model.words.get(id).language} `, ipa(written(model.words.get(id))));
  return [
    heading(
      "What the last update changed",
      changeSummary() || "No set, alignment or proto-form changed",
      ". Your own decisions stay as they were.",
    ),
    table(
      "Words in another set",
      ["Word", "Was in", "Now in"],
      moved.filter(([id]) => model.words.has(id)),
      ([id, from, to]) => [word(id), set(from), set(to)],
    ),
    table("Proto-forms", ["Set", "Was", "Now"], protos, ([id, was, now]) => [
      set(id),
      was ? ipa(starred(was)) : "none",
      ipa(starred(now)),
    ]),
    table("Alignments", ["Realigned"], aligned, (id) => [set(id)]),
  ];
}
