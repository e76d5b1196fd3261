// The workbench's start: its views, and the bar above them.
import { button, counted, empty, h, put } from "shared/dom.js";
import { model } from "shared/model.js";
import { inputView, overview } from "shared/overview.js";
import { patternsView } from "shared/patterns_view.js";
import { address, link, route } from "shared/router.js";
import { step, toast } from "bench/controls.js";
import { keepDrafts } from "bench/drafts.js";
import { watchGestures } from "bench/gestures.js";
import { Refusal, loadState, withEvidence } from "bench/server.js";
import { startUpdate, update, watch } from "bench/updating.js";
import { candidatesView } from "bench/views/candidates.js";
import { changeSummary, changesView } from "bench/views/changes.js";
import { cognatesView } from "bench/views/cognates.js";
import { filesView } from "bench/views/files.js";
import { historyView } from "bench/views/history.js";
import { lawsView } from "bench/views/laws.js";
import { pivotView } from "bench/views/pivot.js";
import { projectsView } from "bench/views/projects.js";
import { publishView } from "bench/views/publish.js";
import { reviewView } from "bench/views/review.js";
import { systemView } from "bench/views/system.js";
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
const detailed = (draw) => (query) => withEvidence().then(() => draw(query));

const VIEWS = {
  overview: { title: "Overview", draw: analysed(overview) },
  words: { title: "Words", draw: wordsView },
  cognates: { title: "Cognates", draw: detailed(cognatesView) },
  review: { title: "Review", draw: analysed(detailed(reviewView)) },
  system: { title: "Sound system", draw: analysed(detailed(systemView)) },
  correspondences: { title: "Correspondences", draw: analysed(detailed(patternsView)) },
  pivot: { title: "Pivot", draw: pivotView },
  laws: { title: "Laws", draw: analysed(detailed(lawsView)) },
  tree: { title: "Tree", draw: analysed(treeView) },
  history: { title: "History", draw: historyView },
  files: { title: "Import and export", draw: filesView },
  projects: { draw: projectsView },
  publish: { title: "Publish", draw: publishView },
  changes: { draw: analysed(changesView) },
  input: { draw: analysed(inputView) },
};
const DICTIONARY_VIEWS = {
  candidates: { title: "Candidate sets", draw: candidatesView },
  history: VIEWS.history,
  projects: VIEWS.projects,
};

function updateStatus() {
  if (update.error) return h("span.warning", { title: update.error }, update.error);
  if (update.running || model.outdated) return [h("span.spinner"), update.running ? update.step : "Updating"];
  return ["Up to date", changeSummary() && [": ", link("changes", {}, changeSummary())]];
}

function startBar() {
  const [title, summary, status] = [h("h1"), h("span.muted.summary"), h("span.muted.pushed.status")];
  const steps = { undo: button("Undo", () => step("undo")), redo: button("Redo", () => step("redo")) };
  const retry = button("Update", startUpdate, { title: "Try the analysis again" });
  const projects = h("a.projects", { href: address("projects") }, "Projects");
  document
    .querySelector(".masthead")
    .append(title, summary, status, h("span.buttons", retry, steps.undo, steps.redo, projects));
  for (const part of [summary, status]) part.style.visibility = model.dictionary ? "hidden" : "";
  const draw = () => {
    document.title = `${model.name} · Urform`;
    const words = [...model.words.keys()].filter((id) => id > 0).length;
    put(title, model.name);
    put(summary, `${counted(words, "word")} in ${counted(model.languages.length, "language")}`);
    put(status, updateStatus());
    for (const [direction, control] of Object.entries(steps))
      Object.assign(control, { disabled: !model[direction], title: model[direction]?.label ?? "" });
    retry.hidden = !update.error;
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
  keepDrafts();
  watchGestures();
  const { welcome } = await loadState();
  if (welcome) return route({ projects: VIEWS.projects });
  startBar();
  addEventListener("keydown", undoByKey);
  await route(model.dictionary ? DICTIONARY_VIEWS : VIEWS);
  if (sessionStorage.getItem("notice")) toast(sessionStorage.getItem("notice"), { failed: true });
  sessionStorage.removeItem("notice");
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
