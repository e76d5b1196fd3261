// Why a proto-form is what it is, and how a word comes from it.
import { between, grouped, h, ipa, joined, meter, percent, starred } from "shared/dom.js";
import { model, written } from "shared/model.js";
import { link } from "shared/router.js";
import { sound } from "shared/sounds.js";

const protoSound = (text) => (text ? ipa(starred(text)) : "no sound");

export function chances(options, name, extra) {
  const line = ([text, p]) =>
    h("tr", h("td", name(text)), h("td", meter(p, "plain")), h("td.number", percent(p)), extra && h("td", extra(text)));
  return h("table.chances", options.map(line));
}

export function columnEvidence(set, column) {
  const [chosen, p, alternatives, criteria] = set.proto.columns[column];
  const words = model.members(set).filter((word) => word.row);
  const reflexes = [...grouped(words, (word) => word.row.split(" ")[column])].sort((a, b) => b[1].length - a[1].length);
  const strongest = Math.max(...criteria.map(([, weight]) => Math.abs(weight)));
  const reasons = (title, kind, sign) => {
    const own = criteria.filter(([, weight]) => weight * sign > 0);
    const line = ([name, weight]) =>
      h("tr", { title: `Weight ${weight}` }, h("td", name), h("td", meter(Math.abs(weight) / strongest, kind)));
    return own.length > 0 && [h("h5", title), h("table.chances.reasons", own.map(line))];
  };
  const pattern = patternAt(set.id, column);
  return [
    h("h4", `Column ${column + 1}`),
    h(
      "p.reflexes",
      reflexes.map(([token, own]) =>
        h("span", { title: own.map((word) => word.language).join(", ") }, sound(token), `×${own.length}`),
      ),
    ),
    chances([[chosen, p], ...alternatives.filter(([, share]) => share > 0)], protoSound),
    reasons(["For ", protoSound(chosen)], "sure", 1),
    reasons("Against", "unsure", -1),
    pattern &&
      h(
        "p",
        link(
          "correspondences",
          { pattern: pattern.id },
          `This correspondence ${pattern.sites.length > 1 ? `occurs ${pattern.sites.length} times` : "occurs only here"}`,
        ),
      ),
  ];
}

function patternAt(cogid, column) {
  const { results } = model;
  results.patternAt ??= new Map(
    results.patterns.flatMap((pattern) => pattern.sites.map((site) => [String(site), pattern])),
  );
  return results.patternAt.get(`${cogid},${column}`);
}

export function innerForms(proto) {
  const forms = Object.entries(proto.inner);
  const line = ([node, tokens]) => h("tr", h("td.muted", node), h("td", ipa(starred(tokens))));
  return forms.length > 0 && h("details", h("summary", "Forms of subgroups"), h("table.chances", forms.map(line)));
}

// The derivation of a word as `laws` has it: each law that changed it, and the verdict.
export function derivation(word, laws) {
  const found = laws?.derivations[word.id];
  if (!found) return null;
  const step = ([law, form]) => h("tr", h("td", ipa(form || "∅")), h("td.muted", ipa(laws.texts[law])));
  return [
    h("table.steps", h("tr", h("td", ipa(`*${found.etymon}`)), h("td")), (found.steps ?? []).map(step)),
    found.reason
      ? h(
          "p",
          h("span.tag.warn", found.reason),
          " The laws give ",
          ipa(found.derived),
          ", not ",
          ipa(joined(word.tokens)),
          found.detail ? `: ${found.detail}.` : ".",
        )
      : h("p.good", "Derived exactly."),
  ];
}

export function wordEvidence(word, set) {
  const facts = [
    word.p !== undefined && !word.decided && `${percent(word.p)} likely to belong here`,
    word.loan && `${percent(word.loan)} likely a loan`,
    word.added && "the hatched sounds look added",
  ].filter(Boolean);
  const derived = (laws) => laws?.derivations[word.id]?.etymon === joined(set.proto?.tokens ?? "");
  return [
    h("h4", word.language, " ", ipa(written(word))),
    facts.length > 0 && h("p.muted", between(facts, "; "), "."),
    derived(model.results?.laws) ? derivation(word, model.results.laws) : h("p.muted", "No derivation yet."),
    h("p", link("laws", { language: word.language }, `The laws of ${word.language}`)),
  ];
}
