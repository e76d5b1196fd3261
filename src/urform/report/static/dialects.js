// The clickable map. Each view gives a colour and a text for every site, and the entries of its key.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { colours, names } = data;
const placed = data.cells.map(([site]) => site);
const NO_DISTANCE = 65535;

function unpacked(text) {
  const letters = atob(text);
  const numbers = new Uint16Array(letters.length / 2);
  return numbers.map((_, at) => letters.charCodeAt(2 * at) + 256 * letters.charCodeAt(2 * at + 1));
}

const triangle = unpacked(data.distances);
const short = (value) => String(Number(value.toPrecision(3)));

function distance(a, b) {
  const row = Math.max(a, b);
  const steps = a === b ? NO_DISTANCE : triangle[(row * (row - 1)) / 2 + Math.min(a, b)];
  return steps === NO_DISTANCE ? NaN : steps * data.step;
}

// Three equal classes on each side of the mean, as in the printed maps.
function classed(values, palette) {
  const known = placed.map((site) => values[site]).filter(Number.isFinite);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const mean = known.reduce((sum, value) => sum + value, 0) / known.length;
  const bounds = [0, 1, 2, 3, 4, 5, 6].map((k) => mean + ((k - 3) / 3) * (k < 3 ? mean - low : high - mean));
  const classOf = (value) => bounds.slice(1, -1).filter((bound) => value >= bound).length;
  return {
    colour: (site) => (Number.isFinite(values[site]) ? palette[classOf(values[site])] : colours.none),
    text: (site) => (Number.isFinite(values[site]) ? short(values[site]) : "no data"),
    key: [
      ...(known.length ? palette.map((colour, k) => [colour, `${short(bounds[k])} to ${short(bounds[k + 1])}`]) : []),
      [colours.none, "no data"],
    ],
  };
}

const views = {
  similarity() {
    const reference = Number(byId("reference").value);
    const values = names.map((_, site) => distance(reference, site));
    const order = [...names.keys()].filter((site) => values[site] >= 0).sort((a, b) => values[a] - values[b]);
    byId("nearest").replaceChildren(...order.slice(0, 5).map((site) => entry(`${names[site]} (${short(values[site])})`)));
    const view = classed(values, colours.spectrum);
    return {
      colour: (site) => (site === reference ? "#fff" : view.colour(site)),
      text: (site) => (site === reference ? "the reference site" : view.text(site)),
      title: `Distance from ${names[reference]}: the smaller, the more alike`,
      key: view.key,
      marked: reference,
    };
  },
  clusters() {
    const count = Math.min(Math.max(Math.round(byId("count").value), 1), data.cuts.length);
    const labels = data.cuts[count - 1];
    const size = (cluster) => labels.filter((label) => label === cluster).length;
    return {
      colour: (site) => colours.clusters[labels[site]],
      text: (site) => (labels[site] ? `cluster ${labels[site]}` : "in no cluster"),
      title: "Clusters, with their numbers of sites",
      key: [
        ...colours.clusters.slice(1, count + 1).map((colour, k) => [colour, `Cluster ${k + 1} (${size(k + 1)})`]),
        [colours.none, data.unplaced],
      ],
    };
  },
  scaling: () => ({
    colour: (site) => data.scaling[site],
    text: (site) => (data.scaling[site] === colours.none ? data.unplaced : ""),
    title: "Like colours, like dialects. Three scaled dimensions are red, green and blue",
    key: data.poles,
  }),
  item() {
    const item = data.items[byId("item").value];
    const answers = Array.from(unpacked(item.sites), (answer) => item.answers[answer - 1] ?? []);
    if (data.numeric) {
      const values = answers.map(([form]) => Number(item.forms[form]));
      return { ...classed(values, [...colours.spectrum].reverse()), title: `Value of “${item.name}”` };
    }
    const colour = (site) => (answers[site].length ? (colours.variants[item.common.indexOf(answers[site][0])] ?? "#fff") : colours.none);
    const used = new Set(placed.map(colour));
    const key = [...item.common.map((form, k) => [colours.variants[k], item.forms[form]]), ["#fff", "other"], [colours.none, "no answer"]];
    return {
      colour,
      text: (site) => answers[site].map((form) => item.forms[form]).join(" / ") || "no answer",
      title: `Variants of “${item.name}”`,
      key: key.filter(([shade]) => used.has(shade)),
    };
  },
};

function entry(text, colour) {
  const line = document.createElement("li");
  if (colour) {
    const swatch = line.appendChild(document.createElement("span"));
    swatch.className = "swatch";
    swatch.style.background = colour;
  }
  line.append(text);
  return line;
}

function shape(tag, attributes) {
  const element = byId("map").appendChild(document.createElementNS(byId("map").namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

let current;

function point(site) {
  byId("pointed").textContent = [names[site], current.text(site)].filter(Boolean).join(": ");
}

function show(choices = {}) {
  for (const [id, value] of Object.entries(choices)) byId(id).value = value;
  const name = byId("view").value;
  current = views[name]();
  for (const control of document.querySelectorAll("[data-view]")) control.hidden = control.dataset.view !== name;
  cells.forEach((cell, index) => cell.setAttribute("fill", current.colour(placed[index])));
  const hasGrey = placed.some((site) => current.colour(site) === colours.none);
  const key = current.key.filter(([colour]) => colour !== colours.none || hasGrey);
  byId("key").replaceChildren(...key.map(([colour, text]) => entry(text, colour)));
  byId("key-title").textContent = current.title;
  byId("pointed").textContent = "";
  byId("measure").hidden = true;
  document.querySelector(".tapped")?.classList.remove("tapped");
  const [x, y] = data.cells[placed.indexOf(current.marked)]?.[2] ?? [];
  marker.setAttribute("transform", x === undefined ? "scale(0)" : `translate(${x} ${y})`);
}

byId("map").setAttribute("viewBox", `-10 -10 ${data.size[0] + 20} ${data.size[1] + 20}`);
const cells = data.cells.map(([site, d]) => {
  const cell = shape("path", { d, class: "cell", "data-site": site });
  cell.addEventListener("pointerenter", () => point(site));
  const measure = () => {
    show({ view: "similarity", reference: site });
    point(site);
  };
  // A finger cannot hover, so a tap reads the site, and a button measures from it.
  let byMouse = true;
  cell.addEventListener("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"));
  cell.addEventListener("click", () => {
    if (byMouse) return measure();
    point(site);
    document.querySelector(".tapped")?.classList.remove("tapped");
    cell.classList.add("tapped");
    Object.assign(byId("measure"), { hidden: false, onclick: measure });
  });
  return cell;
});
shape("path", { d: data.outline, class: "outline" });
const marker = shape("circle", { r: 14 });

const alphabetical = [...names.keys()].sort((a, b) => names[a].localeCompare(names[b], undefined, { numeric: true }));
byId("reference").append(...alphabetical.map((site) => new Option(names[site], site)));
byId("item").append(...data.items.map((item, index) => new Option(item.name, index)));
byId("count").max = data.cuts.length;
byId("controls").addEventListener("input", () => show());
for (const link of document.querySelectorAll("[data-item]")) {
  link.addEventListener("click", () => show({ view: "item", item: data.items.findIndex((item) => item.name === link.dataset.item) }));
}
show({ reference: data.reference, count: data.count, item: data.item });
