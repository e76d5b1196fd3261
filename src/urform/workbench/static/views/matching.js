// How a further file will join the project, before anything is saved.
import { button, counted, empty, h, headerRow, lazily, panel, put, select } from "shared/dom.js";
import { model } from "shared/model.js";
import { decide, labelled } from "bench/controls.js";
import { ask } from "bench/server.js";

const WAYS = [
  ["numbers", "have the numbers of the project’s sets"],
  ["own", "stay together, if they have two or more languages"],
  ["unjudged", "are left to Urform to judge"],
];

export async function showMatch(place, preview, chosen = { languages: {}, concepts: {}, sets: "" }) {
  const found = await ask("import/match", { preview, ...chosen });
  const again = (changed) => showMatch(place, preview, { ...chosen, ...changed });
  const focused = document.activeElement.ariaLabel;
  put(place, found.offers ? offerList(found.offers, preview) : match(found, preview, chosen, again));
  [...place.querySelectorAll("[aria-label]")].find((control) => control.ariaLabel === focused)?.focus();
  if (!place.contains(document.activeElement)) place.scrollIntoView({ block: "nearest" });
}

function match(found, preview, chosen, again) {
  const names = (kind, noun, known) =>
    nameTable(found[kind], noun, known, (name, own) => again({ [kind]: { ...chosen[kind], [name]: own } }));
  const fates = [
    found.joining > 0 && `${found.joining} join your sets as decided`,
    found.apart > 0 && `${found.apart} are decided as new sets or loans`,
    found.unjudged > 0 && `Urform suggests sets for ${found.unjudged}`,
  ].filter(Boolean);
  return panel(
    `How it will join ${model.name}`,
    h(
      "p",
      h("strong", `${counted(found.added, "new word")}`),
      fates.length > 0 && `: ${fates.join("; ")}`,
      ". ",
      found.repeated > 0 && `The project already has ${counted(found.repeated, "word")} of the file, and skips them.`,
    ),
    names("languages", "language", model.languages),
    names("concepts", "concept", [...model.concepts.keys()]),
    found.way &&
      labelled(
        "The file’s cognate sets that share no word with the project",
        select("The file’s sets", WAYS, found.way, (sets) => again({ sets })),
      ),
    h(
      "p",
      button("Add to the project", () => decide("import", { preview, ...chosen, sets: found.way ?? "" }), {
        class: "primary",
        disabled: !found.added,
      }),
    ),
  );
}

function nameTable(names, noun, known, choose) {
  const rank = ([name, own, hint]) => (own ? 2 + (name === own) : 1 - Boolean(hint));
  const fresh = names.filter(([, own]) => !own).length;
  const options = [["", `a new ${noun}`], ...known];
  const row = ([name, own, hint]) =>
    h(
      "tr",
      h("td", name),
      h(
        "td",
        select(`${name} in the project`, options, own, (value) => choose(name, value)),
      ),
      h("td", hint && button(`Is it “${hint}”?`, () => choose(name, hint), { class: "small" })),
    );
  const sorted = names.toSorted((a, b) => rank(a) - rank(b));
  return h(
    "details",
    { open: fresh > 0 },
    h("summary", `${counted(names.length, noun)} in the file`),
    h("p.muted", `${names.length - fresh} matched, ${fresh} new`),
    h(
      ".names",
      h(
        "table.list",
        headerRow("In the file", "In the project", ""),
        lazily(h("tbody", { class: noun }), sorted, row, 20),
      ),
    ),
  );
}

function offerList(offers, preview) {
  const title = "This file was exported from this project";
  if (!offers.length) return panel(title, empty("It holds no change that the project lacks."));
  const ticked = new Set(offers.map(([key]) => key));
  const row = ([key, label]) => {
    const onchange = ({ target }) => ticked[target.checked ? "add" : "delete"](key);
    return h("li", h("label", h("input", { type: "checkbox", checked: true, onchange }), " ", label));
  };
  return panel(
    title,
    h("p", `It has ${counted(offers.length, "change")}. Those that you leave ticked become your decisions.`),
    h(".names", lazily(h("ul.plain"), offers, row, 100)),
    h(
      "p",
      button("Take the ticked changes", () => decide("import/changes", { preview, offers: [...ticked] }), {
        class: "primary",
      }),
    ),
  );
}
