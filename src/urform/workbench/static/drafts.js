// What is typed but not saved outlasts every redrawing, and a visit to another view. A field is known by its data-key.
const FIELDS = "textarea[data-key], input[data-key]:not([type]), [data-draft]";
const drafts = new Map(); // the field that last held each
const opened = new Set();

const property = (field) => (field.type === "checkbox" ? "checked" : "value");
const current = (field) => field[property(field)];

function asDrawn(field) {
  if (field.options) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
  return field.type === "checkbox" ? field.defaultChecked : field.defaultValue;
}

export function remember(field) {
  if (current(field) === asDrawn(field)) drafts.delete(field.dataset.key);
  else drafts.set(field.dataset.key, field);
}

function restore(field) {
  const old = drafts.get(field.dataset.key);
  if (!old || old === field) return;
  field[property(field)] = current(old);
  if (field.selectedIndex < 0) field.value = asDrawn(field);
  if (typeof old.selectionStart === "number")
    field.setSelectionRange(old.selectionStart, old.selectionEnd, old.selectionDirection);
  for (const name of field.options ? ["input", "change"] : ["input"])
    field.dispatchEvent(new Event(name, { bubbles: true }));
}

const within = (element, selector) => [
  ...(element.matches(selector) ? [element] : []),
  ...element.querySelectorAll(selector),
];

// The fields in this part are being saved. If that fails, they are drafts again.
export async function submitting(part, save) {
  const sent = within(part, FIELDS).filter((field) => drafts.delete(field.dataset.key));
  try {
    return await save();
  } catch (error) {
    for (const field of sent) if (!drafts.has(field.dataset.key)) drafts.set(field.dataset.key, field);
    within(document.body, FIELDS).forEach(restore);
    throw error;
  }
}

export const discard = (part) => within(part, FIELDS).forEach((field) => drafts.delete(field.dataset.key));

const nameOf = (details) =>
  [location.hash.split("?")[0], details.closest("[data-set]")?.dataset.set, details.firstChild?.textContent].join();

export function keepDrafts() {
  addEventListener("input", ({ target }) => target.matches(FIELDS) && remember(target));
  addEventListener("toggle", ({ target }) => opened[target.open ? "add" : "delete"](nameOf(target)), true);
  addEventListener("beforeunload", (event) => {
    if ([...drafts.values()].some((field) => !field.options)) event.preventDefault();
  });
  const onchange = (records) => {
    for (const added of records.flatMap((record) => [...record.addedNodes])) {
      if (!(added instanceof Element) || !added.isConnected) continue;
      for (const details of within(added, "details")) details.open ||= opened.has(nameOf(details));
      within(added, FIELDS).forEach(restore);
    }
  };
  new MutationObserver(onchange).observe(document.body, { childList: true, subtree: true });
}
