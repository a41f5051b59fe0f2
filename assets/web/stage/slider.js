// The big slider, with play, pause and speed. It changes the address only on release or pause.

import { element, prefersStillness, setAttribute, setText } from "../helpers/dom.js";
import { placeOn } from "../helpers/payload.js";
import { word } from "./state.js";
import { dragOnCanvas } from "./thumb.js";

const SPEEDS = [0.5, 1, 2, 4];
const MILLISECONDS_A_STOP = 450;

/** @param {string} stop */
const spelled = (stop) => (stop === "inf" ? "∞" : stop);

/**
 * @param {SliderSpec} spec
 * @param {import("./scope.js").Scope} scope
 * @returns {import("./controls.js").Control}
 */
export function buildSlider({ name, label, values, marked, autoplay, pace, names }, scope) {
  const last = values.length - 1;
  const labels = names ?? values.map(spelled);
  const range = element("input", { type: "range", min: 0, max: last, "aria-label": label });
  const shown = element("b", { class: "lab-round" });
  const play = element("button", { type: "button", class: "lab-play" });
  const speeds = SPEEDS.map((value) => element("option", { value }, `${value}×`));
  const speed = element("select", { "aria-label": word("speed") }, ...speeds);
  speed.value = "1";
  let timer = 0;
  let looping = autoplay && !prefersStillness();

  const place = () => placeOn(values, scope.value(name));

  /** @param {number} next */
  function playTo(next) {
    if (timer && !root.isConnected) return;
    scope.preview({ [name]: values[next] });
    if (next === last && !looping) return settle(last);
    const wait = (pace ?? MILLISECONDS_A_STOP) / Number(speed.value);
    scope.pace = wait;
    timer = setTimeout(() => playTo((place() + 1) % values.length), wait);
    refresh();
  }

  function halt() {
    clearTimeout(timer);
    [timer, looping, scope.pace] = [0, false, 0];
  }

  /** @param {number} at */
  function pass(at) {
    halt();
    scope.preview({ [name]: values[at] });
  }

  /** @param {number} at */
  function settle(at) {
    halt();
    scope.commit({ [name]: values[Math.max(0, Math.min(last, at))] });
  }

  /**
   * @param {string} key
   * @param {string} sign
   * @param {number} by
   */
  function stepButton(key, sign, by) {
    const attributes = { type: "button", class: "lab-step", "aria-label": word(key) };
    const button = element("button", attributes, sign);
    button.onclick = () => settle(place() + by);
    return button;
  }

  play.onclick = () => (timer ? settle(place()) : playTo((place() + 1) % values.length));
  range.oninput = () => pass(range.valueAsNumber);
  range.onchange = () => settle(range.valueAsNumber);
  dragOnCanvas(range, pass, settle);
  range.onkeydown = (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    play.click();
  };

  const marks = values.map((stop, i) =>
    element(
      "i",
      { style: `left:${(100 * i) / (last || 1)}%` },
      marked.includes(stop) ? labels[i] : "",
    ),
  );
  const root = element(
    "div",
    { class: "lab-slider" },
    play,
    element("div", { class: "lab-reading" }, element("span", { class: "lab-label" }, label), shown),
    element(
      "div",
      { class: "lab-track" },
      element("div", {}, range),
      element("div", { class: "lab-marks", "aria-hidden": "true" }, ...marks),
    ),
    stepButton("back", "‹", -1),
    stepButton("forward", "›", 1),
    speed,
  );

  function refresh() {
    const at = place();
    if (range.valueAsNumber !== at) range.value = String(at);
    setAttribute(range, "aria-valuetext", labels[at]);
    setText(shown, labels[at]);
    setAttribute(play, "aria-label", word(timer ? "pause" : "play"));
    play.classList.toggle("lab-playing", timer !== 0);
  }

  if (looping) timer = setTimeout(() => playTo(place() + 1), MILLISECONDS_A_STOP);
  return { root, refresh };
}
