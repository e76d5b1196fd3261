// A language's sound laws in order, with their examples, and the words that they do not derive.
import {
  between,
  counted,
  empty,
  grouped,
  h,
  heading,
  ipa,
  joined,
  lazily,
  listed,
  meter,
  panel,
  percent,
} from "shared/dom.js";
import { derivation } from "shared/evidence.js";
import { chronologyPanel, tendencyPanel } from "shared/law_panels.js";
import { model } from "shared/model.js";
import { address } from "shared/router.js";
import { wordLink } from "shared/sounds.js";

const REASONS = {
  loan: "Likely loans",
  "false cognate": "Likely false cognates",
  "missing law": "Perhaps a missing law",
  affix: "Added material",
  unexplained: "Unexplained",
  irregular: "Marked as analogical or sporadic",
};

export function lawsView(query) {
  const { laws } = model.results;
  const language = chosenLanguage(query);
  return h(
    ".split",
    languageList(language),
    h(".content", lawsHeading(laws, language), lawList(laws, language), exceptionList(laws, language)),
  );
}

const daughters = () =>
  model.languages.filter(
    (name) => name !== model.decided?.known && (model.decided || Object.hasOwn(model.results.laws.languages, name)),
  );
export const chosenLanguage = (query) => daughters().find((name) => name === query.get("language")) ?? daughters()[0];

export function languageList(current) {
  const entry = (language) => {
    const { exact, attested } = model.results.laws.languages[language] ?? {};
    const attributes = {
      href: address("laws", { language }),
      "aria-current": language === current && "true",
      "data-key": `language ${language}`,
    };
    return h(
      "a",
      { ...attributes, class: language === current && "sought" },
      h("span", { title: language }, language),
      attested > 0 && h("small", percent(exact / attested)),
    );
  };
  return h(
    "aside.sidebar",
    h("p.caption", h("span", "Language"), h("span", "derived")),
    h(".entries", { "data-scroll": "languages" }, daughters().map(entry)),
  );
}

export function lawsHeading(laws, language) {
  const { exact, attested } = laws.languages[language] ?? {};
  if (!attested) return heading(language, "None of its words has a proto-form.");
  return heading(
    language,
    meter(exact / attested, "plain"),
    ` The laws derive ${exact} of ${counted(attested, "word")} exactly (${percent(exact / attested)}).`,
  );
}

export function example(id, laws) {
  const word = model.words.get(id);
  return (
    word &&
    wordLink(
      word,
      ipa(`*${laws.derivations[id].etymon} > ${joined(word.tokens)}`),
      h("span.muted", ` ‘${word.concept}’`),
    )
  );
}

export function lawList(laws, language, isDecided = () => false) {
  const own = laws.languages[language]?.laws ?? [];
  const some = (ids) => between(ids.map((id) => example(id, laws)).filter(Boolean), "; ");
  const law = ({ law: number, support, exceptions, section, affix }) => {
    const all = (title, ids) => ids.length > 0 && [h("h5", title), h("p.examples", some(ids))];
    const words = h(".words");
    const ontoggle = () =>
      words.hasChildNodes() ||
      words.append(h("div", all("Words that show it", support), all("Exceptions", exceptions)));
    return h(
      "details.law",
      { ontoggle, class: isDecided(section, laws.texts[number]) && "decided" },
      h(
        "summary",
        h("bdi.ipa.rule", laws.texts[number]),
        h(
          "span.tally",
          affix && h("span.tag", `${affix}, no sound law`),
          counted(support.length, "word"),
          exceptions.length > 0 && h("span.warning", ` · ${exceptions.length} against`),
        ),
        h("span.sample", some(support.slice(0, 2))),
      ),
      words,
    );
  };
  const section = ([index, inside]) => {
    const { name, members } = laws.sections[index];
    const title = members.length ? `Shared by ${listed(members, 6)}` : name ? `${name} alone` : "All languages";
    return [h("h4", title), inside.map(law)];
  };
  return panel(
    "Laws, in order",
    own.length ? [...grouped(own, (each) => each.section)].map(section) : empty("No law changes its words."),
  );
}

export function exceptionList(laws, language) {
  const ids = laws.languages[language]?.exceptions.filter((id) => model.words.has(id)) ?? [];
  const reasons = grouped(ids, (id) => laws.derivations[id].reason);
  const row = (id) => {
    const { derived, detail } = laws.derivations[id];
    const summary = h(
      "summary",
      h("span.rule", example(id, laws)),
      h("span.tally", "expected ", ipa(derived)),
      h("span.sample.muted", detail),
    );
    return h("details.law", summary, h(".words", derivation(model.words.get(id), laws)));
  };
  const group = ([reason, title]) =>
    reasons.has(reason) && [
      h("h4", `${title} (${reasons.get(reason).length})`),
      lazily(h("div", { class: reason.split(" ") }), reasons.get(reason), row),
    ];
  return [
    chronologyPanel(laws.languages[language]),
    tendencyPanel(laws.languages[language], (id) => example(id, laws)),
    ids.length > 0 && panel("Words that the laws do not derive", Object.entries(REASONS).map(group)),
  ];
}
