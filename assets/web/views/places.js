// Where a graph's nodes go in a picture of a given size. No two of them overlap.

import { shelve } from "./shelves.js";

/** @typedef {ReturnType<typeof layOut> & {named?: import("./labels.js").Box[]}} Layout */

const LEGEND_HEIGHT = 22;
export const FEW_NODES = 20;
export const CROWDED = 400;
const MOST_PASSES = 150;

/**
 * @param {Drawing} drawing
 * @param {number} width
 * @param {number} height
 */
export function layOut({ positions, edges, components }, width, height) {
  const count = positions.shape[0];
  const room = Math.min(width, 1.3 * height) / Math.sqrt(count);
  const radius = Math.max(1.5, Math.min(15, room / (count > 100 ? 5 : count > 40 ? 7 : 6.5)));
  const margin = count <= FEW_NODES ? radius + 26 : radius + 8;
  const tagRoom = count <= FEW_NODES ? Math.max(0, Math.min(40, width - 230)) : 0;
  const box = [width - 2 * margin - tagRoom, height - LEGEND_HEIGHT - 2 * margin].map((side) =>
    Math.max(side, 1),
  );
  const ranges = [0, 1].map((axis) => {
    const along = positions.data.filter((_, i) => i % 2 === axis);
    return [Math.min(...along), Math.max(...along)];
  });
  const fits = ranges.map(([low, high], axis) => box[axis] / (high - low || 1e-9));
  const stretch = width < 200 ? 2 : 1.25; // four pictures side by side on a slide
  const scales = fits.map((fit) => Math.min(fit, stretch * Math.min(...fits)));
  const middle = [width / 2, margin + box[1] / 2];
  const xy = Float32Array.from(positions.data, (at, i) => {
    const axis = i % 2;
    const offset = (at - (ranges[axis][0] + ranges[axis][1]) / 2) * scales[axis];
    return middle[axis] + (axis ? -offset : offset);
  });
  const apart = radius * (count <= FEW_NODES ? 3.2 : count <= 100 ? 2.7 : 2.1);
  if (components && isCramped(xy, edges, 1.25 * apart))
    shelve(xy, components, { gap: 1.3 * apart, middle, box });
  if (count <= CROWDED) pushApart(xy, apart, middle, box);
  return { xy, radius, count, away: count <= FEW_NODES ? openSides(xy, edges) : [] };
}

/** @type {(xy: Float32Array, edges: Tensor, wanted: number) => boolean} */
function isCramped(xy, { data }, wanted) {
  const short = data.filter((node, i) => {
    const other = data[i ^ 1];
    return Math.hypot(xy[2 * node] - xy[2 * other], xy[2 * node + 1] - xy[2 * other + 1]) < wanted;
  });
  return short.length > data.length / 2;
}

/**
 * @param {Float32Array} xy
 * @param {number} apart The least distance between two nodes, where the box has room for it.
 * @param {number[]} middle
 * @param {number[]} box
 */
function pushApart(xy, apart, middle, box) {
  const passes = Math.min(MOST_PASSES, 2e7 / xy.length ** 2);
  for (let pass = 0, moved = true; moved && pass < passes; pass++) {
    moved = false;
    for (let i = 0; i < xy.length; i += 2) {
      for (let j = 0; j < i; j += 2) {
        const dx = xy[i] - xy[j];
        const dy = xy[i + 1] - xy[j + 1];
        if (dx * dx + dy * dy >= (apart - 0.3) ** 2) continue;
        const distance = Math.hypot(dx, dy);
        const angle = distance ? Math.atan2(dy, dx) : i + j;
        const push = [Math.cos(angle), Math.sin(angle)].map(
          (part) => (part * (apart - distance)) / 2,
        );
        push.forEach((step, axis) => {
          const [low, high] = [middle[axis] - box[axis] / 2, middle[axis] + box[axis] / 2];
          xy[i + axis] = Math.max(low, Math.min(high, xy[i + axis] + step));
          xy[j + axis] = Math.max(low, Math.min(high, xy[j + axis] - step));
        });
        moved = true;
      }
    }
  }
}

/**
 * For each node, the direction with the most room between its edges: labels and loops go there.
 * @param {Float32Array} xy
 * @param {Tensor} edges
 */
function openSides(xy, { data }) {
  /** @type {number[][]} */
  const angles = Array.from({ length: xy.length / 2 }, () => []);
  data.forEach((node, i) => {
    const other = data[i ^ 1];
    angles[node].push(
      Math.atan2(xy[2 * other + 1] - xy[2 * node + 1], xy[2 * other] - xy[2 * node]),
    );
  });
  return angles.map((around) => {
    around.sort((a, b) => a - b);
    const gaps = around.map((angle, i) => (around[i + 1] ?? around[0] + 2 * Math.PI) - angle);
    const widest = gaps.indexOf(Math.max(...gaps));
    const angle = widest < 0 ? -Math.PI / 2 : around[widest] + gaps[widest] / 2;
    return [Math.cos(angle), Math.sin(angle)];
  });
}
