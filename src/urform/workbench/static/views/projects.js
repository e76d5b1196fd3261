// Starting a project, or opening another.
import { button, h } from "shared/dom.js";
import { model } from "shared/model.js";
import { form, patiently } from "bench/controls.js";
import { importer } from "bench/importer.js";
import { ask } from "bench/server.js";

async function open(body) {
  await ask("open", body);
  history.replaceState(null, "", location.pathname);
  location.reload();
}

export async function projectsView() {
  const { folder, projects } = await ask("projects");
  const path = h("input", {
    required: true,
    size: 40,
    "aria-label": "Path of a project",
    placeholder: "The path of a .urform file",
  });
  const entry = ([name, project]) =>
    button(
      `Open ${name}`,
      patiently(() => open({ project })),
      { title: project },
    );
  return h(
    ".welcome",
    h("h2", model.words ? "Another project" : "From a word list to proto-forms"),
    h(
      "p.muted",
      model.words
        ? `All your edits to ${model.name} are saved in ${model.file}.`
        : "Urform finds cognates, sound correspondences, a tree, proto-forms and sound laws. You correct them here, and it learns from you. Nothing leaves this computer.",
    ),
    importer("Start the project", (preview) => open({ preview })),
    h(
      ".chips",
      button(
        "Try the example: eight Polynesian languages",
        patiently(() => open({ example: true })),
      ),
      projects.filter(([, project]) => project !== model.file).map(entry),
    ),
    h(
      "p",
      form(() => open({ project: path.value }), path, h("button", "Open")),
    ),
    h("p.muted", `New projects are saved in ${folder}.`),
  );
}
