// Cognate sets, by concept or by search.
import { rememberingCard } from "shared/chosen.js";
import { counted, empty, h, heading, ipa, lazily, searchBox } from "shared/dom.js";
import { markMatches } from "shared/matches.js";
import { model, written } from "shared/model.js";
import { address, amend } from "shared/router.js";
import { flags, setCard } from "shared/set_card.js";
import { languageCell } from "shared/sounds.js";

export function setsView(query, tools = {}) {
  const word = model.words.get(Number(query.get("word")));
  const set = model.sets.get(word ? word.cogid : Number(query.get("set")));
  const text = query.get("q") ?? "";
  const chosen = query.get("concept") ?? word?.concept ?? (set && model.conceptOf(set));
  const sound = query.get("sound");
  const hasSound = (each) => model.sets.get(each.cogid)?.proto?.tokens.split(" ").includes(sound);
  const matches = [...model.words.values()].filter(text ? model.finder(text) : sound ? hasSound : () => true);
  const concepts = [...new Set(matches.map((each) => each.concept))];
  const concept = model.concepts.has(chosen) ? chosen : tools.byConcept && !text && !sound ? concepts[0] : undefined;

  const column = query.has("column") ? Number(query.get("column")) : null;
  const asked = (each) => (each === set ? { word, column, sought: true } : {});
  const card = (each) => marked(rememberingCard(each, asked(each), (shown) => setCard(each, shown, tools)), text);
  const content =
    concept === undefined
      ? doubtfulFirst(matches, text, sound, card, tools)
      : ofConcept(concept, word, set, text, card, tools);
  return h(".split", sidebar(concepts, concept, text, tools), h(".content", content, tools.below?.(concept)));
}

const marked = (part, text) => markMatches(part, "h3, .form, .segments, .flags > .muted", text);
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
    searchBox("Search words", text, (q) => amend({ q, concept: null, set: null, sound: null, word: null, column: null })),
    h(
      ".entries",
      { "data-scroll": "concepts" },
      all,
      lazily(h(".concepts"), concepts, entry, 200, concepts.indexOf(current) + 200),
    ),
  );
}

function doubtfulFirst(matches, text, sound, card, tools) {
  const sets = [...new Set(matches.map((word) => model.sets.get(word.cogid)))].filter(isCompared);
  const alone = text ? matches.filter((word) => !isCompared(model.sets.get(word.cogid))) : [];
  sets.sort((a, b) => confidence(a) - confidence(b) || b.words.length - a.words.length);
  const found = counted(sets.length, "set") + (alone.length ? ` and ${counted(alone.length, "lone word")}` : "");
  return [
    heading(
      text ? `${found} with “${text}”` : sound ? `${found} with *${sound}` : "Cognate sets",
      "The least certain reconstructions come first. Click a proto-sound for its evidence, or a word for its derivation.",
    ),
    matches.length === 0 && empty("No concept, word or proto-form holds this."),
    loneWords(alone, null, text, tools, true),
    lazily(h(".cards"), sets, card, 6),
  ];
}

function ofConcept(concept, word, sought, text, card, tools) {
  const words = model.concepts.get(concept);
  const sets = model.setsOf(concept).filter(isCompared);
  const alone = model.inOrder(words.filter((each) => !isCompared(model.sets.get(each.cogid))));
  return [
    heading(concept, `${counted(words.length, "word")}, ${counted(sets.length, "set")}. `, tools.legend?.()),
    lazily(h(".cards"), sets, card, 6, sets.indexOf(sought) + 6),
    loneWords(alone, word, text, tools, false),
  ];
}

function loneWords(words, sought, text, tools, withConcepts) {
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
      h("td.muted.segments", ipa(word.tokens)),
      h("td.flags", flags(word), word.cogid === 0 && h("span.tag", "not yet judged")),
    );
  return (
    words.length > 0 &&
    h(
      "article.card.lone",
      h("header", h("h3", "Loans and words with no cognate")),
      // In a search they stand above the sets, in a frame of their own, so that the sets can be reached.
      h(
        ".words.scroll",
        { class: withConcepts && "framed", "data-scroll": "lone" },
        h(
          "table.alignment",
          lazily(h("tbody.alone"), words, (word) => marked(row(word), text), 50, words.indexOf(sought) + 50),
        ),
      ),
    )
  );
}
