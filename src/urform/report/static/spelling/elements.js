const byId = (id) => document.getElementById(id);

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
  byId(id).replaceChildren(h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
}

const numberCell = (text, tag = "td") => h(tag, { class: "number" }, text);
const sum = (values) => values.reduce((total, value) => total + value, 0);
