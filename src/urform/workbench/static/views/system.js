// Deciding about the sound system. Each decision is shown with its consequences before it is saved.
import { button, counted, h, headerRow, ipa, lazily, panel, percent, put, starred } from "shared/dom.js";
import { model } from "shared/model.js";
import { systemView as sharedView } from "shared/system_view.js";
import { decide, form, refused } from "bench/controls.js";
import { once } from "bench/gestures.js";
import { ask } from "bench/server.js";
import { notesOn, savedNotes } from "bench/views/notes.js";

// Resolves when the dialog closes: with true if the decision was saved.
function propose(decision, withdraw = false) {
  const body = { decision, withdraw };
  const cancel = button("Cancel", () => dialog.close());
  const dialog = h("dialog.trial", h("p", h("span.spinner"), "Working out what this would change…"), cancel);
  const save = () => decide("sounds/save", body, () => dialog.close("saved"));
  document.body.append(dialog);
  dialog.showModal();
  const show = (trial) => {
    const accept = button("Save this decision", save, { class: "primary" });
    put(dialog, consequences(trial), h(".buttons", accept, cancel));
    accept.focus();
  };
  once(() => ask("sounds/try", body).then(show, (error) => put(dialog, refused(error), cancel)));
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "saved");
    };
  });
}

function consequences({ label, protos, lost, gained, shares }) {
  const meaning = (set) => set && `‘${set.gloss ?? model.conceptOf(set)}’`;
  const row = ([id, was, now]) =>
    h("tr", h("td", ipa(starred(was))), h("td", ipa(starred(now))), h("td.muted", meaning(model.sets.get(id))));
  const law =
    (kind) =>
    ([section, text]) =>
      h("li", h("bdi.ipa", { class: kind }, text), h("span.muted", ` ${section}`));
  const laws = [...gained.map(law("good")), ...lost.map(law("rejected"))];
  return [
    h("h3", ipa(label)),
    h("p.muted", `The laws would derive ${percent(shares[1])} of the words; now ${percent(shares[0])}.`),
    h(
      ".pair",
      h(
        "div",
        h("h4", `${counted(protos.length, "proto-form")} would change`),
        protos.length > 0 && h(".names", h("table.list", headerRow("Now", "Then", ""), h("tbody", protos.map(row)))),
      ),
      h(
        "div",
        h("h4", `${counted(gained.length, "new law")}, and ${lost.length} no longer needed`),
        h(
          ".names",
          lazily(h("ul.plain"), laws, (item) => item, 200),
        ),
      ),
    ),
  ];
}

// A field for a sound. What was typed stays there unless the decision is saved.
function soundField(key, label, verb, decision) {
  const input = h("input.ipa", { size: 3, required: true, "aria-label": label, title: label, "data-key": key });
  const submit = async () => {
    if (!(await propose(decision(input.value)))) input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return form(submit, h("span.ipa", "*"), input, h("button.small", verb));
}

const answer = (own, question) =>
  button(own === question.answers[0] ? "Confirm" : "Choose", () => propose(own.decision), {
    "aria-label": `${question.text} ${own.sound ? starred(own.sound) : "Not inherited"}`,
  });

const question = ({ text, answers }) =>
  soundField(`other answer ${text}`, `Another answer to: ${text}`, "Another sound", (proto) => ({
    correspondences: answers[0].decision.correspondences.map(({ reflexes }) => ({ proto, reflexes })),
  }));

function correspondence(cells) {
  const { languages } = model.results.system;
  const reflexes = Object.fromEntries(languages.map((name, at) => [name, cells[at]]).filter(([, cell]) => cell));
  const label = `Move ${cells.filter(Boolean).join(" : ")} to a phoneme, or with - to none`;
  return soundField(`move ${cells}`, label, "Move", (proto) => ({ correspondences: [{ proto, reflexes }] }));
}

const phoneme = ({ sound }) =>
  h(
    ".phoneme-tools",
    soundField(`rename ${sound}`, `Another name for *${sound}`, "Rename or merge", (name) => ({
      names: { [sound]: name },
    })),
    notesOn("phoneme", sound),
  );

function decisions() {
  const { correspondences = [], names = {}, inventory = [], old = [] } = model.decided.sounds ?? {};
  const row = (text, decision) =>
    h(
      "li",
      ipa(text),
      " ",
      button("Withdraw", () => propose(decision, true), { class: "small", "aria-label": `Withdraw: ${text}` }),
    );
  const reflexes = (own) => Object.entries(own.reflexes).map((pair) => pair.join(" "));
  const rows = [
    ...Object.entries(names).map(([own, name]) => row(`*${own} is written *${name}`, { names: { [own]: name } })),
    ...correspondences.map((own) =>
      row(`${own.proto ? starred(own.proto) : "Not inherited"}: ${reflexes(own).join(", ")}`, {
        correspondences: [own],
      }),
    ),
    ...(inventory.length ? [row(`The inventory is ${inventory.join(" ")}`, { inventory })] : []),
    ...old.map((name) => row(`${name} is an old witness`, { old: [name] })),
  ];
  const note = (name) =>
    h(
      "li",
      h(
        "details",
        h("summary", ipa(`*${name}`), " ", Object.values(savedNotes("phoneme", name)).join(" · ")),
        notesOn("phoneme", name),
      ),
    );
  const shown = new Set(model.results.system.phonemes.map(({ sound }) => sound));
  const orphans = Object.keys(model.decided.notes?.phoneme ?? {}).filter((name) => !shown.has(name));
  return [
    rows.length > 0 && panel("Your decisions", h("ul.plain", rows)),
    orphans.length > 0 && panel("Notes on phonemes that the system no longer has", h("ul.plain", orphans.map(note))),
  ];
}

export const systemControls = { answer, question, correspondence, phoneme };
export const systemView = (query) => [sharedView(query, systemControls), decisions()];
