// Judging cognate sets and their proto-forms.
import { button, counted, h, joined, put, select, starred } from "shared/dom.js";
import { model, written } from "shared/model.js";
import { stamp } from "shared/set_card.js";
import { setsView } from "shared/sets_view.js";
import { decide, dragging, dropping, form } from "bench/controls.js";
import { editAlignment, isBeingAligned } from "bench/views/alignment_editor.js";

const WORDS = "application/x-urform-words";
const ticked = new Set();
const bar = h(".selection");
addEventListener("hashchange", () => ticked.clear());

const move = (words, to) => decide("cognates/move", { words, to }, () => ticked.clear());

function setName(set) {
  const first = model.words.get(set.words[0]);
  return `${set.proto ? starred(set.proto.tokens) : `${first.language} ${written(first)}`} (set ${set.id}, ${counted(set.words.length, "word")})`;
}

// Choosing a set: one of this concept's, or any by its number.
function setChooser(label, words, verb) {
  const concepts = new Set(words.map((id) => model.words.get(id).concept));
  const sets = new Set([...concepts].flatMap((concept) => model.setsOf(concept)));
  const others = [...sets].filter((set) => !words.every((id) => set.words.includes(id)));
  const number = h("input", {
    type: "number",
    min: 1,
    hidden: true,
    placeholder: "Set number",
    "aria-label": "Set number",
  });
  const go = h("button", { hidden: true }, verb);
  const onchoice = (value) => {
    number.hidden = value !== "other";
    number.required = !number.hidden;
    go.hidden = !value;
  };
  const choice = select(
    label,
    [["", `${label}…`], ...others.map((set) => [set.id, setName(set)]), ["other", "a set of another concept"]],
    "",
    onchoice,
  );
  return form(() => move(words, Number(choice.value === "other" ? number.value : choice.value)), choice, number, go);
}

function drawBar() {
  const words = [...ticked].filter((id) => model.words.has(id));
  const loans = words.every((id) => model.words.get(id).cogid < 0);
  bar.hidden = words.length === 0;
  return put(
    bar,
    words.length > 0 && [
      h("strong", `${counted(words.length, "word")} ticked`),
      setChooser("Move to", words, "Move"),
      button(words.length > 1 ? "Make a new set" : "Put in a set of its own", () => move(words, 0)),
      button(loans ? "Not a loan" : "Mark as loan", () =>
        decide("cognates/loan", { words, loan: !loans }, () => ticked.clear()),
      ),
    ],
  );
}

function footer(set, card) {
  const words = model.members(set);
  const act = (label, path) =>
    button(label, () => decide(`cognates/${path}`, { set: set.id }), { "data-key": `judge ${set.id}` });
  const shown = joined(set.proto?.tokens ?? "");
  const save = h("button", shown && !set.proto.known ? "Confirm form" : "Set form");
  const input = h("input.ipa", {
    value: shown,
    size: 12,
    required: true,
    "aria-label": "Proto-form",
    "data-key": `proto ${set.id}`,
    oninput: () => put(save, "Set form"),
  });
  const submit = () =>
    decide("cognates/proto", {
      set: set.id,
      ...(input.value === shown ? { tokens: set.proto.tokens } : { form: input.value }),
    });
  const notes = new Set(
    [set.proto?.decided, set.aligned, ...words.map((word) => word.decided)]
      .map((decided) => decided?.[1])
      .filter(Boolean),
  );
  return h(
    "footer",
    words.every((word) => word.decided) ? act("Withdraw decisions", "release") : act("Confirm set", "confirm"),
    setChooser("Merge into", set.words, "Merge"),
    button("Edit alignment", () => editAlignment(set, card), {
      "data-key": `align ${set.id}`,
      disabled: !words.some((word) => word.row),
    }),
    set.aligned && h("span.tag.settled", { title: stamp(set.aligned) }, "your alignment"),
    h("span.pushed", form(submit, h("span.ipa", "*"), input, save)),
    [...notes].map((note) => h("p.note", note)),
  );
}

function finish(set, card) {
  card.append(footer(set, card));
  Object.assign(
    card,
    dropping(WORDS, (ids) => ids.every((id) => set.words.includes(id)) || move(ids, set.id)),
  );
  if (isBeingAligned(set)) editAlignment(set, card);
}

const tools = {
  byConcept: true,
  finish,
  below: drawBar,
  legend: () => [
    h("span.good", "✓"),
    " marks what you decided; the rest is Urform’s suggestion. Drag a word to another set, or tick words.",
  ],
  row: (word) => dragging(WORDS, () => (ticked.has(word.id) ? [...ticked] : [word.id])),
  choose: (set, tokens) =>
    button("Use", () => decide("cognates/proto", { set: set.id, tokens }), {
      class: "small",
      "aria-label": `Use ${starred(tokens)}`,
    }),
  before(word) {
    const onchange = (event) => {
      ticked[event.target.checked ? "add" : "delete"](word.id);
      drawBar();
    };
    return h("input", {
      type: "checkbox",
      checked: ticked.has(word.id),
      "aria-label": `${word.language} ${written(word)}`,
      "data-key": `tick ${word.id}`,
      onchange,
    });
  },
};

export const cognatesView = (query) => setsView(query, tools);
