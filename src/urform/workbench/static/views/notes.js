// The linguist's note and source on a set, a phoneme or a law.
import { h } from "shared/dom.js";
import { model } from "shared/model.js";
import { decide, form, labelled } from "bench/controls.js";

export const IRREGULAR = [
  ["", "regular"],
  ["analogical", "analogical"],
  ["sporadic", "sporadic"],
];

// `fields` gives each field's name in the request its label and saved text.
function notesForm(path, about, fields) {
  const inputs = Object.entries(fields).map(([name, [label, value]]) =>
    labelled(label, h("input", { name, value, autocomplete: "off", "data-key": `${name} ${JSON.stringify(about)}` })),
  );
  const save = (elements) =>
    decide(path, { ...about, ...Object.fromEntries(Object.keys(fields).map((name) => [name, elements[name].value])) });
  const made = form(save, inputs, h("button", "Save notes"));
  made.classList.add("notes");
  return made;
}

export const setNotes = (set) =>
  notesForm(
    "notes/set",
    { set: set.id },
    { gloss: ["The set’s gloss", set.gloss], text: ["Note", set.note], source: ["Source", set.source] },
  );

// `kind` is "phoneme" or "law".
export const savedNotes = (kind, name) => model.decided.notes?.[kind]?.[name] ?? {};

export function notesOn(kind, name) {
  const { note, source } = savedNotes(kind, name);
  return notesForm(`notes/${kind}`, { name }, { text: ["Note", note], source: ["Source", source] });
}
