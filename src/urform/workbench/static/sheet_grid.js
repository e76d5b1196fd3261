// The file's own cells, with what each row and column is taken to hold. The linguist can say otherwise.
import { h, select } from "shared/dom.js";

const ROLES = [
  ["form", "words"],
  ["language", "languages"],
  ["concept", "concepts"],
  ["set", "cognate sets"],
  ["loan", "loan marks"],
  ["proto", "proto-forms"],
  ["spelling", "spellings"],
  ["segments", "segments"],
  ["source", "sources"],
  ["note", "notes"],
  ["keep", "other data"],
  ["heading", "headings"],
  ["skip", "left out"],
];
const RARE = [
  ["reflexes", "words after their languages"],
  ["partial sets", "sets of morphemes"],
  ["alignment", "alignments"],
  ["id", "ids"],
];
const NAMES = new Map([...ROLES, ...RARE]);
const BESIDE = ["set", "loan", "spelling", "source", "note"];
const plain = (role) => role.split(" of ")[0];
const kind = (role) => `holds-${plain(role).replace(" ", "-")}`;

// A line can be about all the words that it crosses, or about those of the line of words before it.
function roleChoice(lines, at, noun, onchange) {
  const { name, role } = lines[at];
  const before = lines.slice(0, at).findLast((line) => line.role === "form");
  const beside = before ? BESIDE.map((own) => `${own} of ${before.name}`) : [];
  const roles = new Set([...ROLES.map(([own]) => own), ...beside, role, ...RARE.map(([own]) => own)]);
  const named = [...roles].map((own) => [own, NAMES.get(plain(own)) + own.slice(plain(own).length)]);
  return select(`${noun} ${name} holds`, named, role, (chosen) => onchange(name, chosen));
}

export function sheetGrid({ rows, columns, cells, size }, onchange) {
  const top = columns.map(({ name, role }, at) =>
    h("th", { class: kind(role) }, h("div", name), roleChoice(columns, at, "Column", onchange)),
  );
  const line = ({ name, role }, at) =>
    h(
      "tr",
      h("th", { class: kind(role) }, name, " ", roleChoice(rows, at, "Row", onchange)),
      cells[at].map((text, column) => {
        const crossed = columns[column].role;
        const own = role === "form" || (crossed !== "form" && role !== "skip") ? crossed : role;
        return h("td", { class: kind(own), title: text }, h("bdi", text));
      }),
    );
  const isCut = size[0] > rows.length || size[1] > columns.length;
  return [
    h(".scroll.sheet", h("table", h("thead", h("tr", h("th"), top)), h("tbody", rows.map(line)))),
    isCut && h("p.muted", `The first and last of ${size[0]} rows and ${size[1]} columns.`),
  ];
}

// There is one line of languages and one of concepts, so a new one takes the place of the last that was named.
export function withRole(given, sheet, name, role) {
  const line = `${sheet && `${sheet}!`}${name}=`;
  const isReplaced = (own) => own.startsWith(line) || (/^(language|concept)$/.test(role) && own.endsWith(`=${role}`));
  return [...(given?.split("\n") ?? []).filter((own) => own && !isReplaced(own)), line + role].join("\n");
}
