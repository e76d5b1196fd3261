// Following an update that runs in the background, and edits that another tab makes.
import { h } from "shared/dom.js";
import { model } from "shared/model.js";
import { link, redraw } from "shared/router.js";
import { toast } from "bench/controls.js";
import { ask, inTurn, reload } from "bench/server.js";
import { changeSummary } from "bench/views/changes.js";

export const update = { running: false, step: "", error: "" };
let timer;

export async function startUpdate() {
  await inTurn(() => ask("update", {}));
  update.running = true;
  await watch();
}

export async function watch() {
  clearTimeout(timer);
  const wasRunning = update.running;
  await inTurn(async () => {
    const status = await ask("status");
    if (status.revision !== model.revision) await reload();
    Object.assign(update, status);
  });
  dispatchEvent(new Event("changed"));
  if (update.running) timer = setTimeout(watch, 250);
  else if (update.error && !model.results) redraw();
  else if (wasRunning && update.error) toast(update.error, { failed: true });
  else if (wasRunning && model.results.changes)
    toast([h("span", `Updated. ${changeSummary()} `, link("changes", {}, "See what changed"))], { seconds: 15 });
}

addEventListener("focus", () => model.words && watch());
