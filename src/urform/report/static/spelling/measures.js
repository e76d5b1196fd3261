/** A measure's results. For a pair, spelling 0 is the old one and the others are its modern candidates. */
class Measure {
  constructor(given, { pairs, top }, colour) {
    Object.assign(this, { given, pairs, top, colour, name: given.name, ranks: given.ranks, shown: true });
  }

  spellings(pair) {
    return [this.pairs[pair][0], ...this.given.candidates[pair]];
  }

  distance(pair, from, to) {
    const [row, column] = [Math.max(from, to), Math.min(from, to)];
    return row === column ? 0 : this.given.thousandths[pair][(row * (row - 1)) / 2 + column] / 1000;
  }

  /** The numbers of the candidates, the nearest first. */
  order(pair) {
    return this.given.candidates[pair].map((_, index) => index + 1);
  }

  right(pair) {
    return this.given.candidates[pair].indexOf(this.pairs[pair][1]) + 1;
  }

  get mean() {
    return sum(this.ranks) / this.ranks.length;
  }

  get deviation() {
    const { mean } = this;
    return Math.sqrt(sum(this.ranks.map((rank) => (rank - mean) ** 2)) / this.ranks.length);
  }

  share(test) {
    return this.ranks.filter(test).length / this.ranks.length;
  }
}

const editName = (old, modern) => (!old ? `ins(${modern})` : !modern ? `del(${old})` : `repl(${old}→${modern})`);

/** A weighted edit distance whose costs can be changed. A gap is the empty string. */
class EditMeasure extends Measure {
  constructor(...values) {
    super(...values);
    this.reset();
  }

  reset() {
    this.costs = new Map();
    for (const edit of this.given.edits) this.#store(...edit);
    Object.assign(this, { changed: false, ranks: this.given.ranks });
  }

  #store(old, modern, cost) {
    this.costs.set(old, (this.costs.get(old) ?? new Map()).set(modern, cost));
  }

  cost(old, modern) {
    return this.costs.get(old)?.get(modern) ?? (old === modern ? 0 : this.given.other);
  }

  change(old, modern, cost) {
    this.#store(old, modern, cost);
    this.changed = true;
    this.ranks = this.ranks.map((rank, pair) => {
      const affected = this.pairs[pair][0].includes(old) && this.given.candidates[pair].some((w) => w.includes(modern));
      return affected ? Math.min(this.order(pair).indexOf(this.right(pair)), this.top) + 1 : rank;
    });
  }

  /** The least cost from each beginning of x to each beginning of y. */
  #table(x, y) {
    const added = y.map((letter) => this.cost("", letter));
    const table = [[0]];
    added.forEach((cost, j) => table[0].push(table[0][j] + cost));
    x.forEach((letter, i) => {
      const [above, lost] = [table[i], this.cost(letter, "")];
      const row = [above[0] + lost];
      y.forEach((other, j) =>
        row.push(Math.min(above[j] + this.cost(letter, other), above[j + 1] + lost, row[j] + added[j])),
      );
      table.push(row);
    });
    return table;
  }

  distance(pair, from, to) {
    const spellings = this.spellings(pair);
    return this.#table([...spellings[from]], [...spellings[to]])
      .at(-1)
      .at(-1);
  }

  order(pair) {
    if (!this.changed) return super.order(pair);
    const spellings = this.spellings(pair);
    const distances = spellings.map((_, index) => this.distance(pair, 0, index));
    return super.order(pair).sort((a, b) => distances[a] - distances[b] || (spellings[a] < spellings[b] ? -1 : 1));
  }

  /** The edits on the cheapest way from the old spelling to a candidate. */
  edits(pair, to) {
    const [x, y] = [0, to].map((index) => [...this.spellings(pair)[index]]);
    const [table, steps] = [this.#table(x, y), []];
    for (let [i, j] = [x.length, y.length]; i || j;) {
      if (i && j && table[i][j] === table[i - 1][j - 1] + this.cost(x[i - 1], y[j - 1])) steps.push([x[--i], y[--j]]);
      else if (i && table[i][j] === table[i - 1][j] + this.cost(x[i - 1], "")) steps.push([x[--i], ""]);
      else steps.push(["", y[--j]]);
    }
    return steps.reverse().filter((step) => step[0] !== step[1] || this.cost(...step));
  }

  /** The table that `--costs` reads. */
  text() {
    const rows = [...this.costs].flatMap(([old, costs]) =>
      [...costs].map(([modern, cost]) => [editName(old, modern), cost]),
    );
    rows.sort((a, b) => a[1] - b[1]);
    return [["EDIT", "COST"], ...rows, ["other", this.given.other]].map((row) => `${row.join("\t")}\n`).join("");
  }
}
