// Correcting one set's alignment, in place of its card's body.
import { button, cellButton, h, put, withArrowKeys } from "shared/dom.js";
import { model } from "shared/model.js";
import { languageCell, sound } from "shared/sounds.js";
import { decide } from "bench/controls.js";

// Unsaved alignments outlast a redrawing of the page, and the words that join or leave their set meanwhile.
const drafts = new Map();
addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());
export const isBeingAligned = (set) => drafts.has(set.id);

function draftOf(set, words) {
  const [edited, ignored, place] = drafts.get(set.id) ?? [new Map(), new Set(set.ignored), [words[0].id, 0]];
  const sounds = (row) => String(row?.filter((cell) => cell !== "-"));
  const rows = words.map(({ id, row }) =>
    sounds(edited.get(id)) === sounds(row.split(" ")) ? edited.get(id) : row.split(" "),
  );
  const width = Math.max(...rows.map((row) => row.length));
  const padded = rows.map((row, at) => [
    words[at].id,
    Array.from({ length: width }, (_, column) => row[column] ?? "-"),
  ]);
  return drafts.set(set.id, [new Map(padded), ignored, place]).get(set.id);
}

export function editAlignment(set, card) {
  const words = model.members(set).filter((word) => word.row);
  const [rows, ignored, place] = draftOf(set, words);
  const grid = h(".scroll");
  const hidden = [...card.querySelectorAll(".body, footer")];

  function shift(word, column) {
    const row = rows.get(word.id);
    const wasGap = row[column] === "-";
    if (wasGap) row.splice(column, 1);
    else {
      // The sounds after it move only as far as the next gap.
      const gap = row.indexOf("-", column);
      if (gap >= 0) row.splice(gap, 1);
      row.splice(column, 0, "-");
    }
    const width = Math.max(...[...rows.values()].map((own) => own.findLastIndex((cell) => cell !== "-") + 1));
    for (const [id, own] of rows)
      rows.set(
        id,
        Array.from({ length: width }, (_, at) => own[at] ?? "-"),
      );
    draw(word, Math.min(wasGap ? column : column + 1, width - 1));
  }

  function draw(focused, focusedColumn) {
    place.splice(0, 2, focused.id, focusedColumn);
    const cell = (word) => (token, column) => {
      const attributes = {
        class: "bare",
        "data-key": `site ${word.id} ${column}`,
        "aria-current": word === focused && column === focusedColumn && "true",
        "aria-label": `${word.language}, column ${column + 1}: ${token}`,
      };
      return h(
        "td.site",
        cellButton(sound(token, ignored.has(column) && "faint"), () => shift(word, column), attributes),
      );
    };
    const skip = (_, column) => {
      const onchange = (event) => ignored[event.target.checked ? "add" : "delete"](column);
      return h(
        "td.site",
        h("input", {
          type: "checkbox",
          checked: ignored.has(column),
          "aria-label": `Ignore column ${column + 1}`,
          onchange,
        }),
      );
    };
    const body = words.map((word) => h("tr", languageCell(word.language), rows.get(word.id).map(cell(word))));
    put(
      grid,
      withArrowKeys(
        h("table.alignment", body, h("tr", h("td.language", "Ignore column"), rows.get(words[0].id).map(skip))),
      ),
    );
    grid.querySelector("[aria-current]").focus();
  }

  function close() {
    drafts.delete(set.id);
    editor.remove();
    hidden.forEach((part) => (part.hidden = false));
    card.querySelector(`[data-key="align ${set.id}"]`).focus();
  }
  const save = () =>
    decide(
      "cognates/align",
      {
        set: set.id,
        ignored: [...ignored],
        rows: set.words.filter((id) => rows.has(id)).map((id) => rows.get(id).join(" ")),
      },
      close,
    );
  const editor = h(
    ".editor",
    { onkeydown: (event) => event.key === "Escape" && close() },
    h(
      ".words",
      h(
        "p.muted",
        "Click a sound to push it to the right, and a gap to close it. The arrow keys and the space bar do the same.",
      ),
      grid,
    ),
    h("footer", button("Save alignment", save, { class: "primary" }), button("Cancel", close)),
  );
  hidden.forEach((part) => (part.hidden = true));
  card.append(editor);
  draw(words.find((word) => word.id === place[0]) ?? words[0], Math.min(place[1], rows.get(words[0].id).length - 1));
}
