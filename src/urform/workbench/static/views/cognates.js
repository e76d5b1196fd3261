// Judging cognate sets and their proto-forms.
import { button, counted, h, put, select, starred } from "shared/dom.js";
import { model, written } from "shared/model.js";
import { link } from "shared/router.js";
import { stamp } from "shared/set_card.js";
import { setsView } from "shared/sets_view.js";
import { closeToast, decide, dragging, dropping, form } from "bench/controls.js";
import { editAlignment, isBeingAligned } from "bench/views/alignment_editor.js";
import { cutter, morphemeOffer } from "bench/views/morphemes.js";
import { IRREGULAR, setNotes } from "bench/views/notes.js";
import { protoField } from "bench/views/proto_field.js";
import { setChooser } from "bench/views/set_chooser.js";

const WORDS = "application/x-urform-words";
const ticked = new Set();
const bar = h(".selection");
addEventListener("hashchange", () => ticked.clear());

const untick = () => ticked.clear();
const move = (words, to) => decide("cognates/move", { words, to }, untick);

function drawBar() {
  const words = [...ticked];
  bar.hidden = words.length === 0;
  if (bar.hidden) return put(bar);
  const [first, loans] = [model.words.get(words[0]), words.every((id) => model.words.get(id).cogid < 0)];
  const donor = h("input", { size: 9, placeholder: "Donor", "aria-label": "Donor", "data-key": "donor" });
  const mark = (kind) => kind !== "?" && decide("notes/irregular", { words, kind }, untick);
  return put(
    bar,
    h("strong", `${counted(words.length, "word")} ticked`),
    setChooser("Move to", words, "Move", (to) => move(words, to)),
    button(words.length > 1 ? "Make a new set" : "Put in a set of its own", () => move(words, 0)),
    form(() => decide("cognates/loan", { words, donor: donor.value }, untick), donor, h("button", "Mark as loan")),
    loans && button("Not a loan", () => decide("cognates/loan", { words, loan: false }, untick)),
    select("Mark as", [["?", "Mark as…"], ...IRREGULAR], "?", mark),
    words.length === 1 &&
      h(
        ".about-word",
        cutter(first, untick),
        link("words", { word: first.of ?? first.id }, "Its form, stress, note and source"),
      ),
  );
}

function footer(set, card) {
  const words = model.members(set);
  const act = (label, path) =>
    button(label, () => decide(`cognates/${path}`, { set: set.id }), { "data-key": `${path} ${set.id}` });
  const notes = new Set(
    [set.proto?.decided, set.aligned, ...words.map((word) => word.decided)]
      .map((decided) => decided?.[1])
      .filter(Boolean),
  );
  return h(
    "footer",
    words.every((word) => word.decided) ? act("Withdraw decisions", "release") : act("Confirm set", "confirm"),
    setChooser("Merge into", set.words, "Merge", (to) => move(set.words, to)),
    button("Edit alignment", () => editAlignment(set, card), {
      "data-key": `align ${set.id}`,
      disabled: !words.some((word) => word.row),
    }),
    set.aligned && h("span.tag.settled", { title: stamp(set.aligned) }, "your alignment"),
    h("span.pushed", protoField(set)),
    [...notes].map((note) => h("p.note", note)),
    h("details.set-notes", h("summary.muted", "Gloss, note and source"), setNotes(set)),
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
  below: () => bar,
  legend: () => [
    h("span.good", "✓"),
    " marks what you decided; the rest is Urform’s suggestion. Drag a word to another set, or tick words. ",
    morphemeOffer([...model.words.values()]),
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
      closeToast(); // it could cover the bar
      drawBar();
    };
    return h("input", {
      type: "checkbox",
      checked: ticked.has(word.id),
      "aria-label": `${word.language} ${word.whole ? `${word.tokens.replaceAll(" ", "")} in ` : ""}${written(word)}`,
      "data-key": `tick ${word.id}`,
      onchange,
    });
  },
};

export function cognatesView(query) {
  const view = setsView(query, tools);
  // Only what the user can see is acted on.
  for (const id of ticked) if (!view.querySelector(`[data-key="tick ${id}"]`)) ticked.delete(id);
  drawBar();
  return view;
}
