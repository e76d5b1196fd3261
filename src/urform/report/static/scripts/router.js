// Each view has an address: #/name?parameters.
import { h, put } from "shared/dom.js";
import { printWhole } from "shared/printing.js";

export function address(view, parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const query = new URLSearchParams(pairs.filter(([, value]) => value || value === 0)).toString();
  return `#/${view}${query && `?${query}`}`;
}

export const link = (view, parameters, ...content) => h("a", { href: address(view, parameters) }, content);

export function here() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)/);
  return { view, query: new URLSearchParams(query) };
}

let views;
let drawing = 0;

// For each entry of the browser's history, where the reader was, and whatever else a view wants to keep there.
const places = new Map();
let entry;
let stays = false;

export const place = () => places.get(entry);

const position = (main) => ({
  top: scrollY,
  scrolled: [...main.querySelectorAll("[data-scroll]")].map((box) => [
    box.dataset.scroll,
    box.scrollTop,
    box.scrollLeft,
  ]),
});

function arrive(main) {
  if (entry && main.ariaBusy !== "true") place().left = position(main);
  entry = places.has(history.state?.entry) ? history.state.entry : `${performance.timeOrigin} ${places.size}`;
  if (!places.has(entry)) places.set(entry, {});
}

// Change some parameters of this view. Back returns to the view before, not through each letter of a search.
export function amend(parameters) {
  const { view, query } = here();
  const kept = Object.fromEntries([...query.keys()].map((name) => [name, query.getAll(name)]));
  history.replaceState(history.state, "", address(view, { ...kept, ...parameters }));
  return redraw();
}

// `all` gives each view's name its title and a function from the address's parameters to its content.
export function route(all) {
  views = all;
  history.scrollRestoration = "manual";
  window.onhashchange = () => redraw(true);
  // A link with `data-stays` chooses something within its view, which then does not move.
  document.onclick = ({ target }) => {
    stays = Boolean(target.closest("[data-stays]"));
  };
  printWhole();
  return redraw(true);
}

export async function redraw(arrived = false) {
  const { view, query } = here();
  const name = Object.hasOwn(views, view) ? view : Object.keys(views)[0];
  const turn = ++drawing;
  const main = document.querySelector("main");
  if (arrived) arrive(main);
  if (history.state?.entry !== entry) history.replaceState({ entry }, "");
  const left = arrived && place().left;
  const moves = arrived && !left && !(stays && main.dataset.view === name);
  stays = false;
  main.ariaBusy = true;
  const content = await views[name].draw(query);
  if (turn !== drawing) return;

  const focused = document.activeElement;
  const { top, scrolled } = left || position(main);
  // Shorter content would pull the page up from under a reader who stays.
  main.style.minHeight = arrived && !left && !moves ? `${main.offsetHeight}px` : "";
  put(main, content);
  main.ariaBusy = false;
  main.dataset.view = name;
  drawTabs(name);
  for (const [key, down, across] of scrolled) main.querySelector(`[data-scroll="${key}"]`)?.scrollTo(across, down);
  scrollTo(0, moves ? 0 : top);
  refocus(focused, main);
  if (moves) main.querySelectorAll(".sought").forEach(reveal);
}

// A card may be taller than the window, so it is enough that it begins in the upper half.
function reveal(part) {
  if (!part.matches(".card")) part.scrollIntoView({ block: "nearest", inline: "nearest" });
  else if (part.getBoundingClientRect().top > innerHeight / 2) part.scrollIntoView();
}

function drawTabs(current) {
  const nav = document.querySelector("header nav");
  const titled = Object.entries(views).filter(([, { title }]) => title);
  if (nav.children.length !== titled.length)
    put(
      nav,
      titled.map(([name, { title }]) => link(name, {}, title)),
    );
  titled.forEach(([name], index) => (nav.children[index].ariaCurrent = name === current ? "page" : null));
}

// The keyboard stays where it was: on the element with the same key, or else at the start of the view.
function refocus(old, main) {
  if (old.isConnected) return;
  const same = old.dataset.key && main.querySelector(`[data-key="${CSS.escape(old.dataset.key)}"]`);
  (same || main).focus({ preventScroll: true });
  if (same && typeof old.selectionStart === "number") {
    if (old.type === "search") same.value = old.value;
    same.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}
