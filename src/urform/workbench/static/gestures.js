// A click or a key decides only what the user has had time to read.
const READING_TIME = 500;
const NEAR = 6;
const CHOOSING_TIME = 10_000;

let pointer = null;
let last = null; // the last click's place, or "key"
let spent = null; // a gesture that has decided something, and does nothing when repeated
let [saving, until] = [0, 0];
let [held, composing, choosingSince] = [false, false, -Infinity];

const isNear = (a, b) => Math.hypot(a?.x - b?.x, a?.y - b?.y) < NEAR;
const isSpent = () => saving > 0 || performance.now() < until;

// While `save` runs, and just after, the click or key that began it is not taken again.
export async function once(save) {
  [spent, saving] = [last, saving + 1];
  try {
    return await save();
  } finally {
    [saving, until] = [saving - 1, performance.now() + READING_TIME];
  }
}

// Whether a drag, an open menu or a letter in the making would be broken off by drawing the view again.
export const isMidGesture = () => held || composing || performance.now() < choosingSince + CHOOSING_TIME;

// Draw what the user did not ask for. If another question slips under the pointer or the focus, it is not answered.
export async function unprompted(draw) {
  const about = (element) => element?.closest("tr, article, section")?.textContent;
  const pointedAt = () => pointer && about(document.elementFromPoint(pointer.x, pointer.y));
  const [pointed, focused] = [pointedAt(), about(document.activeElement)];
  await draw();
  if (pointed !== pointedAt() && !isSpent()) [spent, until] = [pointer, performance.now() + READING_TIME];
  if (document.activeElement.matches("[data-key^=answer]") && focused !== about(document.activeElement))
    document.querySelector("main").focus({ preventScroll: true });
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function watchGestures() {
  const on = (names, listener) => names.split(" ").forEach((name) => addEventListener(name, listener, true));
  on("pointermove", ({ x, y }) => (pointer = { x, y }));
  on("click", (event) => {
    if (!event.detail) return;
    if (isNear(event, spent) && (isSpent() || event.detail > 1)) return swallow(event);
    [last, spent] = [{ x: event.x, y: event.y }, null];
  });
  on("keydown", (event) => {
    const presses = event.key === "Enter" || (event.key === " " && event.target.matches("button"));
    if (presses && spent === "key" && (isSpent() || event.repeat)) return swallow(event);
    [last, spent] = ["key", null];
  });
  on("keyup", (event) => event.key === " " && spent === "key" && isSpent() && swallow(event));
  on("input", (event) => event.isTrusted && (spent = null));
  on("pointerdown", ({ target }) => {
    held = !target.matches("select");
    choosingSince = held ? -Infinity : performance.now();
  });
  on("dragstart", () => (held = true));
  on("pointerup dragend drop contextmenu", () => setTimeout(() => (held = false)));
  on("pointermove", ({ buttons }) => (held &&= buttons > 0));
  on("change focusout", ({ target }) => target.matches?.("select") && (choosingSince = -Infinity));
  on("compositionstart compositionend", ({ type }) => (composing = type === "compositionstart"));
}
