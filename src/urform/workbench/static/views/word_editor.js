// The form in which one word is entered or corrected.
import { button, counted, h, ipa, put, select } from "shared/dom.js";
import { model } from "shared/model.js";
import { address, redraw } from "shared/router.js";
import { languageCell, sound, strip, wordLink } from "shared/sounds.js";
import { decide, form, labelled } from "bench/controls.js";
import { discard, remember } from "bench/drafts.js";
import { ask } from "bench/server.js";
import { IRREGULAR } from "bench/views/notes.js";

const STRESS = "STRESS";
const addedTiers = new Set();

export async function wordEditor(word) {
  const { tiers, said, others } = await ask(`words/${word.id ?? 0}`);
  const key = (name) => `${name} of ${word.id ?? [word.language, word.concept]}`;
  const input = (name, value, attributes) =>
    h("input", { name, value, "data-key": key(name), autocomplete: "off", spellcheck: "false", ...attributes });
  const language = input("language", word.language, { list: "languages", required: true });
  const concept = input("concept", word.concept, { list: "concepts", required: true });
  const tierEditor = tierGrid(tiers, () => tokens.value, key);
  const tokens = input("tokens", word.whole ?? word.tokens, { class: "ipa", oninput: tierEditor.draw });
  const remark = h("p.warning");
  let segmenting = Promise.resolve();
  const resegment = ({ target, isTrusted }) => {
    if (!isTrusted) return; // restored after a redrawing, as were the segments
    const typed = target.value;
    segmenting = ask("segments", { form: typed, language: language.value, id: word.id ?? 0 }).then(
      ({ tokens: found, unknown, more }) => {
        if (target.value !== typed) return;
        tokens.value = found;
        remember(tokens);
        put(
          remark,
          unknown.length > 0 && `Not in the IPA: ${unknown.join(" ")}. `,
          more.length > 0 && [`This adds ${counted(more.length, "synonym")}: `, ipa(more.join(", "))],
        );
        tierEditor.draw();
      },
    );
  };
  const written = input("form", word.form, { class: "ipa", oninput: resegment });
  const remarks = {
    NOTE: input("note", said.NOTE),
    SOURCE: input("source", said.SOURCE, { placeholder: "Biggs1965[12]" }),
    DONOR: input("donor", said.DONOR, { placeholder: word.donor }),
    DONOR_WORD: input("donor word", said.DONOR_WORD, { class: "ipa", placeholder: word.donorWord }),
    IRREGULAR: select("Regularity", IRREGULAR, said.IRREGULAR, null, {
      "data-key": key("irregular"),
      "data-draft": true,
    }),
  };
  const save = async () => {
    await segmenting;
    // Segments that arrived after the form was submitted are no draft.
    remember(Object.assign(tokens, { defaultValue: tokens.value }));
    const cells = {
      id: word.id ?? 0,
      language: language.value,
      concept: concept.value,
      form: written.value,
      tokens: tokens.value,
      said: Object.fromEntries(Object.entries(remarks).map(([name, field]) => [name, field.value])),
      ...tierEditor.values(),
    };
    let id = word.id;
    await decide("words/save", cells, (answer) => {
      [id] = answer.edited;
      addedTiers.clear();
      const query = Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));
      history.replaceState(history.state, "", address("words", { q: query.q, page: query.page, word: id }));
    });
    document.querySelector(`[data-key="word ${id}"]`)?.focus();
  };
  const revert = () => {
    discard(fields);
    redraw();
  };
  const fields = form(
    save,
    h(".pair", labelled("Language", language), labelled("Concept", concept)),
    labelled("Form", written),
    labelled("Segments, parted by spaces", tokens),
    remark,
    tierEditor.element,
    labelled("Note", remarks.NOTE),
    h(".pair", labelled("Source", remarks.SOURCE), labelled("Regularity", remarks.IRREGULAR)),
    (word.cogid < 0 || word.donor) &&
      h(".pair", labelled("Borrowed from", remarks.DONOR), labelled("The donor’s word", remarks.DONOR_WORD)),
    Object.entries(others).map(([name, cell]) => h("p.muted", `${name}: ${cell}`)),
    h(
      ".buttons",
      h("button.primary", "Save"),
      button("Discard changes", revert),
      word.id && [button("Delete", () => decide("words/delete", { id: word.id })), wordLink(word, "Its cognates")],
    ),
    choices("languages", model.languages),
    choices("concepts", [...model.concepts.keys()]),
  );
  fields.className = "stacked";
  fields.addEventListener(
    "keydown",
    (event) => event.key === "Escape" && document.querySelector(".grid .cell[tabindex='0']")?.focus(),
  );
  tierEditor.draw();
  return h(".panel.framed", h("h3", word.id ? "Correct a word" : "A new word"), fields, comparison(word));
}

