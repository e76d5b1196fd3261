const [MOST_ROUNDS, TOLERANCE] = [500, 1e-7];

/** Points in the plane whose distances follow a symmetric matrix, by SMACOF from `start` or from a grid. */
function smacof(matrix, start) {
  const side = Math.ceil(Math.sqrt(matrix.length));
  // Alternate rows are shifted, since points that start on one line would never leave it.
  let points = start ?? matrix.map((_, i) => [(i % side) + (Math.floor(i / side) % 2) / 2, Math.floor(i / side)]);
  let misfit = Infinity;
  for (let round = 0; ; round++) {
    const spans = points.map((p) => points.map((q) => Math.hypot(p[0] - q[0], p[1] - q[1])));
    const previous = misfit;
    misfit = sum(spans.flatMap((row, i) => row.map((span, j) => (span - matrix[i][j]) ** 2)));
    if (round === MOST_ROUNDS || misfit >= previous * (1 - TOLERANCE)) break;
    const pull = (i, axis) =>
      points.map((q, j) => spans[i][j] && (matrix[i][j] / spans[i][j]) * (points[i][axis] - q[axis]));
    points = points.map((_, i) => [0, 1].map((axis) => sum(pull(i, axis)) / points.length));
  }
  return { points, stress: Math.sqrt(misfit / (sum(matrix.flat().map((distance) => distance ** 2)) || Infinity)) };
}
