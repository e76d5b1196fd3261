// The word or column that the reader has chosen in a set's card.
import { h } from "shared/dom.js";
import { model } from "shared/model.js";
import { place } from "shared/router.js";

const narrow = matchMedia("(max-width: 900px)");

// `draw` makes the card from a choice. The choice outlasts a redraw, and a visit to another view.
export function rememberingCard(set, asked, draw) {
  const choices = (place().choices ??= new Map());
  const earlier = choices.get(set.id);
  const card = draw({ ...asked, ...(earlier && { word: model.words.get(earlier.word), column: earlier.column }) });
  card.addEventListener("click", ({ target }) => {
    if (!target.closest(".form button, th[data-column] button")) return;
    const { word, column } = target.closest("th[data-column], [data-word]").dataset;
    choices.set(set.id, { word: Number(word), column: column === undefined ? null : Number(column) });
    bringEvidence(card);
  });
  if (earlier || asked.word) bringEvidence(card);
  return card;
}

// On a phone the evidence has no room beside the words, so it goes under the chosen row.
function bringEvidence(card) {
  const row = card.querySelector("tr.current") ?? card.querySelector("tr.ancestor");
  const detail = card.querySelector(".detail");
  if (!narrow.matches || !row || !detail) return;
  const top = row.getBoundingClientRect().top;
  card.querySelector("tr.evidence")?.remove();
  row.after(h("tr.evidence", h("td", { colspan: 99 }, detail)));
  if (row.isConnected) scrollBy(0, row.getBoundingClientRect().top - top);
}
