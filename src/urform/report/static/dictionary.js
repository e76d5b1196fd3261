// Searching and ordering a comparative dictionary.
import { folded, markMatches, unmark } from "shared/matches.js";

const SEARCHED = ".form, .headword, .gloss";
const MOST_MARKED = 500;
const [search, order, tally] = ["input", "select", "output"].map((name) => document.querySelector(name));
const articles = [...document.querySelectorAll("article")];
const textOf = (item) => [...item.querySelectorAll(SEARCHED)].map((part) => folded(part.textContent)).join("\n");
const items = [...articles, ...document.querySelectorAll(".indexed")].map((item) => [item, textOf(item)]);

function filter() {
  const sought = folded(search.value);
  unmark(document);
  for (const [item, text] of items) item.hidden = !text.includes(sought);
  let heading;
  for (const part of document.querySelectorAll("#languages + .listing > *")) {
    if (part.matches("h3")) (heading = part).hidden = true;
    else if (!part.hidden) heading.hidden = false;
  }
  const found = articles.filter((article) => !article.hidden).length;
  tally.value = sought && `${found.toLocaleString("en")} ${found === 1 ? "set" : "sets"} found`;
  const shown = document.querySelectorAll("article:not([hidden]), .indexed:not([hidden])");
  for (const item of sought ? [...shown].slice(0, MOST_MARKED) : []) markMatches(item, SEARCHED, sought);
}

search.addEventListener("input", filter);
order.addEventListener("change", () => {
  const number = (article) => parseInt(article.textContent);
  const ordered = order.value === "score" ? articles : [...articles].sort((a, b) => number(a) - number(b));
  for (const article of ordered) article.parentNode.append(article);
});
// A link may lead to a set that the search hides.
addEventListener("click", ({ target }) => {
  if (!target.matches(".listing a")) return;
  search.value = "";
  filter();
});
