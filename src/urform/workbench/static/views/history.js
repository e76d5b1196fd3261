// Every edit, with its time and a note.
import { h, headerRow, heading, lazily, panel } from "shared/dom.js";
import { model } from "shared/model.js";
import { link } from "shared/router.js";
import { submitting } from "bench/drafts.js";
import { ask, change } from "bench/server.js";

export async function historyView() {
  const { edits } = await ask("history");
  const row = ({ id, time, label, note, undone }) => {
    // The view stays as it is, since the user may be typing the next note.
    const save = (target) =>
      target.isConnected &&
      target.value !== target.defaultValue &&
      submitting(target, () => {
        const [typed, saved] = [target.value, target.defaultValue];
        target.defaultValue = typed;
        return change("note", { edit: id, note: typed }, null, { draw() {} }).catch((error) => {
          target.defaultValue = saved;
          throw error;
        });
      });
    // A field that is only being drawn anew also loses the focus, and is gone a moment later.
    const leave = ({ target }) => setTimeout(save, 0, target);
    return h(
      "tr",
      { class: undone && "undone" },
      h("td.muted", new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
      h("td", label, Boolean(undone) && [" ", h("span.tag", "undone")]),
      h(
        "td",
        h("input.quiet", {
          value: note,
          placeholder: "Add a note",
          "aria-label": `Note on: ${label}`,
          "data-key": `note ${id}`,
          onchange: leave,
          onblur: leave,
        }),
      ),
    );
  };
  return [
    heading(
      "History",
      `Each edit is saved at once in ${model.file}. `,
      model.results?.changes && link("changes", {}, "What the last update changed"),
    ),
    panel(null, h("table.list.history", headerRow("When", "What", "Note"), lazily(h("tbody"), edits, row))),
  ];
}
