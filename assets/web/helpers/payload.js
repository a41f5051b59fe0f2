// Reads what gcn_lab/views/payload.py writes.

/**
 * @param {ArrayBuffer} buffer
 * @returns {Payload}
 */
export function decode(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(header, (_key, value) => {
    if (value?.$tensor === undefined) return value;
    const Numbers = value.real ? Float32Array : Int32Array;
    const data = new Numbers(buffer, 4 + length + value.$tensor, product(value.shape));
    return { data, shape: value.shape };
  });
}

/** @param {number[]} shape */
const product = (shape) => shape.reduce((total, size) => total * size, 1);

/**
 * @param {Tensor} tensor
 * @param {number} index
 * @returns {Tensor}
 */
export function slice({ data, shape }, index) {
  const size = product(shape.slice(1));
  return { data: data.subarray(index * size, (index + 1) * size), shape: shape.slice(1) };
}

/** @type {WeakSet<object>} The parts of payloads in which nothing varies. */
const constant = new WeakSet();

/**
 * `value` with everything that varies along an axis replaced by its current frame.
 * A part in which nothing varies is the same object in every frame.
 * @param {any} value
 * @param {(axis: string) => number} position
 * @param {unknown[]} fixed
 * @returns {any}
 */
export function currentFrame(value, position, fixed) {
  if (value === null || typeof value !== "object" || constant.has(value)) return value;
  if (ArrayBuffer.isView(value.data)) return value;
  if (value.$fixed !== undefined) return fixed[value.$fixed];
  if (value.$by !== undefined) {
    const index = position(value.$by);
    if (!Array.isArray(value.frames)) return slice(value.frames, index);
    return currentFrame(value.frames[index], position, fixed);
  }
  let frame = value;
  for (const key of Object.keys(value)) {
    const item = currentFrame(value[key], position, fixed);
    if (item === value[key]) continue;
    if (frame === value) frame = Array.isArray(value) ? [...value] : { ...value };
    frame[key] = item;
  }
  if (frame === value) constant.add(value);
  return frame;
}

/**
 * Whether two frames, or parts of frames, hold the same.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function alike(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || a.constructor !== b.constructor) return false;
  if (a.length !== undefined) {
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !alike(a[i], b[i])) return false;
    return a.length === b.length;
  }
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => alike(a[key], b[key]));
}

/**
 * Where `value` stands on an axis. A number that is not on it takes the nearest place.
 * @param {string[]} values
 * @param {string} value
 */
export function placeOn(values, value) {
  if (values.includes(value)) return values.indexOf(value);
  if (value === "inf") return values.length - 1;
  const gaps = values.map((other) => Math.abs(Number(other) - Number(value)) || Infinity);
  return gaps.indexOf(Math.min(...gaps));
}

/** @type {(drawing: Drawing, node: number) => string} */
export const nameOf = ({ names, numbers }, node) => names?.[node] ?? String(numbers.data[node]);
