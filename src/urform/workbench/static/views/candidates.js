// The candidate sets of a comparative dictionary, best first, each with the linguist's verdict.
import { button, counted, empty, h, heading, ipa, lazily, meter, searchBox, select } from "shared/dom.js";
import { model, plain } from "shared/model.js";
import { amend } from "shared/router.js";
import { decide } from "bench/controls.js";
import { ask, download } from "bench/server.js";

const GROUPS = [1, 2, 3, 0];
const SHOWN = [
  ["", "Not yet judged"],
  ["judged", "Judged"],
  ["all", "All sets"],
];
// Choices and notes that are not saved yet, so that judging one set does not undo work on another.
const drafts = new Map();
let loaded = {};
addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());

export async function candidatesView(query) {
  if (loaded.compared !== model.dictionary)
    loaded = { compared: model.dictionary, ...(await ask("dictionary/candidates")) };
  const [{ candidates }, { verdicts }] = [loaded, await ask("dictionary/verdicts")];
  const isJudged = (set) => set.words.every((word) => verdicts[word.key]);
  const [show, sought] = [query.get("show") ?? "", plain(query.get("find") ?? "")];
  const shown = candidates
    .filter((set) => show === "all" || isJudged(set) === (show === "judged"))
    .filter((set) => !sought || set.words.some((word) => plain(`${word.FORM}|${word.GLOSS}`).includes(sought)));
  return [
    heading(
      "Candidate sets",
      `${candidates.filter(isJudged).length} of ${counted(candidates.length, "set")} judged. `,
      "Words in the same group are cognate. Run “urform dictionary” again to let it learn from your verdicts.",
    ),
    h(
      ".candidate-tools",
      searchBox("Find a form or meaning", query.get("find"), (find) => amend({ find })),
      select("Show", SHOWN, show, (show) => amend({ show })),
      button("Download the confirmed dictionary", () => download("dictionary/export", {})),
    ),
    shown.length
      ? lazily(h(".candidates"), shown, (set, place) => card(set, place, verdicts, isJudged(set)), 20)
      : empty("No set is left to show here."),
  ];
}

// A verdict on one of its words in another set says nothing of a set that is not judged yet.
function savedDraft(set, verdicts, judged) {
  if (!judged) return { groups: set.words.map(() => 1), note: "" };
  const names = set.words.map((word) => verdicts[word.key]?.group);
  const first = names.toSorted((a, b) => parseInt(a) - parseInt(b))[0];
  const shared = [...new Set(names.filter((name, at) => name && names.indexOf(name) !== at))];
  return {
    groups: names.map((name) => shared.indexOf(name) + 1),
    note: verdicts[set.words[names.indexOf(first)].key].note,
  };
}

function card(set, place, verdicts, judged) {
  const name = set.words.map((word) => word.key).join();
  const draft = drafts.get(name) ?? savedDraft(set, verdicts, judged);
  const amended = () => drafts.set(name, draft);
  const save = (groups) => decide("dictionary/judge", { ...draft, set: set.id, groups }, () => drafts.delete(name));
  const choice = (word, at, group) =>
    h("input", {
      type: "radio",
      name: `${set.id} ${at}`,
      checked: draft.groups[at] === group,
      "aria-label": `${word.DOCULECT} ${word.FORM}: ${group ? `group ${group}` : "not cognate"}`,
      onchange: () => {
        draft.groups[at] = group;
        amended();
      },
    });
  const row = (word, at) =>
    h(
      "tr",
      GROUPS.map((group) => h("td.choice", h("label", choice(word, at, group)))),
      h("td.muted", word.DOCULECT),
      h("td", ipa(word.FORM)),
      h(
        "td",
        h("i.muted", word.POS),
        " ",
        word.GLOSS,
        !judged && verdicts[word.key] && [" ", h("span.tag", "judged in another set")],
      ),
    );
  const oninput = (event) => {
    draft.note = event.target.value;
    amended();
  };
  return h(
    "section.card.candidate",
    { class: judged && "decided" },
    h(
      "header",
      h("h3", h("span.proto", ipa(set.headword))),
      h("span.muted", `set ${set.id}`),
      h("span.about", judged ? h("span.tag.settled", "judged") : meter(set.score)),
    ),
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          GROUPS.map((group) => h("th.choice", group || "none")),
          ["Language", "Word", "Meaning"].map((title) => h("th", { class: title.toLowerCase() }, title)),
        ),
      ),
      h("tbody", set.words.map(row)),
    ),
    h(
      "footer",
      // The key is the card's place, so that the keyboard stays there when the next set moves up.
      button("Confirm", () => save(draft.groups), { class: "primary", "data-key": `confirm ${place}` }),
      button("None is cognate", () => save(draft.groups.map(() => 0)), { "data-key": `reject ${place}` }),
      judged &&
        button("Withdraw verdict", () => decide("dictionary/withdraw", { set: set.id }, () => drafts.delete(name))),
      h("input", {
        type: "text",
        value: draft.note,
        placeholder: "Note",
        "aria-label": "Note",
        "data-key": `note ${name}`,
        oninput,
      }),
    ),
  );
}
