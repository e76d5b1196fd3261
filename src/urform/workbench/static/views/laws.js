// Editing a language's laws, and seeing at once which words they derive or break.
import { button, counted, h, ipa, panel, put, select } from "shared/dom.js";
import { chosenLanguage, exceptionList, languageList, lawList, lawsHeading } from "shared/laws_view.js";
import { model, written } from "shared/model.js";
import { wordLink } from "shared/sounds.js";
import { decide, refused } from "bench/controls.js";
import { submitting } from "bench/drafts.js";
import { ask } from "bench/server.js";
import { notesOn, savedNotes } from "bench/views/notes.js";

// The text that each language's unsaved edit began with. An update may have found other laws since.
const bases = new Map();

export async function lawsView(query) {
  const language = chosenLanguage(query);
  const saved = await ask("laws/try", { language });
  Object.assign((model.results.laws.languages[language] ??= {}), saved.laws.languages[language]);
  const [title, effects, lists] = [h("div"), h(".effects", { "aria-live": "polite" }), h("div")];
  const text = h(
    "textarea.ipa",
    {
      spellcheck: "false",
      wrap: "off",
      "aria-label": `Laws of ${language}`,
      "data-key": `laws ${language}`,
      rows: Math.min(Math.max(saved.text.split("\n").length + 1, 8), 16),
    },
    saved.text,
  );
  const body = () => ({ language, text: text.value, base: bases.get(language) ?? saved.text });
  const save = button(
    "Save as my laws",
    () => submitting(text, () => decide("laws/save", body(), () => bases.delete(language))),
    { class: "primary" },
  );
  const revert = button("Discard changes", () => {
    text.value = saved.text;
    text.dispatchEvent(new Event("input", { bubbles: true }));
  });

  function show(trial) {
    const isDecided = (section, law) =>
      trial.decided.some(([name, own]) => name === trial.laws.sections[section].name && own.includes(law));
    put(title, lawsHeading(trial.laws, language));
    put(lists, lawList(trial.laws, language, isDecided), exceptionList(trial.laws, language));
    put(
      effects,
      trial.failures.map((failure) => h("p.notice", failure)),
      trial === saved ? help() : effectsOf(trial, language),
    );
  }
  async function test() {
    const typed = text.value;
    revert.disabled = typed === saved.text;
    const trial = revert.disabled ? saved : await ask("laws/try", { language, text: typed }).catch(refused);
    if (typed !== text.value) return;
    save.disabled = trial instanceof Element;
    if (save.disabled) put(effects, trial);
    else show(trial);
  }
  let timer;
  text.oninput = () => {
    if (text.value === saved.text) bases.delete(language);
    else if (!bases.has(language)) bases.set(language, saved.text);
    clearTimeout(timer);
    timer = setTimeout(test, 200);
  };
  show(saved);
  await test();
  const release = (section) =>
    button(section === language ? "Withdraw my laws" : `Withdraw my laws for ${section || "all languages"}`, () =>
      decide("laws/release", { section }),
    );
  const releases = [...new Set(saved.decided.map(([name]) => name))].map(release);
  return h(
    ".split",
    languageList(language),
    h(
      ".content",
      title,
      panel(
        null,
        h(".columns", h("div", text, h(".buttons", save, revert, releases), rejections(saved.rejected)), effects),
        stressRule(),
        lawNotes(saved.laws, language),
      ),
      lists,
    ),
  );
}

function stressRule() {
  const label = "Stress of the proto-forms";
  const rules = [
    ["", "only where it is marked"],
    "initial",
    "final",
    "penultimate",
    "antepenultimate",
    ["weight", "by weight, as in Latin"],
  ];
  const save = (rule) => decide("laws/stress", { rule });
  return h("p.muted", `${label}: `, select(label, rules, model.decided.stress ?? "", save, { "data-key": "stress" }));
}

function rejections(rejected) {
  const row = ([section, law]) =>
    h(
      "li",
      h("bdi.ipa.rejected", law),
      h("span.muted", ` in ${section} `),
      button("Allow again", () => decide("laws/allow", { section, law }), { class: "small" }),
    );
  return rejected.length > 0 && [h("h4", "Rejected laws"), h("ul.plain", rejected.map(row))];
}

// Also those on laws that are no longer found, which would otherwise be out of reach.
function lawNotes(laws, language) {
  const own = laws.languages[language].laws.map(({ law, section }) => [laws.sections[section].name, laws.texts[law]]);
  const prefixes = [language, ...own.map(([section]) => section)].map((section) => `${section}: `);
  const noted = Object.keys(model.decided.notes?.law ?? {}).filter((name) =>
    prefixes.some((own) => name.startsWith(own)),
  );
  const row = (name) => h("details", h("summary", ipa(name)), notesOn("law", name));
  const said = (name) => h("p.note", ipa(name), " · ", Object.values(savedNotes("law", name)).join(" · "));
  const names = [...new Set([...own.map((pair) => pair.join(": ")), ...noted])];
  return (
    names.length > 0 && [
      noted.map(said),
      h("details.law-notes", h("summary.muted", "Notes and sources on laws"), names.map(row)),
    ]
  );
}

function help() {
  const examples = [
    ["t > k", "everywhere"],
    ["k > tʃ / _ [+front]", "before a front sound"],
    ["h > ∅ / V _ V", "lost between vowels"],
    ["{b, d} > {p, t} / _ #", "at the end of a word"],
  ];
  return [
    h(
      "p.muted",
      "Edit the laws, one a line, and see here which words they then derive or break. An update keeps the laws that you save, and finds others around them, but none that you deleted.",
    ),
    h(
      "table.steps",
      examples.map(([law, meaning]) => h("tr", h("td", ipa(law)), h("td.muted", meaning))),
    ),
  ];
}

function effectsOf({ gained, broken, untested }, language) {
  const entry = ([id, etymon, derived]) => {
    const word = model.words.get(id);
    return wordLink(
      word,
      ipa(`*${etymon} > ${derived ?? written(word)}`),
      h(
        "span.muted",
        derived ? [", not ", ipa(written(word))] : "",
        word.language !== language && ` (${word.language})`,
      ),
    );
  };
  const list = (words, kind, title) => [
    h("h4", { class: words.length > 0 && kind }, `${counted(words.length, "word")} ${title}`),
    h(
      "ul.plain",
      words.map((word) => h("li", entry(word))),
    ),
  ];
  return [
    list(gained, "good", "now derived"),
    list(broken, "warning", "now broken"),
    untested > 0 && h("p.muted", `This also changes ${counted(untested, "more language")}, not tested here.`),
  ];
}
