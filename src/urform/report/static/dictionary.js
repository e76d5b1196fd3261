// Searching and ordering a comparative dictionary.
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const [search, order, list] = ["input", "select", "#articles"].map((name) => document.querySelector(name));
const items = [...document.querySelectorAll("article, .index li")].map((item) => [item, folded(item.textContent)]);

function filter() {
  const sought = folded(search.value.trim());
  for (const [item, text] of items) item.hidden = !text.includes(sought);
}

search.addEventListener("input", filter);
order.addEventListener("change", () => {
  const articles = [...list.querySelectorAll("article")];
  for (const article of articles.sort((a, b) => a.dataset[order.value] - b.dataset[order.value])) list.append(article);
});
// An index may lead to a set that the search hides.
addEventListener("click", ({ target }) => {
  if (!target.matches(".index a")) return;
  search.value = "";
  filter();
});
