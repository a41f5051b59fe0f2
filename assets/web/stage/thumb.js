// While the mouse holds a slider, a canvas stands in for it. Moving the browser's own thumb would
// have the page laid out and painted again in every frame. Keys and fingers move the real one.

import { element, pixelRatio } from "../helpers/dom.js";

const [RADIUS, RIM, RAIL] = [10, 3, 4]; // as in controls.css
const MOVING_KEY = /^(Arrow|Page|Home|End)/;

/**
 * @param {HTMLInputElement} range
 * @param {(stop: number) => void} moved
 * @param {(stop: number) => void} released
 */
export function dragOnCanvas(range, moved, released) {
  range.onpointerdown = (press) => {
    if (press.button || press.pointerType !== "mouse") return;
    press.preventDefault();
    range.focus({ preventScroll: true, focusVisible: false });
    const [{ left, width }, last] = [range.getBoundingClientRect(), Number(range.max)];
    const radius = (RADIUS * width) / range.clientWidth; // a slide is shown enlarged
    const { canvas, draw } = standIn(range);
    let stop = -1;

    /** @param {PointerEvent} event */
    function follow({ clientX }) {
      const share = Math.max(0, Math.min(1, (clientX - left - radius) / (width - 2 * radius)));
      const nearest = Math.round(share * last);
      if (nearest === stop) return;
      stop = nearest;
      draw(stop / (last || 1));
      moved(stop);
    }

    /** @param {KeyboardEvent} event */
    const holdStill = (event) => MOVING_KEY.test(event.key) && event.preventDefault();

    function release() {
      range.removeEventListener("keydown", holdStill);
      removeEventListener("pointermove", follow, true);
      canvas.remove();
      released(stop);
    }

    range.after(canvas);
    range.addEventListener("keydown", holdStill);
    range.setPointerCapture(press.pointerId);
    // On the window, since streamlit/page.js lets a move go no further, and the slider may go.
    addEventListener("pointermove", follow, true);
    addEventListener("lostpointercapture", release, { capture: true, once: true });
    follow(press);
  };
}

/** @param {HTMLInputElement} range */
function standIn(range) {
  const [width, ratio, style] = [range.clientWidth, pixelRatio(), getComputedStyle(range)];
  const [accent, line, paper] = ["--accent", "--line", "--paper"].map((name) =>
    style.getPropertyValue(name),
  );
  const canvas = element("canvas", { "aria-hidden": "true" });
  [canvas.width, canvas.height] = [width, 2 * RADIUS].map((size) => Math.round(size * ratio));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(ratio, ratio);

  /** @param {number} share */
  function draw(share) {
    const x = RADIUS + (width - 2 * RADIUS) * share;
    pen.clearRect(0, 0, width, 2 * RADIUS);
    pen.fillStyle = line;
    pen.fillRect(x, RADIUS - RAIL / 2, width - x, RAIL);
    pen.fillStyle = pen.strokeStyle = accent;
    pen.fillRect(0, RADIUS - RAIL / 2, x, RAIL);
    [pen.fillStyle, pen.lineWidth] = [paper, RIM];
    pen.beginPath();
    pen.arc(x, RADIUS, RADIUS - RIM / 2, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
  return { canvas, draw };
}
