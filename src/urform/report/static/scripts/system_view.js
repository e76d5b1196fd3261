// The proto-language's sound system: the handbook's table, each phoneme's evidence, and the open questions.
import {
  between,
  button,
  counted,
  empty,
  h,
  heading,
  ipa,
  listed,
  meter,
  panel,
  percent,
  starred,
} from "shared/dom.js";
import { model } from "shared/model.js";
import { amend, link } from "shared/router.js";
import { setLink, sound } from "shared/sounds.js";

const MOST_COLUMNS = 70;
const MOST_EXAMPLES = 4;
const FIRST_QUESTIONS = 3;

const named = (text) => (text ? ipa(starred(text)) : "not inherited");
const shown = (text) => (text === "-" ? "∅" : text);

function examples(cogids) {
  const sets = cogids.map((cogid) => model.sets.get(cogid)).filter(Boolean);
  const links = sets.slice(0, MOST_EXAMPLES).map((set) => setLink(set));
  return [between(links, ", "), sets.length > MOST_EXAMPLES && ", …"];
}

// `controls` are the workbench's, for an `answer`, a `question`, a `correspondence` and a `phoneme`.
export function questionList(questions, controls) {
  const answer = (question) => (each, index) =>
    h(
      "tr",
      h("th", named(each.sound), !index && h("small.muted", " (now)")),
      h("td.number", percent(each.probability)),
      h("td.muted", ipa(each.needs)),
      controls && h("td.answers", controls.answer(each, question)),
    );
  const item = (question) =>
    h(
      "li.question",
      h("strong", ipa(question.text)),
      h("p.examples", `${counted(question.words, "word")}: `, examples(question.cogids)),
      h("table", h("tbody", question.answers.map(answer(question)))),
      controls?.question(question),
    );
  return h("ol.questions", questions.map(item));
}

// Each reflex has a line, and those that changed stand out.
function reflexCell(reflexes, proto) {
  const reflex = ([text, context], index) =>
    h(
      "div",
      h("span", { class: text !== proto && "changed" }, ipa(index && !context ? `(${shown(text)})` : shown(text))),
      context && h("small", ipa(` / ${context}`)),
    );
  const title = reflexes.map(([text, , words]) => `${shown(text)}: ${counted(words, "word")}`).join("; ");
  return h("td.reflex", { title }, reflexes.map(reflex));
}

// A line across the table, which stays in view however many languages there are.
const remarkRow = (...content) =>
  h("tr.part.remark", h("td", { colspan: 2 }), h("td", { colspan: 99 }, h("div", content)));

function correspondenceRows({ reflexes, context, words, cogids }, columns, isAlone, controls) {
  return [
    h(
      "tr.part",
      h("th", controls?.correspondence(reflexes)),
      h("td.number", words),
      h("td", context ? ipa(context) : !isAlone && h("small", "no condition found")),
      columns.map((index) => h("td", reflexes[index] && sound(reflexes[index]))),
    ),
    remarkRow(examples(cogids)),
  ];
}

function contrastRow({ other, cogids, context, merged }, phoneme) {
  return remarkRow(
    [named(phoneme.sound), " contrasts with ", named(other), " in ", ipa(context), ": ", examples(cogids), ". "],
    h("span.muted", `They fall together in ${listed(merged, 6)}.`),
  );
}

export function systemView(query, controls) {
  const { phonemes, added, questions, languages, stress } = model.results.system;
  const columns = [...languages.keys()].slice(0, MOST_COLUMNS);
  const rows = (phoneme) => {
    const isOpen = query.get("phoneme") === phoneme.sound;
    const toggle = button(named(phoneme.sound), () => amend({ phoneme: isOpen ? null : phoneme.sound }), {
      class: "count",
      "aria-expanded": String(isOpen),
      "data-key": `phoneme ${phoneme.sound}`,
    });
    const rivals = phoneme.alternatives.slice(0, 1).map(([text]) => h("small.muted", " or ", named(text)));
    return [
      h(
        "tr",
        { class: isOpen && "current" },
        h("th", toggle),
        h("td.number", link("cognates", { sound: phoneme.sound }, phoneme.count)),
        h("td", meter(phoneme.probability), phoneme.probability < 0.85 && rivals),
        columns.map((index) => reflexCell(phoneme.reflexes[index], phoneme.sound)),
      ),
      isOpen && phoneme.correspondences.map((each, index) => correspondenceRows(each, columns, !index, controls)),
      isOpen && phoneme.contrasts.map((each) => contrastRow(each, phoneme)),
      isOpen && controls && h("tr.part", h("td", { colspan: 99 }, controls.phoneme(phoneme))),
    ];
  };
  const names = () => columns.map((index) => h("th", languages[index]));
  const table = (first, body) => h("table.system", h("thead", h("tr", first, names())), h("tbody", body));
  const lead = [
    "Each phoneme with its reflexes. Changed ones are bold, and one in brackets recurs with no known condition. ",
    "Click a phoneme for its correspondences, their contexts, and the words that prove its contrasts.",
    languages.length > MOST_COLUMNS && ` These are the first ${MOST_COLUMNS} languages; phonemes.tsv has all.`,
    stress && ` Stress was ${stress}.`,
  ];
  const first = controls ? Math.min(questions.length, FIRST_QUESTIONS) : 0;
  const heads = [h("th", "Proto"), h("th.number", "Uses"), h("th", "Certainty")];
  const addedHeads = [h("th"), h("th.number", "Words"), h("th")];
  const addedRows = added
    .filter(({ reflexes }) => reflexes.some((reflex) => reflex && reflex !== "-"))
    .sort((one, other) => other.words - one.words)
    .map((each) => correspondenceRows(each, columns, true, controls));
  return [
    heading("Sound system", lead),
    first > 0 && panel("Decide these first", questionList(questions.slice(0, first), controls)),
    phonemes.length
      ? h(".panel.flush.framed", { "data-scroll": "system" }, table(heads, phonemes.map(rows)))
      : empty("Nothing was reconstructed."),
    questions.length > first && panel("Open questions", questionList(questions.slice(first), controls)),
    addedRows.length > 0 && panel("Taken to be added later", h(".framed", table(addedHeads, addedRows))),
  ];
}
