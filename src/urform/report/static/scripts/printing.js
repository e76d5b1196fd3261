// Printing a view whole: every item of its lists, and every column of its tables.
import { showAll } from "shared/dom.js";

// In pixels: A4 within a browser's margins and a panel's padding. Letter is wider.
const ROOM = 660;
const LEAST_ZOOM = 0.7;
const KEY_COLUMNS = 2;

let undo = [];

function beforePrinting() {
  afterPrinting();
  showAll();
  for (const closed of document.querySelectorAll("main details:not([open]):has(.problems)")) {
    closed.open = true;
    undo.push(() => (closed.open = false));
  }
  const tables = [...document.querySelectorAll("main table:not(table table)")];
  document.body.classList.add("measuring");
  const wide = tables.filter((table) => table.offsetWidth > ROOM).map((table) => [table, columnWidths(table)]);
  document.body.classList.remove("measuring");
  for (const [table, widths] of wide) fit(table, widths);
}

function afterPrinting() {
  undo.forEach((step) => step());
  undo = [];
}

function columnWidths(table) {
  const fullest = [...table.rows].reduce((a, b) => (b.cells.length > a.cells.length ? b : a));
  const widths = [...fullest.cells].map((cell) => cell.offsetWidth);
  return widths.map((width) => (width * table.offsetWidth) / sum(widths));
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

// Smaller and, if that is not enough, in several parts that each repeat the first columns.
function fit(table, widths) {
  const keys = [...widths.keys()].slice(0, KEY_COLUMNS);
  const width = (columns) => sum(columns.map((column) => widths[column]));
  const parts = [[...keys]];
  const splits = !table.querySelector("[rowspan]");
  for (const column of [...widths.keys()].slice(KEY_COLUMNS)) {
    const last = parts.at(-1);
    if (splits && last.length > keys.length && width([...last, column]) > ROOM / LEAST_ZOOM) parts.push([...keys]);
    parts.at(-1).push(column);
  }
  const copies = parts.map((columns, at) => {
    const copy = withColumns(table, new Set(columns), at === 0);
    copy.classList.add("for-print");
    copy.style.zoom = Math.min(1, ROOM / width(columns));
    return copy;
  });
  table.after(...copies);
  table.classList.add("for-screen");
  undo.push(() => {
    copies.forEach((copy) => copy.remove());
    table.classList.remove("for-screen");
  });
}

function withColumns(table, columns, isFirst) {
  const copy = table.cloneNode(true);
  for (const row of [...copy.rows]) {
    if (row.cells.length === 1) {
      if (!isFirst) row.remove();
      continue;
    }
    let start = 0;
    for (const cell of [...row.cells]) {
      let kept = 0;
      for (let left = cell.colSpan; left > 0; left--) kept += columns.has(start++);
      if (!kept) cell.remove();
      else if (kept < cell.colSpan) cell.colSpan = kept;
    }
  }
  return copy;
}

export function printWhole() {
  addEventListener("beforeprint", beforePrinting);
  addEventListener("afterprint", afterPrinting);
}
