// The correspondence table, each row of which opens its words.
import { between, button, counted, empty, grouped, h, heading, ipa, lazily, starred } from "shared/dom.js";
import { model } from "shared/model.js";
import { amend, link } from "shared/router.js";
import { setLink, sound, strip } from "shared/sounds.js";

const MOST_COLUMNS = 70;
const MOST_WITNESSES = 8;

export function patternsView(query) {
  const { patterns, languages } = model.results;
  const open = patterns[Number(query.get("pattern")) - 1];
  const proto = query.get("proto") ?? (query.has("browse") ? undefined : open?.proto);
  const once =
    query.has("once") || !patterns.some((each) => each.sites.length > 1 && [undefined, each.proto].includes(proto));
  const groups = [...grouped(patterns, (pattern) => pattern.proto)];
  const weight = ([name, own]) => (name === "-" ? 0 : own.reduce((sum, pattern) => sum + pattern.sites.length, 0));
  groups.sort((a, b) => weight(b) - weight(a));
  const shown = groups
    .filter(([name]) => proto === undefined || name === proto)
    .flatMap(([, own]) => own.filter((pattern) => once || pattern.sites.length > 1 || pattern === open));
  const columns = languages.length <= MOST_COLUMNS ? model.languages.filter((name) => languages.includes(name)) : null;

  const chip = (name, label) =>
    button(label, () => amend({ proto: name, pattern: null }), {
      class: "chip",
      "aria-pressed": String(name === proto),
      "data-key": `proto ${name}`,
    });
  const row = (pattern, index) => [
    patternRow(pattern, columns, pattern === open, shown[index - 1]?.proto !== pattern.proto, proto),
    pattern === open && wordsRow(pattern),
  ];
  const names = columns?.map((name) => h("th.upright", h("span", name))) ?? h("th", "Reflexes");
  return [
    heading(
      "Sound correspondences",
      `${shown.length < patterns.length ? `${shown.length.toLocaleString("en")} of ` : ""}${counted(patterns.length, "pattern")}, under the proto-sound that most of their sites have. Click a count for its words. An empty cell has no evidence; – is a gap.`,
    ),
    h(
      ".chips",
      chip(undefined, "All"),
      groups.slice(0, 80).map(([name]) => chip(name, protoName(name))),
      h(
        "label",
        h("input", {
          type: "checkbox",
          checked: once,
          "data-key": "once",
          onchange: () => amend({ once: once ? null : 1 }),
        }),
        " with those seen only once",
      ),
    ),
    shown.length
      ? h(
          ".panel.flush.framed",
          { "data-scroll": "patterns" },
          h(
            "table.patterns",
            h("thead", h("tr", h("th", "Proto"), h("th.number", "Sites"), names, h("th", "Contexts"))),
            lazily(h("tbody"), shown, row, 40, shown.indexOf(open) + 40),
          ),
        )
      : empty("No correspondence has this as its commonest proto-sound."),
    proto && proto !== "-" && h("p", link("cognates", { sound: proto }, "All sets with ", protoName(proto))),
  ];
}

const protoName = (text) => (text === "-" || !text ? h("span.muted", "none") : ipa(starred(text)));

function patternRow(pattern, columns, isOpen, isFirst, proto) {
  const { languages } = model.results;
  const reflexes = Object.entries(pattern.reflexes).sort((a, b) => b[1].length - a[1].length);
  const of = new Map(reflexes.flatMap(([token, own]) => own.map((index) => [languages[index], token])));
  const cells =
    columns?.map((name) => h("td.site", { title: name }, of.has(name) && sound(of.get(name)))) ??
    h(
      "td.reflexes",
      reflexes.map(([token, own]) =>
        h("span", { title: own.map((index) => languages[index]).join(", ") }, sound(token), `×${own.length}`),
      ),
    );
  const toggle = () => amend({ pattern: isOpen ? null : pattern.id, proto, browse: 1 });
  const counts = (pairs) =>
    between(
      pairs.map(([value, count]) => [ipa(value), h("small", ` ${count}`)]),
      ", ",
    );
  return h(
    "tr",
    { class: [isFirst && "first", isOpen && "current", isOpen && "sought"] },
    h("th", { class: !isFirst && "repeated" }, protoName(pattern.proto)),
    h(
      "td.number",
      button(pattern.sites.length, toggle, {
        class: "count",
        "aria-expanded": String(isOpen),
        "data-key": `pattern ${pattern.id}`,
      }),
    ),
    cells,
    h("td.contexts", counts(pattern.contexts), h("span.muted", " · before ", counts(pattern.following))),
  );
}

function wordsRow(pattern) {
  const site = ([cogid, column]) => {
    const set = model.sets.get(cogid);
    if (!set) return null;
    const words = model.members(set).filter((word) => word.row);
    const forms = [...grouped(words, (word) => word.row)];
    const form = ([row, own]) =>
      h(
        "span.witness",
        { title: own.map((word) => word.language).join(", ") },
        strip(row.split(" "), set.proto?.stale ? -1 : column),
        h("small", own[0].language, own.length > 1 && ` +${own.length - 1}`),
      );
    return h(
      ".occurrence",
      h("div", setLink(set, { column })),
      h(
        ".witnesses",
        forms.slice(0, MOST_WITNESSES).map(form),
        forms.length > MOST_WITNESSES && h("small", `and ${forms.length - MOST_WITNESSES} more`),
      ),
    );
  };
  return h("tr.opened", h("td", { colspan: 99 }, lazily(h(".occurrences"), pattern.sites, site, 20)));
}
