// Building pages. Text only ever becomes text nodes, so nothing in a user's data can be markup.

export function h(description, ...rest) {
  const [tag, ...classes] = description.split(".");
  return filled(document.createElement(tag || "div"), classes, rest);
}

export function svg(description, ...rest) {
  const [tag, ...classes] = description.split(".");
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

function filled(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...([value].flat().filter(Boolean).join(" ").match(/\S+/g) ?? []));
    else if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, rest);
}

// Replace an element's content. Lists are flattened, and what is false or missing is left out.
export function put(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);
export const ipa = (text) => h("bdi.ipa", text);
export const joined = (tokens) => tokens.replaceAll(" ", "");
export const starred = (tokens) => `*${joined(tokens)}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const counted = (number, noun, plural = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
export const listed = (names, most = 10) =>
  names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
export const between = (items, separator) => items.flatMap((item, index) => (index ? [separator, item] : [item]));
export const heading = (title, ...lead) => h(".heading", h("h2", title), lead.length > 0 && h("p.muted", lead));
export const panel = (title, ...content) => h("section.panel", title && h("h3", title), content);
export const empty = (...text) => h("p.empty", text);
export const headerRow = (...names) =>
  h(
    "thead",
    h(
      "tr",
      names.map((name) => h("th", name)),
    ),
  );

export function meter(share, kind = share >= 0.75 ? "sure" : share >= 0.45 ? "fair" : "unsure") {
  return h("span.meter", { class: kind, title: percent(share) }, h("span", { style: { width: percent(share) } }));
}

export function select(label, options, chosen, onchange, attributes = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h(
    "select",
    { "aria-label": label, onchange: (event) => onchange?.(event.target.value), ...attributes },
    pairs.map(([value, text]) => h("option", { value, selected: String(value) === String(chosen) }, text)),
  );
}

export function searchBox(label, value, onsearch) {
  let timer;
  const oninput = (event) => {
    clearTimeout(timer);
    // An update may redraw the page meanwhile, but only leaving the page drops the search.
    const address = location.hash;
    timer = setTimeout(() => (event.target.isConnected || location.hash === address) && onsearch(event.target.value), 150);
  };
  return h("input.search", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    "data-key": "search",
    value,
    oninput,
  });
}

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// How many items each long list has shown at this address, so that a redrawn page is as long as it was.
const shownBefore = new Map();

// By the end of each list that has more to show.
const finishers = new WeakMap();

export function showAll() {
  const unfinished = () => [...document.querySelectorAll("main .more")].map((more) => more.closest(".end, tr"));
  for (let ends; (ends = unfinished().filter((end) => finishers.has(end))).length; )
    ends.forEach((end) => finishers.get(end)());
}

// Fill a container a batch at a time, as its end scrolls into view.
export function lazily(container, items, draw, batch = 40, first = batch) {
  const key = `${location.hash} ${container.tagName} ${container.className}`;
  const more = button("Show more", () => show(batch), { class: "more" });
  const end = container.tagName === "TBODY" ? h("tr", h("td", { colspan: 99 }, more)) : h(".end", more);
  const observer = new IntersectionObserver(([entry]) => entry.isIntersecting && show(batch), { rootMargin: "600px" });
  let shown = 0;
  function show(count) {
    observer.disconnect();
    end.remove();
    container.append(...present(items.slice(shown, shown + count).map((item, index) => draw(item, shown + index))));
    shown += count;
    shownBefore.set(key, shown);
    if (shown >= items.length) return;
    container.append(end);
    finishers.set(end, () => show(items.length));
    observer.observe(end);
  }
  show(Math.max(first, shownBefore.get(key) ?? 0));
  return container;
}

// Arrow keys move among the buttons of a table, which then takes one stop of the Tab key.
export function withArrowKeys(table) {
  const cells = () => [...table.querySelectorAll("td > button.cell")];
  const first = cells().find((cell) => cell.matches("[aria-current=true]")) ?? cells()[0];
  if (first) first.tabIndex = 0;
  table.addEventListener("focusin", ({ target }) => {
    if (!target.matches("button.cell")) return;
    table.querySelectorAll("button.cell[tabindex='0']").forEach((cell) => (cell.tabIndex = -1));
    target.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    if (!step || !event.target.matches("button.cell")) return;
    event.preventDefault();
    const start = event.target.closest("td");
    const away = (cell) => [
      cell.closest("tr").rowIndex - start.parentNode.rowIndex,
      cell.closest("td").cellIndex - start.cellIndex,
    ];
    const own = [...start.querySelectorAll("button.cell")];
    const sibling = own[own.indexOf(event.target) + step[0] + step[1]];
    const ahead = cells()
      .map((cell) => [cell, ...away(cell)])
      .filter(([, down, across]) => down * step[0] + across * step[1] > 0)
      .map(([cell, down, across]) => [cell, 1000 * Math.abs(down) + Math.abs(across)]);
    (sibling ?? ahead.sort((a, b) => a[1] - b[1])[0]?.[0])?.focus();
  });
  return table;
}

export const cellButton = (label, onclick, attributes = {}) =>
  button(label, onclick, { tabindex: -1, ...attributes, class: ["cell", attributes.class].flat() });
