const FRAME = { width: 520, height: 380, margin: [60, 26], leastDrag: 4 };

/** The map of spellings, with its lasso and zoom. It reports choices, and keeps only where things are drawn. */
class Plot {
  constructor(select, toggle) {
    Object.assign(this, { svg: byId("plot"), toggle, words: [], lasso: null });
    this.resetZoom();
    this.svg.addEventListener("pointerdown", (event) => (this.lasso = [this.#at(event)]));
    window.addEventListener("pointermove", (event) => this.#extend(this.#at(event)));
    window.addEventListener("pointerup", () => {
      const { lasso } = this;
      this.lasso = null;
      if (lasso?.length > 2) select(this.words.filter((w) => encloses(lasso, this.#place(w))).map((w) => w.index));
      else if (lasso?.length > 1) this.#paint();
    });
    this.svg.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
  }

  resetZoom() {
    Object.assign(this, { zoom: 1, shift: [0, 0] });
  }

  /** Each word has `index`, `text`, `role`, `distance`, `selected` and `point`. */
  draw(words) {
    const bounds = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...words.map((w) => w.point[axis]))));
    const size = [FRAME.width, FRAME.height];
    const scale = Math.min(
      ...bounds.map(([low, high], axis) => (size[axis] - 2 * FRAME.margin[axis]) / (high - low || 1e-9)),
    );
    const fitted = (point) =>
      bounds.map(([low, high], axis) => size[axis] / 2 + (point[axis] - (low + high) / 2) * scale);
    this.words = words.map((word) => ({ ...word, point: fitted(word.point) }));
    this.#paint();
  }

  #place(word) {
    return word.point.map((value, axis) => value * this.zoom + this.shift[axis]);
  }

  #paint() {
    const labels = [];
    const marks = this.words.map((word) => {
      const [x, y] = this.#place(word);
      const half = 4 * word.text.length;
      const isFree = (level) =>
        labels.every((l) => Math.abs(l.x - x) > l.half + half || Math.abs(l.level - level) > 13);
      const level = [-8, 17, -22, 31].map((offset) => y + offset).find(isFree) ?? y - 8;
      labels.push({ x, level, half });
      const choosing = choosable(`word-${word.index}`, () => this.toggle(word.index));
      return svg(
        "g",
        {
          class: `word ${word.role}`,
          role: "button",
          "aria-label": word.text,
          "aria-pressed": word.selected,
          ...choosing,
        },
        svg("title", {}, `distance ${word.distance.toFixed(3)}`),
        svg("circle", { cx: x, cy: y, r: 4 }),
        svg("text", { x, y: level, "text-anchor": "middle" }, word.text),
      );
    });
    this.outline = svg("polygon", { class: "lasso" });
    this.svg.replaceChildren(this.outline, ...marks);
  }

  #at(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return [x, y];
  }

  #extend(point) {
    const last = this.lasso?.at(-1);
    if (!last || Math.hypot(point[0] - last[0], point[1] - last[1]) < FRAME.leastDrag) return;
    this.lasso.push(point);
    this.outline.setAttribute("points", this.lasso.join(" "));
  }

  #zoom(event) {
    const zoom = Math.min(Math.max(this.zoom * Math.exp(-event.deltaY / 400), 1), 30);
    if (zoom === this.zoom) return;
    event.preventDefault();
    this.shift = this.#at(event).map((value, axis) => value - ((value - this.shift[axis]) * zoom) / this.zoom);
    this.zoom = zoom;
    if (zoom === 1) this.resetZoom();
    this.#paint();
  }
}

/** Whether a ray from the point crosses the polygon's edge an odd number of times. */
function encloses(polygon, [x, y]) {
  const crossed = polygon.filter(([ax, ay], index) => {
    const [bx, by] = polygon.at(index - 1);
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossed.length % 2 === 1;
}
