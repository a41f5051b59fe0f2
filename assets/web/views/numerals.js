// Numbers as a student would write them.

/** @param {number} power */
export const superscript = (power) =>
  [...String(power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");

/**
 * value · 10^power: two decimals for everyday sizes, otherwise three significant digits.
 * @param {number} value
 * @param {number} power
 * @param {number} noise Smaller values are rounding error, and are written as 0.
 */
export function numeral(value, power = 0, noise = 1e-12) {
  if (Math.abs(value) <= noise) return "0";
  const size = Math.log10(Math.abs(value)) + power;
  let text;
  if (size < -3 || size >= 4) {
    const [mantissa, exponent] = value.toExponential(size < 0 ? 1 : 2).split("e");
    text = `${mantissa}×10${superscript(Number(exponent) + power)}`;
  } else {
    const plain = value * 10 ** power;
    text = Number.isInteger(plain) ? String(plain) : plain.toFixed(size < -2 ? 3 : 2);
  }
  return text.replace("-", "−");
}

/**
 * Row `node` of a feature matrix.
 * @param {Scaled} frame
 * @param {number} node
 */
export function rowNumerals({ values, power }, node) {
  const width = values.shape[1] ?? 1;
  const row = [...values.data.subarray(node * width, (node + 1) * width)];
  const text = row.map((value) => numeral(value, power)).join(", ");
  return width > 1 ? `(${text})` : text;
}

/**
 * Round values for an axis, with labels that have just enough digits to differ.
 * @param {Range2} range
 * @param {number} wanted
 */
export function ticks(range, wanted) {
  const [low, high] = [Math.min(...range), Math.max(...range)];
  const rough = (high - low) / wanted;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const places = Math.min(8, Math.max(0, -Math.floor(Math.log10(step) + 1e-9)));
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => {
    const at = (first + i) * step;
    return { at, label: at.toFixed(places).replace("-", "−") };
  });
}
