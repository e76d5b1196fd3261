const data = JSON.parse(byId("data").textContent);
const measures = data.measures.map(
  (given, index) => new (given.edits ? EditMeasure : Measure)(given, data, data.colours[index % data.colours.length]),
);
const FIRST_SELECTED = 5;

/** The bars chosen: their `measure`, the ranks `from` and `to`, and the `pairs` that had those ranks. */
let bars = null;
/** The `pair` chosen: its spellings `present` in the plot, their `points`, those `selected`, and the cut-offs. */
let detail = null;

const plot = new Plot(select, (index) => {
  select(
    detail.selected.includes(index) ? detail.selected.filter((own) => own !== index) : [...detail.selected, index],
  );
});

function chooseBar(measure, rank, extend) {
  const ends = extend && bars?.measure === measure ? [bars.from, bars.to, rank] : [rank];
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  const pairs = measure.ranks.flatMap((own, pair) => (from <= own && own <= to ? [pair] : []));
  [bars, detail] = [{ measure, from, to, pairs }, null];
  const [first, last] = [from, to].map((end) => (end > data.top ? `over ${data.top}` : end));
  const count = `${pairs.length} spelling${pairs.length === 1 ? "" : "s"}`;
  byId("ranking-title").textContent = `${measure.name}, rank ${from === to ? first : `${first} to ${last}`}: ${count}`;
  [byId("ranking-view").hidden, byId("detail").hidden] = [false, true];
  drawOverview();
  byId("ranking-box").scrollTop = 0;
  byId("ranking-view").scrollIntoView({ block: "nearest" });
}

function choosePair(pair) {
  const { measure } = bars;
  const [order, right] = [measure.order(pair), measure.right(pair)];
  const nearest = (count) => [...new Set([0, ...order.slice(0, count), right])];
  detail = {
    pair,
    present: nearest(data.top),
    selected: nearest(FIRST_SELECTED),
    points: new Map(),
    low: 0,
    high: Infinity,
  };
  byId("plot-title").textContent = `Around ${data.pairs[pair][0]}`;
  [byId("detail").hidden, byId("editor").hidden] = [false, !(measure instanceof EditMeasure)];
  for (const row of byId("ranking").tBodies[0].rows)
    row.setAttribute("aria-current", row.dataset.key === `pair-${pair}`);
  plot.resetZoom();
  drawDetail();
  byId("detail").scrollIntoView({ block: "nearest" });
}

function select(indices) {
  detail.selected = indices;
  drawDetail();
}

const distanceTo = (index) => bars.measure.distance(detail.pair, 0, index);
const passesCutOffs = (index) => index === 0 || (detail.low <= distanceTo(index) && distanceTo(index) <= detail.high);

function drawOverview() {
  const histogram = () => drawHistogram(measures, data.top, bars, chooseBar);
  histogram();
  drawScores(measures, data.precisionAt, histogram);
  byId("estimate").hidden = !measures.some((measure) => measure.changed);
  if (bars) drawRanking(bars.measure, bars.pairs, detail?.pair, choosePair);
}

function drawDetail() {
  drawDistances();
  const { measure } = bars;
  if (!(measure instanceof EditMeasure)) return;
  const columns = detail.selected.filter((index) => index && passesCutOffs(index));
  const change = (edit, cost) => {
    measure.change(...edit, cost);
    drawOverview();
    drawDistances();
  };
  drawCosts(measure, detail.pair, columns, change, (index) => {
    const other = columns[columns.indexOf(index) - 1];
    select(detail.selected.map((own) => (own === index ? other : own === other ? index : own)));
  });
}

/** The plot starts from its last points, so that a changed cost moves the words and does not shuffle them. */
function drawDistances() {
  const [{ measure }, { pair, present }] = [bars, detail];
  const mean = (a, b) => (measure.distance(pair, a, b) + measure.distance(pair, b, a)) / 2;
  const start = present.every((index) => detail.points.has(index))
    ? present.map((index) => detail.points.get(index))
    : null;
  const { points, stress } = smacof(
    present.map((a) => present.map((b) => mean(a, b))),
    start,
  );
  detail.points = new Map(present.map((index, place) => [index, points[place]]));
  const words = present.filter(passesCutOffs).map((index) => ({
    index,
    text: measure.spellings(pair)[index],
    role: roleOf(measure, pair, index),
    distance: distanceTo(index),
    selected: detail.selected.includes(index),
    point: detail.points.get(index),
  }));
  plot.draw(words);
  byId("stress").textContent = `Stress ${stress.toFixed(2)}`;
  drawMatrix(measure, pair, detail.selected.filter(passesCutOffs));
  const farthest = Math.ceil(100 * Math.max(...present.map(distanceTo))) / 100;
  for (const end of ["low", "high"]) {
    for (const field of [byId(`${end}-slider`), byId(end)]) {
      if (field.type === "range") field.max = farthest;
      if (field !== document.activeElement) field.value = Number(Math.min(detail[end], farthest).toFixed(2));
    }
  }
}

for (const [end, open] of [
  ["low", 0],
  ["high", Infinity],
]) {
  for (const field of [byId(`${end}-slider`), byId(end)]) {
    field.addEventListener("input", () => {
      detail[end] = field.value === "" ? open : field.valueAsNumber;
      drawDetail();
    });
  }
}
byId("invert").addEventListener("click", () =>
  select(detail.present.filter((index) => !detail.selected.includes(index))),
);
byId("remove").addEventListener("click", () => {
  detail.present = detail.present.filter((index) => index === 0 || detail.selected.includes(index));
  drawDetail();
});
byId("restore").addEventListener("click", () => choosePair(detail.pair));
byId("reset").addEventListener("click", () => {
  bars.measure.reset();
  drawOverview();
  drawDetail();
});
byId("save").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([bars.measure.text()], { type: "text/tab-separated-values" }));
  h("a", { href, download: "costs.tsv" }).click();
  bars.measure.saved = bars.measure.text();
});
window.addEventListener("beforeunload", (event) => {
  if (measures.some((measure) => measure.changed && measure.saved !== measure.text())) event.preventDefault();
});
drawOverview();
