// The workbench's start: its views, and the bar above them.
import { button, counted, empty, h, put } from "shared/dom.js";
import { model } from "shared/model.js";
import { inputView, overview } from "shared/overview.js";
import { patternsView } from "shared/patterns_view.js";
import { route } from "shared/router.js";
import { step, toast } from "bench/controls.js";
import { Refusal, loadState } from "bench/server.js";
import { startUpdate, update, watch } from "bench/updating.js";
import { candidatesView } from "bench/views/candidates.js";
import { changesView } from "bench/views/changes.js";
import { cognatesView } from "bench/views/cognates.js";
import { filesView, welcomeView } from "bench/views/files.js";
import { historyView } from "bench/views/history.js";
import { lawsView } from "bench/views/laws.js";
import { pivotView } from "bench/views/pivot.js";
import { reviewView } from "bench/views/review.js";
import { treeView } from "bench/views/tree.js";
import { wordsView } from "bench/views/words.js";

const waiting = () =>
  h(
    ".waiting",
    update.error
      ? h("p.notice", update.error)
      : empty("Urform is analysing the words. You can look at them under Words meanwhile."),
  );
const analysed = (draw) => (query) => (model.results ? draw(query) : waiting());

const VIEWS = {
  overview: { title: "Overview", draw: analysed(overview) },
  words: { title: "Words", draw: wordsView },
  cognates: { title: "Cognates", draw: cognatesView },
  review: { title: "Review", draw: analysed(reviewView) },
  correspondences: { title: "Correspondences", draw: analysed(patternsView) },
  pivot: { title: "Pivot", draw: pivotView },
  laws: { title: "Laws", draw: analysed(lawsView) },
  tree: { title: "Tree", draw: analysed(treeView) },
  history: { title: "History", draw: historyView },
  files: { title: "Import and export", draw: filesView },
  changes: { draw: analysed(changesView) },
  input: { draw: analysed(inputView) },
};
const DICTIONARY_VIEWS = { candidates: { title: "Candidate sets", draw: candidatesView }, history: VIEWS.history };

function startBar() {
  const [title, summary, status] = [h("h1"), h("span.muted.summary"), h("span.muted.pushed.status")];
  const steps = { undo: button("Undo", () => step("undo")), redo: button("Redo", () => step("redo")) };
  const run = button("Update", startUpdate, { title: "Run the analysis again around your decisions" });
  document.querySelector(".masthead").append(title, summary, status, h("span.buttons", steps.undo, steps.redo, run));
  for (const part of [summary, status, run]) part.style.visibility = model.dictionary ? "hidden" : "";
  const draw = () => {
    document.title = `${model.name} · Urform`;
    put(title, model.name);
    put(summary, `${counted(model.words.size, "word")} in ${counted(model.languages.length, "language")}`);
    put(
      status,
      update.running
        ? [h("span.spinner"), update.step]
        : model.outdated
          ? "Update to learn from your edits"
          : "Up to date",
    );
    for (const [direction, control] of Object.entries(steps))
      Object.assign(control, { disabled: !model[direction], title: model[direction]?.label ?? "" });
    Object.assign(run, { disabled: update.running, className: model.outdated ? "primary" : "" });
  };
  addEventListener("changed", draw);
  draw();
}

function undoByKey(event) {
  const typing = event.target.matches("textarea, input:not([type=checkbox])");
  const key = event.key?.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "redo" : "undo");
}

async function start() {
  const { welcome } = await loadState();
  if (welcome) return route({ welcome: { draw: () => welcomeView(welcome, start) } });
  startBar();
  addEventListener("keydown", undoByKey);
  await route(model.dictionary ? DICTIONARY_VIEWS : VIEWS);
  watch();
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message, { failed: true });
});
// A file dropped beside the drop zone would replace the page.
for (const name of ["dragover", "drop"])
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
start();
