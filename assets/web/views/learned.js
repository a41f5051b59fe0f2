// Weight matrices side by side, with a colour for each entry.

import { Surface } from "./canvas.js";
import { numeral } from "./numerals.js";
import { shadeOf } from "../helpers/theme.js";

/**
 * @typedef {{name: string, rows: string, values: Tensor}} Weight `rows` says what a row stands for.
 * @typedef {ViewSpec & {matrices: Weight[], largest: number, note: string}} WeightsSpec
 */

const [TOP, BOTTOM, GAP, LARGEST_CELL] = [18, 22, 14, 16];

/** @type {(weight: Weight) => Sheet} */
function sheetOf({ name, rows, values: { data, shape } }) {
  const columns = Array.from({ length: shape[1] }, (_, j) => j);
  return {
    name,
    columns: [rows, ...columns.map((j) => String(j + 1))],
    count: shape[0],
    row: (i) => [String(i + 1), ...columns.map((j) => numeral(data[i * shape[1] + j]))],
  };
}

/** @type {ViewFactory<WeightsSpec>} */
export function learned(body, host) {
  const surface = new Surface(body, host);
  return ({ title = "", matrices, largest, note }) => {
    const context = surface.clear(`${title} ${note}`);
    const { muted, ink, diverging } = host.theme;
    const { width, height } = surface;
    host.tabulate(() => matrices.map(sheetOf));
    if (!matrices.length)
      return surface.text(note, width / 2, height / 2, { colour: muted, room: width });

    const room = (width - GAP * (matrices.length - 1)) / matrices.length;
    matrices.forEach(({ name, values: { data, shape } }, place) => {
      const [left, [rows, columns]] = [place * (room + GAP), shape];
      const across = Math.min(LARGEST_CELL, room / columns);
      const down = Math.min(LARGEST_CELL, (height - TOP - BOTTOM) / rows);
      surface.text(name, left, 8, { colour: ink, align: "left", room });
      data.forEach((value, k) => {
        const [x, y] = [left + (k % columns) * across, TOP + Math.floor(k / columns) * down];
        context.fillStyle = diverging[shadeOf(0.5 + value / (2 * largest))].fill;
        context.fillRect(Math.round(x), Math.round(y), Math.ceil(across), Math.ceil(down));
      });
    });
    surface.colourBar(diverging, ["", numeral(-largest), numeral(largest)], muted);
  };
}
