const CHART = { left: 42, right: 756, top: 8, bottom: 222, foot: 288 };

/** Each shown measure's bars side by side at every rank. `chosen` is the measure and ranks in the ranking table. */
function drawHistogram(measures, top, chosen, choose) {
  const shown = measures.filter((measure) => measure.shown);
  const ranks = Array.from({ length: top + 1 }, (_, index) => index + 1);
  const slot = (CHART.right - CHART.left) / ranks.length;
  const width = (0.86 * slot) / shown.length;
  const highest = Math.max(0.1, ...shown.flatMap((m) => ranks.map((rank) => m.share((own) => own === rank))));
  const x = (rank) => CHART.left + (Math.min(Math.max(rank, 0.5), top + 1.5) - 0.5) * slot;
  const y = (share) => CHART.bottom - (share / highest) * (CHART.bottom - CHART.top);
  const rankName = (rank) => (rank > top ? `>${top}` : `${rank}`);
  const parts = ranks.map((rank) =>
    svg("text", { x: x(rank), y: CHART.bottom + 15, "text-anchor": "middle" }, rankName(rank)),
  );
  for (let percent = 0; percent <= 100 * highest; percent += highest > 0.6 ? 20 : 10) {
    const level = y(percent / 100);
    parts.push(svg("line", { class: "grid", x1: CHART.left, x2: CHART.right, y1: level, y2: level }));
    parts.push(svg("text", { x: CHART.left - 6, y: level + 4, "text-anchor": "end" }, `${percent}%`));
  }
  shown.forEach((measure, place) => {
    const fill = measure.colour;
    for (const rank of ranks) {
      const count = measure.ranks.filter((own) => own === rank).length;
      const [left, level] = [x(rank) + (place - shown.length / 2) * width, y(count / measure.ranks.length)];
      const label = `${measure.name}, rank ${rankName(rank)}: ${count}`;
      const pressed = chosen?.measure === measure && chosen.from <= rank && rank <= chosen.to;
      const choosing = choosable(`bar-${place}-${rank}`, (event) => choose(measure, rank, event.shiftKey));
      parts.push(
        svg(
          "g",
          { class: "bar", role: "button", "aria-label": label, "aria-pressed": pressed, ...choosing },
          svg("title", {}, label),
          svg("rect", { class: "reach", x: left, width, y: CHART.top, height: CHART.bottom - CHART.top }),
          svg("rect", { fill, x: left, width, y: level, height: CHART.bottom - level }),
        ),
      );
    }
    const { mean, deviation } = measure;
    const level = CHART.bottom + 26 + (place * (CHART.foot - CHART.bottom - 26)) / shown.length;
    parts.push(
      svg("line", { stroke: fill, x1: x(mean - deviation), x2: x(mean + deviation), y1: level, y2: level }),
    );
    parts.push(svg("circle", { fill, cx: x(mean), cy: level, r: 3.5 }));
  });
  byId("histogram").replaceChildren(...parts);
}
