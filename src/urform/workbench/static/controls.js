// Controls that several views use.
import { button, h, put } from "shared/dom.js";
import { model } from "shared/model.js";
import { discard, submitting } from "bench/drafts.js";
import { once } from "bench/gestures.js";
import { Refusal, change } from "bench/server.js";

let fading;

export const closeToast = () => put(document.getElementById("toast"));

export function toast(content, { failed = false, seconds = failed ? 0 : 8 } = {}) {
  const box = document.getElementById("toast");
  clearTimeout(fading);
  put(
    box,
    h(
      ".toast",
      { class: failed && "failed" },
      content,
      button("✕", closeToast, { class: "bare", "aria-label": "Close" }),
    ),
  );
  if (seconds) fading = setTimeout(() => box.contains(document.activeElement) || closeToast(), 1000 * seconds);
}

// Make a decision, and offer to take it back or to say why.
export async function decide(path, body, saved) {
  const { remarks = [] } = await once(() => change(path, body, saved));
  const edit = model.undo;
  toast(
    [
      h(
        "span",
        "Saved: ",
        edit.label,
        remarks.map((remark) => h("strong.remark", remark)),
      ),
      button("Undo", () => model.undo?.id === edit.id && step("undo")),
      button("Add a note", () => askForNote(edit)),
    ],
    remarks.length ? { seconds: 0 } : {},
  );
}

// Beside the messages, so that none replaces it.
function askForNote(edit) {
  const input = h("input", {
    "aria-label": "Note",
    placeholder: "Why, or on whose authority?",
    size: 40,
    "data-key": `note ${edit.id}`,
  });
  const close = () => {
    discard(box);
    box.remove();
  };
  const save = () =>
    change("note", { edit: edit.id, note: input.value }, close).then(() => toast("The note is saved."));
  const box = h(".toast", { title: edit.label }, form(save, input, h("button", "Save note"), button("Cancel", close)));
  closeToast();
  document.getElementById("toast").before(box);
  input.focus();
}

export async function step(direction) {
  const edit = model[direction];
  if (!edit) return;
  await change(direction);
  toast(`${direction === "undo" ? "Undone" : "Redone"}: ${edit.label}`);
}

export function form(submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    once(() => submitting(event.target, () => submit(event.target.elements)));
  };
  return h("form.inline", { onsubmit }, content);
}

export const labelled = (text, control) => h("label.field", h("span", text), control);

export function fileButton(label, take, attributes = {}) {
  const onchange = () => {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  };
  const input = h("input", { type: "file", hidden: true, onchange });
  return [button(label, () => input.click(), attributes), input];
}

// Attributes that make an element take what is dragged onto it, if that has this type.
export function dropping(type, take) {
  const fits = (event) => event.dataTransfer.types.includes(type);
  return {
    ondragover: (event) => {
      if (!fits(event)) return;
      event.preventDefault();
      event.currentTarget.classList.add("over");
    },
    ondragleave: (event) => event.currentTarget.classList.remove("over"),
    ondrop: (event) => {
      if (!fits(event)) return;
      event.preventDefault();
      event.currentTarget.classList.remove("over");
      take(type === "Files" ? event.dataTransfer.files[0] : JSON.parse(event.dataTransfer.getData(type)));
    },
  };
}

export const dragging = (type, value) => ({
  draggable: "true",
  ondragstart: (event) => event.dataTransfer.setData(type, JSON.stringify(value())),
});

// What to show in place of an answer that the server would not give.
export function refused(error) {
  if (!(error instanceof Refusal)) throw error;
  return h("p.notice", error.message);
}

// A button's action that takes a while, during which the button shows so and is deaf.
export const patiently =
  (action) =>
  async ({ target }) => {
    if (target.ariaBusy === "true") return;
    target.ariaBusy = true;
    await action().finally(() => (target.ariaBusy = false));
  };
