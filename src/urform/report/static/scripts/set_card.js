// One cognate set: its alignment under its proto-form, with the evidence beside it.
import { between, button, counted, h, ipa, joined, lazily, meter, percent, put, starred } from "shared/dom.js";
import { chances, columnEvidence, innerForms, wordEvidence } from "shared/evidence.js";
import { model, written } from "shared/model.js";
import { languageCell, marksOf, sound } from "shared/sounds.js";

// `tools` is how the workbench adds its controls: `before(word)`, `row(word)`, `choose(set, tokens)`, `finish(set, card)`.
export function setCard(set, { column = null, word = null, sought = false } = {}, tools = {}) {
  const words = model.members(set);
  const concept = model.conceptOf(set);
  const detail = h(".detail", { "aria-live": "polite" });
  const card = h("article.card", {
    "data-set": set.id,
    class: [words.every((each) => each.decided) && "decided", sought && "sought"],
  });

  function explain(shown) {
    card.querySelectorAll(".current").forEach((part) => part.classList.remove("current"));
    const parts = shown.word ? `[data-word="${shown.word.id}"]` : `[data-column="${shown.column}"]`;
    card.querySelectorAll(parts).forEach((part) => part.classList.add("current"));
    put(detail, shown.word ? wordEvidence(shown.word, set) : columnEvidence(set, shown.column));
  }

  // A note in a sheet's last column stands beside each word of its row, and is shown once.
  const shared = words.length > 1 && words.every((each) => each.note === words[0].note) && words[0].note;
  const row = (each) => wordRow(each, set, concept, () => explain({ word: each }), tools, shared);
  const rows = lazily(h("tbody", { class: `of-${set.id}` }), words, row, 120, words.indexOf(word) + 120);
  put(
    card,
    header(set, concept, words),
    (set.note || set.source) && h("p.said", said(set)),
    shared && h("p.said", shared),
    h(
      ".body",
      h(".scroll.words", h("table.alignment", h("thead", protoRow(set, explain, tools)), rows)),
      h("aside", h("div", detail, h("div", alternatives(set, tools), set.proto && innerForms(set.proto)))),
    ),
  );
  tools.finish?.(set, card);
  const certainty = set.proto?.columns.map(([, p]) => p) ?? [];
  if (words.includes(word)) explain({ word });
  else if (certainty.length)
    explain({ column: column !== null && column in certainty ? column : certainty.indexOf(Math.min(...certainty)) });
  return card;
}

function header(set, concept, words) {
  const { proto } = set;
  const reach = proto?.reach && proto.reach !== model.results.tree.at(-1).label;
  return h(
    "header",
    h(
      "h3",
      proto && [h("bdi.ipa.proto", { class: proto.known ? "decided" : "suggested" }, starred(proto.tokens)), " "],
      `‘${set.gloss ?? concept}’`,
    ),
    proto?.known && h("span.tag.settled", { title: stamp(proto.decided) }, "settled"),
    proto &&
      !proto.known &&
      !proto.stale &&
      !proto.provisional &&
      h("span.confidence", meter(proto.confidence), ` ${percent(proto.confidence)} confidence`),
    proto?.provisional && !proto.stale && !proto.known && h("span.tag", "until the update"),
    proto?.stale && !proto.known && h("span.tag", "from before your edit"),
    h(
      "span.about.muted",
      proto?.late ? "a late word: it spread after the sound laws · " : reach && `reaches only ${proto.reach} · `,
      `${counted(words.length, "word")} · set ${set.id}`,
    ),
  );
}

export const stamp = (decided) =>
  decided && `Decided ${new Date(decided[0]).toLocaleString()}${decided[1] && `: ${decided[1]}`}`;

const said = ({ note, source }) => [note, source && `(${source})`].filter(Boolean).join(" ");

// A morpheme stands out in its word.
function formOf(word) {
  if (!word.whole) return ipa(written(word));
  const own = word.id > 0 ? 0 : (-word.id % 100) - 1;
  const pieces = word.whole
    .split(/ [+_] /)
    .map((piece, at) => h(at === own ? "span" : "span.other-morpheme", joined(piece)));
  return h("bdi.ipa", between(pieces, h("span.other-morpheme", "-")));
}

function protoRow(set, explain, tools) {
  const { proto } = set;
  if (!proto?.columns.length) return null;
  const own = proto.row.length > 0;
  const cell = ([chosen, p], column) => {
    const token = own ? proto.row[column] : chosen;
    const label = `Column ${column + 1}: ${token}` + (proto.known ? "" : `, ${percent(p)}`);
    const content = [sound(token), !proto.known && meter(p)];
    return h(
      "th",
      { "data-column": column },
      button(content, () => explain({ column }), { class: "bare", "aria-label": label, title: label }),
    );
  };
  return h(
    "tr.ancestor",
    tools.before && h("th"),
    h("th.muted", { colspan: 2 }, own ? "Proto-form" : "Urform’s suggestion"),
    proto.columns.map(cell),
    h("th"),
  );
}

function wordRow(word, set, concept, explain, tools, shared) {
  const marks = word.row && marksOf(word);
  const cell = (token, column) =>
    h("td.site", { "data-column": column }, sound(token, ...marks[column], set.ignored.includes(column) && "faint"));
  const exception = model.results?.laws.derivations[word.id]?.reason;
  return h(
    "tr",
    { "data-word": word.id, class: word.decided && "decided", ...tools.row?.(word) },
    tools.before && h("td.tick", tools.before(word)),
    languageCell(word.language),
    h(
      "td.form",
      button(formOf(word), explain, {
        class: ["bare", exception && "irregular"],
        title: exception ? "The laws do not derive this word" : "Show its derivation",
      }),
    ),
    word.row ? word.row.split(" ").map(cell) : h("td.muted", { colspan: 99 }, "a known form of the ancestor"),
    h(
      "td.flags",
      word.concept !== concept && h("span.muted", `‘${word.concept}’ `),
      flags(shared ? { ...word, note: "" } : word),
    ),
  );
}

export function flags(word) {
  return [
    judgement(word),
    word.irregular && [" ", h("span.tag.settled", word.irregular)],
    (word.note || word.source) && h("span.said", { title: said(word) }, said(word)),
  ];
}

function judgement(word) {
  const loan = ["loan", word.donor && ` from ${word.donor}`, word.donorWord && [" ", ipa(word.donorWord)]];
  if (word.cogid < 0)
    return h("span.tag", { class: word.decided ? "settled" : "warn", title: stamp(word.decided) }, loan);
  if (word.decided) return h("span.good", { title: stamp(word.decided), role: "img", "aria-label": "decided" }, "✓");
  return [
    word.p < 0.8 && h("span.tag.doubt", { title: "How likely this judgement is" }, percent(word.p)),
    word.loan && h("span.tag.warn", "loan?"),
  ];
}

function alternatives(set, tools) {
  const options = set.proto?.alternatives.filter(([tokens, p]) => p >= 0.005 && tokens !== set.proto.tokens) ?? [];
  const choose = tools.choose && ((tokens) => tools.choose(set, tokens));
  return options.length > 0 && [h("h4", "Next-best forms"), chances(options, (tokens) => ipa(starred(tokens)), choose)];
}
