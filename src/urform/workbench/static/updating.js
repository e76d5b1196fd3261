// Following the updates that run after each edit, and edits that another tab makes.
import { model } from "shared/model.js";
import { redraw } from "shared/router.js";
import { isMidGesture, unprompted } from "bench/gestures.js";
import { ask, catchUp, inTurn } from "bench/server.js";

export const update = { running: false, step: "", error: "" };
// The views that show nothing of an update, and are left as they are.
const STILL = ["words", "history", "files", "projects", "publish"];
let timer;

export async function startUpdate() {
  await inTurn(() => ask("update", {}));
  await watch();
}

export async function watch() {
  let behind = false;
  await inTurn(async () => {
    const [status, { undo }] = [await ask("status"), model];
    const failed = status.error && status.error !== update.error && !model.results;
    Object.assign(update, status);
    if (failed) await redraw();
    if (status.revision === model.revision) return;
    behind = isMidGesture() || !(await catchUp(isMidGesture));
    if (behind) return;
    const wasEdited = JSON.stringify(undo) !== JSON.stringify(model.undo);
    if (wasEdited || !STILL.includes(document.querySelector("main").dataset.view)) await unprompted(redraw);
  });
  dispatchEvent(new Event("changed"));
  clearTimeout(timer);
  if (update.running || behind) timer = setTimeout(watch, 200);
}

addEventListener("focus", () => model.words && watch());
addEventListener("revised", () => model.outdated && watch());
