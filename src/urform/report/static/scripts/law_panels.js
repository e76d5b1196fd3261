// What stands beside a language's laws: the orders that its words prove, and what recurs but is no law.
import { between, counted, h, headerRow, ipa, panel } from "shared/dom.js";

export function chronologyPanel(language) {
  if (!language || language.laws.length < 2) return null;
  const { orders } = language;
  const row = ([earlier, later, relation, proof]) =>
    h("tr", h("td", ipa(earlier)), h("td", ipa(later)), h("td", relation), h("td", ipa(proof)));
  const table = orders?.length > 0 && [
    h("table.list.changes", headerRow("Earlier", "Later", "Order", "Proof"), h("tbody", orders.map(row))),
  ];
  const rest = orders
    ? `No word proves any ${orders.length ? "other " : ""}order.`
    : "There are too many laws to test here: “urform derive --chronology” writes the table.";
  return panel("Relative chronology", table, h("p.muted", rest));
}

export function tendencyPanel(language, example) {
  const row = ({ kind, text, support, total }) =>
    h(
      "tr",
      h("td", h("span.tag", kind)),
      h("td", ipa(text)),
      h("td", `${support.length} of ${counted(total, "word")}`),
      h("td", between(support.slice(0, 2).map(example).filter(Boolean), "; ")),
    );
  const tendencies = language?.tendencies ?? [];
  const table = h("table.list.changes", h("tbody", tendencies.map(row)));
  return tendencies.length > 0 && panel("Recurrent, but no laws", table);
}
