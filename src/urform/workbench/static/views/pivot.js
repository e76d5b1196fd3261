// Cross-tables. The address holds the whole question, so that a table can be bookmarked.
import { button, counted, empty, h, ipa, lazily, panel, select } from "shared/dom.js";
import { model } from "shared/model.js";
import { address, amend } from "shared/router.js";
import { languageCell, setLink, sound } from "shared/sounds.js";
import { dragging, dropping, form, refused } from "bench/controls.js";
import { ask } from "bench/server.js";
import { exportMenu, misalignmentsTable, publishedTable } from "bench/views/pivot_checks.js";

const FIELD = "application/x-urform-field";
const ASPECTS = {
  sound: "sound",
  class: "sound class",
  position: "position",
  previous: "sound before",
  next: "sound after",
};
const TABS = { counts: "Cross-table", published: "Against a published table", misalignments: "Likely misalignments" };

// The question stays while the user looks at other views.
let lastQuery = "";

export async function pivotView(query) {
  if (!String(query) && lastQuery) {
    history.replaceState(history.state, "", `${address("pivot")}?${lastQuery}`);
    query = new URLSearchParams(lastQuery);
  }
  lastQuery = String(query);
  const tab = Object.hasOwn(TABS, query.get("tab")) ? query.get("tab") : "counts";
  const tabs = Object.entries(TABS).map(([name, label]) =>
    button(label, () => amend({ tab: name }), {
      class: "chip",
      "aria-pressed": String(name === tab),
      "data-key": name,
    }),
  );
  const draw = { counts: crossTable, published: publishedTable, misalignments: misalignmentsTable }[tab];
  return [h(".chips", tabs), await draw(query)];
}

async function crossTable(query) {
  const { ancestors, tiers } = await ask("pivot/fields");
  const daughters = model.languages.filter((name) => name !== model.decided.known);
  const names = [...ancestors.slice(0, 1), ...daughters, ...ancestors.slice(1)];
  const untouched = !query.has("asked") && !query.has("rows");
  const question = {
    rows: untouched ? names.slice(0, 1) : query.getAll("rows"),
    columns: untouched ? names.slice(1, 2) : query.getAll("columns"),
    where: query.getAll("where"),
    span: Number(query.get("span")) || 1,
    missing: query.has("missing"),
  };
  const revise = (changes) =>
    amend({ ...question, missing: question.missing ? 1 : null, asked: 1, row: null, column: null, ...changes });
  const aspects = [...Object.entries(ASPECTS), ...tiers.map((tier) => [tier, tier])];
  const zone = (side, title) => fieldZone(side, title, question, revise, names, aspects);
  const entry = (name) =>
    h(
      "a.loose",
      { ...dragging(FIELD, () => ({ field: name })), class: ancestors.includes(name) && "ancestor", title: name },
      h("span", name),
    );
  return h(
    ".split",
    h(
      "aside.sidebar",
      h("p.caption", "Drag to rows or columns"),
      h(".entries", { "data-scroll": "fields" }, names.map(entry)),
    ),
    h(
      ".content",
      panel(
        null,
        zone("rows", "Rows"),
        zone("columns", "Columns"),
        filters(question, revise, names, aspects),
        options(question, revise),
      ),
      question.rows.length + question.columns.length
        ? await answer(question, query, names).catch(refused)
        : empty("Drag a language to the rows."),
    ),
  );
}

const fieldText = (language, aspect) => (aspect === "sound" ? language : `${language}:${aspect}`);

function parts(field, names) {
  const colon = field.lastIndexOf(":");
  return names.includes(field) || colon < 0 ? [field, "sound"] : [field.slice(0, colon), field.slice(colon + 1)];
}

function fieldZone(side, title, question, revise, names, aspects) {
  const fields = question[side];
  const without = (from, index) => question[from].filter((_, at) => at !== index);
  const take = ({ field, from, index }) => {
    const left = from ? { [from]: without(from, index) } : {};
    revise({ ...left, [side]: [...(left[side] ?? fields), field] });
  };
  const chip = (field, index) => {
    const [language, aspect] = parts(field, names);
    const choose = (chosen) => revise({ [side]: fields.with(index, fieldText(language, chosen)) });
    return h(
      "span.field-chip",
      dragging(FIELD, () => ({ field, from: side, index })),
      language,
      select(`What of ${language}`, aspects, aspect, choose, { "data-key": `${side} ${index}` }),
      button("✕", () => revise({ [side]: without(side, index) }), {
        class: "bare",
        "aria-label": `Remove ${language} from the ${side}`,
      }),
    );
  };
  const choice = select(
    `Language for the ${side}`,
    names,
    names.find((name) => ![...question.rows, ...question.columns].includes(name)),
  );
  return h(
    ".zone",
    { ...dropping(FIELD, take), "data-zone": side },
    h("strong", title),
    fields.map(chip),
    h(
      "span.pushed",
      form(
        () => take({ field: choice.value }),
        choice,
        h("button", { "data-key": `add ${side}`, "aria-label": `Add to the ${side}` }, "Add"),
      ),
    ),
  );
}

