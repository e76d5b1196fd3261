// Choosing the set that some words go to: one of their concept's, or any that a search finds.
import { counted, h, put, select, starred } from "shared/dom.js";
import { model, written } from "shared/model.js";
import { form } from "bench/controls.js";

const MOST_FOUND = 30;

function setName(set, withConcept) {
  const first = model.words.get(set.words[0]);
  const name = set.proto ? starred(set.proto.tokens) : `${first.language} ${written(first)}`;
  const meaning = withConcept ? ` ‘${set.gloss ?? model.conceptOf(set)}’` : "";
  return `${name}${meaning} (set ${set.id}, ${counted(set.words.length, "word")})`;
}

function setsWith(text) {
  const found = [...model.words.values()].filter(model.finder(/^\d+$/.test(text) ? `#${text}` : text));
  return [...new Set(found.map((word) => model.sets.get(word.cogid)))].filter(Boolean);
}

export function setChooser(label, words, verb, choose) {
  const concepts = new Set(words.map((id) => model.words.get(id).concept));
  const isOther = (set) => !words.every((id) => set.words.includes(id));
  const near = [...new Set([...concepts].flatMap((concept) => model.setsOf(concept)))].filter(isOther);
  const draft = (name) => ({ "data-key": `${name} ${label} ${words[0]}`, "data-draft": true });
  const far = select("Set found", [], "", null, { hidden: true, ...draft("found") });
  const oninput = ({ target }) => {
    const sets = target.value.trim() ? setsWith(target.value.trim()).filter(isOther) : [];
    sets.sort((a, b) => b.words.length - a.words.length);
    put(
      far,
      sets.slice(0, MOST_FOUND).map((set) => h("option", { value: set.id }, setName(set, true))),
    );
  };
  const hint = "Meaning, form or set number";
  const search = h("input", {
    type: "search",
    hidden: true,
    placeholder: hint,
    "aria-label": hint,
    oninput,
    ...draft("search"),
  });
  const go = h("button", { hidden: true }, verb);
  const onchoice = (value) => {
    search.hidden = far.hidden = value !== "other";
    far.required = !far.hidden;
    go.hidden = !value;
  };
  const options = [
    ["", `${label}…`],
    ...near.map((set) => [set.id, setName(set)]),
    ["other", "a set of another concept"],
  ];
  const choice = select(label, options, "", onchoice, draft("choice"));
  return form(() => choose(Number(choice.value === "other" ? far.value : choice.value)), choice, search, far, go);
}
