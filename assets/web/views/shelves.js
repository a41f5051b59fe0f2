// A graph's components set side by side in rows, as large as the picture allows.

/** @typedef {{nodes: number[], low: number[], size: number[]}} Piece */

/**
 * @param {Float32Array} xy
 * @param {Tensor} components
 * @returns {Piece[]} The tallest first.
 */
function piecesOf(xy, { data }) {
  const pieces = [...new Set(data)].map((component) => {
    const nodes = [...data.keys()].filter((node) => data[node] === component);
    const along = [0, 1].map((axis) => nodes.map((node) => xy[2 * node + axis]));
    const low = along.map((values) => Math.min(...values));
    return { nodes, low, size: along.map((values, axis) => Math.max(...values) - low[axis]) };
  });
  return pieces.sort((a, b) => b.size[1] - a.size[1]);
}

/**
 * @param {Piece[]} pieces
 * @param {number} scale
 * @param {number} gap
 * @param {number} width
 */
function rowsOf(pieces, scale, gap, width) {
  /** @type {{pieces: Piece[], width: number, height: number}[]} */
  const rows = [];
  for (const piece of pieces) {
    const [across, down] = piece.size.map((side) => scale * side);
    const row = rows.find((row) => row.width + gap + across <= width);
    if (row) [row.pieces, row.width] = [[...row.pieces, piece], row.width + gap + across];
    else rows.push({ pieces: [piece], width: across, height: down });
  }
  return { rows, height: rows.reduce((sum, row) => sum + row.height + gap, -gap) };
}

/**
 * Moves the nodes, if that lets the components be drawn clearly larger.
 * @param {Float32Array} xy
 * @param {Tensor} components
 * @param {{gap: number, middle: number[], box: number[]}} room
 */
export function shelve(xy, components, { gap, middle, box }) {
  const pieces = piecesOf(xy, components);
  for (let scale = 3; scale > 1.15; scale *= 0.97) {
    const { rows, height } = rowsOf(pieces, scale, gap, box[0]);
    if (height > box[1] || rows.some(({ width }) => width > box[0])) continue;
    let top = middle[1] - height / 2;
    for (const row of rows) {
      let left = middle[0] - row.width / 2;
      for (const { nodes, low, size } of row.pieces) {
        const corner = [left, top + (row.height - scale * size[1]) / 2];
        for (const node of nodes) {
          xy.set(
            corner.map((at, axis) => at + scale * (xy[2 * node + axis] - low[axis])),
            2 * node,
          );
        }
        left += scale * size[0] + gap;
      }
      top += row.height + gap;
    }
    return;
  }
}
