// A network from features to prediction. Each step is a button that shows its result as shades.

import { element, setAttribute } from "../helpers/dom.js";
import { extent } from "./nodes.js";
import { mixed, shadeOf } from "../helpers/theme.js";

/**
 * @typedef {{name: string, mathml: string, does: string, symbol: string, size: string,
 *   result: Tensor, ofClasses: boolean}} Step
 * @typedef {ViewSpec & {steps: Step[], picks: string, followed: number}} NetworkSpec
 */

/**
 * One pixel for each number.
 * @param {Step} step
 * @param {Host["theme"]} theme
 */
function shades({ result, ofClasses }, theme) {
  const [height, width] = result.shape;
  const canvas = element("canvas", { width, height, "aria-hidden": "true" });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [low, high] = extent(result);
  result.data.forEach((value, i) => {
    const column = i % width;
    const signed = theme.diverging[shadeOf(0.5 + value / (2 * Math.max(-low, high)))].fill;
    context.fillStyle = ofClasses
      ? mixed(theme.grid, theme.series[column], value)
      : value
        ? signed
        : theme.grid;
    context.fillRect(column, Math.floor(i / width), 1, 1);
  });
  return canvas;
}

/** @type {ViewFactory<NetworkSpec>} */
export function network(body, host) {
  /** @type {unknown[]} */
  let builtFor = [];

  /** @type {(step: Step, spec: NetworkSpec) => HTMLElement} */
  function buttonOf(step, { picks, followed }) {
    const [sign, [rows, columns]] = [element("span"), step.result.shape];
    sign.innerHTML = step.mathml;
    const style = `--columns: ${columns}; --rows: ${rows}; --followed: ${followed}`;
    const button = element(
      "button",
      { type: "button", class: "lab-network-step", "data-symbol": step.symbol, style },
      sign,
      element("small", {}, step.does),
      element("div", { class: "lab-shades" }, shades(step, host.theme)),
      element("small", {}, step.size),
    );
    button.onclick = () => host.scope.commit({ [picks]: step.name });
    return button;
  }

  return (spec) => {
    const needs = [spec.steps, host.theme];
    if (needs.some((need, i) => need !== builtFor[i])) {
      body.replaceChildren(...spec.steps.map((step) => buttonOf(step, spec)));
    }
    builtFor = needs;
    spec.steps.forEach(({ name }, i) => {
      const isHere = name === host.value(spec.picks);
      setAttribute(body.children[i], "aria-pressed", String(isHere));
    });
  };
}
