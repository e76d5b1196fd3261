// The report's start: unpack its data and show its views.
import { doubtsView } from "shared/doubts_view.js";
import { lawsView } from "shared/laws_view.js";
import { model } from "shared/model.js";
import { inputView, overview } from "shared/overview.js";
import { patternsView } from "shared/patterns_view.js";
import { route } from "shared/router.js";
import { setsView } from "shared/sets_view.js";
import { systemView } from "shared/system_view.js";
import { treeView } from "shared/tree_view.js";

const letters = atob(document.getElementById("data").textContent);
const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
model.load(await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json());

route({
  overview: { title: "Overview", draw: overview },
  review: { title: "Doubtful cases", draw: doubtsView },
  cognates: { title: "Cognate sets", draw: setsView },
  system: { title: "Sound system", draw: systemView },
  correspondences: { title: "Correspondences", draw: patternsView },
  laws: { title: "Sound laws", draw: lawsView },
  tree: { title: "Tree", draw: treeView },
  input: { title: "Input and settings", draw: inputView },
});
