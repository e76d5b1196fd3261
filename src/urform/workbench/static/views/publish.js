// Writing the study up: which parts, under what name, in which format.
import { button, h, heading, panel } from "shared/dom.js";
import { model } from "shared/model.js";
import { decide, fileButton, labelled, patiently } from "bench/controls.js";
import { Refusal, ask, download } from "bench/server.js";

const FORMATS = [
  ["paper.docx", "Word"],
  ["paper.tex", "LaTeX"],
  ["paper.html", "Web page"],
  ["paper.xlsx", "Excel"],
  ["dataset.cldf", "CLDF"],
];

// They outlast a visit to another view.
const choices = { family: "", title: "", font: "" };
const omitted = new Set();

export async function publishView() {
  const { parts } = await ask("publish/parts");
  const write = async (name) => {
    const chosen = parts.map(([part]) => part).filter((part) => !omitted.has(part));
    if (!chosen.length) throw new Refusal("No part is ticked. Tick at least one.");
    await download("publish", { name, parts: chosen, ...choices });
  };
  const format = ([name, label]) =>
    button(
      label,
      patiently(() => write(name)),
      { class: name === FORMATS[0][0] && "primary", "data-export": name },
    );
  return [
    heading("Publish", "The study as it stands, with all your decisions. The paper says what was only suggested."),
    h(
      ".columns",
      panel(
        "The paper",
        field("family", "Family", "such as Polynesian"),
        field("title", "Title", "A reconstruction of …"),
        field("font", "Font", "one with the IPA"),
        bibliography(),
        h(".buttons", FORMATS.map(format)),
      ),
      panel("Its parts", h("ul.plain", parts.map(tick))),
    ),
  ];
}

function field(name, label, placeholder) {
  const oninput = (event) => (choices[name] = event.target.value);
  return h("p", labelled(label, h("input", { value: choices[name], placeholder, size: 40, "data-key": name, oninput })));
}

function tick([part, title]) {
  const onchange = (event) => (event.target.checked ? omitted.delete(part) : omitted.add(part));
  const box = h("input", { type: "checkbox", checked: !omitted.has(part), "data-key": `part ${part}`, onchange });
  return h("li", h("label", box, ` ${title}`));
}

function bibliography() {
  const { bibliography: stored } = model.decided;
  return h(
    "p",
    fileButton(stored ? "Replace the bibliography…" : "Load a BibTeX file…", (file) =>
      decide("publish/bibliography", file),
    ),
    h("span.muted", stored ? " The project has one." : " It is kept in the project, for the keys that you cite."),
  );
}