function filters(question, revise, names, aspects) {
  const chip = (text, index) =>
    h(
      "span.field-chip",
      ipa(text),
      button("✕", () => revise({ where: question.where.filter((_, at) => at !== index) }), {
        class: "bare",
        "aria-label": `Remove the filter ${text}`,
      }),
    );
  const hints = { position: "initial, medial, final", class: "K, P" };
  const values = h("input", {
    required: true,
    size: 20,
    "aria-label": "Values to keep",
    placeholder: "k, ʔ or front vowel",
    "data-key": "values",
  });
  const language = select("Language to filter by", names, parts(question.rows[0] ?? "", names)[0]);
  const aspect = select(
    "What to filter by",
    aspects,
    "sound",
    (name) => (values.placeholder = hints[name] ?? (name in ASPECTS ? "k, ʔ or front vowel" : "")),
  );
  const add = () =>
    revise({ where: [...question.where, `${fieldText(language.value, aspect.value)}=${values.value}`] });
  return h(
    ".zone",
    h("strong", "Only where"),
    question.where.map(chip),
    h("span.pushed", form(add, language, aspect, "is", values, h("button", "Filter"))),
  );
}

function options(question, revise) {
  const spans = [1, 2, 3, 4, 5, 6].map((span) => [span, span > 1 ? `runs of ${span} sites` : "single sites"]);
  return h(
    ".zone",
    h("strong", "Count"),
    select("Sites in a run", spans, question.span, (span) => revise({ span }), { "data-key": "span" }),
    h(
      "label",
      h("input", {
        type: "checkbox",
        checked: question.missing,
        "data-key": "missing",
        onchange: () => revise({ missing: question.missing ? null : 1 }),
      }),
      " also where a language has no word",
    ),
    h(
      "span.pushed.buttons",
      button("Swap rows and columns", () => revise({ rows: question.columns, columns: question.rows }), {
        "data-key": "swap",
      }),
      exportMenu("correspondences", question),
    ),
  );
}

async function answer(question, query, names) {
  const chosen = { row: query.getAll("row"), column: query.getAll("column") };
  const [table, words] = await Promise.all([
    ask("pivot/counts", question),
    chosen.row.length + chosen.column.length > 0 && ask("pivot/words", { ...question, ...chosen }),
  ]);
  if (!table.rows.length) return empty("No site fits this.");
  const value = (text, field) =>
    ["sound", "previous", "next"].includes(parts(field, names)[1])
      ? h(
          "span.strip",
          text.split(" ").map((token) => sound(token, ["#", "Ø"].includes(token) && "faint")),
        )
      : text;
  const count = (number, row, column, total) => {
    const current = String([row, column]) === String([chosen.row, chosen.column]);
    const open = () =>
      amend({
        ...question,
        missing: question.missing ? 1 : null,
        row: current ? null : row,
        column: current ? null : column,
      });
    const style = column.length ? { background: `rgb(31 95 139 / ${0.04 + (0.28 * number) / total})` } : {};
    return h(
      "td.number",
      number &&
        button(number, open, {
          class: "count",
          style,
          "aria-pressed": String(current),
          "data-key": `count ${row} ${column}`,
          "aria-label": `${row.join(" ")} ${column.join(" ")}: ${number}`,
        }),
    );
  };
  const columns = question.columns.length ? table.columns : [];
  const head = question.columns.map((field, level) =>
    h(
      "tr",
      h("th.number", { colspan: question.rows.length || 1 }, field),
      columns.map((key) => h("th", value(key[level], field))),
      h("th"),
    ),
  );
  const row = ([key, total], down) => {
    const repeats = (level) =>
      down > 0 &&
      level < key.length - 1 &&
      String(table.rows[down - 1][0].slice(0, level + 1)) === String(key.slice(0, level + 1));
    const labels = key.length
      ? key.map((text, level) => h("th", !repeats(level) && value(text, question.rows[level])))
      : h("th");
    return h(
      "tr",
      { class: !repeats(0) && "first" },
      labels,
      columns.map((column, across) => count(table.cells[`${down} ${across}`], key, column, total)),
      count(total, key, [], total),
    );
  };
  const titles = h(
    "tr",
    question.rows.length ? question.rows.map((field) => h("th", field)) : h("th"),
    columns.length > 0 && h("th", { colspan: columns.length }),
    h("th.number", "Total"),
  );
  return [
    table.cut && h("p.notice.mild", "Only the first rows and columns are shown. An export holds them all."),
    h(
      ".answer",
      h(
        ".panel.flush.scroll",
        { "data-scroll": "pivot" },
        h("table.pivot", h("thead", head, titles), lazily(h("tbody"), table.rows, row, 60)),
      ),
      words && wordsPanel(words, question.span),
    ),
  ];
}

function wordsPanel({ sites, total }, span) {
  const site = ({ cogid, column, concept, rows }) =>
    h(
      ".site-words",
      model.sets.has(cogid) ? setLink(model.sets.get(cogid)) : `‘${concept}’`,
      h(
        "table.alignment",
        Object.entries(rows).map(([language, row]) =>
          h(
            "tr",
            languageCell(language),
            row.map((token, at) => h("td.site", sound(token, (at < column || at >= column + span) && "faint"))),
          ),
        ),
      ),
    );
  return h(
    ".panel.following.framed",
    h("h3", counted(total, "site")),
    lazily(h(".sites"), sites, site, 20),
    total > sites.length && h("p.muted", `These are the first ${sites.length}.`),
  );
}
