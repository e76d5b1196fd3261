// The doubtful decisions, the most useful first.
import { button, empty, grouped, h, heading, ipa, lazily, panel } from "shared/dom.js";
import { model, written } from "shared/model.js";
import { amend, link } from "shared/router.js";
import { setLink, wordLink } from "shared/sounds.js";
import { questionList } from "shared/system_view.js";

const KINDS = {
  cognate: "Cognacy",
  settle: "Worth settling",
  loan: "Possible loan",
  alignment: "Alignment",
  proto: "Proto-form",
};

// Those that the linguist has not yet answered.
export function openDoubts() {
  return model.results.doubts.filter((doubt) => model.isOpen(doubt));
}

export function doubtTable(doubts, answers) {
  const row = (doubt, index) => {
    const [set, word] = [model.sets.get(doubt.cogid), model.words.get(doubt.word)];
    const others = (set.words.length > 1 ? model.members(set) : model.concepts.get(model.conceptOf(set))).filter(
      (each) => each !== word,
    );
    const forms = [...new Set(others.map(written))];
    return h(
      "tr",
      h(
        "td",
        h(
          "span.tag",
          { class: doubt.kind === "loan" ? "warn" : doubt.kind === "settle" ? "useful" : "doubt" },
          KINDS[doubt.kind],
        ),
      ),
      h(
        "td",
        word ? wordLink(word, `${word.language} `, ipa(written(word)), ` ‘${word.concept}’`) : setLink(set),
        forms.length > 0 &&
          h(".muted", word ? "beside " : "from ", ipa(forms.slice(0, 5).join(", ")), forms.length > 5 && ", …"),
      ),
      h("td", doubt.reason),
      answers && h("td.answers", answers(doubt, set, word, index)),
    );
  };
  return doubts.length ? h("table.list", lazily(h("tbody.doubts"), doubts, row)) : empty("Nothing is in doubt.");
}

// One answer about the system settles many words, so these come before the doubts about single ones.
export function firstQuestions(most, controls) {
  const { questions } = model.results.system;
  return [
    questions.length > 0 && questionList(questions.slice(0, most), controls),
    questions.length > most && h("p", link("system", {}, `All ${questions.length} questions about the sound system`)),
  ];
}

export function doubtsView(query, answers, controls) {
  const doubts = openDoubts();
  const kinds = grouped(doubts, (doubt) => doubt.kind);
  const kind = kinds.has(query.get("kind")) ? query.get("kind") : null;
  const chip = (name, label, count) =>
    button([label, h("small", ` ${count}`)], () => amend({ kind: name }), {
      class: "chip",
      "aria-pressed": String(name === kind),
      "data-key": `kind ${name}`,
    });
  return [
    heading(
      "Doubtful cases",
      "Where a linguist’s judgement would help most: the likeliest errors, and those on which most else depends.",
    ),
    model.results.system.questions.length > 0 && panel("The sound system", firstQuestions(3, controls)),
    h(
      ".chips",
      chip(null, "All", doubts.length),
      [...kinds].map(([name, own]) => chip(name, KINDS[name], own.length)),
    ),
    panel(null, doubtTable(kind ? kinds.get(kind) : doubts, answers)),
  ];
}
