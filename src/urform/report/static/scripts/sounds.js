// Sounds and aligned words, coloured by their kind.
import { h, ipa, starred } from "shared/dom.js";
import { model } from "shared/model.js";
import { link } from "shared/router.js";

export function sound(token, ...classes) {
  if (token === "-" || token === "") return h("span.sound.gap", { class: classes }, "–");
  return h("span.sound", { class: [model.colours.get(token) ?? "other", ...classes] }, token);
}

// A row of sounds, of which `length` from `start` stand out.
export const strip = (row, start = -1, length = 1) =>
  h(
    "span.strip",
    row.map((token, at) => sound(token, start >= 0 && (at < start || at >= start + length) && "faint")),
  );

// For each cell of a word's row, the classes that tell of added material and morphemes.
export function marksOf(word) {
  const starts = new Set();
  let count = 0;
  for (const token of word.tokens.split(" ")) {
    if (token === "+" || token === "_") starts.add(count);
    else count += 1;
  }
  let number = -1;
  return word.row
    .split(" ")
    .map((cell) => (cell === "-" ? [] : [starts.has(++number) && "morpheme", word.added?.includes(number) && "added"]));
}

// A long name is cut short, and shown whole on hovering.
export const languageCell = (name) => h("td.language", { title: name }, name);

export function setLink(set, parameters = {}) {
  const name = set.proto ? ipa(starred(set.proto.tokens)) : `set ${set.id}`;
  return link("cognates", { set: set.id, ...parameters }, name, ` ‘${model.conceptOf(set)}’`);
}

export const wordLink = (word, ...content) => link("cognates", { word: word.id }, content);
