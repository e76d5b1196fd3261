// Editing a language's laws, and seeing at once which words they derive or break.
import { button, counted, h, ipa, panel, put } from "shared/dom.js";
import { chosenLanguage, exceptionList, languageList, lawList, lawsHeading } from "shared/laws_view.js";
import { model, written } from "shared/model.js";
import { wordLink } from "shared/sounds.js";
import { decide, refused } from "bench/controls.js";
import { ask } from "bench/server.js";

// Text that is typed but not saved stays while the user looks at other views.
const drafts = new Map();
addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());

export async function lawsView(query) {
  const language = chosenLanguage(query);
  const saved = await ask("laws/try", { language });
  const [title, effects, lists] = [h("div"), h(".effects", { "aria-live": "polite" }), h("div")];
  const text = h(
    "textarea.ipa",
    {
      spellcheck: "false",
      wrap: "off",
      "aria-label": `Laws of ${language}`,
      "data-key": "laws",
      rows: Math.min(Math.max(saved.text.split("\n").length + 1, 8), 16),
    },
    drafts.get(language) ?? saved.text,
  );
  const save = button(
    "Save as my laws",
    () => decide("laws/save", { language, text: text.value }, () => drafts.delete(language)),
    { class: "primary" },
  );
  const revert = button("Discard changes", () => {
    text.value = saved.text;
    drafts.delete(language);
    test();
  });

  function show(trial) {
    const isDecided = (section, law) =>
      trial.decided.some(([name, own]) => name === trial.laws.sections[section].name && own.includes(law));
    put(title, lawsHeading(trial.laws, language));
    put(lists, lawList(trial.laws, language, isDecided), exceptionList(trial.laws, language));
    put(effects, trial === saved ? help() : effectsOf(trial, language));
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
    if (text.value === saved.text) drafts.delete(language);
    else drafts.set(language, text.value);
    clearTimeout(timer);
    timer = setTimeout(test, 200);
  };
  show(saved);
  await test();
  const release = saved.decided.length > 0 && button("Withdraw my laws", () => decide("laws/release", { language }));
  return h(
    ".split",
    languageList(language),
    h(
      ".content",
      title,
      panel(null, h(".columns", h("div", text, h(".buttons", save, revert, release)), effects)),
      lists,
    ),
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
      "Edit the laws, one a line, and see here which words they then derive or break. An update keeps the laws that you save, and finds others around them.",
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
