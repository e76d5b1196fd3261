const roleOf = (measure, pair, index) => (index === 0 ? "old" : index === measure.right(pair) ? "right" : "");

function spellingCell(tag, measure, pair, index, ...before) {
  return h(tag, { class: roleOf(measure, pair, index) }, ...before, measure.spellings(pair)[index]);
}

function drawScores(measures, precisionAt, redraw) {
  const names = ["Mean", "SD", ...precisionAt.map((n) => `P@${n}`)];
  const rows = measures.map((measure) => {
    const onchange = (event) => {
      measure.shown = event.target.checked;
      redraw();
    };
    const box = h("input", { type: "checkbox", onchange, ...(measure.shown && { checked: "" }) });
    const swatch = h("span", { class: "swatch", style: { background: measure.colour } });
    const label = h("label", {}, box, swatch, measure.name + (measure.changed ? ", changed" : ""));
    const shares = precisionAt.map((n) => (100 * measure.share((rank) => rank <= n)).toFixed(1));
    const scores = [measure.mean.toFixed(2), measure.deviation.toFixed(2), ...shares];
    return h("tr", {}, h("th", {}, label), ...scores.map((score) => numberCell(score)));
  });
  fillTable("scores", [h("th", {}, "Measure"), ...names.map((name) => numberCell(name, "th"))], rows);
}

function drawRanking(measure, pairs, current, choose) {
  const places = Array.from({ length: measure.top }, (_, index) => `${index + 1}`);
  const rows = pairs.map((pair) => {
    const nearest = measure.order(pair).slice(0, measure.top);
    return h(
      "tr",
      { "aria-current": pair === current, ...choosable(`pair-${pair}`, () => choose(pair)) },
      ...[0, measure.right(pair)].map((index) => spellingCell("td", measure, pair, index)),
      h("td", {}, measure.ranks[pair] > measure.top ? `>${measure.top}` : `${measure.ranks[pair]}`),
      ...nearest.map((index) => spellingCell("td", measure, pair, index)),
    );
  });
  fillTable(
    "ranking",
    ["Old", "Modern", "Rank", ...places].map((name) => h("th", {}, name)),
    rows,
  );
}

function drawMatrix(measure, pair, indices) {
  const heading = (index) => spellingCell("th", measure, pair, index);
  const cells = (from) => indices.map((to) => h("td", {}, measure.distance(pair, from, to).toFixed(3)));
  const rows = indices.map((from) => h("tr", {}, heading(from), ...cells(from)));
  fillTable("matrix", [h("th"), ...indices.map(heading)], rows);
}

/** A column per candidate and a row per edit. An edit keeps its row when a change makes it too dear to be used. */
function drawCosts(measure, pair, indices, change, moveLeft) {
  const listed = new Set();
  const headings = indices.map((index, place) => {
    const label = `Move ${measure.spellings(pair)[index]} left`;
    const mover = h("button", { "aria-label": label, title: label, onclick: () => moveLeft(index) }, "‹");
    return spellingCell("th", measure, pair, index, ...(place ? [mover] : []));
  });
  fillTable("costs", [h("th", {}, "Edit"), h("th", {}, "Cost"), ...headings], []);
  const [body, values] = [byId("costs").tBodies[0], []];
  const addRow = (name, field, cellsOf) => {
    const cells = indices.map(() => h("td"));
    body.append(h("tr", {}, h("th", {}, name), h("td", {}, field), ...cells));
    values.push((edits) =>
      cellsOf(edits).forEach((value, place) => (cells[place].textContent = value?.toFixed(3) ?? "")),
    );
  };
  // The fields stay in place while a cost is typed, so that only the figures around them change.
  const refresh = () => {
    const edits = indices.map((index) => measure.edits(pair, index));
    for (const edit of edits.flat()) if (!listed.has(editName(...edit))) addEdit(editName(...edit), edit);
    for (const fill of values) fill(edits);
  };
  const addEdit = (name, edit) => {
    const oninput = ({ target }) => {
      if (!target.checkValidity()) return;
      change(edit, target.valueAsNumber);
      refresh();
    };
    const limits = { type: "number", min: 0, max: 1000, step: "any", required: "" };
    const field = h("input", { ...limits, value: measure.cost(...edit), "aria-label": name, oninput });
    const times = (edits) => edits.filter((own) => editName(...own) === name).length;
    listed.add(name);
    addRow(name, field, (all) => all.map((edits) => (times(edits) ? times(edits) * measure.cost(...edit) : null)));
  };
  addRow("Distance", "", () => indices.map((index) => measure.distance(pair, 0, index)));
  refresh();
}
