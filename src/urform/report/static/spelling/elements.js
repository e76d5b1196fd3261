const byId = (id) => document.getElementById(id);

/** An element. Children that are strings stay text, and attributes that begin with `on` are listeners. */
function element(tag, attributes = {}, ...children) {
  const drawn = ["g", "rect", "line", "circle", "text", "title", "polygon"].includes(tag);
  const made = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

/** The attributes that let the mouse and the keyboard both choose something. */
function choosable(key, choose) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose(event);
    document.querySelector(`[data-key="${key}"]`)?.focus();
  };
  return { tabindex: 0, "data-key": key, onclick: choose, onkeydown };
}

function fillTable(id, headings, rows) {
  byId(id).replaceChildren(element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}, ...rows));
}

const numberCell = (text, tag = "td") => element(tag, { class: "number" }, text);
const sum = (values) => values.reduce((total, value) => total + value, 0);