const choices = (id, names) =>
  h(
    "datalist",
    { id },
    names.map((value) => h("option", { value })),
  );

// A value for each segment on each tier, such as O, N and C for the parts of a syllable. Stress is ticked.
function tierGrid(given, tokensNow, key) {
  const saved = (name) => (given[name] ? given[name].split(" ") : []);
  const tiers = new Map([...Object.keys(given), ...addedTiers].map((name) => [name, saved(name)]));
  const segments = () => tokensNow().split(/\s+/).filter(Boolean);
  const table = h(".scroll");
  const cell = (name, marks) => (token, at) => {
    const oninput = ({ target }) =>
      (marks[at] = name === STRESS ? String(Number(target.checked)) : target.value.replace(/\s/g, ""));
    const state =
      name === STRESS
        ? { type: "checkbox", checked: saved(name)[at] === "1", "data-draft": true }
        : { value: saved(name)[at] };
    const label = `${name === STRESS ? "Stress" : name} of segment ${at + 1}, ${token}`;
    return h("td", h("input", { ...state, "data-key": key(`tier ${name} ${at}`), "aria-label": label, oninput }));
  };
  const row = ([name, marks]) => h("tr", h("th", name === STRESS ? "Stress" : name), segments().map(cell(name, marks)));
  const head = () =>
    h(
      "tr",
      h("th"),
      segments().map((token) => h("td", sound(token))),
    );
  const draw = () => put(table, segments().length > 0 && h("table.tiers", head(), [...tiers].map(row)));
  const name = h("input", { placeholder: "Syllable", "aria-label": "Name of a new tier", size: 12 });
  const add = () => {
    const typed = name.value.trim();
    if (typed && ![...tiers.keys()].some((own) => own.toLowerCase() === typed.toLowerCase())) {
      tiers.set(typed, []);
      addedTiers.add(typed);
    }
    name.value = "";
    draw();
    table.querySelector("tr:last-child input")?.focus();
  };
  name.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  };
  // A segment left without a value has a dot, or is unstressed, unless the whole tier is empty.
  const cells = ([tier, marks]) => {
    const own = segments().map((_, at) => marks[at] || (tier === STRESS ? "0" : "."));
    return (tier === STRESS ? own.includes("1") : marks.some(Boolean)) ? own.join(" ") : "";
  };
  return {
    draw,
    values: () => ({ tiers: [...tiers.keys()], marks: [...tiers].map(cells) }),
    element: [
      table,
      h("details", h("summary.muted", "Add a feature tier"), h(".buttons", name, button("Add tier", add))),
    ],
  };
}

function comparison(word) {
  const words = model.inOrder(model.concepts.get(word.concept) ?? []).filter((each) => each.id > 0);
  const row = (each) =>
    h(
      "tr",
      { class: each === word && "current" },
      languageCell(each.language),
      h("td", strip((each.whole ?? (each.cogid === word.cogid && each.row ? each.row : each.tokens)).split(" "))),
    );
  const [cognate, rest] = [true, false].map((same) => words.filter((each) => (each.cogid === word.cogid) === same));
  return (
    words.length > 0 && [
      h("h4", `‘${word.concept}’ in all languages`),
      h(".scroll", h("table.alignment", [...cognate, ...rest].map(row))),
    ]
  );
}
