// Cognate sets, by concept or by search.
import { counted, empty, h, heading, ipa, lazily, searchBox } from "shared/dom.js";
import { model, written } from "shared/model.js";
import { address, amend } from "shared/router.js";
import { flags, setCard } from "shared/set_card.js";
import { languageCell } from "shared/sounds.js";

export function setsView(query, tools = {}) {
  const word = model.words.get(Number(query.get("word")));
  const set = model.sets.get(word ? word.cogid : Number(query.get("set")));
  const text = query.get("q") ?? "";
  const chosen = query.get("concept") ?? word?.concept ?? (set && model.conceptOf(set));
  const matches = text ? [...model.words.values()].filter(model.finder(text)) : [...model.words.values()];
  const concepts = [...new Set(matches.map((each) => each.concept))];
  const concept = model.concepts.has(chosen) ? chosen : tools.byConcept && !text ? concepts[0] : undefined;

  const column = query.has("column") ? Number(query.get("column")) : null;
  const card = (each) => setCard(each, each === set ? { word, column, sought: true } : {}, tools);
  const content =
    concept === undefined ? doubtfulFirst(matches, text, card, tools) : ofConcept(concept, word, set, card, tools);
  return h(".split", sidebar(concepts, concept, text, tools), h(".content", content, tools.below?.(concept)));
}

const isCompared = (set) => set && (set.words.length > 1 || set.proto?.known);
const confidence = (set) => (set.proto?.known ? 2 : (set.proto?.confidence ?? 1));

function sidebar(concepts, current, text, tools) {
  const entry = (concept) => {
    const settled = tools.byConcept && model.concepts.get(concept).every((word) => word.decided);
    const attributes = { href: address("cognates", { concept, q: text }), "data-key": `concept ${concept}` };
    return h(
      "a",
      { ...attributes, "aria-current": concept === current && "true", class: concept === current && "sought" },
      h("span", { title: concept }, concept),
      settled && h("span.good", " ✓"),
    );
  };
  const all =
    !tools.byConcept &&
    h(
      "a",
      { href: address("cognates", { q: text }), "aria-current": current === undefined && "true" },
      h("em", "All, the doubtful first"),
    );
  return h(
    "aside.sidebar",
    searchBox("Search words", text, (q) => amend({ q, concept: null, set: null, word: null, column: null })),
    h(
      ".entries",
      { "data-scroll": "concepts" },
      all,
      lazily(h(".concepts"), concepts, entry, 200, concepts.indexOf(current) + 200),
    ),
  );
}

function doubtfulFirst(matches, text, card, tools) {
  const sets = [...new Set(matches.map((word) => model.sets.get(word.cogid)))].filter(isCompared);
  const alone = text ? matches.filter((word) => !isCompared(model.sets.get(word.cogid))) : [];
  sets.sort((a, b) => confidence(a) - confidence(b) || b.words.length - a.words.length);
  return [
    heading(
      text ? `${counted(sets.length, "set")} with “${text}”` : "Cognate sets",
      "The least certain reconstructions come first. Click a proto-sound for its evidence, or a word for its derivation.",
    ),
    matches.length === 0 && empty("No concept, word or proto-form holds this."),
    loneWords(alone.slice(0, 50), null, tools, true),
    lazily(h(".cards"), sets, card, 6),
  ];
}

function ofConcept(concept, word, sought, card, tools) {
  const words = model.concepts.get(concept);
  const sets = model.setsOf(concept).filter(isCompared);
  const alone = model.inOrder(words.filter((each) => !isCompared(model.sets.get(each.cogid))));
  return [
    heading(concept, `${counted(words.length, "word")}, ${counted(sets.length, "set")}. `, tools.legend?.()),
    lazily(h(".cards"), sets, card, 6, sets.indexOf(sought) + 6),
    loneWords(alone, word, tools, false),
  ];
}

function loneWords(words, sought, tools, withConcepts) {
  const row = (word) =>
    h(
      "tr",
      {
        "data-word": word.id,
        class: [word === sought && "current", word === sought && "sought", word.decided && "decided"],
        ...tools.row?.(word),
      },
      tools.before && h("td.tick", tools.before(word)),
      languageCell(word.language),
      h("td.form", ipa(written(word)), withConcepts && ` ‘${word.concept}’`),
      h("td.muted", ipa(word.tokens)),
      h("td.flags", flags(word), word.cogid === 0 && h("span.tag", "not yet judged")),
    );
  return (
    words.length > 0 &&
    h(
      "article.card.lone",
      h("header", h("h3", "Loans and words with no cognate")),
      h(".words.scroll", h("table.alignment", words.map(row))),
    )
  );
}
